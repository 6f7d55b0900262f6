// The rules between a pack's shaders, programs, variants and modules.
#include "pack/validate.h"

#include <vulkan/vulkan_core.h>

static const char *check_shader(const tw_packed *pack, uint32_t index) {
    const tw_packed_shader *shader = &pack->shaders.items[index];
    TW_REQUIRE(!index || shader[-1].id < shader->id, "shaders are sorted by id");
    TW_REQUIRE(shader->program == TW_PACKED_NONE ||
                   pack->programs.items[shader->program].shader == index,
               "a shader's program is its own");
    const tw_packed_descriptor *descriptors = TW_PACKED_AT(pack, descriptors, shader->descriptors);
    for (uint32_t i = 1; i < shader->descriptors.count; i++) {
        const tw_packed_descriptor *a = &descriptors[i - 1], *b = &descriptors[i];
        TW_REQUIRE(a->set < b->set || (a->set == b->set && a->binding < b->binding),
                   "descriptors are sorted");
    }
    for (uint32_t i = 0; i < shader->inputs.count; i++) {
        const tw_packed_input *input = &TW_PACKED_AT(pack, inputs, shader->inputs)[i];
        TW_REQUIRE(input->columns && tw_packed_fits(input->location, input->columns, 32),
                   "vertex locations are below 32");
    }
    return NULL;
}

static const char *check_condition(const tw_packed *pack, const tw_packed_shader *shader,
                                   tw_packed_range terms) {
    uint32_t depth = 0;
    for (uint32_t i = 0; i < terms.count; i++) {
        const tw_packed_term *term = &TW_PACKED_AT(pack, terms, terms)[i];
        uint32_t operands = term->op >= TW_PACKED_AND ? 2 : term->op == TW_PACKED_NOT;
        TW_REQUIRE(term->op != TW_PACKED_IS || term->keyword < shader->keywords.count,
                   "a condition tests its shader's keywords");
        TW_REQUIRE(depth >= operands && depth - operands < TW_PACKED_MAX_RULE_DEPTH,
                   "a condition is well formed");
        depth = depth - operands + 1;
    }
    TW_REQUIRE(depth == 1, "a condition is well formed");
    return NULL;
}

static bool has_each_stage_once(const tw_packed_linked *linked) {
    uint32_t count = 0;
    for (uint32_t stages = linked->stages; stages; stages &= stages - 1)
        count++;
    return count == linked->count;
}

static const char *check_variant(const tw_packed *pack, const tw_packed_program *program,
                                 const tw_packed_variant *variant) {
    const uint32_t drawing = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;
    const tw_packed_linked own = tw_packed_link(pack, variant);
    const tw_packed_linked other = tw_packed_link_for_alpha(pack, variant, !(variant->outputs & 1));
    TW_REQUIRE(has_each_stage_once(&own), "a variant has one module of a stage");
    TW_REQUIRE(!((own.stages ^ tw_packed_program_stages(pack, program)) &
                 ~(uint32_t)VK_SHADER_STAGE_FRAGMENT_BIT),
               "a program's variants have the same stages");
    TW_REQUIRE(other.stages == own.stages && other.count == own.count,
               "a variant has the same stages with and without alpha");
    TW_REQUIRE(program->fullscreen_vertices ? (own.stages & drawing) == drawing : own.count > 0,
               "a variant has the stages that it needs");
    return NULL;
}

static const char *check_program(const tw_packed *pack, const tw_packed_program *program) {
    const tw_packed_shader *shader = &pack->shaders.items[program->shader];
    TW_REQUIRE(program->presets.count == shader->keywords.count, "each keyword has a preset");
    for (uint32_t i = 0; i < program->presets.count; i++) {
        tw_packed_preset preset = TW_PACKED_AT(pack, presets, program->presets)[i];
        uint32_t count = TW_PACKED_AT(pack, keywords, shader->keywords)[i].values.count;
        TW_REQUIRE(preset.usual < count && (preset.fixed == TW_PACKED_NONE || preset.fixed < count),
                   "a preset is one of its keyword's values");
    }
    for (uint32_t i = 0; i < program->exclusions.count; i++)
        TW_CHECK(check_condition(pack, shader,
                                 TW_PACKED_AT(pack, exclusions, program->exclusions)[i].terms));
    uint32_t reachable =
        program->root == TW_PACKED_NONE ? 0 : pack->nodes.items[program->root].variant_count;
    TW_REQUIRE(reachable == program->variants.count, "a program's diagram leads to its variants");
    for (uint32_t i = 0; i < program->variants.count; i++)
        TW_CHECK(check_variant(pack, program, &TW_PACKED_AT(pack, variants, program->variants)[i]));
    return NULL;
}

static const char *check_node(const tw_packed *pack, uint32_t index) {
    const tw_packed_node *node = &pack->nodes.items[index];
    uint64_t total = node->edges.count ? 0 : 1;
    for (uint32_t i = 0; i < node->edges.count; i++) {
        tw_packed_edge edge = TW_PACKED_AT(pack, edges, node->edges)[i];
        if (edge.node == TW_PACKED_NONE)
            continue;
        TW_REQUIRE(edge.node < index && edge.skip == total, "edges lead back, and count variants");
        total += pack->nodes.items[edge.node].variant_count;
    }
    TW_REQUIRE(total == node->variant_count, "a node counts its variants");
    return NULL;
}

static const char *check_alternatives(const tw_packed *pack, const tw_packed_pass_program *listed) {
    const tw_packed_program *planned = &pack->programs.items[listed->program];
    for (uint32_t i = 0; i < listed->alternatives.count; i++) {
        uint32_t index = TW_PACKED_AT(pack, alternatives, listed->alternatives)[i].program;
        if (index == TW_PACKED_NONE)
            continue;
        const tw_packed_program *other = &pack->programs.items[index];
        TW_REQUIRE(other->shader == planned->shader &&
                       !other->fullscreen_vertices == !planned->fullscreen_vertices &&
                       tw_packed_program_stages(pack, other) ==
                           tw_packed_program_stages(pack, planned),
                   "an alternative is of the same shader, with the same stages");
    }
    return NULL;
}

const char *tw_packed_check_shaders(const tw_packed *pack) {
    for (uint32_t i = 0; i < pack->shaders.count; i++)
        TW_CHECK(check_shader(pack, i));
    for (uint32_t i = 0; i < pack->nodes.count; i++)
        TW_CHECK(check_node(pack, i));
    for (uint32_t i = 0; i < pack->programs.count; i++)
        TW_CHECK(check_program(pack, &pack->programs.items[i]));
    for (uint32_t i = 0; i < pack->pass_programs.count; i++)
        TW_CHECK(check_alternatives(pack, &pack->pass_programs.items[i]));
    for (uint32_t i = 0; i < pack->blocks.count; i++) {
        uint32_t base = pack->blocks.items[i].base;
        TW_REQUIRE(base == TW_PACKED_NONE || pack->blocks.items[base].base == TW_PACKED_NONE,
                   "a base has no base");
    }
    for (uint32_t i = 0; i < pack->modules.count; i++) {
        const tw_packed_module *module = &pack->modules.items[i];
        TW_REQUIRE(module->stage && !(module->stage & (module->stage - 1)),
                   "a module has one stage");
        TW_REQUIRE(
            tw_packed_fits(module->offset, module->size, pack->blocks.items[module->block].size) &&
                module->word_count <= module->size,
            "a module lies within its block");
    }
    return NULL;
}
