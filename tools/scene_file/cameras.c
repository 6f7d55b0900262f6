#include "tools/scene_file/cameras.h"

#include "tools/scene_file/geometry/transforms.h"
#include "tools/scene_file/values.h"

static const char *const camera_keys[] = {"like",   "position", "target", "up",     "fov",
                                          "height", "near",     "far",    "aspect", "jitter",
                                          "mirror", "velocity", "orbit",  "passes", NULL};

void tw_read_camera(tw_scene_file *scene_file, const char *name, const tw_node *node) {
    tw_check_keys(&scene_file->reader, node, camera_keys, "a camera");
    uint32_t like =
        tw_look_up_name(scene_file, tw_node_get(node, "like"), &scene_file->camera_names, "camera");
    tw_camera_entry camera = like == TW_NONE ? (tw_camera_entry){.desc = {sizeof camera.desc}}
                                             : scene_file->cameras.items[like];
    tw_view_desc *desc = &camera.desc;
    camera.name = name;
    tw_get_point(scene_file, node, "position", desc->position);
    tw_get_point(scene_file, node, "target", desc->target);
    tw_get_point(scene_file, node, "up", desc->up);
    desc->field_of_view =
        tw_get_positive(scene_file, node, "fov", desc->field_of_view / TW_DEGREES) * TW_DEGREES;
    desc->orthographic_height = tw_get_float(scene_file, node, "height", desc->orthographic_height);
    desc->near_distance = tw_get_positive(scene_file, node, "near", desc->near_distance);
    desc->far_distance = tw_get_positive(scene_file, node, "far", desc->far_distance);
    desc->aspect = tw_get_float(scene_file, node, "aspect", desc->aspect);
    desc->jitter = tw_read_bool(&scene_file->reader, tw_node_get(node, "jitter"), false);
    tw_read_floats(scene_file, tw_node_get(node, "mirror"), 4, 4, desc->mirror_plane);
    camera.velocity = tw_get_vector(scene_file, node, "velocity", camera.velocity);
    camera.orbit = tw_get_float(scene_file, node, "orbit", camera.orbit / TW_DEGREES) * TW_DEGREES;

    tw_scene_set_view(scene_file->scene, name, desc);
    tw_strings passes = tw_read_texts(&scene_file->reader, tw_node_get(node, "passes"));
    for (uint32_t i = 0; i < passes.count; i++)
        tw_scene_set_pass_view(scene_file->scene, tw_id(passes.items[i]), name);
    tw_add_camera(scene_file, camera);
}

void tw_add_camera(tw_scene_file *scene_file, tw_camera_entry camera) {
    tw_names_set(&scene_file->arena, &scene_file->camera_names, camera.name,
                 scene_file->cameras.count);
    *TW_PUSH(&scene_file->arena, &scene_file->cameras) = camera;
}
