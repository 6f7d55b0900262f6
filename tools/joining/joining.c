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

// Marks the pieces that the setting is joined from. If some are new, returns the most choices that
// one of their passes is now known to want, and otherwise 0.
static uint32_t mark_choices(const tw_pieces_view *view, const tw_setting *setting, bool *wanted) {
    tw_packed_found_plan found;
    char message[TW_PACKED_MESSAGE_SIZE];
    uint32_t most = 0;
    if (!tw_join_setting(view, setting->values, &found, message))
        return 0;
    for (uint32_t p = 0; p < found.tables.passes.count; p++) {
        uint32_t origin = found.pass_origins[p], count = 0;
        if (origin == TW_NONE || wanted[origin])
            continue;
        wanted[origin] = true;
        const tw_piece *piece = &view->program->pieces[origin];
        for (uint32_t k = 0; k < piece->choices; k++)
            count += wanted[origin - piece->choice + k];
        most = count > most ? count : most;
    }
    tw_packed_found_plan_free(&found);
    return most;
}

static void keep_wanted_choices(const trials *t, tw_program start) {
    tw_arena scratch = {0};
    const tw_pieces_view view = tw_view_pieces(&scratch, t->pieces, &start);
    bool *wanted = TW_NEW(&scratch, bool, view.program->plan_count), is_open = false;
    for (uint32_t i = 0; i < view.program->plan_count; i++)
        is_open |= view.program->pieces[i].choices > 2;
    // The more choices a pass wants, the rarer is each, so the longer it takes to meet them all.
    uint64_t seed = t->pieces->seed;
    for (uint32_t i = 0, end = t->settings.count; is_open && i < end; i++) {
        const tw_setting setting = i < t->settings.count
                                       ? t->settings.items[i]
                                       : tw_random_setting(t->pieces->description, &seed);
        uint32_t further = i + TRIES_FOR_EACH_CHOICE * mark_choices(&view, &setting, wanted);
        end = further > end && further <= t->settings.count + MOST_FURTHER_SETTINGS ? further : end;
    }
    tw_keep_choices(view.program, wanted);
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
    keep_wanted_choices(t, *start);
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

const tw_program *tw_compile_joined_setting(tw_arena *arena, tw_diagnostics *diagnostics,
                                            const tw_description *description,
                                            const tw_compile_options *options,
                                            const uint32_t *setting, const tw_program **naive) {
    bool needs_all = tw_budget_chooses_scales(description);
    trials t = {tw_find_pieces(arena, diagnostics, description, options->scan,
                               options->scan_context, needs_all ? NULL : setting,
                               tw_may_rewrite(options))};
    if (!t.pieces)
        return NULL;
    const tw_pieces_view view =
        needs_all ? settle(&t, options)
                  : tw_view_pieces(arena, t.pieces, tw_start_program(arena, description, options));
    const tw_program *program =
        view.program ? tw_prove_setting(arena, &view, setting, options->prices_rewrites) : NULL;
    if (!program)
        return NULL;
    const tw_compile_options reference = {TW_SCHEDULE_NAIVE, .price_only = true,
                                          .only = program->plans->written};
    *naive = tw_compile_like(arena, diagnostics, &view, reference, (tw_named_steps){0});
    return *naive ? program : NULL;
}
