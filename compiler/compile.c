// The driver: the compiler's passes, in the order that they run.
#include "compiler/compile.h"

#include "compiler/check/check.h"
#include "compiler/choose.h"
#include "compiler/prepare/prepare.h"
#include "compiler/rewrite/rewrite.h"

// Each phase runs on every frame before the next begins, and the first that fails is the last.
static tw_work *prepare(tw_arena *arena, tw_diagnostics *diagnostics,
                        const tw_description *description, const tw_compile_options *options) {
    uint32_t errors = diagnostics->errors, count = description->frames.count;
    tw_work *works = TW_NEW(arena, tw_work, count);
    for (tw_work *work = works; work < works + count; work++) {
        *work = (tw_work){arena,
                          diagnostics,
                          description->platform,
                          &description->frames.items[work - works],
                          options->scan,
                          options->scan_context};
        if (options->warn_only_of && work->written != options->warn_only_of)
            work->diagnostics = tw_errors_only(arena, diagnostics);
        tw_lower(work);
        tw_inherit_sizes(work);
        tw_check_passes(work);
        tw_redirect_reads(work);
    }
    tw_choose_formats(works, count);
    if (diagnostics->errors > errors)
        return NULL;

    for (tw_work *work = works; work < works + count; work++) {
        tw_scan_passes(work);
        tw_cull(work);
        tw_drop_unused_resources(work);
    }
    if (diagnostics->errors > errors)
        return NULL;

    // Again, since a culled pass's uses don't count.
    tw_choose_formats(works, count);
    for (tw_work *work = works; work < works + count; work++) {
        tw_check_copies(work);
        if (options->schedule != TW_SCHEDULE_NAIVE) {
            tw_trace_dataflow(work);
            tw_rename_in_place(work);
            tw_remove_copies(work);
        }
        tw_add_snapshots(work);
        tw_drop_unused_resources(work);
        tw_trace_dataflow(work);
    }
    return diagnostics->errors > errors ? NULL : works;
}

static void finish(tw_draft *draft) {
    tw_check_extents(draft);
    tw_build_subpasses(draft);
    tw_synchronize_fixups(draft);
    tw_predict_bins(draft);
    for (tw_store_support support = TW_AS_PLANNED; support <= TW_WITHOUT_STORE_NONE; support++) {
        tw_add_dependencies(draft, support);
        tw_place_barriers(draft, support);
    }
    tw_finish_areas(draft);
    tw_give_reasons(draft);
    tw_warn_about_tiles(draft);
    tw_warn_about_mobile(draft);
}

static void plan_frames(tw_arena *arena, tw_program *program, const tw_work *works,
                        bool price_only) {
    uint32_t count = program->description->frames.count;
    tw_sizing sizing = {{program->extent[0], program->extent[1]}, program->scales};
    tw_draft *drafts = TW_NEW(arena, tw_draft, count);
    for (uint32_t i = 0; i < count; i++)
        drafts[i] = tw_choose_schedule(arena, &works[i], &sizing, program->schedule);
    program->object_count = tw_share_objects(drafts, count);
    program->plans = TW_NEW(arena, tw_plan, count);
    for (uint32_t i = 0; i < count; i++) {
        if (!price_only)
            finish(&drafts[i]);
        program->plans[i] = drafts[i].plan;
    }
}

tw_program *tw_compile(tw_arena *arena, tw_diagnostics *diagnostics,
                       const tw_description *description, const tw_compile_options *options) {
    uint32_t errors = diagnostics->errors;
    const uint32_t *extent = options->extent[0] ? options->extent : description->platform->extent;
    tw_program *program = TW_NEW(arena, tw_program, 1);
    *program = (tw_program){description,
                            options->schedule,
                            {extent[0], extent[1]},
                            TW_NEW(arena, tw_ratio, description->frames.items[0].scales.count)};

    // Every schedule has the sizes that suit the best one, whose copies may be gone.
    tw_compile_options best = *options;
    best.schedule = TW_SCHEDULE_BEST;
    const tw_work *works = prepare(arena, diagnostics, description, &best);
    if (!works || !tw_choose_scales(program, works))
        return NULL;
    if (options->schedule == TW_SCHEDULE_NAIVE)
        works = prepare(arena, diagnostics, description, options);
    if (!works)
        return NULL;

    plan_frames(arena, program, works, options->price_only);
    for (uint32_t i = 0; i < description->frames.count && !options->price_only; i++)
        if (diagnostics->errors == errors)
            tw_check_plan(diagnostics, program, &program->plans[i]);
    return diagnostics->errors > errors ? NULL : program;
}
