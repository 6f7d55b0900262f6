// What drivers' compilers make of the default light loop, against a per-pixel list and a plain loop
// in the same material.
#include "support/text.h"
#include "tests/testing.h"

#include <jansson.h>
#include <string.h>

static const char own_list[] =
    "layout(set = 1, binding = 0, std430) readonly buffer Lists {\n"
    "    uvec2 spans[32 * 16 * 24];\n"
    "    uint ids[];\n"
    "};\n"
    "layout(set = 1, binding = 1, std430) readonly buffer Lights { TwLight lights[]; };\n"
    "TwHalf3 tw_add_punctual_light(TwShading s, TwHalf3 sum) {\n"
    "    uvec2 span = spans[tw_cluster_at(tw_screen_uv(s.position), tw_view_depth(s.position))];\n"
    "    for (uint i = span.x; i < span.y; i++) {\n"
    "        TwIncidence incidence = tw_incidence(s, lights[ids[i]]);\n"
    "        if (incidence.strength > 0.0)\n"
    "            incidence.strength *= tw_light_shadow(ids[i], s.position, s.normal);\n"
    "        sum += tw_one_light(s, incidence, lights[ids[i]].color);\n"
    "    }\n"
    "    return sum;\n"
    "}\n";

static const char own_loop[] = "#ifdef LIGHTS\n"
                               "#include <tw/scene_draw.glsl>\n"
                               "#endif\n"
                               "TwHalf3 tw_add_punctual_light(TwShading s, TwHalf3 sum) {\n"
                               "#ifdef LIGHTS\n"
                               "    for (uint i = 0u; i < tw_draw.light_count; i++)\n"
                               "        sum += tw_one_light(s, tw_draw.light_ids[i]);\n"
                               "#else\n"
                               "    for (uint i = 0u; i < tw_frame.light_count; i++)\n"
                               "        sum += tw_one_light(s, i);\n"
                               "#endif\n"
                               "    return sum;\n"
                               "}\n";

typedef struct lit_case {
    const char *name, *file, *defines, *pass;
    bool has_goal; // it is the normal-mapped material under the sun's shadow
} lit_case;

#define SUN "sample: [shadow]"
#define ALL_SHADOWS "sample: [cascades, shadow_atlas]"
#define CLUSTERS ", storage_read: [clusters]"
#define GBUFFER ", read: [albedo, normal, depth]"

// Mali's driver is emulated, and gets only the first few.
#define MALI_CASES 3
static const lit_case cases[] = {
    {"mapped", "lit", "LIGHTS: 4, NORMAL_MAP: 1", SUN, .has_goal = true},
    {"clustered", "lit", "NORMAL_MAP: 1, EMISSION: 1", SUN CLUSTERS},
    {"deferred", "deferred", "", SUN CLUSTERS GBUFFER},
    {"deferred_unclustered", "deferred", "", SUN GBUFFER},
    {"bare", "lit", "LIGHTS: 8, SHADOWS_NONE: 1", SUN},
    {"soft", "lit", "LIGHTS: 4, SHADOWS_PCSS: 1, ALPHA_TEST: 1, EMISSION: 1", SUN},
    {"shadowed", "lit", "LIGHTS: 8, NORMAL_MAP: 1", ALL_SHADOWS},
    {"shadowed_clustered", "lit", "NORMAL_MAP: 1", ALL_SHADOWS CLUSTERS},
    {"foliage", "foliage", "LIGHTS: 4, ALPHA_TEST: 1, TRANSLUCENCY: 0.7", SUN},
    {"glass", "livery", "LIGHTS: 4, TW_GLASS: 1", "sample: [cascades]"},
};

// Clusters are for more lights than a plain loop can walk, and must hold a mask to skip them.
static bool competes_with_loop(const lit_case *lit) {
    return !strstr(lit->pass, "clusters");
}

static void add_form(tw_text *frame, tw_text *shaders, const lit_case *lit, const char *form,
                     const char *function) {
    tw_arena *arena = test_arena();
    const char *name = tw_format(arena, "%s_%s", lit->name, form);
    const char *source =
        test_read(tw_format(arena, TW_SOURCE_DIR "/shaderlib/tw/%s.frag", lit->file), NULL);
    test_write(tw_format(arena, "%s.frag", name), tw_format(arena, "%s%s", source, function));
    const char *defines =
        tw_format(arena, "%s%s", *function ? "TW_OWN_LIGHTS: 1, " : "", lit->defines);
    tw_append(frame, "  - {name: %s, color: [backbuffer], %s, shaders: [%s]}\n", name, lit->pass,
              name);
    tw_append(shaders, "  %s: {%sfragment: %s.frag, defines: {%s}}\n", name,
              strcmp(lit->file, "deferred") != 0 ? "vertex: <tw/lit.vert>, " : "", name, defines);
}

static void compile_cases(const char *platform, size_t count) {
    tw_text frame = {test_arena()}, shaders = {test_arena()};
    tw_append(&frame, "tilewright: 1\n"
                      "resources:\n"
                      "  backbuffer: {import: present}\n"
                      "  shadow: &map {depth: 16, size: [64, 64], import: keep,\n"
                      "                sampler: {compare: less_or_equal}}\n"
                      "  cascades: *map\n"
                      "  shadow_atlas: *map\n"
                      "  albedo: &layer {format: R8G8B8A8_UNORM}\n"
                      "  normal: *layer\n"
                      "  depth: {depth: 16}\n"
                      "passes:\n"
                      "  - {use: <tw/clusters.yaml>}\n"
                      "  - {name: surfaces, color: [albedo, normal], depth: depth}\n");
    for (const lit_case *lit = cases; lit < cases + count; lit++) {
        add_form(&frame, &shaders, lit, "default", "");
        add_form(&frame, &shaders, lit, "list", own_list);
        if (competes_with_loop(lit))
            add_form(&frame, &shaders, lit, "loop", own_loop);
    }
    tw_append(&frame, "shaders:\n%s", tw_text_string(&shaders));
    test_write("frame.yaml", tw_text_string(&frame));
    test_run_ok("tilewright compile -q frame.yaml -p %s -o frame.pack", platform);
}

typedef struct figures {
    json_int_t registers, waves, threads, spills;
} figures;

static figures figures_of(json_t *report, const lit_case *lit, const char *form) {
    const char *name = tw_format(test_arena(), "%s_%s", lit->name, form);
    figures found = {0};
    assert_false(json_unpack(report, "{s{s{s[{s{s{sI s?I s?I sI}}}]}}}", "shaders", name,
                             "variant_list", "registers", "fragment", "registers", &found.registers,
                             "waves", &found.waves, "threads", &found.threads, "spills",
                             &found.spills));
    assert_true(found.waves || found.threads);
    return found;
}

static bool loses_to(json_t *report, const lit_case *lit, const char *form) {
    figures ours = figures_of(report, lit, "default"), theirs = figures_of(report, lit, form);
    bool loses = ours.registers > theirs.registers || ours.waves < theirs.waves ||
                 ours.threads < theirs.threads || ours.spills;
    if (loses)
        print_error("%s: the default has %lld registers and %lld waves, the %s %lld and %lld\n",
                    lit->name, ours.registers, ours.waves + ours.threads, form, theirs.registers,
                    theirs.waves + theirs.threads);
    return loses;
}

// Of the pack that was compiled last.
static void assert_default_wins(const char *gpu, size_t count, json_int_t most_registers) {
    test_run_ok("tilewright report frame.pack --registers %s --format json -o report.json", gpu);
    json_t *report = json_load_file(test_path("report.json"), 0, NULL);
    bool loses = false;
    for (const lit_case *lit = cases; lit < cases + count; lit++) {
        loses |= loses_to(report, lit, "list");
        if (competes_with_loop(lit))
            loses |= loses_to(report, lit, "loop");
        if (lit->has_goal)
            assert_in_range(figures_of(report, lit, "default").registers, 1, most_registers);
    }
    json_decref(report);
    if (loses)
        fail_msg("the default loses on %s", gpu);
}

static const struct platform_case {
    const char *platform, *gpu;
    json_int_t most_registers;
} platforms[] = {
    {"desktop", "navi21", 32},       {"desktop", "vega10", 32},       {"android", "adreno-640", 8},
    {"adreno-640", "adreno-640", 8}, {"adreno-750", "adreno-750", 6}, {"apple-m1", "apple-m1", 71},
};

static void the_default_wins(void **state) {
    const struct platform_case *on = *state;
    compile_cases(on->platform, TW_COUNT(cases));
    assert_default_wins(on->gpu, TW_COUNT(cases), on->most_registers);
}

// 32 registers or fewer double a Mali's threads.
static void a_profile_that_extends_mali_keeps_its_choices(void **state) {
    (void)state;
    test_write("phone.yaml", "extends: mali-g76\ntags: [tiler, mobile, ours]\n");
    compile_cases("phone.yaml", MALI_CASES);
    assert_default_wins("mali-g610", MALI_CASES, 32);
    json_t *report = json_load_file(test_path("report.json"), 0, NULL);
    for (const lit_case *lit = cases; lit < cases + MALI_CASES; lit++)
        if (strcmp(lit->file, "lit") == 0)
            assert_int_equal(figures_of(report, lit, "default").threads, 2);
    json_decref(report);
}

#define ON(index) \
    { "the_default_wins[" #index "]", the_default_wins, .initial_state = (void *)&platforms[index] }

int main(void) {
    const struct CMUnitTest tests[] = {
        ON(0),
        ON(1),
        ON(2),
        ON(3),
        ON(4),
        ON(5),
        cmocka_unit_test(a_profile_that_extends_mali_keeps_its_choices)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
