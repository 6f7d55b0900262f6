// Finds the pipeline stages and memory accesses of uses, loads and stores.
#include "compiler/plan/scopes.h"

#include "compiler/model/texels.h"

#define COLOR_STAGE VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT
#define COLOR_READ VK_ACCESS_COLOR_ATTACHMENT_READ_BIT
#define COLOR_WRITE VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT
#define EARLY_TESTS VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT
#define LATE_TESTS VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT
#define DEPTH_READ VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT
#define DEPTH_WRITE VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT
#define BUILD_STAGE VK_PIPELINE_STAGE_ACCELERATION_STRUCTURE_BUILD_BIT_KHR
#define STRUCTURE_READ VK_ACCESS_ACCELERATION_STRUCTURE_READ_BIT_KHR
#define STRUCTURE_WRITE VK_ACCESS_ACCELERATION_STRUCTURE_WRITE_BIT_KHR

// Where a use may be made that no shader makes through the pass's set. A stage that a device may
// lack can be named only where the pass is known to have it.
static VkPipelineStageFlags stages_of_unplaced(const tw_frame *frame, const tw_pass *pass) {
    const VkShaderStageFlags own = tw_stages_of_pass(frame, pass);
    if (pass->action == TW_ACTION_FULLSCREEN && own == VK_SHADER_STAGE_FRAGMENT_BIT)
        return VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT;
    VkPipelineStageFlags all = tw_pipeline_bits(own | (tw_possible_stages(pass) & TW_BASIC_STAGES));
    // The application's own pipelines may have stages that the description doesn't name.
    return pass->action == TW_ACTION_CALLBACK && pass->kind == TW_PASS_RASTER
               ? all | VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT
               : all;
}

// No descriptor tells who follows an address, or which structures a ray meets.
static VkPipelineStageFlags stages_of_unbound(const tw_frame *frame, const tw_plan_pass *pass,
                                              const tw_use *use) {
    VkShaderStageFlags stages = use->stages;
    if (pass->facts)
        stages |= use->by_address ? pass->facts->address_stages : pass->facts->ray_stages;
    return stages ? tw_pipeline_bits(stages) : stages_of_unplaced(frame, pass->declared);
}

// These may be more than the stages of its descriptor, since a shader can reach the same resource
// through a descriptor of its own.
static VkPipelineStageFlags shader_stages(const tw_frame *frame, const tw_plan_pass *pass,
                                          const tw_plan_use *use) {
    if (!use->declared)
        return 0;
    bool unbound = use->kind == TW_USE_TRACE || use->declared->by_address;
    if (use->binding == TW_NONE && !unbound)
        return 0;
    if (unbound)
        return stages_of_unbound(frame, pass, use->declared);
    if (use->kind == TW_USE_READ && use->attachment != TW_NONE)
        return VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT;
    tw_binding_facts found =
        pass->facts ? pass->facts->bindings[use->binding] : (tw_binding_facts){0};
    if (use->kind == TW_USE_READ)
        return tw_pipeline_bits(found.stages | VK_SHADER_STAGE_FRAGMENT_BIT);
    if (use->declared->stages)
        return tw_pipeline_bits(found.stages | use->declared->stages);
    return found.stages ? tw_pipeline_bits(found.stages | found.own_stages)
                        : stages_of_unplaced(frame, pass->declared);
}

static tw_scope attachment_scope(const tw_pass_node *node, uint32_t index) {
    const tw_access *access = &node->accesses.items[index];
    // Only in a fullscreen pass is it certain that nothing blends.
    bool may_blend = node->pass->action != TW_ACTION_FULLSCREEN || tw_access_blends(node, access);
    tw_scope scope = {EARLY_TESTS | LATE_TESTS, DEPTH_READ | (access->writes ? DEPTH_WRITE : 0)};
    if (access->use.kind == TW_USE_COLOR)
        scope = (tw_scope){COLOR_STAGE, COLOR_WRITE | (may_blend ? COLOR_READ : 0)};
    // Resolves, of depth too, happen in the colour stage.
    TW_EACH (const tw_access, other, node->accesses)
        if (other->use.kind == TW_USE_RESOLVE && other->resolves == index)
            scope = tw_join(scope, (tw_scope){COLOR_STAGE, COLOR_READ});
    return scope;
}

// A compute callback may clear or copy its storage, as an upscaler's SDK does.
static tw_scope storage_scope(const tw_pass *pass, tw_scope in_shaders, VkAccessFlags transfer) {
    if (pass->kind != TW_PASS_COMPUTE || pass->action != TW_ACTION_CALLBACK)
        return in_shaders;
    return tw_join(in_shaders, (tw_scope){VK_PIPELINE_STAGE_TRANSFER_BIT, transfer});
}

tw_scope tw_use_scope(const tw_draft *draft, uint32_t step, uint32_t pass, uint32_t index) {
    const tw_plan_pass *planned = &draft->plan.steps.items[step].passes.items[pass];
    const tw_plan_use *use = &planned->uses.items[index];
    VkPipelineStageFlags shaders = shader_stages(draft->plan.frame, planned, use);
    switch (use->kind) {
    case TW_USE_READ:
    case TW_USE_SAMPLE:
        return (tw_scope){shaders, use->attachment == TW_NONE
                                       ? VK_ACCESS_SHADER_READ_BIT
                                       : VK_ACCESS_INPUT_ATTACHMENT_READ_BIT};
    case TW_USE_STORAGE_READ:
        return storage_scope(planned->declared, (tw_scope){shaders, VK_ACCESS_SHADER_READ_BIT},
                             VK_ACCESS_TRANSFER_READ_BIT);
    case TW_USE_STORAGE_WRITE:
        return storage_scope(planned->declared, (tw_scope){shaders, VK_ACCESS_SHADER_WRITE_BIT},
                             VK_ACCESS_TRANSFER_WRITE_BIT);
    case TW_USE_UNIFORMS:
        return (tw_scope){shaders, VK_ACCESS_UNIFORM_READ_BIT};
    case TW_USE_INDIRECT:
        return (tw_scope){VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT, VK_ACCESS_INDIRECT_COMMAND_READ_BIT};
    case TW_USE_VERTICES:
        return (tw_scope){VK_PIPELINE_STAGE_VERTEX_INPUT_BIT, VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT};
    case TW_USE_INDICES:
        return (tw_scope){VK_PIPELINE_STAGE_VERTEX_INPUT_BIT, VK_ACCESS_INDEX_READ_BIT};
    case TW_USE_COPY_FROM:
        return (tw_scope){VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT};
    case TW_USE_COPY_TO:
        return (tw_scope){VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT};
    case TW_USE_BUILD_FROM:
        return (tw_scope){BUILD_STAGE, draft->plan.resources.items[use->part.resource].level
                                           ? STRUCTURE_READ
                                           : VK_ACCESS_SHADER_READ_BIT};
    case TW_USE_SCRATCH:
    case TW_USE_BUILD: // an update reads it too
        return (tw_scope){BUILD_STAGE, STRUCTURE_READ | STRUCTURE_WRITE};
    case TW_USE_TRACE:
        return (tw_scope){shaders, STRUCTURE_READ};
    case TW_USE_SHADING_RATE:
        return (tw_scope){VK_PIPELINE_STAGE_FRAGMENT_SHADING_RATE_ATTACHMENT_BIT_KHR,
                          VK_ACCESS_FRAGMENT_SHADING_RATE_ATTACHMENT_READ_BIT_KHR};
    case TW_USE_DENSITY_MAP:
        return (tw_scope){VK_PIPELINE_STAGE_FRAGMENT_DENSITY_PROCESS_BIT_EXT,
                          VK_ACCESS_FRAGMENT_DENSITY_MAP_READ_BIT_EXT};
    case TW_USE_RESOLVE:
        return (tw_scope){COLOR_STAGE, COLOR_WRITE};
    default:
        return attachment_scope(tw_node_at(draft, step, pass), index);
    }
}

tw_scope tw_load_scope(const tw_plan *plan, const tw_attachment *attachment) {
    bool reads = tw_may_load(attachment),
         writes = attachment->load != TW_LOAD_LOAD || attachment->cleared_aspect;
    if (tw_is_depth(plan->resources.items[attachment->part.resource].format))
        return (tw_scope){EARLY_TESTS, (reads ? DEPTH_READ : 0) | (writes ? DEPTH_WRITE : 0)};
    return (tw_scope){COLOR_STAGE, (reads ? COLOR_READ : 0) | (writes ? COLOR_WRITE : 0)};
}

tw_scope tw_store_scope(const tw_plan *plan, const tw_attachment *attachment,
                        tw_store_support support) {
    if (attachment->store == TW_STORE_NONE && support == TW_AS_PLANNED)
        return (tw_scope){0};
    if (tw_is_depth(plan->resources.items[attachment->part.resource].format))
        return (tw_scope){LATE_TESTS, DEPTH_WRITE};
    return (tw_scope){COLOR_STAGE, COLOR_WRITE};
}
