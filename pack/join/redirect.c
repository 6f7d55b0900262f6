// Some reads are served by another record of their resource's piece.
#include "pack/join/stages.h"

typedef struct write {
    uint32_t pass;
    tw_part part;
} write;

typedef TW_JOIN_LIST(write) writes; // to one resource, in the order written

// The last pass before pass `before` that writes some of the part, or none.
static uint32_t last_writer(tw_joiner *joiner, const writes *all, tw_part part, uint32_t before) {
    tw_join_spend(joiner, all->count);
    uint32_t last = TW_PACKED_NONE;
    TW_JOIN_EACH (const write, each, *all)
        if (each->pass < before && tw_parts_overlap(each->part, part))
            last = each->pass;
    return last;
}

static uint32_t required(tw_joiner *joiner, uint32_t source, tw_packed_purpose purpose) {
    const uint32_t resource = tw_join_resource_for(joiner, source, purpose);
    if (resource == TW_PACKED_NONE)
        tw_join_fail(joiner, "a resource's piece has all that is made for it");
    return resource;
}

static bool take_fallback(tw_joiner *joiner, const writes *all, uint32_t reader,
                          tw_joined_use *use) {
    tw_part *part = &use->record.part;
    const tw_packed_resource *record = tw_record_of(joiner, *part);
    if (!tw_traits_of(joiner, *part)->has_fallback || tw_use_attaches(use))
        return false;
    TW_JOIN_EACH (const tw_joined_use, other, joiner->passes.items[reader].uses)
        if (use->on_tile && tw_use_attaches(other) && tw_same_part(other->record.part, *part))
            return false; // the load op puts it on the tile
    // A sampler never sees its own pass's writes.
    const uint32_t before = tw_use_has(use, TW_PACKED_OF_PREVIOUS)
                                ? TW_PACKED_NONE
                                : reader + (use->record.kind != TW_PACKED_USE_SAMPLE);
    if (tw_is_cache(record) ? all->count
                            : last_writer(joiner, all, *part, before) != TW_PACKED_NONE)
        return false;
    const bool texel = tw_use_has(use, TW_PACKED_BY_UV);
    const bool per_sample = record->samples > 1 && !tw_use_has(use, TW_PACKED_OF_RESOLVED);
    const tw_packed_purpose whole =
        per_sample ? TW_PACKED_FOR_FALLBACK_SAMPLES : TW_PACKED_FOR_FALLBACK;
    uint32_t constant = tw_join_resource_for(joiner, use->source, whole + texel);
    if (constant == TW_PACKED_NONE) // it may be no larger anyway
        constant = tw_join_resource_for(joiner, use->source, whole);
    if (constant == TW_PACKED_NONE)
        return false;
    *part = (tw_part){constant, texel ? 0 : part->mip, texel ? 1 : part->mip_count, part->layer,
                      part->layer_count};
    use->on_tile = false;
    return true;
}

static void add_resolve(tw_joiner *joiner, tw_joined_pass *pass, tw_part layer, uint32_t resolved) {
    uint32_t index = 0;
    while (index < pass->uses.count &&
           !tw_parts_overlap(pass->uses.items[index].record.part, layer))
        index++;
    if (index == pass->uses.count || !tw_use_attaches(&pass->uses.items[index]))
        tw_join_fail(joiner, "only attachments are resolved");
    TW_JOIN_EACH (const tw_joined_use, use, pass->uses)
        if (use->record.kind == TW_PACKED_USE_RESOLVE && use->resolves == index)
            return;
    tw_join_add_resolve(joiner, pass, index, resolved);
}

// Has the last write of each layer before pass `before` resolve it.
static void resolve_last_writes(tw_joiner *joiner, const writes *all, tw_part part, uint32_t before,
                                uint32_t resolved) {
    for (uint32_t layer = part.layer; layer < part.layer + part.layer_count; layer++) {
        const tw_part one = {part.resource, 0, 1, layer, 1};
        const uint32_t writer = last_writer(joiner, all, one, before);
        if (writer != TW_PACKED_NONE)
            add_resolve(joiner, &joiner->passes.items[writer], one, resolved);
    }
}

// A resolved image that outlasts the frame is kept whole: the next frame's plan may read any layer.
static uint32_t resolve(tw_joiner *joiner, const writes *all, uint32_t reader,
                        const tw_joined_use *use) {
    const tw_part part = use->record.part;
    const uint32_t resolved = required(joiner, use->source, TW_PACKED_FOR_RESOLVES);
    const bool previous = tw_use_has(use, TW_PACKED_OF_PREVIOUS);
    if (previous || tw_record_of(joiner, part)->role == TW_PACKED_ROLE_PERSISTENT)
        resolve_last_writes(joiner, all, tw_join_whole(joiner, part.resource), TW_PACKED_NONE,
                            resolved);
    if (!previous)
        resolve_last_writes(joiner, all, part, reader, resolved);
    return resolved;
}

// The resource takes its record as history, and gets a partner.
static uint32_t partner_of(tw_joiner *joiner, uint32_t source, uint32_t resource) {
    if (joiner->sources[source].made[TW_PACKED_FOR_PREVIOUS] == TW_PACKED_NONE) {
        const uint32_t previous = required(joiner, source, TW_PACKED_FOR_PREVIOUS);
        const uint32_t history = required(joiner, source, TW_PACKED_FOR_HISTORY);
        tw_joined_resource *all = joiner->resources.items;
        if (all[history].record.mips != all[previous].record.mips)
            tw_join_fail(joiner, "history matches its partner");
        all[resource] = all[history];
        all[resource].record.partner = previous;
        all[previous].record.partner = resource;
        joiner->resources.count--;
    }
    return joiner->sources[source].made[TW_PACKED_FOR_PREVIOUS];
}

static void redirect(tw_joiner *joiner, const writes *by_resource, uint32_t reader,
                     uint32_t index) {
    tw_joined_use use = joiner->passes.items[reader].uses.items[index];
    const writes *all = &by_resource[use.record.part.resource];
    if (!take_fallback(joiner, all, reader, &use)) {
        uint32_t *resource = &use.record.part.resource;
        if (tw_use_has(&use, TW_PACKED_OF_RESOLVED))
            *resource = resolve(joiner, all, reader, &use);
        if (tw_use_has(&use, TW_PACKED_OF_PREVIOUS))
            *resource = partner_of(joiner, use.source, *resource);
    }
    // A resolve may have been added to this very pass, which moves its uses.
    tw_joined_use *redirected = &joiner->passes.items[reader].uses.items[index];
    redirected->record.part = use.record.part;
    redirected->on_tile = use.on_tile;
}

void tw_join_redirect(tw_joiner *joiner) {
    writes *by_resource = TW_JOIN_NEW(joiner, writes, joiner->resources.count);
    for (uint32_t p = 0; p < joiner->passes.count; p++)
        TW_JOIN_EACH (const tw_joined_use, use, joiner->passes.items[p].uses)
            if (tw_use_has(use, TW_PACKED_WRITES))
                *TW_JOIN_PUSH(joiner, &by_resource[use->record.part.resource]) =
                    (write){p, use->record.part};
    for (uint32_t p = 0; p < joiner->passes.count; p++)
        for (uint32_t i = 0; i < joiner->passes.items[p].record.uses.count; i++)
            if (!tw_use_has(&joiner->passes.items[p].uses.items[i], TW_PACKED_WRITES))
                redirect(joiner, by_resource, p, i);

    TW_JOIN_EACH (tw_joined_resource, resource, joiner->resources)
        resource->record.by_uv = resource->record.formats.count != 0;
    TW_JOIN_EACH (const tw_joined_pass, pass, joiner->passes) {
        TW_JOIN_EACH (const tw_joined_use, use, pass->uses) {
            tw_packed_resource *record = tw_record_of(joiner, use->record.part);
            record->by_uv &=
                tw_use_has(use, TW_PACKED_WRITES) ||
                (tw_use_has(use, TW_PACKED_BY_UV) && (use->record.kind == TW_PACKED_USE_SAMPLE ||
                                                      record->role == TW_PACKED_ROLE_CONSTANT));
        }
    }
}
