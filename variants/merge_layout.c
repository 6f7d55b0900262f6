// One layout for all of a shader's variants and passes.
#include "variants/results.h"

#include "variants/checks.h"
#include "variants/glslang.h"
#include "variants/inputs.h"
#include "variants/messages.h"
#include "variants/slots.h"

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
    // Vulkan's formats of one width run in order of rows, and within that uint, int and float.
    VkFormat first = input->bits == 64   ? VK_FORMAT_R64_UINT
                     : input->bits == 32 ? VK_FORMAT_R32_UINT
                                         : VK_FORMAT_R16_UINT;
    uint32_t formats_per_row = input->bits >= 32 ? 3 : 7;
    uint32_t kind = input->scalar == TW_SCALAR_UINT ? 0 : input->scalar == TW_SCALAR_INT ? 1 : 2;
    return (VkFormat)(first + (input->rows - 1) * formats_per_row + kind);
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

// The bits that the runtime gives a constant of this type for each of the keyword's values.
static const uint32_t *pack_values(tw_arena *arena, const tw_built_keyword *keyword) {
    uint32_t *constants = TW_NEW(arena, uint32_t, keyword->values.count);
    for (uint32_t i = 0; i < keyword->values.count; i++) {
        constants[i] = tw_constant_bits(keyword->kind, keyword->values.items[i]);
        float number = (float)(int32_t)constants[i];
        if (keyword->is_float)
            memcpy(&constants[i], &number, sizeof number);
    }
    return constants;
}

static bool has_own_id(tw_builder *builder, const tw_built_shader *built,
                       const tw_built_keyword *keyword, tw_location at) {
    for (uint32_t i = 0; i < built->keywords.count; i++) {
        const tw_built_keyword *other = &built->keywords.items[i];
        if (other == keyword || other->constant_id != keyword->constant_id)
            continue;
        tw_report_hint(builder->diagnostics, at, "give each its own constant_id",
                       TW_MESSAGE_CONSTANT_ID_SHARED, keyword->name, other->name,
                       keyword->constant_id);
        return false;
    }
    return true;
}

static bool merge_constant(tw_builder *builder, const tw_shader *shader, tw_stage stage,
                           const tw_global *constant, tw_built_shader *built) {
    const tw_keyword *declared = NULL;
    for (uint32_t i = 0; i < shader->keywords.count; i++)
        if (shader->keywords.items[i].specialization &&
            !strcmp(shader->keywords.items[i].name, constant->descriptor.name))
            declared = &shader->keywords.items[i];
    if (!declared)
        return true;
    tw_built_keyword *keyword = built->keywords.items;
    while (strcmp(keyword->name, declared->name) != 0)
        keyword++;
    keyword->stages |= tw_stages[stage].shader_bit;
    bool is_float = constant->scalar == TW_SCALAR_FLOAT;
    if (keyword->constant_id == TW_NONE) {
        keyword->constant_id = constant->slot;
        keyword->is_float = is_float;
        keyword->constants = pack_values(&builder->arena, keyword);
        return has_own_id(builder, built, keyword, declared->at);
    }
    if (keyword->constant_id != constant->slot)
        tw_report(builder->diagnostics, declared->at, TW_MESSAGE_CONSTANT_ID_CONFLICT,
                  keyword->name, keyword->constant_id, constant->slot);
    else if (keyword->is_float != is_float)
        tw_report_hint(builder->diagnostics, declared->at, "declare it with one type everywhere",
                       TW_MESSAGE_CONSTANT_TYPE_CONFLICT, keyword->name);
    return keyword->constant_id == constant->slot && keyword->is_float == is_float;
}

static bool merge_global(tw_builder *builder, const tw_request *request,
                         const tw_instance *instance, tw_stage stage, const tw_global *global,
                         tw_built_shader *built) {
    tw_layout *layout = &built->layout;
    if (tw_is_live(instance, stage, global, TW_GLOBAL_PUSH_CONSTANTS)) {
        merge_block(&builder->arena, &layout->push_constants, &global->descriptor.block);
        layout->push_constant_stages |= tw_stages[stage].shader_bit;
    }
    uint32_t slot = tw_slot_of(request, stage, global);
    if (stage == TW_VERTEX && tw_is_live(instance, stage, global, TW_GLOBAL_INPUT))
        merge_vertex_input(&builder->arena, layout,
                           (tw_vertex_input){global->descriptor.name, slot, global->locations,
                                             vertex_format(global)});
    if (!tw_is_live(instance, stage, global, TW_GLOBAL_DESCRIPTOR) ||
        tw_is_in_pass_set(request, global))
        return true;
    tw_descriptor descriptor = global->descriptor;
    descriptor.binding = slot;
    descriptor.stages = tw_stages[stage].shader_bit;
    const tw_descriptor *other = merge_descriptor(&builder->arena, layout, descriptor);
    if (other)
        tw_report_hint(
            builder->diagnostics, tw_locate_global(builder, instance->units[stage], global),
            "all of a shader's variants share one layout, so give one of them another binding",
            TW_MESSAGE_BINDING_CONFLICT, descriptor.name, other->name, descriptor.set, slot);
    return !other;
}

static bool merge_stage(tw_builder *builder, const tw_request *request, const tw_instance *instance,
                        tw_stage stage, tw_built_shader *built) {
    const tw_unit *unit = instance->units[stage];
    // A keyword that is baked here keeps its id, which another stage may know by another name.
    const tw_reflection *declared = (unit->unbaked ? unit->unbaked : unit)->parsed->reflection;
    for (uint32_t i = 0; i < declared->globals.count; i++)
        if (declared->globals.items[i].kind == TW_GLOBAL_CONSTANT &&
            !merge_constant(builder, request->selection->shader, stage, &declared->globals.items[i],
                            built))
            return false;
    const tw_reflection *reflection = unit->parsed->reflection;
    for (uint32_t i = 0; i < reflection->globals.count; i++)
        if (reflection->globals.items[i].kind != TW_GLOBAL_CONSTANT &&
            !merge_global(builder, request, instance, stage, &reflection->globals.items[i], built))
            return false;
    return true;
}

bool tw_merge_layout(tw_builder *builder, const tw_request *request, tw_built_shader *built) {
    for (uint32_t variant = 0; variant < request->selection->variants.count; variant++)
        for (const tw_instance *form = &request->instances[variant]; form; form = form->twin)
            for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
                if (form->units[stage] && !merge_stage(builder, request, form, stage, built))
                    return false;
    return true;
}
