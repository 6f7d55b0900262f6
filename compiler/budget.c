// Smaller images never cost more traffic. So if the frames fit at all, each scale in turn can take
// its best value that fits with all later scales at their smallest.
#include "compiler/budget.h"

#include "compiler/model/messages.h"
#include "support/text.h"

#define COSTS_NAMED 3

static uint64_t cost_of(const tw_plan_resource *resource, bool traffic) {
    bool takes_memory = !resource->transient && resource->role != TW_ROLE_PRESENT &&
                        resource->role != TW_ROLE_IMPORTED;
    return traffic ? resource->traffic_bytes : takes_memory ? resource->bytes : 0;
}

static const char *largest_costs(tw_arena *arena, const tw_plan *plan, bool traffic) {
    tw_text text = {arena};
    bool *named = TW_NEW(arena, bool, plan->resources.count);
    for (int place = 0; place < COSTS_NAMED; place++) {
        uint32_t largest = TW_NONE;
        uint64_t most = 0;
        for (uint32_t r = 0; r < plan->resources.count; r++) {
            if (!named[r] && cost_of(&plan->resources.items[r], traffic) > most) {
                most = cost_of(&plan->resources.items[r], traffic);
                largest = r;
            }
        }
        if (!most)
            break;
        named[largest] = true;
        tw_append(&text, "%s'%s' (%s)", place ? ", " : "", plan->resources.items[largest].name,
                  tw_format_bytes(arena, most));
    }
    return tw_text_string(&text);
}

static bool within(tw_diagnostics *diagnostics, const tw_plan *plan, bool traffic) {
    const tw_frame *frame = plan->frame;
    tw_limit budget = traffic ? frame->traffic_budget : frame->memory_budget;
    uint64_t bytes = traffic ? plan->traffic_bytes : plan->memory_bytes;
    if (!budget.value || bytes <= budget.value)
        return true;
    tw_arena scratch = {0}, *arena = &scratch;
    if (diagnostics)
        tw_report_hint(diagnostics, budget.at,
                       frame->scales.count ? "lower their sizes or bits, or add a smaller scale"
                                           : "lower their sizes or bits, or give them a scale",
                       TW_MESSAGE_OVER_BUDGET, traffic ? "modelled traffic" : "memory",
                       tw_format_bytes(arena, bytes),
                       frame->scales.count ? " at the smallest scales" : "",
                       *frame->setting ? tw_format(arena, " with %s", frame->setting) : "",
                       tw_format_bytes(arena, budget.value), largest_costs(arena, plan, traffic));
    tw_arena_free(arena);
    return false;
}

bool tw_is_within_budget(tw_diagnostics *diagnostics, const tw_plan *plan) {
    bool traffic_fits = within(diagnostics, plan, true);
    return within(diagnostics, plan, false) && traffic_fits;
}

bool tw_budget_chooses_scales(const tw_description *description) {
    bool has_budget = false, has_choice = false;
    TW_EACH (const tw_frame, frame, description->frames)
        has_budget |= frame->traffic_budget.value || frame->memory_budget.value;
    TW_EACH (const tw_scale, scale, description->frames.items->scales)
        has_choice |= scale->values.count > 1;
    return has_budget && has_choice;
}

static tw_ratio smallest(const tw_scale *scale) {
    tw_ratio least = scale->values.items[0];
    TW_EACH (const tw_ratio, value, scale->values)
        if ((uint64_t)value->numerator * least.denominator <
            (uint64_t)least.numerator * value->denominator)
            least = *value;
    return least;
}

bool tw_choose_scales(tw_program *program, tw_fit_function *fits, void *context) {
    const tw_frame *frame = program->description->frames.items;
    if (fits(context, program, !frame->scales.count))
        return true;
    for (uint32_t s = 0; s < frame->scales.count; s++)
        program->scales[s] = smallest(&frame->scales.items[s]);
    if (!frame->scales.count || !fits(context, program, true))
        return false;
    for (uint32_t s = 0; s < frame->scales.count; s++) {
        TW_EACH (const tw_ratio, value, frame->scales.items[s].values) {
            program->scales[s] = *value;
            if (fits(context, program, false))
                break;
        }
    }
    return true;
}
