// The stages and accesses in which a pass makes each of its uses.
#include "compiler/check/checker.h"

#define FRAGMENT_TESTS \
    (VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT)

static bool may_run_vertex_shader_of_users(const tw_frame *frame, const tw_pass *pass) {
    bool may = pass->action != TW_ACTION_FULLSCREEN;
    for (uint32_t i = 0; i < pass->shaders.count; i++)
        may |= frame->shaders.items[pass->shaders.items[i]].paths[TW_VERTEX] != NULL;
    return may;
}

// Where the description and reflection are both silent, any of the user's code may make the use.
static VkPipelineStageFlags shader_stages(const tw_frame *frame, const tw_plan_pass *pass,
                                          const tw_plan_use *use) {
    if (pass->declared->kind == TW_PASS_COMPUTE)
        return VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
    VkShaderStageFlags stated =
        use->kind == TW_USE_READ ? VK_SHADER_STAGE_FRAGMENT_BIT : use->declared->stages;
    VkShaderStageFlags stages = stated;
    if (pass->facts && use->binding != TW_NONE) {
        const tw_binding_facts *facts = &pass->facts->bindings[use->binding];
        stages |= facts->stages | (stated || !facts->stages ? 0 : facts->own_stages);
    }
    if (!stages)
        stages = may_run_vertex_shader_of_users(frame, pass->declared)
                     ? VK_SHADER_STAGE_ALL_GRAPHICS
                     : VK_SHADER_STAGE_FRAGMENT_BIT;
    return (stages & VK_SHADER_STAGE_VERTEX_BIT ? VK_PIPELINE_STAGE_VERTEX_SHADER_BIT : 0) |
           (stages & VK_SHADER_STAGE_FRAGMENT_BIT ? VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT : 0);
}

// The application's own pipelines may blend, unless the pass promises to cover.
static bool may_blend(const tw_pass *pass) {
    for (uint32_t i = 0; i < pass->draw.sweeps.count; i++)
        if (pass->draw.sweeps.items[i].blend != TW_BLEND_NONE)
            return true;
    return pass->blend != TW_BLEND_NONE || (pass->action == TW_ACTION_CALLBACK && !pass->covers);
}

// Outside a render pass, the application can record transfers on storage.
static bool may_transfer(const tw_pass *pass) {
    return pass->kind == TW_PASS_COMPUTE && pass->action == TW_ACTION_CALLBACK;
}

#define COMPUTE_AND_TRANSFER (VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT)

tw_scope tw_scope_read(const tw_frame *frame, const tw_plan_pass *pass, const tw_plan_use *use) {
    switch (use->kind) {
    case TW_USE_COLOR:
        return (tw_scope){VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                          may_blend(pass->declared) ? VK_ACCESS_COLOR_ATTACHMENT_READ_BIT : 0};
    case TW_USE_DEPTH:
    case TW_USE_DEPTH_TEST:
        return (tw_scope){FRAGMENT_TESTS, VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT};
    case TW_USE_READ:
        if (use->attachment != TW_NONE)
            return (tw_scope){VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                              VK_ACCESS_INPUT_ATTACHMENT_READ_BIT};
        return (tw_scope){shader_stages(frame, pass, use), VK_ACCESS_SHADER_READ_BIT};
    case TW_USE_SAMPLE:
    case TW_USE_STORAGE_READ:
        if (use->kind == TW_USE_STORAGE_READ && may_transfer(pass->declared))
            return (tw_scope){COMPUTE_AND_TRANSFER,
                              VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT};
        return (tw_scope){shader_stages(frame, pass, use), VK_ACCESS_SHADER_READ_BIT};
    case TW_USE_UNIFORMS:
        return (tw_scope){shader_stages(frame, pass, use), VK_ACCESS_UNIFORM_READ_BIT};
    case TW_USE_INDIRECT:
        return (tw_scope){VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT, VK_ACCESS_INDIRECT_COMMAND_READ_BIT};
    case TW_USE_VERTICES:
        return (tw_scope){VK_PIPELINE_STAGE_VERTEX_INPUT_BIT, VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT};
    case TW_USE_INDICES:
        return (tw_scope){VK_PIPELINE_STAGE_VERTEX_INPUT_BIT, VK_ACCESS_INDEX_READ_BIT};
    case TW_USE_COPY_FROM:
        return (tw_scope){VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT};
    default:
        return (tw_scope){0};
    }
}

tw_scope tw_scope_written(const tw_frame *frame, const tw_plan_pass *pass, const tw_plan_use *use) {
    switch (use->kind) {
    case TW_USE_COLOR:
        return (tw_scope){VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                          VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT};
    case TW_USE_STORAGE_WRITE:
        if (may_transfer(pass->declared))
            return (tw_scope){COMPUTE_AND_TRANSFER,
                              VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT};
        return (tw_scope){shader_stages(frame, pass, use), VK_ACCESS_SHADER_WRITE_BIT};
    case TW_USE_COPY_TO:
        return (tw_scope){VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT};
    default:
        return (tw_scope){FRAGMENT_TESTS, VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT};
    }
}
