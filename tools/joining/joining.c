#include "tools/joining/joining.h"

#include "compiler/budget.h"
#include "tools/joining/budgets.h"
#include "tools/joining/prove.h"

// Besides the witnesses: settings that are joined to see which choices of input attachments are
// wanted, and how many of them are proved.
#define TRIED_SETTINGS 128
#define PROVED_SETTINGS 16
#define TRIES_FOR_EACH_CHOICE 16
#define MOST_FURTHER_SETTINGS 4096

typedef struct trials {
    tw_pieces *pieces;
    tw_setting_list settings; // the witnesses', and then random ones
    tw_setting_list dearest;  // at the scales that last fitted
} trials;

static void list_settings(trials *t) {
    tw_pieces *pieces = t->pieces;
    TW_EACH (const tw_witness, witness, pieces->witnesses)
        *TW_PUSH(pieces->arena, &t->settings) = tw_setting_of(pieces->description, witness->values);
    for (int i = 0; i < TRIED_SETTINGS; i++)
        *TW_PUSH(pieces->arena, &t->settings) =
            tw_random_setting(pieces->description, &pieces->seed);
}

// A resource's piece is wanted as a host.
static void mark_hosts(const tw_pieces_view *view, const tw_packed_found_plan *found,
                       bool *wanted) {
    for (uint32_t i = 0; i < found->tables.uses.count; i++) {
        const tw_packed_use *use = &found->tables.uses.items[i];
        if (!use->guest_format ||
            found->tables.resources.items[use->part.resource].role == TW_PACKED_ROLE_TEMPORARY)
            continue;
        uint32_t piece = 0;
        while (view->tables.plans.items[piece + 1].resources.first <=
               found->resource_origins[use->part.resource])
            piece++;
        wanted[piece] = true;
    }
}

// Marks the pieces that the plan is joined from. If some are new, returns the most choices that one
// of their passes is now known to want, and otherwise 0.
static uint32_t mark_passes(const tw_pieces_view *view, const tw_packed_found_plan *found,
                            bool *wanted) {
    uint32_t most = 0;
    for (uint32_t p = 0; p < found->tables.passes.count; p++) {
        uint32_t origin = found->pass_origins[p], count = 0;
        if (origin == TW_NONE || wanted[origin])
            continue;
        wanted[origin] = true;
        const tw_piece *piece = &view->program->pieces[origin];
        for (uint32_t k = 0; piece->form && k < piece->choices + piece->form->widenings.count; k++)
            count += wanted[origin - piece->choice + k];
        most = count > most ? count : most;
    }
    return most;
}

// The same for each of a setting's plans.
static uint32_t mark_pieces(const tw_pieces_view *view, const tw_setting *setting, bool *wanted) {
    tw_packed_found_plan found;
    char message[TW_PACKED_MESSAGE_SIZE];
    uint32_t most = 0, pending = 0;
    for (uint32_t granted = TW_PACKED_ON_ALL;
         granted != TW_NONE && tw_join_setting(view, setting->values, granted, &found, message);) {
        const uint32_t count = mark_passes(view, &found, wanted);
        most = count > most ? count : most;
        mark_hosts(view, &found, wanted);
        granted = tw_next_grant(&pending, granted, found.plan);
        tw_packed_found_plan_free(&found);
    }
    return most;
}

// How many settings it takes to see which pieces are wanted.
static uint32_t settings_to_try(const trials *t, const tw_program *program) {
    for (uint32_t i = 0; i < program->plan_count; i++) {
        const tw_piece *piece = &program->pieces[i];
        if (piece->choices > 2 || piece->widening || piece->fusion || piece->form->sampled)
            return t->settings.count;
    }
    return t->pieces->may_rewrite ? t->pieces->witnesses.count + PROVED_SETTINGS : 0;
}

static void keep_wanted_pieces(const trials *t, tw_program start) {
    tw_arena scratch = {0};
    const tw_pieces_view view = tw_view_pieces(&scratch, t->pieces, &start);
    bool *wanted = TW_NEW(&scratch, bool, view.program->plan_count);
    // The more choices a pass wants, the rarer is each, so the longer it takes to meet them all.
    uint64_t seed = t->pieces->seed;
    for (uint32_t i = 0, end = settings_to_try(t, view.program); i < end; i++) {
        const tw_setting setting = i < t->settings.count
                                       ? t->settings.items[i]
                                       : tw_random_setting(t->pieces->description, &seed);
        uint32_t further = i + TRIES_FOR_EACH_CHOICE * mark_pieces(&view, &setting, wanted);
        end = further > end && further <= t->settings.count + MOST_FURTHER_SETTINGS ? further : end;
    }
    tw_keep_wanted(t->pieces, view.program, wanted);
    tw_arena_free(&scratch);
}

// Every schedule has the sizes that suit the best one.
static bool fits(void *context, const tw_program *program, bool report) {
    trials *t = context;
    tw_arena scratch = {0};
    tw_program best = *program;
    best.schedule = TW_SCHEDULE_BEST;
    const tw_pieces_view view = tw_view_pieces(&scratch, t->pieces, &best);
    tw_setting_list dearest = tw_find_dearest_settings(&scratch, &view, t->dearest);
    uint32_t climbed = dearest.count;
    for (uint32_t i = 0; climbed && i < t->pieces->witnesses.count + PROVED_SETTINGS; i++)
        *TW_PUSH(&scratch, &dearest) = t->settings.items[i];
    const tw_setting *over = NULL;
    TW_EACH (const tw_setting, setting, dearest)
        if (!over && !tw_joined_within_budget(&view, setting->values))
            over = setting;
    if (over && report)
        tw_setting_is_sound(&view, over->values);
    t->dearest.count = over ? t->dearest.count : 0;
    for (uint32_t i = 0; i < climbed && !over; i++)
        *TW_PUSH(t->pieces->arena, &t->dearest) = dearest.items[i];
    tw_arena_free(&scratch);
    return !over;
}

static bool has_budget(const tw_description *description) {
    TW_EACH (const tw_frame, frame, description->frames)
        if (frame->traffic_budget.value || frame->memory_budget.value)
            return true;
    return false;
}

// `program` is NULL after an error.
static tw_pieces_view settle(trials *t, const tw_compile_options *options) {
    tw_pieces *pieces = t->pieces;
    tw_program *start = tw_start_program(pieces->arena, pieces->description, options);
    list_settings(t);
    keep_wanted_pieces(t, *start);
    if (has_budget(pieces->description) && !tw_choose_scales(start, fits, t))
        return (tw_pieces_view){0};
    return tw_view_pieces(pieces->arena, pieces, start);
}

tw_joined_program tw_compile_in_pieces(tw_arena *arena, tw_diagnostics *diagnostics,
                                       const tw_description *description,
                                       const tw_compile_options *options) {
    const tw_joined_program failed = {0};
    trials t = {tw_find_pieces(arena, diagnostics, description, options->scan,
                               options->scan_context, NULL, tw_may_rewrite(options))};
    const tw_pieces_view view = t.pieces ? settle(&t, options) : (tw_pieces_view){0};
    tw_program *defaults =
        view.program ? tw_prove_setting(arena, &view, t.settings.items->values, false) : NULL;
    if (!defaults)
        return failed;
    t.settings.count = t.pieces->witnesses.count + PROVED_SETTINGS;
    TW_EACH (const tw_setting, setting, t.dearest)
        *TW_PUSH(arena, &t.settings) = *setting;
    for (uint32_t i = 1; i < t.settings.count; i++)
        if (!tw_setting_is_sound(&view, t.settings.items[i].values))
            return failed;
    // With nothing but shaders, one empty plan serves every setting.
    return (tw_joined_program){view.program->plan_count ? view.program : defaults,
                               defaults->plans->traffic_bytes, t.settings.count};
}

tw_pieces_view tw_view_for_pack(tw_arena *arena, tw_diagnostics *diagnostics,
                                const tw_description *description,
                                const tw_compile_options *options) {
    trials t = {tw_find_pieces(arena, diagnostics, description, options->scan,
                               options->scan_context, NULL, tw_may_rewrite(options))};
    return t.pieces ? settle(&t, options) : (tw_pieces_view){0};
}

// It has every piece that suits the setting, whether or not a pack would.
static tw_pieces_view view_for_setting(tw_arena *arena, tw_diagnostics *diagnostics,
                                       const tw_description *description,
                                       const tw_compile_options *options, const uint32_t *setting) {
    tw_pieces *pieces = tw_find_pieces(arena, diagnostics, description, options->scan,
                                       options->scan_context, setting, tw_may_rewrite(options));
    return pieces ? tw_view_pieces(arena, pieces, tw_start_program(arena, description, options))
                  : (tw_pieces_view){0};
}

static bool is_default(const tw_description *description, const uint32_t *setting) {
    for (uint32_t i = 0; i < description->options.count; i++)
        if (setting[i])
            return false;
    return true;
}

const tw_program *tw_compile_joined_setting(tw_arena *arena, tw_diagnostics *diagnostics,
                                            const tw_description *description,
                                            const tw_compile_options *options,
                                            const uint32_t *setting, const tw_program **naive) {
    const bool needs_all = tw_budget_chooses_scales(description);
    tw_pieces_view view = needs_all
                              ? (tw_pieces_view){0}
                              : view_for_setting(arena, diagnostics, description, options, setting);
    // A pack is sure to have only the defaults' fusions.
    if (needs_all ||
        (view.program && view.pieces->fusions.count && !is_default(description, setting)))
        view = tw_view_for_pack(arena, diagnostics, description, options);
    const tw_program *program =
        view.program ? tw_prove_setting(arena, &view, setting, options->prices_rewrites) : NULL;
    if (!program)
        return NULL;
    const tw_compile_options reference = {TW_SCHEDULE_NAIVE, .price_only = true,
                                          .only = program->plans->written};
    *naive = tw_compile_like(arena, diagnostics, &view, reference, (tw_as_joined){0});
    return *naive ? program : NULL;
}
