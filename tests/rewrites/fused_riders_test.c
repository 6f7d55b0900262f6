// Every member of a fused pass keeps its push constants, uniform blocks and keywords.
#include "tests/rewrites/fused_pictures.h"
#include "tests/testing.h"

#include <string.h>

static void write_effects(void) {
    write_stage("scene.frag", "", "color = vec4(uv * 2.0, fract(gl_FragCoord.x / 7.0), 1);");
    write_stage(
        "tonemap.frag",
        "struct Part { float a; vec2 b; };\n"
        "layout(push_constant) uniform Push { layout(offset = 20) float exposure; float steps[3];"
        " layout(row_major) mat2x3 turn; mat2 plain; Part parts[2]; };",
        "int i = int(gl_FragCoord.x) % 3; Part part = parts[i % 2];"
        "color = TW_READ(hdr) * exposure * steps[i] * part.b.y * turn[1][i] + vec4(turn * (plain[i "
        "% 2] * 0.2), part.a);\n"
        "#if CURVE == 1\ncolor /= 1.0 + color;\n#elif CURVE == 2\ncolor = sqrt(color);\n#endif\n"
        "#ifdef BARS\nif (int(gl_FragCoord.y) % 5 == 0) discard;\n#endif\n");
    write_stage("grade.frag",
                "layout(push_constant) uniform Push { mat3 mixer; vec4 lifts[4]; float gain; };\n"
                "layout(set = 0, binding = 2) uniform Own { vec3 tint; float fade; mat4 more; };",
                "vec3 c = mixer * TW_READ(ldr).rgb * 0.4 + lifts[int(uv.x * 4.0)].rgb * 0.2;"
                "color = vec4(c * tint * gain + more[3].yzw * 0.1, fade);\n"
                "#ifdef SWAP\ncolor = color.zyxw;\n#endif\n");
    write_stage("vignette.frag",
                "layout(push_constant) uniform Push { vec2 centre; float power; };",
                "color = TW_READ(graded) * (1.0 - power * distance(uv, centre));\n"
                "#ifdef INVERT\ncolor = 1.0 - color;\n#endif\n"
                "#ifdef TW_COLOR0_B8G8R8A8_UNORM\ncolor.b *= power;\n#endif\n");
}

#define EFFECTS(TONEMAP_KEYWORDS)                                                               \
    "resources:\n"                                                                              \
    "  {out: {import: present}, hdr: {encoding: float}, ldr: {clear: 0.6}, graded: {}}\n"       \
    "shaders:\n"                                                                                \
    "  tonemap: {fragment: tonemap.frag, keywords: {CURVE: [0, 1, 2], " TONEMAP_KEYWORDS "}}\n" \
    "  grade: {fragment: grade.frag, keywords: {SWAP: flag, UNUSED: flag}}\n"                   \
    "  vignette: {fragment: vignette.frag, keywords: {INVERT: flag}}\n"                         \
    "passes:\n"                                                                                 \
    "  - {name: scene, color: hdr, fullscreen: scene.frag}\n"                                   \
    "  - {name: tonemap, read: hdr, color: ldr, fullscreen: tonemap}\n"                         \
    "  - {name: grade, read: ldr, color: graded, fullscreen: grade}\n"                          \
    "  - {name: vignette, read: graded, color: out, fullscreen: vignette}\n"

static VkDescriptorPool pool;

static VkDescriptorSet new_set(tw_graph *graph, VkDescriptorBufferInfo buffer) {
    VkDescriptorSetLayout layout = tw_graph_set_layout(graph, tw_id("grade"), 0);
    const VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                              pool, 1, &layout};
    VkDescriptorSet set;
    assert_int_equal(vkAllocateDescriptorSets(rig_gpu()->device, &info, &set), VK_SUCCESS);
    const VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                        NULL,
                                        set,
                                        2,
                                        0,
                                        1,
                                        VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
                                        .pBufferInfo = &buffer};
    vkUpdateDescriptorSets(rig_gpu()->device, 1, &write, 0, NULL);
    return set;
}

static tw_gpu_buffer own_buffer;

static tw_result bind_and_push(void *unused, const tw_pass_context *context) {
    float numbers[20];
    for (size_t i = 0; i < TW_COUNT(numbers); i++)
        numbers[i] = 1 - (float)((i + context->frame->number) % 7) / 12;
    memcpy(own_buffer.bytes, numbers, sizeof numbers);
    VkDescriptorSet set =
        new_set(context->graph, (VkDescriptorBufferInfo){own_buffer.buffer, 0, sizeof numbers});
    vkCmdBindDescriptorSets(context->commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                            context->pipeline->layout, 0, 1, &set, 0, NULL);
    return push_numbers(unused, context);
}

static void create_own_objects(void) {
    const VkDescriptorPoolSize size = {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 8};
    const VkDescriptorPoolCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = 8, .poolSizeCount = 1, .pPoolSizes = &size};
    assert_int_equal(vkCreateDescriptorPool(rig_gpu()->device, &info, NULL, &pool), VK_SUCCESS);
    assert_true(
        tw_gpu_create_buffer(rig_gpu(), 256, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, &own_buffer));
}

static bool change_keywords(rig *playing, uint32_t shot) {
    tw_graph *graph = rig_graph(playing);
    if (shot == 0) {
        create_own_objects();
        assert_ok(tw_graph_set_callback(graph, tw_id("tonemap"), push_numbers, NULL));
        assert_ok(tw_graph_set_callback(graph, tw_id("grade"), bind_and_push, NULL));
        assert_ok(tw_graph_set_callback(graph, tw_id("vignette"), push_numbers, NULL));
    }
    if (shot == 1)
        assert_ok(tw_graph_set_keywords(graph, tw_id("tonemap"), "CURVE=1"));
    if (shot == 2) {
        assert_ok(tw_graph_set_keywords(graph, tw_id("tonemap"), "CURVE=2 BARS"));
        assert_ok(tw_graph_set_keywords(graph, tw_id("grade"), "SWAP UNUSED"));
    }
    if (shot == 3) {
        assert_ok(tw_graph_set_keywords(graph, tw_id("vignette"), "INVERT"));
        assert_ok(tw_graph_set_keywords(graph, tw_id("grade"), "UNUSED"));
    }
    if (shot == 4)
        assert_ok(tw_graph_set_area(graph, tw_id("grade"), &(VkRect2D){{5, 3}, {32, 17}}));
    if (shot == 5)
        rig_resize(playing, (VkExtent2D){WIDTH, HEIGHT}, (rig_screen){1, VK_FORMAT_B8G8R8A8_UNORM});
    if (shot == 6) {
        vkDestroyDescriptorPool(rig_gpu()->device, pool, NULL);
        tw_gpu_destroy_buffer(rig_gpu(), &own_buffer);
    }
    return shot < 6;
}

static void each_effect_has_its_constants_and_keywords(void **state) {
    (void)state;
    write_effects();
    compare(EFFECTS("BARS: flag"), (rig_options){.backend = TW_BACKEND_DYNAMIC},
            "scene+tonemap+grade+vignette", change_keywords);
}

static void so_it_does_in_a_debug_build_with_an_earlier_carrier(void **state) {
    (void)state;
    write_effects();
    compare(EFFECTS("BARS: flag, MORE: {values: [1, 2], specialization: true}"),
            (rig_options){.backend = TW_BACKEND_RENDER_PASS, .debug = true},
            "scene+tonemap+grade+vignette", change_keywords);
}

static void the_command_runs_it(void **state) {
    (void)state;
    write_effects();
    write_frame(EFFECTS("BARS: flag"));
    test_run_ok("tilewright compile frame.yaml -p desktop -o best.pack && "
                "tilewright run best.pack --extent 48x32 --validate --poison -o best.png && "
                "tilewright report best.pack");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_effect_has_its_constants_and_keywords),
        cmocka_unit_test(so_it_does_in_a_debug_build_with_an_earlier_carrier),
        cmocka_unit_test(the_command_runs_it),
    };
    return cmocka_run_group_tests(tests, rig_open_device, rig_close_device);
}
