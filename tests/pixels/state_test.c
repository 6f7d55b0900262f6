// Blend equations, depth clamp, and min and max samplers, against values worked out by hand.
#include "tests/pixels/rig.h"
#include "tests/testing.h"

#include <string.h>

static void write_shader(const char *name, const char *text) {
    test_write(name, tw_format(test_arena(), "#version 450\n#include <tw/pass.glsl>\n%s", text));
}

static rig *play(const char *platform, const char *text) {
    const char *path = test_write("frame.yaml", tw_format(test_arena(), "tilewright: 1\n%s", text));
    rig *playing = rig_start(path, &(rig_options){platform, .poison = true}, (VkExtent2D){4, 4});
    rig_record(playing);
    rig_finish(playing);
    return playing;
}

static bool needs(const rig *playing, const char *name) {
    const tw_pack *pack = tw_graph_pack(rig_graph(playing));
    const tw_requirements *all = tw_pack_requirements(pack);
    bool found = false;
    for (uint32_t i = 0; i < all->feature_count; i++)
        found |= !strcmp(tw_pack_feature(pack, i)->name, name);
    for (uint32_t i = 0; i < all->extension_count; i++)
        found |= !strcmp(all->extensions[i], name);
    return found;
}

static void each_attachment_has_its_own_equation(void **state) {
    (void)state;
    write_shader("four.frag", "layout(location = 0) out vec4 colors[4];\n"
                              "void main() { for (int i = 0; i < 4; i++)\n"
                              "    colors[i] = vec4(0.2, 0.4, 0.8, 0.6); }\n");
    rig *playing =
        play("mali-g76",
             "resources:\n"
             "  a: &image {format: R8G8B8A8_UNORM, clear: [0.6, 0.6, 0.6, 1], export: true}\n"
             "  b: *image\n  c: *image\n  d: *image\n  out: {import: present}\n"
             "passes:\n"
             "  - {name: screen, color: out}\n"
             "  - name: four\n    fullscreen: four.frag\n"
             "    state: {blend_constants: [1, 0, 0.5, 0]}\n    color:\n"
             "    - {resource: a, blend: {color: [one, one, reverse_subtract], alpha: [one, one, "
             "min]}}\n"
             "    - {resource: b, blend: {color: [constant_color, zero]}}\n"
             "    - {resource: c, write_mask: ga}\n"
             "    - d\n");
    assert_int_equal(rig_look(playing, "a")[5], 0x99003366);
    assert_int_equal(rig_look(playing, "b")[5], 0x00660033);
    assert_int_equal(rig_look(playing, "c")[5], 0x99996699);
    assert_int_equal(rig_look(playing, "d")[5], 0x99CC6633);
    assert_true(needs(playing, "independentBlend") && !needs(playing, "depthClamp"));
    const tw_pass_info *pass = tw_graph_pass(rig_graph(playing), tw_id("four"));
    assert_int_equal(pass->blend->pAttachments[2].colorWriteMask, 0xA);
    assert_true(pass->blend->blendConstants[2] == 0.5F);
    const tw_step *step = &rig_program(playing)->plans->steps.items[pass->step];
    for (uint32_t i = 0; i < 4; i++) {
        const tw_plan_use *use = &step->passes.items[step->passes.count - 1].uses.items[i];
        assert_int_equal(step->attachments.items[use->attachment].load,
                         i < 3 ? TW_LOAD_CLEAR : TW_LOAD_DONT_CARE);
    }
    rig_stop(playing);
}

static void clamped_depth_is_not_clipped(void **state) {
    (void)state;
    write_shader("far.vert",
                 "void main() { gl_Position =\n"
                 "    vec4(gl_VertexIndex / 2 * 4 - 1, gl_VertexIndex % 2 * 4 - 1, 2, 1); }\n");
    write_shader("two.frag", "layout(location = 0) out vec4 first;\n"
                             "layout(location = 0, index = 1) out vec4 second;\n"
                             "void main() { first = vec4(1); second = vec4(0.2, 0.4, 0.6, 1); }\n");
    rig *playing = play(
        "desktop",
        "resources: {out: {import: present, format: R8G8B8A8_UNORM}}\n"
        "shaders: {far: {vertex: far.vert, fragment: two.frag}}\n"
        "passes:\n"
        "  - {name: clamped, color: out, fullscreen: far, state: {depth_clamp: true},\n"
        "     blend: {color: [src1_color, zero]}}\n"
        "  - {name: clipped, color: out, fullscreen: far, blend: {color: [one, src1_color]}}\n");
    assert_int_equal(rig_look(playing, "out")[5], 0xFF996633);
    assert_true(needs(playing, "depthClamp") && !needs(playing, "independentBlend"));
    rig_stop(playing);
}

// Each texel of the 4 by 4 source is (1 + x + 4 y) / 255.
static void expect_extremes(const char *platform, const char *need, const char *list,
                            bool by_device) {
    write_shader("ramp.frag", tw_format(test_arena(),
                                        "%s void main() { %s = (floor(gl_FragCoord.x) + "
                                        "4 * floor(gl_FragCoord.y) + 1) / 255; }\n",
                                        *list == 'c' ? "layout(location = 0) out float red;" : "",
                                        *list == 'c' ? "red" : "gl_FragDepth"));
    write_shader(
        "halve.frag",
        "layout(location = 0) in vec2 uv;\nlayout(location = 0) out vec4 color;\n"
        "void main() { color = vec4(texture(TW_TEXTURE(least), uv).x,\n"
        "    texture(TW_TEXTURE(most), uv).x, texture(TW_TEXTURE(most), uv - 0.125).x, 0); }\n");
    rig *playing = play(
        platform,
        tw_format(test_arena(),
                  "resources:\n  ramp: {%s, sampler: {reduction: min}}\n  out: {import: present}\n"
                  "  half: {format: R8G8B8A8_UNORM, size: 0.5, export: true}\n"
                  "passes:\n  - {name: screen, color: out}\n"
                  "  - {name: ramp, %s: ramp, fullscreen: ramp.frag}\n"
                  "  - {name: halve, color: half, fullscreen: halve.frag, sample: [\n"
                  "      {resource: ramp, as: least},\n"
                  "      {resource: ramp, as: most, sampler: {reduction: max}}]}\n",
                  need, list));
    const uint32_t wanted[] = {0x010601, 0x030803, 0x090E09, 0x0B100B};
    assert_memory_equal(rig_look(playing, "half"), wanted, sizeof wanted);
    assert_int_equal(needs(playing, "VK_EXT_sampler_filter_minmax"), by_device);
    rig_stop(playing);
}

static void samplers_take_the_least_and_the_greatest(void **state) {
    (void)state;
    expect_extremes("desktop", "format: R32_SFLOAT", "color", true);
    expect_extremes("desktop", "depth: 32", "depth", false);
    expect_extremes("android", "format: R32_SFLOAT", "color", false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_attachment_has_its_own_equation),
        cmocka_unit_test(clamped_depth_is_not_clipped),
        cmocka_unit_test(samplers_take_the_least_and_the_greatest),
    };
    return cmocka_run_group_tests(tests, rig_open_device, rig_close_device);
}
