// The `after_step` callback, and a step's outputs: each part that it writes, once, with the last
// use that does.
#include "runtime/record/after_step.h"

#include "runtime/resources/describe.h"

#include <string.h>

static bool writes(const tw_packed_use *use) {
    return use->kind == TW_PACKED_USE_COLOR || use->kind == TW_PACKED_USE_DEPTH ||
           use->kind == TW_PACKED_USE_STORAGE_WRITE || use->kind == TW_PACKED_USE_COPY_TO ||
           use->kind == TW_PACKED_USE_RESOLVE;
}

// A multisampled image that is drawn in place of the one named, and then resolved into it.
static bool stands_in(const tw_rt_plan *plan, const tw_packed_pass *pass,
                      const tw_packed_use *use) {
    for (uint32_t i = 0; use->kind == TW_PACKED_USE_COLOR && i < pass->uses.count; i++) {
        const tw_packed_use *other = TW_PACKED_AT(plan->tables, uses, pass->uses) + i;
        if (other->kind == TW_PACKED_USE_RESOLVE &&
            !strcmp(plan->resources[other->part.resource].name,
                    tw_packed_text(plan->tables, use->name)))
            return true;
    }
    return false;
}

// A render pass resolves even for a pass that it leaves out.
static bool has_written(const tw_graph *graph, const tw_packed_pass *pass,
                        const tw_packed_use *use) {
    const tw_rt_plan *plan = graph->plan;
    return use->kind == TW_PACKED_USE_RESOLVE ||
           (writes(use) && plan->pass_by_name[pass->name]->info.runs);
}

static bool is_written_by(const tw_graph *graph, const tw_part *part, const tw_packed_pass *pass,
                          const tw_packed_pass *end) {
    const tw_packed *pack = graph->plan->tables;
    for (; pass < end; pass++) {
        for (uint32_t i = 0; i < pass->uses.count; i++) {
            const tw_packed_use *use = TW_PACKED_AT(pack, uses, pass->uses) + i;
            if (has_written(graph, pass, use) && memcmp(&use->part, part, sizeof *part) == 0)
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
    const tw_packed *pack = graph->plan->tables;
    const tw_packed_range passes = graph->plan->steps[step].packed->passes;
    const tw_packed_pass *pass = TW_PACKED_AT(pack, passes, passes), *end = pass + passes.count;
    uint32_t count = 0;
    for (; pass < end; pass++) {
        for (uint32_t i = 0; i < pass->uses.count; i++) {
            const tw_packed_use *use = TW_PACKED_AT(pack, uses, pass->uses) + i;
            if (has_written(graph, pass, use) && !is_written_by(graph, &use->part, pass + 1, end) &&
                !stands_in(graph->plan, pass, use) && count++ == wanted)
                *found = (output){pass, use};
        }
    }
    return count;
}

static uint32_t count_outputs(const tw_graph *graph, uint32_t step) {
    output unused;
    return walk_outputs(graph, step, TW_PACKED_NONE, &unused);
}

tw_result tw_step_output(const tw_step_context *context, uint32_t index, tw_resource_info *info,
                         tw_pass_id *pass) {
    TW_RT_NEED(context);
    const tw_graph *graph = context->graph;
    const tw_packed *pack = graph->plan->tables;
    const tw_rt_step *step = &graph->plan->steps[context->step];
    output found = {0};
    walk_outputs(graph, context->step, index, &found);
    if (!found.use)
        return tw_rt_fail(tw_rt_host_of(graph), TW_RT_NO_SUCH_USE, step->info.name, index);
    tw_resource_info ours = tw_rt_describe_use(graph, found.pass, found.use);
    if (found.use->attachment != TW_PACKED_NONE)
        ours.layout = (VkImageLayout)TW_PACKED_AT(pack, attachments,
                                                  step->packed->attachments)[found.use->attachment]
                          .last_layout;
    if (pass)
        *pass = pack->pass_names.items[found.pass->name].id;
    return tw_rt_write_resource_info(graph, info, &ours);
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
        .output_count = count_outputs(graph, index),
    };
    const tw_result result = graph->desc.after_step(graph->desc.user, &context);
    return result ? tw_rt_fail(&r->device->host, result, TW_RT_CALLBACK_TEXT, step->info.name)
                  : result;
}
