#include "runtime/pipelines/rate_state.h"

#include "runtime/resources/views.h"

static bool has_rates(const tw_rt_step *step) {
    return step->map->kind == TW_PACKED_USE_SHADING_RATE;
}

static const tw_packed_use *map_of(const tw_packed *pack, const tw_rt_plan *plan,
                                   const tw_packed_pass *pass) {
    for (uint32_t i = 0; i < pass->uses.count; i++) {
        const tw_packed_use *use = TW_PACKED_AT(pack, uses, pass->uses) + i;
        if (use->kind >= TW_PACKED_USE_SHADING_RATE && plan->resources[use->part.resource].is_map)
            return use;
    }
    return NULL;
}

void tw_rt_find_rate_map(const tw_rt_plan *plan, tw_rt_step *step) {
    const tw_packed_range passes = step->packed->passes;
    for (uint32_t p = 0; p < passes.count && !step->map; p++)
        step->map = map_of(plan->tables, plan, TW_PACKED_AT(plan->tables, passes, passes) + p);
    if (step->map)
        step->attaches_changing |=
            tw_rt_is_changing(plan->resources[step->map->part.resource].packed);
}

// Vulkan demands that a density map is not stored, and keeps its contents all the same.
static VkAttachmentStoreOp store_op_of(const tw_graph *graph, const tw_rt_step *step) {
    if (!has_rates(step))
        return VK_ATTACHMENT_STORE_OP_DONT_CARE;
    return graph->device.store_op_none ? VK_ATTACHMENT_STORE_OP_NONE : VK_ATTACHMENT_STORE_OP_STORE;
}

VkAttachmentDescription tw_rt_describe_map(const tw_graph *graph, const tw_rt_plan *plan,
                                           const tw_rt_step *step, tw_rt_map_attachment *more) {
    const uint32_t index = step->packed->attachments.count;
    const VkImageLayout layout = (VkImageLayout)step->map->layout;
    *more = (tw_rt_map_attachment){
        {VK_STRUCTURE_TYPE_RENDER_PASS_FRAGMENT_DENSITY_MAP_CREATE_INFO_EXT, NULL, {index, layout}},
        {VK_STRUCTURE_TYPE_ATTACHMENT_REFERENCE_2, NULL, index, layout},
        {VK_STRUCTURE_TYPE_FRAGMENT_SHADING_RATE_ATTACHMENT_INFO_KHR, NULL, &more->reference,
         graph->device.rate_maps.tile}};
    return (VkAttachmentDescription){
        .format = (VkFormat)plan->resources[step->map->part.resource].format.format,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
        .storeOp = store_op_of(graph, step),
        .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
        .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
        .initialLayout = layout,
        .finalLayout = layout,
    };
}

void tw_rt_describe_rates(const tw_packed *pack, const tw_rt_step *step, tw_rt_pass *pass) {
    // Without this a pipeline ignores the attachment, as the step's other passes must.
    static const VkPipelineFragmentShadingRateStateCreateInfoKHR from_attachment = {
        VK_STRUCTURE_TYPE_PIPELINE_FRAGMENT_SHADING_RATE_STATE_CREATE_INFO_KHR,
        NULL,
        {1, 1},
        {VK_FRAGMENT_SHADING_RATE_COMBINER_OP_KEEP_KHR,
         VK_FRAGMENT_SHADING_RATE_COMBINER_OP_REPLACE_KHR}};
    if (!step->map)
        return;
    if (has_rates(step) && map_of(pack, pass->plan, pass->packed))
        pass->info.shading_rate = &from_attachment;
    if (!pass->info.render_pass)
        pass->info.pipeline_flags =
            has_rates(step) ? VK_PIPELINE_CREATE_RENDERING_FRAGMENT_SHADING_RATE_ATTACHMENT_BIT_KHR
                            : VK_PIPELINE_CREATE_RENDERING_FRAGMENT_DENSITY_MAP_ATTACHMENT_BIT_EXT;
}

void tw_rt_chain_rates(const tw_pass_info *pass, VkGraphicsPipelineCreateInfo *info,
                       VkPipelineFragmentShadingRateStateCreateInfoKHR *room) {
    info->flags |= pass->pipeline_flags;
    if (!pass->shading_rate)
        return;
    *room = *pass->shading_rate;
    room->pNext = info->pNext;
    info->pNext = room;
}

void tw_rt_update_map_view(const tw_graph *graph, tw_rt_step *step) {
    VkImageView view = tw_rt_attachment_view(graph, &step->map->part);
    const VkImageLayout layout = (VkImageLayout)step->map->layout;
    step->views[step->packed->attachments.count] = view;
    if (has_rates(step))
        step->map_info.rates = (VkRenderingFragmentShadingRateAttachmentInfoKHR){
            VK_STRUCTURE_TYPE_RENDERING_FRAGMENT_SHADING_RATE_ATTACHMENT_INFO_KHR, NULL, view,
            layout, graph->device.rate_maps.tile};
    else
        step->map_info.densities = (VkRenderingFragmentDensityMapAttachmentInfoEXT){
            VK_STRUCTURE_TYPE_RENDERING_FRAGMENT_DENSITY_MAP_ATTACHMENT_INFO_EXT, NULL, view,
            layout};
}

static uint32_t tiles_in(uint32_t length, uint32_t tile) {
    return (length - 1) / tw_rt_max(tile, 1) + 1;
}

tw_result tw_rt_check_map(const tw_graph *graph, const tw_rt_step *step) {
    const char *name = graph->plan->resources[step->map->part.resource].name;
    const tw_rt_backing *map = graph->placements[step->map->part.resource].backing;
    if (!map)
        return tw_rt_fail(tw_rt_host_of(graph), TW_RT_UNBOUND_IMPORT, name, "tw_graph_import");
    const tw_rt_rate_maps *maps = &graph->device.rate_maps;
    const VkExtent2D tile = has_rates(step) ? maps->tile : maps->widest_tile;
    const VkExtent2D least = {tiles_in(step->extent.width, tile.width),
                              tiles_in(step->extent.height, tile.height)};
    if (map->extent.width >= least.width && map->extent.height >= least.height)
        return TW_RESULT_OK;
    return tw_rt_fail(tw_rt_host_of(graph), TW_RT_SMALL_MAP, name, map->extent.width,
                      map->extent.height, step->info.name, least.width, least.height);
}
