// `resolve-on-tile`: a pass that follows a multisampled one takes a piece that has as many samples,
// if the pack has one that reads on the tile all that the pass takes from there.
#include "pack/join/dataflow.h"
#include "pack/join/stages.h"
#include "pack/join/trials.h"

#define MOST_PASSES 8

// What follows from one multisampled pass.
typedef struct reach {
    uint32_t first, most, count; // of the passes widened
    tw_joiner *joiner;
    bool *on_tile;       // by pass: it may share that pass's render pass
    bool *off_tile;      // by pass: it must come after that render pass
    uint32_t *stand_ins; // by resource, or 0
} reach;

// The attachment whose resolve a read sees, if the read could have its samples instead; or NULL.
static const tw_joined_use *samples_behind(const reach *from, const tw_joined_pass *pass,
                                           const tw_joined_use *read, uint32_t writer) {
    tw_joiner *joiner = from->joiner;
    const tw_packed_resource *resolved = tw_record_of(joiner, read->record.part);
    const tw_joined_pass *resolver = &joiner->passes.items[writer];
    const tw_joined_use *samples = NULL;
    TW_JOIN_EACH (const tw_joined_use, use, resolver->uses)
        if (use->record.kind == TW_PACKED_USE_RESOLVE &&
            tw_same_part(use->record.part, read->record.part))
            samples = &resolver->uses.items[use->resolves];
    if (!samples || !resolved->resolved || resolved->role != TW_PACKED_ROLE_TEMPORARY ||
        resolved->like_screen ||
        tw_record_of(joiner, samples->record.part)->role != TW_PACKED_ROLE_TEMPORARY)
        return NULL;
    for (const tw_joined_pass *between = resolver + 1; between < pass; between++) {
        tw_join_spend(joiner, between->uses.count);
        TW_JOIN_EACH (const tw_joined_use, other, between->uses)
            if (tw_use_has(other, TW_PACKED_WRITES) &&
                tw_parts_overlap(other->record.part, samples->record.part))
                return NULL;
    }
    return samples;
}

// The pass on the tile whose work the use takes, or none.
static uint32_t writer_on_tile(const reach *from, const tw_joined_use *use) {
    const uint32_t writer = tw_join_writer_of(from->joiner, use);
    return tw_use_has(use, TW_PACKED_READS) && writer != TW_PACKED_NONE && from->on_tile[writer]
               ? writer
               : TW_PACKED_NONE;
}

// A stand-in starts with nothing but what widened passes have drawn.
static bool can_draw(const reach *from, const tw_joined_pass *pass, const tw_joined_use *color) {
    const tw_packed_resource *image = tw_record_of(from->joiner, color->record.part);
    const uint32_t writer = writer_on_tile(from, color);
    TW_JOIN_EACH (const tw_joined_use, other, pass->uses)
        if (other != color && other->record.part.resource == color->record.part.resource)
            return false;
    if (image->mips > 1 || image->least_mips || image->layers != color->record.part.layer_count)
        return false;
    return writer != TW_PACKED_NONE
               ? from->joiner->passes.items[writer].is_widened
               : !tw_use_has(color, TW_PACKED_READS) || tw_use_has(color, TW_PACKED_REPLACES) ||
                     !color->has_contents;
}

// Whether a widened piece has the use as the dataflow does.
static bool serves(const reach *from, const tw_joined_pass *pass, const tw_joined_use *use,
                   const tw_packed_use_traits *way) {
    const tw_joiner *joiner = from->joiner;
    const uint32_t writer = writer_on_tile(from, use);
    if (use->record.kind == TW_PACKED_USE_COLOR)
        return can_draw(from, pass, use);
    if (writer == TW_PACKED_NONE || use->record.kind != TW_PACKED_USE_READ)
        return writer == TW_PACKED_NONE && !way->resolved_samples;
    if (joiner->passes.items[writer].is_widened)
        return way->resolved_samples == 1 && !way->resolved_format;
    const tw_joined_use *samples = samples_behind(from, pass, use, writer);
    const tw_packed_range formats = tw_record_of(joiner, use->record.part)->formats;
    return samples && formats.count && way->resolved_samples &&
           way->resolved_format == TW_PACKED_AT(joiner->pack, formats, formats)->format;
}

// Or none.
static uint32_t find_piece(const reach *from, const tw_joined_pass *pass) {
    tw_joiner *joiner = from->joiner;
    const tw_packed *pack = joiner->pack;
    bool takes = false;
    TW_JOIN_EACH (const tw_joined_use, use, pass->uses)
        takes |= writer_on_tile(from, use) != TW_PACKED_NONE;
    if (!takes || (pass->record.action == TW_PACKED_ACTION_CALLBACK &&
                   !(joiner->granted & TW_PACKED_ON_CALLBACKS)))
        return TW_PACKED_NONE;
    for (uint32_t i = 0; i < pass->traits.widenings; i++) {
        const uint32_t piece = pass->piece + pass->traits.choices + i;
        const tw_packed_range uses = tw_join_pass_of(joiner, piece)->uses;
        bool fits = uses.count == pass->uses.count && uses.count == pass->record.uses.count &&
                    TW_PACKED_AT(pack, steps, pack->plans.items[piece].steps)->samples ==
                        joiner->passes.items[from->first].samples;
        tw_join_spend(joiner, (uint64_t)uses.count * uses.count);
        for (uint32_t u = 0; fits && u < uses.count; u++)
            fits =
                serves(from, pass, &pass->uses.items[u], TW_PACKED_AT(pack, use_traits, uses) + u);
        if (fits)
            return piece;
    }
    return TW_PACKED_NONE;
}

static void draw_to_stand_in(const reach *from, tw_joined_pass *pass, uint32_t index,
                             uint32_t name) {
    tw_joiner *joiner = from->joiner;
    const uint32_t image = pass->uses.items[index].record.part.resource;
    if (!from->stand_ins[image]) {
        from->stand_ins[image] = tw_join_add_temporary(joiner, image, name);
        joiner->resources.items[from->stand_ins[image]].record.samples = pass->samples;
    }
    pass->uses.items[index].record.part.resource = from->stand_ins[image];
    tw_join_add_resolve(joiner, pass, index, image);
}

// The dataflow stays as it was traced.
static void widen(const reach *from, tw_joined_pass *pass, uint32_t piece) {
    tw_joiner *joiner = from->joiner;
    const tw_packed_use_traits *ways =
        TW_PACKED_AT(joiner->pack, use_traits, tw_join_pass_of(joiner, piece)->uses);
    pass->piece = pass->choice = piece;
    pass->traits.choices = 1;
    pass->traits.widenings = 0;
    pass->samples = joiner->passes.items[from->first].samples;
    pass->is_widened = true;
    for (uint32_t u = 0; u < pass->record.uses.count; u++) {
        tw_joined_use *use = &pass->uses.items[u];
        tw_part *part = &use->record.part;
        const uint32_t writer = writer_on_tile(from, use);
        if (use->record.kind == TW_PACKED_USE_COLOR) {
            draw_to_stand_in(from, pass, u, ways[u].samples_name);
            continue;
        }
        use->on_tile = ways[u].resolved_samples;
        const tw_joined_use *samples =
            use->on_tile ? samples_behind(from, pass, use, writer) : NULL;
        if (use->on_tile && joiner->passes.items[writer].is_widened)
            part->resource = from->stand_ins[part->resource];
        else if (samples)
            *part = samples->record.part;
    }
}

static void follow(reach *from, uint32_t p) {
    const tw_joiner *joiner = from->joiner;
    const tw_joined_pass *first = &joiner->passes.items[from->first];
    tw_joined_pass *pass = &joiner->passes.items[p];
    bool follows = false;
    TW_JOIN_EACH (const uint32_t, earlier, pass->predecessors) {
        follows |= from->on_tile[*earlier];
        from->off_tile[p] |= from->off_tile[*earlier];
    }
    if (!follows || from->off_tile[p])
        return;
    const bool fits =
        pass->kind == TW_PACKED_STEP_RASTER && !pass->traits.never_merge && !pass->is_widened &&
        pass->uses.items->record.part.layer_count == first->uses.items->record.part.layer_count &&
        tw_join_same_size(joiner, pass->uses.items->record.part, first->uses.items->record.part);
    const uint32_t piece = fits ? find_piece(from, pass) : TW_PACKED_NONE;
    if (piece != TW_PACKED_NONE) {
        widen(from, pass, piece);
        from->count++;
    }
    from->on_tile[p] = fits && pass->samples == first->samples;
    from->off_tile[p] = !from->on_tile[p];
}

static void drop_unread_resolves(const tw_joiner *joiner, tw_joined_pass *pass) {
    uint32_t kept = pass->record.uses.count;
    for (uint32_t i = kept; i < pass->uses.count; i++) {
        bool is_read = false;
        TW_JOIN_EACH (const tw_joined_touch, touch, pass->uses.items[i].touches)
            is_read |= joiner->versions.items[touch->left].is_result ||
                       joiner->versions.items[touch->left].readers.count;
        if (is_read)
            pass->uses.items[kept++] = pass->uses.items[i];
    }
    pass->uses.count = kept;
}

static bool widen_followers(tw_joiner *joiner, void *context) {
    reach *from = context;
    const uint32_t count = joiner->passes.count;
    from->on_tile = TW_JOIN_NEW(joiner, bool, count);
    from->off_tile = TW_JOIN_NEW(joiner, bool, count);
    from->stand_ins = TW_JOIN_NEW(joiner, uint32_t, joiner->resources.count);
    from->on_tile[from->first] = true;
    for (uint32_t p = from->first + 1; p < count && from->count < from->most; p++)
        follow(from, p);
    if (!from->count)
        return false;
    tw_join_trace(joiner);
    for (uint32_t p = from->first; p < count; p++)
        if (from->on_tile[p])
            drop_unread_resolves(joiner, &joiner->passes.items[p]);
    return true;
}

// The longest run first, since only the last pass's output need leave the tile.
void tw_join_try_widening(tw_joiner *joiner) {
    uint32_t end = 0;
    for (uint32_t p = 0; p < joiner->passes.count; p++)
        end = joiner->passes.items[p].traits.widenings ? p : end;
    for (uint32_t p = 0; p < end; p++) {
        const tw_joined_pass *pass = &joiner->passes.items[p];
        if (pass->uses.count == pass->record.uses.count || pass->traits.never_merge ||
            pass->is_widened)
            continue;
        reach from = {p, MOST_PASSES, .joiner = joiner};
        while (!tw_join_try(joiner, widen_followers, &from) && from.count > 1)
            from = (reach){p, from.count - 1, .joiner = joiner};
    }
}
