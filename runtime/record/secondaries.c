#include "runtime/record/secondaries.h"

#include "runtime/record/labels.h"

// One opens each subpass, and another follows the application's for each `secondary` pass.
static uint32_t count_secondaries(const tw_rt_step *step) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < step->packed->passes.count; i++) {
        const tw_rt_pass *pass = &step->passes[i];
        if (pass->in_secondaries)
            count += (pass->subpass->first_pass == i) + (pass->info.inheritance != NULL);
    }
    return count;
}

// Steps may be recorded on different threads, so each has its own pool.
static tw_result allocate_for_step(const tw_graph *graph, const tw_rt_plan *plan,
                                   tw_rt_step *step) {
    const tw_rt_device *device = &graph->device;
    if (device->drawing_family == VK_QUEUE_FAMILY_IGNORED)
        return tw_rt_fail(&device->host, TW_RT_NO_DRAWING_FAMILY, step->info.name);
    const VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                          VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                          device->drawing_family};
    VkCommandBufferAllocateInfo info = {
        VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .level = VK_COMMAND_BUFFER_LEVEL_SECONDARY,
        .commandBufferCount = step->secondary_count * graph->desc.frames_in_flight};
    if (!TW_RT_NEW(plan->arena, step->secondaries, info.commandBufferCount))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    TW_RT_TRY(tw_rt_create(plan->arena, &pool, step->info.name, &info.commandPool));
    return tw_rt_check(&device->host,
                       device->AllocateCommandBuffers(device->handle, &info, step->secondaries),
                       "vkAllocateCommandBuffers", step->info.name);
}

tw_result tw_rt_allocate_secondaries(const tw_graph *graph, const tw_rt_plan *plan) {
    for (uint32_t i = 0; i < plan->packed->steps.count; i++) {
        tw_rt_step *step = &plan->steps[i];
        step->secondary_count = count_secondaries(step);
        if (step->secondary_count)
            TW_RT_TRY(allocate_for_step(graph, plan, step));
    }
    return TW_RESULT_OK;
}

static tw_result begin(const tw_rt_device *device, VkCommandBuffer commands, const tw_rt_pass *pass,
                       VkCommandBufferUsageFlags usage) {
    const VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, NULL,
                                           usage | VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT,
                                           pass->inheritance};
    return tw_rt_check(&device->host, device->BeginCommandBuffer(commands, &info),
                       "vkBeginCommandBuffer", pass->info.name);
}

static tw_result end(const tw_rt_device *device, VkCommandBuffer commands, const char *name) {
    return tw_rt_check(&device->host, device->EndCommandBuffer(commands), "vkEndCommandBuffer",
                       name);
}

// A secondary inherits no state, and a label must end in the one that began it.
static void start_pass(const tw_rt_device *device, VkCommandBuffer commands,
                       const tw_rt_pass *pass) {
    tw_rt_begin_label(device, commands, pass->info.name);
    device->CmdSetViewport(commands, 0, 1, &pass->viewport);
    device->CmdSetScissor(commands, 0, 1, &pass->scissor);
}

tw_result tw_rt_open_secondary(tw_rt_recorder *r, const tw_rt_pass *pass) {
    VkCommandBuffer secondary = *r->next_secondary++;
    TW_RT_TRY(begin(r->device, secondary, pass, 0));
    r->commands = secondary;
    return TW_RESULT_OK;
}

tw_result tw_rt_close_secondary(tw_rt_recorder *r, const char *name) {
    VkCommandBuffer secondary = r->commands;
    if (secondary == r->primary)
        return TW_RESULT_OK;
    r->commands = r->primary;
    TW_RT_TRY(end(r->device, secondary, name));
    r->device->CmdExecuteCommands(r->primary, 1, &secondary);
    return TW_RESULT_OK;
}

tw_result tw_rt_make_way(tw_rt_recorder *r, tw_rt_pass *pass) {
    tw_rt_end_label(r->device, r->commands);
    tw_result result = tw_rt_close_secondary(r, pass->info.name);
    if (result == TW_RESULT_OK)
        result = tw_rt_open_secondary(r, pass);
    start_pass(r->device, r->commands, pass); // even after a failure, as the label will be ended
    pass->context.commands = r->commands;
    pass->primary = result == TW_RESULT_OK ? r->primary : VK_NULL_HANDLE;
    return result;
}

// ---- The application's ----

static tw_result check_context(const tw_pass_context *context) {
    TW_RT_NEED(context);
    const tw_rt_host *host = tw_rt_host_of(context->graph);
    const tw_rt_pass *pass = (const tw_rt_pass *)context->pass;
    if (!pass->info.inheritance)
        return tw_rt_fail(host, TW_RT_NOT_SECONDARY, pass->info.name);
    return pass->primary ? TW_RESULT_OK : tw_rt_fail(host, TW_RT_OUTSIDE_CALLBACK, pass->info.name);
}

static tw_result check_copy(const tw_pass_context *copy) {
    TW_RT_TRY(check_context(copy));
    if (!copy->commands || copy->commands == ((const tw_rt_pass *)copy->pass)->context.commands)
        return tw_rt_fail(
            tw_rt_host_of(copy->graph), TW_RT_BAD_ARGUMENT,
            "a context's copy needs a secondary command buffer of yours in `commands`");
    return TW_RESULT_OK;
}

tw_result tw_pass_begin_secondary(const tw_pass_context *copy) {
    TW_RT_TRY(check_copy(copy));
    const tw_rt_device *device = &copy->graph->device;
    const tw_rt_pass *pass = (const tw_rt_pass *)copy->pass;
    TW_RT_TRY(begin(device, copy->commands, pass, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT));
    start_pass(device, copy->commands, pass);
    return TW_RESULT_OK;
}

tw_result tw_pass_end_secondary(const tw_pass_context *copy) {
    TW_RT_TRY(check_copy(copy));
    tw_rt_end_label(&copy->graph->device, copy->commands);
    return end(&copy->graph->device, copy->commands, copy->pass->name);
}

tw_result tw_pass_execute(const tw_pass_context *context, uint32_t count,
                          const VkCommandBuffer *secondaries) {
    TW_RT_TRY(check_context(context));
    const tw_rt_device *device = &context->graph->device;
    if (count && !secondaries)
        return tw_rt_fail(&device->host, TW_RT_BAD_ARGUMENT, "`secondaries` is null");
    if (count)
        device->CmdExecuteCommands(((const tw_rt_pass *)context->pass)->primary, count,
                                   secondaries);
    return TW_RESULT_OK;
}
