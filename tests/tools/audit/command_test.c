// The command itself: that it fails on a plan that is wrong, and what it does with every kind of
// pack.
#include "support/text.h"
#include "tests/tools/audit/auditing.h"
#include "tools/drivers/gpus.h"

#include <stdlib.h>

#define ONE_PASS "resources: {out: {import: present}}\npasses: [{name: a, color: out}]\n"

static void compile_for(const char *profile, const char *frame) {
    test_write("profile.yaml", profile);
    test_write("frame.yaml", tw_format(test_arena(), "tilewright: 1\n%s", frame));
    compile_frame("frame.yaml", "-p profile.yaml");
}

static const char *expect_status(int status, const char *arguments) {
    test_result run = test_run("tilewright audit %s", arguments);
    if (run.status != status)
        fail_msg("audit %s exits with %d\n%s%s", arguments, run.status, run.output, run.errors);
    return status < 2 ? run.output : run.errors;
}

// It is right for the Adreno 640's true profile, and wrong in one way for a profile that lies.
static void expect_disagreement(const char *lie, const char *frame, const char *topic,
                                const char *row) {
    compile_for("extends: adreno-640\n", frame);
    assert_contains(expect_status(0, "frame.pack --gpu adreno-640"), "The driver agrees");
    compile_for(tw_format(test_arena(), "extends: adreno-640\n%s\n", lie), frame);
    assert_contains(expect_status(1, "frame.pack --gpu adreno-640"), row);
    json_t *audit =
        json_loads(expect_status(1, "frame.pack --gpu adreno-640 --format json"), 0, NULL);
    assert_true(json_is_false(member(audit, "agrees")));
    char *topics =
        json_dumps(member(json_array_get(member(audit, "steps"), 0), "disagreements"), 0);
    assert_contains(topics, topic);
    free(topics);
    json_decref(audit);
}

static void a_profile_that_lies_is_found_out(void **state) {
    (void)state;
    expect_disagreement("tile_bytes: 2MiB", ONE_PASS, "bins", "!   bins");
    expect_disagreement(
        "lrz: false",
        "resources: {out: {import: present}, depth: {depth: 24}}\n"
        "passes: [{name: a, color: out, depth: depth, state: {depth_compare: always}}]\n",
        "early_depth", "driver: Depth write + ALWAYS/NOT_EQUAL, in 'a'");
    expect_disagreement(
        "lrz: false",
        "resources: {image: {export: true}}\n"
        "passes: [{name: a, color: image}, {name: b, kind: compute, storage_write: image}]\n",
        "compression", "it is used as storage (no warning)");
    expect_disagreement("formats: {D16_UNORM_S8_UINT: [sample, attach]}",
                        "resources: {depth: {depth: 16, stencil: true, export: true}}\n"
                        "passes: [{name: a, depth: depth}]\n",
                        "stored_bytes", "in place of D16_UNORM_S8_UINT");
    expect_disagreement(
        "tile_bytes: 64MiB",
        "resources: {a: &wide {format: R32G32B32A32_SFLOAT, samples: 4, layers: 6, "
        "size: [64, 64], persistent: true}, b: *wide, c: *wide, d: *wide, e: *wide, f: *wide}\n"
        "passes: [{name: a, color: [a, b, c, d, e, f]}]\n",
        "on_tile", "driver: Can't fit attachments into gmem");
}

static void a_pack_for_any_platform_is_audited_on_every_adreno(void **state) {
    (void)state;
    static const char *const gpus[] = {
#define NAME(name, ...) name,
        TW_ADRENO_GPUS(NAME)};
    static const char *const platforms[] = {"android", "desktop", "mali-g76", "apple-m1",
                                            "adreno-750"};
    for (size_t i = 0; i < TW_COUNT(gpus); i++) {
        compile_for(tw_format(test_arena(), "extends: %s\n", platforms[i % TW_COUNT(platforms)]),
                    "resources: {out: {import: present}, hdr: {}, kept: {import: keep, format: "
                    "R8G8_UNORM}, "
                    "depth: {depth: 32, export: true}}\n"
                    "passes: [{name: a, color: hdr, depth: depth, sample: kept}, "
                    "{name: b, color: out, sample: hdr}]\n");
        assert_contains(expect_status(0, tw_format(test_arena(), "frame.pack --gpu %s", gpus[i])),
                        gpus[i]);
    }
}

// `android` names no GPU, so the audit lays out the bins itself.
static void rounded_and_given_sizes_are_audited(void **state) {
    (void)state;
    compile_for(
        "extends: android\n",
        "resources:\n"
        "  given: {format: R8G8B8A8_UNORM, import: keep, resizable: true, size: [300, 200]}\n"
        "  rounded: {size: 0.5, round: pow2, mips: 2, export: true}\n"
        "  narrow: {size: given * 1/30, export: true}\n"
        "  over_the_limit: {bytes: 256MiB, import: keep, resizable: true}\n"
        "passes: [{name: a, color: given}, {name: b, color: rounded.mip1},\n"
        "         {name: c, color: narrow, storage_read: over_the_limit}]\n");
    expect_status(0, "frame.pack --gpu adreno-640");
    expect_status(0, "frame.pack --gpu adreno-750");
}

static void a_pack_for_another_model_is_said_to_be(void **state) {
    (void)state;
    compile_for("extends: adreno-750\n", "resources: {out: {import: present}, depth: {depth: 24}}\n"
                                         "passes: [{name: a, depth: depth, merge: false}, "
                                         "{name: b, color: out, depth: depth}]\n");
    expect_status(0, "frame.pack --gpu adreno-750");
    assert_contains(expect_status(1, "frame.pack --gpu adreno-640"), "for another Adreno");
}

static void a_released_pack_is_audited(void **state) {
    (void)state;
    assert_contains(expect_status(0, "\"$SOURCE\"/tests/pack/version1.pack --gpu adreno-750"),
                    "bins");
}

static void what_cannot_be_audited_is_not_a_disagreement(void **state) {
    (void)state;
    compile_for("extends: android\n", "options: {msaa: [1, 4]}\n" ONE_PASS);
    assert_contains(expect_status(2, "frame.pack --gpu mali-g610"), "[not-adreno]");
    assert_contains(expect_status(2, "frame.pack --gpu apple-m1"), "[not-adreno]");
    assert_contains(expect_status(2, "frame.pack --gpu adreno-1"), "adreno-750");
    assert_contains(expect_status(2, "frame.pack --gpu adreno-640 --set mssa=4"), "'msaa'");
    assert_contains(expect_status(2, "frame.pack --gpu adreno-640 --set msaa=3"),
                    "its values are 1, 4");
    assert_contains(expect_status(2, "frame.pack --gpu adreno-640 --set msaa"), "OPTION=V");
    assert_contains(expect_status(3, "frame.yaml --gpu adreno-640"), "[bad-pack]");
    test_result run =
        test_run("TILEWRIGHT_DRIVERS=nowhere tilewright audit frame.pack --gpu adreno-640");
    assert_int_equal(run.status, 3);
    assert_contains(run.errors, "[no-drivers]");
    compile_for(
        "extends: android\nlimits: {samples: 16}\n",
        "resources: {image: {samples: 16, persistent: true}}\npasses: [{name: a, color: image}]\n");
    assert_contains(expect_status(3, "frame.pack --gpu adreno-640"), "on adreno-640, ");
}

static void a_joined_plan_is_compared_as_far_as_it_can_be(void **state) {
    (void)state;
    tw_text options = {test_arena()}, passes = {test_arena()};
    for (uint32_t i = 0; i < 20; i++) {
        tw_append(&options, "  on%u: [false, true]\n", i);
        tw_append(&passes, "  - {name: more%u, when: on%u, color: out, depth: depth}\n", i, i);
    }
    compile_for(
        "extends: adreno-640\n",
        tw_format(
            test_arena(),
            "options:\n%srules: [on1 implies on0]\nresources: {out: {import: present}, depth: "
            "{depth: 24}}\n"
            "passes:\n  - {name: a, color: out, depth: depth, state: {depth_compare: always}}\n%s",
            options.data, passes.data));
    const char *text =
        expect_status(0, "frame.pack --gpu adreno-640 --set on3=true --set on17=true");
    assert_contains(text, "1. a, more3, more17");
    assert_contains(text, "not forecast");
    assert_contains(text, "joined from pieces");
    assert_contains(expect_status(0, "frame.pack --gpu adreno-640 --format json"), "not_compared");
    assert_contains(expect_status(2, "frame.pack --gpu adreno-640 --set on1=true"),
                    "'on1 implies on0' [broken-rule]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_profile_that_lies_is_found_out),
        cmocka_unit_test(a_pack_for_any_platform_is_audited_on_every_adreno),
        cmocka_unit_test(rounded_and_given_sizes_are_audited),
        cmocka_unit_test(a_pack_for_another_model_is_said_to_be),
        cmocka_unit_test(a_released_pack_is_audited),
        cmocka_unit_test(a_joined_plan_is_compared_as_far_as_it_can_be),
        cmocka_unit_test(what_cannot_be_audited_is_not_a_disagreement),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
