#include "pack/needs/device.h"

#include "pack/needs/messages.h"
#include "pack/needs/needs.h"
#include "support/names.h"
#include "support/threads.h"

#include <string.h>

// Members of VkPhysicalDevicePortabilitySubsetFeaturesKHR, which is not in vulkan_core.h.
#define CONSTANT_ALPHA_FACTORS (1u << 0)
#define MULTISAMPLE_ARRAY_IMAGE (1u << 5)
#define MUTABLE_COMPARISON_SAMPLERS (1u << 6)
#define INTERPOLATION_FUNCTIONS (1u << 10)
#define TESSELLATION_ISOLINES (1u << 11)
#define TESSELLATION_POINT_MODE (1u << 12)

// The stages that vertexPipelineStoresAndAtomics covers: vertex, tessellation and geometry.
#define VERTEX_PIPELINE_STAGES (VK_SHADER_STAGE_ALL_GRAPHICS & ~VK_SHADER_STAGE_FRAGMENT_BIT)

typedef struct gathered {
    tw_arena *arena;
    tw_diagnostics *diagnostics;
    const tw_build *build;
    tw_strings needs;
    tw_device_needs found;
} gathered;

static void need(gathered *all, const char *name) {
    tw_add_need(all->arena, &all->needs, name);
}

typedef struct module_survey {
    const tw_build *build;
    tw_module_needs *found;
    tw_arena arenas[TW_MAX_THREADS];
} module_survey;

static void survey_module(void *context, uint32_t index, uint32_t worker) {
    module_survey *survey = context;
    survey->found[index] =
        tw_find_module_needs(&survey->arenas[worker], &survey->build->modules.items[index]);
}

static void report_refusals(const gathered *all, const tw_module_needs *modules) {
    for (uint32_t s = 0; s < all->build->shaders.count; s++) {
        const tw_built_shader *shader = &all->build->shaders.items[s];
        for (uint32_t i = 0; i < shader->modules.count; i++) {
            uint32_t module = shader->modules.items[i];
            tw_stage stage = all->build->modules.items[module].stage;
            if (modules[module].refused)
                tw_report_hint(all->diagnostics, tw_stage_location(shader, stage),
                               "write it without the GLSL extension that brings this in",
                               TW_MESSAGE_UNSUPPORTED_SPIRV, shader->name, modules[module].refused);
        }
    }
}

static void gather_stages(gathered *all, VkShaderStageFlags stages, bool multiview) {
    for (uint32_t i = 0; i < TW_STAGE_FAMILY_COUNT; i++) {
        if (stages & tw_stage_families[i].stages) {
            need(all, tw_stage_families[i].feature);
            need(all, multiview ? tw_stage_families[i].multiview_feature : NULL);
        }
    }
}

static void gather_module(gathered *all, const tw_module_needs *module, tw_stage stage) {
    tw_device_needs *found = &all->found;
    VkShaderStageFlags bit = tw_stages[stage].shader_bit;
    for (uint32_t i = 0; i < module->needs.count; i++)
        need(all, module->needs.items[i]);
    found->subgroup_operations |= module->subgroup_operations;
    found->subgroup_stages |= module->subgroup_operations ? bit : 0;
    found->quad_stages |= module->subgroup_operations & VK_SUBGROUP_FEATURE_QUAD_BIT ? bit : 0;
    found->portable_features |= module->interpolates ? INTERPOLATION_FUNCTIONS : 0;
    found->portable_features |= module->makes_isolines ? TESSELLATION_ISOLINES : 0;
    found->portable_features |= module->makes_points ? TESSELLATION_POINT_MODE : 0;
    gather_stages(all, bit, false);
}

// `counted_in` has, for each module, the number of the last set that had it, plus one.
static void gather_set(gathered *all, uint32_t index, const tw_module_needs *modules,
                       uint32_t *counted_in) {
    const tw_variant_set *set = &all->build->sets.items[index];
    VkShaderStageFlags storing = 0;
    for (uint32_t i = 0; i < set->variants.count; i++) {
        for (const tw_variant *form = &set->variants.items[i]; form; form = form->other_alpha) {
            storing |= form->storing_stages;
            for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
                uint32_t module = form->modules[stage];
                if (module == TW_NONE || counted_in[module] == index + 1)
                    continue;
                counted_in[module] = index + 1;
                gather_module(all, &modules[module], stage);
            }
        }
    }
    if (storing & VERTEX_PIPELINE_STAGES)
        need(all, "vertexPipelineStoresAndAtomics");
    if (storing & VK_SHADER_STAGE_FRAGMENT_BIT)
        need(all, "fragmentStoresAndAtomics");
}

static void include(gathered *all, const gathered *part) {
    for (uint32_t i = 0; i < part->needs.count; i++)
        if (tw_strings_find(all->needs, part->needs.items[i]) == TW_NONE)
            *TW_PUSH(all->arena, &all->needs) = part->needs.items[i];
    all->found.subgroup_operations |= part->found.subgroup_operations;
    all->found.subgroup_stages |= part->found.subgroup_stages;
    all->found.quad_stages |= part->found.quad_stages;
    all->found.portable_features |= part->found.portable_features;
}

static void include_sets(gathered *all, const gathered *of_set, tw_indices sets) {
    for (uint32_t i = 0; i < sets.count; i++)
        include(all, &of_set[sets.items[i]]);
}

// A variant that writes only some of its pass's colour attachments has the others masked.
static bool masks_some_colors(const tw_build *build, const tw_plan_pass *pass, tw_indices sets) {
    uint32_t all = (1u << pass->interface.outputs.count) - 1;
    for (uint32_t s = 0; s < sets.count; s++) {
        const tw_variant_set *set = &build->sets.items[sets.items[s]];
        for (uint32_t i = 0; i < set->variants.count; i++) {
            uint32_t written = set->variants.items[i].color_outputs & all;
            if (written && written != all)
                return true;
        }
    }
    return false;
}

// The runtime rewrites the factors that read the alpha of an image whose need has none.
static bool colors_differ(const tw_plan *plan, const tw_plan_pass *pass, const tw_state *state) {
    for (uint32_t i = 1; i < pass->interface.outputs.count; i++) {
        tw_color_state color = state->colors[i],
                       without_alpha = {color.blends, .color = color.color};
        bool reads_alpha = tw_blend_has_factor(without_alpha, VK_BLEND_FACTOR_DST_ALPHA,
                                               VK_BLEND_FACTOR_ONE_MINUS_DST_ALPHA) ||
                           tw_blend_has_factor(without_alpha, VK_BLEND_FACTOR_SRC_ALPHA_SATURATE,
                                               VK_BLEND_FACTOR_SRC_ALPHA_SATURATE);
        bool alpha_differs = !plan->resources.items[pass->uses.items[i].part.resource].channels !=
                             !plan->resources.items[pass->uses.items[0].part.resource].channels;
        if (memcmp(&color, &state->colors[0], sizeof color) != 0 || (reads_alpha && alpha_differs))
            return true;
    }
    return false;
}

static void gather_state(gathered *all, const tw_plan *plan, const tw_plan_pass *pass,
                         const tw_state *state) {
    if (state->depth_clamp)
        need(all, "depthClamp");
    if (colors_differ(plan, pass, state))
        need(all, "independentBlend");
    if (tw_blend_has_factor(state->colors[0], VK_BLEND_FACTOR_SRC1_COLOR,
                            VK_BLEND_FACTOR_ONE_MINUS_SRC1_ALPHA))
        need(all, "dualSrcBlend");
    for (uint32_t i = 0; i < pass->interface.outputs.count; i++)
        if (tw_blend_has_factor(state->colors[i], VK_BLEND_FACTOR_CONSTANT_ALPHA,
                                VK_BLEND_FACTOR_ONE_MINUS_CONSTANT_ALPHA))
            all->found.portable_features |= CONSTANT_ALPHA_FACTORS;
}

static void gather_uses(gathered *all, const tw_pass *pass) {
    for (uint32_t i = 0; i < pass->uses.count; i++) {
        const tw_use *use = &pass->uses.items[i];
        gather_stages(all, use->stages, false); // barriers name them
        if (use->by_address)
            need(all, "bufferDeviceAddress");
        else if (use->kind == TW_USE_TRACE)
            need(all, "rayQuery");
        else if (use->kind >= TW_USE_BUILD_FROM && use->kind <= TW_USE_BUILD)
            need(all, "accelerationStructure");
    }
}

static void gather_step(gathered *all, const tw_plan *plan, const tw_step *step,
                        const tw_indices *sets_of_pass) {
    if (step->views > 1)
        need(all, "multiview");
    for (uint32_t i = 0; i < step->subpasses.count; i++)
        if (step->subpasses.items[i].depth_resolve.attachment != TW_NONE)
            need(all, "VK_KHR_depth_stencil_resolve");
    for (uint32_t p = 0; p < step->passes.count; p++) {
        const tw_plan_pass *pass = &step->passes.items[p];
        if (masks_some_colors(all->build, pass, sets_of_pass[tw_carrier_of(pass)->index]))
            need(all, "independentBlend");
        gather_uses(all, pass->declared);
        gather_stages(all, tw_stages_of_pass(plan->frame, pass->declared), step->views > 1);
        for (uint32_t i = 0; tw_state_at(pass->declared, i); i++)
            gather_state(all, plan, pass, tw_state_at(pass->declared, i));
        for (uint32_t i = 0; i < pass->interface.bindings.count; i++) {
            const tw_binding *binding = &pass->interface.bindings.items[i];
            if (binding->view_type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY)
                need(all, "imageCubeArray");
            if (binding->sampler.reduction && !binding->rules.interpolates)
                need(all, "VK_EXT_sampler_filter_minmax");
            if (binding->kind == TW_BINDING_SAMPLED && binding->sampler.compare)
                all->found.portable_features |= MUTABLE_COMPARISON_SAMPLERS;
        }
    }
}

static void gather_plan(gathered *all, const tw_plan *plan, const tw_indices *sets_of_pass) {
    for (uint32_t i = 0; i < plan->steps.count; i++)
        gather_step(all, plan, &plan->steps.items[i], sets_of_pass);
    for (uint32_t i = 0; i < plan->resources.count; i++) {
        const tw_plan_resource *image = &plan->resources.items[i];
        if (!image->format)
            continue;
        if (image->type == TW_IMAGE_CUBE && image->layers > 6)
            need(all, "imageCubeArray");
        if (image->samples > 1 && image->usage & VK_IMAGE_USAGE_STORAGE_BIT)
            need(all, "shaderStorageImageMultisample");
        // A piece doesn't know which pass will resolve what it reads.
        if (image->resolved && !image->format->channels && plan->steps.count)
            need(all, "VK_KHR_depth_stencil_resolve");
        if (image->samples > 1 && image->layers > 1)
            all->found.portable_features |= MULTISAMPLE_ARRAY_IMAGE;
    }
}

static tw_device_needs resolved(const gathered *all) {
    tw_device_needs found = all->found;
    found.requirements = tw_resolve_needs(all->arena, all->needs);
    return found;
}

static tw_pack_needs gather_all(gathered nothing, const tw_program *program,
                                const tw_built_passes *built, const tw_module_needs *modules) {
    tw_arena *arena = nothing.arena;
    const tw_build *build = built->build;
    gathered all = nothing, *of_set = TW_NEW(arena, gathered, build->sets.count);
    uint32_t *counted_in = TW_NEW(arena, uint32_t, build->modules.count);
    for (uint32_t s = 0; s < build->sets.count; s++) {
        of_set[s] = nothing;
        gather_set(&of_set[s], s, modules, counted_in);
        include(&all, &of_set[s]);
    }
    uint32_t plans = program->plan_count;
    tw_pack_needs needs = {.of_plan = TW_NEW(arena, tw_device_needs, plans)};
    for (uint32_t p = 0; p < plans; p++) {
        gathered plan = nothing;
        include_sets(&plan, of_set, built->alone);
        for (uint32_t i = 0; i < program->plans[p].frame->passes.count; i++)
            include_sets(&plan, of_set, built->of_pass[p][i]);
        gather_plan(&plan, &program->plans[p], built->of_pass[p]);
        needs.of_plan[p] = resolved(&plan);
        include(&all, &plan);
    }
    needs.all = resolved(&all);
    return needs;
}

tw_pack_needs tw_find_device_needs(tw_arena *arena, tw_diagnostics *diagnostics,
                                   const tw_program *program, const tw_built_passes *built,
                                   uint32_t threads) {
    const tw_build *build = built->build;
    const gathered nothing = {arena, diagnostics, build};
    module_survey survey = {build, TW_NEW(arena, tw_module_needs, build->modules.count)};
    tw_parallel_for(threads, build->modules.count, survey_module, &survey);
    report_refusals(&nothing, survey.found);
    tw_pack_needs needs = gather_all(nothing, program, built, survey.found);
    tw_find_demands(arena, diagnostics, program, built, survey.found, &needs);
    for (size_t i = 0; i < TW_COUNT(survey.arenas); i++)
        tw_arena_free(&survey.arenas[i]);
    return needs;
}
