// Settings are tried by how many options they change. Where there are too many for that to end, a
// descent follows, which keeps making the change that leaves the fewest faults.
#include "runtime/base/nearest.h"

#include <string.h>

#define EXACT_TRIALS 4096u
#define DESCENT_TRIALS 32768u

typedef struct search {
    const tw_packed *pack;
    const tw_result *refusals;
    const bool *fixed;
    const uint32_t *wanted;
    uint32_t *trial, *best;
    uint32_t trials_left;
    uint32_t faults; // of `best`
    uint64_t distance;
} search;

static uint32_t count_faults(const search *s, const uint32_t *values) {
    const tw_packed *pack = s->pack;
    uint32_t faults = 0;
    for (uint32_t i = 0; i < pack->rules.count; i++)
        faults += tw_packed_decide(pack, pack->rules.items[i].holds, values) == TW_PACKED_NONE;
    for (uint32_t i = 0; s->refusals && i < pack->selectors.count; i++) {
        const uint32_t plan = tw_packed_decide(pack, pack->selectors.items[i].plan, values);
        faults += plan != TW_PACKED_NONE && s->refusals[plan];
    }
    return faults;
}

// First by how many options differ, then by how far apart their values are listed.
static uint64_t distance_of_trial(const search *s) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < s->pack->options.count; i++) {
        const uint32_t a = s->trial[i], b = s->wanted[i];
        if (a != b)
            sum += ((uint64_t)1 << 32) + tw_rt_max(a, b) - tw_rt_min(a, b);
    }
    return sum;
}

static void copy(const search *s, uint32_t *to, const uint32_t *from) {
    memcpy(to, from, s->pack->options.count * sizeof *to);
}

// Between equals, the last option in which they differ decides.
static bool trial_comes_first(const search *s) {
    uint32_t i = s->pack->options.count;
    while (i && s->trial[i - 1] == s->best[i - 1])
        i--;
    return i && s->trial[i - 1] < s->best[i - 1];
}

static void judge_trial(search *s) {
    s->trials_left--;
    const uint32_t faults = count_faults(s, s->trial);
    if (faults > s->faults)
        return;
    const uint64_t distance = distance_of_trial(s);
    if (faults == s->faults &&
        (distance == s->distance ? !trial_comes_first(s) : distance > s->distance))
        return;
    s->faults = faults;
    s->distance = distance;
    copy(s, s->best, s->trial);
}

// Judges each way to change `count` more options of the trial, from `first` on.
static void try_changes(search *s, uint32_t first, uint32_t count) {
    if (count == 0) {
        judge_trial(s);
        return;
    }
    for (uint32_t i = first; i < s->pack->options.count && s->trials_left; i++) {
        const uint32_t kept = s->trial[i], values = s->pack->options.items[i].values.count;
        for (uint32_t value = 0; !s->fixed[i] && value < values && s->trials_left; value++) {
            s->trial[i] = value;
            if (value != kept)
                try_changes(s, i + 1, count - 1);
        }
        s->trial[i] = kept;
    }
}

// True if the answer is final: it has found a setting, or tried them all.
static bool search_exactly(search *s) {
    s->trials_left = EXACT_TRIALS + 1;
    copy(s, s->trial, s->wanted);
    for (uint32_t count = 0; s->faults && s->trials_left; count++) {
        const uint32_t before = s->trials_left;
        try_changes(s, 0, count);
        if (s->trials_left == before)
            return true;
    }
    return s->faults == 0;
}

// Two changes at once get past a rule that ties one option to another.
static void descend(search *s) {
    s->trials_left = DESCENT_TRIALS;
    for (uint32_t count = 1; count <= 2 && s->faults && s->trials_left;) {
        const uint32_t before = s->faults;
        copy(s, s->trial, s->best);
        try_changes(s, 0, count);
        count = s->faults < before ? 1 : count + 1;
    }
}

static void undo_needless_changes(const search *s) {
    for (uint32_t i = 0; i < s->pack->options.count; i++) {
        const uint32_t taken = s->best[i];
        s->best[i] = s->wanted[i];
        if (taken != s->wanted[i] && count_faults(s, s->best))
            s->best[i] = taken;
    }
}

bool tw_rt_find_nearest_setting(const tw_packed *pack, const tw_result *refusals, const bool *fixed,
                                const uint32_t *wanted, uint32_t *trial, uint32_t *nearest) {
    search s = {pack, refusals, fixed, wanted, trial, nearest, .faults = UINT32_MAX};
    if (search_exactly(&s))
        return s.faults == 0;
    descend(&s);
    if (s.faults) { // start again from the defaults, which break no rule
        for (uint32_t i = 0; i < pack->options.count; i++)
            nearest[i] = fixed[i] ? wanted[i] : 0;
        s.faults = count_faults(&s, nearest);
        s.distance = UINT64_MAX;
        descend(&s);
    }
    if (s.faults == 0)
        undo_needless_changes(&s);
    return s.faults == 0;
}
