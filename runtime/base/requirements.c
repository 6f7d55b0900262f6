// Listing what a pack needs of a device.
#include "runtime/base/requirements.h"

#include <string.h>

// Each of them brings VK_ATTACHMENT_STORE_OP_NONE.
static const char *const optional_extensions[] = {
    "VK_KHR_load_store_op_none",
    "VK_EXT_load_store_op_none",
    "VK_QCOM_render_pass_store_ops",
};

static void list_extension(tw_pack *pack, const char *name) {
    uint32_t *count = &pack->requirements.extension_count;
    for (uint32_t i = 0; i < *count; i++) {
        if (strcmp(pack->extensions[i], name) == 0)
            return;
    }
    pack->extensions[(*count)++] = name;
}

static void list_features(tw_pack *pack) {
    const tw_packed *tables = &pack->tables;
    for (uint32_t i = 0; i < tables->requirements.count; i++) {
        const tw_packed_requirement *needed = &tables->requirements.items[i];
        const char *extension = tw_packed_text(tables, needed->extension);
        if (*extension)
            list_extension(pack, extension);
        if (!needed->structure)
            continue;
        pack->features[pack->requirements.feature_count++] = (tw_feature_requirement){
            .name = tw_packed_text(tables, needed->name),
            .structure = (VkStructureType)needed->structure,
            .member = needed->member,
            .extension = *extension ? extension : NULL,
            .core_version = needed->core_version,
        };
    }
}

static bool same_requirement(const tw_format_requirement *a, const tw_format_requirement *b) {
    return a->resource == b->resource && a->features == b->features && a->usage == b->usage &&
           a->samples == b->samples && a->format_count == b->format_count &&
           memcmp(a->formats, b->formats, a->format_count * sizeof *a->formats) == 0;
}

// Plans mostly repeat each other's resources, which are listed once.
static void list_format(tw_pack *pack, uint32_t index) {
    const tw_packed_resource *resource = &pack->tables.resources.items[index];
    const tw_format_requirement needed = {
        .resource = tw_rt_resource_name(&pack->tables, resource->name),
        .features = tw_rt_least_features(resource),
        .usage = tw_rt_least_usage(resource),
        .samples = (VkSampleCountFlagBits)resource->samples,
        .format_count = resource->formats.count,
        .formats = pack->formats + resource->formats.first,
    };
    uint32_t *count = &pack->requirements.format_count;
    for (uint32_t i = 0; i < *count; i++) {
        if (same_requirement(&pack->format_requirements[i], &needed))
            return;
    }
    pack->format_requirements[(*count)++] = needed;
}

static void list_formats(tw_pack *pack, tw_packed_range resources) {
    const tw_packed *tables = &pack->tables;
    for (uint32_t i = resources.first; i < resources.first + resources.count; i++) {
        const tw_packed_resource *resource = &tables->resources.items[i];
        if (tw_rt_is_buffer(resource))
            continue;
        if (resource->role != TW_PACKED_ROLE_PRESENT) {
            list_format(pack, i);
            continue;
        }
        if (!pack->requirements.present_format)
            pack->requirements.present_format = pack->formats[resource->formats.first];
        // The runtime may draw the frame into the swapchain itself.
        pack->requirements.present_usage |= resource->usage | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    }
}

// A copy becomes a draw if the device can't blit to its target's format. The copies that the
// compiler makes of the screen have the screen's format.
static bool may_sample_screen(const tw_packed *tables, const tw_packed_plan *plan) {
    const tw_packed_resource *resources = TW_PACKED_AT(tables, resources, plan->resources);
    for (uint32_t i = 0; i < plan->steps.count; i++) {
        const tw_packed_step *step = TW_PACKED_AT(tables, steps, plan->steps) + i;
        if (step->kind != TW_PACKED_STEP_COPY)
            continue;
        const tw_packed_use *uses =
            TW_PACKED_AT(tables, uses, TW_PACKED_AT(tables, passes, step->passes)->uses);
        const tw_packed_resource *from = &resources[uses[0].part.resource];
        if (from->role == TW_PACKED_ROLE_PRESENT &&
            resources[uses[1].part.resource].declared != from->declared)
            return true;
    }
    return false;
}

tw_result tw_rt_list_requirements(tw_pack *pack) {
    if (!TW_RT_PACK_LIST(pack, extensions, requirements) ||
        !TW_RT_PACK_LIST(pack, features, requirements) ||
        !TW_RT_PACK_LIST(pack, format_requirements, resources))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    const tw_packed_summary *summary = pack->tables.summary.items;
    pack->requirements = (tw_requirements){
        .platform = tw_packed_text(&pack->tables, summary->platform),
        .extent = {summary->extent[0], summary->extent[1]},
        .pass_set = summary->pass_set,
        .api_version = summary->vulkan_version,
        .subgroup_operations = summary->subgroup_operations,
        .extensions = pack->extensions,
        .optional_extension_count = TW_RT_COUNT(optional_extensions),
        .optional_extensions = optional_extensions,
    };
    list_features(pack);
    const tw_packed *tables = &pack->tables;
    for (uint32_t i = 0; i < tables->formats.count; i++)
        pack->formats[i] = (VkFormat)tables->formats.items[i].format;
    for (uint32_t i = 0; i < tables->plans.count; i++) {
        const tw_packed_plan *plan = &tables->plans.items[i];
        if (!tw_rt_is_piece_of_pass(tables, plan))
            list_formats(pack, plan->resources);
        if (may_sample_screen(tables, plan))
            pack->requirements.present_usage |= VK_IMAGE_USAGE_SAMPLED_BIT;
    }
    return TW_RESULT_OK;
}

const tw_requirements *tw_pack_requirements(const tw_pack *pack) {
    return pack ? &pack->requirements : NULL;
}

const tw_feature_requirement *tw_pack_feature(const tw_pack *pack, uint32_t index) {
    return pack && index < pack->requirements.feature_count ? &pack->features[index] : NULL;
}

const tw_format_requirement *tw_pack_format(const tw_pack *pack, uint32_t index) {
    return pack && index < pack->requirements.format_count ? &pack->format_requirements[index]
                                                           : NULL;
}
