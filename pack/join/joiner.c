// The joiner's memory, and the questions that all of its stages ask.
#include "pack/join/joiner.h"

#include "pack/allocator.h"

#include <string.h>

#define BLOCK_BYTES ((size_t)64 << 10)
#define MOST_BYTES ((size_t)256 << 20)
#define MOST_EFFORT ((uint64_t)1 << 30)

typedef struct tw_join_block {
    struct tw_join_block *next;
    size_t used, size;
    uint64_t words[];
} block;

void tw_join_fail(tw_joiner *joiner, const char *rule) {
    joiner->fault = rule;
    longjmp(joiner->escape, 1);
}

void tw_join_spend(tw_joiner *joiner, uint64_t effort) {
    joiner->effort += effort;
    if (joiner->effort > MOST_EFFORT)
        tw_join_fail(joiner, "a setting is joined in 2^30 steps");
}

void *tw_join_allocate(tw_joiner *joiner, size_t count, size_t size) {
    if (count > (MOST_BYTES - joiner->bytes) / size)
        tw_join_fail(joiner, "a setting is joined in 256 MiB");
    const size_t bytes = (count * size + 7) & ~(size_t)7;
    joiner->bytes += bytes;
    block *from = joiner->blocks;
    if (!from || from->size - from->used < bytes) {
        const size_t room = bytes > BLOCK_BYTES ? bytes : BLOCK_BYTES;
        from = tw_packed_allocate(&joiner->pack->allocator, sizeof *from + room);
        if (!from)
            tw_join_fail(joiner, NULL);
        *from = (block){joiner->blocks, 0, room};
        joiner->blocks = from;
    }
    from->used += bytes;
    return memset((char *)from->words + from->used - bytes, 0, bytes);
}

void *tw_join_reserve(tw_joiner *joiner, void *items, uint32_t count, uint32_t *capacity,
                      size_t size) {
    if (items && count < *capacity)
        return items;
    *capacity = 2 * count + 1;
    void *grown = tw_join_allocate(joiner, *capacity, size);
    return items ? memcpy(grown, items, count * size) : grown;
}

void tw_join_free(tw_joiner *joiner) {
    while (joiner->blocks) {
        block *next = joiner->blocks->next;
        tw_packed_release(&joiner->pack->allocator, joiner->blocks);
        joiner->blocks = next;
    }
}

static void *duplicate(tw_joiner *joiner, const void *items, uint32_t count, size_t size) {
    void *copy = tw_join_allocate(joiner, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

#define DUPLICATE(joiner, list)                                                          \
    ((list).items = duplicate(joiner, (list).items, (list).count, sizeof *(list).items), \
     (list).capacity = (list).count)
#define FORGET(list) ((list).items = NULL, (list).count = (list).capacity = 0)

tw_join_mark tw_join_branch(tw_joiner *joiner) {
    const tw_join_mark mark = {*joiner, joiner->blocks->used};
    DUPLICATE(joiner, joiner->resources);
    DUPLICATE(joiner, joiner->passes);
    TW_JOIN_EACH (tw_joined_pass, pass, joiner->passes) {
        tw_join_spend(joiner, 1 + (uint64_t)pass->uses.count);
        DUPLICATE(joiner, pass->uses);
        FORGET(pass->predecessors);
        TW_JOIN_EACH (tw_joined_use, use, pass->uses)
            FORGET(use->touches);
    }
    FORGET(joiner->cells);
    FORGET(joiner->versions);
    FORGET(joiner->steps);
    return mark;
}

void tw_join_resume(tw_joiner *joiner, const tw_joiner *state) {
    const tw_joiner now = *joiner;
    *joiner = *state;
    joiner->blocks = now.blocks;
    joiner->bytes = now.bytes;
    joiner->effort = now.effort;
}

void tw_join_go_back(tw_joiner *joiner, const tw_join_mark *mark) {
    while (joiner->blocks != mark->joiner.blocks) {
        block *next = joiner->blocks->next;
        tw_packed_release(&joiner->pack->allocator, joiner->blocks);
        joiner->blocks = next;
    }
    joiner->blocks->used = mark->used;
    joiner->bytes = mark->joiner.bytes;
    tw_join_resume(joiner, &mark->joiner);
}

bool tw_join_is_depth(const tw_joiner *joiner, tw_part part) {
    const tw_packed_range formats = tw_record_of(joiner, part)->formats;
    return formats.count &&
           TW_PACKED_AT(joiner->pack, formats, formats)->aspects != VK_IMAGE_ASPECT_COLOR_BIT;
}

static uint32_t halved(uint32_t length, uint32_t times) {
    return length >> times ? length >> times : 1;
}

bool tw_join_same_size(const tw_joiner *joiner, tw_part a, tw_part b) {
    const tw_packed_size *first = &tw_record_of(joiner, a)->size;
    const tw_packed_size *second = &tw_record_of(joiner, b)->size;
    bool same = first->relative == second->relative;
    for (uint32_t axis = 0; axis < 3; axis++)
        same &= halved(first->pixels[axis], a.mip) == halved(second->pixels[axis], b.mip);
    return same &&
           (!first->relative ||
            (first->scale == second->scale && first->halvings + a.mip == second->halvings + b.mip &&
             (uint64_t)first->factor.numerator * second->factor.denominator ==
                 (uint64_t)second->factor.numerator * first->factor.denominator));
}

uint32_t tw_join_length(const tw_joiner *joiner, tw_part part, uint32_t axis) {
    return halved(tw_traits_of(joiner, part)->extent[axis], part.mip);
}

tw_part tw_join_whole(const tw_joiner *joiner, uint32_t resource) {
    const tw_packed_resource *record = &joiner->resources.items[resource].record;
    return (tw_part){resource, 0, record->mips, 0, record->layers};
}

uint32_t tw_join_mips(const tw_joiner *joiner, uint32_t resource) {
    const tw_part whole = tw_join_whole(joiner, resource);
    const uint32_t *extent = tw_traits_of(joiner, whole)->extent;
    uint32_t count = tw_record_of(joiner, whole)->least_mips ? 1 : whole.mip_count;
    while (count < whole.mip_count && (extent[0] | extent[1] | extent[2]) >> count)
        count++;
    return count;
}

uint64_t tw_join_bytes(const tw_joiner *joiner, tw_part part) {
    const tw_packed_resource *record = tw_record_of(joiner, part);
    if (!record->formats.count)
        return tw_packed_number(record->buffer_bytes);
    const uint32_t end = part.mip + part.mip_count, mips = tw_join_mips(joiner, part.resource);
    uint64_t pixels = 0;
    for (; part.mip < end && part.mip < mips; part.mip++)
        pixels += (uint64_t)tw_join_length(joiner, part, 0) * tw_join_length(joiner, part, 1) *
                  tw_join_length(joiner, part, 2);
    return pixels * part.layer_count * record->samples *
           TW_PACKED_AT(joiner->pack, formats, record->formats)->bytes;
}

uint32_t tw_join_resource_for(tw_joiner *joiner, uint32_t source, tw_packed_purpose purpose) {
    tw_joined_source *from = &joiner->sources[source];
    if (!from->piece)
        tw_join_fail(joiner, "a setting has the resources that its passes use");
    const tw_packed_range records = from->piece->resources;
    for (uint32_t i = records.first;
         from->made[purpose] == TW_PACKED_NONE && i < records.first + records.count; i++) {
        if (joiner->pack->resource_traits.items[i].purpose != (uint32_t)purpose)
            continue;
        from->made[purpose] = joiner->resources.count;
        tw_joined_resource *made = TW_JOIN_PUSH(joiner, &joiner->resources);
        *made = (tw_joined_resource){joiner->pack->resources.items[i], i};
        made->record.partner = TW_PACKED_NONE;
    }
    return from->made[purpose];
}

uint32_t tw_join_add_temporary(tw_joiner *joiner, uint32_t like, uint32_t name) {
    tw_joined_resource made = joiner->resources.items[like];
    made.record.name = name;
    made.record.role = TW_PACKED_ROLE_TEMPORARY;
    made.record.exported = TW_PACKED_EXPORT_NONE;
    made.record.partner = made.record.object = TW_PACKED_NONE;
    made.record.resting_layout = VK_IMAGE_LAYOUT_UNDEFINED;
    *TW_JOIN_PUSH(joiner, &joiner->resources) = made;
    return joiner->resources.count - 1;
}

bool tw_join_opens(const tw_joined_pass *pass, tw_packed_gate gate) {
    TW_JOIN_EACH (const tw_packed_gate, own, pass->gates)
        if (own->kind == gate.kind && own->index == gate.index)
            return own->number >= gate.number;
    return false;
}

bool tw_join_implies(const tw_joined_pass *pass, const tw_joined_pass *other) {
    TW_JOIN_EACH (const tw_packed_gate, gate, other->gates)
        if (!tw_join_opens(pass, *gate))
            return false;
    return true;
}

const tw_joined_use *tw_join_overwriter(const tw_joined_pass *pass, const tw_joined_use *sampled) {
    if (sampled->record.kind == TW_PACKED_USE_SAMPLE)
        TW_JOIN_EACH (const tw_joined_use, use, pass->uses)
            if (tw_use_has(use, TW_PACKED_WRITES) &&
                tw_parts_overlap(use->record.part, sampled->record.part))
                return use;
    return NULL;
}

const tw_packed_pass *tw_join_pass_of(tw_joiner *joiner, uint32_t piece) {
    const tw_packed *pack = joiner->pack;
    const tw_packed_step *step = piece < pack->plans.count && pack->plans.items[piece].steps.count
                                     ? TW_PACKED_AT(pack, steps, pack->plans.items[piece].steps)
                                     : NULL;
    if (!step || step->passes.count != 1)
        tw_join_fail(joiner, "a pass's choices are pieces of passes");
    return TW_PACKED_AT(pack, passes, step->passes);
}

void tw_join_add_resolve(tw_joiner *joiner, tw_joined_pass *pass, uint32_t index,
                         uint32_t resolved) {
    tw_joined_use *samples = &pass->uses.items[index];
    const bool depth = samples->record.kind != TW_PACKED_USE_COLOR;
    // Resolves, of depth too, happen in the colour stage.
    tw_joined_use resolve = {
        {TW_PACKED_USE_RESOLVE, .part = samples->record.part, .binding = TW_PACKED_NONE},
        {TW_PACKED_WRITES | TW_PACKED_REPLACES,
         {VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT, VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT},
         depth ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT},
        samples->source,
        index};
    resolve.record.part.resource = resolved;
    samples->traits.scope = tw_both_scopes(
        samples->traits.scope, (tw_packed_scope){VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                                                 VK_ACCESS_COLOR_ATTACHMENT_READ_BIT});
    *TW_JOIN_PUSH(joiner, &pass->uses) = resolve;
}

uint32_t tw_join_writer_of(const tw_joiner *joiner, const tw_joined_use *use) {
    const uint32_t writer = joiner->versions.items[use->touches.items->seen].writer;
    TW_JOIN_EACH (const tw_joined_touch, touch, use->touches)
        if (joiner->versions.items[touch->seen].writer != writer)
            return TW_PACKED_NONE;
    return writer;
}

void tw_join_sweep(tw_joiner *joiner) {
    uint32_t kept = 0;
    TW_JOIN_EACH (const tw_joined_pass, pass, joiner->passes)
        if (!pass->removed)
            joiner->passes.items[kept++] = *pass;
    joiner->passes.count = kept;
}
