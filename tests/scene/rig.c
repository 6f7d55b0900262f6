#include "tests/scene/rig.h"

#include <string.h>

static tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
static tw_gpu gpu;
static tw_gpu_image screen;
static tw_gpu_buffer pixels;
static tw_pack *pack;
static const char *message = "";
static const tw_output_desc output = {sizeof output,
                                      {RIG_SIZE, RIG_SIZE},
                                      VK_FORMAT_R8G8B8A8_UNORM,
                                      .final_layout = VK_IMAGE_LAYOUT_GENERAL};

static void on_runtime_message(void *user, tw_result result, const char *text) {
    (void)user;
    print_error("%s [%s]\n", text, tw_result_name(result));
}

static void on_scene_message(void *user, tw_result result, const char *text) {
    (void)user;
    (void)result;
    message = tw_format(test_arena(), "%s", text);
}

const char *rig_message(void) {
    return message;
}

int rig_set_up(const char *description) {
    test_run_ok("tilewright compile \"$SOURCE/tests/scene/data/%s\" -p desktop -o frame.pack",
                description);
    tw_pack_desc desc = {sizeof desc, .on_message = on_runtime_message};
    desc.data = test_read(test_path("frame.pack"), &desc.size);
    assert_int_equal(tw_pack_open(&desc, &pack), TW_RESULT_OK);
    assert_true(tw_gpu_open(&gpu, &(tw_gpu_options){.validate = true, .pack = pack}, &diagnostics));
    tw_gpu_image_info info = {output.format, RIG_SIZE, RIG_SIZE,
                              tw_pack_requirements(pack)->present_usage};
    assert_true(tw_gpu_create_image(&gpu, &info, &screen));
    assert_true(tw_gpu_create_buffer(&gpu, sizeof(rig_picture), 0, &pixels));
    return 0;
}

int rig_tear_down(void **state) {
    (void)state;
    tw_gpu_destroy_image(&gpu, &screen);
    tw_gpu_destroy_buffer(&gpu, &pixels);
    tw_pack_close(pack);
    bool quiet = tw_gpu_close(&gpu);
    tw_diagnostics_print(&diagnostics, stderr);
    tw_diagnostics_free(&diagnostics);
    return !quiet;
}

tw_scene_desc rig_scene_desc(void) {
    return (tw_scene_desc){sizeof(tw_scene_desc),         spy_loader, gpu.instance,
                           gpu.physical_device,           gpu.device, .texture_size = 4,
                           .on_message = on_scene_message};
}

tw_mesh_desc rig_cube(void) {
    static float corners[24];
    static const uint32_t indices[36] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                         2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    for (int i = 0; i < 24; i++)
        corners[i] = i / 3 >> i % 3 & 1 ? 0.5f : -0.5f;
    return (tw_mesh_desc){sizeof(tw_mesh_desc), 8, 36, indices, corners};
}

tw_transform rig_place(float x, float y, float z, float size) {
    return (tw_transform){{{size, 0, 0, x}, {0, size, 0, y}, {0, 0, size, z}}};
}

tw_object_id rig_add_cube(rig *state, tw_transform place, uint32_t color, const char *layers) {
    tw_object_desc desc = {sizeof desc, state->mesh, state->material, layers, place};
    for (int i = 0; i < 4; i++)
        desc.tint[i] = (float)(color >> 8 * i & 255) / 255;
    tw_object_id id = 0;
    OK(tw_scene_add_object(state->scene, &desc, &id));
    return id;
}

static tw_result on_shader(void *user, const tw_pack *of, tw_shader_id shader,
                           tw_shader_setup *setup) {
    return tw_scene_set_up_shader(user, of, shader, setup);
}

static tw_result on_pass(void *user, const tw_pass_context *context) {
    return tw_scene_record(user, context);
}

void rig_replace_graph(rig *state, const char *way) {
    tw_graph_destroy(state->graph);
    tw_graph_desc graph = {sizeof graph,
                           pack,
                           spy_loader,
                           gpu.instance,
                           gpu.physical_device,
                           gpu.device,
                           gpu.api_version,
                           .backend = TW_BACKEND_RENDER_PASS,
                           .device_info = &gpu.device_info,
                           .output = &output,
                           .options = tw_format(test_arena(), "way=%s", way),
                           .flags = TW_GRAPH_ONE_PLAN,
                           .on_pass = on_pass,
                           .on_shader = on_shader,
                           .user = state->scene};
    assert_int_equal(tw_graph_create(&graph, &state->graph), TW_RESULT_OK);
}

bool rig_open(rig *state, const char *way, const tw_scene_desc *desc) {
    *state = (rig){.next = {sizeof state->next}};
    tw_scene_desc usual = rig_scene_desc();
    tw_mesh_desc cube = rig_cube();
    tw_view_desc view = {sizeof view, {0, 0, 10}, .field_of_view = 1.5707963f, .far_distance = 100};
    if (tw_scene_create(desc ? desc : &usual, &state->scene) ||
        tw_scene_add_mesh(state->scene, &cube, &state->mesh) ||
        tw_scene_add_material(state->scene, &(tw_material_desc){sizeof(tw_material_desc)},
                              &state->material) ||
        tw_scene_set_view(state->scene, "main", &view)) {
        tw_scene_destroy(state->scene);
        return false;
    }
    rig_replace_graph(state, way);
    return true;
}

void rig_close(rig *state) {
    tw_graph_destroy(state->graph);
    tw_scene_destroy(state->scene);
    assert_no_errors(&diagnostics);
}

void rig_abandon_frame(rig *state, bool begin_recording) {
    tw_scene_frame_desc frame = state->next;
    frame.graph = state->graph;
    frame.commands = tw_gpu_begin(&gpu);
    OK(tw_graph_begin_frame(state->graph, &frame.frame));
    OK(tw_scene_begin_frame(state->scene, &frame));
    if (begin_recording) // with no present image
        assert_int_equal(tw_graph_record(state->graph, frame.commands), TW_RESULT_UNBOUND_IMPORT);
}

const rig_picture *rig_draw(rig *state) {
    tw_scene_frame_desc frame = state->next;
    spy_take_counts();
    frame.graph = state->graph;
    frame.commands = tw_gpu_begin(&gpu);
    assert_int_equal(tw_graph_begin_frame(state->graph, &frame.frame), TW_RESULT_OK);
    if (tw_scene_begin_frame(state->scene, &frame) != TW_RESULT_OK)
        return NULL;
    assert_int_equal(tw_graph_bind_present(state->graph, screen.image), TW_RESULT_OK);
    if (tw_graph_record(state->graph, frame.commands) != TW_RESULT_OK)
        return NULL;
    state->recorded = spy_take_counts();
    tw_gpu_read_image(frame.commands, &screen, output.final_layout, &pixels);
    assert_true(tw_gpu_submit(&gpu));
    state->statistics.struct_size = sizeof state->statistics;
    assert_int_equal(tw_scene_get_statistics(state->scene, &state->statistics), TW_RESULT_OK);
    return tw_copy(test_arena(), pixels.bytes, sizeof(rig_picture));
}

uint32_t rig_pixel(const rig_picture *picture, float x, float y) {
    return picture->pixels[(int)((10 - y) / 20 * RIG_SIZE)][(int)((10 + x) / 20 * RIG_SIZE)];
}
