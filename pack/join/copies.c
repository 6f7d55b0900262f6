// Removes the copies whose source can be rendered straight into their target, or read in its place.
#include "pack/join/stages.h"

typedef struct removal {
    tw_joiner *joiner;
    uint32_t copy;
    tw_part from, to;
    tw_joined_use *first; // of the source
    uint32_t first_pass, last_pass;
} removal;

static bool same_pixels(const removal *r) {
    const tw_packed_resource *source = tw_record_of(r->joiner, r->from);
    const tw_packed_resource *target = tw_record_of(r->joiner, r->to);
    if (!source->formats.count != !target->formats.count || source->type != target->type ||
        !tw_join_same_size(r->joiner, r->from, r->to))
        return false;
    if (!source->formats.count)
        return tw_packed_number(source->buffer_bytes) == tw_packed_number(target->buffer_bytes);
    return TW_PACKED_AT(r->joiner->pack, formats, source->formats)->format ==
           TW_PACKED_AT(r->joiner->pack, formats, target->formats)->format;
}

// The usage of what outlives a frame was settled for all settings together.
static bool target_serves(const removal *r, uint32_t p, const tw_joined_use *use) {
    const tw_joined_pass *pass = &r->joiner->passes.items[p];
    const tw_joined_pass *copy = &r->joiner->passes.items[r->copy];
    const tw_packed_resource *target = tw_record_of(r->joiner, r->to);
    const bool needs_format = use->record.kind == TW_PACKED_USE_STORAGE_READ ||
                              use->record.kind == TW_PACKED_USE_STORAGE_WRITE ||
                              pass->kind == TW_PACKED_STEP_TRANSFER;
    // In a frame that leaves the copy out nothing may touch the source, which rules out a resolve.
    const bool follows_gates = !copy->gates.count || (use->record.kind != TW_PACKED_USE_RESOLVE &&
                                                      tw_join_implies(pass, copy));
    return tw_same_part(use->record.part, r->from) && follows_gates &&
           !(tw_use_has(use, TW_PACKED_WRITES) && p > r->copy) &&
           !(needs_format && target->role == TW_PACKED_ROLE_PRESENT) &&
           !tw_use_has(use, TW_PACKED_BY_ADDRESS) &&
           (p == r->copy || target->role == TW_PACKED_ROLE_TEMPORARY ||
            !(use->traits.usage & ~target->usage));
}

static bool find_source(removal *r) {
    for (uint32_t p = 0; p < r->joiner->passes.count; p++) {
        const tw_joined_pass *pass = &r->joiner->passes.items[p];
        tw_join_spend(r->joiner, pass->uses.count);
        TW_JOIN_EACH (tw_joined_use, use, pass->uses) {
            if (pass->removed || use->record.part.resource != r->from.resource)
                continue;
            if (!target_serves(r, p, use))
                return false;
            r->first_pass = r->first ? r->first_pass : p;
            r->first = r->first ? r->first : use;
            r->last_pass = p;
        }
    }
    return r->first;
}

// The target must be left alone while the source is drawn, and unchanged while the source is read.
// Without STORE_OP_NONE, no pass may then sample what it attaches.
static bool target_is_free(const removal *r) {
    for (uint32_t p = r->first_pass; p <= r->last_pass; p++) {
        const tw_joined_pass *pass = &r->joiner->passes.items[p];
        bool attaches = false, samples = false;
        TW_JOIN_EACH (const tw_joined_use, use, pass->uses) {
            const bool on_target = tw_parts_overlap(use->record.part, r->to);
            if (p == r->copy || pass->removed ||
                !(on_target || tw_parts_overlap(use->record.part, r->from)))
                continue;
            if (on_target && (p < r->copy || tw_use_has(use, TW_PACKED_WRITES)))
                return false;
            attaches |= tw_use_attaches(use);
            samples |= !use->on_tile;
        }
        if (attaches && samples && p > r->copy && !r->joiner->rules->has_store_none)
            return false;
    }
    return true;
}

// The first use must not see what the target held before: it replaces that, or can clear it.
static bool can_restart(const removal *r) {
    const tw_joined_pass *pass = &r->joiner->passes.items[r->first_pass];
    return tw_join_implies(&r->joiner->passes.items[r->copy], pass) &&
           (tw_use_has(r->first, TW_PACKED_REPLACES) ||
            (tw_use_has(r->first, TW_PACKED_WRITES) && tw_use_attaches(r->first) &&
             !pass->record.has_area));
}

// Substitutes were found for each image's own uses alone.
static void drop_substitutes(tw_packed_resource *record) {
    if (record->role == TW_PACKED_ROLE_TEMPORARY && record->formats.count)
        record->formats.count = 1;
}

static void move_to_target(const removal *r) {
    tw_packed_resource *target = tw_record_of(r->joiner, r->to);
    target->features |= tw_record_of(r->joiner, r->from)->features;
    target->must_filter |= tw_record_of(r->joiner, r->from)->must_filter;
    drop_substitutes(target);
    if (!tw_use_has(r->first, TW_PACKED_REPLACES))
        r->first->traits.flags |= TW_PACKED_RESTARTS | TW_PACKED_REPLACES;
    for (uint32_t p = r->first_pass; p <= r->last_pass; p++) {
        const tw_joined_pass *pass = &r->joiner->passes.items[p];
        TW_JOIN_EACH (tw_joined_use, use, pass->uses) {
            if (use->record.part.resource != r->from.resource)
                continue;
            use->record.part = r->to;
            if (p == r->first_pass)
                use->traits.flags &= ~(uint32_t)TW_PACKED_READS;
            if (use->record.kind == TW_PACKED_USE_RESOLVE)
                drop_substitutes(
                    tw_record_of(r->joiner, pass->uses.items[use->resolves].record.part));
        }
    }
}

bool tw_join_remove_copy(tw_joiner *joiner, uint32_t index) {
    tw_joined_pass *copy = &joiner->passes.items[index];
    if (copy->kind != TW_PACKED_STEP_COPY || copy->traits.keep)
        return false;
    removal r = {joiner, index, copy->uses.items[0].record.part, copy->uses.items[1].record.part};
    const tw_packed_resource *source = tw_record_of(joiner, r.from);
    if (source->role != TW_PACKED_ROLE_TEMPORARY || source->mips > 1 ||
        source->layers != r.from.layer_count || r.from.resource == r.to.resource ||
        !same_pixels(&r) || !find_source(&r) || !can_restart(&r) || !target_is_free(&r))
        return false;
    copy->removed = true;
    move_to_target(&r);
    return true;
}

void tw_join_remove_copies(tw_joiner *joiner) {
    for (uint32_t p = 0; p < joiner->passes.count; p++)
        tw_join_remove_copy(joiner, p);
    tw_join_sweep(joiner);
}

// ---- Reading the source ----

// The source's formats were chosen for its own uses, and an import's usage is the application's.
static bool can_stand_for(const removal *r) {
    const tw_packed_resource *source = tw_record_of(r->joiner, r->from);
    const tw_packed_resource *target = tw_record_of(r->joiner, r->to);
    const uint32_t writing =
        VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT | VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT;
    if (source->role == TW_PACKED_ROLE_PRESENT || source->role == TW_PACKED_ROLE_IMPORTED ||
        source->role == TW_PACKED_ROLE_CONSTANT || target->role != TW_PACKED_ROLE_TEMPORARY ||
        !source->formats.count || tw_join_is_depth(r->joiner, r->from) ||
        r->from.resource == r->to.resource)
        return false;
    return source->mips == 1 && target->mips == 1 && source->samples == 1 &&
           source->layers == r->from.layer_count && target->layers == r->to.layer_count &&
           same_pixels(r) && (source->formats.count > 1) == (target->formats.count > 1) &&
           !(target->features & ~writing & ~source->features) &&
           target->must_filter <= source->must_filter &&
           (source->role == TW_PACKED_ROLE_TEMPORARY || source->usage & VK_IMAGE_USAGE_SAMPLED_BIT);
}

// A callback may have put the target into descriptors of its own.
static bool is_only_read(const removal *r) {
    bool changed = false;
    for (uint32_t p = 0; p < r->joiner->passes.count; p++) {
        const tw_joined_pass *pass = &r->joiner->passes.items[p];
        tw_join_spend(r->joiner, pass->uses.count);
        if (pass->removed || p == r->copy)
            continue;
        TW_JOIN_EACH (const tw_joined_use, use, pass->uses)
            changed |= p > r->copy && tw_use_has(use, TW_PACKED_WRITES) &&
                       use->record.part.resource == r->from.resource;
        TW_JOIN_EACH (const tw_joined_use, use, pass->uses)
            if (use->record.part.resource == r->to.resource &&
                (p < r->copy || changed || pass->record.action == TW_PACKED_ACTION_CALLBACK ||
                 (use->record.kind != TW_PACKED_USE_SAMPLE &&
                  use->record.kind != TW_PACKED_USE_READ)))
                return false;
    }
    return true;
}

static void move_to_source(const removal *r) {
    const tw_packed_resource *source = tw_record_of(r->joiner, r->from);
    const bool may_be_input = source->role == TW_PACKED_ROLE_TEMPORARY ||
                              source->usage & VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT;
    for (uint32_t p = r->copy + 1; p < r->joiner->passes.count; p++) {
        TW_JOIN_EACH (tw_joined_use, use, r->joiner->passes.items[p].uses) {
            if (use->record.part.resource != r->to.resource)
                continue;
            use->record.part.resource = r->from.resource;
            use->on_tile &= may_be_input;
        }
    }
}

void tw_join_read_sources(tw_joiner *joiner) {
    for (uint32_t p = 0; p < joiner->passes.count; p++) {
        tw_joined_pass *copy = &joiner->passes.items[p];
        if (copy->kind != TW_PACKED_STEP_COPY || copy->traits.keep || copy->gates.count)
            continue;
        const removal r = {joiner, p, copy->uses.items[0].record.part,
                           copy->uses.items[1].record.part};
        if (!can_stand_for(&r) || !is_only_read(&r))
            continue;
        copy->removed = true;
        move_to_source(&r);
    }
    tw_join_sweep(joiner);
}
