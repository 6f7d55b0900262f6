// A group's objects and stand-ins all stay in the tree, and each view shuts the gate of one or the
// other. So views choose apart, and nothing is uploaded or sorted when a group changes over.
#include "scene/content/hlods.h"

#include "scene/state/scene.h"

#include <float.h>

#define MAGNIFICATION_AT_60_DEGREES 1.7320508f

static void surround(tw_scene_hlod *hlod, tw_vec3 least, tw_vec3 most) {
    hlod->least = tw_least(hlod->least, least);
    hlod->most = tw_most(hlod->most, most);
}

static void surround_object(const tw_scene *scene, tw_scene_hlod *hlod, uint32_t object) {
    const tw_scene_mesh *mesh =
        &scene->meshes.items[scene->groups.items[scene->objects.items[object].group].mesh];
    const tw_object_block *block = tw_gpu_array_at(&scene->arrays[TW_GPU_ARRAY_OBJECTS], object);
    float reach[3];
    for (int i = 0; i < 3; i++)
        reach[i] = tw_dot(tw_absolute(tw_vec3_at(block->transform.rows[i])), mesh->half_size);
    tw_vec3 center = tw_tree_bounds(&scene->tree, object).center;
    surround(hlod, tw_subtract(center, tw_vec3_at(reach)), tw_add(center, tw_vec3_at(reach)));
}

// Where a member of the group keeps its tie to it, counting objects, then stand-ins, then children.
// NULL if it doesn't exist.
static uint32_t *tie_of(tw_scene *scene, const tw_hlod_desc *desc, uint32_t member) {
    tw_scene_world *world = &scene->world;
    uint32_t objects = desc->object_count + desc->stand_in_count;
    if (member >= objects) {
        uint32_t index = desc->children[member - objects] - 1;
        return tw_gaps_is_taken(&world->hlod_gaps, world->hlods.count, index)
                   ? &world->hlods.items[index].parent
                   : NULL;
    }
    tw_object_id id = member < desc->object_count ? desc->objects[member]
                                                  : desc->stand_ins[member - desc->object_count];
    return tw_scene_has_object(scene, id) ? &world->gates.items[id - 1] : NULL;
}

// Marking each member finds those that are listed twice.
static bool are_all_free(tw_scene *scene, const tw_hlod_desc *desc, uint32_t members) {
    uint32_t marked = 0;
    for (uint32_t *tie; marked < members && (tie = tie_of(scene, desc, marked)) && !*tie; marked++)
        *tie = 1;
    for (uint32_t i = 0; i < marked; i++)
        *tie_of(scene, desc, i) = 0;
    return marked == members;
}

tw_result tw_scene_add_hlod(tw_scene *scene, const tw_hlod_desc *desc, tw_hlod_id *id) {
    TW_RT_NEED(scene);
    const tw_rt_host *host = &scene->host;
    tw_scene_world *world = &scene->world;
    tw_hlod_desc ours;
    TW_RT_TRY(tw_scene_read_hlod(scene, desc, &ours));
    uint32_t objects = ours.object_count + ours.stand_in_count,
             members = objects + ours.child_count;
    if (!are_all_free(scene, &ours, members))
        return tw_rt_fail(host, TW_RESULT_INVALID_ARGUMENT,
                          "an HLOD group lists an object or a child that doesn't exist, or that is "
                          "in a group already");
    TW_RT_TRY(TW_RESERVE_MORE(host, &world->hlods, 1));
    TW_RT_TRY(TW_RESERVE(host, &world->shut_gates, 2 * (world->hlods.count + UINT64_C(2))));
    TW_RT_TRY(tw_gaps_reserve(host, &world->hlod_gaps));

    tw_scene_hlod hlod = {
        {FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}, ours.distance, 0, members};
    for (uint32_t i = 0; i < ours.object_count; i++)
        surround_object(scene, &hlod, ours.objects[i] - 1);
    for (uint32_t i = 0; i < ours.child_count; i++) {
        const tw_scene_hlod *child = &world->hlods.items[ours.children[i] - 1];
        surround(&hlod, child->least, child->most);
    }
    tw_hlod_id added = tw_gaps_take(&world->hlod_gaps, &world->hlods.count, 1) + 1;
    world->hlods.items[added - 1] = hlod;
    for (uint32_t i = 0; i < members; i++)
        *tie_of(scene, &ours, i) = i < objects ? 2 * added + (i >= ours.object_count) : added;
    if (id)
        *id = added;
    return TW_RESULT_OK;
}

tw_result tw_scene_read_hlod(const tw_scene *scene, const tw_hlod_desc *desc, tw_hlod_desc *ours) {
    TW_RT_TRY(TW_READ_STRUCT(&scene->host, ours, desc));
    uint64_t members = (uint64_t)ours->object_count + ours->stand_in_count + ours->child_count;
    if (!(ours->distance > 0) || members == ours->stand_in_count || members > INT32_MAX ||
        (ours->object_count && !ours->objects) || (ours->stand_in_count && !ours->stand_ins) ||
        (ours->child_count && !ours->children))
        return tw_rt_fail(&scene->host, TW_RESULT_INVALID_ARGUMENT,
                          "an HLOD group needs a distance above 0, objects or children, and a list "
                          "for each count");
    return TW_RESULT_OK;
}

bool tw_scene_is_stand_in(const tw_scene *scene, uint32_t object) {
    return scene->world.gates.items[object] % 2;
}

void tw_scene_leave_hlod(tw_scene *scene, uint32_t object) {
    tw_scene_world *world = &scene->world;
    tw_hlod_id id = world->gates.items[object] / 2;
    world->gates.items[object] = 0;
    for (; id && !--world->hlods.items[id - 1].users; id = world->hlods.items[id - 1].parent)
        tw_gaps_give_back(&world->hlod_gaps, id - 1, 1);
}

// An orthographic view shows things as large as one of 60 degrees does from some one distance.
static bool is_far(const tw_scene_hlod *hlod, const tw_cull_query *query) {
    float limit = hlod->distance * query->magnification / MAGNIFICATION_AT_60_DEGREES;
    tw_vec3 nearest = tw_most(hlod->least, tw_least(hlod->most, query->eye));
    tw_vec3 offset = tw_subtract(nearest, query->eye);
    return (query->orthographic ? 1 : tw_dot(offset, offset)) > limit * limit;
}

void tw_scene_choose_hlods(tw_scene *scene, tw_cull_query *query) {
    tw_scene_world *world = &scene->world;
    tw_scene_hlod *hlods = world->hlods.items;
    if (!world->hlod_gaps.taken)
        return;
    bool allowed = !(scene->frame.flags & TW_SCENE_NO_HLOD);
    for (uint32_t i = 0; i < world->hlods.count; i++)
        hlods[i].is_far = allowed && is_far(&hlods[i], query);
    for (size_t i = 0; i < world->hlods.count; i++) {
        bool replaced = false;
        for (tw_hlod_id above = hlods[i].users ? hlods[i].parent : 0; above && !replaced;
             above = hlods[above - 1].parent)
            replaced = hlods[above - 1].is_far;
        world->shut_gates.items[2 * i + 2] = replaced || hlods[i].is_far;
        world->shut_gates.items[2 * i + 3] = replaced || !hlods[i].is_far;
    }
    query->gates = world->gates.items;
    query->shut_gates = world->shut_gates.items;
}
