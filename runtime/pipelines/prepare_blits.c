// Finding the shader blits that plans need, so that none is compiled in a frame.
#include "runtime/pipelines/prepare_blits.h"

#include "runtime/device/formats.h"
#include "runtime/resources/blit_support.h"
#include "runtime/resources/turning.h"
#include "runtime/state/graph.h"

static tw_result prepare_pair(tw_rt_build *build, tw_rt_resource *from, tw_rt_resource *to) {
    if ((tw_rt_can_blit(from, to) && !to->turns) || !tw_rt_can_shader_blit(from, to))
        return TW_RESULT_OK;
    from->usage |= VK_IMAGE_USAGE_SAMPLED_BIT;
    to->usage |= VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    const tw_rt_blit_key key = {(VkFormat)to->format.format, to->turns ? build->turn.quarters : 0};
    const bool draws = key.quarter_turns || !tw_rt_can_blit(from, to);
    return draws ? tw_rt_prepare_shader_blit(build, key) : TW_RESULT_OK;
}

static tw_result prepare_plan(tw_rt_build *build, const tw_rt_plan *plan) {
    const tw_packed *pack = build->pack;
    for (uint32_t i = 0; i < plan->packed->steps.count; i++) {
        const tw_packed_step *step = TW_PACKED_AT(pack, steps, plan->packed->steps) + i;
        if (step->kind != TW_PACKED_STEP_COPY)
            continue;
        const tw_packed_use *uses =
            TW_PACKED_AT(pack, uses, TW_PACKED_AT(pack, passes, step->passes)->uses);
        TW_RT_TRY(prepare_pair(build, &plan->resources[uses[0].part.resource],
                               &plan->resources[uses[1].part.resource]));
    }
    for (uint32_t n = 0; n < plan->lasting_count; n++) {
        tw_rt_resource *resource = &plan->resources[plan->lasting[n]];
        const uint32_t role = resource->packed->role;
        if (resource->packed->size.scale == TW_PACKED_NONE || tw_rt_is_buffer(resource->packed) ||
            (role != TW_PACKED_ROLE_PERSISTENT && role != TW_PACKED_ROLE_PREVIOUS))
            continue;
        resource->usage |= VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
        TW_RT_TRY(prepare_pair(build, resource, resource));
    }
    return TW_RESULT_OK;
}

// An object serves every plan that has it, and history and previous each other.
static void share_usage(const tw_rt_build *build, VkFlags *by_object) {
    for (uint32_t round = 0; round < 2; round++) {
        for (uint32_t p = 0; p < build->pack->plans.count; p++) {
            const tw_rt_plan *plan = &build->plans[p];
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

tw_result tw_rt_prepare_transfers(tw_rt_build *build) {
    for (uint32_t i = 0; i < build->pack->plans.count; i++) {
        if (!build->plans[i].refused)
            TW_RT_TRY(prepare_plan(build, &build->plans[i]));
    }
    VkFlags *by_object;
    if (!TW_RT_NEW(build->arena, by_object, build->pack->summary.items->object_count))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    share_usage(build, by_object);
    return TW_RESULT_OK;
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

tw_result tw_rt_prepare_screen_blits(tw_rt_build *build, const tw_output_desc *output) {
    for (uint32_t i = 0; i < build->pack->plans.count; i++) {
        if (build->plans[i].prepared)
            TW_RT_TRY(prepare_screen_blit(build, output, &build->plans[i]));
    }
    return TW_RESULT_OK;
}
