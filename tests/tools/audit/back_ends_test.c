// Local read and secondary command buffers, on Adreno's driver.
#include "support/text.h"
#include "tests/tools/audit/auditing.h"
#include "tests/tools/audit/depth_frame.h"

#include <stdio.h>
#include <string.h>

#define PLAIN ", draw: {shader: plain}}, "
#define OPAQUE "{name: opaque, color: out, depth: depth"

static void write_frame(const char *passes) {
    write_shaders();
    test_write("frame.yaml", tw_format(test_arena(),
                                       "tilewright: 1\n%sresources: {out: {import: present}, "
                                       "depth: {depth: 24}}\npasses: [%s]\n",
                                       depth_shaders, passes));
    compile_frame("frame.yaml", "-p android");
}

static audited expect_agreement(const char *description, const char *flags, const char *options,
                                uint32_t model, const char *backend) {
    audited result = audit_backend(description, flags, options, model, backend);
    if (result.fault)
        fail_msg("%s %s %s on the %u: %s", description, flags, options, model, result.fault);
    return result;
}

// The audit's own check has found each of them on the tile, with the bytes that `explain` gives.
static uint32_t count_local_steps(const audited *result) {
    const json_t *steps = member(result->audit, "steps");
    uint32_t count = 0;
    for (size_t s = 0; s < json_array_size(steps); s++)
        count += json_is_true(member(json_array_get(steps, s), "local_read"));
    return count;
}

static void the_examples_stay_on_tile_with_local_read(void **state) {
    (void)state;
    static const char *const examples[][2] = {{"deferred", ""}, {"harbor", "--set msaa=4"}};
    for (size_t i = 0; i < 2 * TW_COUNT(examples); i++) {
        const uint32_t model = i % 2 ? 750 : 640;
        const char *flags = tw_format(test_arena(), "-p adreno-%u", model);
        const char *description =
            tw_format(test_arena(), "\"$SOURCE\"/examples/%s/frame.yaml", examples[i / 2][0]);
        compile_frame(description, flags);
        audited result =
            expect_agreement(description, flags, examples[i / 2][1], model, "local-read");
        assert_true(count_local_steps(&result) > 0);
        free_audited(&result);
    }
}

static void a_prepass_keeps_early_depth_with_local_read(void **state) {
    (void)state;
    write_frame("{name: prepass, depth: depth" PLAIN OPAQUE PLAIN);
    audited result = expect_agreement("frame.yaml", "-p android", "", 750, "local-read");
    const json_t *step = json_array_get(member(result.audit, "steps"), 0);
    assert_true(json_is_true(member(step, "local_read")));
    assert_string_equal(text_at(step, "driver.early_depth.state"), "on");
    free_audited(&result);
}

static void secondaries_are_warned_of_where_they_cost_early_depth(void **state) {
    (void)state;
    static const struct {
        const char *passes, *before_650, *from_650;
    } rows[] = {
        {OPAQUE PLAIN},
        {OPAQUE ", secondary: true" PLAIN, "'opaque' records into secondary"},
        {OPAQUE PLAIN "{name: glass, color: out, depth_test: depth, secondary: true}",
         "'glass' records into secondary"},
        {OPAQUE PLAIN "{name: ui, color: out, secondary: true}"},
        {OPAQUE PLAIN "{name: decals, color: out, depth: depth, secondary: true, "
                      "draw: {shader: odd, keywords: {HABIT: 1}}}",
         "'decals' records into secondary", "'decals' sets gl_FragDepth or writes storage at"},
    };
    for (size_t i = 0; i < TW_COUNT(rows); i++) {
        write_frame(rows[i].passes);
        for (uint32_t model = 640; model <= 650; model += 10) {
            const char *words = model < 650 ? rows[i].before_650 : rows[i].from_650;
            audited result = expect_agreement("frame.yaml", "-p android", "", model, "render-pass");
            const json_t *step = json_array_get(member(result.audit, "steps"), 0);
            assert_int_equal(
                !words, !find_warning(result.plan, "early-depth-lost", words ? words : "", model));
            assert_int_equal(!words, !json_is_true(member(step, "driver.early_depth.matters")));
            free_audited(&result);
        }
    }
}

// Of the passes that may be.
static const char *with_some_secondary(const char *yaml, uint64_t seed) {
    tw_text marked = {test_arena()};
    for (const char *end; (end = strchr(yaml, '\n')); yaml = end + 1) {
        const char *line = tw_copy(test_arena(), yaml, (size_t)(end - yaml));
        const bool may_be = strstr(line, "{name: p") && !strstr(line, "fullscreen") &&
                            !strstr(line, "copy") && !strstr(line, "compute");
        if (may_be && test_random(&seed, 2))
            tw_append(&marked, "%.*s, secondary: true}\n", (int)strlen(line) - 1, line);
        else
            tw_append(&marked, "%s\n", line);
    }
    return tw_text_string(&marked);
}

// Gives the number of steps that had local read.
static uint32_t audit_random_frames(const char *backend, bool marks_secondary) {
    static const uint32_t models[] = {640, 750, 660, 618, 830};
    uint32_t faults = 0, local_steps = 0;
    write_shaders();
    test_seeds seeds = test_seed_range(32);
    for (uint32_t seed = seeds.first; seed < seeds.end; seed++) {
        const uint32_t model = models[seed % TW_COUNT(models)];
        const char *yaml = depth_frame_yaml(test_arena(), seed);
        yaml = marks_secondary ? with_some_secondary(yaml, seed) : yaml;
        test_write("frame.yaml", yaml);
        compile_frame("frame.yaml", "-p android");
        audited result = audit_backend("frame.yaml", "-p android", "", model, backend);
        if (result.fault)
            printf("seed %u on the %u: %s\n%s\n", seed, model, result.fault, yaml);
        faults += result.fault != NULL;
        local_steps += count_local_steps(&result);
        free_audited(&result);
    }
    assert_int_equal(faults, 0);
    return local_steps;
}

static void random_frames_stay_on_tile_with_local_read(void **state) {
    (void)state;
    assert_true(audit_random_frames("local-read", false) > 0);
}

static void random_frames_with_secondaries_are_as_planned(void **state) {
    (void)state;
    assert_int_equal(audit_random_frames("render-pass", true), 0);
}

static void random_frames_stay_on_tile_with_both(void **state) {
    (void)state;
    assert_true(audit_random_frames("local-read", true) > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_examples_stay_on_tile_with_local_read),
        cmocka_unit_test(a_prepass_keeps_early_depth_with_local_read),
        cmocka_unit_test(secondaries_are_warned_of_where_they_cost_early_depth),
        cmocka_unit_test(random_frames_stay_on_tile_with_local_read),
        cmocka_unit_test(random_frames_with_secondaries_are_as_planned),
        cmocka_unit_test(random_frames_stay_on_tile_with_both),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
