// The barriers of builds, rays and addresses, and that the checker misses none of them.
#include "compiler/check/check.h"
#include "tests/compiler/plans.h"

#define BUILDING VK_PIPELINE_STAGE_ACCELERATION_STRUCTURE_BUILD_BIT_KHR
#define READ VK_ACCESS_ACCELERATION_STRUCTURE_READ_BIT_KHR
#define WRITE VK_ACCESS_ACCELERATION_STRUCTURE_WRITE_BIT_KHR
#define FRAGMENT VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT

// The meshes are refitted after the scene has traced them, for the next frame.
static const char frame[] =
    "resources:\n"
    "  out: {import: present}\n"
    "  world: {acceleration_structure: top, traffic: 1MiB}\n"
    "  meshes: {acceleration_structure: bottom}\n"
    "  skinned: {bytes: 64}\n  work: {bytes: 64}\n"
    "passes:\n"
    "  - {name: skin, kind: compute, storage_write: {resource: skinned, address: true}, covers: "
    "true}\n"
    "  - {name: place, build: world, build_from: meshes, scratch: work}\n"
    "  - {name: scene, color: out, trace: {resource: world, stages: fragment},\n"
    "     storage_read: {resource: skinned, address: true, stages: vertex}}\n"
    "  - {name: refit, build: meshes, build_from: skinned, scratch: work}\n";

static const struct {
    const char *pass, *resource;
    tw_scope after;
} barriers[] = {
    {"scene", "world", {FRAGMENT, READ}},
    {"scene", "skinned", {VK_PIPELINE_STAGE_VERTEX_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT}},
    {"refit", "skinned", {BUILDING, VK_ACCESS_SHADER_READ_BIT}},
    {"refit", "meshes", {BUILDING, READ | WRITE}},
    {"refit", "work", {BUILDING, READ | WRITE}},
};

static void each_use_waits_in_its_own_stage(void **state) {
    (void)state;
    const tw_plan *plan = plan_for("desktop", frame);
    for (size_t i = 0; i < TW_COUNT(barriers); i++) {
        const tw_command *barrier = barrier_before(plan, barriers[i].pass, barriers[i].resource);
        assert_memory_equal(&barrier->after, &barriers[i].after, sizeof(tw_scope));
    }
    assert_true(barrier_before(plan, "refit", "meshes")->before.stages & FRAGMENT);
    assert_int_equal(resource_named(plan, "world")->traffic_bytes, 2 << 20);
}

static void the_checker_needs_each_barrier(void **state) {
    (void)state;
    const tw_program *program = try_compile("desktop", TW_SCHEDULE_DECLARED, frame);
    for (size_t i = 0; i < TW_COUNT(barriers); i++) {
        tw_command *barrier =
            (tw_command *)barrier_before(program->plans, barriers[i].pass, barriers[i].resource);
        tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
        barrier->after.stages = VK_PIPELINE_STAGE_TRANSFER_BIT;
        assert_false(tw_check_plan(&diagnostics, program, program->plans));
        barrier->after = barriers[i].after;
        tw_diagnostics_free(&diagnostics);
        diagnostics = (tw_diagnostics)TW_DIAGNOSTICS_INIT;
        assert_true(tw_check_plan(&diagnostics, program, program->plans));
        tw_diagnostics_free(&diagnostics);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_use_waits_in_its_own_stage),
        cmocka_unit_test(the_checker_needs_each_barrier),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
