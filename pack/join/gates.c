#include "pack/join/gates.h"

// Past this many, one of them is taken to run in every frame, which errs on the safe side.
#define MOST_WATCHERS 64

static bool is_watched(const tw_joined_watchers *watchers) {
    return watchers->always || watchers->passes.count;
}

static void add_watcher(tw_joiner *joiner, tw_joined_watchers *watchers, uint32_t pass) {
    tw_join_spend(joiner, 1 + watchers->passes.count);
    TW_JOIN_EACH (const uint32_t, other, watchers->passes)
        if (*other == pass)
            return;
    watchers->always |=
        !joiner->passes.items[pass].gates.count || watchers->passes.count == MOST_WATCHERS;
    if (!watchers->always)
        *TW_JOIN_PUSH(joiner, &watchers->passes) = pass;
}

static void add_all(tw_joiner *joiner, tw_joined_watchers *watchers, tw_joined_watchers more) {
    watchers->always |= more.always;
    TW_JOIN_EACH (const uint32_t, pass, more.passes)
        add_watcher(joiner, watchers, *pass);
}

// Whether the writer runs whenever the other pass does and the cell exists.
static bool runs_with(const tw_joiner *joiner, const tw_joined_pass *writer,
                      const tw_joined_pass *other, tw_part cell) {
    TW_JOIN_EACH (const tw_packed_gate, gate, writer->gates) {
        const bool exists = gate->kind == TW_PACKED_GATE_MIP && gate->number <= cell.mip &&
                            gate->index == tw_record_of(joiner, cell)->declared;
        if (!exists && !(other && tw_join_opens(other, *gate)))
            return false;
    }
    return true;
}

static tw_joined_watchers without_writer(tw_joiner *joiner, const tw_joined_pass *writer,
                                         tw_joined_watchers seers, uint32_t cell) {
    const tw_part part = joiner->cells.items[cell].part;
    tw_joined_watchers found = {seers.always && !runs_with(joiner, writer, NULL, part)};
    TW_JOIN_EACH (const uint32_t, seer, seers.passes)
        if (!found.always && !runs_with(joiner, writer, &joiner->passes.items[*seer], part))
            add_watcher(joiner, &found, *seer);
    return found;
}

// A resolve that is left out is made anyway if it is watched, so those who see it see the samples.
// A persistent resolved image still matches its samples, unless an earlier pass has drawn to them.
static void watch_resolve(tw_joiner *joiner, const tw_joined_pass *pass, tw_joined_use *resolve,
                          tw_joined_watchers *seers) {
    const tw_joined_use *samples = &pass->uses.items[resolve->resolves];
    const tw_joined_version *versions = joiner->versions.items;
    tw_joined_watchers all = {0}, earlier = {0};
    resolve->keeps = tw_record_of(joiner, resolve->record.part)->role == TW_PACKED_ROLE_PERSISTENT;
    TW_JOIN_EACH (const tw_joined_touch, touch, resolve->touches)
        add_all(joiner, &all, seers[touch->left]);
    TW_JOIN_EACH (const tw_joined_touch, touch, samples->touches) {
        add_all(joiner, &seers[touch->left], all);
        for (uint32_t v = touch->seen; resolve->keeps && versions[v].writer != TW_PACKED_NONE;
             v = versions[v].replaced)
            add_watcher(joiner, &earlier, versions[v].writer);
    }
    TW_JOIN_EACH (tw_joined_touch, touch, resolve->touches)
        touch->watchers = without_writer(joiner, pass, resolve->keeps ? earlier : all, touch->cell);
}

static void watch_write(tw_joiner *joiner, uint32_t p, tw_joined_use *use,
                        tw_joined_watchers *seers) {
    TW_JOIN_EACH (tw_joined_touch, touch, use->touches) {
        touch->watchers =
            without_writer(joiner, &joiner->passes.items[p], seers[touch->left], touch->cell);
        tw_joined_version *old = &joiner->versions.items[touch->seen];
        if (!is_watched(&touch->watchers) || !old->has_contents)
            continue;
        use->keeps = true;
        add_all(joiner, &seers[touch->seen], touch->watchers);
        *TW_JOIN_PUSH(joiner, &old->readers) = p;
    }
}

static tw_joined_watchers *find_seers(tw_joiner *joiner) {
    tw_joined_watchers *seers = TW_JOIN_NEW(joiner, tw_joined_watchers, joiner->versions.count);
    for (uint32_t v = 0; v < joiner->versions.count; v++) {
        seers[v].always = joiner->versions.items[v].is_result;
        TW_JOIN_EACH (const uint32_t, reader, joiner->versions.items[v].readers)
            add_watcher(joiner, &seers[v], *reader);
    }
    return seers;
}

void tw_join_find_watchers(tw_joiner *joiner) {
    tw_joined_watchers *seers = NULL; // for each version: all who may see it
    for (uint32_t p = joiner->passes.count; p--;) {
        const tw_joined_pass *pass = &joiner->passes.items[p];
        // Resolves come last among the uses, and must be seen to first.
        for (uint32_t i = pass->uses.count; pass->gates.count && i--;) {
            tw_joined_use *use = &pass->uses.items[i];
            seers = seers ? seers : find_seers(joiner);
            if (use->record.kind == TW_PACKED_USE_RESOLVE)
                watch_resolve(joiner, pass, use, seers);
            else if (tw_use_has(use, TW_PACKED_WRITES))
                watch_write(joiner, p, use, seers);
        }
    }
}

// Whether a cell that the pass is the first to write would lack its value without the pass.
static bool lacks_value(const tw_joiner *joiner, uint32_t version) {
    if (version >= joiner->cells.count)
        return false;
    const tw_joined_cell *cell = &joiner->cells.items[version];
    return !joiner->versions.items[version].has_contents ||
           (cell->filled && cell->drawn_over && tw_traits_of(joiner, cell->part)->has_fallback);
}

static void fix_write(tw_joiner *joiner, tw_joined_step *step, const tw_joined_pass *pass,
                      const tw_joined_use *use) {
    const tw_packed_resource *record = tw_record_of(joiner, use->record.part);
    const tw_packed_resource_traits *traits = tw_traits_of(joiner, use->record.part);
    const uint32_t cleared = use->has_contents ? TW_PACKED_NONE : use->record.attachment;
    TW_JOIN_EACH (const tw_joined_touch, touch, use->touches) {
        if (!is_watched(&touch->watchers) || !lacks_value(joiner, touch->seen))
            continue;
        *TW_JOIN_PUSH(joiner, &step->fixups) = (tw_joined_fixup){
            {TW_PACKED_FIXUP_FILL, pass->place, joiner->cells.items[touch->cell].part, cleared,
             traits->has_fallback ? traits->fallback : record->clear,
             traits->has_fallback ? 0 : record->clear_source},
            use,
            &touch->watchers};
        const bool resolves = pass->uses.count > pass->record.uses.count;
        if (cleared != TW_PACKED_NONE && (step->passes.count > 1 || resolves))
            step->attachments.items[cleared].record.load = TW_PACKED_LOAD_CLEAR;
    }
}

// Whether the render pass can be recorded in a frame that leaves out one of its passes.
static bool runs_without(const tw_joiner *joiner, const tw_joined_step *step,
                         const tw_joined_pass *absent) {
    for (uint32_t p = 0; p < step->passes.count; p++)
        if (!tw_join_implies(tw_pass_in(joiner, step, p), absent))
            return true;
    TW_JOIN_EACH (const tw_joined_fixup, fixup, step->fixups)
        if (fixup->record.kind == TW_PACKED_FIXUP_RESOLVE)
            return true;
    return false;
}

void tw_join_add_fixups(tw_joiner *joiner, tw_joined_step *step) {
    for (uint32_t p = 0; p < step->passes.count; p++) {
        const tw_joined_pass *pass = tw_pass_in(joiner, step, p);
        TW_JOIN_EACH (const tw_joined_use, use, pass->uses) {
            if (!pass->gates.count || !tw_use_has(use, TW_PACKED_WRITES))
                continue;
            if (use->record.kind != TW_PACKED_USE_RESOLVE)
                fix_write(joiner, step, pass, use);
            else if (is_watched(&use->touches.items->watchers))
                *TW_JOIN_PUSH(joiner, &step->fixups) = (tw_joined_fixup){
                    {TW_PACKED_FIXUP_RESOLVE, p, use->record.part, TW_PACKED_NONE},
                    use,
                    &use->touches.items->watchers};
        }
    }
    // What a pass with gates replaces is loaded after all in the frames that leave the pass out.
    TW_JOIN_EACH (tw_joined_attachment, attachment, step->attachments) {
        if (attachment->record.load == TW_PACKED_LOAD || attachment->within_area ||
            attachment->record.resolve_target || !attachment->first->keeps ||
            !runs_without(joiner, step, attachment->first_pass))
            continue;
        attachment->first->record.clears = attachment->record.load == TW_PACKED_LOAD_CLEAR;
        attachment->within_area = true;
    }
}
