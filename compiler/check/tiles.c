// Each render pass keeps to the platform's tile: its limits on colour, and bins that fit in GMEM.
#include "compiler/check/proofs.h"

#define FRAMEBUFFER_STAGES                                                                \
    (VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT | VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | \
     VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT)

static uint32_t bits_in_tile_buffer(const tw_format_info *format) {
    switch (format->format) {
    case VK_FORMAT_R8_SRGB:
    case VK_FORMAT_R8G8_SRGB:
        return 32;
    case VK_FORMAT_R5G6B5_UNORM_PACK16:
    case VK_FORMAT_B5G6R5_UNORM_PACK16:
        return 48;
    case VK_FORMAT_A2B10G10R10_UINT_PACK32:
        return 64;
    default:
        return format->bytes == 2 && format->channels == 4 ? 64 : 8u * format->bytes;
    }
}

static uint32_t color_bits(const tw_platform *platform, const tw_format_info *format) {
    uint32_t bits = platform->tile_buffer_bytes ? bits_in_tile_buffer(format) : 8u * format->bytes;
    bool blendable = format->encoding == TW_SRGB ||
                     (format->encoding == TW_UNORM && format->bytes < 2 * format->channels);
    return blendable && platform->tile_slot_bits > bits ? platform->tile_slot_bits : bits;
}

static void check_limits(tw_plan_checker *checker, const tw_step *step) {
    const tw_platform *platform = checker->platform;
    uint32_t colors = 0, depths = 0, bits = 0;
    for (uint32_t a = 0; a < step->attachments.count; a++) {
        const tw_attachment *attachment = &step->attachments.items[a];
        const tw_format_info *format = tw_resource_of(checker, attachment->part)->format;
        if (attachment->resolve_target)
            continue;
        depths += !format->channels;
        colors += !!format->channels;
        bits += format->channels ? color_bits(platform, format) : 0;
    }
    uint64_t smallest_tile = (uint64_t)(bits + 63) / 64 * 8 * step->samples * 16 * 16;
    if (depths > 1 || colors > platform->max_attachments ||
        (platform->tile_bits && bits > platform->tile_bits) ||
        (platform->tile_buffer_bytes && smallest_tile > platform->tile_buffer_bytes))
        TW_FAULT(checker, TW_MESSAGE_PLAN_MERGING,
                 "%u depth and %u colour images of %u bits don't fit on a tile", depths, colors,
                 bits);
    if (platform->gmem.bytes && step->tiling != TW_TILING_ON_TILE)
        TW_FAULT(checker, TW_MESSAGE_PLAN_MERGING, "its render pass doesn't stay in %s",
                 "tile memory");
}

// The most bytes a sample that any subpass needs kept. No packing does with less.
static uint64_t peak_bytes(tw_plan_checker *checker, const tw_step *step) {
    const tw_span *spans = tw_attachment_spans(checker, step);
    uint64_t peak = 0;
    for (uint32_t subpass = 0; subpass < step->subpasses.count; subpass++) {
        uint64_t bytes = 0;
        for (uint32_t a = 0; a < step->attachments.count; a++) {
            const tw_attachment *attachment = &step->attachments.items[a];
            if (!attachment->resolve_target && spans[a].first <= subpass &&
                subpass <= spans[a].last)
                bytes += tw_resource_of(checker, attachment->part)->format->bytes;
        }
        peak = bytes > peak ? bytes : peak;
    }
    return peak;
}

static void check_bins(tw_plan_checker *checker, const tw_step *step) {
    const tw_gmem *gmem = &checker->platform->gmem;
    const tw_bins *bins = &step->bins;
    tw_part part = step->attachments.items[0].part;
    uint64_t bytes = peak_bytes(checker, step) * step->samples * part.layer_count, count = 1;
    bool covers = true;
    for (int axis = 0; axis < 2; axis++) {
        uint32_t length = tw_resource_of(checker, part)->extent[axis] >> part.mip;
        covers &= bins->count[axis] && (uint64_t)bins->count[axis] * bins->extent[axis] >= length &&
                  bins->extent[axis] % gmem->alignment[axis] == 0 &&
                  bins->extent[axis] <= gmem->max_extent[axis];
        bytes *= bins->extent[axis];
        count *= bins->count[axis];
    }
    bytes +=
        gmem->reserved < gmem->reserved_to_resolve ? gmem->reserved : gmem->reserved_to_resolve;
    if (!covers || bytes > gmem->bytes || count > (uint64_t)gmem->pipes * TW_BINS_IN_PIPE)
        TW_FAULT(checker, TW_MESSAGE_PLAN_MERGING,
                 "%ux%u bins of %ux%u don't cover its render pass within tile memory",
                 bins->count[0], bins->count[1], bins->extent[0], bins->extent[1]);
}

// A tiler draws in main memory once a render pass waits for anything but its own pixels.
static void check_waits(tw_plan_checker *checker, const tw_step *step) {
    tw_store_support support =
        checker->platform->store_op_none ? TW_AS_PLANNED : TW_WITHOUT_STORE_NONE;
    const tw_synchronization *waits = &step->synchronization[support];
    VkPipelineStageFlags stages = 0;
    bool closes = false;
    for (uint32_t i = 0; i < waits->dependencies.count; i++)
        stages |=
            waits->dependencies.items[i].before.stages | waits->dependencies.items[i].after.stages;
    for (uint32_t i = 0; i < step->subpasses.count; i++) {
        const tw_inner_barrier *feedback = &step->subpasses.items[i].feedback;
        stages |= feedback->before.stages | feedback->after.stages;
        closes |= waits->closing[i].before.stages != 0;
    }
    if (closes || stages & ~(VkPipelineStageFlags)FRAMEBUFFER_STAGES)
        TW_FAULT(checker, TW_MESSAGE_PLAN_MERGING, "its render pass waits for %s",
                 closes ? "every pixel before it stores" : "a stage that isn't bound to a pixel");
}

void tw_check_tiles(tw_plan_checker *checker) {
    for (uint32_t s = 0; s < checker->plan->steps.count; s++) {
        const tw_step *step = &checker->plan->steps.items[s];
        if (step->kind != TW_PASS_RASTER)
            continue;
        tw_checker_enter(checker, s);
        // A pass that is over a limit by itself only gets a warning.
        if (step->passes.count > 1)
            check_limits(checker, step);
        if (step->tiling == TW_TILING_ON_TILE)
            check_bins(checker, step);
        check_waits(checker, step);
    }
}
