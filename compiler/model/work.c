// Names and samplers of accesses.
#include "compiler/model/work.h"

const char *tw_use_verb(tw_use_kind kind) {
    static const char *const verbs[] = {
        [TW_USE_COLOR] = "draws to",
        [TW_USE_DEPTH] = "tests and writes",
        [TW_USE_DEPTH_TEST] = "tests against",
        [TW_USE_READ] = "reads",
        [TW_USE_SAMPLE] = "samples",
        [TW_USE_STORAGE_READ] = "loads from",
        [TW_USE_STORAGE_WRITE] = "stores to",
        [TW_USE_INDIRECT] = "takes commands from",
        [TW_USE_VERTICES] = "takes vertices from",
        [TW_USE_INDICES] = "takes indices from",
        [TW_USE_UNIFORMS] = "takes uniforms from",
        [TW_USE_COPY_FROM] = "copies",
        [TW_USE_COPY_TO] = "copies to",
        [TW_USE_RESOLVE] = "resolves to",
        [TW_USE_BUILD_FROM] = "builds from",
        [TW_USE_SCRATCH] = "takes scratch memory from",
        [TW_USE_BUILD] = "builds",
        [TW_USE_TRACE] = "traces",
        [TW_USE_SHADING_RATE] = "takes shading rates from",
        [TW_USE_DENSITY_MAP] = "takes densities from",
    };
    return verbs[kind];
}

const char *tw_part_name(tw_arena *arena, const tw_plan_resource *resources, tw_part part) {
    const tw_plan_resource *resource = &resources[part.resource];
    const char *name = resource->name;
    if (part.mip_count < resource->mips)
        name = tw_format(arena, "%s.mip%u", name, part.mip);
    if (part.layer_count < resource->layers)
        name = tw_format(arena, "%s.layer%u", name, part.layer);
    return name;
}

tw_sampler tw_access_sampler(const tw_work *work, const tw_access *access) {
    if (access->use.kind != TW_USE_SAMPLE)
        return (tw_sampler){TW_FILTER_NEAREST, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE};
    tw_sampler sampler = access->use.declared->sampler;
    // A border would bleed into a constant's one texel.
    if (work->resources.items[access->use.part.resource].role == TW_ROLE_CONSTANT) {
        sampler.wrap = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
        sampler.reduction = VK_SAMPLER_REDUCTION_MODE_WEIGHTED_AVERAGE;
    }
    if (sampler.filter == TW_FILTER_NEAREST) // one texel is its own least and greatest
        sampler.reduction = VK_SAMPLER_REDUCTION_MODE_WEIGHTED_AVERAGE;
    if (sampler.filter != TW_FILTER_DEFAULT)
        return sampler;
    const tw_need *need = &work->frame->resources.items[access->use.declared->resource].need;
    const tw_format_info *pinned = tw_format_find(need->pinned);
    tw_encoding encoding = pinned ? pinned->encoding : need->encoding;
    bool depth = pinned ? tw_is_depth(pinned) : need->depth_bits || need->stencil;
    bool exact = depth || encoding == TW_UINT || encoding == TW_SINT;
    sampler.filter = exact && !sampler.reduction ? TW_FILTER_NEAREST : TW_FILTER_LINEAR;
    return sampler;
}

const tw_access *tw_overwriter(const tw_pass_node *node, const tw_access *sampled) {
    if (sampled->use.kind != TW_USE_SAMPLE)
        return NULL;
    TW_EACH (const tw_access, other, node->accesses)
        if (other->writes && tw_parts_overlap(other->use.part, sampled->use.part))
            return other;
    return NULL;
}

bool tw_may_fall_back(const tw_work *work, const tw_access *access) {
    const tw_plan_resource *image = &work->resources.items[access->use.part.resource];
    const tw_resource *declared = &work->frame->resources.items[image->declared];
    return work->for_pieces && declared->has_fallback && !declared->imported;
}
