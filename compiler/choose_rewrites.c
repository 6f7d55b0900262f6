// Every `own-pixel` is made at first, since it only lets more passes merge. Each other rewrite is
// tried in turn, and kept if the best schedule is then cheaper. What the last schedule has no use
// for is undone.
#include "compiler/choose_rewrites.h"

#include "compiler/choose_schedule.h"
#include "compiler/model/edit.h"
#include "compiler/prepare/prepare.h"
#include "compiler/rewrite/full_scale.h"
#include "compiler/rewrite/rewrite.h"

// The passes scheduled over all trials of one kind.
#define PASS_BUDGET 600
#define LEAST_TRIALS 2

static const tw_rewriter *const rewriters[TW_REWRITE_KIND_COUNT] = {
    [TW_OWN_PIXEL] = &tw_own_pixel_rewriter,
    [TW_NO_COPY] = &tw_no_copy_rewriter,
    [TW_FROM_SOURCE] = &tw_from_source_rewriter,
    [TW_RESOLVE_ON_TILE] = &tw_resolve_on_tile_rewriter,
    [TW_SHARED_SLOT] = &tw_shared_slot_rewriter,
    [TW_FUSED] = &tw_fused_rewriter,
};

static void retrace(tw_work *work) {
    tw_drop_unused_resources(work);
    tw_trace_dataflow(work);
}

const tw_work *tw_rewrite_work(tw_arena *arena, const tw_work *prepared, tw_rewrites *rewrites) {
    tw_work *work = tw_copy_work(arena, prepared);
    tw_rewrites made = {0};
    TW_EACH (const tw_rewrite, rewrite, *rewrites)
        if (rewrite->kind == TW_OWN_PIXEL && tw_own_pixel_rewriter.apply(work, rewrite))
            *TW_PUSH(arena, &made) = *rewrite;
    tw_add_snapshots(work);
    retrace(work);
    TW_EACH (const tw_rewrite, rewrite, *rewrites) {
        if (rewrite->kind == TW_OWN_PIXEL || !rewriters[rewrite->kind]->apply(work, rewrite))
            continue;
        *TW_PUSH(arena, &made) = *rewrite;
        retrace(work);
    }
    *rewrites = made;
    return work;
}

static tw_draft best_with(tw_arena *arena, const tw_work *prepared, const tw_sizing *sizing,
                          tw_rewrites rewrites) {
    const tw_work *work = tw_rewrite_work(arena, prepared, &rewrites);
    tw_draft draft = tw_choose_schedule(arena, work, sizing, TW_SCHEDULE_BEST);
    draft.plan.rewrites = rewrites;
    return draft;
}

// Bins have a price too, but a rewrite never adds traffic to save them.
static bool is_cheaper(const tw_plan *plan, const tw_plan *other) {
    return plan->traffic_bytes < other->traffic_bytes &&
           plan->traffic_bytes + plan->bin_price < other->traffic_bytes + other->bin_price;
}

static tw_rewrites all_but(tw_arena *arena, tw_rewrites rewrites, const tw_rewrite *left_out) {
    tw_rewrites rest = {0};
    TW_EACH (const tw_rewrite, rewrite, rewrites)
        if (rewrite != left_out)
            *TW_PUSH(arena, &rest) = *rewrite;
    return rest;
}

static bool is_no_dearer(const tw_plan *plan, const tw_plan *other) {
    return plan->traffic_bytes <= other->traffic_bytes &&
           plan->traffic_bytes + plan->bin_price <= other->traffic_bytes + other->bin_price;
}

static bool suits_its_slots(tw_arena *arena, const tw_plan *plan) {
    TW_EACH (tw_rewrite, rewrite, plan->rewrites)
        if (rewrite->kind == TW_SHARED_SLOT &&
            !tw_shared_slot_rewriter.settle(arena, plan, rewrite))
            return false;
    return true;
}

// Takes these rewrites in place of the best draft's, if their plan `wins` against its.
static bool try_instead(const tw_work *prepared, tw_rewrites rewrites,
                        bool wins(const tw_plan *, const tw_plan *), tw_draft *best) {
    tw_arena scratch = {0};
    const tw_draft tried = best_with(&scratch, prepared, best->sizing, rewrites);
    const bool taken = wins(&tried.plan, &best->plan) && suits_its_slots(&scratch, &tried.plan);
    if (taken) {
        const tw_work *work = tw_rewrite_work(best->arena, prepared, &rewrites);
        *best = tw_redraft(best->arena, work, &tried, rewrites);
    }
    tw_arena_free(&scratch);
    return taken;
}

// Each set is tried whole, and then without each member in turn. A plan that has a guest in the
// screen needs a stand-in, so that comes last.
static void try_slots(const tw_work *prepared, uint32_t trials, tw_draft *best) {
    tw_arena *arena = best->arena;
    uint32_t prunings = 2 * trials;
    for (int on_screen = 0; on_screen <= !prepared->stands_in; on_screen++) {
        const tw_rewrite_sets sets =
            tw_propose_slots(arena, best->work, &best->plan, on_screen, trials);
        TW_EACH (const tw_rewrites, set, sets) {
            tw_rewrites more = all_but(arena, best->plan.rewrites, NULL);
            const uint32_t kept = more.count;
            TW_EACH (const tw_rewrite, rewrite, *set)
                *TW_PUSH(arena, &more) = *rewrite;
            if (!try_instead(prepared, more, is_cheaper, best))
                continue;
            const tw_rewrites *now = &best->plan.rewrites;
            for (uint32_t i = now->count; i-- > kept && now->count > kept + 1 && prunings;
                 prunings--)
                try_instead(prepared, all_but(arena, *now, &now->items[i]), is_no_dearer, best);
        }
    }
}

static bool suits_scales(const tw_rewrite *rewrite, const tw_sizing *sizing) {
    return rewrite->kind != TW_NO_COPY || tw_is_full_scale(sizing, *rewrite->subjects.items);
}

static void try_kind(const tw_work *prepared, tw_rewrite_kind kind, tw_draft *best) {
    tw_arena *arena = best->arena;
    const uint32_t trials = LEAST_TRIALS + PASS_BUDGET / (prepared->nodes.count + 1);
    if (kind == TW_SHARED_SLOT) {
        try_slots(prepared, trials, best);
        return;
    }
    const tw_rewrites proposed = rewriters[kind]->propose(arena, best->work);
    for (uint32_t i = 0; i < proposed.count && i < trials; i++) {
        tw_rewrites more = all_but(arena, best->plan.rewrites, NULL);
        *TW_PUSH(arena, &more) = proposed.items[i];
        if (suits_scales(&proposed.items[i], best->sizing))
            try_instead(prepared, more, is_cheaper, best);
    }
}

tw_rewrites tw_settle_rewrites(tw_arena *arena, const tw_plan *plan, tw_rewrites rewrites) {
    tw_rewrites used = {0};
    TW_EACH (tw_rewrite, rewrite, rewrites) {
        rewrite->id = rewriters[rewrite->kind]->id;
        if (rewriters[rewrite->kind]->settle(arena, plan, rewrite) || rewrite->kind != TW_OWN_PIXEL)
            *TW_PUSH(arena, &used) = *rewrite;
    }
    return used;
}

// ---- Fusions, each of which may make way for more ----

static uint32_t step_running(const tw_plan *plan, uint32_t index) {
    for (uint32_t s = 0; s < plan->steps.count; s++)
        TW_EACH (const tw_plan_pass, pass, plan->steps.items[s].passes)
            for (uint32_t m = 0; m < tw_members_of(pass).count; m++)
                if (tw_members_of(pass).items[m].index == index)
                    return s;
    return TW_NONE;
}

// Whether a rewrite of a kind that changes attachments has the pass.
static bool is_taken(const tw_plan *plan, uint32_t index) {
    TW_EACH (const tw_rewrite, rewrite, plan->rewrites)
        TW_EACH (const uint32_t, pass, rewrite->passes)
            if (*pass == index && rewrite->kind != TW_OWN_PIXEL && rewrite->kind != TW_FUSED)
                return true;
    return false;
}

// The first that is not in `tried`, which then has it; or NULL. Passes that share a render pass
// have nothing to gain.
static const tw_rewrite *next_fusion(tw_arena *arena, const tw_work *work, const tw_plan *plan,
                                     tw_table *tried) {
    const tw_rewrites proposed = tw_fused_rewriter.propose(arena, work);
    TW_EACH (const tw_rewrite, rewrite, proposed) {
        const uint32_t *passes = rewrite->passes.items;
        if (step_running(plan, passes[0]) != step_running(plan, passes[1]) &&
            !is_taken(plan, passes[0]) && !is_taken(plan, passes[1]) &&
            tw_table_add(arena, tried, tw_hash_bytes(passes, 2 * sizeof *passes), rewrite))
            return rewrite;
    }
    return NULL;
}

// The best draft's rewrites, and then every fusion that can be made after them.
static tw_rewrites with_all_fusions(const tw_draft *best) {
    tw_arena *arena = best->arena;
    tw_rewrites all = all_but(arena, best->plan.rewrites, NULL);
    tw_table tried = {0};
    tw_work *work = tw_copy_work(arena, best->work);
    retrace(work);
    for (const tw_rewrite *next; (next = next_fusion(arena, work, &best->plan, &tried));
         retrace(work))
        if (tw_fused_rewriter.apply(work, next))
            *TW_PUSH(arena, &all) = *next;
    return all;
}

// Where there are too many to try in turn, they are first tried all at once.
static void try_fusions(const tw_work *prepared, tw_draft *best) {
    tw_arena *arena = best->arena;
    uint32_t trials = LEAST_TRIALS + PASS_BUDGET / (prepared->nodes.count + 1);
    if (!next_fusion(arena, best->work, &best->plan, &(tw_table){0}))
        return;
    const tw_rewrites all = with_all_fusions(best);
    if (all.count - best->plan.rewrites.count > trials)
        try_instead(prepared, all, is_cheaper, best);
    tw_table tried = {0};
    for (const tw_rewrite *next;
         trials && (next = next_fusion(arena, best->work, &best->plan, &tried)); trials--) {
        tw_rewrites more = all_but(arena, best->plan.rewrites, NULL);
        *TW_PUSH(arena, &more) = *next;
        try_instead(prepared, more, is_cheaper, best);
    }
}

// The draft must still have every `own-pixel`.
static tw_unfused_list list_unfused(const tw_draft *draft) {
    const tw_plan *plan = &draft->plan;
    const tw_unfused_list all = tw_find_unfused(draft->arena, draft->work);
    tw_unfused_list apart = {0};
    TW_EACH (tw_unfused, each, all) {
        if (!each->reason)
            each->reason = is_taken(plan, each->writer) || is_taken(plan, each->reader)
                               ? "one of them is changed by another rewrite"
                               : "no plan with one shader was found to have less traffic";
        if (step_running(plan, each->writer) != step_running(plan, each->reader))
            *TW_PUSH(draft->arena, &apart) = *each;
    }
    return apart;
}

// Undoing an `own-pixel` that no render pass serves changes neither the nodes nor the traffic.
static tw_draft settle(const tw_work *prepared, const tw_draft *draft) {
    tw_rewrites used = tw_settle_rewrites(draft->arena, &draft->plan, draft->plan.rewrites);
    const tw_work *work = tw_rewrite_work(draft->arena, prepared, &used);
    return tw_redraft(draft->arena, work, draft, used);
}

static uint64_t traffic_without(const tw_work *prepared, const tw_sizing *sizing,
                                tw_rewrites rewrites, const tw_rewrite *left_out) {
    tw_arena scratch = {0};
    const uint64_t bytes =
        best_with(&scratch, prepared, sizing, all_but(&scratch, rewrites, left_out))
            .plan.traffic_bytes;
    tw_arena_free(&scratch);
    return bytes;
}

void tw_price_rewrites(const tw_work *prepared, const tw_sizing *sizing, tw_rewrites rewrites) {
    const uint64_t with = rewrites.count ? traffic_without(prepared, sizing, rewrites, NULL) : 0;
    TW_EACH (tw_rewrite, rewrite, rewrites) {
        const uint64_t without = traffic_without(prepared, sizing, rewrites, rewrite);
        rewrite->saved_bytes = without > with ? without - with : 0;
    }
}

// The best draft of one form of the frame.
typedef struct choice {
    const tw_work *prepared;
    tw_draft draft;
    tw_unfused_list unfused;
} choice;

static choice choose(tw_arena *arena, const tw_work *prepared, const tw_sizing *sizing,
                     bool lists_unfused) {
    choice made = {prepared, best_with(arena, prepared, sizing,
                                       tw_own_pixel_rewriter.propose(arena, prepared))};
    tw_draft *best = &made.draft;
    for (tw_rewrite_kind kind = TW_OWN_PIXEL + 1; kind < TW_FUSED; kind++)
        try_kind(prepared, kind, best);
    try_fusions(prepared, best);
    made.unfused = lists_unfused ? list_unfused(best) : (tw_unfused_list){0};
    if (!best->plan.rewrites.count)
        return made;
    *best = settle(prepared, best);
    if (!best->plan.rewrites.count && best->plan.proven && !prepared->platform->gmem.bytes)
        return made;
    const tw_draft as_written = best_with(arena, prepared, sizing, (tw_rewrites){0});
    if (!is_cheaper(&best->plan, &as_written.plan))
        *best = as_written;
    return made;
}

static void try_form(const tw_work *form, bool lists_unfused, choice *best) {
    const choice tried = choose(best->draft.arena, form, best->draft.sizing, lists_unfused);
    if (tried.draft.plan.rewrites.count && is_cheaper(&tried.draft.plan, &best->draft.plan))
        *best = tried;
}

// A plan has one stand-in. So callbacks are widened only where the plan that an application gets
// without asking for that can be the stand-in, and loses nothing.
tw_draft tw_choose_rewrites(tw_arena *arena, const tw_work *prepared, const tw_sizing *sizing,
                            uint32_t how) {
    const bool prices = how & TW_PRICES_REWRITES;
    choice best = choose(arena, prepared, sizing, prices);
    const tw_work *full =
        prepared->stands_in ? NULL : tw_line_up_at_full_scale(arena, prepared, sizing);
    if (full)
        try_form(full, prices, &best);
    if (how & TW_MAY_WIDEN_CALLBACKS && !tw_needs_stand_in(&best.draft.plan) &&
        tw_has_callback_to_widen(prepared)) {
        for (int i = 0; i <= (full != NULL); i++) {
            tw_work *form = tw_copy(arena, i ? full : prepared, sizeof *form);
            form->may_widen_callbacks = true;
            try_form(form, prices, &best);
        }
    }
    if (prices)
        tw_price_rewrites(best.prepared, sizing, best.draft.plan.rewrites);
    best.draft.plan.unfused = best.unfused;
    return best.draft;
}
