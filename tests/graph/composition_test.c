// Features, views, parameters and repeats. pipeline.yaml and outline.yaml are the manual's.
#include "graph/read/read.h"
#include "tests/graph/reading.h"

static int save_files(void **state) {
    (void)state;
    save_examples("composition", ".");
    write_description("effects/blur.yaml",
                      "inputs: {source: hdr, mask: null}\n"
                      "parameters: {radius: 2, taps: $(radius * 2 + 1), extra: []}\n"
                      "resources: {result: {size: source / 2}}\n"
                      "shaders: {blur: {fragment: blur.frag, defines: {TAPS: $taps}}}\n"
                      "passes: [{name: blur, sample: [source, mask, $extra], color: result,\n"
                      "          fullscreen: blur, when: radius > 0}]");
    return 0;
}

static void a_feature_joins_a_pipeline_that_knows_nothing_of_it(void **state) {
    (void)state;
    const tw_description *game = load_description("mali-g76", test_path("game.yaml"));
    const tw_frame *off = frame_for(game, ""), *on = frame_for(game, "outline=true");
    assert_string_equal(spell_passes(off), "shadow opaque particles tonemap");
    assert_string_equal(spell_uses(pass_named(off, "tonemap")), "color:target read:hdr");
    assert_string_equal(spell_passes(on), "shadow opaque find_edges particles tonemap");
    assert_string_equal(spell_uses(pass_named(on, "tonemap")), "color:target read:hdr read:edges");
    assert_string_equal(spell_defines(pass_named(on, "tonemap")->defines), "OUTLINE=1");
}

static void a_default_follows_the_overrides_of_what_it_depends_on(void **state) {
    (void)state;
    write_description("follow.yaml",
                      "options: {wide: [false, true], fixed: [false, true]}\n"
                      "parameters: {radius: 2, taps: $(radius * 2 + 1), all: {TAPS: $taps}}\n"
                      "resources: {screen: {import: present}}\n"
                      "passes: [{name: blur, color: screen, defines: $all}]\n"
                      "overrides:\n"
                      "  fixed: {parameters: {taps: $(taps + 100), own: 1}}\n"
                      "  wide: {parameters: {radius: $(taps - 1)}}\n");
    const tw_description *follow = load_description("desktop", test_path("follow.yaml"));
    static const char *const cases[][2] = {{"", "TAPS=5"},
                                           {"wide=true", "TAPS=9"},
                                           {"fixed=true", "TAPS=105"},
                                           {"wide=true fixed=true", "TAPS=105"}};
    for (size_t i = 0; i < TW_COUNT(cases); i++)
        assert_string_equal(
            spell_defines(pass_named(frame_for(follow, cases[i][0]), "blur")->defines),
            cases[i][1]);
}

static void placed_passes_keep_their_written_order(void **state) {
    (void)state;
    const tw_frame *frame = read_frame("use: pipeline.yaml\npasses:\n"
                                       "- {name: c, color: hdr, after: a}\n"
                                       "- {name: a, color: hdr, after: particles}\n"
                                       "- {name: b, color: hdr, after: particles}\n"
                                       "- {name: d, color: hdr, before: particles}\n"
                                       "- {use: effects/blur.yaml, before: particles}\n"
                                       "overrides: {mobile: {passes: {particles: {when: false}}}}");
    assert_string_equal(spell_passes(frame), "shadow opaque d blur a c b tonemap");
}

static void a_view_has_its_own_names_and_size_and_shares_work(void **state) {
    (void)state;
    const tw_frame *frame = frame_for(load_description("mali-g76", test_path("mirror.yaml")), "");
    assert_string_equal(spell_passes(frame),
                        "shadow mirror_opaque mirror_tonemap opaque water particles tonemap");
    const tw_pass *opaque = pass_named(frame, "mirror_opaque");
    assert_string_equal(spell_uses(opaque), "color:mirror_hdr depth:mirror_depth sample:shadow");
    assert_string_equal(opaque->view, "mirror");
    assert_null(pass_named(frame, "shadow")->view);
    const tw_pass *tonemap = pass_named(frame, "mirror_tonemap");
    assert_string_equal(spell_uses(tonemap), "color:reflection read:mirror_hdr");
    assert_string_equal(tonemap->uses.items[1].identifier, "hdr");
}

static const char *plan_in(const char *folder) {
    return test_run_ok("cd %s; tilewright explain mirror.yaml -p mali-g76 --format dot", folder)
        .output;
}

static void a_composed_frame_plans_as_one_written_out(void **state) {
    (void)state;
    write_description(
        "flat/mirror.yaml",
        "resources:\n"
        "  mirror_depth: {depth: 24, size: 0.5}\n"
        "  mirror_hdr: {channels: 3, encoding: ufloat, bits: 5, size: 0.5}\n"
        "  shadow: {depth: 16, size: [1024, 1024]}\n"
        "  target: {import: present}\n"
        "  depth: {depth: 24}\n"
        "  hdr: {channels: 3, encoding: ufloat, bits: 5}\n"
        "  reflection: {encoding: srgb, size: 0.5}\n"
        "passes:\n"
        "- {name: shadow, depth: shadow}\n"
        "- {name: mirror_opaque, color: mirror_hdr, depth: mirror_depth, sample: shadow}\n"
        "- {name: mirror_tonemap, read: mirror_hdr, color: reflection, covers: true}\n"
        "- {name: opaque, color: hdr, depth: depth, sample: shadow}\n"
        "- {name: water, sample: reflection, color: hdr, depth: depth}\n"
        "- {name: particles, color: hdr, depth_test: depth, blend: add}\n"
        "- {name: tonemap, read: hdr, color: target, covers: true}");
    assert_string_equal(plan_in("."), plan_in("flat"));
}

static void shared_work_runs_for_whichever_view_is_on(void **state) {
    (void)state;
    const tw_frame *frame =
        read_frame("resources: {face: {size: [64, 64]}}\npasses:\n"
                   "- {use: pipeline.yaml, view: portrait, with: {target: face}, when: desktop}\n"
                   "- {name: early, color: face}\n- {use: pipeline.yaml, without: particles}");
    assert_string_equal(spell_passes(frame), "early shadow opaque tonemap");
}

static void a_view_may_fix_an_option(void **state) {
    (void)state;
    const tw_description *description = read_description(
        "mali-g76",
        "options: {outline: [true, false]}\nresources: {face: {}}\npasses:\n"
        "- {use: game.yaml, view: small, size: [64, 32], without: [particles, tonemap],\n"
        "   with: {outline: false, target: face}, defines: {CHEAP: 1}}\n"
        "overrides: {tiler: {passes: {small_opaque: {keep: true}}}}");
    assert_int_equal(description->frames.count, 1);
    const tw_frame *frame = frame_for(description, "outline=true");
    assert_string_equal(spell_passes(frame), "shadow small_opaque");
    assert_string_equal(spell_size(frame, "small_depth"), "64x32x1");
    assert_string_equal(spell_defines(pass_named(frame, "small_opaque")->defines), "CHEAP=1");
    assert_string_equal(spell_defines(pass_named(frame, "shadow")->defines), "");
    assert_true(pass_named(frame, "small_opaque")->keep);
}

// The manual's recipe for a mirror, on a pipeline that is itself made of files.
static void a_view_may_replace_a_resource_of_a_file_further_in(void **state) {
    (void)state;
    const tw_frame *frame = read_frame("resources: {face: {size: 0.5}}\npasses:\n"
                                       "- {use: game.yaml, view: v, with: {target: face}}\n"
                                       "- {use: game.yaml}");
    assert_string_equal(spell_uses(pass_named(frame, "v_tonemap")), "color:face read:v_hdr");
    assert_string_equal(spell_uses(pass_named(frame, "tonemap")), "color:target read:hdr");
}

static void inputs_and_parameters_take_defaults_or_arguments(void **state) {
    (void)state;
    const tw_frame *frame =
        read_frame("resources: {hdr: {size: 0.5}, chain: {mips: 2}, m: {}}\npasses:\n"
                   "- {use: effects/blur.yaml}\n"
                   "- {use: effects/blur.yaml, name: wide,\n"
                   "   with: {source: result, mask: chain.mip1, radius: 4, extra: [m, hdr]}}\n"
                   "- {use: effects/blur.yaml, name: none, with: {radius: 0}}");
    assert_string_equal(spell_passes(frame), "blur wide_blur");
    assert_string_equal(spell_uses(pass_named(frame, "blur")), "color:result sample:hdr");
    const tw_pass *wide = pass_named(frame, "wide_blur");
    assert_string_equal(spell_uses(wide),
                        "color:wide_result sample:result sample:chain.mip1 sample:m sample:hdr");
    assert_string_equal(wide->uses.items[2].identifier, "mask");
    assert_string_equal(spell_size(frame, "wide_result"), "1/8 of output");
    assert_string_equal(spell_defines(shader_named(frame, "blur")->defines), "TAPS=5");
    assert_string_equal(spell_defines(shader_named(frame, "wide_blur")->defines), "TAPS=9");
    assert_string_equal(shader_named(frame, "blur")->paths[TW_FRAGMENT],
                        test_path("effects/blur.frag"));
}

static void a_user_amends_a_used_files_shader(void **state) {
    (void)state;
    const tw_frame *frame =
        read_frame("resources: {hdr: {}}\nshaders: {blur: {defines: {X: 1}}}\n"
                   "use: [effects/blur.yaml, {file: effects/blur.yaml, name: b}]");
    assert_int_equal(frame->shaders.count, 1);
    assert_string_equal(spell_defines(shader_named(frame, "blur")->defines), "TAPS=5 X=1");
}

static const char *repeated(const char *items) {
    return spell_passes(
        read_frame(tw_format(test_arena(), "resources: {a: {}, hdr: {}}\npasses: [%s]", items)));
}

static void repeat_counts_in_each_way(void **state) {
    (void)state;
    assert_string_equal(repeated("{name: p$i, color: a, repeat: {i: 3}}"), "p0 p1 p2");
    assert_string_equal(repeated("{name: p$i, color: a, repeat: {i: 0}}"), "");
    assert_string_equal(repeated("{name: p$i, color: a, repeat: {i: 3..1}, when: i != 2}"),
                        "p3 p1");
    assert_string_equal(repeated("{name: $(x)_$j, color: a, repeat: {x: [u, v], j: 1..2}}"),
                        "u_1 u_2 v_1 v_2");
    assert_string_equal(repeated("{name: p$i$j, color: a, repeat: {i: 3, j: $i}}"), "p10 p20 p21");
    assert_string_equal(
        repeated("{repeat: {i: 2}, passes: [{name: x$i, color: a}, {name: y$i, color: a}]}"),
        "x0 y0 x1 y1");
    assert_string_equal(repeated("{when: desktop, passes: [{name: x, color: a}]}"), "");
    assert_string_equal(repeated("{use: effects/blur.yaml, name: b$i, repeat: {i: 2}}"),
                        "b0_blur b1_blur");
}

static void arithmetic_has_the_usual_precedence(void **state) {
    (void)state;
    const tw_frame *frame =
        read_frame("parameters: {n: 3}\nshaders: {s: {vertex: v, defines: {A: $(1 + 2 * n), "
                   "B: $(10 - n - 2), C: $(2 ^ n ^ 2), D: $(-2 ^ 2), E: $((1 + n) / 8), "
                   "F: $(7 % $n), G: $(2 ^ -n), H: $$n}}}");
    assert_string_equal(spell_defines(shader_named(frame, "s")->defines),
                        "A=7 B=5 C=512 D=-4 E=0.5 F=1 G=0.125 H=$n");
}

static void a_file_used_twice_needs_a_name(void **state) {
    (void)state;
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    const char *path = write_description("twice.yaml", "use: [pipeline.yaml, pipeline.yaml]");
    assert_null(tw_description_load(test_arena(), &diagnostics, path, load_platform("desktop")));
    assert_contains(assert_reported(&diagnostics, "duplicate-name")->hint, "a 'name'");
    tw_diagnostics_free(&diagnostics);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_feature_joins_a_pipeline_that_knows_nothing_of_it),
        cmocka_unit_test(a_default_follows_the_overrides_of_what_it_depends_on),
        cmocka_unit_test(placed_passes_keep_their_written_order),
        cmocka_unit_test(a_view_has_its_own_names_and_size_and_shares_work),
        cmocka_unit_test(a_composed_frame_plans_as_one_written_out),
        cmocka_unit_test(shared_work_runs_for_whichever_view_is_on),
        cmocka_unit_test(a_view_may_fix_an_option),
        cmocka_unit_test(a_view_may_replace_a_resource_of_a_file_further_in),
        cmocka_unit_test(inputs_and_parameters_take_defaults_or_arguments),
        cmocka_unit_test(a_user_amends_a_used_files_shader),
        cmocka_unit_test(repeat_counts_in_each_way),
        cmocka_unit_test(arithmetic_has_the_usual_precedence),
        cmocka_unit_test(a_file_used_twice_needs_a_name),
    };
    return cmocka_run_group_tests(tests, save_files, NULL);
}
