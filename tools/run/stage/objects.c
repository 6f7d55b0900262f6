// Objects and lights. An object can hold more of both, which are placed and moved with it.
#include "tools/run/stage/reading.h"

static const char *const object_keys[] = {
    TW_PLACEMENT_KEYS, "mesh",   "material", "model",   "fit",
    "layers",          "tint",   "tints",    "user",    "pace",
    "animation",       "motion", "lights",   "objects", NULL};
static const char *const light_keys[] = {
    TW_PLACEMENT_KEYS, "color",   "colors",  "intensity", "range",  "radius", "angles",
    "direction",       "shadows", "flicker", "user",      "motion", NULL};

// Gives a copy an anchor of its own if it moves.
static tw_place settle(tw_stage_set *stage, const tw_node *node, tw_place parent, tw_mat4 copy) {
    const tw_node *motion = tw_node_get(node, "motion");
    if (!motion)
        return (tw_place){parent.anchor, tw_mat4_multiply(parent.matrix, copy)};
    tw_check_keys(&stage->reader, motion,
                  (const char *[]){"velocity", "orbit", "spin", "bob", "sway", "period", NULL},
                  "a motion");
    uint32_t index = stage->anchors.count;
    *TW_PUSH(&stage->arena, &stage->anchors) = (tw_anchor){
        parent.anchor, parent.matrix, copy,
        .motion = {tw_stage_vector(stage, motion, "velocity", (tw_vec3){0}),
                   tw_stage_number(stage, motion, "orbit", 0) * TW_DEGREES,
                   tw_stage_number(stage, motion, "spin", 0) * TW_DEGREES,
                   tw_stage_number(stage, motion, "bob", 0),
                   tw_stage_number(stage, motion, "sway", 0) * TW_DEGREES,
                   tw_stage_positive(stage, motion, "period", 3), tw_random(1, index, 0)}};
    tw_stage_move_anchor(stage, index, 0);
    return (tw_place){index, tw_mat4_identity()};
}

// One colour, or a random one of a list.
static void pick_color(tw_stage_set *stage, const tw_node *node, const char *one, const char *many,
                       float chance, uint32_t channels, float *color) {
    const tw_node *list = tw_node_get(node, many);
    uint32_t count = tw_node_count(list);
    tw_stage_color(stage,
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
    const tw_stage_material *material; // in place of the parts' own
    const char *layers;                // likewise
} look;

static look read_look(tw_stage_set *stage, const tw_node *node) {
    const tw_node *path = tw_node_get(node, "model"), *name = tw_node_get(node, "mesh");
    const char *animation = tw_read_text(&stage->reader, tw_node_get(node, "animation"), NULL);
    const tw_model *model = path ? tw_stage_load_model(stage, path, animation) : NULL;
    uint32_t mesh = tw_stage_look_up(stage, name, &stage->mesh_names, "mesh");
    uint32_t material =
        tw_stage_look_up(stage, tw_node_get(node, "material"), &stage->material_names, "material");
    look result = {.fit = fitting(model, tw_stage_positive(stage, node, "fit", 0)),
                   .material = material == TW_NONE ? NULL : &stage->materials.items[material],
                   .layers = tw_stage_names(stage, tw_node_get(node, "layers"))};
    if (model) {
        result.model = *model;
    } else if (mesh != TW_NONE) {
        TW_PUSH(&stage->arena, &result.model.parts)->mesh = stage->meshes.items[mesh].id;
        result.model.clip = stage->meshes.items[mesh].clip;
    }
    bool holds = tw_node_get(node, "objects") || tw_node_get(node, "lights");
    if (name ? path || !tw_node_get(node, "material") : !path && !holds)
        tw_report(stage->reader.diagnostics, node->at, TW_MESSAGE_SCENE_NEEDS, "an object",
                  "either a `mesh` and a `material`, or a `model`, or only `objects` and `lights`");
    return result;
}

static void add_copy(tw_stage_set *stage, const tw_node *node, const look *drawn, tw_place place,
                     uint32_t seed) {
    uint32_t serial = stage->serial++;
    place.matrix = tw_mat4_multiply(place.matrix, drawn->fit);
    tw_object_desc desc = {sizeof desc,
                           .transform = tw_transform_of(tw_stage_world(stage, place)),
                           .tint = {1, 1, 1, 1},
                           .user = {0, 0, 0, tw_random(seed, serial, 0)},
                           .clip = drawn->model.clip,
                           .clip_speed = tw_stage_literal(tw_stage_number(stage, node, "pace", 1)),
                           .clip_phase = tw_random(seed, serial, 1)};
    pick_color(stage, node, "tint", "tints", tw_random(seed, serial, 2), 4, desc.tint);
    desc.tint[3] = tw_stage_literal(desc.tint[3]);
    tw_stage_numbers(stage, tw_node_get(node, "user"), 1, 4, desc.user);
    stage->at = node->at;
    for (uint32_t i = 0; i < drawn->model.parts.count && !tw_stage_failed(stage); i++) {
        const tw_model_part *part = &drawn->model.parts.items[i];
        const tw_stage_material *material = drawn->material ? drawn->material : &part->material;
        desc.mesh = part->mesh;
        desc.material = material->id;
        desc.layers = drawn->layers ? drawn->layers : material->layers;
        tw_object_id id = 0;
        if (tw_scene_add_object(stage->scene, &desc, &id) != TW_RESULT_OK)
            continue;
        if (desc.clip_speed == 0) // which a descriptor takes for the default
            tw_scene_play_clip(stage->scene, id, desc.clip, 0, desc.clip_phase);
        if (place.anchor != TW_NONE)
            *TW_PUSH(&stage->arena, &stage->moving) = (tw_moving_object){id, place};
    }
}

static void read_object(tw_stage_set *stage, const tw_node *node, tw_place parent) {
    look drawn = read_look(stage, node);
    uint32_t seed = tw_stage_seed(stage, node);
    tw_placements copies = tw_stage_place(stage, node);
    for (uint32_t copy = 0; copy < copies.count && !(copy && tw_stage_failed(stage)); copy++) {
        tw_place place = settle(stage, node, parent, copies.items[copy]);
        add_copy(stage, node, &drawn, place, seed);
        tw_stage_read_contents(stage, node, place);
    }
}

static void read_light(tw_stage_set *stage, const tw_node *node, tw_place parent) {
    float angles[2] = {0};
    tw_stage_numbers(stage, tw_node_get(node, "angles"), 2, 2, angles);
    tw_stage_light light = {
        {sizeof light.desc, .color = {1, 1, 1},
         .range = tw_stage_positive(stage, node, "range", 10),
         .radius = tw_stage_number(stage, node, "radius", 0.1f),
         .inner_angle = angles[0] * TW_DEGREES, .outer_angle = angles[1] * TW_DEGREES,
         .casts_shadows = tw_read_bool(&stage->reader, tw_node_get(node, "shadows"), false),
         .user = tw_stage_number(stage, node, "user", 0)},
        .flicker = tw_stage_number(stage, node, "flicker", 0)};
    tw_vec3_store(light.desc.direction,
                  tw_stage_vector(stage, node, "direction", (tw_vec3){0, -1, 0}));
    float intensity = tw_stage_number(stage, node, "intensity", 1);
    tw_placements copies = tw_stage_place(stage, node);
    for (uint32_t copy = 0; copy < copies.count; copy++) {
        if (stage->lights.count == TW_SCENE_MAX_LIGHTS) {
            tw_report(stage->reader.diagnostics, node->at, TW_MESSAGE_SCENE_TOO_LARGE, "a scene",
                      TW_SCENE_MAX_LIGHTS, "lights");
            return;
        }
        float color[3] = {1, 1, 1},
              chance = tw_random(tw_stage_seed(stage, node), stage->lights.count, 0);
        pick_color(stage, node, "color", "colors", chance, 3, color);
        tw_vec3_store(light.desc.color, tw_times(tw_vec3_at(color), intensity));
        light.place = settle(stage, node, parent, copies.items[copy]);
        *TW_PUSH(&stage->arena, &stage->lights) = light;
    }
}

void tw_stage_read_contents(tw_stage_set *stage, const tw_node *node, tw_place parent) {
    const tw_node *objects = tw_node_get(node, "objects"), *lights = tw_node_get(node, "lights");
    for (uint32_t i = 0; i < tw_node_count(lights); i++)
        if (tw_check_keys(&stage->reader, tw_node_item(lights, i), light_keys, "a light"))
            read_light(stage, tw_node_item(lights, i), parent);
    for (uint32_t i = 0; i < tw_node_count(objects); i++)
        if (tw_check_keys(&stage->reader, tw_node_item(objects, i), object_keys, "an object"))
            read_object(stage, tw_node_item(objects, i), parent);
}
