// The driver: the compiler's passes, in the order that they run.
#include "compiler/compile.h"

#include "compiler/budget.h"
#include "compiler/check/check.h"
#include "compiler/choose_rewrites.h"
#include "compiler/choose_schedule.h"
#include "compiler/plan/queues.h"
#include "compiler/prepare/prepare.h"
#include "compiler/rewrite/rewrite.h"
#include "support/names.h"

// With `only`, up to this many other frames are scheduled in full, so that what outlives a frame
// has exactly the usage that it has in a pack.
#define FEW_FRAMES 4

typedef TW_LIST(tw_work) works;

static bool has_lasting_image(const tw_frame *frame) {
    TW_EACH (const tw_resource, resource, frame->resources)
        if (!resource->bytes && tw_declared_role(resource) != TW_ROLE_TEMPORARY &&
            resource->imported != TW_IMPORT_PRESENT)
            return true;
    TW_EACH (const tw_pass, pass, frame->passes)
        TW_EACH (const tw_use, use, pass->uses)
            if (use->previous ||
                (frame->resources.items[use->resource].imported && use->kind != TW_USE_COLOR))
                return true;
    return false;
}

static works list_frames(tw_arena *arena, tw_diagnostics *diagnostics,
                         const tw_description *description, const tw_compile_options *options) {
    works all = {0};
    tw_work work = {arena,         diagnostics,   description->platform,
                    options->only, options->scan, options->scan_context};
    if (options->only) {
        *TW_PUSH(arena, &all) = work;
        bool all_count =
            tw_budget_chooses_scales(description) || description->frames.count <= FEW_FRAMES;
        if (options->as_joined || !(all_count || has_lasting_image(options->only)))
            return all;
        work.diagnostics = tw_errors_only(arena, diagnostics);
        work.scan = all_count ? work.scan : NULL;
    }
    TW_EACH (const tw_frame, frame, description->frames) {
        work.written = frame;
        if (frame != options->only)
            *TW_PUSH(arena, &all) = work;
    }
    return all;
}

static void choose_formats(works all, const tw_compile_options *options) {
    tw_table *hints = TW_NEW(all.items->arena, tw_table, 1);
    TW_EACH (tw_work, work, all) {
        tw_note_lasting_demands(work->arena, hints, work, false);
        work->hints = options->as_joined ? options->as_joined->hints : hints;
    }
    TW_EACH (tw_work, work, all)
        tw_choose_formats(work);
}

// Each phase runs on every frame before the next begins, and the first that fails is the last. None
// after an error.
static works prepare(tw_arena *arena, tw_diagnostics *diagnostics,
                     const tw_description *description, const tw_compile_options *options) {
    uint32_t errors = diagnostics->errors;
    const works all = list_frames(arena, diagnostics, description, options);
    TW_EACH (tw_work, work, all) {
        tw_lower(work);
        tw_inherit_sizes(work);
        tw_check_passes(work);
        tw_redirect_reads(work);
    }
    choose_formats(all, options);
    if (diagnostics->errors > errors)
        return (works){0};

    TW_EACH (tw_work, work, all) {
        tw_scan_passes(work);
        tw_cull(work);
        tw_drop_unused_resources(work);
    }
    if (diagnostics->errors > errors)
        return (works){0};

    // Again, since a culled pass's uses don't count.
    choose_formats(all, options);
    TW_EACH (tw_work, work, all) {
        tw_check_copies(work);
        if (options->schedule != TW_SCHEDULE_NAIVE) {
            tw_trace_dataflow(work);
            tw_rename_in_place(work);
            tw_remove_copies(work);
        }
    }
    return diagnostics->errors > errors ? (works){0} : all;
}

// The plan that it stands in for has had the warnings.
static tw_draft draft_stand_in(tw_arena *arena, tw_work prepared, const tw_sizing *sizing) {
    prepared.stands_in = true;
    prepared.diagnostics = tw_errors_only(arena, prepared.diagnostics);
    return tw_choose_rewrites(arena, &prepared, sizing, 0);
}

// For a draft that is only priced. Async work takes memory for as long as its barriers let it run.
static tw_draft with_queues(tw_draft draft) {
    if (!tw_asks_for_async(&draft.plan))
        return draft;
    tw_share_objects(&draft, 1);
    tw_build_subpasses(&draft);
    for (tw_store_support support = TW_AS_PLANNED; support <= TW_WITHOUT_STORE_NONE; support++)
        tw_place_barriers(&draft, support);
    tw_plan_queues(&draft);
    return draft;
}

// The runtime keeps the memory that a lowered scale will need.
static tw_draft with_memory_to_lower(tw_draft draft, const tw_work *prepared) {
    if (!draft.plan.full_scales)
        return draft;
    tw_arena scratch = {0};
    const uint64_t bytes =
        with_queues(draft_stand_in(&scratch, *prepared, draft.sizing)).plan.memory_bytes;
    draft.plan.memory_bytes = bytes > draft.plan.memory_bytes ? bytes : draft.plan.memory_bytes;
    tw_arena_free(&scratch);
    return draft;
}

static void add_copies_left_out(tw_arena *arena, const tw_work *prepared,
                                const tw_rewriter *rewriter, tw_named_steps steps,
                                tw_rewrites *rewrites) {
    const tw_rewrites proposed = rewriter->propose(arena, prepared);
    TW_EACH (const tw_rewrite, rewrite, proposed) {
        const char *name = prepared->frame->passes.items[*rewrite->passes.items].name;
        bool runs = false;
        TW_EACH (const tw_strings, step, steps)
            runs |= tw_strings_find(*step, name) != TW_NONE;
        if (!runs)
            *TW_PUSH(arena, rewrites) = *rewrite;
    }
}

static tw_draft follow_joiner(tw_arena *arena, const tw_work *prepared, const tw_sizing *sizing,
                              tw_schedule schedule, const tw_compile_options *options) {
    const tw_as_joined *joined = options->as_joined;
    const tw_work *full =
        joined->lines_up ? tw_line_up_at_full_scale(arena, prepared, sizing) : NULL;
    tw_work *form = tw_copy(arena, full ? full : prepared, sizeof *form);
    form->may_widen_callbacks = true;
    tw_rewrites rewrites = {0};
    if (tw_may_rewrite(options)) {
        add_copies_left_out(arena, form, &tw_from_source_rewriter, joined->steps, &rewrites);
        add_copies_left_out(arena, form, &tw_no_copy_rewriter, joined->steps, &rewrites);
    }
    TW_EACH (const tw_rewrite, rewrite, joined->rewrites)
        *TW_PUSH(arena, &rewrites) = *rewrite;
    const tw_work *work = tw_rewrite_work(arena, form, &rewrites);
    tw_draft draft = tw_follow_steps(arena, work, sizing, schedule, joined->steps);
    draft.plan.rewrites = tw_settle_rewrites(arena, &draft.plan, rewrites);
    if (options->prices_rewrites)
        tw_price_rewrites(form, sizing, draft.plan.rewrites);
    return draft;
}

static tw_draft draft_frame(tw_arena *arena, const tw_work *prepared, const tw_sizing *sizing,
                            tw_schedule schedule, const tw_compile_options *options) {
    const uint32_t how = (options->prices_rewrites ? TW_PRICES_REWRITES : 0) |
                         (options->for_any_callbacks ? 0 : TW_MAY_WIDEN_CALLBACKS);
    if (options->as_joined)
        return follow_joiner(arena, prepared, sizing, schedule, options);
    if (schedule == TW_SCHEDULE_BEST && !options->no_rewrites)
        return with_memory_to_lower(tw_choose_rewrites(arena, prepared, sizing, how), prepared);
    return tw_choose_schedule(arena, tw_rewrite_work(arena, prepared, &(tw_rewrites){0}), sizing,
                              schedule);
}

typedef struct pricing {
    works frames;
    tw_compile_options options;
} pricing;

static bool fits(void *context, const tw_program *program, bool report) {
    const pricing *priced = context;
    tw_sizing sizing = {{program->extent[0], program->extent[1]}, program->scales};
    bool all_fit = true;
    TW_EACH (const tw_work, work, priced->frames) {
        if (!all_fit || (!work->frame->traffic_budget.value && !work->frame->memory_budget.value))
            continue;
        tw_arena scratch = {0};
        tw_draft draft =
            with_queues(draft_frame(&scratch, work, &sizing, TW_SCHEDULE_BEST, &priced->options));
        all_fit = tw_is_within_budget(report ? work->diagnostics : NULL, &draft.plan);
        tw_arena_free(&scratch);
    }
    return all_fit;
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
    tw_plan_queues(draft);
    tw_finish_areas(draft);
    tw_give_reasons(draft);
    tw_warn_about_tiles(draft);
    tw_warn_about_mobile(draft);
}

// Gives the new count of drafts.
static uint32_t add_stand_ins(tw_arena *arena, works all, tw_draft *drafts) {
    uint32_t count = all.count;
    for (uint32_t i = 0; i < all.count; i++) {
        if (!tw_needs_stand_in(&drafts[i].plan))
            continue;
        drafts[i].plan.stand_in = count;
        drafts[count++] = draft_stand_in(arena, all.items[i], drafts[i].sizing);
    }
    return count;
}

static void plan_frames(tw_arena *arena, tw_program *program, works all,
                        const tw_compile_options *options) {
    tw_sizing sizing = {{program->extent[0], program->extent[1]}, program->scales};
    program->plan_count = options->only ? 1 : all.count;
    all.count = options->price_only ? program->plan_count : all.count;
    tw_draft *drafts = TW_NEW(arena, tw_draft, 2 * (size_t)all.count);
    for (uint32_t i = 0; i < all.count; i++) {
        bool searches = i < program->plan_count || all.count <= FEW_FRAMES ||
                        program->schedule != TW_SCHEDULE_BEST;
        drafts[i] = draft_frame(arena, &all.items[i], &sizing,
                                searches ? program->schedule : TW_SCHEDULE_DECLARED, options);
    }
    if (!options->only && !options->price_only)
        all.count = program->plan_count = add_stand_ins(arena, all, drafts);
    program->object_count = tw_share_objects(drafts, all.count);
    program->follows_joiner = drafts->is_joined;
    program->plans = TW_NEW(arena, tw_plan, program->plan_count);
    for (uint32_t i = 0; i < program->plan_count; i++) {
        if (options->price_only)
            drafts[i] = with_queues(drafts[i]);
        else
            finish(&drafts[i]);
        program->plans[i] = drafts[i].plan;
    }
    *TW_PUSH(arena, &program->selectors) =
        options->only ? TW_ALWAYS : program->description->frame_of_setting;
}

tw_program *tw_start_program(tw_arena *arena, const tw_description *description,
                             const tw_compile_options *options) {
    const uint32_t *extent = options->extent[0] ? options->extent : description->platform->extent;
    const tw_frame *frame = description->frames.items;
    tw_program *program = TW_NEW(arena, tw_program, 1);
    *program = (tw_program){description,
                            options->schedule,
                            {extent[0], extent[1]},
                            TW_NEW(arena, tw_ratio, frame->scales.count)};
    program->may_rewrite = tw_may_rewrite(options);
    for (uint32_t s = 0; s < frame->scales.count; s++)
        program->scales[s] = options->as_joined ? options->as_joined->scales[s]
                                                : frame->scales.items[s].values.items[0];
    return program;
}

tw_program *tw_compile(tw_arena *arena, tw_diagnostics *diagnostics,
                       const tw_description *description, const tw_compile_options *options) {
    uint32_t errors = diagnostics->errors;
    tw_program *program = tw_start_program(arena, description, options);

    // Every schedule has the sizes that suit the best one, whose copies may be gone.
    tw_compile_options first = *options;
    first.schedule = options->as_joined ? options->schedule : TW_SCHEDULE_BEST;
    works all = prepare(arena, diagnostics, description, &first);
    pricing priced = {all, {.no_rewrites = options->no_rewrites, .for_any_callbacks = true}};
    if (options->only && !tw_budget_chooses_scales(description))
        priced.frames.count = 1;
    if (!all.count || (!options->as_joined && !tw_choose_scales(program, fits, &priced)))
        return NULL;
    if (options->schedule == TW_SCHEDULE_NAIVE && !options->as_joined)
        all = prepare(arena, diagnostics, description, options);
    if (!all.count)
        return NULL;

    plan_frames(arena, program, all, options);
    for (uint32_t i = 0; i < program->plan_count && !options->price_only && !options->as_joined;
         i++)
        if (diagnostics->errors == errors)
            tw_check_plan(diagnostics, program, &program->plans[i]);
    return diagnostics->errors > errors ? NULL : program;
}
