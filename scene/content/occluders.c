// Adds and removes occluders.
#include "scene/content/occluders.h"

#include "scene/state/scene.h"

#define ROUNDING 1e-4f // as a share of a mesh's size and place

static const char *fault_in(const tw_scene_mesh *mesh, const tw_transform *box) {
    tw_vec3 rows[3] = {tw_vec3_at(box->rows[0]), tw_vec3_at(box->rows[1]),
                       tw_vec3_at(box->rows[2])};
    if (!(fabsf(tw_dot(rows[0], tw_cross(rows[1], rows[2]))) > 0))
        return "has no volume";
    float center[3], half_size[3];
    tw_vec3_store(center, mesh->bounds.center);
    tw_vec3_store(half_size, mesh->half_size);
    float slack = ROUNDING * (tw_length(mesh->bounds.center) + tw_length(mesh->half_size));
    for (int i = 0; i < 3; i++) {
        float reach = tw_dot(tw_absolute(rows[i]), (tw_vec3){0.5f, 0.5f, 0.5f});
        if (!(fabsf(box->rows[i][3] - center[i]) + reach <= half_size[i] + slack))
            return "reaches outside its object's mesh";
    }
    return NULL;
}

tw_result tw_scene_add_occluder(tw_scene *scene, const tw_occluder_desc *desc) {
    TW_RT_NEED(scene);
    const tw_rt_host *host = &scene->host;
    tw_scene_world *world = &scene->world;
    tw_occluder_desc ours;
    TW_RT_TRY(TW_READ_STRUCT(host, &ours, desc));
    if (!tw_scene_has_object(scene, ours.object))
        return tw_rt_fail(host, TW_RESULT_INVALID_ARGUMENT, "there is no object %u", ours.object);
    tw_scene_object *object = &scene->objects.items[ours.object - 1];
    const char *fault =
        fault_in(&scene->meshes.items[scene->groups.items[object->group].mesh], &ours.box);
    if (fault)
        return tw_rt_fail(host, TW_RESULT_INVALID_ARGUMENT, "an occluder's box %s", fault);
    TW_RT_TRY(TW_RESERVE_MORE(host, &world->occluders, 1));
    TW_RT_TRY(tw_gaps_reserve(host, &world->occluder_gaps));
    if (!world->depth_buffer)
        world->depth_buffer = tw_rt_allocate(host, 1, sizeof *world->depth_buffer);
    if (!world->depth_buffer)
        return TW_RESULT_OUT_OF_HOST_MEMORY;

    uint32_t index = tw_gaps_take(&world->occluder_gaps, &world->occluders.count, 1);
    world->occluders.items[index] =
        (tw_scene_occluder){ours.object - 1, object->occluder, ours.box, ours.is_surface};
    object->occluder = index + 1;
    return TW_RESULT_OK;
}

void tw_scene_remove_occluders(tw_scene *scene, uint32_t object) {
    for (uint32_t *first = &scene->objects.items[object].occluder; *first;) {
        tw_scene_occluder *occluder = &scene->world.occluders.items[*first - 1];
        tw_gaps_give_back(&scene->world.occluder_gaps, *first - 1, 1);
        occluder->object = TW_SCENE_NONE;
        *first = occluder->next;
    }
}
