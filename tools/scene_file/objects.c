#include "tools/scene_file/objects.h"

#include "tools/scene_file/content.h"
#include "tools/scene_file/geometry/noise.h"
#include "tools/scene_file/geometry/transforms.h"
#include "tools/scene_file/hlod.h"
#include "tools/scene_file/messages.h"
#include "tools/scene_file/models.h"
#include "tools/scene_file/motion.h"
#include "tools/scene_file/occluders.h"
#include "tools/scene_file/placement.h"
#include "tools/scene_file/values.h"

static const char *const object_keys[] = {
    TW_PLACEMENT_KEYS, "mesh",   "material", "model",   "fit",
    "layers",          "tint",   "tints",    "user",    "pace",
    "animation",       "motion", "lights",   "objects", "hlod",
    "occluder",        NULL};
static const char *const light_keys[] = {
    TW_PLACEMENT_KEYS, "color",   "colors",  "intensity", "range",  "radius", "angles",
    "direction",       "shadows", "flicker", "user",      "motion", NULL};

// Gives a copy an anchor of its own if it moves.
static tw_place place_copy(tw_scene_file *scene_file, const tw_node *node, tw_place parent,
                           tw_mat4 copy) {
    const tw_node *motion = tw_node_get(node, "motion");
    if (!motion)
        return (tw_place){parent.anchor, tw_mat4_multiply(parent.matrix, copy)};
    tw_check_keys(&scene_file->reader, motion,
                  (const char *[]){"velocity", "orbit", "spin", "bob", "sway", "period", NULL},
                  "a motion");
    uint32_t index = scene_file->anchors.count;
    *TW_PUSH(&scene_file->arena, &scene_file->anchors) = (tw_anchor){
        parent.anchor, parent.matrix, copy,
        .motion = {tw_get_vector(scene_file, motion, "velocity", (tw_vec3){0}),
                   tw_get_float(scene_file, motion, "orbit", 0) * TW_DEGREES,
                   tw_get_float(scene_file, motion, "spin", 0) * TW_DEGREES,
                   tw_get_float(scene_file, motion, "bob", 0),
                   tw_get_float(scene_file, motion, "sway", 0) * TW_DEGREES,
                   tw_get_positive(scene_file, motion, "period", 3), tw_random(1, index, 0)}};
    tw_move_anchor(scene_file, index, 0);
    return (tw_place){index, tw_mat4_identity()};
}

// One colour, or a random one of a list.
static void pick_color(tw_scene_file *scene_file, const tw_node *node, const char *one,
                       const char *many, float chance, uint32_t channels, float *color) {
    const tw_node *list = tw_node_get(node, many);
    uint32_t count = tw_node_count(list);
    tw_read_color(scene_file,
                  count ? tw_node_item(list, (uint32_t)(chance * (float)count) % count)
                        : tw_node_get(node, one),
                  channels, color);
}

// Scales a model's longest side to `size`, and stands it on the origin.
static tw_mat4 fitting(const tw_model *model, float size) {
    if (!model || size <= 0)
        return tw_mat4_identity();
    tw_vec3 sides = tw_subtract(model->most, model->least);
    tw_vec3 foot = tw_add(model->least, (tw_vec3){sides.x / 2, 0, sides.z / 2});
    float factor = size / tw_or(fmaxf(sides.x, fmaxf(sides.y, sides.z)), 1);
    return tw_mat4_multiply(tw_scaling((tw_vec3){factor, factor, factor}),
                            tw_translation(tw_times(foot, -1)));
}

// What each copy of an object draws.
typedef struct look {
    tw_model model; // a mesh is a model of one part
    tw_mat4 fit;
    const tw_material_entry *material; // in place of the parts' own
    const char *layers;                // likewise
    tw_occluder_boxes occluders;
} look;

static look read_look(tw_scene_file *scene_file, const tw_node *node) {
    const tw_node *path = tw_node_get(node, "model"), *name = tw_node_get(node, "mesh");
    const char *animation = tw_read_text(&scene_file->reader, tw_node_get(node, "animation"), NULL);
    const tw_model *model = path ? tw_load_model(scene_file, path, animation) : NULL;
    uint32_t mesh = tw_look_up_name(scene_file, name, &scene_file->mesh_names, "mesh");
    uint32_t material = tw_look_up_name(scene_file, tw_node_get(node, "material"),
                                        &scene_file->material_names, "material");
    look result = {.fit = fitting(model, tw_get_positive(scene_file, node, "fit", 0)),
                   .material = material == TW_NONE ? NULL : &scene_file->materials.items[material],
                   .layers = tw_read_joined_words(scene_file, tw_node_get(node, "layers"))};
    if (model) {
        result.model = *model;
    } else if (mesh != TW_NONE) {
        TW_PUSH(&scene_file->arena, &result.model.parts)->mesh = scene_file->meshes.items[mesh].id;
        result.model.clip = scene_file->meshes.items[mesh].clip;
    }
    result.occluders = tw_read_occluders(scene_file, node, &result.model);
    bool holds = tw_node_get(node, "objects") || tw_node_get(node, "lights");
    if (name ? path || !tw_node_get(node, "material") : !path && !holds)
        tw_report(scene_file->reader.diagnostics, node->at, TW_MESSAGE_SCENE_NEEDS, "an object",
                  "either a `mesh` and a `material`, or a `model`, or only `objects` and `lights`");
    return result;
}

static void add_copy(tw_scene_file *scene_file, const tw_node *node, const look *drawn,
                     tw_place place, uint32_t seed) {
    uint32_t serial = scene_file->serial++;
    place.matrix = tw_mat4_multiply(place.matrix, drawn->fit);
    tw_object_desc desc = {sizeof desc,
                           .transform = tw_transform_of(tw_world_matrix(scene_file, place)),
                           .tint = {1, 1, 1, 1},
                           .user = {0, 0, 0, tw_random(seed, serial, 0)},
                           .clip = drawn->model.clip,
                           .clip_speed = tw_never_zero(tw_get_float(scene_file, node, "pace", 1)),
                           .clip_phase = tw_random(seed, serial, 1)};
    pick_color(scene_file, node, "tint", "tints", tw_random(seed, serial, 2), 4, desc.tint);
    desc.tint[3] = tw_never_zero(desc.tint[3]);
    tw_read_floats(scene_file, tw_node_get(node, "user"), 1, 4, desc.user);
    scene_file->at = node->at;
    for (uint32_t i = 0; i < drawn->model.parts.count && !tw_has_errors(scene_file); i++) {
        const tw_model_part *part = &drawn->model.parts.items[i];
        const tw_material_entry *material = drawn->material ? drawn->material : &part->material;
        desc.mesh = part->mesh;
        desc.material = material->id;
        desc.layers = drawn->layers ? drawn->layers : material->layers;
        tw_object_id id = tw_put_object(scene_file, &desc);
        if (!id)
            continue;
        tw_add_occluders(scene_file, drawn->occluders, i, id);
        if (place.anchor == TW_NONE)
            tw_offer_to_hlod(scene_file, id, &desc, tw_node_get(node, "user"));
        else
            *TW_PUSH(&scene_file->arena, &scene_file->moving) = (tw_moving_object){id, place};
    }
}

static void read_object(tw_scene_file *scene_file, const tw_node *node, tw_place parent) {
    look drawn = read_look(scene_file, node);
    uint32_t seed = tw_get_seed(scene_file, node);
    tw_placements copies = tw_read_placements(scene_file, node);
    tw_hlod_scope *outer = tw_enter_hlod(scene_file, node);
    for (uint32_t copy = 0; copy < copies.count && !(copy && tw_has_errors(scene_file)); copy++) {
        tw_place place = place_copy(scene_file, node, parent, copies.items[copy]);
        add_copy(scene_file, node, &drawn, place, seed);
        tw_read_objects_and_lights(scene_file, node, place);
    }
    tw_leave_hlod(scene_file, outer);
}

static void read_light(tw_scene_file *scene_file, const tw_node *node, tw_place parent) {
    float angles[2] = {0};
    tw_read_floats(scene_file, tw_node_get(node, "angles"), 2, 2, angles);
    tw_light_entry light = {
        {sizeof light.desc, .color = {1, 1, 1},
         .range = tw_get_positive(scene_file, node, "range", 10),
         .radius = tw_get_float(scene_file, node, "radius", 0.1f),
         .inner_angle = angles[0] * TW_DEGREES, .outer_angle = angles[1] * TW_DEGREES,
         .casts_shadows = tw_read_bool(&scene_file->reader, tw_node_get(node, "shadows"), false),
         .user = tw_get_float(scene_file, node, "user", 0)},
        .flicker = tw_get_float(scene_file, node, "flicker", 0)};
    tw_vec3_store(light.desc.direction,
                  tw_get_vector(scene_file, node, "direction", (tw_vec3){0, -1, 0}));
    float intensity = tw_get_float(scene_file, node, "intensity", 1);
    tw_placements copies = tw_read_placements(scene_file, node);
    for (uint32_t copy = 0; copy < copies.count; copy++) {
        if (scene_file->lights.count == TW_SCENE_MAX_LIGHTS) {
            tw_report(scene_file->reader.diagnostics, node->at, TW_MESSAGE_SCENE_TOO_LARGE,
                      "a scene", TW_SCENE_MAX_LIGHTS, "lights");
            return;
        }
        float color[3] = {1, 1, 1},
              chance = tw_random(tw_get_seed(scene_file, node), scene_file->lights.count, 0);
        pick_color(scene_file, node, "color", "colors", chance, 3, color);
        tw_vec3_store(light.desc.color, tw_times(tw_vec3_at(color), intensity));
        light.place = place_copy(scene_file, node, parent, copies.items[copy]);
        *TW_PUSH(&scene_file->arena, &scene_file->lights) = light;
    }
}

void tw_read_objects_and_lights(tw_scene_file *scene_file, const tw_node *node, tw_place parent) {
    const tw_node *objects = tw_node_get(node, "objects"), *lights = tw_node_get(node, "lights");
    for (uint32_t i = 0; i < tw_node_count(lights); i++)
        if (tw_check_keys(&scene_file->reader, tw_node_item(lights, i), light_keys, "a light"))
            read_light(scene_file, tw_node_item(lights, i), parent);
    for (uint32_t i = 0; i < tw_node_count(objects); i++)
        if (tw_check_keys(&scene_file->reader, tw_node_item(objects, i), object_keys, "an object"))
            read_object(scene_file, tw_node_item(objects, i), parent);
}
