// Creating, resizing, reloading and destroying a graph.

#include "runtime/build.h"
#include "runtime/device/open.h"
#include "runtime/device/support.h"
#include "runtime/end_frame.h"
#include "runtime/held_plans.h"
#include "runtime/pipelines/prepare_blits.h"
#include "runtime/pipelines/serve.h"
#include "runtime/resources/constants.h"
#include "runtime/resources/housing.h"
#include "runtime/resources/targets.h"
#include "runtime/state/calls.h"
#include "runtime/state/retire.h"
#include "runtime/switch.h"

#define DEFAULT_CONSTANT_BYTES (1u << 20)
#define MAX_CONSTANT_BYTES (1u << 28) // so that every offset fits 32 bits
#define KNOWN_FLAGS (2u * TW_GRAPH_RESOLVING_CALLBACKS - 1)

static tw_rt_plan *running_plan(const tw_rt_build *build) {
    tw_rt_acquire(&build->graph->plans_lock);
    tw_rt_plan *plan = build->plans;
    while (!plan->is_running)
        plan = plan->next;
    tw_rt_release(&build->graph->plans_lock);
    return plan;
}

// Gives every held plan its part of new targets, and compiles what their output calls for.
static tw_result fill_housing(tw_rt_housing *housing, const tw_rt_plan *running) {
    tw_rt_targets *targets = housing->targets;
    tw_rt_build *build = targets->build;
    for (uint32_t i = 0; build->serves_all && i < build->pack->plans.count; i++) {
        if (!build->stored[i].refused)
            TW_RT_TRY(tw_rt_prepare_blits(build, &build->stored[i], &targets->output));
    }
    TW_RT_TRY(tw_rt_house_plans(housing));
    for (uint32_t i = 0; i < housing->count; i++) {
        const tw_rt_tenant *tenant = &housing->tenants[i];
        TW_RT_TRY(tw_rt_prepare_blits(build, tenant->plan, &targets->output));
        if (tenant->plan == running)
            TW_RT_TRY(tw_rt_connect_objects(targets, running, tenant->made));
    }
    return tw_rt_compile_for_turn(build, targets->turn);
}

// The caller holds the memory lock.
static tw_result replace_targets(tw_graph *graph, tw_rt_build *build, const tw_output_desc *output,
                                 bool keep_objects) {
    tw_rt_targets *old = graph->targets;
    const tw_rt_targets *kept = keep_objects ? old : NULL;
    tw_rt_plan *running = running_plan(build);
    tw_rt_housing housing = {0};
    tw_rt_drop_old_plans(build, 0);
    TW_RT_TRY(tw_rt_create_targets(build, output, kept, &housing.targets));
    const tw_result result = fill_housing(&housing, running);
    if (result == TW_RESULT_OK)
        tw_rt_commit_housing(&housing);
    tw_rt_close_housing(&housing);
    if (result != TW_RESULT_OK) {
        tw_rt_retire_targets(housing.targets, kept);
        return result;
    }
    tw_rt_turn_pipelines(build, housing.targets->turn);
    tw_rt_adopt_arrivals(build);
    tw_rt_sweep_plans(build, false);
    if (old)
        tw_rt_retire_targets(old, keep_objects ? housing.targets : NULL);
    graph->targets = housing.targets;
    return TW_RESULT_OK;
}

// Makes new targets, and a new build if `pack` isn't NULL, and moves to them.
static tw_result replace(tw_graph *graph, const tw_pack *pack, const tw_output_desc *output,
                         const char *options, bool keep_objects) {
    tw_rt_build *old = graph->build, *build = old;
    if (pack) {
        TW_RT_TRY(tw_rt_require_unused_build(graph));
        TW_RT_TRY(tw_rt_create_build(graph, pack, output, old, options, &build));
    }
    tw_rt_acquire(&graph->memory_lock);
    const tw_result result = replace_targets(graph, build, output, keep_objects);
    tw_rt_release(&graph->memory_lock);
    if (result != TW_RESULT_OK) {
        if (pack)
            tw_rt_arena_destroy(tw_rt_close_build(build));
        return result;
    }
    if (pack && old)
        tw_rt_retire(graph, tw_rt_close_build(old));
    if (pack) // background calls may be reading it otherwise
        graph->build = build;
    tw_rt_use_plan(graph, running_plan(build));
    return TW_RESULT_OK;
}

// Zeros in `given`, which may be NULL, are taken from `usual`.
static tw_result read_output(const tw_rt_host *host, tw_output_desc usual,
                             const tw_output_desc *given, tw_output_desc *output) {
    *output = (tw_output_desc){0};
    if (given)
        TW_RT_TRY(tw_rt_read_struct(host, output, sizeof *output, given, "tw_output_desc"));
    if (output->extent.width == 0 && output->extent.height == 0)
        output->extent = usual.extent;
    if (output->format == VK_FORMAT_UNDEFINED)
        output->format = usual.format;
    if (output->final_layout == VK_IMAGE_LAYOUT_UNDEFINED)
        output->final_layout = usual.final_layout;
    if (!output->transform)
        output->transform = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR;
    if (output->transform > VK_SURFACE_TRANSFORM_ROTATE_270_BIT_KHR ||
        output->transform & (output->transform - 1))
        return tw_rt_fail(host, TW_RT_BAD_ARGUMENT, "the output's transform is not a rotation");
    if (output->extent.width == 0 || output->extent.height == 0)
        return tw_rt_fail(host, TW_RT_BAD_ARGUMENT, "the output's extent is empty");
    return TW_RESULT_OK;
}

static tw_result complete_desc(const tw_rt_host *host, tw_graph_desc *desc) {
    if (desc->frames_in_flight == 0)
        desc->frames_in_flight = 2;
    if (desc->constant_bytes == 0)
        desc->constant_bytes = DEFAULT_CONSTANT_BYTES;
    const char *fault = NULL;
    if (!desc->device)
        fault = "tw_graph_create needs `device`";
    else if (desc->flags & ~KNOWN_FLAGS)
        fault = "`flags` has a bit that is not a tw_graph_flag";
    else if (desc->frames_in_flight > TW_MAX_FRAMES_IN_FLIGHT)
        fault = "`frames_in_flight` is over TW_MAX_FRAMES_IN_FLIGHT";
    else if (desc->constant_bytes > MAX_CONSTANT_BYTES)
        fault = "`constant_bytes` is over 256 MiB";
    else if (!desc->allocate_memory != !desc->free_memory)
        fault = "`allocate_memory` and `free_memory` go together";
    return fault ? tw_rt_fail(host, TW_RT_BAD_ARGUMENT, fault) : TW_RESULT_OK;
}

static tw_result read_queues(tw_graph *graph) {
    if (!graph->desc.queues)
        return TW_RESULT_OK;
    tw_queues_desc queues;
    TW_RT_TRY(tw_rt_read_struct(tw_rt_host_of(graph), &queues, sizeof queues, graph->desc.queues,
                                "tw_queues_desc"));
    if (tw_rt_max(queues.main_family, queues.async_family) >= VK_QUEUE_FAMILY_FOREIGN_EXT)
        return tw_rt_fail(tw_rt_host_of(graph), TW_RT_BAD_ARGUMENT,
                          "`queues` needs the index of each queue's family");
    graph->device.has_async_queue = true;
    graph->device.families[TW_QUEUE_MAIN] = queues.main_family;
    graph->device.families[TW_QUEUE_ASYNC] = queues.async_family;
    graph->last_timeline_value = queues.last_value;
    return TW_RESULT_OK;
}

static tw_result fill_graph(tw_graph *graph) {
    tw_graph_desc *desc = &graph->desc;
    const tw_requirements *planned = &desc->pack->requirements;
    tw_output_desc output = {.extent = planned->extent,
                             .format = planned->present_format,
                             .final_layout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR};
    TW_RT_TRY(complete_desc(tw_rt_host_of(graph), desc));
    TW_RT_TRY(read_output(tw_rt_host_of(graph), output, desc->output, &output));
    TW_RT_TRY(read_queues(graph));
    TW_RT_TRY(tw_rt_open_device(&graph->device, desc));
    graph->store_support =
        graph->device.store_op_none ? TW_PACKED_AS_PLANNED : TW_PACKED_WITHOUT_STORE_NONE;
    graph->arena = tw_rt_arena_create(&graph->device, 0);
    if (!graph->arena)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    TW_RT_TRY(tw_rt_create_constant_ring(graph));
    return replace(graph, desc->pack, &output, desc->options, false);
}

tw_result tw_graph_create(const tw_graph_desc *desc, tw_graph **graph) {
    if (graph)
        *graph = NULL;
    tw_graph_desc ours;
    TW_RT_TRY(tw_rt_read_struct(NULL, &ours, sizeof ours, desc, "tw_graph_desc"));
    if (!ours.pack || !graph)
        return TW_RESULT_INVALID_ARGUMENT;
    tw_graph *made = tw_rt_allocate(&ours.pack->host, 1, sizeof *made);
    if (!made)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    made->desc = ours;
    made->device.host = ours.pack->host;
    tw_rt_lock_create(&made->device.lock);
    tw_rt_lock_create(&made->memory_lock);
    tw_rt_lock_create(&made->pipeline_lock);
    tw_rt_lock_create(&made->plans_lock);

    const tw_result result = fill_graph(made);
    if (result == TW_RESULT_OK)
        *graph = made;
    else
        tw_graph_destroy(made);
    return result;
}

void tw_graph_destroy(tw_graph *graph) {
    if (tw_rt_enter(graph, TW_RT_CHANGING, __func__) != TW_RESULT_OK)
        return;
    if (tw_rt_require_unused_build(graph) != TW_RESULT_OK) {
        tw_rt_leave(graph, TW_RT_CHANGING, TW_RESULT_OK);
        return;
    }
    tw_rt_finish_frames(graph);
    if (graph->build) {
        tw_rt_retire_targets(graph->targets, NULL);
        tw_rt_retire(graph, tw_rt_close_build(graph->build));
    }
    tw_rt_arena_destroy(graph->arena);
    tw_rt_close_device(&graph->device);
    tw_rt_lock_destroy(&graph->plans_lock);
    tw_rt_lock_destroy(&graph->pipeline_lock);
    tw_rt_lock_destroy(&graph->memory_lock);
    tw_rt_lock_destroy(&graph->device.lock);
    const tw_rt_host host = graph->device.host;
    tw_rt_free(&host, graph);
}

static tw_result resize(tw_graph *graph, const tw_output_desc *output) {
    const tw_pack *pack = graph->build->public_pack;
    tw_output_desc next = graph->targets->output;
    next.extent = (VkExtent2D){0}; // a minimised window is no reason to draw at another size
    TW_RT_TRY(read_output(tw_rt_host_of(graph), next, output, &next));
    tw_rt_end_frame(graph);
    const bool same_format = next.format == graph->build->output_format;
    TW_RT_TRY(replace(graph, same_format ? NULL : pack, &next, NULL, true));

    // One whose size follows the output no longer fits.
    for (uint32_t i = 0; i < graph->build->resource_count; i++) {
        const tw_packed_resource *resource = graph->build->resources[i].packed;
        if (resource->role == TW_PACKED_ROLE_IMPORTED && resource->size.relative &&
            tw_rt_size_source(&graph->build->resources[i]) == TW_PACKED_NONE)
            tw_rt_unbind_import(graph->build, resource->name);
    }
    return TW_RESULT_OK;
}

tw_result tw_graph_resize(tw_graph *graph, const tw_output_desc *output) {
    TW_RT_TRY(tw_rt_enter(graph, TW_RT_CHANGING, __func__));
    return tw_rt_leave(graph, TW_RT_CHANGING, resize(graph, output));
}

static tw_result reload(tw_graph *graph, const tw_pack *pack) {
    const tw_rt_device *device = &graph->device;
    if (!pack)
        return tw_rt_fail(&device->host, TW_RT_BAD_ARGUMENT, "tw_graph_reload needs `pack`");
    TW_RT_TRY(tw_rt_check_version(&device->host, pack, &device->adapter));
    tw_output_desc output = graph->targets->output;
    if (output.format == VK_FORMAT_UNDEFINED)
        output.format = pack->requirements.present_format;
    tw_rt_end_frame(graph);
    return replace(graph, pack, &output, NULL, false);
}

tw_result tw_graph_reload(tw_graph *graph, const tw_pack *pack) {
    TW_RT_TRY(tw_rt_enter(graph, TW_RT_CHANGING, __func__));
    return tw_rt_leave(graph, TW_RT_CHANGING, reload(graph, pack));
}

const tw_pack *tw_graph_pack(const tw_graph *graph) {
    return graph ? graph->build->public_pack : NULL;
}
