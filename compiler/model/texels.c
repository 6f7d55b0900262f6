// An image may get a format that holds more than its need: a wider range, or more channels. It may
// also get one that can't be filtered. These rules have shaders make up for each difference.
#include "compiler/model/texels.h"

bool tw_meets_need(const tw_format_info *format, const tw_need *need) {
    if (need->depth_bits || need->stencil)
        return tw_is_depth(format) && format->depth_bits >= need->depth_bits &&
               format->stencil >= need->stencil;
    bool encodes = format->encoding == need->encoding ||
                   (need->encoding == TW_UFLOAT && format->encoding == TW_FLOAT);
    if (!encodes || format->channels < need->channels)
        return false;
    for (uint32_t channel = 0; channel < need->channels; channel++)
        if (format->bits[channel] < (channel == 3 ? need->alpha_bits : need->bits))
            return false;
    return true;
}

tw_value_range tw_range_of_need(const tw_resource *declared) {
    const tw_need *need = &declared->need;
    uint32_t bits =
        need->channels == 4 && need->alpha_bits > need->bits ? need->alpha_bits : need->bits;
    if (declared->bytes || need->pinned || need->depth_bits || need->stencil ||
        declared->imported == TW_IMPORT_PRESENT)
        return TW_UNCLAMPED;
    if (need->encoding == TW_UFLOAT)
        return TW_NOT_NEGATIVE;
    if (need->encoding == TW_SNORM && bits <= 16)
        return TW_MINUS_ONE_TO_ONE;
    return need->encoding == TW_UNORM && bits > 8 && bits <= 16 ? TW_ZERO_TO_ONE : TW_UNCLAMPED;
}

bool tw_access_blends(const tw_pass_node *node, const tw_access *access) {
    const tw_state *state;
    for (uint32_t i = 0; access->use.kind == TW_USE_COLOR && (state = tw_state_at(node->pass, i));
         i++)
        if (state->colors[tw_index_of(node, access)].blends)
            return true;
    return false;
}

bool tw_access_adds(const tw_pass_node *node, const tw_access *access) {
    const tw_state *state;
    for (uint32_t i = 0; access->use.kind == TW_USE_COLOR && (state = tw_state_at(node->pass, i));
         i++)
        if (tw_blend_may_overflow(state->colors[tw_index_of(node, access)]))
            return true;
    return false;
}

// Of the formats that come first for some need, Vulkan promises that all but these can be attached.
bool tw_may_be_replaced(const tw_plan_resource *image) {
    const tw_format_info *format = image->format;
    return image->other_formats.count &&
           (format->encoding == TW_SNORM || format->encoding == TW_UFLOAT ||
            (format->encoding == TW_UNORM && format->bits[0] == 16) ||
            (format->encoding == TW_SRGB && format->channels < 4));
}

// A need for three channels mostly gets four on every device, and the fourth is then the user's.
static bool some_format_has_no_more_channels(const tw_need *need) {
    for (const tw_format_info *format = tw_formats; format < tw_formats + tw_format_count; format++)
        if (format->channels == need->channels && format->bytes % 3 && tw_meets_need(format, need))
            return true;
    return false;
}

static tw_texel_rules rules_of_image(const tw_resource *declared, const tw_plan_resource *image) {
    const tw_need *need = &declared->need;
    tw_texel_rules rules = {0};
    if (need->pinned || tw_is_depth(image->format) || declared->imported == TW_IMPORT_PRESENT)
        return rules;
    if (tw_may_be_replaced(image) || image->format->encoding != need->encoding)
        rules.written = tw_range_of_need(declared);
    if (declared->imported || declared->persistent) // it has writers beyond this frame's passes
        rules.read = rules.written;
    if (need->channels < 4 &&
        (tw_may_be_replaced(image) || image->format->channels > need->channels) &&
        some_format_has_no_more_channels(need))
        rules.channels = need->channels;
    return rules;
}

bool tw_is_unseen_write(const tw_pass_node *node, const tw_access *access) {
    tw_action action = node->pass->action;
    return access->use.declared && tw_use_is_written(access->use.kind) &&
           (action == TW_ACTION_CALLBACK || action == TW_ACTION_COPY ||
            tw_access_blends(node, access));
}

void tw_find_texel_rules(tw_work *work) {
    const tw_frame *frame = work->frame;
    tw_texel_rules *rules = TW_NEW(work->arena, tw_texel_rules, frame->resources.count);
    work->texel_rules = rules;
    TW_EACH (tw_plan_resource, resource, work->resources) {
        if (resource->format)
            rules[resource->declared] =
                rules_of_image(&frame->resources.items[resource->declared], resource);
        resource->channels = rules[resource->declared].channels;
    }
    // Readers clamp too, where a writer may not have.
    TW_EACH (const tw_pass_node, node, work->nodes) {
        TW_EACH (const tw_access, access, node->accesses)
            if (tw_is_unseen_write(node, access))
                rules[access->use.declared->resource].read =
                    rules[access->use.declared->resource].written;
    }
    for (uint32_t r = 0; work->for_pieces && r < frame->resources.count; r++)
        if (tw_find_hint(work->hints, frame->resources.items[r].name).has_unseen_writer)
            rules[r].read = rules[r].written;
}

// Devices of every family differ in whether they filter depth.
bool tw_counts_on_filter(const tw_platform *platform, const tw_format_info *format) {
    return !tw_is_depth(format) && platform->format_features[format - tw_formats] & TW_CAN_FILTER;
}

bool tw_can_interpolate(const tw_work *work, const tw_pass_node *node, const tw_access *access) {
    const tw_plan_resource *image = &work->resources.items[access->use.part.resource];
    const tw_need *need = &work->frame->resources.items[image->declared].need;
    tw_encoding encoding = need->pinned ? tw_format_find(need->pinned)->encoding
                           : need->stencil && !need->depth_bits ? TW_UINT
                                                                : need->encoding;
    bool is_cube = image->type == TW_IMAGE_CUBE && access->use.part.layer_count > 1;
    return node->pass->shaders.count && access->use.part.mip_count == 1 && !is_cube &&
           encoding != TW_UINT && encoding != TW_SINT &&
           (!node->facts || node->facts->bindings[access->use.binding].stages);
}

// Min and max samplers are an extension before Vulkan 1.2, and depth is as for linear filtering.
bool tw_shaders_reduce(const tw_work *work, const tw_pass_node *node, const tw_access *access) {
    const tw_need *need = &work->frame->resources.items[access->use.declared->resource].need;
    return tw_access_sampler(work, access).reduction &&
           (work->platform->vulkan_version < VK_API_VERSION_1_2 || need->depth_bits) &&
           tw_can_interpolate(work, node, access);
}

tw_texel_rules tw_rules_of_use(const tw_work *work, const tw_pass_node *node,
                               const tw_access *access) {
    // By the name as written: removing a copy joins two images whose needs may differ.
    tw_texel_rules rules = work->texel_rules[access->use.declared->resource];
    rules.channels = rules.channels ? rules.channels : access->use.guest_channels;
    // A ufloat format clamps only after blending, so adding a negative colour darkens.
    if (rules.written == TW_NOT_NEGATIVE && tw_access_blends(node, access))
        rules.written = TW_UNCLAMPED;
    const tw_plan_resource *image = &work->resources.items[access->use.part.resource];
    tw_sampler sampler = tw_access_sampler(work, access);
    rules.interpolates = sampler.filter == TW_FILTER_LINEAR && !sampler.compare &&
                         image->role != TW_ROLE_CONSTANT &&
                         !tw_counts_on_filter(work->platform, image->format) &&
                         tw_can_interpolate(work, node, access);
    if (sampler.reduction)
        rules.interpolates = tw_shaders_reduce(work, node, access) ? 1 + sampler.reduction : 0;
    rules.resolved_samples = access->resolved_samples;
    if (access->resolved_samples > 1)
        rules.resolved_format = image->format->format;
    return rules;
}
