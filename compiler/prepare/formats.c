// Gives each image the smallest format that meets its need and that the platform supports for
// every use. The others that would do are kept for devices that lack it.
#include "compiler/model/messages.h"
#include "compiler/model/size.h"
#include "compiler/model/texels.h"
#include "compiler/prepare/prepare.h"
#include "support/sort.h"
#include "support/text.h"

#include <string.h>

static const struct {
    tw_format_feature feature;
    const char *word;
} feature_words[] = {
    {TW_CAN_ATTACH, "attached"},       {TW_CAN_BLEND, "blended"},
    {TW_CAN_SAMPLE, "sampled"},        {TW_CAN_FILTER, "filtered"},
    {TW_CAN_STORE, "used as storage"}, {TW_CAN_MULTISAMPLE, "multisampled"},
};

// One declared resource in one frame. All that is derived from it shares its format.
typedef struct demand {
    const tw_resource *declared; // NULL if the frame doesn't use it
    bool lasts, is_written;
    tw_format_demand asked;
    tw_plan_resource choice;
} demand;

static const char *features_text(tw_arena *arena, uint32_t features) {
    tw_text text = {arena};
    for (size_t i = 0; i < TW_COUNT(feature_words); i++) {
        if (!(features & feature_words[i].feature))
            continue;
        features &= ~(uint32_t)feature_words[i].feature;
        tw_append(&text, "%s%s",
                  !text.size ? ""
                  : features ? ", "
                             : " and ",
                  feature_words[i].word);
    }
    return tw_text_string(&text);
}

static const char *need_text(tw_arena *arena, const tw_need *need) {
    static const char *const encodings[] = {
        [TW_UNORM] = "unorm", [TW_SRGB] = "srgb", [TW_SNORM] = "snorm", [TW_UFLOAT] = "ufloat",
        [TW_FLOAT] = "float", [TW_UINT] = "uint", [TW_SINT] = "sint"};
    if (need->depth_bits || need->stencil)
        return tw_format(arena, "%u depth bits%s", need->depth_bits,
                         need->stencil ? " and stencil" : "");
    return tw_format(arena, "%u %s channel%s of %u bits", need->channels, encodings[need->encoding],
                     need->channels == 1 ? "" : "s", need->bits);
}

// Formats are known from the second choice on. The screen's may change at run time.
static bool is_stretching_copy(const tw_work *work, const tw_pass_node *node) {
    if (node->pass->kind != TW_PASS_COPY)
        return false;
    tw_part from = node->accesses.items[0].use.part, to = node->accesses.items[1].use.part;
    const tw_plan_resource *source = &work->resources.items[from.resource];
    const tw_plan_resource *target = &work->resources.items[to.resource];
    if (!source->format || !target->format || tw_is_depth(target->format) ||
        target->type == TW_IMAGE_3D)
        return false;
    return source->format != target->format || target->role == TW_ROLE_PRESENT ||
           !tw_same_size(tw_mip_size(source->size, from.mip), tw_mip_size(target->size, to.mip));
}

static uint32_t features_of(const tw_work *work, const tw_pass_node *node,
                            const tw_access *access) {
    tw_sampler sampler = tw_access_sampler(work, access);
    switch (access->use.kind) {
    case TW_USE_COLOR:
        return TW_CAN_ATTACH | (tw_access_blends(node, access) ? TW_CAN_BLEND : 0);
    case TW_USE_DEPTH:
    case TW_USE_DEPTH_TEST:
    case TW_USE_RESOLVE:
        return TW_CAN_ATTACH;
    case TW_USE_READ:
    case TW_USE_SAMPLE:
        // Vulkan asks for linear filtering only where the texels themselves are averaged.
        return TW_CAN_SAMPLE |
               (sampler.filter == TW_FILTER_LINEAR && !sampler.compare && !sampler.reduction
                    ? TW_CAN_FILTER
                    : 0);
    case TW_USE_STORAGE_READ:
    case TW_USE_STORAGE_WRITE:
        return TW_CAN_STORE;
    // Where the device has no blit for such a copy, the runtime draws it.
    case TW_USE_COPY_FROM:
        return is_stretching_copy(work, node) ? TW_CAN_SAMPLE : 0;
    case TW_USE_COPY_TO:
        return is_stretching_copy(work, node) ? TW_CAN_ATTACH : 0;
    default:
        return 0;
    }
}

// Before the scan, a pass's own shaders get the benefit of the doubt.
static bool may_be_filtered(const tw_work *work, const tw_pass_node *node,
                            const tw_access *access) {
    if (work->resources.items[access->use.part.resource].role == TW_ROLE_CONSTANT)
        return false;
    if (!node->facts)
        return !node->pass->shaders.count;
    const tw_binding_facts *found = &node->facts->bindings[access->use.binding];
    return found->filtered || (!found->stages && node->pass->action == TW_ACTION_CALLBACK);
}

tw_format_demand tw_demand_of(const tw_work *work, const tw_pass_node *node,
                              const tw_access *access) {
    tw_format_demand asked = {features_of(work, node, access)};
    asked.filtered = asked.features & TW_CAN_FILTER && may_be_filtered(work, node, access);
    asked.needs_filter = asked.filtered && !tw_can_interpolate(work, node, access);
    asked.reduced =
        tw_access_sampler(work, access).reduction && !tw_shaders_reduce(work, node, access);
    asked.adds = tw_access_adds(node, access) ? node->pass : NULL;
    return asked;
}

static void gather(const tw_work *work, demand *demands) {
    TW_EACH (const tw_plan_resource, resource, work->resources) {
        demand *each = &demands[resource->declared];
        each->declared = &work->frame->resources.items[resource->declared];
        each->lasts |= resource->role != TW_ROLE_TEMPORARY && resource->role != TW_ROLE_CONSTANT;
        each->asked.features |= resource->samples > 1 ? TW_CAN_MULTISAMPLE | TW_CAN_ATTACH : 0;
        each->asked.features |= resource->exported ? TW_CAN_SAMPLE : 0;
    }
    TW_EACH (const tw_pass_node, node, work->nodes) {
        TW_EACH (const tw_access, access, node->accesses) {
            demand *each = &demands[work->resources.items[access->use.part.resource].declared];
            tw_add_demand(&each->asked, tw_demand_of(work, node, access));
            each->is_written |= access->writes;
        }
    }
}

void tw_note_lasting_demands(tw_arena *arena, tw_table *hints, const tw_work *work,
                             bool everything) {
    tw_arena scratch = {0};
    demand *demands = TW_NEW(&scratch, demand, work->frame->resources.count);
    gather(work, demands);
    for (demand *each = demands; each < demands + work->frame->resources.count; each++) {
        each->asked.features &= ~(uint32_t)TW_CAN_MULTISAMPLE;
        each->asked.reduced = false;
        if (each->declared && (each->lasts || everything))
            tw_add_demand(&tw_edit_hint(arena, hints, each->declared->name)->lasting, each->asked);
    }
    tw_arena_free(&scratch);
}

static uint32_t lacking(const tw_platform *platform, const tw_format_info *format,
                        uint32_t features) {
    uint32_t lacks = features & ~platform->format_features[format - tw_formats];
    return lacks | (format->qualifier ? 0 : features & TW_CAN_STORE);
}

static int by_preference(const void *a, const void *b) {
    const tw_format_info *left = *(const tw_format_info *const *)a;
    const tw_format_info *right = *(const tw_format_info *const *)b;
    if (left->bytes != right->bytes)
        return left->bytes - right->bytes;
    if (left->stencil != right->stencil)
        return left->stencil - right->stencil;
    return (left > right) - (left < right);
}

// Some devices of a family go beyond its profile, so what any device can do is only a warning.
static void check_support(const tw_work *work, demand *wanted) {
    const tw_format_info *format = wanted->choice.format;
    const tw_resource *declared = wanted->declared;
    uint32_t spared = wanted->asked.needs_filter ? 0 : TW_CAN_FILTER;
    uint32_t lacks = lacking(work->platform, format, wanted->asked.features & ~spared);
    if (!lacks)
        return;
    const tw_platform *any = tw_platform_load(work->arena, work->diagnostics, TW_ANY_DEVICE);
    uint32_t impossible = lacking(any, format, lacks);
    tw_location at = declared->need.at.source ? declared->need.at : declared->at;
    const char *hint = lacks == TW_CAN_FILTER ? "give it `sampler: {filter: nearest}`"
                       : declared->rate_map && lacks == TW_CAN_STORE
                           ? "a rate map's format is fixed, so draw it in a raster pass"
                           : "state a need, and let the compiler choose";
    if (impossible)
        tw_report_hint(work->diagnostics, at, hint, TW_MESSAGE_IMPOSSIBLE_FORMAT, declared->name,
                       format->name, features_text(work->arena, impossible));
    else
        tw_report_hint(work->diagnostics, at, hint, TW_MESSAGE_UNSURE_FORMAT, declared->name,
                       format->name, work->platform->name, features_text(work->arena, lacks));
}

static void report_no_format(const tw_work *work, const demand *wanted,
                             const tw_format_info *nearest) {
    const char *hint = "ask for fewer bits or another encoding";
    if (nearest) {
        uint32_t lacks = lacking(work->platform, nearest, wanted->asked.features);
        hint = tw_format(work->arena, "%s can't be %s; %s", nearest->name,
                         features_text(work->arena, lacks), hint);
    }
    tw_report_hint(work->diagnostics, wanted->declared->at, hint, TW_MESSAGE_NO_FORMAT,
                   work->platform->name, wanted->declared->name,
                   need_text(work->arena, &wanted->declared->need), nearest ? " and can be " : "",
                   nearest ? features_text(work->arena, wanted->asked.features) : "");
}

// The first format that meets the need and has the features becomes the choice, unless there is
// one, and the rest stand by. Gives a format passed over before the choice, or NULL.
static const tw_format_info *add_formats(const tw_work *work, tw_plan_resource *choice,
                                         const tw_need *need, uint32_t features) {
    TW_LIST(const tw_format_info *) fits = {0};
    for (const tw_format_info *format = tw_formats; format < tw_formats + tw_format_count; format++)
        if (tw_meets_need(format, need) && work->platform->format_features[format - tw_formats])
            *TW_PUSH(work->arena, &fits) = format;
    tw_stable_sort(fits.items, fits.count, sizeof *fits.items, by_preference);

    const tw_format_info *refused = NULL;
    for (uint32_t i = 0; i < fits.count; i++) {
        const tw_format_info *format = fits.items[i];
        if (lacking(work->platform, format, features))
            refused = refused || choice->format ? refused : format;
        else if (!choice->format)
            choice->format = format;
        else if (!(features & TW_CAN_STORE)) // shaders name a storage image's format
            *TW_PUSH(work->arena, &choice->other_formats) = format->format;
    }
    return refused;
}

// Filtering is the first thing to give up, since most shaders can do it themselves.
static const tw_format_info *add_filtered_or_not(const tw_work *work, demand *wanted,
                                                 const tw_need *need) {
    const tw_format_info *refused =
        add_formats(work, &wanted->choice, need, wanted->asked.features);
    if (wanted->choice.format || !(wanted->asked.features & TW_CAN_FILTER))
        return refused;
    return add_formats(work, &wanted->choice, need,
                       wanted->asked.features & ~(uint32_t)TW_CAN_FILTER);
}

static void choose_for_need(const tw_work *work, demand *wanted) {
    const tw_resource *declared = wanted->declared;
    tw_plan_resource *choice = &wanted->choice;
    const tw_format_info *refused = add_filtered_or_not(work, wanted, &declared->need);
    bool exact = choice->format;
    // Vulkan doesn't promise that snorm or 16-bit unorm formats can be attached. A float with as
    // many mantissa bits holds the same values, and shaders clamp them, but nothing clamps a sum.
    bool float_would_do = tw_range_of_need(declared) >= TW_ZERO_TO_ONE;
    tw_need as_float = declared->need;
    as_float.encoding = TW_FLOAT;
    if (float_would_do && !wanted->asked.adds)
        add_filtered_or_not(work, wanted, &as_float);
    if (!choice->format) {
        if (float_would_do && wanted->asked.adds)
            tw_report_hint(
                work->diagnostics, declared->at,
                "say `encoding: float`, and clamp where it is read; or ask for 8 unorm bits",
                TW_MESSAGE_UNCLAMPED_SUM, work->platform->name, declared->name,
                need_text(work->arena, &declared->need), wanted->asked.adds->name);
        else
            report_no_format(work, wanted, refused);
        return;
    }
    check_support(work, wanted);

    const char *need = need_text(work->arena, &declared->need);
    choice->format_reason = tw_format(work->arena, "the smallest %s %s",
                                      exact ? "with" : "float that stands in for", need);
    if (refused && refused->bytes < choice->format->bytes)
        choice->format_reason = tw_format(
            work->arena, "%s, as %s can't be %s", choice->format_reason, refused->name,
            features_text(work->arena, lacking(work->platform, refused, wanted->asked.features)));
}

static VkFormatFeatureFlags vulkan_features(const tw_work *work, const demand *wanted) {
    bool depth = tw_is_depth(wanted->choice.format);
    VkFormatFeatureFlags flags = 0;
    if (wanted->asked.features & TW_CAN_SAMPLE)
        flags |= VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT;
    if (wanted->asked.needs_filter ||
        (wanted->asked.filtered && tw_counts_on_filter(work->platform, wanted->choice.format)))
        flags |= VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT;
    if (wanted->asked.reduced)
        flags |= VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_MINMAX_BIT;
    if (wanted->asked.features & TW_CAN_ATTACH)
        flags |= depth ? VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT
                       : VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT;
    if (wanted->asked.features & TW_CAN_BLEND)
        flags |= VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT;
    if (wanted->asked.features & TW_CAN_STORE)
        flags |= VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT;
    return flags;
}

static void choose(const tw_work *work, demand *wanted) {
    const tw_need *need = &wanted->declared->need;
    const tw_format_info *usual = tw_format_find(work->platform->present_format);
    if (need->pinned) {
        wanted->choice.format = tw_format_find(need->pinned);
        wanted->choice.format_reason = "as written";
        check_support(work, wanted);
    } else if (wanted->declared->imported == TW_IMPORT_PRESENT && !need->stated &&
               !lacking(work->platform, usual, wanted->asked.features)) {
        wanted->choice.format = usual;
        wanted->choice.format_reason = "the platform's usual swapchain format";
    } else {
        choose_for_need(work, wanted);
    }
    if (wanted->choice.format)
        wanted->choice.features = vulkan_features(work, wanted);
}

static bool same_but_for_order(const tw_format_info *a, const tw_format_info *b) {
    return a != b && a->encoding == b->encoding && a->bytes == b->bytes && !tw_is_depth(a) &&
           !memcmp(a->bits, b->bits, sizeof a->bits);
}

// A copy can be removed only between equal formats, and many swapchains are BGRA.
static void follow_copy_targets(const tw_work *work, demand *demands) {
    const tw_plan_resource *resources = work->resources.items;
    for (uint32_t n = work->nodes.count; n--;) {
        const tw_pass_node *node = &work->nodes.items[n];
        if (node->pass->kind != TW_PASS_COPY)
            continue;
        demand *from = &demands[resources[node->accesses.items[0].use.part.resource].declared];
        const demand *to = &demands[resources[node->accesses.items[1].use.part.resource].declared];
        const tw_format_info *own = from->choice.format, *wanted = to->choice.format;
        if (from->lasts || !own || !wanted || !same_but_for_order(own, wanted))
            continue;
        TW_EACH (VkFormat, other, from->choice.other_formats) {
            if (*other != wanted->format)
                continue;
            *other = own->format;
            from->choice.format = wanted;
            from->choice.format_reason =
                tw_format(work->arena, "that of '%s', which it is copied to", to->declared->name);
        }
    }
}

void tw_choose_formats(tw_work *work) {
    tw_arena scratch = {0};
    demand *demands = TW_NEW(&scratch, demand, work->frame->resources.count);
    gather(work, demands);
    for (demand *wanted = demands; wanted < demands + work->frame->resources.count; wanted++) {
        if (!wanted->declared || wanted->declared->bytes)
            continue;
        const tw_resource_hint hint = tw_find_hint(work->hints, wanted->declared->name);
        if (wanted->lasts)
            tw_add_demand(&wanted->asked, hint.lasting);
        if (work->for_pieces && !wanted->is_written && wanted->declared->has_fallback)
            tw_add_demand(&wanted->asked, hint.unwritten);
        choose(work, wanted);
    }
    follow_copy_targets(work, demands);
    TW_EACH (tw_plan_resource, resource, work->resources) {
        const tw_plan_resource *choice = &demands[resource->declared].choice;
        resource->format = choice->format;
        resource->other_formats = choice->other_formats;
        resource->features = choice->features;
        resource->format_reason = choice->format_reason;
    }
    tw_arena_free(&scratch);
    tw_find_texel_rules(work);
}
