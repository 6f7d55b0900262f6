// Imports as steps are recorded: whether they are bound, and the layouts that they are left in.
#include "runtime/record/bound_imports.h"

#include "runtime/resources/gates.h"

tw_result tw_rt_require_bound(const tw_graph *graph, uint32_t resource) {
    if (resource == TW_PACKED_NONE || graph->placements[resource].backing ||
        graph->plan->resources[resource].is_optional)
        return TW_RESULT_OK;
    return tw_rt_fail(
        tw_rt_host_of(graph), TW_RT_UNBOUND_IMPORT, graph->plan->resources[resource].name,
        resource == graph->plan->present ? "tw_graph_bind_present" : "tw_graph_import");
}

tw_result tw_rt_require_step_bound(const tw_rt_recorder *r, const tw_rt_step *step) {
    const tw_packed_step *packed = step->packed;
    for (uint32_t i = 0; i < packed->attachments.count; i++)
        TW_RT_TRY(tw_rt_require_bound(
            r->graph, TW_PACKED_AT(r->pack, attachments, packed->attachments)[i].part.resource));
    for (uint32_t p = 0; p < packed->passes.count; p++) {
        const tw_packed_range uses = step->passes[p].packed->uses;
        for (uint32_t i = 0; step->passes[p].info.runs && i < uses.count; i++)
            TW_RT_TRY(
                tw_rt_require_bound(r->graph, TW_PACKED_AT(r->pack, uses, uses)[i].part.resource));
    }
    return TW_RESULT_OK;
}

bool tw_rt_is_idle(const tw_graph *graph, const tw_packed_command *command) {
    const tw_packed_resource *packed = graph->plan->resources[command->part.resource].packed;
    if (tw_rt_is_missing(graph, &command->part) ||
        (command->for_step && graph->plan->steps[command->for_step - 1].is_left_out))
        return true;
    if (graph->plan->resources[command->part.resource].is_optional)
        return true; // to the frame it is absent, even if it is bound
    if (packed->role != TW_PACKED_ROLE_IMPORTED ||
        command->old_layout != TW_PACKED_LAYOUT_OF_APPLICATION ||
        command->new_layout != TW_PACKED_LAYOUT_OF_APPLICATION)
        return false;
    const tw_import_desc *import = &graph->build->imports[packed->name];
    return !graph->placements[command->part.resource].backing ||
           import->layout == import->final_layout;
}

// The first imported resource of this name, or NULL.
static const tw_rt_resource *find_import(const tw_rt_resource *resources, uint32_t count,
                                         uint32_t name) {
    for (uint32_t i = 0; i < count; i++) {
        if (resources[i].packed->name == name &&
            resources[i].packed->role == TW_PACKED_ROLE_IMPORTED)
            return &resources[i];
    }
    return NULL;
}

void tw_rt_return_absent_imports(const tw_rt_recorder *r) {
    const tw_rt_build *build = r->graph->build;
    const tw_rt_plan *plan = r->graph->plan;
    for (uint32_t name = 0; name < r->pack->resource_names.count; name++) {
        const tw_import_desc *import = &build->imports[name];
        if (!import->image || import->layout == import->final_layout)
            continue;
        const tw_rt_resource *planned =
            find_import(plan->resources, plan->packed->resources.count, name);
        if (planned && !planned->is_optional)
            continue;
        const tw_rt_resource *resource = find_import(build->resources, build->resource_count, name);
        if (!resource || tw_rt_is_buffer(resource->packed))
            continue;
        const VkImageMemoryBarrier barrier = {
            VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
            .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
            .dstAccessMask = TW_RT_EVERYTHING.access,
            .oldLayout = import->layout,
            .newLayout = import->final_layout,
            .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .image = import->image,
            .subresourceRange = {resource->format.aspects, 0, VK_REMAINING_MIP_LEVELS, 0,
                                 VK_REMAINING_ARRAY_LAYERS},
        };
        r->device->CmdPipelineBarrier(r->commands, TW_RT_EVERYTHING.stages, TW_RT_EVERYTHING.stages,
                                      0, 0, NULL, 0, NULL, 1, &barrier);
    }
}
