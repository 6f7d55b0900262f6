// What each key of a resource, a pass and a shader puts in the frame.
#include "tests/graph/reading.h"

static const tw_resource *read_resource(const char *keys) {
    return resource_named(read_frame(tw_format(test_arena(), "resources: {a: {%s}}", keys)), "a");
}

static const tw_frame *frame; // of the last read_pass

static const tw_pass *read_pass(const char *keys) {
    frame = read_frame(tw_format(
        test_arena(),
        "resources:\n"
        "  {a: {}, b: {sampler: {wrap: repeat}}, z: {depth: 24, stencil: true}, data: {bytes: "
        "64},\n"
        "   chain: {size: [8, 8], mips: 4, layers: 3}, kept: {persistent: true}}\n"
        "shaders:\n"
        "  lit: {vertex: l.vert, fragment: l.frag, keywords: {FUR: flag, LIGHTS: [0, 4]}}\n"
        "  cull: {compute: cull.comp}\n"
        "passes: [{name: p, %s}]",
        keys));
    return pass_named(frame, "p");
}

static const char *spell_need(const char *keys) {
    tw_need need = read_resource(keys)->need;
    return tw_format(test_arena(), "%u x %u, alpha %u, depth %u%s", need.channels, need.bits,
                     need.alpha_bits, need.depth_bits, need.stencil ? ", stencil" : "");
}

static void formats_and_needs(void **state) {
    (void)state;
    assert_int_equal(read_resource("format: R8_UNORM")->need.pinned, VK_FORMAT_R8_UNORM);
    assert_int_equal(read_resource("FORMAT: vk_format_d16_unorm")->need.pinned,
                     VK_FORMAT_D16_UNORM);
    assert_string_equal(spell_need(""), "4 x 8, alpha 8, depth 0");
    assert_string_equal(spell_need("channels: 2, encoding: float"), "2 x 10, alpha 10, depth 0");
    assert_string_equal(spell_need("bits: 10, alpha_bits: 2"), "4 x 10, alpha 2, depth 0");
    assert_string_equal(spell_need("depth: 16, stencil: true"),
                        "0 x 0, alpha 0, depth 16, stencil");
    assert_int_equal(read_resource("")->need.encoding, TW_UNORM);
    const tw_frame *all = read_frame("resources: {$e: {encoding: $e, repeat: {e: [unorm, sRGB, "
                                     "snorm, ufloat, float, uint, sint]}}}");
    tw_encoding wanted[] = {TW_UNORM, TW_SRGB, TW_SNORM, TW_UFLOAT, TW_FLOAT, TW_UINT, TW_SINT};
    for (size_t i = 0; i < TW_COUNT(wanted); i++)
        assert_int_equal(all->resources.items[i].need.encoding, wanted[i]);
    all = read_frame("resources: {z: }\npasses: [{name: p, depth: z}]");
    assert_int_equal(resource_named(all, "z")->need.depth_bits, 24);
}

static void sizes(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"null", "inherited"},          {"0.85", "17/20 of output"},
        {"1/3", "1/3 of output"},       {"[640, 360]", "640x360x1"},
        {"[8, 4, 2]", "8x4x2"},         {"scene", "1/1 of scene"},
        {"scene*0.5", "1/2 of scene"},  {"0.25 * scene", "1/4 of scene"},
        {"half / 2", "1/4 of scene"},   {"atlas * 0.1", "11x6x1"},
        {"beside * 2", "1/1 of scene"},
    };
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        const tw_frame *sized = read_frame(tw_format(
            test_arena(),
            "scales: {scene: [1.0, 0.7]}\n"
            "resources: {a: {size: %s}, half: {size: scene * 0.5}, atlas: {size: [101, 60]}, "
            "beside: {}}\npasses: [{name: p, color: [half, beside]}]",
            cases[i][0]));
        assert_string_equal(spell_size(sized, "a"), cases[i][1]);
    }
}

// As <tw/taa.yaml> does, in a frame that states no size.
static void a_size_may_name_an_image_that_is_attached_beside_it(void **state) {
    (void)state;
    const tw_frame *sized =
        read_frame("resources: {hdr: {}, first: {size: hdr}, second: {size: hdr}}\n"
                   "passes: [{name: p, color: [hdr, first, second]}]");
    assert_string_equal(spell_size(sized, "first"), "1/1 of output");
    assert_string_equal(spell_size(sized, "second"), "1/1 of output");
}

static void shapes(void **state) {
    (void)state;
    const tw_resource *image = read_resource("");
    assert_true(image->type == TW_IMAGE_2D && image->samples * image->mips * image->layers == 1);
    assert_int_equal(read_resource("samples: 4")->samples, 4);
    assert_int_equal(read_resource("mips: 3")->mips, 3);
    assert_int_equal(read_resource("mips: full, size: [300, 20]")->mips, 9);
    image = read_resource("type: Cube, size: [8, 8]");
    assert_true(image->type == TW_IMAGE_CUBE && image->layers == 6);
    image = read_resource("type: 3d, size: 0.125, layers: 64");
    assert_true(image->type == TW_IMAGE_3D && image->layers == 1 && image->size.pixels[2] == 64);
    assert_int_equal(read_resource("bytes: 1.5 KiB")->bytes, 1536);
    assert_int_equal(read_resource("bytes: 8GB")->bytes, 8000000000);
}

static const char *spell_value(tw_value value) {
    const double *c = value.channels;
    return tw_format(test_arena(), "%g %g %g %g", c[0], c[1], c[2], c[3]);
}

static void contents_and_lifetimes(void **state) {
    (void)state;
    assert_string_equal(spell_value(read_resource("")->clear), "0 0 0 0");
    assert_string_equal(spell_value(read_resource("depth: 16")->clear), "1 0 0 0");
    assert_string_equal(spell_value(read_resource("clear: 0.5")->clear), "0.5 0.5 0.5 0.5");
    assert_string_equal(spell_value(read_resource("clear: [0,0.5,2]")->clear), "0 0.5 2 1");
    assert_string_equal(spell_value(read_resource("stencil: on, clear: [0, 7]")->clear), "0 7 0 0");
    assert_false(read_resource("")->has_fallback);
    assert_string_equal(
        spell_value(read_resource("encoding: float, fallback: [1, 2, 3, 4]")->fallback), "1 2 3 4");
    assert_string_equal(spell_value(read_resource("fallback: [-1, 0.5, 3, 4]")->fallback),
                        "0 0.5 1 1");
    assert_int_equal(read_resource("import: present")->imported, TW_IMPORT_PRESENT);
    assert_int_equal(read_resource("import: keep")->imported, TW_IMPORT_KEEP);
    assert_int_equal(read_resource("export: true")->exported, TW_EXPORT_DEVICE);
    assert_int_equal(read_resource("export: host")->exported, TW_EXPORT_HOST);
    assert_int_equal(read_resource("export: false")->exported, TW_EXPORT_NONE);
    assert_true(read_resource("persistent: true")->persistent);
}

static void uses_and_their_parts(void **state) {
    (void)state;
    assert_string_equal(
        spell_uses(
            read_pass("uniforms: [data], indices: [data], vertices: [data], indirect: [data],"
                      "storage_write: [kept], storage_read: [kept], sample: [chain],"
                      "read: [z], depth_test: z, color: [b, a]")),
        "color:b color:a depth_test:z read:z sample:chain storage_read:kept storage_write:kept "
        "indirect:data vertices:data indices:data uniforms:data");
    const tw_use *uses =
        read_pass("color: chain.layer2.mip1, depth: z, clear: z, sample: [a.previous, b,"
                  "{resource: b, as: crisp, sampler: {filter: nearest}, stages: [vertex]},"
                  "{resource: z.previous, sampler: {compare: gequal}}]")
            ->uses.items;
    assert_true(uses[0].layer == 2 && uses[0].mip == 1 && !uses[0].clear && uses[1].clear);
    assert_true(uses[2].previous && uses[2].mip == TW_NONE);
    assert_string_equal(uses[2].identifier, "a_previous");
    assert_int_equal(uses[2].sampler.wrap, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE);
    assert_int_equal(uses[3].sampler.filter, TW_FILTER_DEFAULT);
    assert_string_equal(uses[4].identifier, "crisp");
    assert_int_equal(uses[4].sampler.filter, TW_FILTER_NEAREST);
    assert_int_equal(uses[4].sampler.wrap, VK_SAMPLER_ADDRESS_MODE_REPEAT);
    assert_int_equal(uses[4].stages, VK_SHADER_STAGE_VERTEX_BIT);
    assert_true(uses[5].sampler.compare);
    assert_int_equal(uses[5].sampler.compare_op, VK_COMPARE_OP_GREATER_OR_EQUAL);
}

static void switches_and_state(void **state) {
    (void)state;
    const tw_pass *pass = read_pass("color: a");
    assert_false(pass->covers || pass->keep || pass->never_merge || pass->skippable ||
                 pass->has_area || pass->state.colors[0].blends || pass->state.cull);
    pass = read_pass("color: kept, covers: true, keep: true, merge: false, skippable: true");
    assert_true(pass->covers && pass->keep && pass->never_merge && pass->skippable);
    assert_memory_equal(read_pass("color: a, area: [1, 2, 3, 4]")->area, ((uint32_t[]){1, 2, 3, 4}),
                        sizeof pass->area);
    const char *const modes[] = {"none", "add", "alpha", "premultiplied", "multiply"};
    for (tw_blend mode = 0; mode < TW_COUNT(modes); mode++) {
        tw_color_state wanted = tw_named_blend(mode);
        pass = read_pass(tw_format(test_arena(), "color: a, blend: %s", modes[mode]));
        assert_memory_equal(&pass->state.colors[0], &wanted, sizeof wanted);
    }
    pass = read_pass(
        "color: [a, {resource: kept, blend: none}], blend: add, write_mask: ga, draw: "
        "{sweeps: [{}, {write_mask: none, color: {resource: kept, write_mask: [r, b]}}]}");
    const tw_color_state *first = pass->draw.sweeps.items[0].state.colors;
    const tw_color_state *second = pass->draw.sweeps.items[1].state.colors;
    assert_true(first[0].blends && first[0].masked == 0x5 && !first[1].blends &&
                first[1].masked == 0x5);
    assert_true(second[0].blends && second[0].masked == 0xF && second[1].masked == 0xA);

    tw_state set = read_pass("depth: z, state: {depth_compare: greater, depth_bias: [1, 2.5], "
                             "cull: front, front_face: cw, stencil: {compare: not_equal, "
                             "reference: 3, pass: replace, fail: zero, depth_fail: increment_wrap, "
                             "compare_mask: 15, write_mask: 0xF0}}")
                       ->state;
    assert_int_equal(set.depth_compare, VK_COMPARE_OP_GREATER);
    assert_true(set.depth_bias_constant == 1 && set.depth_bias_slope == 2.5 && set.stencil_test);
    assert_true(set.cull == VK_CULL_MODE_FRONT_BIT && set.front_face == VK_FRONT_FACE_CLOCKWISE);
    VkStencilOpState wanted = {.failOp = VK_STENCIL_OP_ZERO,
                               .passOp = VK_STENCIL_OP_REPLACE,
                               .depthFailOp = VK_STENCIL_OP_INCREMENT_AND_WRAP,
                               .compareOp = VK_COMPARE_OP_NOT_EQUAL,
                               .compareMask = 15,
                               .writeMask = 0xF0,
                               .reference = 3};
    assert_memory_equal(&set.stencil, &wanted, sizeof wanted);
}

static const tw_shader *first_shader(const tw_pass *pass) {
    assert_int_equal(pass->shaders.count, 1);
    return &frame->shaders.items[pass->shaders.items[0]];
}

static void what_a_pass_does(void **state) {
    (void)state;
    const tw_pass *pass = read_pass("color: a, shaders: [lit], keywords: {FUR: true}");
    assert_true(pass->action == TW_ACTION_CALLBACK && pass->kind == TW_PASS_RASTER);
    assert_string_equal(first_shader(pass)->name, "lit");
    assert_string_equal(spell_defines(pass->keywords), "FUR=1");
    pass = read_pass("kind: compute, color: [], storage_write: a, shaders: cull");
    assert_true(pass->action == TW_ACTION_CALLBACK && pass->kind == TW_PASS_COMPUTE);
    pass = read_pass("color: a, fullscreen: post/blur.frag, defines: [FAST, RADIUS=4]");
    assert_int_equal(pass->action, TW_ACTION_FULLSCREEN);
    assert_string_equal(first_shader(pass)->paths[TW_FRAGMENT], test_path("post/blur.frag"));
    assert_string_equal(spell_defines(pass->defines), "FAST=1 RADIUS=4");
    assert_string_equal(spell_uses(read_pass("copy: {to: b, from: a}")), "from:a to:b");

    tw_dispatch dispatch = read_pass("compute: cull, dispatch: [4, 2]")->dispatch;
    assert_memory_equal(dispatch.groups, ((uint32_t[]){4, 2, 1}), sizeof dispatch.groups);
    dispatch = read_pass("compute: c.comp, storage_write: a, dispatch: chain.mip2")->dispatch;
    assert_true(dispatch.resource == 4 && dispatch.mip == 2);
    assert_int_equal(read_pass("compute: cull, storage_write: [b, a]")->dispatch.resource, 1);
    assert_true(read_pass("compute: cull, indirect: data")->dispatch.indirect);
}

static void draws_and_sweeps(void **state) {
    (void)state;
    const tw_pass *pass = read_pass("depth: z, draw: {layers: [opaque], shader: lit, view: sun}");
    assert_string_equal(pass->draw.layers.items[0], "opaque");
    assert_string_equal(pass->view, "sun");
    assert_string_equal(first_shader(pass)->name, "lit");
    assert_int_equal(pass->draw.sweeps.count, 1);

    pass = read_pass("color: a, depth: z, draw: {shader: lit, keywords: {LIGHTS: 4}, "
                     "sort: back_to_front, sweeps: [{}, {keywords: [FUR], blend: alpha, "
                     "depth_write: false, state: {cull: none}}]}");
    const tw_sweep *sweeps = pass->draw.sweeps.items;
    assert_string_equal(pass->view, "main");
    assert_int_equal(pass->draw.sort, TW_SORT_BACK_TO_FRONT);
    assert_string_equal(spell_defines(sweeps[0].keywords), "LIGHTS=4");
    assert_string_equal(spell_defines(sweeps[1].keywords), "LIGHTS=4 FUR=1");
    assert_true(sweeps[0].depth_write && sweeps[0].state.cull == VK_CULL_MODE_BACK_BIT);
    assert_true(!sweeps[1].depth_write && !sweeps[1].state.cull &&
                sweeps[1].state.colors[0].blends);
}

static void shaders_and_the_top_level(void **state) {
    (void)state;
    const tw_frame *top =
        read_frame("pass_set: 1\nscales: {scene: [1.0, 0.85, 0.7]}\n"
                   "budget: {traffic: 64MiB, memory: 96MiB, variants: 9}\n"
                   "shaders:\n  lit:\n    vertex: ../lit.vert\n    fragment: <tw/lit.frag>\n"
                   "    defines: {PI: 3.14, FAST: true}\n"
                   "    keywords: {MAP: flag, LIGHTS: [2, 0], SHADOWS: [NONE, PCF],\n"
                   "               STEPS: {values: [4, 8], specialization: true, fallback: 8}}\n"
                   "    rules: [\"SHADOWS != NONE implies LIGHTS > 0\"]\n"
                   "    budget: {keywords: 8, variants: 64, bytes: 1MiB, vgprs: 32}\n"
                   "    unroll: [lights, {decals: 4}]");
    assert_true(top->pass_set == 1 && read_frame("")->pass_set == 3);
    assert_true(top->traffic_budget.value == 64 << 20 && top->memory_budget.value == 96 << 20);
    assert_int_equal(top->pack_budget.variants.value, 9);
    assert_int_equal(top->scales.items[0].values.items[2].numerator, 7);

    const tw_shader *lit = shader_named(top, "lit");
    const tw_keyword *keywords = lit->keywords.items;
    assert_string_equal(lit->paths[TW_VERTEX], test_path("../lit.vert"));
    assert_string_equal(lit->paths[TW_FRAGMENT], "<tw/lit.frag>");
    assert_string_equal(spell_defines(lit->defines), "PI=3.14 FAST=1");
    assert_true(keywords[0].kind == TW_KEYWORD_FLAG && keywords[1].kind == TW_KEYWORD_INTEGER &&
                keywords[2].kind == TW_KEYWORD_NAMED);
    assert_string_equal(keywords[1].values.items[0], "2");
    assert_true(keywords[3].specialization && keywords[3].fallback == 1);
    const tw_expression *rule = lit->rules.items[0].expression;
    assert_int_equal(tw_expression_evaluate(rule, (uint32_t[]){0, 0, 1, 0}), TW_TRUE);
    assert_int_equal(tw_expression_evaluate(rule, (uint32_t[]){0, 1, 1, 0}), TW_FALSE);
    assert_true(lit->budget.keywords.value == 8 && lit->budget.variants.value == 64 &&
                lit->budget.bytes.value == 1 << 20 && lit->budget.vgprs.value == 32);
    assert_string_equal(lit->unroll.items[0].array, "lights");
    assert_int_equal(lit->unroll.items[1].limit, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formats_and_needs),
        cmocka_unit_test(sizes),
        cmocka_unit_test(a_size_may_name_an_image_that_is_attached_beside_it),
        cmocka_unit_test(shapes),
        cmocka_unit_test(contents_and_lifetimes),
        cmocka_unit_test(uses_and_their_parts),
        cmocka_unit_test(switches_and_state),
        cmocka_unit_test(what_a_pass_does),
        cmocka_unit_test(draws_and_sweeps),
        cmocka_unit_test(shaders_and_the_top_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
