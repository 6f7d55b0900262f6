#include "variants/builder/sweep_effects.h"

#include <string.h>

static bool has_keywords(const tw_shader *shader, const uint32_t *values, tw_defines wanted) {
    for (uint32_t i = 0; i < wanted.count; i++) {
        for (uint32_t k = 0; k < shader->keywords.count; k++) {
            const tw_keyword *keyword = &shader->keywords.items[k];
            if (!strcmp(keyword->name, wanted.items[i].name) &&
                strcmp(keyword->values.items[values[k]], wanted.items[i].value) != 0)
                return false;
        }
    }
    return true;
}

static uint32_t effects_of(const tw_linkage *linkage) {
    const tw_reflection *fragment = linkage->reflections[TW_FRAGMENT];
    uint32_t count = linkage->interface->outputs.count, written = 0;
    for (uint32_t i = 0; fragment && i < fragment->globals.count; i++) {
        const tw_global *output = &fragment->globals.items[i];
        if (output->kind != TW_GLOBAL_OUTPUT || !(output->access & TW_ACCESS_USED))
            continue;
        uint32_t first = tw_slot_of(linkage, TW_FRAGMENT, output);
        for (uint32_t at = first; at < first + output->locations && at < count; at++)
            written |= 1u << at;
    }
    uint32_t colors = !written                       ? TW_WRITES_NO_COLORS
                      : written == (1u << count) - 1 ? TW_WRITES_ALL_COLORS
                                                     : TW_WRITES_SOME_COLORS;
    return colors | (fragment ? fragment->effects : 0);
}

static uint32_t effects_in_sweep(const tw_frame *frame, const tw_sweep *sweep,
                                 const tw_request *request) {
    const tw_selection *selection = request->selection;
    if (sweep->shader != TW_NONE &&
        strcmp(frame->shaders.items[sweep->shader].name, selection->shader->name) != 0)
        return 0;
    uint32_t effects = 0;
    for (uint32_t i = 0; i < selection->variants.count; i++) {
        if (!has_keywords(selection->shader, selection->variants.items[i], sweep->keywords))
            continue;
        tw_linkage linkage = tw_linkage_of(request, &request->instances[i]);
        effects |= effects_of(&linkage);
    }
    return effects;
}

const uint32_t *tw_find_sweep_effects(tw_arena *arena, const tw_frame *frame, const tw_pass *pass,
                                      tw_requests requests) {
    const tw_sweep only = {.shader = TW_NONE};
    const tw_sweep *sweeps = pass->draw.sweeps.count ? pass->draw.sweeps.items : &only;
    uint32_t count = pass->draw.sweeps.count ? pass->draw.sweeps.count : 1;
    uint32_t *effects = TW_NEW(arena, uint32_t, count);
    for (uint32_t s = 0; s < count; s++)
        for (uint32_t r = 0; r < requests.count; r++)
            effects[s] |= effects_in_sweep(frame, &sweeps[s], requests.items[r]);
    return effects;
}
