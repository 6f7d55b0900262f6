#include "graph/read/color_state.h"

#include "graph/read/keys.h"
#include "graph/read/messages.h"
#include "graph/read/uses.h"

#include <ctype.h>
#include <string.h>

static tw_blend_equation read_equation(const tw_reader *reader, const tw_node *node,
                                       tw_blend_equation equation) {
    uint32_t count = tw_node_count(node);
    if (node && count != 2 && count != 3)
        tw_report_expected(reader, node, "[source, destination] or [source, destination, op]");
    if (count != 2 && count != 3)
        return equation;
    const tw_node *op = count == 3 ? tw_node_item(node, 2) : NULL;
    return (tw_blend_equation){
        (uint8_t)tw_read_word(reader, tw_node_item(node, 0), tw_blend_factor_words, 0),
        (uint8_t)tw_read_word(reader, tw_node_item(node, 1), tw_blend_factor_words, 0),
        (uint8_t)tw_read_word(reader, op, tw_blend_op_words, VK_BLEND_OP_ADD)};
}

static tw_color_state read_blend(const tw_reader *reader, const tw_node *node) {
    if (!tw_node_is(node, TW_NODE_MAP))
        return tw_named_blend(tw_read_word(reader, node, tw_blend_words, TW_BLEND_NONE));
    tw_color_state state = {.blends = true};
    if (tw_check_keys(reader, node, tw_blend_keys, "'blend'") && !tw_node_get(node, "color"))
        tw_report(reader->diagnostics, node->at, TW_MESSAGE_MISSING_KEY, "'blend'", "color");
    state.color = read_equation(reader, tw_node_get(node, "color"), state.color);
    state.alpha = read_equation(reader, tw_node_get(node, "alpha"), state.color);
    return state;
}

// "rgb", or [r, g, b]. Gives the other channels.
static uint8_t read_masked(const tw_reader *reader, const tw_node *node) {
    static const char channels[] = "rgba";
    uint32_t masked = TW_ALL_CHANNELS;
    for (uint32_t i = 0; i < tw_node_count(node) && !tw_node_is_word(node, "none"); i++) {
        for (const char *c = tw_read_text(reader, tw_node_item(node, i), ""); *c; c++) {
            const char *channel = strchr(channels, tolower((unsigned char)*c));
            if (!channel || !(masked >> (channel - channels) & 1)) {
                tw_report_expected(reader, node, "some of the letters of rgba, once each, or none");
                return 0;
            }
            masked &= ~(1u << (channel - channels));
        }
    }
    return (uint8_t)masked;
}

static void read_over(const tw_reader *reader, const tw_node *node, tw_color_state *states,
                      uint32_t count) {
    const tw_node *blend = tw_node_get(node, "blend"), *mask = tw_node_get(node, "write_mask");
    tw_color_state given = read_blend(reader, blend);
    given.masked = read_masked(reader, mask);
    for (uint32_t i = 0; i < count; i++) {
        uint8_t masked = mask ? given.masked : states[i].masked;
        states[i] = blend ? given : states[i];
        states[i].masked = masked;
    }
}

static void read_entry(tw_frame_builder *builder, const tw_pass *pass, const tw_node *entry,
                       tw_state *state) {
    const tw_reader *reader = &builder->reader;
    tw_use named;
    if (tw_check_keys(reader, entry, tw_sweep_color_keys, "an entry of a sweep's 'color'") &&
        !tw_node_get(entry, "resource"))
        tw_report(reader->diagnostics, entry->at, TW_MESSAGE_MISSING_KEY, "a use", "resource");
    if (!tw_read_use(builder, pass, "draws to", tw_node_get(entry, "resource"), &named))
        return;
    for (uint32_t i = 0; i < tw_color_count(pass); i++) {
        const tw_use *use = &pass->uses.items[i];
        if (use->resource == named.resource && use->mip == named.mip && use->layer == named.layer) {
            read_over(reader, entry, &state->colors[i], 1);
            return;
        }
    }
    tw_report(reader->diagnostics, named.at, TW_MESSAGE_NOT_A_COLOR, pass->name, named.name);
}

static void check_dual_source(const tw_reader *reader, const tw_pass *pass, const tw_node *node,
                              const tw_state *state) {
    uint32_t count = tw_color_count(pass);
    for (uint32_t i = 0; count > 1 && i < count; i++) {
        if (tw_blend_has_factor(state->colors[i], VK_BLEND_FACTOR_SRC1_COLOR,
                                VK_BLEND_FACTOR_ONE_MINUS_SRC1_ALPHA)) {
            tw_report_hint(reader->diagnostics, node->at, "draw the others in a pass of their own",
                           TW_MESSAGE_DUAL_SOURCE, pass->name, count);
            return;
        }
    }
}

void tw_read_color_states(tw_frame_builder *builder, const tw_pass *pass, const tw_node *node,
                          tw_state *state) {
    const tw_node *entries = tw_node_get(node, "color");
    read_over(&builder->reader, node, state->colors, tw_color_count(pass));
    for (uint32_t i = 0; i < tw_node_count(entries); i++) {
        if (state != &pass->state)
            read_entry(builder, pass, tw_node_item(entries, i), state);
        else if (i < tw_color_count(pass))
            read_over(&builder->reader, tw_node_item(entries, i), &state->colors[i], 1);
    }
    if (node)
        check_dual_source(&builder->reader, pass, node, state);
}
