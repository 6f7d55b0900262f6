// Runs the proofs in turn.
#include "compiler/check/check.h"

#include "compiler/check/proofs.h"

static void number_cells(tw_plan_checker *checker) {
    const tw_plan *plan = checker->plan;
    checker->first_cell = TW_NEW(checker->arena, uint32_t, plan->resources.count);
    for (uint32_t i = 0; i < plan->resources.count; i++) {
        checker->first_cell[i] = checker->cell_count;
        checker->cell_count += tw_cells_in(tw_whole_part(checker, i));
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
        tw_check_memory(&checker);
        tw_check_contents(&checker);
        tw_check_areas(&checker);
        tw_check_hazards(&checker, TW_AS_PLANNED);
        tw_check_hazards(&checker, TW_WITHOUT_STORE_NONE);
        tw_check_tiles(&checker);
    }
    tw_arena_free(&arena);
    return !checker.failed;
}
