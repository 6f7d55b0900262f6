// Starts with a step for each pass, and keeps merging the steps that save most. Then it tries each
// merge that this ruled out: it breaks up the steps in the way, and merges what is left afresh.
#include "pack/join/attachments.h"
#include "pack/join/merge.h"
#include "pack/join/partition.h"
#include "pack/join/stages.h"

#include <string.h>

// A pass is tried with this many of the passes that last had each of its images on the tile.
#define NEIGHBOURS 4
// Past these, nothing more is merged; and no more merges are undone.
#define MERGING_EFFORT ((uint64_t)1 << 27)
#define IMPROVING_EFFORT ((uint64_t)1 << 22)

// Two passes that may gain by sharing a step.
typedef struct link {
    uint32_t a, b;
} link;

typedef TW_JOIN_LIST(link) links;

typedef struct scheduler {
    tw_joiner *joiner;
    tw_joined_partition apart, best, tried;
    links links, active;
    tw_joined_step trial;
    uint64_t *set, *loose;
    tw_joined_group *known; // prices, by the low bits of their keys
    uint32_t known_mask;
    bool needs_pieces; // a step is refused unless the pack has its passes' shaders for it
} scheduler;

static uint64_t price_anew(scheduler *s, const uint64_t *set) {
    const tw_joined_pass *passes = s->joiner->passes.items;
    s->trial.passes.count = 0;
    TW_EACH_MEMBER (pass, &s->apart, set) {
        tw_join_spend(s->joiner, s->trial.passes.count);
        TW_JOIN_EACH (const uint32_t, other, s->trial.passes)
            if (!tw_join_may_merge(s->joiner, &passes[*other], &passes[pass]))
                return TW_JOIN_REFUSED;
        *TW_JOIN_PUSH(s->joiner, &s->trial.passes) = pass;
    }
    const uint64_t price = tw_join_price(s->joiner, &s->trial);
    return price == TW_JOIN_REFUSED || !s->needs_pieces ||
                   tw_join_choose_pieces(s->joiner, &s->trial)
               ? price
               : TW_JOIN_REFUSED;
}

// The group that `s->set` would be, which has this key.
static tw_joined_group as_one(scheduler *s, uint64_t key) {
    tw_joined_group *known = &s->known[key & s->known_mask];
    if (known->key != key)
        *known = (tw_joined_group){key, price_anew(s, s->set)};
    return *known;
}

// False, changing nothing, if their groups can't share a step.
static bool merge(scheduler *s, tw_joined_partition *cut, link ends) {
    const tw_joined_group united = as_one(s, tw_join_span(cut, ends.a, ends.b, s->set).key);
    if (united.price != TW_JOIN_REFUSED)
        tw_join_unite(cut, s->set, united);
    return united.price != TW_JOIN_REFUSED;
}

static void add_link(scheduler *s, link ends) {
    if (as_one(s, tw_join_span(&s->apart, ends.a, ends.b, s->set).key).price != TW_JOIN_REFUSED)
        *TW_JOIN_PUSH(s->joiner, &s->links) = ends;
}

static void find_links(scheduler *s) {
    tw_joiner *joiner = s->joiner;
    tw_join_indices *users = TW_JOIN_NEW(joiner, tw_join_indices, joiner->cells.count);
    uint32_t *linked_to = TW_JOIN_NEW(joiner, uint32_t, joiner->passes.count);
    for (uint32_t p = 0; p < joiner->passes.count && joiner->effort < MERGING_EFFORT; p++) {
        TW_JOIN_EACH (const tw_joined_use, use, joiner->passes.items[p].uses) {
            tw_join_indices *earlier = &users[use->touches.items->cell];
            if (!use->on_tile)
                continue;
            for (uint32_t i = earlier->count; i && i + NEIGHBOURS > earlier->count; i--) {
                const uint32_t other = earlier->items[i - 1];
                if (other != p && linked_to[other] != p)
                    add_link(s, (link){other, p});
                linked_to[other] = p;
            }
            *TW_JOIN_PUSH(joiner, earlier) = p;
        }
    }
}

// Of the active links, which it prunes: steps that can't merge never will, once they have grown.
static const link *best_link(scheduler *s, const tw_joined_partition *cut) {
    const link *best = NULL;
    uint64_t most = 0;
    uint32_t kept = 0;
    TW_JOIN_EACH (const link, each, s->active) {
        if (cut->group_of[each->a] == cut->group_of[each->b])
            continue;
        const tw_joined_group apart = tw_join_span(cut, each->a, each->b, s->set);
        const uint64_t price = as_one(s, apart.key).price;
        if (price == TW_JOIN_REFUSED)
            continue;
        s->active.items[kept++] = *each;
        if (price < apart.price && apart.price - price > most) {
            best = &s->active.items[kept - 1];
            most = apart.price - price;
        }
    }
    s->active.count = kept;
    return best;
}

// Along the links that have a pass in `s->loose`.
static void merge_by_savings(scheduler *s, tw_joined_partition *cut) {
    s->active.count = 0;
    tw_join_spend(s->joiner, s->links.count);
    TW_JOIN_EACH (const link, each, s->links)
        if (tw_set_has(s->loose, each->a) || tw_set_has(s->loose, each->b))
            *TW_JOIN_PUSH(s->joiner, &s->active) = *each;
    for (const link *best; s->joiner->effort < MERGING_EFFORT && (best = best_link(s, cut));)
        merge(s, cut, *best);
}

// Gives `s->tried` the best groups but those that stand between the link's passes, whose members
// become loose.
static void break_up(scheduler *s, link ends) {
    const tw_joined_partition *best = &s->best;
    tw_join_span(best, ends.a, ends.b, s->loose);
    tw_join_copy_partition(&s->tried, &s->apart);
    for (uint32_t g = 0; g < s->joiner->passes.count; g++)
        if (best->group_of[g] == g && !tw_set_has(s->loose, g) &&
            best->groups[g].key != s->apart.groups[g].key)
            tw_join_unite(&s->tried, tw_members_of(best, g), best->groups[g]);
}

static void improve(scheduler *s) {
    const uint64_t end = s->joiner->effort + IMPROVING_EFFORT;
    for (uint32_t i = 0, failures = 0; failures < s->links.count && s->joiner->effort < end; i++) {
        const link ends = s->links.items[i % s->links.count];
        failures++;
        if (s->best.group_of[ends.a] == s->best.group_of[ends.b])
            continue;
        break_up(s, ends);
        if (!merge(s, &s->tried, ends))
            continue;
        merge_by_savings(s, &s->tried);
        if (s->tried.price >= s->best.price)
            continue;
        tw_join_copy_partition(&s->best, &s->tried);
        failures = 0;
    }
}

static void merge_in_order(scheduler *s) {
    for (uint32_t p = 1; p < s->joiner->passes.count && s->joiner->effort < MERGING_EFFORT; p++)
        merge(s, &s->best, (link){p - 1, p});
}

// False if some pass has no piece for the step that it is given.
static bool search(scheduler *s) {
    tw_joiner *joiner = s->joiner;
    tw_join_copy_partition(&s->best, &s->apart);
    memset(s->known, 0, (s->known_mask + 1) * sizeof *s->known);
    memset(s->loose, 0xFF, s->apart.words * sizeof *s->loose);
    if (joiner->rules->schedule == TW_PACKED_SCHEDULE_BEST) {
        if (!s->needs_pieces)
            find_links(s);
        merge_by_savings(s, &s->best);
        improve(s);
    } else if (joiner->rules->schedule == TW_PACKED_SCHEDULE_DECLARED) {
        merge_in_order(s);
    }
    joiner->steps.count = 0;
    tw_join_put_in_order(&s->best);
    tw_join_order_for_overlap(joiner);
    TW_JOIN_EACH (tw_joined_step, step, joiner->steps) {
        if (!tw_join_attach(joiner, step) || !tw_join_choose_pieces(joiner, step))
            return false;
    }
    return true;
}

bool tw_join_schedule(tw_joiner *joiner) {
    scheduler s = {joiner, tw_join_start_partition(joiner), .trial = {TW_PACKED_NONE}};
    s.set = TW_JOIN_NEW(joiner, uint64_t, s.apart.words);
    s.loose = TW_JOIN_NEW(joiner, uint64_t, s.apart.words);
    while (s.known_mask < 32 * joiner->passes.count)
        s.known_mask = 2 * s.known_mask + 1;
    s.known = TW_JOIN_NEW(joiner, tw_joined_group, s.known_mask + 1);
    for (uint32_t p = 0; p < joiner->passes.count; p++) {
        s.apart.groups[p].price = price_anew(&s, tw_members_of(&s.apart, p));
        s.apart.price += s.apart.groups[p].price;
        if (s.apart.groups[p].price == TW_JOIN_REFUSED)
            return false;
    }
    // The way to a step that has its pieces may lead through steps that don't.
    while (!search(&s)) {
        if (s.needs_pieces)
            return false;
        s.needs_pieces = true;
    }
    joiner->price = s.best.price;
    joiner->traffic = 0;
    TW_JOIN_EACH (const tw_joined_step, step, joiner->steps) {
        s.trial.passes = step->passes;
        tw_join_price(joiner, &s.trial);
        joiner->traffic += tw_join_traffic(&s.trial);
    }
    return true;
}
