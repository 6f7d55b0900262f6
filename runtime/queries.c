// What the application may ask of a graph: passes, resources, read-backs, times and statistics.
#include "runtime/build.h"
#include "runtime/commands.h"
#include "runtime/graph.h"
#include "runtime/screen.h"
#include "runtime/targets.h"

const tw_pass_info *tw_graph_pass(const tw_graph *graph, tw_pass_id pass) {
    const uint32_t name =
        graph ? tw_packed_find_pass_name(graph->build->pack, pass) : TW_PACKED_NONE;
    const tw_rt_pass *found = name == TW_PACKED_NONE ? NULL : graph->plan->pass_by_name[name];
    return found ? &found->info : NULL;
}

const tw_step_info *tw_graph_step(const tw_graph *graph, uint32_t step) {
    return graph && step < graph->plan->packed->steps.count ? &graph->plan->steps[step].info : NULL;
}

static bool is_restarted(const tw_graph *graph, uint32_t resource) {
    const tw_packed_resource *packed = graph->plan->resources[resource].packed;
    const bool is_history = packed->role == TW_PACKED_ROLE_HISTORY;
    return packed->role != TW_PACKED_ROLE_CONSTANT &&
           graph->placements[is_history ? packed->partner : resource].needs_fill;
}

static tw_resource_info describe_part(const tw_graph *graph, const tw_packed_part *part) {
    static const tw_resource_origin origins[] = {
        [TW_PACKED_ROLE_TEMPORARY] = TW_ORIGIN_TEMPORARY,
        [TW_PACKED_ROLE_PRESENT] = TW_ORIGIN_PRESENT,
        [TW_PACKED_ROLE_IMPORTED] = TW_ORIGIN_IMPORTED,
        [TW_PACKED_ROLE_EXPORTED] = TW_ORIGIN_EXPORTED,
        [TW_PACKED_ROLE_PERSISTENT] = TW_ORIGIN_PERSISTENT,
        [TW_PACKED_ROLE_HISTORY] = TW_ORIGIN_HISTORY,
        [TW_PACKED_ROLE_PREVIOUS] = TW_ORIGIN_HISTORY,
        [TW_PACKED_ROLE_CONSTANT] = TW_ORIGIN_FALLBACK,
    };
    const tw_rt_resource *resource = &graph->plan->resources[part->resource];
    const tw_packed_resource *packed = resource->packed;
    const tw_rt_placement *placement = &graph->placements[part->resource];
    tw_resource_info info = {
        .name = resource->name,
        .id = graph->build->pack->resource_names.items[packed->declared].id,
        .origin = origins[packed->role],
        .read_back = packed->exported == TW_PACKED_EXPORT_HOST,
        .restarted = is_restarted(graph, part->resource),
        .usage = resource->usage,
        .buffer_bytes = tw_packed_number(packed->buffer_bytes),
    };
    if (placement->backing) {
        info.image = placement->backing->image;
        info.buffer = placement->backing->buffer;
        info.buffer_offset = placement->backing->offset;
    }
    if (!tw_rt_is_buffer(packed)) {
        info.format = (VkFormat)resource->format.format;
        info.view_type = tw_rt_view_type(packed, part);
        info.samples = (VkSampleCountFlagBits)packed->samples;
        info.range = tw_rt_range(part, resource->format.aspects);
        const VkExtent3D extent =
            tw_rt_is_lasting(packed) ? placement->backing->extent : placement->extent;
        info.extent = tw_rt_mip_extent(extent, part->mip);
        info.used_extent = (VkExtent2D){info.extent.width, info.extent.height};
        info.quarter_turns = tw_rt_quarter_turns(graph->targets, resource);
    }
    return info;
}

static tw_result hand_over(const tw_graph *graph, tw_resource_info *theirs,
                           const tw_resource_info *info) {
    return tw_rt_write_struct(tw_rt_host_of(graph), theirs, info, sizeof *info, "tw_resource_info");
}

// Among the plan's resources, or none. Of a multisampled export, it is the resolved twin.
static uint32_t find_resource(const tw_rt_plan *plan, uint32_t name) {
    uint32_t found = TW_PACKED_NONE;
    for (uint32_t i = 0; i < plan->packed->resources.count; i++) {
        const tw_packed_resource *packed = plan->resources[i].packed;
        if (packed->declared == name && packed->resolved && packed->exported)
            return i;
        if (packed->name == name)
            found = i;
    }
    return found;
}

// The application's image, whether or not the plan draws a stand-in for it.
static void describe_screen(const tw_graph *graph, tw_resource_info *info) {
    const tw_output_desc *output = &graph->targets->output;
    info->format = output->format;
    info->extent = (VkExtent3D){output->extent.width, output->extent.height, 1};
    info->used_extent = output->extent;
    info->quarter_turns = graph->targets->turn.quarters;
    info->layout = output->final_layout;
    info->usage |= VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    if (graph->plan->converts)
        info->usage &= ~(VkFlags)VK_IMAGE_USAGE_STORAGE_BIT;
    if (graph->frame.has_intermediate)
        info->image = graph->screen;
}

tw_result tw_graph_resource(const tw_graph *graph, tw_resource_id resource,
                            tw_resource_info *info) {
    TW_RT_NEED(graph);
    const tw_rt_build *build = graph->build;
    uint32_t name;
    TW_RT_TRY(tw_rt_require_id(tw_rt_host_of(graph), build->public_pack, TW_ID_RESOURCE, resource,
                               &name));
    const uint32_t index = find_resource(graph->plan, name);
    if (index == TW_PACKED_NONE)
        return TW_RESULT_NOT_IN_PLAN;
    const tw_packed_part whole = tw_rt_whole(graph->plan, index);
    tw_resource_info ours = describe_part(graph, &whole);
    ours.layout = (VkImageLayout)graph->plan->resources[index].packed->resting_layout;
    if (ours.origin == TW_ORIGIN_PRESENT || ours.origin == TW_ORIGIN_IMPORTED) {
        ours.layout = build->imports[name].final_layout;
        ours.usage = tw_rt_import_usage(build, name);
        if (ours.origin == TW_ORIGIN_PRESENT)
            describe_screen(graph, &ours);
    } else if (ours.origin != TW_ORIGIN_TEMPORARY) {
        ours.view = tw_rt_export_view(graph, index);
    }
    return hand_over(graph, info, &ours);
}

static tw_resource_info describe_use(const tw_graph *graph, const tw_packed_pass *pass,
                                     const tw_packed_use *use) {
    const tw_packed *pack = graph->build->pack;
    tw_resource_info info = {.origin = TW_ORIGIN_FALLBACK};
    if (use->part.resource != TW_PACKED_NONE)
        info = describe_part(graph, &use->part);
    if (use->name || !info.name)
        info.name = tw_packed_text(pack, use->name);
    info.listed = (tw_resource_list)(TW_LISTED_COLOR + use->kind);
    if (!info.image)
        return info;
    info.layout = (VkImageLayout)use->layout;
    if (use->binding != TW_PACKED_NONE) {
        const tw_packed_binding *binding =
            TW_PACKED_AT(pack, bindings, pass->bindings) + use->binding;
        info.view = tw_rt_binding_view(graph, binding, &use->part);
        info.view_type = (VkImageViewType)binding->view_type;
    } else if (use->attachment != TW_PACKED_NONE) {
        info.view = tw_rt_attachment_view(graph, &use->part);
        info.view_type =
            use->part.layer_count > 1 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D;
    }
    return info;
}

tw_result tw_pass_use(const tw_pass_context *context, uint32_t index, tw_resource_info *info) {
    TW_RT_NEED(context);
    const tw_graph *graph = context->graph;
    const tw_packed_pass *pass = ((const tw_rt_pass *)context->pass)->packed;
    if (index >= pass->uses.count)
        return tw_rt_fail(tw_rt_host_of(graph), TW_RT_NO_SUCH_USE, context->pass->name, index);
    tw_resource_info ours =
        describe_use(graph, pass, TW_PACKED_AT(graph->build->pack, uses, pass->uses) + index);
    if (ours.quarter_turns && pass->action == TW_PACKED_ACTION_FULLSCREEN) {
        ours.used_extent = context->pass->extent;
        ours.extent = (VkExtent3D){ours.used_extent.width, ours.used_extent.height, 1};
        ours.quarter_turns = 0;
    }
    return hand_over(graph, info, &ours);
}

tw_result tw_pass_find_use(const tw_pass_context *context, const char *name,
                           tw_resource_info *info) {
    TW_RT_NEED(context);
    const tw_packed_range uses = ((const tw_rt_pass *)context->pass)->packed->uses;
    const uint32_t id = tw_id(name);
    for (uint32_t i = 0; i < uses.count; i++) {
        if (TW_PACKED_AT(context->graph->build->pack, uses, uses)[i].id == id)
            return tw_pass_use(context, i, info);
    }
    return tw_rt_fail(tw_rt_host_of(context->graph), TW_RT_UNKNOWN_USE, context->pass->name,
                      name ? name : "");
}

// ---- A step's outputs: each part that it writes, once, with the last use that does ----

static bool writes(const tw_packed_use *use) {
    return use->kind == TW_PACKED_USE_COLOR || use->kind == TW_PACKED_USE_DEPTH ||
           use->kind == TW_PACKED_USE_STORAGE_WRITE || use->kind == TW_PACKED_USE_COPY_TO ||
           use->kind == TW_PACKED_USE_RESOLVE;
}

static bool is_written_by(const tw_packed *pack, const tw_packed_part *part,
                          const tw_packed_pass *pass, const tw_packed_pass *end) {
    for (; pass < end; pass++) {
        for (uint32_t i = 0; i < pass->uses.count; i++) {
            const tw_packed_use *use = TW_PACKED_AT(pack, uses, pass->uses) + i;
            if (writes(use) && memcmp(&use->part, part, sizeof *part) == 0)
                return true;
        }
    }
    return false;
}

typedef struct output {
    const tw_packed_pass *pass;
    const tw_packed_use *use;
} output;

// Gives the number of outputs, and sets `*found` if there is one at `wanted`.
static uint32_t walk_outputs(const tw_graph *graph, uint32_t step, uint32_t wanted, output *found) {
    const tw_packed *pack = graph->build->pack;
    const tw_packed_range passes = graph->plan->steps[step].packed->passes;
    const tw_packed_pass *pass = TW_PACKED_AT(pack, passes, passes), *end = pass + passes.count;
    uint32_t count = 0;
    for (; pass < end; pass++) {
        for (uint32_t i = 0; i < pass->uses.count; i++) {
            const tw_packed_use *use = TW_PACKED_AT(pack, uses, pass->uses) + i;
            if (writes(use) && !is_written_by(pack, &use->part, pass + 1, end) && count++ == wanted)
                *found = (output){pass, use};
        }
    }
    return count;
}

uint32_t tw_rt_count_outputs(const tw_graph *graph, uint32_t step) {
    output unused;
    return walk_outputs(graph, step, TW_PACKED_NONE, &unused);
}

tw_result tw_step_output(const tw_step_context *context, uint32_t index, tw_resource_info *info,
                         tw_pass_id *pass) {
    TW_RT_NEED(context);
    const tw_graph *graph = context->graph;
    const tw_packed *pack = graph->build->pack;
    const tw_rt_step *step = &graph->plan->steps[context->step];
    output found = {0};
    walk_outputs(graph, context->step, index, &found);
    if (!found.use)
        return tw_rt_fail(tw_rt_host_of(graph), TW_RT_NO_SUCH_USE, step->info.name, index);
    tw_resource_info ours = describe_use(graph, found.pass, found.use);
    if (found.use->attachment != TW_PACKED_NONE)
        ours.layout = (VkImageLayout)TW_PACKED_AT(pack, attachments,
                                                  step->packed->attachments)[found.use->attachment]
                          .last_layout;
    if (pass)
        *pass = pack->pass_names.items[found.pass->name].id;
    return hand_over(graph, info, &ours);
}

// ---- Results of finished frames ----

tw_result tw_graph_read_back(const tw_graph *graph, tw_resource_id resource,
                             tw_read_back_info *info) {
    TW_RT_NEED(graph);
    const tw_rt_host *host = tw_rt_host_of(graph);
    uint32_t name;
    TW_RT_TRY(tw_rt_require_id(host, graph->build->public_pack, TW_ID_RESOURCE, resource, &name));
    const uint32_t index = find_resource(graph->plan, name);
    if (index == TW_PACKED_NONE)
        return TW_RESULT_NOT_IN_PLAN;
    const tw_rt_resource *exported = &graph->plan->resources[index];
    if (exported->packed->exported != TW_PACKED_EXPORT_HOST || !tw_rt_is_lasting(exported->packed))
        return tw_rt_fail(host, TW_RT_NOT_READ_BACK, exported->name);

    const tw_rt_read_back *read_back = &graph->targets->read_backs[exported->packed->object];
    uint64_t newest = 0;
    for (uint32_t slot = 0; slot <= graph->desc.frames_in_flight; slot++) {
        if (read_back->written[slot] > newest && read_back->written[slot] <= graph->finished)
            newest = read_back->written[slot];
    }
    if (newest == 0)
        return TW_RESULT_NOT_READY;
    const uint32_t slot = tw_rt_result_slot(graph, newest - 1);
    const tw_read_back_info ours = {
        .data = read_back->copies.bytes + slot * read_back->stride,
        .size = (size_t)tw_rt_read_back_bytes(exported, read_back->extents[slot]),
        .frame = newest - 1,
        .format = (VkFormat)exported->format.format,
        .extent = read_back->extents[slot],
        .layers = exported->packed->layers,
    };
    return tw_rt_write_struct(host, info, &ours, sizeof ours, "tw_read_back_info");
}

tw_result tw_graph_step_time(const tw_graph *graph, uint32_t step, double *milliseconds) {
    TW_RT_NEED(graph && milliseconds);
    const tw_rt_device *device = &graph->device;
    const tw_rt_build *build = graph->build;
    if (!build->timestamps)
        return tw_rt_fail(&device->host, TW_RT_BAD_ARGUMENT, "times need TW_GRAPH_TIMESTAMPS");
    if (step >= graph->plan->packed->steps.count)
        return tw_rt_fail(&device->host, TW_RT_BAD_STEPS, graph->plan->packed->steps.count, 1,
                          step);
    const uint64_t number = graph->finished - 1;
    const tw_rt_timed_frame *timed = &build->timed[tw_rt_result_slot(graph, number)];
    if (timed->plan != graph->plan || timed->number != number)
        return TW_RESULT_NOT_READY;

    uint64_t ticks[2];
    const VkResult result = device->GetQueryPoolResults(
        device->handle, build->timestamps, tw_rt_first_query(graph, number, step), 2, sizeof ticks,
        ticks, sizeof *ticks, VK_QUERY_RESULT_64_BIT);
    TW_RT_TRY(tw_rt_check(&device->host, result, "vkGetQueryPoolResults", "timestamps"));
    if (result != VK_SUCCESS || ticks[1] < ticks[0]) // the counter may have wrapped
        return TW_RESULT_NOT_READY;
    *milliseconds =
        (double)(ticks[1] - ticks[0]) * device->adapter.properties.limits.timestampPeriod / 1e6;
    return TW_RESULT_OK;
}

tw_result tw_graph_get_statistics(const tw_graph *graph, tw_graph_statistics *statistics) {
    TW_RT_NEED(graph);
    const tw_rt_targets *targets = graph->targets;
    tw_graph_statistics ours = {
        .backend = graph->device.dynamic_rendering ? TW_BACKEND_DYNAMIC : TW_BACKEND_RENDER_PASS,
        .shared_bytes = targets->shared_bytes,
        .lazy_bytes = targets->lazy_bytes,
    };
    tw_rt_lock *lock = (tw_rt_lock *)&graph->device.lock;
    tw_rt_acquire(lock);
    ours.compiled_pipelines = graph->compiled_pipelines;
    ours.missed_variants = graph->missed_variants;
    tw_rt_release(lock);
    for (uint32_t i = 0; i < targets->object_count; i++) {
        ours.lasting_bytes += targets->objects[i] ? targets->objects[i]->room->needs.size : 0;
        ours.lasting_bytes += targets->spares[i] ? targets->spares[i]->needs.size : 0;
    }
    return tw_rt_write_struct(tw_rt_host_of(graph), statistics, &ours, sizeof ours,
                              "tw_graph_statistics");
}
