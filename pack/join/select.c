// Takes the pieces that the selectors give, and culls the passes that feed no result.
#include "pack/join/dataflow.h"
#include "pack/join/stages.h"

#include <string.h>

static void add_source(tw_joiner *joiner, const tw_packed_plan *piece) {
    const tw_packed_resource *records = TW_PACKED_AT(joiner->pack, resources, piece->resources);
    tw_joined_source *source = &joiner->sources[records->declared];
    for (uint32_t i = 0; i < piece->resources.count; i++)
        if (source->piece || records[i].declared != records->declared ||
            records[i].layers != records->layers)
            tw_join_fail(joiner,
                         "a resource has one piece in a setting, and all of that is its own");
    source->piece = piece;
    memset(source->made, 0xFF, sizeof source->made);
    if (tw_join_resource_for(joiner, records->declared, TW_PACKED_FOR_ITSELF) == TW_PACKED_NONE)
        tw_join_fail(joiner, "a resource's piece has the resource itself");
}

static void add_use(tw_joiner *joiner, tw_joined_pass *pass, const tw_packed_resource *named,
                    uint32_t index) {
    const tw_packed *pack = joiner->pack;
    tw_joined_use use = {pack->uses.items[index], pack->use_traits.items[index]};
    if (use.record.part.resource == TW_PACKED_NONE || use.record.kind == TW_PACKED_USE_RESOLVE)
        tw_join_fail(joiner, "a piece has no constants and no resolves");
    use.source = named[use.record.part.resource].declared;
    use.record.part.resource = tw_join_resource_for(joiner, use.source, TW_PACKED_FOR_ITSELF);
    use.on_tile = tw_use_attaches(&use);
    const tw_packed_resource_traits *traits = tw_traits_of(joiner, use.record.part);
    const bool tests_fallback = use.record.kind == TW_PACKED_USE_DEPTH_TEST &&
                                traits->has_fallback && !tw_use_has(&use, TW_PACKED_LISTS_CLEAR);
    const tw_packed_resource *record = tw_record_of(joiner, use.record.part);
    use.record.clear = tests_fallback ? traits->fallback : record->clear;
    use.record.clear_source = tests_fallback ? 0 : record->clear_source;
    *TW_JOIN_PUSH(joiner, &pass->uses) = use;
}

static void find_input_candidates(tw_joiner *joiner, tw_joined_pass *pass) {
    for (uint32_t i = 0; i < pass->traits.choices; i++) {
        const tw_packed_range uses = tw_join_pass_of(joiner, pass->piece + i)->uses;
        if (uses.count != pass->uses.count)
            tw_join_fail(joiner, "a pass's choices have the same uses");
        for (uint32_t k = 0; k < uses.count; k++)
            pass->uses.items[k].on_tile |=
                !tw_use_has(&pass->uses.items[k], TW_PACKED_OWN_TEXEL) &&
                TW_PACKED_AT(joiner->pack, uses, uses)[k].attachment != TW_PACKED_NONE;
    }
}

static void add_pass(tw_joiner *joiner, uint32_t piece) {
    const tw_packed *pack = joiner->pack;
    const tw_packed_plan *plan = &pack->plans.items[piece];
    const tw_packed_step *step = TW_PACKED_AT(pack, steps, plan->steps);
    const tw_packed_resource *named = TW_PACKED_AT(pack, resources, plan->resources);
    tw_joined_pass pass = {*tw_join_pass_of(joiner, piece),
                           piece,
                           piece,
                           step->kind,
                           step->samples,
                           step->views,
                           pack->pass_traits.items[step->passes.first]};
    if (joiner->passes.count == TW_PACKED_MAX_JOINED_PASSES || pass.record.gates.count > 64)
        tw_join_fail(joiner, "a setting has at most 4,096 passes, with 64 gates each");
    for (uint32_t i = 0; i < pass.record.uses.count; i++)
        add_use(joiner, &pass, named, pass.record.uses.first + i);
    if (pass.kind == TW_PACKED_STEP_RASTER &&
        !(pass.uses.count && tw_use_attaches(pass.uses.items)))
        tw_join_fail(joiner, "a raster pass has an attachment");
    find_input_candidates(joiner, &pass);
    for (uint32_t i = 0; i < pass.record.gates.count; i++) {
        tw_packed_gate gate = TW_PACKED_AT(pack, gates, pass.record.gates)[i];
        if (gate.kind == TW_PACKED_GATE_MIP)
            gate.index = named[gate.index].declared;
        *TW_JOIN_PUSH(joiner, &pass.gates) = gate;
    }
    *TW_JOIN_PUSH(joiner, &joiner->passes) = pass;
}

// What a pass replaces is not kept for it, and may not even be drawn. Only a `clear` value can be
// put back around an area that the application gives it.
static void find_passes_that_take_areas(tw_joiner *joiner) {
    bool *spoken_for = TW_JOIN_NEW(joiner, bool, joiner->resources.count);
    TW_JOIN_EACH (tw_joined_pass, pass, joiner->passes) {
        bool takes = pass->kind == TW_PACKED_STEP_RASTER && pass->record.takes_area;
        TW_JOIN_EACH (const tw_joined_use, use, pass->uses) {
            const tw_part part = use->record.part;
            const bool replaces = tw_use_has(use, TW_PACKED_LISTS_CLEAR) ||
                                  use->traits.cleared_aspect ||
                                  (pass->record.covers && use->record.kind == TW_PACKED_USE_COLOR);
            takes &= !tw_use_attaches(use) || !replaces ||
                     !(spoken_for[part.resource] || tw_is_cache(tw_record_of(joiner, part)) ||
                       tw_traits_of(joiner, part)->has_fallback);
        }
        pass->record.takes_area = takes || pass->record.has_area;
        TW_JOIN_EACH (const tw_joined_use, use, pass->uses)
            spoken_for[use->record.part.resource] |=
                tw_use_has(use, TW_PACKED_WRITES) || tw_use_attaches(use);
    }
}

// `needed` is by cell, and has what is needed after the pass. It gets what is needed before.
static void cull_pass(tw_joined_pass *pass, bool *needed) {
    bool feeds = pass->traits.keep;
    TW_JOIN_EACH (const tw_joined_use, use, pass->uses)
        TW_JOIN_EACH (const tw_joined_touch, touch, use->touches)
            feeds |= tw_use_has(use, TW_PACKED_WRITES) && needed[touch->cell];
    pass->removed = !feeds;
    for (int reading = 0; feeds && reading < 2; reading++) {
        TW_JOIN_EACH (const tw_joined_use, use, pass->uses) {
            const bool decides = reading ? tw_use_has(use, TW_PACKED_READS) &&
                                               !tw_use_has(use, TW_PACKED_OF_PREVIOUS)
                                         : tw_use_has(use, TW_PACKED_WRITES) && !pass->gates.count;
            TW_JOIN_EACH (const tw_joined_touch, touch, use->touches)
                needed[touch->cell] = decides ? reading : needed[touch->cell];
        }
    }
}

// History is a result only while a pass that is left looks at it.
static void cull(tw_joiner *joiner) {
    tw_join_cut_cells(joiner);
    bool *needed = TW_JOIN_NEW(joiner, bool, joiner->cells.count);
    for (uint32_t before = 0; before != joiner->passes.count;) {
        before = joiner->passes.count;
        tw_join_spend(joiner, (uint64_t)before + joiner->cells.count);
        bool *has_history = TW_JOIN_NEW(joiner, bool, joiner->resources.count);
        TW_JOIN_EACH (const tw_joined_pass, pass, joiner->passes)
            TW_JOIN_EACH (const tw_joined_use, use, pass->uses)
                has_history[use->record.part.resource] |= tw_use_has(use, TW_PACKED_OF_PREVIOUS);
        for (uint32_t c = 0; c < joiner->cells.count; c++) {
            const tw_part part = joiner->cells.items[c].part;
            needed[c] = has_history[part.resource] ||
                        tw_record_of(joiner, part)->role != TW_PACKED_ROLE_TEMPORARY;
        }
        for (uint32_t i = before; i--;)
            cull_pass(&joiner->passes.items[i], needed);
        tw_join_sweep(joiner);
    }
}

void tw_join_select(tw_joiner *joiner, const uint32_t *values) {
    const tw_packed *pack = joiner->pack;
    joiner->sources = TW_JOIN_NEW(joiner, tw_joined_source, pack->resource_names.count);
    if (!joiner->unseen)
        joiner->unseen = TW_JOIN_NEW(joiner, bool, pack->plans.count);
    joiner->resources.count = joiner->passes.count = 0;
    for (uint32_t i = 0; i < pack->selectors.count; i++) {
        const uint32_t piece = tw_packed_decide(pack, pack->selectors.items[i].plan, values);
        if (piece != TW_PACKED_NONE && pack->plans.items[piece].steps.count)
            add_pass(joiner, piece);
        else if (piece != TW_PACKED_NONE)
            add_source(joiner, &pack->plans.items[piece]);
    }
    find_passes_that_take_areas(joiner);
    TW_JOIN_EACH (tw_joined_pass, pass, joiner->passes)
        pass->removed = joiner->unseen[pass->piece];
    tw_join_sweep(joiner);
    cull(joiner);
}

static bool is_seen(const tw_joiner *joiner, const tw_joined_use *use) {
    TW_JOIN_EACH (const tw_joined_touch, touch, use->touches) {
        const tw_joined_version *version = &joiner->versions.items[touch->left];
        TW_JOIN_EACH (const uint32_t, reader, version->readers)
            if (!joiner->unseen[joiner->passes.items[*reader].piece])
                return true;
        if (version->is_result)
            return true;
    }
    return false;
}

bool tw_join_find_unseen(tw_joiner *joiner) {
    bool found = false;
    for (uint32_t p = joiner->passes.count; p--;) {
        const tw_joined_pass *pass = &joiner->passes.items[p];
        bool seen = pass->traits.keep;
        TW_JOIN_EACH (const tw_joined_use, use, pass->uses)
            seen = seen || (tw_use_has(use, TW_PACKED_WRITES) && is_seen(joiner, use));
        joiner->unseen[pass->piece] = !seen;
        found |= !seen;
    }
    return found;
}
