#include "variants/link/edits.h"

#include "variants/link/varyings.h"

// Alpha-to-coverage reads the fourth component of location 0.
static bool holds_alpha(const tw_linkage *linkage, const tw_global *output) {
    return output->kind == TW_GLOBAL_OUTPUT && output->access & TW_ACCESS_USED &&
           output->scalar == TW_SCALAR_FLOAT && output->component + output->rows == 4 &&
           !tw_slot_of(linkage, TW_FRAGMENT, output);
}

bool tw_keeps_output(const tw_linkage *linkage, const tw_global *output) {
    if (linkage->keeps_alpha)
        return holds_alpha(linkage, output);
    return output->access & TW_ACCESS_USED &&
           (!linkage->interface || linkage->interface->outputs.count);
}

bool tw_writes_alpha(const tw_linkage *linkage) {
    const tw_reflection *fragment = linkage->reflections[TW_FRAGMENT];
    for (uint32_t i = 0; i < fragment->globals.count; i++)
        if (holds_alpha(linkage, &fragment->globals.items[i]))
            return true;
    return false;
}

static bool keeps(const tw_linkage *linkage, tw_stage stage, const tw_global *global) {
    if (global->kind != TW_GLOBAL_OUTPUT)
        return true;
    return stage == TW_FRAGMENT ? tw_keeps_output(linkage, global)
                                : tw_keeps_varying(linkage, stage, global);
}

static void add_texel_rules(tw_arena *arena, const tw_linkage *linkage, tw_stage stage,
                            const tw_global *global, tw_edits *edits) {
    const tw_pass_interface *interface = linkage->interface;
    if (!interface || !(global->access & TW_ACCESS_USED))
        return;
    if (global->kind == TW_GLOBAL_DESCRIPTOR && tw_is_in_pass_set(linkage, global) &&
        global->slot < interface->bindings.count) {
        tw_texel_rules rules = interface->bindings.items[global->slot].rules;
        if (tw_has_texel_rules(rules))
            *TW_PUSH(arena, edits) = (tw_edit){global->ordinal, global->slot, .rules = rules};
    }
    if (global->kind != TW_GLOBAL_OUTPUT || stage != TW_FRAGMENT)
        return;
    uint32_t first = tw_slot_of(linkage, stage, global);
    for (uint32_t i = 0; i < global->locations && first + i < interface->outputs.count; i++) {
        tw_texel_rules rules = {.written = interface->outputs.items[first + i].range};
        if (rules.written)
            *TW_PUSH(arena, edits) =
                (tw_edit){global->ordinal, first, 0, rules, i, global->component};
    }
}

tw_edits tw_link_stage(tw_arena *arena, const tw_linkage *linkage, tw_stage stage, bool debug) {
    const tw_reflection *reflection = linkage->reflections[stage];
    tw_edits edits = {0};
    for (uint32_t i = 0; i < reflection->globals.count; i++) {
        const tw_global *global = &reflection->globals.items[i];
        if (global->kind == TW_GLOBAL_CONSTANT || global->ordinal == TW_NONE)
            continue;
        // Cutting an output makes it private, where 16 bits need a capability that the module may
        // lack. Only the optimiser removes such a variable.
        bool is_whole = debug && global->bits == 16;
        uint32_t rows = is_whole ? 0 : tw_narrower_rows(linkage, stage, global);
        if (stage == TW_FRAGMENT && linkage->keeps_alpha && holds_alpha(linkage, global) &&
            global->bits == 32 && global->rows == 4)
            rows = TW_ALPHA_ONLY;
        if (!is_whole && !keeps(linkage, stage, global))
            *TW_PUSH(arena, &edits) = (tw_edit){global->ordinal, TW_NONE};
        else if (global->automatic || rows)
            *TW_PUSH(arena, &edits) =
                (tw_edit){global->ordinal, tw_slot_of(linkage, stage, global), rows};
        add_texel_rules(arena, linkage, stage, global, &edits);
    }
    return edits;
}
