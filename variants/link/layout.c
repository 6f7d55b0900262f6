#include "variants/link/layout.h"

#include "variants/link/messages.h"

#include <string.h>

static bool same_bytes(const tw_member *a, const tw_member *b) {
    return a->depth == b->depth && a->offset == b->offset && a->scalar == b->scalar &&
           a->bits == b->bits && a->rows == b->rows && a->columns == b->columns &&
           a->array_stride == b->array_stride && a->row_major == b->row_major &&
           a->matrix_stride == b->matrix_stride;
}

// One of a block's own members, with those inside it.
static tw_block part_at(const tw_block *block, uint32_t first) {
    tw_block part = {.members = {&block->members.items[first], 1}};
    while (first + part.members.count < block->members.count &&
           part.members.items[part.members.count].depth > part.members.items[0].depth)
        part.members.count++;
    return part;
}

// The member that has the name of `wanted`; else the one at its offset, since stages may name the
// same bytes differently.
static uint32_t find_counterpart(const tw_block *block, const tw_member *wanted) {
    uint32_t found = TW_NONE;
    for (uint32_t i = 0; i < block->members.count; i++) {
        const tw_member *member = &block->members.items[i];
        if (member->depth == wanted->depth && !strcmp(member->name, wanted->name))
            return i;
        if (member->depth == wanted->depth && member->offset == wanted->offset)
            found = i;
    }
    return found;
}

static tw_block inside(tw_block part) {
    return (tw_block){.members = {part.members.items + 1, part.members.count - 1}};
}

// Whether a struct for `large` serves for `small` too. The last array may be shorter.
static bool block_covers(tw_block large, tw_block small) {
    for (uint32_t i = 0; i < small.members.count; i += part_at(&small, i).members.count) {
        uint32_t other = find_counterpart(&large, &small.members.items[i]);
        if (other == TW_NONE || !same_bytes(&large.members.items[other], &small.members.items[i]) ||
            !block_covers(inside(part_at(&large, other)), inside(part_at(&small, i))))
            return false;
    }
    return true;
}

// Where a member goes among a block's, or TW_NONE if its bytes or its name are taken.
static uint32_t find_gap(const tw_block *block, const tw_member *added) {
    uint32_t place = 0;
    for (uint32_t i = 0, count; i < block->members.count; i += count) {
        const tw_member *member = &block->members.items[i];
        count = part_at(block, i).members.count;
        bool is_before = member->size && member->offset + member->size <= added->offset;
        bool is_after = added->size && added->offset + added->size <= member->offset;
        if ((!is_before && !is_after) || !strcmp(member->name, added->name))
            return TW_NONE;
        place = is_before ? i + count : place;
    }
    return place;
}

// Stages often declare different parts of one block, as of the push constants. False, changing
// nothing, if the parts clash.
static bool join_blocks(tw_arena *arena, tw_block *large, const tw_block *small) {
    tw_block joined = *large, part;
    for (uint32_t i = 0; i < small->members.count; i += part.members.count) {
        part = part_at(small, i);
        if (block_covers(joined, part))
            continue;
        uint32_t place = find_gap(&joined, part.members.items), added = part.members.count;
        if (place == TW_NONE)
            return false;
        tw_member *members = TW_NEW(arena, tw_member, joined.members.count + added);
        for (uint32_t k = 0; k < joined.members.count; k++)
            members[k < place ? k : k + added] = joined.members.items[k];
        memcpy(members + place, part.members.items, added * sizeof *members);
        joined.members.items = members;
        joined.members.count += added;
    }
    *large = joined;
    return true;
}

static void merge_block(tw_arena *arena, tw_block *merged, const tw_block *block) {
    if (!block->name || merged->members.items == block->members.items)
        return;
    bool is_larger = !merged->name || block->size > merged->size ||
                     (block->size == merged->size && block->members.count > merged->members.count);
    tw_block large = is_larger ? *block : *merged;
    large.varies = merged->varies || !join_blocks(arena, &large, is_larger ? merged : block);
    *merged = large;
}

static bool is_part_of_combined(VkDescriptorType type) {
    return type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER ||
           type == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE || type == VK_DESCRIPTOR_TYPE_SAMPLER;
}

// Gives the descriptor of another type that is in the way, or NULL.
static const tw_descriptor *merge_descriptor(tw_arena *arena, tw_layout *layout,
                                             tw_descriptor added) {
    uint32_t at = 0;
    tw_descriptor *all = layout->descriptors.items;
    while (
        at < layout->descriptors.count &&
        (all[at].set < added.set || (all[at].set == added.set && all[at].binding < added.binding)))
        at++;
    if (at == layout->descriptors.count || all[at].set != added.set ||
        all[at].binding != added.binding) {
        for (tw_descriptor *last = TW_PUSH(arena, &layout->descriptors);
             last > &layout->descriptors.items[at]; last--)
            last[0] = last[-1];
        layout->descriptors.items[at] = added;
        return NULL;
    }
    tw_descriptor *known = &all[at];
    known->stages |= added.stages;
    if (known->count && (!added.count || added.count > known->count))
        known->count = added.count;
    merge_block(arena, &known->block, &added.block);
    if (known->type == added.type)
        return NULL;
    // Vulkan lets a shader reach a combined descriptor's image and sampler separately.
    if (!is_part_of_combined(known->type) || !is_part_of_combined(added.type))
        return known;
    if (known->type == VK_DESCRIPTOR_TYPE_SAMPLER)
        known->name = added.name;
    known->type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    return NULL;
}

static VkFormat vertex_format(const tw_global *input) {
#define FORMATS(channels) \
    { VK_FORMAT_##channels##_UINT, VK_FORMAT_##channels##_SINT, VK_FORMAT_##channels##_SFLOAT }
    static const VkFormat formats[3][4][3] = {
        {FORMATS(R16), FORMATS(R16G16), FORMATS(R16G16B16), FORMATS(R16G16B16A16)},
        {FORMATS(R32), FORMATS(R32G32), FORMATS(R32G32B32), FORMATS(R32G32B32A32)},
        {FORMATS(R64), FORMATS(R64G64), FORMATS(R64G64B64), FORMATS(R64G64B64A64)},
    };
#undef FORMATS
    uint32_t width = input->bits == 64 ? 2 : input->bits == 32 ? 1 : 0;
    uint32_t kind = input->scalar == TW_SCALAR_UINT ? 0 : input->scalar == TW_SCALAR_INT ? 1 : 2;
    return formats[width][input->rows - 1][kind];
}

static void merge_vertex_input(tw_arena *arena, tw_layout *layout, tw_vertex_input added) {
    uint32_t at = 0;
    while (at < layout->vertex_inputs.count &&
           layout->vertex_inputs.items[at].location < added.location)
        at++;
    if (at == layout->vertex_inputs.count ||
        layout->vertex_inputs.items[at].location != added.location) {
        for (tw_vertex_input *last = TW_PUSH(arena, &layout->vertex_inputs);
             last > &layout->vertex_inputs.items[at]; last--)
            last[0] = last[-1];
        layout->vertex_inputs.items[at] = added;
    } else if (added.format > layout->vertex_inputs.items[at].format) {
        layout->vertex_inputs.items[at] = added; // the wider
    }
}

static const tw_link_failure *merge_global(tw_arena *arena, const tw_linkage *linkage,
                                           tw_stage stage, const tw_global *global,
                                           tw_layout *layout) {
    if (tw_is_live(linkage, stage, global, TW_GLOBAL_PUSH_CONSTANTS)) {
        merge_block(arena, &layout->push_constants, &global->descriptor.block);
        layout->push_constant_stages |= tw_stages[stage].shader_bit;
    }
    uint32_t slot = tw_slot_of(linkage, stage, global);
    if (stage == TW_VERTEX && tw_is_live(linkage, stage, global, TW_GLOBAL_INPUT))
        merge_vertex_input(arena, layout,
                           (tw_vertex_input){global->descriptor.name, slot, global->locations,
                                             vertex_format(global)});
    if (!tw_is_live(linkage, stage, global, TW_GLOBAL_DESCRIPTOR) ||
        tw_is_in_pass_set(linkage, global))
        return NULL;
    tw_descriptor descriptor = global->descriptor;
    descriptor.binding = slot;
    descriptor.stages = tw_stages[stage].shader_bit;
    const tw_descriptor *other = merge_descriptor(arena, layout, descriptor);
    if (!other)
        return NULL;
    return tw_link_fail(
        arena, stage, global,
        "all of a shader's variants share one layout, so give one of them another binding",
        TW_MESSAGE_BINDING_CONFLICT, descriptor.name, other->name, descriptor.set, slot);
}

const tw_link_failure *tw_merge_layout(tw_arena *arena, const tw_linkage *linkage, tw_stage stage,
                                       tw_layout *layout) {
    const tw_reflection *reflection = linkage->reflections[stage];
    const tw_link_failure *failure = NULL;
    for (uint32_t i = 0; !failure && i < reflection->globals.count; i++)
        if (reflection->globals.items[i].kind != TW_GLOBAL_CONSTANT)
            failure = merge_global(arena, linkage, stage, &reflection->globals.items[i], layout);
    return failure;
}
