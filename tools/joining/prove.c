#include "tools/joining/prove.h"

#include "compiler/budget.h"
#include "compiler/check/check.h"
#include "tools/joining/lift.h"
#include "tools/joining/messages.h"

tw_program *tw_compile_like(tw_arena *arena, tw_diagnostics *diagnostics,
                            const tw_pieces_view *view, tw_compile_options options,
                            tw_named_steps steps) {
    const tw_program *program = view->program;
    const tw_as_joined joined = {&view->pieces->hints, program->scales, steps,
                                 view->pieces->own_pixel, program->may_rewrite};
    options.no_rewrites = !view->pieces->may_rewrite;
    options.extent[0] = program->extent[0];
    options.extent[1] = program->extent[1];
    options.scan = view->pieces->scans.scan ? tw_scan_once : NULL;
    options.scan_context = &view->pieces->scans;
    options.as_joined = &joined;
    return tw_compile(arena, diagnostics, program->description, &options);
}

static bool check_joined(tw_arena *arena, tw_diagnostics *diagnostics, const tw_pieces_view *view,
                         const tw_packed_found_plan *found, tw_plan *compiled) {
    const tw_plan *plan = tw_lift_plan(arena, view, found, compiled->written);
    if (!plan) {
        tw_report(diagnostics, compiled->written->at, TW_MESSAGE_NOT_JOINED,
                  "it has a pass or a resource that the setting lacks");
        return false;
    }
    compiled->traffic_bytes = plan->traffic_bytes;
    compiled->memory_bytes = plan->memory_bytes;
    return tw_check_plan(diagnostics, view->program, plan);
}

static tw_program *try_setting(tw_arena *arena, tw_diagnostics *diagnostics,
                               const tw_pieces_view *view, const uint32_t *setting,
                               bool prices_rewrites) {
    const tw_frame *frame = tw_frame_for(arena, diagnostics, view->program->description, setting);
    if (!frame)
        return NULL;
    uint32_t listed = diagnostics->list.count;
    tw_packed_found_plan found;
    char message[TW_PACKED_MESSAGE_SIZE];
    bool joined = tw_join_setting(view, setting, &found, message);
    tw_program *program =
        tw_compile_like(arena, diagnostics, view,
                        (tw_compile_options){view->program->schedule, .only = frame,
                                             .prices_rewrites = prices_rewrites},
                        joined ? tw_name_steps(arena, &found) : (tw_named_steps){0});
    if (program && !joined)
        tw_report(diagnostics, frame->at, TW_MESSAGE_NOT_JOINED, message);
    if (program && !(joined && check_joined(arena, diagnostics, view, &found, program->plans)))
        program = NULL;
    if (!program && *frame->setting)
        tw_diagnostics_add_context(diagnostics, listed,
                                   tw_format(arena, "with %s", frame->setting));
    tw_packed_found_plan_free(&found);
    // The budget is for the best schedule.
    if (program && program->schedule == TW_SCHEDULE_BEST &&
        !tw_is_within_budget(diagnostics, program->plans))
        program = NULL;
    return program;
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
