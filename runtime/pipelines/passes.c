// What a pass tells its callback and its pipelines.
#include "runtime/pipelines/passes.h"

#include "runtime/pipelines/fixed_state.h"
#include "runtime/pipelines/one_rendering.h"
#include "runtime/pipelines/rate_state.h"
#include "runtime/resources/turning.h"
#include "runtime/state/graph.h"

static bool lists(const tw_packed *pack, const tw_packed_pass *pass, tw_packed_use_kind kind) {
    for (uint32_t i = 0; i < pass->uses.count; i++) {
        if (TW_PACKED_AT(pack, uses, pass->uses)[i].kind == (uint32_t)kind)
            return true;
    }
    return false;
}

static void describe_depth(const tw_packed *pack, tw_rt_pass *pass,
                           const tw_packed_format *format) {
    const bool writes = lists(pack, pass->packed, TW_PACKED_USE_DEPTH);
    const bool attached = writes || lists(pack, pass->packed, TW_PACKED_USE_DEPTH_TEST);
    if (format->aspects & VK_IMAGE_ASPECT_DEPTH_BIT) {
        pass->rendering.depthAttachmentFormat = (VkFormat)format->format;
        pass->has_depth = attached;
    }
    if (format->aspects & VK_IMAGE_ASPECT_STENCIL_BIT) {
        pass->rendering.stencilAttachmentFormat = (VkFormat)format->format;
        pass->has_stencil = attached;
    }
    pass->may_write_depth = writes;
    pass->may_write_stencil =
        pass->subpass->depth.layout != VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL;
}

// A guest has a need of its own.
static uint32_t channels_of(const tw_packed *pack, const tw_packed_pass *pass, uint32_t color,
                            const tw_rt_resource *image) {
    if (color >= pass->uses.count)
        return image->packed->channels;
    const tw_packed_use *use = TW_PACKED_AT(pack, uses, pass->uses) + color;
    return use->kind == TW_PACKED_USE_COLOR && use->guest ? use->guest_channels
                                                          : image->packed->channels;
}

static VkFormat guest_format_of(const tw_packed *pack, const tw_packed_pass *pass, uint32_t color) {
    if (color >= pass->uses.count)
        return VK_FORMAT_UNDEFINED;
    const tw_packed_use *use = TW_PACKED_AT(pack, uses, pass->uses) + color;
    return use->kind == TW_PACKED_USE_COLOR && use->keeps_guest_format ? (VkFormat)use->guest_format
                                                                       : VK_FORMAT_UNDEFINED;
}

static void describe_depth_target(const tw_packed *pack, const tw_packed_step *step,
                                  tw_rt_pass *pass) {
    const uint32_t index = pass->subpass->depth.attachment;
    const tw_packed_attachment *depth = TW_PACKED_AT(pack, attachments, step->attachments) + index;
    if (!pass->has_depth)
        return;
    pass->info.depth_target =
        (depth->part.resource + UINT64_C(1)) << 32 | depth->part.layer << 8 | depth->part.mip;
    // The attachment's load applies to the first pass of the step that uses it.
    bool clears = depth->load != VK_ATTACHMENT_LOAD_OP_LOAD || depth->cleared_aspect;
    for (const tw_packed_pass *other = TW_PACKED_AT(pack, passes, step->passes);
         other <= pass->packed; other++) {
        for (uint32_t i = 0; i < other->uses.count; i++) {
            const tw_packed_use *use = TW_PACKED_AT(pack, uses, other->uses) + i;
            if (use->attachment == index)
                clears = other == pass->packed && (clears || use->clears);
        }
    }
    pass->info.clears_depth = clears;
}

static void describe_raster(const tw_packed *pack, const tw_packed_step *step, tw_rt_pass *pass) {
    const tw_packed_subpass *subpass = pass->subpass;
    const tw_packed_attachment *attachments = TW_PACKED_AT(pack, attachments, step->attachments);
    const tw_rt_resource *resources = pass->plan->resources;
    pass->rendering = (VkPipelineRenderingCreateInfo){
        VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .viewMask = tw_rt_view_mask(step),
        .colorAttachmentCount = subpass->color_count,

    };
    pass->has_colors = lists(pack, pass->packed, TW_PACKED_USE_COLOR);
    for (uint32_t i = 0; i < subpass->color_count; i++) {
        if (subpass->colors[i].attachment == TW_PACKED_NONE)
            continue;
        const tw_rt_resource *image =
            &resources[attachments[subpass->colors[i].attachment].part.resource];
        const tw_packed_format *format = &image->format;
        pass->opaque_colors |= (uint32_t)(channels_of(pack, pass->packed, i, image) != 0) << i;
        pass->color_formats[i] = (VkFormat)format->format;
        pass->guest_formats[i] = guest_format_of(pack, pass->packed, i);
        pass->integer_colors |= (uint32_t)tw_rt_is_integer(format) << i;
    }
    if (subpass->depth.attachment != TW_PACKED_NONE) {
        describe_depth(pack, pass,
                       &resources[attachments[subpass->depth.attachment].part.resource].format);
        describe_depth_target(pack, step, pass);
    }

    for (uint32_t i = 0; i < pass->packed->uses.count; i++)
        pass->clears |= TW_PACKED_AT(pack, uses, pass->packed->uses)[i].clears != 0;
    tw_rt_describe_state(pass, &pack->states.items[pass->packed->state], &pass->state);
    pass->blend = (VkPipelineColorBlendStateCreateInfo){
        VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = subpass->color_count,

    };
    memcpy(pass->blend.blendConstants, pass->state.blend_constants,
           sizeof pass->blend.blendConstants);
}

static tw_result list_shaders_and_layers(tw_rt_arena *arena, const tw_packed *pack,
                                         tw_rt_pass *pass) {
    const tw_packed_pass *packed = pass->packed;
    tw_shader_id *ids;
    const char **layers;
    if (!TW_RT_NEW(arena, ids, (size_t)packed->programs.count + packed->sweeps.count) ||
        !TW_RT_NEW(arena, layers, packed->layers.count))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    pass->info.shaders = ids;
    for (uint32_t i = 0; i < packed->programs.count; i++) {
        const uint32_t program = TW_PACKED_AT(pack, pass_programs, packed->programs)[i].program;
        *ids++ = pack->shaders.items[pack->programs.items[program].shader].id;
    }
    pass->info.sweep_shaders = ids;
    pass->info.clamps_depth = pack->states.items[packed->state].depth_clamp;
    for (uint32_t i = 0; i < packed->sweeps.count; i++) {
        const tw_packed_sweep *sweep = TW_PACKED_AT(pack, sweeps, packed->sweeps) + i;
        const uint32_t shader = sweep->shader;
        pass->info.clamps_depth |= pack->states.items[sweep->state].depth_clamp != 0;
        pass->info.sweeps_set_state |= sweep->state != packed->state;
        *ids++ = shader == TW_PACKED_NONE ? TW_NO_ID : pack->shaders.items[shader].id;
    }
    pass->info.layers = layers;
    for (uint32_t i = 0; i < packed->layers.count; i++)
        layers[i] = tw_packed_text(pack, TW_PACKED_AT(pack, layers, packed->layers)[i].name);
    return TW_RESULT_OK;
}

static tw_result list_counters(tw_rt_arena *arena, const tw_packed *pack, tw_rt_pass *pass) {
    const tw_packed_range range = pass->packed->counters;
    tw_counter_info *counters = NULL;
    if (range.count && !TW_RT_NEW(arena, counters, range.count))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    for (uint32_t i = 0; i < range.count; i++) {
        const tw_packed_counter *counter = TW_PACKED_AT(pack, counters, range) + i;
        counters[i] = (tw_counter_info){tw_packed_text(pack, counter->name), counter->value};
    }
    pass->info.turn = pass->packed->turn;
    pass->info.counter_count = range.count;
    pass->info.counters = counters;
    return TW_RESULT_OK;
}

static bool has_secondary_pass(const tw_packed *pack, const tw_packed_step *step,
                               const tw_packed_subpass *subpass) {
    for (uint32_t i = 0; i < subpass->pass_count; i++) {
        if (TW_PACKED_AT(pack, passes, step->passes)[subpass->first_pass + i].secondary)
            return true;
    }
    return false;
}

static tw_result link_inheritance(tw_rt_arena *arena, tw_rt_pass *pass) {
    struct {
        VkCommandBufferInheritanceInfo info;
        VkCommandBufferInheritanceRenderingInfo rendering;
    } * made;
    if (!TW_RT_NEW(arena, made, 1))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    const VkPipelineRenderingCreateInfo *rendering = pass->info.rendering;
    made->rendering = (VkCommandBufferInheritanceRenderingInfo){
        VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_RENDERING_INFO,
        pass->mapped ? &pass->mapped->locations : NULL,
        .viewMask = rendering->viewMask,
        .colorAttachmentCount = rendering->colorAttachmentCount,
        .pColorAttachmentFormats = rendering->pColorAttachmentFormats,
        .depthAttachmentFormat = rendering->depthAttachmentFormat,
        .stencilAttachmentFormat = rendering->stencilAttachmentFormat,
        .rasterizationSamples = pass->info.samples,
    };
    // The validation layer takes the layouts from this render pass, and others of its class may
    // have a read-only depth.
    const VkRenderPass render_pass =
        pass->plan ? pass->plan->steps[pass->info.step].render_pass : pass->info.render_pass;
    made->info = (VkCommandBufferInheritanceInfo){VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO,
                                                  render_pass ? NULL : &made->rendering,
                                                  render_pass, pass->info.subpass};
    pass->inheritance = &made->info;
    pass->info.inheritance = pass->packed->secondary ? &made->info : NULL;
    return TW_RESULT_OK;
}

tw_result tw_rt_link_pass_info(tw_rt_arena *arena, const tw_packed *pack, tw_rt_pass *pass) {
    if (pass->subpass) {
        pass->rendering.pColorAttachmentFormats = pass->color_formats;
        pass->blend.pAttachments = pass->state.blend;
        pass->info.rendering = &pass->rendering;
        pass->info.rasterization = &pass->state.rasterization;
        pass->info.depth_stencil = &pass->state.depth_stencil;
        pass->info.blend = &pass->blend;
        pass->info.color_count = pass->subpass->color_count;
    }
    if (pass->mapping.is_local)
        TW_RT_TRY(tw_rt_link_mapping(arena, pass));
    if (pass->in_secondaries)
        TW_RT_TRY(link_inheritance(arena, pass));
    TW_RT_TRY(list_shaders_and_layers(arena, pack, pass));
    return list_counters(arena, pack, pass);
}

static tw_pass_info describe_pass(const tw_packed *pack, const tw_packed_step *step,
                                  const tw_packed_pass *pass) {
    static const tw_pass_action actions[] = {
        [TW_PACKED_ACTION_CALLBACK] = TW_PASS_ACTION_CALLBACK,
        [TW_PACKED_ACTION_FULLSCREEN] = TW_PASS_ACTION_FULLSCREEN,
        [TW_PACKED_ACTION_COMPUTE] = TW_PASS_ACTION_COMPUTE,
        [TW_PACKED_ACTION_COPY] = TW_PASS_ACTION_COPY,
        [TW_PACKED_ACTION_DRAW] = TW_PASS_ACTION_DRAW,
    };
    static const tw_draw_order orders[] = {
        [TW_PACKED_SORT_STATE] = TW_ORDER_STATE,
        [TW_PACKED_SORT_FRONT_TO_BACK] = TW_ORDER_FRONT_TO_BACK,
        [TW_PACKED_SORT_BACK_TO_FRONT] = TW_ORDER_BACK_TO_FRONT,
    };
    return (tw_pass_info){
        .name = tw_rt_pass_name(pack, pass->name),
        .id = pack->pass_names.items[pass->name].id,
        .action = actions[pass->action],
        .bind_point = step->kind == TW_PACKED_STEP_RASTER ? VK_PIPELINE_BIND_POINT_GRAPHICS
                                                          : VK_PIPELINE_BIND_POINT_COMPUTE,
        .skippable = pass->skippable != 0,
        .covers = pass->covers != 0,
        .shader_count = pass->programs.count,
        .use_count = pass->fusion ? pass->member_uses.count : pass->uses.count,
        .layer_count = pass->layers.count,
        .view = tw_packed_text(pack, pass->view.name),
        .order = orders[pass->sort],
        .sweep_count = pass->sweeps.count,
        .set_index = pack->summary.items->pass_set,
        .samples = (VkSampleCountFlagBits)step->samples,
        .view_count = step->views,
    };
}

tw_result tw_rt_prepare_passes(tw_rt_build *build, tw_rt_plan *plan, uint32_t index,
                               VkRenderPass render_pass_class) {
    const tw_packed *pack = plan->tables;
    tw_rt_step *step = &plan->steps[index];
    const tw_packed_range passes = step->packed->passes;
    const tw_packed_subpass *subpasses = TW_PACKED_AT(pack, subpasses, step->packed->subpasses);
    tw_pass_id *ids;
    if (!TW_RT_NEW(plan->arena, ids, passes.count))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    step->info.pass_count = passes.count;
    step->info.passes = ids;

    uint32_t subpass = 0;
    for (uint32_t i = 0; i < passes.count; i++) {
        tw_rt_pass *pass = &step->passes[i];
        pass->packed = TW_PACKED_AT(pack, passes, passes) + i;
        pass->plan = plan;
        pass->info = describe_pass(pack, step->packed, pass->packed);
        pass->info.step = index;
        pass->context =
            (tw_pass_context){build->graph, .frame = &build->graph->frame, .pass = &pass->info};
        plan->pass_by_name[pass->packed->name] = pass;
        ids[i] = pass->info.id;
        step->captures |= pass->packed->capture != 0;
        if (step->packed->kind == TW_PACKED_STEP_RASTER) {
            if (i == subpasses[subpass].first_pass + subpasses[subpass].pass_count)
                subpass++;
            pass->subpass = &subpasses[subpass];
            pass->turns = tw_rt_step_turns(pack, plan, step->packed);
            pass->info.render_pass = render_pass_class;
            pass->info.subpass = render_pass_class ? subpass : 0;
            describe_raster(pack, step->packed, pass);
            tw_rt_describe_rates(pack, step, pass);
            if (step->whole)
                tw_rt_map_pass(step, pass);
            pass->in_secondaries =
                has_secondary_pass(pack, step->packed, step->whole ? step->whole : pass->subpass);
        }
        TW_RT_TRY(tw_rt_link_pass_info(plan->arena, pack, pass));
    }
    return TW_RESULT_OK;
}
