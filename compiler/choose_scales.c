// Smaller images never cost more traffic. So if the frames fit at all, each scale in turn can take
// its best value that fits with all later scales at their smallest.
#include "compiler/choose.h"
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

static bool within(const tw_draft *draft, bool traffic, bool report) {
    const tw_frame *frame = draft->work->frame;
    tw_limit budget = traffic ? frame->traffic_budget : frame->memory_budget;
    uint64_t bytes = traffic ? draft->plan.traffic_bytes : draft->plan.memory_bytes;
    if (!budget.value || bytes <= budget.value)
        return true;
    tw_arena *arena = draft->arena;
    if (report)
        tw_report_hint(
            draft->work->diagnostics, budget.at,
            frame->scales.count ? "lower their sizes or bits, or add a smaller scale"
                                : "lower their sizes or bits, or give them a scale",
            TW_MESSAGE_OVER_BUDGET, traffic ? "modelled traffic" : "memory",
            tw_format_bytes(arena, bytes), frame->scales.count ? " at the smallest scales" : "",
            *frame->setting ? tw_format(arena, " with %s", frame->setting) : "",
            tw_format_bytes(arena, budget.value), largest_costs(arena, &draft->plan, traffic));
    return false;
}

static bool fits(const tw_program *program, const tw_work *works, bool report) {
    tw_sizing sizing = {{program->extent[0], program->extent[1]}, program->scales};
    bool all_fit = true;
    for (uint32_t i = 0; i < program->description->frames.count && all_fit; i++) {
        if (!works[i].frame->traffic_budget.value && !works[i].frame->memory_budget.value)
            continue;
        tw_arena scratch = {0};
        tw_draft draft = tw_choose_schedule(&scratch, &works[i], &sizing, TW_SCHEDULE_BEST);
        all_fit = within(&draft, true, report);
        all_fit = within(&draft, false, report) && all_fit;
        tw_arena_free(&scratch);
    }
    return all_fit;
}

static tw_ratio smallest(const tw_scale *scale) {
    tw_ratio least = scale->values.items[0];
    TW_EACH (const tw_ratio, value, scale->values)
        if ((uint64_t)value->numerator * least.denominator <
            (uint64_t)least.numerator * value->denominator)
            least = *value;
    return least;
}

bool tw_choose_scales(tw_program *program, const tw_work *works) {
    const tw_frame *frame = works[0].frame;
    for (uint32_t s = 0; s < frame->scales.count; s++)
        program->scales[s] = frame->scales.items[s].values.items[0];
    if (fits(program, works, !frame->scales.count))
        return true;
    for (uint32_t s = 0; s < frame->scales.count; s++)
        program->scales[s] = smallest(&frame->scales.items[s]);
    if (!frame->scales.count || !fits(program, works, true))
        return false;
    for (uint32_t s = 0; s < frame->scales.count; s++) {
        TW_EACH (const tw_ratio, value, frame->scales.items[s].values) {
            program->scales[s] = *value;
            if (fits(program, works, false))
                break;
        }
    }
    return true;
}
