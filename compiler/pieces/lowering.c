#include "compiler/pieces/lowering.h"

#include "compiler/model/edit.h"
#include "compiler/model/messages.h"
#include "compiler/pieces/subjects.h"
#include "compiler/prepare/prepare.h"
#include "compiler/rewrite/rewrite.h"

#define MOST_LOWERED_PASSES 250000

static void drop_absent_passes(tw_pieces *pieces, tw_work *work) {
    for (uint32_t n = 0; n < work->nodes.count; n++) {
        const tw_pass *pass = work->nodes.items[n].pass;
        tw_diagram present = tw_subject_named(pieces, TW_PASSES, pass->name, pass->at)->present;
        if (!tw_diagram_at(pieces->description->diagrams, present, work->frame->values))
            tw_remove_pass(work, n, false, "");
    }
    tw_apply_pass_edits(work);
}

// Warnings come from the plans of whole settings.
static bool start(tw_pieces *pieces, tw_arena *arena, tw_diagnostics *diagnostics,
                  const uint32_t *setting, const tw_frame *frame, tw_work *work) {
    const tw_description *description = pieces->description;
    uint32_t errors = diagnostics->errors;
    frame = frame ? frame
                  : description->read_frame(description->read_context, arena, diagnostics, setting);
    *work = (tw_work){arena,
                      tw_errors_only(arena, diagnostics),
                      description->platform,
                      frame,
                      .hints = &pieces->hints,
                      .for_pieces = true};
    if (!frame)
        return false;
    tw_lower(work);
    tw_inherit_sizes(work);
    tw_check_passes(work);
    drop_absent_passes(pieces, work);
    tw_redirect_reads(work);
    return diagnostics->errors == errors;
}

static bool lower_unscanned(tw_pieces *pieces, tw_diagnostics *diagnostics,
                            const uint32_t *setting) {
    tw_arena scratch = {0};
    tw_work work;
    uint32_t errors = diagnostics->errors, listed = diagnostics->list.count;
    if (start(pieces, &scratch, diagnostics, setting, NULL, &work))
        tw_choose_formats(&work);
    if (work.written && *work.written->setting)
        tw_diagnostics_add_context(diagnostics, listed,
                                   tw_format(&scratch, "with %s", work.written->setting));
    tw_arena_free(&scratch);
    return diagnostics->errors == errors;
}

static bool fails(void *context, const uint32_t *setting) {
    tw_diagnostics unheard = TW_DIAGNOSTICS_INIT;
    bool failed = !lower_unscanned(context, &unheard, setting);
    tw_diagnostics_free(&unheard);
    return failed;
}

static bool report(tw_pieces *pieces, const uint32_t *values) {
    tw_setting setting = tw_setting_of(pieces->description, values);
    tw_simplify_setting(pieces->description, &setting, fails, pieces);
    lower_unscanned(pieces, pieces->diagnostics, setting.values);
    return false;
}

bool tw_start_lowering(tw_pieces *pieces, tw_arena *arena, const uint32_t *setting,
                       const tw_frame *frame, tw_work *work) {
    tw_diagnostics unheard = TW_DIAGNOSTICS_INIT;
    bool sound = start(pieces, arena, &unheard, setting, frame, work);
    tw_diagnostics_free(&unheard);
    if (!sound)
        return report(pieces, setting);
    uint32_t count = work->written->passes.count;
    pieces->lowered_passes += count;
    if (count <= TW_MAX_PASSES_IN_PIECES && pieces->lowered_passes <= MOST_LOWERED_PASSES)
        return true;
    bool is_large = count > TW_MAX_PASSES_IN_PIECES;
    tw_report_hint(pieces->diagnostics, work->written->at,
                   "join options that change together into one, such as a quality tier",
                   TW_MESSAGE_TOO_MANY_PIECES,
                   is_large ? TW_MAX_PASSES_IN_PIECES : MOST_LOWERED_PASSES,
                   is_large ? "in one setting" : "over the settings that show all of their forms");
    return false;
}

bool tw_finish_lowering(tw_pieces *pieces, tw_work *work, bool scans) {
    tw_diagnostics *diagnostics = pieces->diagnostics, unheard = TW_DIAGNOSTICS_INIT;
    work->diagnostics = &unheard;
    tw_choose_formats(work);
    bool sound = !unheard.errors;
    tw_diagnostics_free(&unheard);
    work->diagnostics = tw_errors_only(work->arena, diagnostics);
    if (!sound)
        return report(pieces, work->frame->values);
    uint32_t errors = diagnostics->errors, listed = diagnostics->list.count;
    work->scan = scans && pieces->scans.scan ? tw_scan_once : NULL;
    work->scan_context = &pieces->scans;
    tw_scan_passes(work);
    if (diagnostics->errors == errors)
        tw_choose_formats(work);
    if (diagnostics->errors > errors && *work->frame->setting)
        tw_diagnostics_add_context(diagnostics, listed,
                                   tw_format(work->arena, "with %s", work->frame->setting));
    return diagnostics->errors == errors;
}

bool tw_lower_setting(tw_pieces *pieces, tw_arena *arena, const uint32_t *setting, tw_work *work) {
    pieces->scans.has_scanned = false;
    if (!tw_start_lowering(pieces, arena, setting, NULL, work) ||
        !tw_finish_lowering(pieces, work, true))
        return false;
    const tw_rewrites reads = pieces->may_rewrite
                                  ? tw_propose_for_pieces(arena, work, pieces->own_pixel)
                                  : (tw_rewrites){0};
    TW_EACH (const tw_rewrite, read, reads)
        tw_own_pixel_rewriter.apply(work, read);
    return true;
}
