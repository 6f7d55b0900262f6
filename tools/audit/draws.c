#include "tools/audit/draws.h"

#include "tools/audit/dummy_pipeline.h"
#include "tools/common/pack_file.h"
#include "variants/spirv/effects.h"

#define MAX_LOCATIONS 32

typedef struct chooser {
    tw_audit_draws *draws;
    tw_arena *arena;
    tw_graph *graph;
    const tw_packed *pack;
    tw_packed_decoder decoder;
    uint32_t *effects; // by module; TW_NONE until it is read
} chooser;

// A variant, which stands for all that have its effects and outputs.
typedef struct specimen {
    const tw_packed_program *program;
    uint32_t number;
    uint32_t effects, outputs;
} specimen;
typedef TW_LIST(specimen) specimens;

static uint32_t effects_of(chooser *c, uint32_t module) {
    if (module == TW_PACKED_NONE)
        return 0;
    if (c->effects[module] != TW_NONE)
        return c->effects[module];
    tw_arena scratch = {0};
    tw_words words = {(uint32_t *)tw_load_module(&c->decoder, c->draws->gpu->diagnostics, module),
                      c->pack->modules.items[module].word_count};
    tw_spirv parsed;
    bool readable = words.items && tw_spirv_parse(&scratch, words, &parsed);
    c->effects[module] = readable ? tw_find_fragment_effects(&scratch, &parsed) : 0;
    tw_arena_free(&scratch);
    return c->effects[module];
}

// One for each of the shader's keywords.
static uint32_t list_choices(const tw_packed *pack, const tw_packed_program *program,
                             uint32_t number, tw_keyword_choice *choices) {
    uint32_t values[TW_PACKED_MAX_KEYWORDS];
    tw_packed_variant_values(pack, program, number, values);
    tw_packed_range keywords = pack->shaders.items[program->shader].keywords;
    for (uint32_t i = 0; i < keywords.count; i++) {
        const tw_packed_keyword *keyword = TW_PACKED_AT(pack, keywords, keywords) + i;
        choices[i] = (tw_keyword_choice){keyword->id,
                                         TW_PACKED_AT(pack, values, keyword->values)[values[i]].id};
    }
    return keywords.count;
}

static bool sweep_runs(const tw_packed *pack, const tw_packed_sweep *sweep,
                       const tw_packed_program *program, uint32_t number) {
    if (sweep->shader != TW_PACKED_NONE && sweep->shader != program->shader)
        return false;
    tw_keyword_choice choices[TW_PACKED_MAX_KEYWORDS];
    uint32_t count = list_choices(pack, program, number, choices);
    for (uint32_t i = 0; i < sweep->choices.count; i++) {
        const tw_packed_choice *fixed = TW_PACKED_AT(pack, choices, sweep->choices) + i;
        for (uint32_t k = 0; k < count; k++)
            if (choices[k].keyword == fixed->keyword && choices[k].value != fixed->value)
                return false;
    }
    return true;
}

// A specialization constant may hide an effect, and the last variant has the most switched on.
static void add_specimen(tw_arena *arena, specimens *found, specimen next) {
    for (specimen *each = found->items; each && each < found->items + found->count; each++) {
        if (each->effects == next.effects && each->outputs == next.outputs) {
            *each = next.effects ? next : *each;
            return;
        }
    }
    *TW_PUSH(arena, found) = next;
}

static specimens choose_specimens(chooser *c, const tw_packed_pass *pass,
                                  const tw_packed_sweep *sweep) {
    const tw_packed *pack = c->pack;
    bool tests_depth = pack->states.items[sweep->state].depth_test;
    specimens found = {0};
    for (uint32_t i = 0; i < pass->programs.count; i++) {
        const tw_packed_program *program =
            &pack->programs.items[TW_PACKED_AT(pack, pass_programs, pass->programs)[i].program];
        for (uint32_t n = 0; n < program->variants.count && (tests_depth || !found.count); n++) {
            if (!sweep_runs(pack, sweep, program, n))
                continue;
            tw_packed_linked linked = tw_packed_link_for_alpha(
                pack, TW_PACKED_AT(pack, variants, program->variants) + n, false);
            uint32_t fragment = tw_packed_find_module(pack, &linked, VK_SHADER_STAGE_FRAGMENT_BIT);
            add_specimen(c->arena, &found,
                         (specimen){program, n, effects_of(c, fragment), linked.outputs});
        }
    }
    return found;
}

// Whether the test may pass a fragment that an early one would have failed.
static bool defies_test(uint32_t effects, VkCompareOp compare) {
    if (compare == VK_COMPARE_OP_LESS || compare == VK_COMPARE_OP_LESS_OR_EQUAL)
        return effects & ~(uint32_t)TW_RAISES_DEPTH;
    if (compare == VK_COMPARE_OP_GREATER || compare == VK_COMPARE_OP_GREATER_OR_EQUAL)
        return effects & ~(uint32_t)TW_LOWERS_DEPTH;
    return effects;
}

static VkPipeline add_dummy(chooser *c, const tw_pass_info *pass, const tw_packed_state *state,
                            const tw_pipeline_desc *variant) {
    VkPipeline pipeline = tw_create_dummy_pipeline(c->draws->gpu, c->graph, pass, state, variant);
    *TW_PUSH(c->arena, &c->draws->dummys) = pipeline;
    return pipeline;
}

// Null after an error.
static VkPipeline compile(chooser *c, const tw_pass_info *pass, uint32_t sweep,
                          const tw_packed_state *state, specimen variant) {
    const tw_packed_shader *shader = &c->pack->shaders.items[variant.program->shader];
    VkVertexInputAttributeDescription attributes[MAX_LOCATIONS];
    VkPipelineVertexInputStateCreateInfo vertex_input = {
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = 1,
        .pVertexBindingDescriptions = &(VkVertexInputBindingDescription){0},
        .pVertexAttributeDescriptions = attributes};
    uint32_t taken = 0;
    for (uint32_t i = 0; i < shader->inputs.count; i++) {
        const tw_packed_input *input = TW_PACKED_AT(c->pack, inputs, shader->inputs) + i;
        for (uint32_t at = input->location; at < input->location + input->columns; at++) {
            if (!(taken >> at & 1))
                attributes[vertex_input.vertexAttributeDescriptionCount++] =
                    (VkVertexInputAttributeDescription){at, 0, (VkFormat)input->format};
            taken |= 1u << at;
        }
    }
    tw_keyword_choice choices[TW_PACKED_MAX_KEYWORDS];
    tw_pipeline_desc desc = {sizeof desc,        pass->id,       shader->id,
                             .choices = choices, .sweep = sweep, .vertex_input = &vertex_input};
    desc.choice_count = list_choices(c->pack, variant.program, variant.number, choices);
    if (!(tw_packed_program_stages(c->pack, variant.program) & VK_SHADER_STAGE_VERTEX_BIT))
        return add_dummy(c, pass, state, &desc);
    tw_pipeline_id id;
    return tw_graph_add_pipeline(c->graph, &desc, &id) == TW_RESULT_OK
               ? tw_graph_pipeline(c->graph, id)->pipeline
               : VK_NULL_HANDLE;
}

static bool prepare_sweep(chooser *c, const tw_packed_pass *pass, uint32_t index,
                          tw_audit_sweep *drawn) {
    const tw_packed *pack = c->pack;
    const tw_pass_info *info = tw_graph_pass(c->graph, pack->pass_names.items[pass->name].id);
    tw_packed_sweep sweep = pass->sweeps.count
                                ? TW_PACKED_AT(pack, sweeps, pass->sweeps)[index]
                                : (tw_packed_sweep){TW_PACKED_NONE, .state = pass->state};
    const tw_packed_state *state = &pack->states.items[sweep.state];
    drawn->writes_depth = state->depth_write;
    specimens found = choose_specimens(c, pass, &sweep);
    for (int worst = 1; worst >= 0; worst--)
        for (uint32_t i = 0; i < found.count; i++)
            if (defies_test(found.items[i].effects, (VkCompareOp)state->depth_compare) == worst)
                *TW_PUSH(c->arena, &drawn->pipelines) =
                    compile(c, info, index, state, found.items[i]);
    if (!found.count)
        *TW_PUSH(c->arena, &drawn->pipelines) = add_dummy(c, info, state, NULL);
    for (uint32_t i = 0; i < drawn->pipelines.count; i++)
        if (!drawn->pipelines.items[i])
            return false;
    return true;
}

// Only a step of several subpasses needs one.
static bool prepare_probe(chooser *c, const tw_packed_step *step) {
    for (uint32_t p = step->passes.count; step->subpasses.count > 1 && p--;) {
        const tw_packed_pass *pass = TW_PACKED_AT(c->pack, passes, step->passes) + p;
        if (!c->pack->states.items[pass->state].depth_test)
            continue;
        const tw_packed_state state = {.depth_write = true, .depth_compare = VK_COMPARE_OP_ALWAYS};
        VkPipeline probe = add_dummy(
            c, tw_graph_pass(c->graph, c->pack->pass_names.items[pass->name].id), &state, NULL);
        *TW_PUSH(c->arena, &c->draws->probes[step->passes.first + p].pipelines) = probe;
        c->draws->has_probes = true;
        return probe;
    }
    return true;
}

bool tw_prepare_audit_draws(tw_audit_draws *draws, tw_arena *arena, tw_gpu *gpu, tw_graph *graph,
                            const tw_packed *pack, const tw_packed_plan *plan) {
    *draws = (tw_audit_draws){gpu, TW_NEW(arena, tw_audit_sweeps, pack->passes.count),
                              TW_NEW(arena, tw_audit_sweep, pack->passes.count)};
    chooser c = {draws, arena, graph, pack, {pack}, TW_NEW(arena, uint32_t, pack->modules.count)};
    for (uint32_t i = 0; i < pack->modules.count; i++)
        c.effects[i] = TW_NONE;
    bool prepared = true;
    for (uint32_t s = 0; s < plan->steps.count; s++) {
        const tw_packed_step *step = TW_PACKED_AT(pack, steps, plan->steps) + s;
        for (uint32_t p = 0; step->kind == TW_PACKED_STEP_RASTER && p < step->passes.count; p++) {
            const tw_packed_pass *pass = TW_PACKED_AT(pack, passes, step->passes) + p;
            tw_audit_sweeps *sweeps = &draws->passes[step->passes.first + p];
            for (uint32_t i = 0; prepared && (!i || i < pass->sweeps.count); i++)
                prepared = prepare_sweep(&c, pass, i, TW_PUSH(arena, sweeps));
        }
        prepared = prepared && prepare_probe(&c, step);
    }
    tw_packed_decoder_free(&c.decoder);
    return prepared;
}

// Twice over, so that each kind also comes after every other.
uint32_t tw_draw_sweep(const tw_pass_context *context, const tw_audit_sweep *sweep) {
    uint32_t kinds = sweep->pipelines.count, count = kinds > 1 ? 2 * kinds : kinds;
    for (uint32_t i = 0; i < count; i++) {
        vkCmdBindPipeline(context->commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                          sweep->pipelines.items[i % kinds]);
        vkCmdDraw(context->commands, 3, 1, 0, 0);
    }
    return count;
}

void tw_free_audit_draws(tw_audit_draws *draws) {
    for (uint32_t i = 0; i < draws->dummys.count; i++)
        vkDestroyPipeline(draws->gpu->device, draws->dummys.items[i], NULL);
}
