#include "pack/convert.h"

#include "pack/allocator.h"

#include <vulkan/vulkan_core.h>

// Any other number becomes no bit, which the checks refuse.
static void convert_stage_numbers(tw_packed_rows modules) {
    static const uint32_t bits[] = {VK_SHADER_STAGE_VERTEX_BIT, VK_SHADER_STAGE_FRAGMENT_BIT,
                                    VK_SHADER_STAGE_COMPUTE_BIT};
    tw_packed_module *module = (void *)modules.bytes;
    for (uint32_t i = 0; i < modules.count; i++)
        module[i].stage = module[i].stage < sizeof bits / sizeof *bits ? bits[module[i].stage] : 0;
}

#define EQUATION(source, destination) \
    { VK_BLEND_FACTOR_##source, VK_BLEND_FACTOR_##destination, VK_BLEND_OP_ADD }

static void convert_named_blends(tw_packed_rows states) {
    static const tw_packed_color_state modes[] = {
        [TW_PACKED_BLEND_ADD] = {1, EQUATION(ONE, ONE), EQUATION(ONE, ONE)},
        [TW_PACKED_BLEND_ALPHA] = {1, EQUATION(SRC_ALPHA, ONE_MINUS_SRC_ALPHA),
                                   EQUATION(ONE, ONE_MINUS_SRC_ALPHA)},
        [TW_PACKED_BLEND_PREMULTIPLIED] = {1, EQUATION(ONE, ONE_MINUS_SRC_ALPHA),
                                           EQUATION(ONE, ONE_MINUS_SRC_ALPHA)},
        [TW_PACKED_BLEND_MULTIPLY] = {1, EQUATION(DST_COLOR, ZERO), EQUATION(DST_ALPHA, ZERO)},
    };
    tw_packed_state *state = (void *)states.bytes;
    for (uint32_t i = 0; i < states.count; i++) {
        const uint32_t mode = state[i].blend;
        for (uint32_t c = 0; mode && mode <= TW_PACKED_BLEND_MULTIPLY && c < TW_PACKED_MAX_COLORS;
             c++)
            state[i].colors[c] = modes[mode];
    }
}

void tw_packed_convert_fields(const tw_packed_rows *tables, uint32_t features) {
    if (!(features & TW_PACKED_STAGE_BITS))
        convert_stage_numbers(tables[TW_PACKED_MODULES]);
    convert_named_blends(tables[TW_PACKED_STATES]);
}

typedef struct tree {
    tw_packed *pack;
    tw_packed_branch *branches;
    tw_packed_outcome *outcomes;
} tree;

// For the options from `option` on, where those before it give `setting`. Each level at least
// doubles the settings, so there are few.
static tw_packed_diagram grow(const tree *made, uint32_t option, uint32_t setting) {
    tw_packed *pack = made->pack;
    while (option < pack->options.count &&
           (!pack->options.items[option].stride || pack->options.items[option].values.count == 1))
        option++;
    if (option == pack->options.count)
        return pack->settings.items[setting].plan;
    const tw_packed_option *tested = &pack->options.items[option];
    const tw_packed_range outcomes = {pack->outcomes.count, tested->values.count};
    pack->outcomes.count += outcomes.count;
    for (uint32_t i = 0; i < outcomes.count; i++)
        made->outcomes[outcomes.first + i].next =
            grow(made, option + 1, setting + i * tested->stride);
    made->branches[pack->branches.count] = (tw_packed_branch){option, outcomes};
    return TW_PACKED_BRANCH | pack->branches.count++;
}

bool tw_packed_convert_settings(tw_packed *pack) {
    const size_t count = pack->settings.count;
    if (!count)
        return true;
    tw_packed_selector *selector = pack->converted = tw_packed_allocate(
        &pack->allocator,
        sizeof *selector + count * (sizeof(tw_packed_branch) + 2 * sizeof(tw_packed_outcome)));
    if (!selector)
        return false;
    tree made = {pack, (tw_packed_branch *)(selector + 1)};
    made.outcomes = (tw_packed_outcome *)(made.branches + count);
    pack->selectors.items = selector;
    pack->selectors.count = 1;
    pack->branches.items = made.branches;
    pack->outcomes.items = made.outcomes;
    selector->plan = grow(&made, 0, 0);
    pack->settings.count = 0;
    return true;
}
