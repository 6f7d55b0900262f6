#include "tools/joining/prove.h"

#include "compiler/budget.h"
#include "compiler/check/check.h"
#include "tools/joining/budgets.h"
#include "tools/joining/follow.h"
#include "tools/joining/lift.h"
#include "tools/joining/messages.h"

#include <string.h>

tw_program *tw_compile_like(tw_arena *arena, tw_diagnostics *diagnostics,
                            const tw_pieces_view *view, tw_compile_options options,
                            tw_as_joined joined) {
    const tw_program *program = view->program;
    joined.hints = &view->pieces->hints;
    joined.scales = program->scales;
    options.no_rewrites = !program->may_rewrite;
    options.extent[0] = program->extent[0];
    options.extent[1] = program->extent[1];
    options.scan = view->pieces->scans.scan ? tw_scan_once : NULL;
    options.scan_context = &view->pieces->scans;
    options.as_joined = &joined;
    return tw_compile(arena, diagnostics, program->description, &options);
}

// A setting as it is joined under one grant.
typedef struct joining {
    const tw_plan *plan; // NULL if it can't be, and `fault` then says why
    bool lines_up;
    uint32_t pending, next; // see tw_next_grant
    char fault[TW_PACKED_MESSAGE_SIZE];
} joining;

static void join_next(tw_arena *arena, const tw_pieces_view *view, const tw_frame *frame,
                      const uint32_t *setting, joining *state) {
    tw_packed_found_plan found;
    state->plan = NULL;
    if (!tw_join_setting(view, setting, state->next, &found, state->fault))
        return;
    state->plan = tw_lift_plan(arena, view, &found, frame);
    state->lines_up = found.lines_up;
    state->next = tw_next_grant(&state->pending, state->next, found.plan);
    strcpy(state->fault, "it has a pass or a resource that the setting lacks");
    tw_packed_found_plan_free(&found);
}

// The plan that `state` has, and then each that may stand in for it.
static bool check_joined(tw_arena *arena, tw_diagnostics *diagnostics, const tw_pieces_view *view,
                         const tw_frame *frame, const uint32_t *setting, joining state) {
    for (; state.plan; join_next(arena, view, frame, setting, &state)) {
        if (!tw_check_plan(diagnostics, view->program, state.plan))
            return false;
        if (state.next == TW_NONE)
            return true;
    }
    tw_report(diagnostics, frame->at, TW_MESSAGE_NOT_JOINED, state.fault);
    return false;
}

// Gives the compiled plan the joined one's figures. The budget is for the best schedule.
static bool check_budget(tw_arena *arena, tw_diagnostics *diagnostics, const tw_pieces_view *view,
                         const uint32_t *setting, const tw_plan *joined, tw_plan *compiled) {
    const tw_plan *budgeted = joined->widens_callbacks || joined->full_scales
                                  ? tw_budgeted_plan(arena, view, joined->written, setting)
                                  : joined;
    budgeted = budgeted ? budgeted : joined;
    compiled->traffic_bytes = budgeted->traffic_bytes;
    compiled->memory_bytes = budgeted->memory_bytes;
    const bool is_within =
        view->program->schedule != TW_SCHEDULE_BEST || tw_is_within_budget(diagnostics, compiled);
    compiled->traffic_bytes = joined->traffic_bytes;
    if (joined->widens_callbacks && !joined->full_scales)
        compiled->memory_bytes = joined->memory_bytes;
    return is_within;
}

static tw_program *try_setting(tw_arena *arena, tw_diagnostics *diagnostics,
                               const tw_pieces_view *view, const uint32_t *setting,
                               bool prices_rewrites) {
    const tw_frame *frame = tw_frame_for(arena, diagnostics, view->program->description, setting);
    if (!frame)
        return NULL;
    uint32_t listed = diagnostics->list.count;
    joining first = {.next = TW_PACKED_ON_ALL};
    join_next(arena, view, frame, setting, &first);
    tw_as_joined how = first.plan ? tw_describe_joining(arena, first.plan) : (tw_as_joined){0};
    how.lines_up = first.lines_up;
    tw_program *program =
        tw_compile_like(arena, diagnostics, view,
                        (tw_compile_options){view->program->schedule, .only = frame,
                                             .prices_rewrites = prices_rewrites},
                        how);
    if (program && check_joined(arena, diagnostics, view, frame, setting, first))
        return check_budget(arena, diagnostics, view, setting, first.plan, program->plans) ? program
                                                                                           : NULL;
    if (*frame->setting)
        tw_diagnostics_add_context(diagnostics, listed,
                                   tw_format(arena, "with %s", frame->setting));
    return NULL;
}

static void free_unless_scanned(tw_pieces *pieces, tw_arena *arena) {
    if (pieces->scans.has_scanned)
        tw_arena_adopt(pieces->arena, arena);
    tw_arena_free(arena);
}

static bool fails(void *context, const uint32_t *setting) {
    const tw_pieces_view *view = context;
    tw_arena scratch = {0};
    tw_diagnostics unheard = TW_DIAGNOSTICS_INIT;
    view->pieces->scans.has_scanned = false;
    bool failed = !try_setting(&scratch, &unheard, view, setting, false);
    tw_diagnostics_free(&unheard);
    free_unless_scanned(view->pieces, &scratch);
    return failed;
}

tw_program *tw_prove_setting(tw_arena *arena, const tw_pieces_view *view, const uint32_t *setting,
                             bool prices_rewrites) {
    return try_setting(arena, view->pieces->diagnostics, view, setting, prices_rewrites);
}

bool tw_setting_is_sound(const tw_pieces_view *view, const uint32_t *setting) {
    tw_pieces *pieces = view->pieces;
    tw_arena scratch = {0};
    tw_diagnostics heard = TW_DIAGNOSTICS_INIT;
    uint32_t errors = pieces->diagnostics->errors;
    pieces->scans.has_scanned = false;
    bool sound = try_setting(&scratch, &heard, view, setting, false);
    free_unless_scanned(pieces, &scratch);
    if (sound)
        tw_diagnostics_take(pieces->diagnostics, &heard);
    tw_diagnostics_free(&heard);
    if (sound || pieces->diagnostics->errors > errors)
        return pieces->diagnostics->errors == errors;
    tw_setting plainest = tw_setting_of(pieces->description, setting);
    tw_simplify_setting(pieces->description, &plainest, fails, (void *)view);
    try_setting(pieces->arena, pieces->diagnostics, view, plainest.values, false);
    return false;
}
