#include "pack/join/attachments.h"

#define SEVERAL (TW_PACKED_NONE - 1)

static tw_joined_cell *cell_in_step(tw_joiner *joiner, const tw_joined_touch *touch) {
    tw_joined_cell *cell = &joiner->cells.items[touch->cell];
    if (cell->stamp != joiner->stamp) {
        cell->stamp = joiner->stamp;
        cell->writer = cell->sampler = cell->attachment = TW_PACKED_NONE;
    }
    return cell;
}

static void note(uint32_t *who, uint32_t place) {
    *who = *who == TW_PACKED_NONE || *who == place ? place : SEVERAL;
}

static bool is_another(uint32_t who, uint32_t place) {
    return who != TW_PACKED_NONE && who != place;
}

static void note_use(tw_joiner *joiner, tw_joined_step *step, uint32_t place,
                     const tw_joined_use *use) {
    const bool resolves = use->record.kind == TW_PACKED_USE_RESOLVE;
    const bool is_new = (tw_use_attaches(use) || resolves) &&
                        cell_in_step(joiner, use->touches.items)->attachment == TW_PACKED_NONE;
    tw_join_spend(joiner, use->touches.count);
    TW_JOIN_EACH (const tw_joined_touch, touch, use->touches) {
        tw_joined_cell *cell = cell_in_step(joiner, touch);
        if (tw_use_has(use, TW_PACKED_WRITES))
            note(&cell->writer, place);
        if (!use->on_tile)
            note(&cell->sampler, place);
        cell->attachment = is_new ? step->attachments.count : cell->attachment;
    }
    if (is_new)
        *TW_JOIN_PUSH(joiner, &step->attachments) =
            (tw_joined_attachment){{use->record.part, .resolve_target = resolves}};
}

// The store op would race with a sampler on any device that lacks STORE_OP_NONE, so only a pass
// that attaches the image itself may sample it.
static bool may_sample(const tw_joined_pass *pass, const tw_joined_attachment *attachment) {
    TW_JOIN_EACH (const tw_joined_use, use, pass->uses)
        if (use->record.kind != TW_PACKED_USE_READ && use->record.attachment != TW_PACKED_NONE &&
            tw_same_part(use->record.part, attachment->record.part))
            return true;
    return false;
}

static bool place_use(tw_joiner *joiner, tw_joined_step *step, uint32_t place, tw_joined_use *use) {
    tw_joined_pass *pass = tw_pass_in(joiner, step, place);
    const bool attached = use->on_tile || use->record.kind == TW_PACKED_USE_RESOLVE;
    use->record.attachment =
        attached ? cell_in_step(joiner, use->touches.items)->attachment : TW_PACKED_NONE;
    bool allowed = true;
    TW_JOIN_EACH (const tw_joined_touch, touch, use->touches) {
        const tw_joined_cell *cell = cell_in_step(joiner, touch);
        const bool is_read = use->record.kind == TW_PACKED_USE_READ;
        if (!use->on_tile || use->sees_fallback ||
            (is_read && (!joiner->rules->merges_reads || use->record.attachment == TW_PACKED_NONE)))
            allowed &= !is_another(cell->writer, place);
        if (tw_use_has(use, TW_PACKED_WRITES))
            allowed &= !is_another(cell->sampler, place);
        if (cell->attachment == TW_PACKED_NONE)
            continue;
        tw_joined_attachment *attachment = &step->attachments.items[cell->attachment];
        attachment->sampled |= !attached;
        if (attachment->record.resolve_target)
            allowed &= !is_another(cell->writer, place);
        else if (!attached)
            allowed &= may_sample(pass, attachment);
    }
    if (use->record.attachment == TW_PACKED_NONE)
        return allowed;
    tw_joined_attachment *attachment = &step->attachments.items[use->record.attachment];
    attachment->first_pass = attachment->first ? attachment->first_pass : pass;
    attachment->first = attachment->first ? attachment->first : use;
    if (attachment->last_pass != pass)
        attachment->last = use;
    attachment->last_pass = pass;
    attachment->written |= tw_use_has(use, TW_PACKED_WRITES);
    return allowed && tw_same_part(attachment->record.part, use->record.part);
}

static bool choose_piece(const tw_joiner *joiner, tw_joined_pass *pass) {
    const tw_packed *pack = joiner->pack;
    for (uint32_t i = 0; i < pass->traits.choices; i++) {
        const tw_packed_step *step =
            TW_PACKED_AT(pack, steps, pack->plans.items[pass->piece + i].steps);
        const tw_packed_range uses = TW_PACKED_AT(pack, passes, step->passes)->uses;
        bool fits = true;
        for (uint32_t k = 0; k < uses.count; k++)
            fits &= (TW_PACKED_AT(pack, uses, uses)[k].attachment == TW_PACKED_NONE) ==
                    (pass->uses.items[k].record.attachment == TW_PACKED_NONE);
        pass->choice = pass->piece + i;
        if (fits)
            return true;
    }
    return pass->piece == TW_PACKED_NONE || pass->riders.count;
}

bool tw_join_attach(tw_joiner *joiner, tw_joined_step *step) {
    joiner->stamp++;
    step->attachments.count = 0;
    for (uint32_t p = 0; p < step->passes.count; p++) {
        tw_pass_in(joiner, step, p)->place = p;
        TW_JOIN_EACH (tw_joined_use, use, tw_pass_in(joiner, step, p)->uses) {
            use->record.attachment = TW_PACKED_NONE;
            note_use(joiner, step, p, use);
        }
    }
    for (uint32_t p = 0; p < step->passes.count; p++) {
        TW_JOIN_EACH (tw_joined_use, use, tw_pass_in(joiner, step, p)->uses)
            if (!place_use(joiner, step, p, use))
                return false;
    }
    return true;
}

bool tw_join_choose_pieces(const tw_joiner *joiner, const tw_joined_step *step) {
    for (uint32_t p = 0; p < step->passes.count; p++)
        if (!choose_piece(joiner, tw_pass_in(joiner, step, p)))
            return false;
    return true;
}

// Until the steps are in order, a reader outside the step is taken to follow it if it must, or if
// it was written later.
static bool is_wanted_later(tw_joiner *joiner, const tw_joined_step *step,
                            const tw_joined_attachment *attachment) {
    TW_JOIN_EACH (const tw_joined_touch, touch, attachment->last->touches) {
        const tw_joined_version *version = &joiner->versions.items[touch->left];
        tw_join_spend(joiner, version->readers.count);
        if (version->is_result)
            return true;
        TW_JOIN_EACH (const uint32_t, index, version->readers) {
            const tw_joined_pass *reader = &joiner->passes.items[*index];
            const bool inside =
                reader->place < step->passes.count && step->passes.items[reader->place] == *index;
            if (version->has_contents &&
                (step->index != TW_PACKED_NONE
                     ? reader->step > step->index
                     : !inside && (attachment->written || reader > attachment->last_pass)))
                return true;
        }
    }
    return false;
}

static tw_packed_store infer_store(tw_joiner *joiner, const tw_joined_step *step,
                                   const tw_joined_attachment *attachment) {
    // Storing and discarding are both writes, which have no place beside sampling.
    if (attachment->sampled)
        return TW_PACKED_STORE_NONE;
    if (joiner->rules->schedule == TW_PACKED_SCHEDULE_NAIVE)
        return TW_PACKED_STORE;
    if (!is_wanted_later(joiner, step, attachment))
        return TW_PACKED_STORE_DONT_CARE;
    return attachment->last->has_contents && !attachment->written && joiner->rules->has_store_none
               ? TW_PACKED_STORE_NONE
               : TW_PACKED_STORE;
}

static tw_packed_load infer_load(const tw_joined_use *first) {
    const bool replaces = tw_use_has(first, TW_PACKED_REPLACES);
    if (tw_use_has(first, TW_PACKED_READS) && !replaces && first->has_contents)
        return TW_PACKED_LOAD;
    return replaces && !tw_use_has(first, TW_PACKED_RESTARTS) ? TW_PACKED_LOAD_DONT_CARE
                                                              : TW_PACKED_LOAD_CLEAR;
}

// A load op is best: Adreno loses early depth after a clear inside a render pass.
static void clear_aspect(const tw_joiner *joiner, const tw_joined_step *step,
                         const tw_joined_pass *pass, tw_joined_use *use) {
    tw_joined_attachment *attachment = &step->attachments.items[use->record.attachment];
    const tw_packed_resource *source =
        TW_PACKED_AT(joiner->pack, resources, joiner->sources[use->source].piece->resources);
    const bool is_first = attachment->first_pass == pass;
    // Other passes, or a resolve, may need the render pass in a frame that leaves this pass out.
    const bool always_runs = !pass->gates.count || (step->passes.count == 1 &&
                                                    pass->uses.count == pass->record.uses.count);
    use->record.clear = source->clear;
    use->record.clear_source = source->clear_source;
    if (is_first && attachment->record.load == TW_PACKED_LOAD_CLEAR &&
        attachment->record.clear_source)
        return; // both aspects start from `clear`, and not from a fallback
    if (is_first && attachment->record.load == TW_PACKED_LOAD && always_runs &&
        !pass->record.has_area) {
        attachment->record.cleared_aspect = use->traits.cleared_aspect;
        attachment->record.clear = source->clear;
        attachment->record.clear_source = source->clear_source;
    } else {
        use->record.clears = true;
        use->record.cleared_aspect = use->traits.cleared_aspect;
    }
}

// A clear that the load op doesn't already make is recorded in the pass.
static void mark_inner_clears(const tw_joiner *joiner, const tw_joined_step *step,
                              const tw_joined_pass *pass) {
    TW_JOIN_EACH (tw_joined_use, use, pass->uses) {
        if (!tw_use_attaches(use))
            continue;
        const tw_joined_attachment *attachment = &step->attachments.items[use->record.attachment];
        if (tw_use_has(use, TW_PACKED_RESTARTS | TW_PACKED_LISTS_CLEAR))
            use->record.clears =
                attachment->record.load != TW_PACKED_LOAD_CLEAR || attachment->first_pass != pass;
        else if (use->traits.cleared_aspect)
            clear_aspect(joiner, step, pass, use);
    }
}

// Its left, top, right and bottom edges.
typedef struct rectangle {
    uint32_t edges[4];
} rectangle;

static rectangle drawn_by(const tw_joiner *joiner, const tw_joined_pass *pass, bool whole) {
    const tw_packed_pass *record = &pass->record;
    rectangle drawn;
    for (uint32_t edge = 0; edge < 4; edge++) {
        const uint32_t length = tw_join_length(joiner, pass->uses.items->record.part, edge % 2);
        const uint32_t pixels = record->area[edge] + (edge < 2 ? 0 : record->area[edge - 2]);
        const double fraction = (double)record->area_fractions[edge] +
                                (edge < 2 ? 0 : record->area_fractions[edge - 2]);
        if (whole || !record->has_area)
            drawn.edges[edge] = edge < 2 ? 0 : length;
        else if (record->area_fractions[2] == 0)
            drawn.edges[edge] = pixels < length ? pixels : length;
        else
            drawn.edges[edge] =
                fraction >= 1 ? length : (uint32_t)(fraction * length + 0.5 + 1.0 / 128);
    }
    return drawn;
}

static uint64_t pixels_in(rectangle area) {
    return (uint64_t)(area.edges[2] - area.edges[0]) * (area.edges[3] - area.edges[1]);
}

// All of the attachments, if one of them gets contents that are wanted outside any area.
static rectangle render_area_of(const tw_joiner *joiner, const tw_joined_step *step) {
    bool whole = false;
    TW_JOIN_EACH (const tw_joined_attachment, attachment, step->attachments)
        whole |= attachment->record.resolve_target ||
                 (attachment->record.load != TW_PACKED_LOAD &&
                  attachment->record.store != TW_PACKED_STORE_DONT_CARE);
    rectangle area = {{0}};
    for (uint32_t p = 0; p < step->passes.count; p++) {
        const rectangle drawn = drawn_by(joiner, tw_pass_in(joiner, step, p), whole);
        const bool is_first = !pixels_in(area);
        for (uint32_t edge = 0; edge < 4 && pixels_in(drawn); edge++)
            if (is_first || (drawn.edges[edge] < area.edges[edge]) == (edge < 2))
                area.edges[edge] = drawn.edges[edge];
    }
    return area;
}

static uint64_t bytes_within(const tw_joiner *joiner, tw_part part, rectangle area) {
    return tw_join_bytes(joiner, part) /
           ((uint64_t)tw_join_length(joiner, part, 0) * tw_join_length(joiner, part, 1)) *
           pixels_in(area);
}

// A pass that samples one layer and the whole array, or one image in two ways, moves it once.
static uint64_t bytes_reached(const tw_joiner *joiner, const tw_joined_pass *pass,
                              const tw_joined_use *use) {
    uint64_t bytes = 0;
    TW_JOIN_EACH (const tw_joined_touch, touch, use->touches) {
        const tw_part part = joiner->cells.items[touch->cell].part;
        bool counted = false;
        for (const tw_joined_use *other = pass->uses.items; other < use; other++)
            counted |= other->record.kind == use->record.kind &&
                       other->record.attachment == TW_PACKED_NONE &&
                       tw_parts_overlap(other->record.part, part);
        if (counted)
            continue;
        if (use->record.kind == TW_PACKED_USE_READ)
            bytes += bytes_within(joiner, part, drawn_by(joiner, pass, false));
        else
            bytes += tw_use_has(use, TW_PACKED_HAS_TRAFFIC) ? tw_packed_number(use->traits.traffic)
                                                            : tw_join_bytes(joiner, part);
    }
    return bytes;
}

// The passes of a step have the same gates on mips.
static bool lacks_mips(tw_joiner *joiner, const tw_joined_step *step) {
    TW_JOIN_EACH (const tw_packed_gate, gate, tw_pass_in(joiner, step, 0)->gates)
        if (gate->kind == TW_PACKED_GATE_MIP &&
            tw_join_mips(joiner, tw_join_resource_for(joiner, gate->index, TW_PACKED_FOR_ITSELF)) <=
                gate->number)
            return true;
    return false;
}

static void count_traffic(tw_joiner *joiner, tw_joined_step *step, rectangle area) {
    step->loaded = step->stored = step->resolved = step->reached = 0;
    if (lacks_mips(joiner, step))
        return;
    TW_JOIN_EACH (const tw_joined_attachment, attachment, step->attachments) {
        const uint64_t bytes = bytes_within(joiner, attachment->record.part, area);
        step->loaded += attachment->record.load == TW_PACKED_LOAD ? bytes : 0;
        if (attachment->record.store == TW_PACKED_STORE)
            *(attachment->record.resolve_target ? &step->resolved : &step->stored) += bytes;
    }
    for (uint32_t p = 0; p < step->passes.count; p++)
        TW_JOIN_EACH (const tw_joined_use, use, tw_pass_in(joiner, step, p)->uses)
            if (use->record.attachment == TW_PACKED_NONE &&
                tw_record_of(joiner, use->record.part)->role != TW_PACKED_ROLE_CONSTANT)
                step->reached += bytes_reached(joiner, tw_pass_in(joiner, step, p), use);
}

void tw_join_load_and_store(tw_joiner *joiner, tw_joined_step *step) {
    TW_JOIN_EACH (tw_joined_attachment, attachment, step->attachments) {
        attachment->record.load = infer_load(attachment->first);
        attachment->record.clear = attachment->first->record.clear;
        attachment->record.clear_source = attachment->first->record.clear_source;
        attachment->record.store = infer_store(joiner, step, attachment);
    }
    for (uint32_t p = 0; p < step->passes.count && step->index != TW_PACKED_NONE; p++)
        mark_inner_clears(joiner, step, tw_pass_in(joiner, step, p));
    const rectangle area =
        step->attachments.count ? render_area_of(joiner, step) : (rectangle){{0}};
    TW_JOIN_EACH (tw_joined_attachment, attachment, step->attachments) {
        if (attachment->record.load != TW_PACKED_LOAD ||
            !tw_use_has(attachment->first, TW_PACKED_REPLACES_AREA) ||
            pixels_in(drawn_by(joiner, attachment->first_pass, false)) != pixels_in(area))
            continue;
        attachment->record.load = tw_use_has(attachment->first, TW_PACKED_LISTS_CLEAR)
                                      ? TW_PACKED_LOAD_CLEAR
                                      : TW_PACKED_LOAD_DONT_CARE;
        attachment->within_area = true;
    }
    count_traffic(joiner, step, area);
}

tw_packed_scope tw_join_load_scope(const tw_joiner *joiner,
                                   const tw_joined_attachment *attachment) {
    const bool reads = tw_join_may_load(attachment);
    const bool writes =
        attachment->record.load != TW_PACKED_LOAD || attachment->record.cleared_aspect;
    if (tw_join_is_depth(joiner, attachment->record.part))
        return (tw_packed_scope){VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT,
                                 (reads ? VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT : 0) |
                                     (writes ? VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT : 0)};
    return (tw_packed_scope){VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                             (reads ? VK_ACCESS_COLOR_ATTACHMENT_READ_BIT : 0) |
                                 (writes ? VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT : 0)};
}

tw_packed_scope tw_join_store_scope(const tw_joiner *joiner, const tw_joined_attachment *attachment,
                                    uint32_t support) {
    if (attachment->record.store == TW_PACKED_STORE_NONE && support == TW_PACKED_AS_PLANNED)
        return (tw_packed_scope){0};
    if (tw_join_is_depth(joiner, attachment->record.part))
        return (tw_packed_scope){VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT,
                                 VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT};
    return (tw_packed_scope){VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                             VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT};
}
