// `fused`: a fusion's piece takes the place of its members' own, in a setting where their uses
// stand to each other as they did when the compiler fused them. The rules for fusing are the
// compiler's.
#include "pack/join/dataflow.h"
#include "pack/join/stages.h"
#include "pack/join/trials.h"

#include <string.h>

// A fusion's piece, and the setting's pass for each of its own.
typedef struct match {
    tw_joiner *joiner;
    uint32_t piece, count;
    const tw_packed_step *step;
    const tw_packed_pass *records;
    uint32_t passes[TW_PACKED_MAX_CAPTURES];
} match;

static const tw_joined_pass *member_at(const match *m, uint32_t member) {
    return &m->joiner->passes.items[m->passes[member]];
}

// Or the count of members.
static uint32_t member_of(const match *m, uint32_t pass) {
    uint32_t member = 0;
    while (member < m->count && m->passes[member] != pass)
        member++;
    return member;
}

// Passes that share a render pass have nothing to gain.
static bool find_members(match *m) {
    const tw_joiner *joiner = m->joiner;
    const tw_packed_pass_traits *traits = TW_PACKED_AT(joiner->pack, pass_traits, m->step->passes);
    bool are_apart = false;
    for (m->count = 0; m->count < m->step->passes.count; m->count++) {
        uint32_t p = 0;
        while (p < joiner->passes.count &&
               joiner->passes.items[p].piece + 1 != traits[m->count].written)
            p++;
        tw_join_spend(m->joiner, p);
        if (p == joiner->passes.count || member_of(m, p) < m->count)
            return false;
        const tw_joined_pass *pass = &joiner->passes.items[m->passes[m->count] = p];
        if (pass->uses.count != m->records[m->count].member_uses.count || pass->gates.count ||
            pass->riders.count || pass->kind != m->step->kind)
            return false;
        are_apart |= pass->step != member_at(m, 0)->step;
    }
    return are_apart;
}

static tw_packed_member_traits describe(const match *m, const tw_joined_use *use) {
    const tw_joiner *joiner = m->joiner;
    const tw_packed_resource *image = tw_record_of(joiner, use->record.part);
    tw_packed_member_traits found = {0};
    for (uint32_t member = 0, number = 1; member < m->count && !found.image; member++) {
        tw_join_spend(m->joiner, member_at(m, member)->uses.count);
        TW_JOIN_EACH (const tw_joined_use, other, member_at(m, member)->uses) {
            if (!found.image && (tw_use_has(other, TW_PACKED_WRITES) || tw_use_attaches(other)) &&
                tw_parts_overlap(other->record.part, use->record.part))
                found.image = number;
            number++;
        }
    }
    if (!found.image)
        return found;
    found.flags = use->traits.flags & TW_PACKED_FLOW_FLAGS;
    found.like_screen = image->like_screen;
    if (!tw_use_has(use, TW_PACKED_READS))
        return found;
    bool is_fresh =
        image->role == TW_PACKED_ROLE_TEMPORARY || image->role == TW_PACKED_ROLE_EXPORTED;
    TW_JOIN_EACH (const tw_joined_touch, touch, use->touches)
        is_fresh &= joiner->versions.items[touch->seen].writer == TW_PACKED_NONE;
    found.writer = member_of(m, tw_join_writer_of(joiner, use));
    if (found.writer == m->count)
        found.writer = is_fresh ? TW_PACKED_FROM_NOTHING : TW_PACKED_FROM_ELSEWHERE;
    found.has_contents = use->has_contents;
    return found;
}

// A frame that leaves out a later pass with gates keeps what that would have replaced.
static bool may_vanish(const match *m, uint32_t member, const tw_joined_use *output) {
    const tw_joiner *joiner = m->joiner;
    TW_JOIN_EACH (const tw_joined_touch, touch, output->touches) {
        const tw_joined_version *version = &joiner->versions.items[touch->left];
        TW_JOIN_EACH (const uint32_t, reader, version->readers)
            if (member_of(m, *reader) == m->count)
                return false;
        if (version->is_result)
            return false;
    }
    tw_join_spend(m->joiner, joiner->passes.count);
    for (uint32_t p = m->passes[member] + 1; p < joiner->passes.count; p++)
        TW_JOIN_EACH (const tw_joined_use, use, joiner->passes.items[p].uses)
            if (joiner->passes.items[p].gates.count && tw_use_has(use, TW_PACKED_WRITES) &&
                tw_parts_overlap(use->record.part, output->record.part))
                return false;
    return true;
}

static bool uses_agree(const match *m) {
    const tw_packed *pack = m->joiner->pack;
    const tw_joined_use *sized = NULL;
    for (uint32_t member = 0; member < m->count; member++) {
        const tw_packed_range range = m->records[member].member_uses;
        for (uint32_t u = 0; u < range.count; u++) {
            const tw_joined_use *use = &member_at(m, member)->uses.items[u];
            const tw_packed_member_use *fused = TW_PACKED_AT(pack, member_uses, range) + u;
            const tw_packed_member_traits *wanted = TW_PACKED_AT(pack, member_traits, range) + u;
            tw_packed_member_traits found = describe(m, use);
            sized = sized || !wanted->lines_up ? sized : use;
            found.lines_up = wanted->lines_up &&
                             tw_join_same_size(m->joiner, use->record.part, sized->record.part);
            if (memcmp(&found, wanted, sizeof found) != 0 || use->record.guest ||
                (fused->clear_row &&
                 (fused->clear_source != use->record.clear_source ||
                  memcmp(&fused->clear, &use->record.clear, sizeof fused->clear) != 0)) ||
                (fused->use == TW_PACKED_NONE && tw_use_has(use, TW_PACKED_WRITES) &&
                 !may_vanish(m, member, use)))
                return false;
        }
    }
    return true;
}

// By pass: it is no member, and must run after one. NULL if one must run between two.
static const bool *find_followers(const match *m) {
    tw_joiner *joiner = m->joiner;
    bool *follows = TW_JOIN_NEW(joiner, bool, joiner->passes.count);
    for (uint32_t p = 0; p < joiner->passes.count; p++) {
        const bool is_member = member_of(m, p) < m->count;
        tw_join_spend(joiner, joiner->passes.items[p].predecessors.count);
        TW_JOIN_EACH (const uint32_t, earlier, joiner->passes.items[p].predecessors)
            follows[p] |= follows[*earlier] || (!is_member && member_of(m, *earlier) < m->count);
        if (is_member && follows[p])
            return NULL;
    }
    return follows;
}

// Each of the carrier's uses is of the image that its members' have. False if those differ.
static bool gather_uses(const match *m, tw_joined_pass *fused) {
    tw_joiner *joiner = m->joiner;
    const tw_packed *pack = joiner->pack;
    const tw_packed_range own = fused->record.uses;
    tw_joined_use *uses = fused->uses.items = TW_JOIN_NEW(joiner, tw_joined_use, own.count);
    fused->uses.capacity = own.count;
    for (uint32_t member = 0; member < m->count; member++) {
        const tw_packed_range range = m->records[member].member_uses;
        for (uint32_t u = 0; u < range.count; u++) {
            const tw_joined_use *old = &member_at(m, member)->uses.items[u];
            const uint32_t heir = TW_PACKED_AT(pack, member_uses, range)[u].use;
            if (heir == TW_PACKED_NONE)
                continue;
            if (uses[heir].record.part.mip_count) {
                if (!tw_same_part(uses[heir].record.part, old->record.part))
                    return false;
                continue;
            }
            uses[heir] = (tw_joined_use){pack->uses.items[own.first + heir],
                                         pack->use_traits.items[own.first + heir], old->source};
            uses[heir].record.part = old->record.part;
            uses[heir].record.clear = old->record.clear;
            uses[heir].record.clear_source = old->record.clear_source;
            uses[heir].on_tile = tw_use_attaches(&uses[heir]);
            fused->uses.count += uses[heir].record.kind != TW_PACKED_USE_RESOLVE;
        }
    }
    return fused->uses.count == own.count &&
           (fused->kind != TW_PACKED_STEP_RASTER || (own.count && tw_use_attaches(uses)));
}

// What must follow a member goes after the fused pass, and the rest of what lay between before it.
static void take_their_place(const match *m, const bool *follows, tw_joined_pass fused) {
    tw_joiner *joiner = m->joiner;
    const tw_joined_pass *old = joiner->passes.items;
    const uint32_t count = joiner->passes.count;
    uint32_t last = 0;
    for (uint32_t member = 0; member < m->count; member++)
        last = m->passes[member] > last ? m->passes[member] : last;
    tw_joined_pass *next = joiner->passes.items = TW_JOIN_NEW(joiner, tw_joined_pass, count);
    joiner->passes.capacity = count;
    joiner->passes.count = count - m->count + 1;
    for (uint32_t p = 0; p < last; p++)
        if (!follows[p] && member_of(m, p) == m->count)
            *next++ = old[p];
    *next++ = fused;
    for (uint32_t p = 0; p < count; p++)
        if (p > last || follows[p])
            *next++ = old[p];
}

static bool matches(tw_joiner *joiner, uint32_t piece, match *m) {
    const tw_packed *pack = joiner->pack;
    const tw_packed_range steps = pack->plans.items[piece].steps;
    if (!steps.count || TW_PACKED_AT(pack, steps, steps)->passes.count < 2)
        return false;
    *m = (match){joiner, piece, .step = TW_PACKED_AT(pack, steps, steps)};
    m->records = TW_PACKED_AT(pack, passes, m->step->passes);
    return find_members(m) && uses_agree(m);
}

static bool fuse(const match *m) {
    tw_joiner *joiner = m->joiner;
    tw_joined_pass fused = {.piece = m->piece,
                            .choice = m->piece,
                            .kind = m->step->kind,
                            .samples = m->step->samples,
                            .views = m->step->views};
    for (uint32_t member = 0; member < m->count; member++) {
        tw_packed_pass *record =
            member + 1 < m->count ? TW_JOIN_PUSH(joiner, &fused.riders) : &fused.record;
        *record = m->records[member];
        record->takes_area &= member_at(m, member)->record.takes_area;
    }
    const bool *follows = find_followers(m);
    if (!follows || !gather_uses(m, &fused))
        return false;
    take_their_place(m, follows, fused);
    tw_join_trace(joiner);
    return true;
}

// A run of the pack's plans.
typedef struct span {
    uint32_t first, end;
} span;

// The pack has the longest first.
static bool fuse_all(tw_joiner *joiner, void *context) {
    const span *pieces = context;
    bool fused = false;
    match m;
    for (uint32_t piece = pieces->first; piece < pieces->end && !tw_join_is_spent(joiner); piece++)
        fused |= matches(joiner, piece, &m) && fuse(&m);
    return fused;
}

// All at once, and then each that still matches.
void tw_join_try_fusions(tw_joiner *joiner) {
    span all = {0, joiner->pack->member_traits.count ? joiner->pack->plans.count : 0};
    uint32_t count = 0;
    match m;
    for (uint32_t piece = all.end; piece--;) {
        if (matches(joiner, piece, &m)) {
            all.first = piece;
            count++;
        }
    }
    if (count > 1)
        tw_join_try(joiner, fuse_all, &all);
    for (uint32_t piece = all.first; count && piece < all.end && joiner->trials; piece++)
        if (matches(joiner, piece, &m))
            tw_join_try(joiner, fuse_all, &(span){piece, piece + 1});
}
