// Samplers and pipeline state. Each is read over what it would otherwise be.
#include "graph/read/state.h"

#include "graph/read/keys.h"

// A word, in our spelling, Vulkan's or OpenGL's.
static uint32_t read_term(const tw_reader *reader, const tw_node *node, const char *const *words,
                          uint32_t otherwise) {
    for (const char *const *synonym = tw_synonyms; *synonym; synonym += 2) {
        if (tw_node_is_word(node, synonym[0])) {
            tw_node ours = *node;
            ours.text = synonym[1];
            return tw_read_word(reader, &ours, words, otherwise);
        }
    }
    return tw_read_word(reader, node, words, otherwise);
}

tw_sampler tw_read_sampler(const tw_reader *reader, const tw_node *node, tw_sampler sampler) {
    if (tw_node_is(node, TW_NODE_SCALAR)) {
        sampler.filter = read_term(reader, node, tw_filter_words, sampler.filter);
        return sampler;
    }
    tw_check_keys(reader, node, tw_sampler_keys, "a sampler");
    sampler.filter =
        read_term(reader, tw_node_get(node, "filter"), tw_filter_words, sampler.filter);
    sampler.wrap = read_term(reader, tw_node_get(node, "wrap"), tw_wrap_words, sampler.wrap);
    sampler.reduction =
        read_term(reader, tw_node_get(node, "reduction"), tw_reduction_words, sampler.reduction);
    const tw_node *compare = tw_node_get(node, "compare");
    if (tw_node_is_word(compare, "none")) {
        sampler.compare = false;
    } else if (compare && !tw_parse_bool(compare->text, &sampler.compare)) {
        sampler.compare = true;
        sampler.compare_op = read_term(reader, compare, tw_compare_words, sampler.compare_op);
    }
    return sampler;
}

static void read_stencil(const tw_reader *reader, const tw_node *node, tw_state *state) {
    if (!node || tw_parse_bool(node->text, &state->stencil_test) ||
        !tw_check_keys(reader, node, tw_stencil_keys, "'stencil'"))
        return;
    VkStencilOpState *s = &state->stencil;
    const char *const *operations = tw_stencil_op_words;
    state->stencil_test = true;
    s->compareOp = read_term(reader, tw_node_get(node, "compare"), tw_compare_words, s->compareOp);
    s->passOp = read_term(reader, tw_node_get(node, "pass"), operations, s->passOp);
    s->failOp = read_term(reader, tw_node_get(node, "fail"), operations, s->failOp);
    s->depthFailOp = read_term(reader, tw_node_get(node, "depth_fail"), operations, s->depthFailOp);
    s->reference = tw_read_integer(reader, tw_node_get(node, "reference"), 0, 255, s->reference);
    s->compareMask =
        tw_read_integer(reader, tw_node_get(node, "compare_mask"), 0, 255, s->compareMask);
    s->writeMask = tw_read_integer(reader, tw_node_get(node, "write_mask"), 0, 255, s->writeMask);
}

static void read_depth_compare(const tw_reader *reader, const tw_node *node, tw_state *state) {
    const char *const *keys = TW_KEYS("depth_compare", "depth", "compare");
    while (*keys && !tw_node_get(node, *keys))
        keys++;
    if (!*keys)
        return;
    tw_forbid_keys(reader, node, keys + 1, "another depth comparison");
    const tw_node *compare = tw_node_get(node, *keys);
    if (compare->kind == TW_NODE_MAP &&
        tw_check_keys(reader, compare, TW_KEYS("compare"), "'depth'"))
        compare = tw_node_get(compare, "compare");
    state->depth_compare = read_term(reader, compare, tw_compare_words, state->depth_compare);
    state->depth_compare_stated = true;
}

static float read_float(const tw_reader *reader, const tw_node *node) {
    double number = tw_read_number(reader, node, 0);
    if (number >= -1e9 && number <= 1e9)
        return (float)number;
    tw_report_expected(reader, node, "a number within a billion of 0");
    return 0;
}

static void read_blend_constants(const tw_reader *reader, const tw_node *node, tw_state *state) {
    uint32_t count = tw_node_count(node);
    if (!node || !tw_check_commas(reader, node))
        return;
    if (count != 1 && count != 4) {
        tw_report_expected(reader, node, "a number, or [red, green, blue, alpha]");
        return;
    }
    for (uint32_t i = 0; i < 4; i++)
        state->blend_constants[i] =
            i < count ? read_float(reader, tw_node_item(node, i)) : state->blend_constants[0];
}

tw_state tw_read_state(const tw_reader *reader, const tw_node *node, tw_state state) {
    tw_check_keys(reader, node, tw_state_keys, "'state'");
    read_depth_compare(reader, node, &state);
    read_stencil(reader, tw_node_get(node, "stencil"), &state);
    state.cull = read_term(reader, tw_node_get(node, "cull"), tw_cull_words, state.cull);
    state.front_face =
        read_term(reader, tw_node_get(node, "front_face"), tw_front_face_words, state.front_face);
    state.depth_clamp = tw_read_bool(reader, tw_node_get(node, "depth_clamp"), state.depth_clamp);
    read_blend_constants(reader, tw_node_get(node, "blend_constants"), &state);
    const tw_node *bias = tw_node_get(node, "depth_bias");
    uint32_t count = tw_node_count(bias);
    if (!tw_check_commas(reader, bias))
        return state;
    if (bias && count != 1 && count != 2) {
        tw_report_expected(reader, bias, "a constant, or [constant, slope]");
    } else if (bias) {
        state.depth_bias_constant = read_float(reader, tw_node_item(bias, 0));
        state.depth_bias_slope = count == 2 ? read_float(reader, tw_node_item(bias, 1)) : 0;
    }
    return state;
}
