#include "tools/scene_file/occluders.h"

#include "tools/scene_file/content.h"
#include "tools/scene_file/geometry/boxes.h"
#include "tools/scene_file/geometry/transforms.h"
#include "tools/scene_file/messages.h"
#include "tools/scene_file/placement.h"
#include "tools/scene_file/values.h"

#define MAX_FOUND 16
#define LEAST_SHARE 0.1f // of the area of a mesh's largest box

typedef TW_LIST(tw_mat4) box_list;

static float area_of(const tw_mat4 *box) {
    float area = 0;
    for (int i = 0; i < 3; i++)
        area +=
            tw_length(tw_cross(tw_vec3_at(box->columns[i]), tw_vec3_at(box->columns[(i + 1) % 3])));
    return area;
}

// The largest of a mesh's own boxes.
static box_list boxes_of(tw_scene_file *scene_file, tw_mesh_id mesh) {
    tw_hash key = tw_memory_key("boxes", mesh);
    const box_list *known = tw_recall_result(scene_file, key);
    if (known)
        return *known;
    const tw_triangles *shape = &tw_recall_mesh(scene_file, mesh)->shape;
    box_list found = {TW_NEW(&scene_file->arena, tw_mat4, MAX_FOUND + 1)};
    for (uint32_t first = 0; first + TW_BOX_INDICES <= shape->indices.count; first += 3) {
        tw_mat4 box;
        if (!tw_find_box(shape, first, &box))
            continue;
        uint32_t place = found.count;
        for (; place && area_of(&found.items[place - 1]) < area_of(&box); place--)
            found.items[place] = found.items[place - 1];
        found.items[place] = box;
        found.count += found.count < MAX_FOUND;
        first += TW_BOX_INDICES - 3;
    }
    while (found.count &&
           area_of(&found.items[found.count - 1]) < LEAST_SHARE * area_of(found.items))
        found.count--;
    tw_remember_result(scene_file, key, &found, sizeof found);
    return found;
}

static void find_boxes(tw_scene_file *scene_file, const tw_node *node, const tw_model *model,
                       tw_occluder_boxes *boxes) {
    for (uint32_t part = 0; part < model->parts.count; part++) {
        box_list found = boxes_of(scene_file, model->parts.items[part].mesh);
        for (uint32_t i = 0; i < found.count; i++)
            *TW_PUSH(&scene_file->arena, boxes) =
                (tw_occluder_box){part, tw_transform_of(found.items[i]), true};
    }
    if (!boxes->count)
        tw_report_hint(scene_file->reader.diagnostics, node->at,
                       "list boxes that lie inside it, as in `occluder: [{size: [4, 2, 4]}]`",
                       TW_MESSAGE_SCENE_NEEDS, "`occluder: true`",
                       "a mesh that has a box among its parts, with no taper or segments");
}

static bool holds(const tw_known_mesh *mesh, const tw_mat4 *box) {
    tw_vec3 reach = {0}, center = tw_vec3_at(box->columns[3]);
    for (int i = 0; i < 3; i++) // a little less than a half, for rounding
        reach = tw_add(reach, tw_times(tw_absolute(tw_vec3_at(box->columns[i])), 0.49999f));
    tw_vec3 room = tw_subtract(
        tw_least(tw_subtract(center, mesh->least), tw_subtract(mesh->most, center)), reach);
    return room.x >= 0 && room.y >= 0 && room.z >= 0;
}

static void read_box(tw_scene_file *scene_file, const tw_node *node, const tw_model *model,
                     tw_occluder_boxes *boxes) {
    if (!tw_check_keys(&scene_file->reader, node, (const char *[]){TW_PLACEMENT_KEYS, "size", NULL},
                       "an occluder"))
        return;
    tw_vec3 size = tw_get_vector(scene_file, node, "size", (tw_vec3){1, 1, 1});
    if (!(size.x > 0 && size.y > 0 && size.z > 0))
        tw_report_expected(&scene_file->reader, tw_node_get(node, "size"), "a size above 0");
    tw_placements copies = tw_read_placements(scene_file, node);
    for (uint32_t i = 0; i < copies.count && !tw_has_errors(scene_file); i++) {
        tw_mat4 box = tw_mat4_multiply(copies.items[i], tw_scaling(size));
        uint32_t part = 0;
        while (part < model->parts.count &&
               !holds(tw_recall_mesh(scene_file, model->parts.items[part].mesh), &box))
            part++;
        if (part == model->parts.count)
            tw_report(scene_file->reader.diagnostics, node->at, TW_MESSAGE_SCENE_NEEDS,
                      "an occluder", "to lie inside its object's mesh");
        *TW_PUSH(&scene_file->arena, boxes) = (tw_occluder_box){part, tw_transform_of(box)};
    }
}

tw_occluder_boxes tw_read_occluders(tw_scene_file *scene_file, const tw_node *object,
                                    const tw_model *model) {
    const tw_node *node = tw_node_get(object, "occluder");
    tw_occluder_boxes boxes = {0};
    if (!tw_node_is(node, TW_NODE_SCALAR))
        for (uint32_t i = 0; i < tw_node_count(node); i++)
            read_box(scene_file, tw_node_item(node, i), model, &boxes);
    else if (tw_read_bool(&scene_file->reader, node, false) && !tw_has_errors(scene_file))
        find_boxes(scene_file, node, model, &boxes);
    return boxes;
}

void tw_add_occluders(tw_scene_file *scene_file, tw_occluder_boxes boxes, uint32_t part,
                      tw_object_id object) {
    TW_EACH (const tw_occluder_box, box, boxes)
        if (box->part == part)
            tw_put_occluder(scene_file, &(tw_occluder_desc){sizeof(tw_occluder_desc), object,
                                                            box->box, box->is_surface});
}
