// Runs the proofs in turn.
#include "compiler/check/check.h"

#include "compiler/check/fusions.h"
#include "compiler/check/proofs.h"
#include "compiler/check/scenarios.h"

static void number_cells(tw_plan_checker *checker) {
    const tw_plan *plan = checker->plan;
    checker->first_cell = TW_NEW(checker->arena, uint32_t, plan->resources.count);
    for (uint32_t i = 0; i < plan->resources.count; i++) {
        checker->first_cell[i] = checker->cell_count;
        checker->cell_count += tw_cells_in(tw_whole_part(checker, i));
    }
}

// A pass that is left out takes accesses away and adds only its fix-ups, so the two extremes have
// all the hazards that there are.
static void check_all_hazards(tw_plan_checker *checker) {
    bool has_gates = false;
    for (uint32_t i = 0; i < checker->plan->frame->passes.count; i++)
        has_gates |= checker->plan->frame->passes.items[i].gates.count != 0;
    for (int least = 0; least <= has_gates; least++) {
        tw_enter_extreme_scenario(checker, !least);
        tw_check_hazards(checker, TW_AS_PLANNED);
        tw_check_hazards(checker, TW_WITHOUT_STORE_NONE);
    }
}

bool tw_check_plan(tw_diagnostics *diagnostics, const tw_program *program, const tw_plan *plan) {
    tw_arena arena = {0};
    tw_plan_checker checker = {&arena, diagnostics, program->description->platform, plan};
    number_cells(&checker);
    tw_check_changes(&checker);
    if (!checker.failed)
        tw_check_structure(&checker);
    if (!checker.failed) {
        tw_check_merging(&checker);
        tw_check_own_pixels(&checker);
        tw_check_widened_passes(&checker);
        tw_check_rate_maps(&checker);
        tw_check_memory(&checker);
        tw_check_gates(&checker);
        tw_check_fusions(&checker);
    }
    if (!checker.failed) {
        tw_each_scenario(&checker, tw_check_contents);
        tw_check_slots(&checker);
        tw_check_stand_in(&checker, program);
        tw_check_areas(&checker);
        check_all_hazards(&checker);
        tw_check_queues(&checker, TW_AS_PLANNED);
        tw_check_queues(&checker, TW_WITHOUT_STORE_NONE);
        tw_check_tiles(&checker);
    }
    tw_arena_free(&arena);
    return !checker.failed;
}
