#include "tools/scene_file/volumes.h"

#include "tools/scene_file/geometry/transforms.h"
#include "tools/scene_file/messages.h"
#include "tools/scene_file/placement.h"
#include "tools/scene_file/values.h"

#include <string.h>
#include <tilewright/volumes.h>

#define MAX_VOLUMES 10000

static const char *const keys[] = {"size", "radius",          "fade", "weight", "priority",
                                   "set",  TW_PLACEMENT_KEYS, NULL};

// The effects that use the scene's set only if they are told to, each with one of its shaders.
static const struct {
    const char *name, *shader;
} optional_effects[] = {{"tonemap", "<tw/tonemap.frag>"},
                        {"bloom", "<tw/bloom_extract.frag>"},
                        {"outline", "<tw/outline.frag>"}};

static const char *const *parameter_names(tw_arena *arena) {
    tw_strings names = {0};
    for (uint32_t i = 0; tw_scene_parameter(i); i++)
        *TW_PUSH(arena, &names) = tw_scene_parameter(i)->name;
    *TW_PUSH(arena, &names) = NULL;
    return names.items;
}

static void read_value(tw_scene_file *scene_file, const tw_node *node,
                       const tw_parameter_info *info, float *value) {
    bool scalar = tw_node_is(node, TW_NODE_SCALAR);
    if (info->components == 3 && info->least >= 0)
        tw_read_color(scene_file, node, 3, value);
    else
        tw_read_floats(scene_file, node, scalar || info->components == 4 ? 1 : info->components,
                       info->components, value);
    for (uint32_t i = 0; i < info->components && !tw_has_errors(scene_file); i++)
        if (!(value[i] >= info->least && value[i] <= info->most))
            tw_report_expected(&scene_file->reader, node,
                               tw_format(&scene_file->arena, "a value from %g to %g",
                                         (double)info->least, (double)info->most));
}

static void read_adjustments(tw_scene_file *scene_file, const tw_node *map,
                             const char *const *names, tw_volume_desc *desc) {
    TW_LIST(tw_adjustment) list = {0};
    tw_check_keys(&scene_file->reader, map, names, "`set`");
    for (uint32_t i = 0; names[i]; i++) {
        const tw_node *node = tw_node_get(map, names[i]);
        if (!node)
            continue;
        tw_adjustment *adjustment = TW_PUSH(&scene_file->arena, &list);
        *adjustment = (tw_adjustment){names[i]};
        read_value(scene_file, node, tw_scene_parameter(i), adjustment->value);
        *TW_PUSH(&scene_file->arena, &scene_file->adjusted) = (tw_adjusted){names[i], node->at};
    }
    desc->adjustments = list.items;
    desc->adjustment_count = list.count;
}

static int32_t read_priority(tw_scene_file *scene_file, const tw_node *node) {
    double number = tw_read_number(&scene_file->reader, node, 0);
    if (number == floor(number) && fabs(number) <= INT32_MAX)
        return (int32_t)number;
    tw_report_expected(&scene_file->reader, node, "a whole number");
    return 0;
}

static tw_volume_shape read_shape(tw_scene_file *scene_file, const tw_node *node) {
    bool box = tw_node_get(node, "size"), sphere = tw_node_get(node, "radius");
    if (box && sphere)
        tw_report(scene_file->reader.diagnostics, node->at, TW_MESSAGE_SCENE_NEEDS, "a volume",
                  "`size` or `radius`, and not both");
    static const char *const placing[] = {"fade", TW_PLACEMENT_KEYS};
    for (size_t i = 0; i < TW_COUNT(placing) && !box && !sphere; i++)
        if (tw_node_get(node, placing[i]))
            tw_report(scene_file->reader.diagnostics, tw_node_get(node, placing[i])->at,
                      TW_MESSAGE_SCENE_NEEDS,
                      tw_format(&scene_file->arena, "a volume with `%s`", placing[i]),
                      "`size` or `radius`");
    return box ? TW_VOLUME_BOX : sphere ? TW_VOLUME_SPHERE : TW_VOLUME_EVERYWHERE;
}

void tw_read_volumes(tw_scene_file *scene_file, const tw_node *root) {
    const tw_node *list = tw_node_get(root, "volumes");
    const char *const *names = parameter_names(&scene_file->arena);
    uint32_t count = 0;
    for (uint32_t i = 0; i < tw_node_count(list); i++) {
        const tw_node *node = tw_node_item(list, i);
        if (!tw_check_keys(&scene_file->reader, node, keys, "a volume"))
            continue;
        scene_file->at = node->at;
        tw_volume_desc desc = {sizeof desc,
                               .shape = read_shape(scene_file, node),
                               .radius = tw_get_positive(scene_file, node, "radius", 0),
                               .fade = tw_get_float(scene_file, node, "fade", 0),
                               .weight = tw_never_zero(tw_get_float(scene_file, node, "weight", 1)),
                               .priority =
                                   read_priority(scene_file, tw_node_get(node, "priority"))};
        tw_get_point(scene_file, node, "size", desc.size);
        read_adjustments(scene_file, tw_node_get(node, "set"), names, &desc);
        tw_placements places = tw_read_placements(scene_file, node);
        count += places.count;
        if (count > MAX_VOLUMES) {
            tw_report(scene_file->reader.diagnostics, node->at, TW_MESSAGE_SCENE_TOO_LARGE,
                      "a scene", MAX_VOLUMES, "volumes");
            return;
        }
        for (uint32_t j = 0; j < places.count && !tw_has_errors(scene_file); j++) {
            desc.transform = tw_transform_of(places.items[j]);
            tw_scene_add_volume(scene_file->scene, &desc, NULL);
        }
    }
}

static bool has_fixed_shader(const tw_pack *pack, const char *name) {
    for (uint32_t i = 0; i < tw_pack_count(pack, TW_ID_SHADER); i++)
        if (tw_pack_id(pack, TW_ID_SHADER, i) == tw_id(name))
            return !tw_scene_serves_shader(pack, tw_id(name));
    return false;
}

void tw_check_adjustable(tw_scene_file *scene_file, const tw_pack *pack) {
    for (size_t e = 0; e < TW_COUNT(optional_effects); e++) {
        const char *effect = optional_effects[e].name;
        for (uint32_t i = 0; i < scene_file->adjusted.count; i++) {
            const tw_adjusted *adjusted = &scene_file->adjusted.items[i];
            if (strncmp(adjusted->name, effect, strlen(effect)) != 0)
                continue;
            if (has_fixed_shader(pack, optional_effects[e].shader))
                tw_report(scene_file->reader.diagnostics, adjusted->at, TW_MESSAGE_NOT_ADJUSTABLE,
                          adjusted->name, effect);
            break;
        }
    }
    scene_file->adjusted.count = 0;
}
