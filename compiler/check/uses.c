// Whether a pass writes with each of its uses, and in which stages and accesses.
#include "compiler/check/uses.h"

#define FRAGMENT_TESTS \
    (VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT)

static bool changes_stencil(const tw_state *state) {
    const VkStencilOpState *stencil = &state->stencil;
    return state->stencil_test && stencil->writeMask &&
           (stencil->passOp != VK_STENCIL_OP_KEEP || stencil->failOp != VK_STENCIL_OP_KEEP ||
            stencil->depthFailOp != VK_STENCIL_OP_KEEP);
}

bool tw_is_writing(const tw_pass *pass, tw_use_kind kind) {
    if (kind != TW_USE_DEPTH_TEST)
        return kind == TW_USE_COLOR || kind == TW_USE_DEPTH || kind == TW_USE_STORAGE_WRITE ||
               kind == TW_USE_COPY_TO || kind == TW_USE_RESOLVE || kind == TW_USE_BUILD ||
               kind == TW_USE_SCRATCH;
    for (uint32_t i = 0; i < pass->uses.count; i++)
        if (pass->uses.items[i].cleared_aspect)
            return true;
    for (uint32_t i = 0; i < pass->draw.sweeps.count; i++)
        if (changes_stencil(&pass->draw.sweeps.items[i].state))
            return true;
    return changes_stencil(&pass->state);
}

const tw_value *tw_inlined_value(const tw_plan_pass *pass, const tw_plan_use *use) {
    if (use->binding >= pass->interface.bindings.count)
        return NULL;
    const tw_binding *binding = &pass->interface.bindings.items[use->binding];
    return binding->kind == TW_BINDING_CONSTANT ? &binding->constant : NULL;
}

// The stages in which the user's code may run: those of the pass's shaders, and those that every
// device has. A fullscreen pass runs nothing but its shader.
static VkShaderStageFlags stages_of_code(const tw_frame *frame, const tw_pass *pass) {
    VkShaderStageFlags stages = pass->action == TW_ACTION_FULLSCREEN ? 0 : TW_BASIC_STAGES;
    for (uint32_t i = 0; i < pass->shaders.count; i++)
        for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
            if (frame->shaders.items[pass->shaders.items[i]].paths[stage])
                stages |= tw_stages[stage].shader_bit;
    return stages;
}

// Where the description and reflection are both silent, any of the user's code may make the use.
static VkPipelineStageFlags shader_stages(const tw_frame *frame, const tw_plan_pass *pass,
                                          const tw_plan_use *use) {
    if (pass->declared->action == TW_ACTION_COMPUTE)
        return VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
    VkShaderStageFlags stated =
        use->kind == TW_USE_READ ? VK_SHADER_STAGE_FRAGMENT_BIT : use->declared->stages;
    VkShaderStageFlags stages = stated;
    if (pass->facts && use->kind == TW_USE_TRACE) {
        stages |= pass->facts->ray_stages;
    } else if (pass->facts && use->declared->by_address) {
        stages |= pass->facts->address_stages;
    } else if (pass->facts && use->binding != TW_NONE) {
        const tw_binding_facts *facts = &pass->facts->bindings[use->binding];
        stages |= facts->stages | (stated || !facts->stages ? 0 : facts->own_stages);
    }
    if (!stages)
        stages = stages_of_code(frame, pass->declared);
    const VkShaderStageFlags graphics = tw_stages_of_pipeline(VK_PIPELINE_BIND_POINT_GRAPHICS);
    return tw_pipeline_bits(stages &
                            (pass->declared->kind == TW_PASS_COMPUTE ? ~graphics : graphics));
}

static bool lets_colors_through(const tw_pass *pass, uint32_t color) {
    const tw_color_state *own = &pass->state.colors[color];
    for (uint32_t i = 0; i < pass->draw.sweeps.count; i++) {
        own = &pass->draw.sweeps.items[i].state.colors[color];
        if (!own->blends && !own->masked)
            break;
    }
    return own->blends || own->masked;
}

bool tw_covers_its_area(const tw_plan_pass *pass, uint32_t index) {
    const tw_pass *declared = pass->declared;
    tw_use_kind kind = declared->uses.items[index].kind;
    if (kind == TW_USE_COPY_TO)
        return declared->kind == TW_PASS_COPY || declared->covers;
    if (kind == TW_USE_SCRATCH)
        return true;
    if (kind != (declared->kind == TW_PASS_COMPUTE ? TW_USE_STORAGE_WRITE : TW_USE_COLOR))
        return false;
    if (kind == TW_USE_COLOR && lets_colors_through(declared, index))
        return false;
    if (declared->covers_stated || declared->action != TW_ACTION_FULLSCREEN)
        return declared->covers;
    for (uint32_t u = 0; u < declared->uses.count; u++)
        if (declared->uses.items[u].kind == TW_USE_DEPTH ||
            declared->uses.items[u].kind == TW_USE_DEPTH_TEST)
            return false;
    const tw_pass_facts *facts = pass->facts;
    return !facts || (!facts->may_skip_pixels && facts->outputs >> index & 1);
}

// The application's own pipelines may blend, unless the pass promises to cover.
static bool may_blend(const tw_pass *pass, uint32_t color) {
    for (uint32_t i = 0; i < pass->draw.sweeps.count; i++)
        if (pass->draw.sweeps.items[i].state.colors[color].blends)
            return true;
    return pass->state.colors[color].blends ||
           (pass->action == TW_ACTION_CALLBACK && !pass->covers);
}

// Outside a render pass, the application can record transfers on storage.
static bool may_transfer(const tw_pass *pass) {
    return pass->kind == TW_PASS_COMPUTE && pass->action == TW_ACTION_CALLBACK;
}

#define BUILDING VK_PIPELINE_STAGE_ACCELERATION_STRUCTURE_BUILD_BIT_KHR

tw_scope tw_scope_read(const tw_frame *frame, const tw_plan_pass *pass, const tw_plan_use *use) {
    switch (use->kind) {
    case TW_USE_COLOR:
        return (tw_scope){VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                          may_blend(pass->declared, (uint32_t)(use - pass->uses.items))
                              ? VK_ACCESS_COLOR_ATTACHMENT_READ_BIT
                              : 0};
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
            return (tw_scope){shader_stages(frame, pass, use) | VK_PIPELINE_STAGE_TRANSFER_BIT,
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
    case TW_USE_SHADING_RATE:
        return (tw_scope){VK_PIPELINE_STAGE_FRAGMENT_SHADING_RATE_ATTACHMENT_BIT_KHR,
                          VK_ACCESS_FRAGMENT_SHADING_RATE_ATTACHMENT_READ_BIT_KHR};
    case TW_USE_DENSITY_MAP:
        return (tw_scope){VK_PIPELINE_STAGE_FRAGMENT_DENSITY_PROCESS_BIT_EXT,
                          VK_ACCESS_FRAGMENT_DENSITY_MAP_READ_BIT_EXT};
    case TW_USE_TRACE:
        return (tw_scope){shader_stages(frame, pass, use),
                          VK_ACCESS_ACCELERATION_STRUCTURE_READ_BIT_KHR};
    case TW_USE_BUILD_FROM:
    case TW_USE_BUILD:
    case TW_USE_SCRATCH:
        if (use->kind == TW_USE_BUILD_FROM &&
            !frame->resources.items[use->declared->resource].level)
            return (tw_scope){BUILDING, VK_ACCESS_SHADER_READ_BIT};
        return (tw_scope){BUILDING, VK_ACCESS_ACCELERATION_STRUCTURE_READ_BIT_KHR};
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
            return (tw_scope){shader_stages(frame, pass, use) | VK_PIPELINE_STAGE_TRANSFER_BIT,
                              VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT};
        return (tw_scope){shader_stages(frame, pass, use), VK_ACCESS_SHADER_WRITE_BIT};
    case TW_USE_COPY_TO:
        return (tw_scope){VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT};
    case TW_USE_BUILD:
    case TW_USE_SCRATCH:
        return (tw_scope){BUILDING, VK_ACCESS_ACCELERATION_STRUCTURE_WRITE_BIT_KHR};
    default:
        return (tw_scope){FRAGMENT_TESTS, VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT};
    }
}
