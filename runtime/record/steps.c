// Recording steps and their passes. What only some of them need is in other files, so that the
// compiler can't inline it here, where every pass would pay for its registers and stack.
#include "runtime/record/steps.h"

#include "runtime/pipelines/pass_sets.h"
#include "runtime/pipelines/pipelines.h"
#include "runtime/pipelines/rate_state.h"
#include "runtime/record/after_step.h"
#include "runtime/record/barriers.h"
#include "runtime/record/bound_imports.h"
#include "runtime/record/clears.h"
#include "runtime/record/commands.h"
#include "runtime/record/dispatch.h"
#include "runtime/record/fixups.h"
#include "runtime/record/fused.h"
#include "runtime/record/handover.h"
#include "runtime/record/labels.h"
#include "runtime/record/poison.h"
#include "runtime/record/prologue.h"
#include "runtime/record/raster.h"
#include "runtime/record/screen.h"
#include "runtime/record/secondaries.h"
#include "runtime/record/timestamps.h"
#include "runtime/record/transfers.h"
#include "runtime/state/calls.h"

void tw_pass_feedback_barrier(const tw_pass_context *context) {
    const tw_rt_pass *pass = context ? (const tw_rt_pass *)context->pass : NULL;
    if (pass && pass->subpass)
        tw_rt_inner_barrier(&context->graph->device, context->commands, &pass->subpass->feedback,
                            pass->info.view_count);
}

static inline tw_result bind_pipeline(const tw_pass_context *context, tw_pipeline_id id,
                                      const tw_rt_compiled **compiled) {
    const tw_graph *graph = context->graph;
    const tw_rt_pipeline *pipeline = tw_rt_pipeline_of(graph->build, id);
    const bool fits = pipeline && (!pipeline->pass || pipeline->pass == context->pass->id);
    *compiled = fits ? pipeline->current : NULL;
    if (!*compiled)
        return tw_rt_explain_absence(context, id, fits ? pipeline : NULL);
    const tw_pipeline_info *info = &(*compiled)->info;
    if (!info->pipeline) // a rider's
        return tw_rt_explain_absence(context, id, NULL);
    graph->device.CmdBindPipeline(context->commands, info->bind_point, info->pipeline);
    if (context->set && pipeline->pass)
        graph->device.CmdBindDescriptorSets(context->commands, info->bind_point, info->layout,
                                            context->pass->set_index, 1, &context->set, 0, NULL);
    return TW_RESULT_OK;
}

tw_result tw_pass_bind_pipeline(const tw_pass_context *context, tw_pipeline_id id,
                                const tw_pipeline_info **info) {
    const tw_rt_compiled *compiled = NULL;
    const tw_result result =
        context ? bind_pipeline(context, id, &compiled) : TW_RESULT_INVALID_ARGUMENT;
    if (info)
        *info = compiled ? &compiled->info : NULL;
    return result;
}

static inline tw_result call_back(const tw_pass_context *context,
                                  const tw_rt_pass_control *control) {
    const tw_graph_desc *desc = &context->graph->desc;
    tw_result result = TW_RESULT_OK;
    if (control->callback)
        result = control->callback(control->user, context);
    else if (desc->on_pass)
        result = desc->on_pass(desc->user, context);
    if (result != TW_RESULT_OK)
        tw_rt_fail(tw_rt_host_of(context->graph), result, TW_RT_CALLBACK_TEXT, context->pass->name);
    return result;
}

static tw_result call_back_for_secondaries(tw_rt_recorder *r, tw_rt_pass *pass,
                                           const tw_rt_pass_control *control) {
    TW_RT_TRY(tw_rt_make_way(r, pass));
    const tw_result result = call_back(&pass->context, control);
    pass->primary = VK_NULL_HANDLE;
    return result;
}

static tw_result run_pass(tw_rt_recorder *r, tw_rt_pass *pass) {
    const tw_graph *graph = r->graph;
    const tw_rt_pass_control *control = &graph->build->controls[pass->packed->name];
    const uint32_t slot = graph->frame.slot;
    if (pass->packed->fusion) {
        tw_pipeline_info shown;
        TW_RT_TRY(tw_rt_enter_member(r, pass, &shown));
        if (pass->packed->fusion == TW_PACKED_RIDER)
            return call_back(&pass->context, control);
    }
    if (pass->binds_changing || pass->set_stamps[slot] != graph->stamp)
        tw_rt_update_pass_set(graph, pass);
    tw_pass_context *context = &pass->context;
    context->commands = r->commands;
    context->set = pass->sets[slot];
    if (pass->subpass) {
        r->device->CmdSetViewport(r->commands, 0, 1, &pass->viewport);
        r->device->CmdSetScissor(r->commands, 0, 1, &pass->scissor);
        if (pass->clears)
            tw_rt_clear_attachments(r, pass);
        if (pass->subpass->feedback.before.stages)
            tw_pass_feedback_barrier(context);
    }
    if (pass->info.action != TW_PASS_ACTION_FULLSCREEN &&
        pass->info.action != TW_PASS_ACTION_COMPUTE)
        return pass->info.inheritance ? call_back_for_secondaries(r, pass, control)
                                      : call_back(context, control);

    const tw_rt_compiled *compiled;
    TW_RT_TRY(bind_pipeline(context, control->pipeline, &compiled));
    context->pipeline = &compiled->info;
    TW_RT_TRY(call_back(context, control));
    if (!pass->subpass)
        return tw_rt_dispatch(r, pass, compiled->info.local_size);
    r->device->CmdDraw(r->commands, compiled->fullscreen_vertices, 1, 0, 0);
    return TW_RESULT_OK;
}

static inline tw_result record_pass(tw_rt_recorder *r, tw_rt_pass *pass) {
    tw_result result;
    tw_rt_begin_label(r->device, r->commands, pass->info.name);
    if (pass->info.action == TW_PASS_ACTION_COPY)
        result = tw_rt_record_copy(r, pass->packed);
    else
        result = run_pass(r, pass);
    tw_rt_end_label(r->device, r->commands);
    return result;
}

// After a failure it still walks to the render pass's end, so that the command buffer can be ended.
static tw_result record_raster(tw_rt_recorder *r, tw_rt_step *step) {
    tw_rt_pass *passes = step->passes;
    tw_result result = TW_RESULT_OK;
    for (uint32_t s = 0; s < step->packed->subpasses.count; s++) {
        const tw_packed_subpass *subpass =
            TW_PACKED_AT(r->pack, subpasses, step->packed->subpasses) + s;
        TW_RT_TRY(tw_rt_begin_subpass(r, step, s));
        if ((step->whole || step->secondary_count) && result == TW_RESULT_OK)
            result = tw_rt_open_contents(r, step, s);
        for (uint32_t i = 0; i < subpass->pass_count && result == TW_RESULT_OK; i++)
            if (passes[subpass->first_pass + i].info.runs)
                result = record_pass(r, &passes[subpass->first_pass + i]);
        if (step->secondary_count) {
            const tw_result closed = tw_rt_close_secondary(r, step->info.name);
            result = result ? result : closed;
        }
        tw_rt_end_subpass(r, step, s);
    }
    return result;
}

static inline tw_result record_commands(tw_rt_recorder *r, tw_packed_range commands,
                                        tw_rt_kept_barriers *kept) {
    const tw_graph *graph = r->graph;
    for (uint32_t i = 0; !r->all_bound && i < commands.count; i++) {
        const tw_packed_command *command = TW_PACKED_AT(r->pack, commands, commands) + i;
        if (!tw_rt_is_idle(graph, command))
            TW_RT_TRY(tw_rt_require_bound(graph, command->part.resource));
    }
    // A plan's first frame has wider barriers.
    const uint32_t count = graph->continues ? kept->barriers.capacity : 0;
    if (count) {
        if (kept->stamp != tw_rt_stamp_of_barriers(graph, kept))
            tw_rt_keep_barriers(r, commands, kept);
        for (uint32_t i = 0; i < kept->changing_count; i++)
            *kept->changing[i].image = graph->placements[kept->changing[i].resource].backing->image;
        // None is left if all are for mips that don't exist.
        if (kept->barriers.after || kept->barriers.memory.dstStageMask)
            tw_rt_record_barriers(r, &kept->barriers);
    }
    if (count < commands.count)
        tw_rt_record_commands(r, (tw_packed_range){commands.first + count, commands.count - count});
    return TW_RESULT_OK;
}

static tw_result record_work(tw_rt_recorder *r, uint32_t index) {
    const tw_graph *graph = r->graph;
    tw_rt_step *step = &graph->plan->steps[index];
    tw_rt_pass *first = step->passes;
    const tw_packed_range commands = step->packed->synchronization[graph->store_support].commands;
    TW_RT_TRY(r->is_async ? tw_rt_record_split_commands(r, index)
                          : record_commands(r, commands, &step->opening));
    if (step->lacks_passes) {
        TW_RT_TRY(tw_rt_record_fixups(r, step));
        if (step->is_left_out)
            return TW_RESULT_OK;
    }
    if (!r->all_bound)
        TW_RT_TRY(tw_rt_require_step_bound(r, step));
    if (step->map)
        TW_RT_TRY(tw_rt_check_map(graph, step));
    if (step->clears_storage)
        tw_rt_clear_storage(r, step);
    TW_RT_TRY(first->subpass ? record_raster(r, step) : record_pass(r, first));
    if (graph->desc.after_step)
        TW_RT_TRY(tw_rt_call_after_step(r, index));
    if (graph->desc.flags & TW_GRAPH_POISON)
        tw_rt_poison_discarded(r, step->packed);
    return TW_RESULT_OK;
}

tw_result tw_rt_record_step(tw_rt_recorder *r, uint32_t index) {
    VkQueryPool pool = r->graph->plan->timestamps;
    if (!pool)
        return record_work(r, index);
    const uint32_t query = tw_rt_first_query(r->graph, r->graph->frame.number, index);
    r->device->CmdResetQueryPool(r->commands, pool, query, 2);
    r->device->CmdWriteTimestamp(r->commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, pool, query);
    TW_RT_TRY(record_work(r, index));
    r->device->CmdWriteTimestamp(r->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool,
                                 query + 1);
    return TW_RESULT_OK;
}

tw_result tw_rt_record_closing(tw_rt_recorder *r) {
    const tw_graph *graph = r->graph;
    if (graph->build->changes_import_layouts)
        tw_rt_return_absent_imports(r);
    TW_RT_TRY(
        record_commands(r, graph->plan->packed->end[graph->store_support], &graph->plan->closing));
    return graph->frame.has_intermediate ? tw_rt_blit_to_screen(r) : TW_RESULT_OK;
}

// The prologue goes with the first step, and the plan's end with the last.
static tw_result record_step(tw_rt_recorder *r, uint32_t index) {
    const tw_graph *graph = r->graph;
    if (index == 0 && graph->needs_prologue)
        TW_RT_TRY(tw_rt_record_prologue(r));
    if (index < graph->plan->packed->steps.count)
        TW_RT_TRY(tw_rt_record_step(r, index));
    return index + 1 < graph->frame.step_count ? TW_RESULT_OK : tw_rt_record_closing(r);
}

// While steps before `first_present_step` are recorded, another thread may be binding the image.
static bool is_all_bound(const tw_graph *graph, uint32_t end_step) {
    const tw_rt_plan *plan = graph->plan;
    return graph->imports_bound &&
           (plan->present == TW_PACKED_NONE ||
            (end_step > plan->first_present_step && graph->placements[plan->present].backing));
}

void tw_rt_start_recorder(tw_rt_recorder *r, tw_graph *graph, VkCommandBuffer commands,
                          uint32_t end_step) {
    r->graph = graph;
    r->device = &graph->device;
    r->pack = graph->plan->tables;
    r->commands = r->primary = commands;
    r->all_bound = is_all_bound(graph, end_step);
    r->is_async = false;
    r->waiting = tw_rt_no_barriers(&(tw_rt_barriers){
        .capacity = TW_RT_BARRIERS_PER_CALL, .images = r->images, .buffers = r->buffers});
}

static tw_result record_steps(tw_graph *graph, VkCommandBuffer commands, uint32_t first,
                              uint32_t count) {
    const tw_rt_host *host = tw_rt_host_of(graph);
    const uint32_t step_count = graph->frame.step_count;
    if (!graph->in_frame)
        return tw_rt_fail(host, TW_RT_NO_FRAME, "recording");
    if (!commands)
        return tw_rt_fail(host, TW_RT_BAD_ARGUMENT, "the command buffer is null");
    if (first > step_count || count > step_count - first)
        return tw_rt_fail(host, TW_RT_BAD_STEPS, step_count, count, first);
    tw_rt_recording *recordings = graph->plan->recordings;
    for (uint32_t i = first; i < first + count; i++) {
        if (recordings[i] != TW_RT_UNRECORDED)
            return tw_rt_fail(host, TW_RT_RECORDED_TWICE, i);
    }

    tw_rt_recorder r; // its arrays are large, and need no zeroing
    tw_rt_start_recorder(&r, graph, commands, first + count);
    for (uint32_t i = first; i < first + count; i++) {
        recordings[i] = TW_RT_FAILED;
        TW_RT_TRY(record_step(&r, i));
        recordings[i] = TW_RT_RECORDED;
    }
    return TW_RESULT_OK;
}

tw_result tw_graph_record_steps(tw_graph *graph, VkCommandBuffer commands, uint32_t first,
                                uint32_t count) {
    TW_RT_TRY(tw_rt_enter(graph, TW_RT_RECORDING, "recording"));
    return tw_rt_leave(graph, TW_RT_RECORDING, record_steps(graph, commands, first, count));
}

tw_result tw_graph_record(tw_graph *graph, VkCommandBuffer commands) {
    return tw_graph_record_steps(graph, commands, 0, graph ? graph->frame.step_count : 0);
}
