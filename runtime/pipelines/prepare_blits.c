// Finding the shader blits that plans need, so that none is compiled in a frame.
#include "runtime/pipelines/prepare_blits.h"

#include "runtime/device/formats.h"
#include "runtime/resources/blit_support.h"
#include "runtime/resources/turning.h"
#include "runtime/state/graph.h"

static bool may_draw(const tw_rt_resource *from, const tw_rt_resource *to, bool turns) {
    return (turns || !tw_rt_can_blit(from, to)) && tw_rt_can_shader_blit(from, to);
}

static void add_pair_usage(tw_rt_resource *from, tw_rt_resource *to, bool turns) {
    if (!may_draw(from, to, turns))
        return;
    from->usage |= VK_IMAGE_USAGE_SAMPLED_BIT;
    to->usage |= VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
}

// The source and then the target; NULL unless the step is a copy.
static const tw_packed_use *copied_in(const tw_rt_plan *plan, uint32_t index) {
    const tw_packed *pack = plan->tables;
    const tw_packed_step *step = TW_PACKED_AT(pack, steps, plan->packed->steps) + index;
    return step->kind == TW_PACKED_STEP_COPY
               ? TW_PACKED_AT(pack, uses, TW_PACKED_AT(pack, passes, step->passes)->uses)
               : NULL;
}

static bool is_resampled(const tw_packed_resource *packed) {
    return packed->size.scale != TW_PACKED_NONE && !tw_rt_is_buffer(packed) &&
           (packed->role == TW_PACKED_ROLE_PERSISTENT || packed->role == TW_PACKED_ROLE_PREVIOUS);
}

static void add_own_usage(const tw_rt_plan *plan) {
    for (uint32_t i = 0; i < plan->packed->steps.count; i++) {
        const tw_packed_use *uses = copied_in(plan, i);
        if (!uses)
            continue;
        tw_rt_resource *to = &plan->resources[uses[1].part.resource];
        add_pair_usage(&plan->resources[uses[0].part.resource], to, to->turns);
    }
    for (uint32_t n = 0; n < plan->lasting_count; n++) {
        tw_rt_resource *resource = &plan->resources[plan->lasting[n]];
        if (!is_resampled(resource->packed))
            continue;
        resource->usage |= VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
        add_pair_usage(resource, resource, false);
    }
}

// A copy's piece may be joined with any form of its two resources.
static void add_usage_of_piece(const tw_rt_build *build, const tw_rt_plan *piece) {
    const tw_packed_use *uses = copied_in(piece, 0);
    if (!uses)
        return;
    const tw_packed_resource *ends = TW_PACKED_AT(build->pack, resources, piece->packed->resources);
    tw_rt_resource *const end = build->resources + build->resource_count;
    for (tw_rt_resource *from = build->resources; from < end; from++) {
        if (from->packed->declared != ends[uses[0].part.resource].declared)
            continue;
        for (tw_rt_resource *to = build->resources; to < end; to++) {
            if (to->packed->declared == ends[uses[1].part.resource].declared)
                add_pair_usage(from, to,
                               to->turns && !from->turns &&
                                   from->packed->role != TW_PACKED_ROLE_IMPORTED);
        }
    }
}

// An object serves every plan that has it, and history and previous each other.
static void share_usage(const tw_rt_build *build, VkFlags *by_object) {
    for (uint32_t round = 0; round < 2; round++) {
        for (uint32_t p = 0; p < build->pack->plans.count; p++) {
            const tw_rt_plan *plan = &build->stored[p];
            for (uint32_t n = 0; n < plan->lasting_count; n++) {
                tw_rt_resource *resource = &plan->resources[plan->lasting[n]];
                const tw_packed_resource *packed = resource->packed;
                resource->usage = by_object[packed->object] |= resource->usage;
                if (packed->partner != TW_PACKED_NONE)
                    by_object[plan->resources[packed->partner].packed->object] |= resource->usage;
            }
        }
    }
}

tw_result tw_rt_survey_transfers(tw_rt_build *build) {
    for (uint32_t i = 0; i < build->pack->plans.count; i++) {
        const tw_rt_plan *plan = &build->stored[i];
        if (plan->refused)
            continue;
        if (tw_rt_is_piece_of_pass(build->pack, plan->packed))
            add_usage_of_piece(build, plan);
        else
            add_own_usage(plan);
    }
    if (!TW_RT_NEW(build->arena, build->object_usage, build->pack->summary.items->object_count))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    share_usage(build, build->object_usage);
    return TW_RESULT_OK;
}

void tw_rt_add_transfer_usage(const tw_rt_build *build, const tw_rt_plan *plan) {
    add_own_usage(plan);
    for (uint32_t n = 0; n < plan->lasting_count; n++) {
        tw_rt_resource *resource = &plan->resources[plan->lasting[n]];
        resource->usage |= build->object_usage[resource->packed->object];
    }
}

static bool is_srgb(VkFormat format) {
    return format == VK_FORMAT_R8G8B8A8_SRGB || format == VK_FORMAT_B8G8R8A8_SRGB ||
           format == VK_FORMAT_A8B8G8R8_SRGB_PACK32;
}

// No storage image is sRGB, so what a shader stores for the screen is encoded for display already.
tw_rt_blit_key tw_rt_screen_blit_key(const tw_output_desc *output, const tw_rt_plan *plan) {
    const VkFormat format = output->format;
    const bool stores_bytes = plan->resources[plan->present].format.encoding == TW_PACKED_UNORM;
    return (tw_rt_blit_key){format, tw_rt_turn_of(output).quarters,
                            plan->converts && stores_bytes && is_srgb(format)};
}

static tw_result prepare_screen_blit(tw_rt_build *build, const tw_output_desc *output,
                                     const tw_rt_plan *plan) {
    if (!tw_rt_has_intermediate(tw_rt_turn_of(output), plan))
        return TW_RESULT_OK;
    const tw_rt_device *device = &build->graph->device;
    const tw_rt_resource *intermediate = &plan->resources[plan->present];
    const tw_rt_resource screen = {.features =
                                       tw_rt_format_features(&device->adapter, output->format)};
    if (!tw_rt_can_shader_blit(intermediate, &screen))
        return tw_rt_fail(&device->host, TW_RT_NO_OUTPUT_FORMAT, (int)output->format,
                          (unsigned)(VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT |
                                     VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT),
                          intermediate->name);
    return tw_rt_prepare_shader_blit(build, tw_rt_screen_blit_key(output, plan));
}

static tw_result prepare_pair(tw_rt_build *build, const tw_rt_resource *from,
                              const tw_rt_resource *to, uint32_t quarters) {
    const tw_rt_blit_key key = {(VkFormat)to->format.format, to->turns ? quarters : 0};
    return may_draw(from, to, key.quarter_turns) ? tw_rt_prepare_shader_blit(build, key)
                                                 : TW_RESULT_OK;
}

tw_result tw_rt_prepare_blits(tw_rt_build *build, const tw_rt_plan *plan,
                              const tw_output_desc *output) {
    for (uint32_t i = 0; i < plan->packed->steps.count; i++) {
        const tw_packed_use *uses = copied_in(plan, i);
        if (uses)
            TW_RT_TRY(prepare_pair(build, &plan->resources[uses[0].part.resource],
                                   &plan->resources[uses[1].part.resource],
                                   tw_rt_turn_of(output).quarters));
    }
    for (uint32_t n = 0; n < plan->lasting_count; n++) {
        const tw_rt_resource *resource = &plan->resources[plan->lasting[n]];
        if (is_resampled(resource->packed))
            TW_RT_TRY(prepare_pair(build, resource, resource, 0));
    }
    return prepare_screen_blit(build, output, plan);
}
