// A scenario has a level for each skip group, named repeat and resource of the frame: whether it
// runs, its turns, or its mips. A gate is open if its level is over its number.
#include "compiler/check/scenarios.h"

// In passes and cells, over all of a plan's scenarios.
#define EFFORT 60000
#define LEAST_SCENARIOS 8

typedef struct survey {
    tw_plan_checker *checker;
    void (*prove)(tw_plan_checker *);
    uint32_t count;
    uint32_t *least, *most;
    uint32_t left; // scenarios that may still be tried
} survey;

static uint32_t level_of(const tw_frame *frame, tw_gate_kind kind, uint32_t index) {
    return index + (kind == TW_GATE_SKIP ? 0 : frame->skip_groups.count) +
           (kind == TW_GATE_MIP ? frame->repeats.count : 0);
}

bool tw_pass_runs(const tw_plan_checker *checker, const tw_pass *pass) {
    for (uint32_t i = 0; i < pass->gates.count; i++) {
        tw_gate gate = pass->gates.items[i];
        if (checker->levels[level_of(checker->plan->written, gate.kind, gate.index)] <= gate.number)
            return false;
    }
    return true;
}

uint32_t tw_existing_mips(const tw_plan_checker *checker, uint32_t resource) {
    return checker->levels[level_of(checker->plan->written, TW_GATE_MIP, resource)];
}

bool tw_fixup_is_due(const tw_plan_checker *checker, const tw_step *step, const tw_fixup *fixup) {
    bool watched = !fixup->watchers.count;
    for (uint32_t i = 0; i < fixup->watchers.count; i++) {
        tw_pass_place place = fixup->watchers.items[i];
        const tw_step *later = &checker->plan->steps.items[place.step];
        watched |= tw_pass_runs(checker, later->passes.items[place.pass].declared);
    }
    return watched && !tw_pass_runs(checker, step->passes.items[fixup->pass].declared);
}

bool tw_step_is_recorded(const tw_plan_checker *checker, const tw_step *step) {
    for (uint32_t p = 0; p < step->passes.count; p++)
        if (tw_pass_runs(checker, step->passes.items[p].declared))
            return true;
    for (uint32_t i = 0; i < step->fixups.count; i++)
        if (step->fixups.items[i].kind == TW_FIXUP_RESOLVE &&
            tw_fixup_is_due(checker, step, &step->fixups.items[i]))
            return true;
    return false;
}

bool tw_command_is_left_out(const tw_plan_checker *checker, const tw_command *command) {
    return command->for_step &&
           !tw_step_is_recorded(checker, &checker->plan->steps.items[command->for_step - 1]);
}

const tw_value *tw_recorded_clear(const tw_plan_checker *checker, const tw_step *step,
                                  uint32_t attachment) {
    for (uint32_t i = 0; i < step->fixups.count; i++) {
        const tw_fixup *fixup = &step->fixups.items[i];
        if (fixup->attachment == attachment && tw_fixup_is_due(checker, step, fixup))
            return &fixup->value;
    }
    return &step->attachments.items[attachment].clear;
}

bool tw_fixup_transfers(const tw_plan_checker *checker, const tw_step *step,
                        const tw_fixup *fixup) {
    if (fixup->kind != TW_FIXUP_FILL || !tw_fixup_is_due(checker, step, fixup))
        return false;
    return fixup->attachment == TW_NONE ||
           (!tw_step_is_recorded(checker, step) &&
            step->attachments.items[fixup->attachment].store != TW_STORE_DONT_CARE);
}

static survey start_survey(tw_plan_checker *checker) {
    const tw_frame *frame = checker->plan->written;
    uint32_t count = level_of(frame, TW_GATE_MIP, frame->resources.count);
    survey all = {checker, NULL, count, TW_NEW(checker->arena, uint32_t, count),
                  TW_NEW(checker->arena, uint32_t, count)};
    for (uint32_t p = 0; p < frame->passes.count; p++) {
        for (uint32_t i = 0; i < frame->passes.items[p].gates.count; i++) {
            tw_gate gate = frame->passes.items[p].gates.items[i];
            uint32_t *most = &all.most[level_of(frame, gate.kind, gate.index)];
            *most = gate.number < *most ? *most : gate.number + 1;
        }
    }
    for (uint32_t r = 0; r < frame->resources.count; r++) {
        const tw_resource *resource = &frame->resources.items[r];
        uint32_t level = level_of(frame, TW_GATE_MIP, r);
        // Without a gate on them, fewer mips only leave less to prove.
        all.least[level] = all.most[level] ? resource->least_mips : resource->mips;
        all.most[level] = resource->mips;
    }
    checker->levels = TW_NEW(checker->arena, uint32_t, count);
    return all;
}

static void set_levels(const survey *all, const uint32_t *levels) {
    for (uint32_t i = 0; i < all->count; i++)
        all->checker->levels[i] = levels[i];
}

void tw_enter_extreme_scenario(tw_plan_checker *checker, bool most) {
    survey all = start_survey(checker);
    set_levels(&all, most ? all.most : all.least);
}

// Each scenario has an arena of its own, since there may be many.
static bool try_scenario(survey *all) {
    tw_plan_checker *checker = all->checker;
    if (!all->left || checker->failed)
        return false;
    all->left--;
    tw_arena scratch = {0}, *arena = checker->arena;
    checker->arena = &scratch;
    all->prove(checker);
    checker->arena = arena;
    tw_arena_free(&scratch);
    return true;
}

static void try_all(survey *all) {
    uint32_t *levels = all->checker->levels;
    set_levels(all, all->most);
    while (try_scenario(all)) {
        uint32_t i = 0;
        for (; i < all->count && levels[i] == all->least[i]; i++)
            levels[i] = all->most[i];
        if (i == all->count)
            return;
        levels[i]--;
    }
}

static void let_run(const survey *all, const tw_pass *pass) {
    for (uint32_t i = 0; i < pass->gates.count; i++) {
        tw_gate gate = pass->gates.items[i];
        uint32_t *level =
            &all->checker->levels[level_of(all->checker->plan->written, gate.kind, gate.index)];
        *level = gate.number < *level ? *level : gate.number + 1;
    }
}

// Pairs that lie close together come first, as they are the likeliest to share a resource.
static void try_pairs(survey *all) {
    const tw_frame *frame = all->checker->plan->written;
    for (uint32_t apart = 0; apart < frame->passes.count; apart++) {
        for (uint32_t p = 0; p + apart < frame->passes.count; p++) {
            const tw_pass *one = &frame->passes.items[p], *other = one + apart;
            set_levels(all, all->least);
            let_run(all, one);
            if (!one->gates.count || (apart && tw_pass_runs(all->checker, other)))
                continue;
            let_run(all, other);
            if (!try_scenario(all))
                return;
        }
    }
}

static void try_samples(survey *all) {
    set_levels(all, all->most);
    try_scenario(all);
    set_levels(all, all->least);
    try_scenario(all);
    for (uint32_t i = 0; i < all->count; i++) {
        if (all->least[i] == all->most[i])
            continue;
        set_levels(all, all->most);
        all->checker->levels[i] = all->least[i];
        if (!try_scenario(all))
            return;
    }
    try_pairs(all);
}

void tw_each_scenario(tw_plan_checker *checker, void (*prove)(tw_plan_checker *)) {
    survey all = start_survey(checker);
    all.prove = prove;
    all.left =
        LEAST_SCENARIOS + EFFORT / (1 + checker->plan->frame->passes.count + checker->cell_count);
    uint64_t total = 1;
    for (uint32_t i = 0; i < all.count && total <= all.left; i++)
        total *= all.most[i] - all.least[i] + 1;
    if (total <= all.left)
        try_all(&all);
    else
        try_samples(&all);
}
