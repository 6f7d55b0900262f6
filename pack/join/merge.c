#include "pack/join/merge.h"

#include "pack/join/attachments.h"

#include <string.h>

// Bins are aligned, so they fill about this share of GMEM, in percent.
#define GMEM_FILLED 90
#define LEAST_BIN_PIXELS 2048

// A lasting image that the pass draws to, and that `other`, which may be NULL, has no use for. A
// render pass that ran without the pass would load and store it for nothing.
static bool has_own_cache(const tw_joiner *joiner, const tw_joined_pass *pass,
                          const tw_joined_pass *other) {
    TW_JOIN_EACH (const tw_joined_use, use, pass->uses) {
        bool own = tw_use_has(use, TW_PACKED_WRITES) && tw_use_attaches(use) &&
                   tw_is_cache(tw_record_of(joiner, use->record.part));
        for (uint32_t i = 0; own && other && i < other->uses.count; i++)
            own = !tw_same_part(other->uses.items[i].record.part, use->record.part);
        if (own)
            return true;
    }
    return false;
}

static bool gates_allow(const tw_joiner *joiner, const tw_joined_pass *pass,
                        const tw_joined_pass *other) {
    if (tw_join_implies(other, pass))
        return true;
    TW_JOIN_EACH (const tw_packed_gate, gate, pass->gates)
        if (gate->kind == TW_PACKED_GATE_MIP && !tw_join_opens(other, *gate))
            return false;
    if (pass->record.skippable && !other->record.skippable && has_own_cache(joiner, pass, NULL))
        return false;
    return !has_own_cache(joiner, pass, other) || !has_own_cache(joiner, other, pass);
}

// The application must mean to move such passes apart, and a render area around both may be huge.
static bool replace_one_tile(const tw_joiner *joiner, const tw_joined_pass *a,
                             const tw_joined_pass *b) {
    for (uint32_t i = 0; i < 4; i++)
        if (!a->record.has_area || a->record.area[i] != b->record.area[i] ||
            a->record.area_fractions[i] != b->record.area_fractions[i])
            return false;
    TW_JOIN_EACH (const tw_joined_use, use, a->uses)
        TW_JOIN_EACH (const tw_joined_use, other, b->uses)
            if (use->traits.flags & other->traits.flags & TW_PACKED_REPLACES_AREA &&
                tw_same_part(use->record.part, other->record.part) &&
                tw_is_cache(tw_record_of(joiner, use->record.part)))
                return true;
    return false;
}

static const tw_part *map_of(const tw_joined_pass *pass, tw_packed_use_kind kind) {
    TW_JOIN_EACH (const tw_joined_use, use, pass->uses)
        if (use->record.kind == kind)
            return &use->record.part;
    return NULL;
}

// Pipelines can ignore shading rates, but a density map applies to all that is drawn.
static bool maps_agree(const tw_joined_pass *a, const tw_joined_pass *b, tw_packed_use_kind kind) {
    const tw_part *first = map_of(a, kind), *second = map_of(b, kind);
    if (first && second)
        return tw_same_part(*first, *second);
    return first == second || kind == TW_PACKED_USE_SHADING_RATE;
}

bool tw_join_may_merge(const tw_joiner *joiner, const tw_joined_pass *a, const tw_joined_pass *b) {
    if (a->kind != TW_PACKED_STEP_RASTER || b->kind != TW_PACKED_STEP_RASTER ||
        a->traits.never_merge || b->traits.never_merge || a->samples != b->samples)
        return false;
    const tw_part first = a->uses.items->record.part, second = b->uses.items->record.part;
    return first.layer_count == second.layer_count && tw_join_same_size(joiner, first, second) &&
           maps_agree(a, b, TW_PACKED_USE_SHADING_RATE) &&
           maps_agree(a, b, TW_PACKED_USE_DENSITY_MAP) && gates_allow(joiner, a, b) &&
           gates_allow(joiner, b, a) && !replace_one_tile(joiner, a, b);
}

bool tw_join_fits_tile(const tw_joiner *joiner, const tw_joined_step *step) {
    uint64_t colors = 0, depths = 0, bits = 0;
    TW_JOIN_EACH (const tw_joined_attachment, attachment, step->attachments) {
        if (attachment->record.resolve_target)
            continue;
        const bool depth = tw_join_is_depth(joiner, attachment->record.part);
        depths += depth;
        colors += !depth;
        bits += tw_traits_of(joiner, attachment->record.part)->tile_bits;
    }
    uint32_t level = 0;
    while (1u << level < tw_pass_in(joiner, step, 0)->samples)
        level++;
    const uint32_t limit = joiner->rules->tile_bits[level];
    return depths <= 1 && colors <= joiner->rules->most_colors && (!limit || bits <= limit);
}

static uint64_t bytes_a_pixel(const tw_joiner *joiner, tw_part part) {
    const tw_packed_resource *record = tw_record_of(joiner, part);
    return record->formats.count ? (uint64_t)record->samples * part.layer_count *
                                       TW_PACKED_AT(joiner->pack, formats, record->formats)->bytes
                                 : 0;
}

// An estimate, which leaves a wide margin where it decides whether a render pass stays on tile.
static uint64_t count_bins(const tw_joiner *joiner, tw_part part, uint64_t bytes) {
    const uint64_t room = (uint64_t)joiner->rules->gmem_bytes * GMEM_FILLED / 100;
    const uint64_t in_bin = room / (bytes ? bytes : 1);
    if (in_bin < LEAST_BIN_PIXELS)
        return UINT32_MAX;
    return ((uint64_t)tw_join_length(joiner, part, 0) * tw_join_length(joiner, part, 1) - 1) /
               in_bin +
           1;
}

// Attachments whose passes don't overlap share GMEM.
static uint64_t price_bins(const tw_joiner *joiner, const tw_joined_step *step) {
    const tw_part part = step->attachments.items->record.part;
    uint64_t total = 0, peak = 0, price = 0;
    TW_JOIN_EACH (const tw_joined_attachment, attachment, step->attachments) {
        uint64_t live = 0;
        TW_JOIN_EACH (const tw_joined_attachment, other, step->attachments)
            if (!other->record.resolve_target && other->first_pass <= attachment->first_pass &&
                attachment->first_pass <= other->last_pass)
                live += bytes_a_pixel(joiner, other->record.part);
        peak = live > peak ? live : peak;
        total +=
            attachment->record.resolve_target ? 0 : bytes_a_pixel(joiner, attachment->record.part);
    }
    if (count_bins(joiner, part, total) > joiner->rules->most_bins)
        return TW_JOIN_REFUSED;
    const uint64_t merged = count_bins(joiner, part, peak);
    for (uint32_t p = 0; p < step->passes.count; p++) {
        uint64_t bytes = 0;
        TW_JOIN_EACH (const tw_joined_use, use, tw_pass_in(joiner, step, p)->uses)
            bytes += tw_use_attaches(use) ? bytes_a_pixel(joiner, use->record.part) : 0;
        const uint64_t alone = count_bins(joiner, part, bytes);
        price += merged > alone ? (merged - alone) * joiner->rules->bin_price : 0;
    }
    return price;
}

uint64_t tw_join_price(tw_joiner *joiner, tw_joined_step *step) {
    const bool merges = step->passes.count > 1;
    if (!tw_join_attach(joiner, step) || (merges && !tw_join_fits_tile(joiner, step)))
        return TW_JOIN_REFUSED;
    const uint64_t bins = merges && joiner->rules->gmem_bytes ? price_bins(joiner, step) : 0;
    if (bins == TW_JOIN_REFUSED)
        return bins;
    tw_join_load_and_store(joiner, step);
    return tw_join_traffic(step) + bins;
}
