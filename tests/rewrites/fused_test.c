// Fused plans draw what naive ones do, whatever the application changes at run time.
#include "support/text.h"
#include "tests/images.h"
#include "tests/rewrites/fused_pictures.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void write_chain(void) {
    write_stage("a.frag", "", "color = vec4(uv * 3.0 - 0.5, fract(gl_FragCoord.x / 7.0), 0.75);");
    write_stage(
        "b.frag", "void cut(float x) { if (fract(x) < 0.2) discard; }",
        "vec4 c = TW_READ(x); cut(gl_FragCoord.y / 5.0); color = c.yxzw * 0.8 + uv.xyxy * 0.3;");
    write_stage("c.frag", "", "color = TW_READ(y) * vec4(1, uv, 1) + dFdx(TW_READ(y).g);");
}

#define CHAIN                                                \
    "resources:\n"                                           \
    "  out: {import: present}\n"                             \
    "  x: {encoding: float, clear: [0.5, 0.25, 1, 1]}\n"     \
    "  y: {clear: [0.2, 0.4, 0.6, 0.8]}\n"                   \
    "passes:\n"                                              \
    "  - {name: a, color: x, fullscreen: a.frag}\n"          \
    "  - {name: b, read: x, color: y, fullscreen: b.frag}\n" \
    "  - {name: c, read: y, color: out, fullscreen: c.frag}\n"

static bool move_things(rig *playing, uint32_t shot) {
    tw_graph *graph = rig_graph(playing);
    if (shot == 1)
        assert_ok(tw_graph_set_clear(graph, tw_id("y"), (double[]){1, 0, 0.4, 1}, 4));
    if (shot == 2)
        assert_ok(tw_graph_set_area(graph, tw_id("a"), &(VkRect2D){{5, 3}, {21, 17}}));
    if (shot == 3)
        assert_ok(tw_graph_set_area_fraction(graph, tw_id("b"), (float[]){0.25F, 0, 0.5F, 0.75F}));
    if (shot == 4)
        assert_ok(tw_graph_set_area(graph, tw_id("c"), &(VkRect2D){{8, 4}, {30, 22}}));
    if (shot == 5)
        rig_resize(playing, (VkExtent2D){WIDTH, HEIGHT}, (rig_screen){1, VK_FORMAT_B8G8R8A8_UNORM});
    return true;
}

static void a_chain_follows_areas_clears_and_rotation(void **state) {
    (void)state;
    write_chain();
    compare(CHAIN, (rig_options){.backend = TW_BACKEND_DYNAMIC}, "a+b+c", move_things);
}

static void a_debug_build_is_fused_too(void **state) {
    (void)state;
    write_chain();
    compare(CHAIN, (rig_options){.backend = TW_BACKEND_RENDER_PASS, .debug = true}, "a+b+c",
            leave_alone);
}

static bool move_the_overlay(rig *playing, uint32_t shot) {
    if (shot == 1)
        assert_ok(
            tw_graph_set_area(rig_graph(playing), tw_id("over"), &(VkRect2D){{7, 5}, {30, 20}}));
    return shot < 2;
}

static void the_last_member_may_blend_and_test_depth(void **state) {
    (void)state;
    write_chain();
    write_stage("ground.frag", "", "color = uv.xyyx; gl_FragDepth = uv.x;");
    write_stage("over.frag", "", "color = TW_READ(x) * 0.5; gl_FragDepth = uv.y;");
    compare("resources: {out: {import: present}, x: {encoding: float}, z: {depth: 16}}\n"
            "passes:\n"
            "  - {name: a, color: x, fullscreen: a.frag, area: [4, 2, 40, 25]}\n"
            "  - {name: ground, color: out, depth: z, fullscreen: ground.frag}\n"
            "  - {name: over, read: x, color: out, depth_test: z, blend: alpha,\n"
            "     fullscreen: over.frag}\n",
            (rig_options){0}, "ground a+over", move_the_overlay);
}

static void members_blend_and_mask_over_each_other(void **state) {
    (void)state;
    static const char *const blends[][2] = {
        {"add", "alpha"},
        {"premultiplied", "multiply"},
        {"{color: [one_minus_dst_color, src_color, subtract], alpha: [dst_alpha, zero, add]}",
         "{color: [one, one, max], alpha: [one, one_minus_src_color, reverse_subtract]}"}};
    write_stage("b.frag", "",
                "if (uv.x > 0.8) discard; color = TW_READ(y).zxyw * 0.5 + uv.yxyx * 0.6;");
    write_stage("c.frag", "layout(location = 1) out vec4 more;",
                "color = uv.xyxy * 1.5; more = uv.yyxx;");
    write_stage("show.frag", "", "color = TW_READ(x) * 0.4;");
    for (size_t i = 0; i < TW_COUNT(blends); i++)
        compare(
            tw_format(
                test_arena(),
                "resources: {out: {import: present}, y: {},\n"
                "  x: {clear: [0.2, 0.4, 0.6, 0.8], encoding: %s}}\n"
                "passes:\n"
                "  - {name: a, color: [{resource: x, blend: %s}, y], fullscreen: c.frag}\n"
                "  - {name: over, read: y, color: [{resource: x, write_mask: rga}], blend: %s,\n"
                "     fullscreen: b.frag}\n"
                "  - {name: show, read: x, color: out, fullscreen: show.frag}\n",
                i == 1 ? "float" : "unorm", blends[i][0], blends[i][1]),
            (rig_options){0}, "a+over+show", move_the_overlay);
}

static bool lower_the_scale(rig *playing, uint32_t shot) {
    if (shot == 1)
        assert_ok(tw_graph_set_scale(rig_graph(playing), tw_id("scene"), 0.6F));
    return shot < 2;
}

// 'wide' is written between the two that are fused, and must now run after them.
static void an_image_that_others_need_is_still_made(void **state) {
    (void)state;
    write_stage("a.frag", "layout(location = 1) out uvec2 id[1];",
                "color = uv.xyxy; id[0] = uvec2(gl_FragCoord.xy) * 3u;");
    write_stage("wide.frag", "", "color = texture(TW_TEXTURE(x), uv * 0.5);");
    write_stage("b.frag", "",
                "color = texture(TW_TEXTURE(x), uv) * 0.5 + vec4(TW_READ(id)) / 255.0;");
    write_stage("c.frag", "",
                "color = 0.5 * (texture(TW_TEXTURE(y), uv) + texture(TW_TEXTURE(w), uv));");
    compare("scales: {scene: [1]}\n"
            "resources:\n"
            "  out: {import: present}\n"
            "  x: {size: scene}\n"
            "  id: {size: scene, format: R8G8_UINT}\n"
            "  y: {size: scene}\n"
            "  w: {size: 0.5}\n"
            "passes:\n"
            "  - {name: a, color: [x, id], fullscreen: a.frag}\n"
            "  - {name: wide, sample: x, color: w, fullscreen: wide.frag}\n"
            "  - {name: b, sample: x, read: id, color: y, fullscreen: b.frag}\n"
            "  - {name: c, sample: [y, w], color: out, fullscreen: c.frag}\n",
            (rig_options){0}, "a+b wide c", lower_the_scale);
}

static void a_scaled_chain_is_fused_with_and_without_its_copy(void **state) {
    (void)state;
    write_chain();
    compare("scales: {scene: [1]}\n"
            "resources:\n"
            "  out: {import: present, format: R8G8B8A8_UNORM}\n"
            "  x: {size: scene, encoding: float}\n"
            "  y: {size: scene}\n"
            "  z: {size: scene}\n"
            "passes:\n"
            "  - {name: a, color: x, fullscreen: a.frag}\n"
            "  - {name: b, read: x, color: y, fullscreen: b.frag}\n"
            "  - {name: c, read: y, color: z, fullscreen: c.frag}\n"
            "  - {name: blit, copy: {from: z, to: out}}\n",
            (rig_options){0}, "a+b+c", lower_the_scale);
}

static void each_view_keeps_its_own_layer(void **state) {
    (void)state;
    write_stage("a.frag", "", "color = vec4(uv, gl_ViewIndex, 1);");
    write_stage("b.frag", "", "color = TW_READ(x).zxyw * (0.5 + 0.5 * gl_ViewIndex);");
    write_stage("c.frag", "", "color = texture(TW_TEXTURE(y), vec3(uv, uv.x > 0.5));");
    compare("resources: {out: {import: present}, x: {layers: 2}, y: {layers: 2}}\n"
            "passes:\n"
            "  - {name: a, color: x, fullscreen: a.frag}\n"
            "  - {name: b, read: x, color: y, fullscreen: b.frag}\n"
            "  - {name: c, sample: y, color: out, fullscreen: c.frag}\n",
            (rig_options){0}, "a+b c", leave_alone);
}

// ---- What the application gives the members ----

static tw_result push_tint(void *calls, const tw_pass_context *context) {
    static const float tint[4] = {0.9F, 0.5F, 0.25F, 1};
    vkCmdPushConstants(context->commands, context->pipeline->layout, VK_SHADER_STAGE_FRAGMENT_BIT,
                       0, sizeof tint, tint);
    assert_int_equal(context->pipeline->shader, tw_id("tinted"));
    ++*(uint32_t *)calls;
    return TW_RESULT_OK;
}

static tw_result look_at_uses(void *calls, const tw_pass_context *context) {
    tw_resource_info input = {sizeof input}, output = {sizeof output};
    assert_ok(tw_pass_find_use(context, "x", &input));
    assert_ok(tw_pass_use(context, 0, &output));
    assert_string_equal(context->pass->name, "show");
    assert_int_equal(context->pass->use_count, 2);
    assert_int_equal(input.extent.width, WIDTH);
    assert_int_equal(input.format, VK_FORMAT_R8G8B8A8_UNORM);
    assert_int_equal(output.origin, TW_ORIGIN_PRESENT);
    assert_true(context->set && context->pipeline->pipeline && context->pipeline->layout);
    ++*(uint32_t *)calls;
    return TW_RESULT_OK;
}

static bool steer_members(rig *playing, uint32_t shot) {
    static uint32_t calls[2];
    tw_graph *graph = rig_graph(playing);
    if (shot == 0) {
        calls[0] = calls[1] = 0;
        assert_ok(tw_graph_set_callback(graph, tw_id("paint"), push_tint, &calls[0]));
        assert_ok(tw_graph_set_callback(graph, tw_id("show"), look_at_uses, &calls[1]));
    }
    assert_true(calls[0] == shot && calls[1] == shot);
    if (shot == 1)
        assert_ok(tw_graph_set_keywords(graph, tw_id("paint"), "FLIP GAIN=2"));
    if (shot == 2)
        rig_resize(playing, (VkExtent2D){WIDTH, HEIGHT}, (rig_screen){0, VK_FORMAT_B8G8R8A8_UNORM});
    if (shot == 3)
        assert_ok(tw_graph_set_options(graph, "veil=true"));
    return shot < 4;
}

static void members_keep_callbacks_constants_keywords_and_formats(void **state) {
    (void)state;
    write_stage(
        "tinted.frag", "layout(push_constant) uniform Push { vec4 tint; };",
        "color = vec4(uv, 1, 1) * tint * GAIN;\n#ifdef FLIP\ncolor = color.yxzw;\n#endif\n");
    write_stage(
        "show.frag", "layout(constant_id = 1000) const float SHADE = 0.75;",
        "color = TW_READ(x) * SHADE;\n#ifdef TW_COLOR0_B8G8R8A8_UNORM\ncolor.b = 0.1;\n#endif\n");
    write_stage("veil.frag", "", "color = vec4(uv.x * 0.5);");
    compare("options: {veil: [false, true]}\n"
            "resources: {out: {import: present}, x: {}}\n"
            "shaders:\n"
            "  tinted:\n"
            "    fragment: tinted.frag\n"
            "    keywords: {FLIP: flag, GAIN: {values: [1, 2], specialization: true}}\n"
            "passes:\n"
            "  - {name: paint, color: x, fullscreen: tinted}\n"
            "  - {name: veil, color: x, blend: alpha, fullscreen: veil.frag, when: veil}\n"
            "  - {name: show, read: x, color: out, fullscreen: show.frag}\n",
            (rig_options){0}, "paint+show", steer_members);
}

// ---- Clamping and rounding ----

static const char *const formats[] = {"R8G8B8A8_UNORM",
                                      "R8_UNORM",
                                      "R8G8_SNORM",
                                      "A2B10G10R10_UNORM_PACK32",

                                      "R16G16B16A16_UNORM",
                                      "R16G16B16A16_SFLOAT",
                                      "B10G11R11_UFLOAT_PACK32",
                                      "R32G32_SFLOAT",
                                      "R8G8B8A8_UINT",
                                      "R16_SINT",
                                      "R8G8B8A8_SRGB"};

// Values run from far below the least subnormal of a small float to beyond its greatest.
static const char *write_format_frame(void) {
    tw_text resources = {test_arena()}, passes = {test_arena()};
    test_write("put.frag",
               "#version 450\n"
               "layout(location = 0) out TYPE color;\n"
               "void main() {\n"
               "    uvec2 at = uvec2(gl_FragCoord.xy);\n"
               "    uvec4 bits = (at.x + 48 * at.y + uvec4(1, 2000, 4000, 6000)) * 2654435761u;\n"
               "    vec4 value = vec4(bits >> 12) / 786431.0 - 0.2;\n"
               "    color = TYPE(at.y < 20 ? value : ldexp(value, ivec4(at.x) - 27));\n"
               "}\n");
    test_write("get.frag", "#version 450\n#include <tw/pass.glsl>\n"
                           "layout(location = 0) out float value;\n"
                           "void main() { value = TW_READ(IMAGE)[int(gl_FragCoord.y) % 4]; }\n");
    for (size_t i = 0; i < TW_COUNT(formats); i++) {
        tw_append(&resources, "  i%zu: {format: %s}\n  o%zu: {format: R32_SFLOAT, export: true}\n",
                  i, formats[i], i);
        tw_append(&passes,
                  "  - {name: put%zu, color: i%zu, fullscreen: put.frag, defines: {TYPE: %svec4}}\n"
                  "  - {name: get%zu, read: i%zu, color: o%zu, fullscreen: get.frag, defines: "
                  "{IMAGE: i%zu}}\n",
                  i, i,
                  strstr(formats[i], "UINT")   ? "u"
                  : strstr(formats[i], "SINT") ? "i"
                                               : "",
                  i, i, i, i);
    }
    write_stage("a.frag", "", "color = uv.xyxy;");
    return write_frame(tw_format(test_arena(),
                                 "resources:\n  out: {import: present}\n%s"
                                 "passes:\n%s  - {name: a, color: out, fullscreen: a.frag}\n",
                                 resources.data, passes.data));
}

static double srgb_steps(double linear) {
    return 255 * (linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055);
}

// Vulkan lets a driver take the further of two steps, and lavapipe at times does in these formats.
static double steps_apart(const char *format, uint32_t channel, double found, double wanted) {
    if (channel < 3 && strstr(format, "SRGB"))
        return fabs(srgb_steps(found) - srgb_steps(wanted));
    if (channel < 3 && strstr(format, "A2B10"))
        return 1023 * fabs(found - wanted);
    return fabs(found - wanted) <= 1e-6 * fabs(wanted) ? 0 : INFINITY;
}

static void assert_same_texels(const char *format, const float *found, const float *wanted) {
    uint32_t apart = 0;
    for (uint32_t i = 0; i < PIXELS; i++) {
        const double steps = steps_apart(format, i / WIDTH % 4, found[i], wanted[i]);
        apart += steps > 0.5;
        if (!(steps < 1.5))
            fail_msg("texel %u of %s is %.9g, not %.9g", i, format, (double)found[i],
                     (double)wanted[i]);
    }
    assert_in_range(apart, 0, PIXELS / 8);
}

static void a_value_is_clamped_and_rounded_as_its_format_would(void **state) {
    (void)state;
    const char *path = write_format_frame();
    const float *texels[2][TW_COUNT(formats)];
    for (int naive = 0; naive < 2; naive++) {
        rig *playing =
            rig_start(path, &(rig_options){"desktop", naive ? TW_SCHEDULE_NAIVE : TW_SCHEDULE_BEST},
                      (VkExtent2D){WIDTH, HEIGHT});
        const uint32_t rewrites = rig_program(playing)->plans->rewrites.count;
        rig_record(playing);
        rig_finish(playing);
        for (size_t i = 0; i < TW_COUNT(formats); i++)
            texels[naive][i] =
                tw_copy(test_arena(), rig_look(playing, tw_format(test_arena(), "o%zu", i)),
                        sizeof(float[PIXELS]));
        rig_stop(playing);
        assert_int_equal(rewrites, naive ? 0 : TW_COUNT(formats));
    }
    for (size_t i = 0; i < TW_COUNT(formats); i++)
        assert_same_texels(formats[i], texels[0][i], texels[1][i]);
}

// ---- The command ----

static void the_command_draws_and_explains_it(void **state) {
    (void)state;
    write_chain();
    write_frame(CHAIN);
    test_run_ok(
        "for s in best naive; do "
        "tilewright compile frame.yaml -p desktop --schedule $s -o $s.pack && "
        "tilewright run $s.pack --extent 48x32 --validate --poison -o $s.png || exit; done");
    assert_between(test_greatest_difference(test_read_png("best.png"), test_read_png("naive.png")),
                   0, 1.01 / 255);
    const char *text = test_run_ok("tilewright explain frame.yaml -p desktop").output;
    assert_contains(text, "a + b + c");
    assert_contains(text, "'x' is never made");
    text =
        test_run_ok("tilewright explain frame.yaml -p desktop --format json | tr -d ' \\n'").output;
    assert_contains(text, "\"passes\":[\"a\",\"b\",\"c\"]");
    text = test_run_ok("tilewright explain frame.yaml -p desktop --no-rewrites").output;
    assert_null(strstr(text, "a + b"));
    test_run_ok(
        "tilewright report best.pack && tilewright explain frame.yaml -p desktop --format html");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_follows_areas_clears_and_rotation),
        cmocka_unit_test(a_debug_build_is_fused_too),
        cmocka_unit_test(the_last_member_may_blend_and_test_depth),
        cmocka_unit_test(members_blend_and_mask_over_each_other),
        cmocka_unit_test(an_image_that_others_need_is_still_made),
        cmocka_unit_test(a_scaled_chain_is_fused_with_and_without_its_copy),
        cmocka_unit_test(each_view_keeps_its_own_layer),
        cmocka_unit_test(members_keep_callbacks_constants_keywords_and_formats),
        cmocka_unit_test(a_value_is_clamped_and_rounded_as_its_format_would),
        cmocka_unit_test(the_command_draws_and_explains_it),
    };
    return cmocka_run_group_tests(tests, rig_open_device, rig_close_device);
}
