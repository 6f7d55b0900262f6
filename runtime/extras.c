// What only some steps need. It is apart from record.c so that the compiler can't inline it there,
// where every pass would pay for its registers and stack.
#include "runtime/commands.h"
#include "runtime/targets.h"

void tw_rt_clear_attachments(const tw_rt_recorder *r, const tw_rt_pass *pass) {
    const tw_packed_range uses = pass->packed->uses;
    VkClearAttachment clears[TW_PACKED_MAX_COLORS + 1];
    VkClearRect rect = {pass->scissor, 0, 1};
    uint32_t count = 0;
    for (uint32_t i = 0; i < uses.count && count < TW_RT_COUNT(clears); i++) {
        const tw_packed_use *use = TW_PACKED_AT(r->pack, uses, uses) + i;
        if (!use->clears)
            continue;
        const VkImageAspectFlags aspects = pass->plan->resources[use->part.resource].format.aspects;
        clears[count++] = (VkClearAttachment){aspects, i, tw_rt_clear_value(use->clear)};
        if (pass->info.view_count == 1)
            rect.layerCount = use->part.layer_count;
    }
    if (count && rect.rect.extent.width && rect.rect.extent.height)
        r->device->CmdClearAttachments(r->commands, count, clears, 1, &rect);
}

tw_result tw_rt_dispatch(const tw_rt_recorder *r, const tw_rt_pass *pass,
                         const uint32_t local_size[3]) {
    const tw_packed_pass *packed = pass->packed;
    if (packed->dispatch == TW_PACKED_DISPATCH_INDIRECT) {
        const tw_packed_use *use = TW_PACKED_AT(r->pack, uses, packed->uses);
        while (use->kind != TW_PACKED_USE_INDIRECT)
            use++;
        const tw_rt_backing *counts = r->graph->placements[use->part.resource].backing;
        r->device->CmdDispatchIndirect(r->commands, counts->buffer, counts->offset);
        return TW_RESULT_OK;
    }
    uint32_t groups[3] = {packed->groups[0], packed->groups[1], packed->groups[2]};
    if (packed->dispatch == TW_PACKED_DISPATCH_COVER) {
        const VkExtent3D extent = tw_rt_scaled_extent(r->graph, &packed->cover, packed->cover_mip);
        groups[0] = (extent.width - 1) / local_size[0] + 1;
        groups[1] = (extent.height - 1) / local_size[1] + 1;
        groups[2] = (extent.depth - 1) / local_size[2] + 1;
    }
    const uint32_t *most = r->device->adapter.properties.limits.maxComputeWorkGroupCount;
    for (uint32_t i = 0; i < TW_RT_COUNT(groups); i++) {
        if (groups[i] > most[i])
            return tw_rt_fail(&r->device->host, TW_RT_OVER_LIMIT, pass->info.name, groups[i],
                              "maxComputeWorkGroupCount", most[i]);
    }
    r->device->CmdDispatch(r->commands, groups[0], groups[1], groups[2]);
    return TW_RESULT_OK;
}

tw_result tw_rt_require_step_bound(const tw_rt_recorder *r, const tw_packed_step *step) {
    for (uint32_t i = 0; i < step->attachments.count; i++)
        TW_RT_TRY(tw_rt_require_bound(
            r->graph, TW_PACKED_AT(r->pack, attachments, step->attachments)[i].part.resource));
    for (uint32_t p = 0; p < step->passes.count; p++) {
        const tw_packed_range uses = TW_PACKED_AT(r->pack, passes, step->passes)[p].uses;
        for (uint32_t i = 0; i < uses.count; i++)
            TW_RT_TRY(
                tw_rt_require_bound(r->graph, TW_PACKED_AT(r->pack, uses, uses)[i].part.resource));
    }
    return TW_RESULT_OK;
}

tw_result tw_rt_call_after_step(const tw_rt_recorder *r, uint32_t index) {
    tw_graph *graph = r->graph;
    const tw_rt_step *step = &graph->plan->steps[index];
    const tw_step_context context = {
        .graph = graph,
        .commands = r->commands,
        .frame = &graph->frame,
        .step = index,
        .pass_count = step->packed->passes.count,
        .passes = step->info.passes,
        .output_count = tw_rt_count_outputs(graph, index),
    };
    const tw_result result = graph->desc.after_step(graph->desc.user, &context);
    return result ? tw_rt_fail(&r->device->host, result, TW_RT_CALLBACK_TEXT, step->info.name)
                  : result;
}

void tw_rt_poison_discarded(tw_rt_recorder *r, const tw_packed_step *step) {
    for (uint32_t i = 0; i < step->attachments.count; i++) {
        const tw_packed_attachment *attachment =
            TW_PACKED_AT(r->pack, attachments, step->attachments) + i;
        if (attachment->store == TW_PACKED_STORE_DONT_CARE)
            tw_rt_overwrite(r, &attachment->part,
                            tw_rt_garbage(&r->graph->plan->resources[attachment->part.resource]),
                            (VkImageLayout)attachment->last_layout);
    }
}

bool tw_rt_is_idle(const tw_graph *graph, const tw_packed_command *command) {
    const tw_packed_resource *packed = graph->plan->resources[command->part.resource].packed;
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
        if (!import->image || import->layout == import->final_layout ||
            find_import(plan->resources, plan->packed->resources.count, name))
            continue;
        const tw_rt_resource *resource =
            find_import(build->resources, r->pack->resources.count, name);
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
