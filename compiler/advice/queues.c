// Advises `queue: async` for compute passes that could run beside drawing.
#include "compiler/advice/kinds.h"
#include "graph/advice.h"
#include "support/text.h"

#define MOST_NAMES 4

// The render passes beside which a plan runs the pass, by their first passes; or NULL.
static const char *drawn_beside(tw_arena *arena, const tw_plan *plan, uint32_t pass) {
    const tw_lanes *lanes = &plan->lanes[TW_AS_PLANNED];
    tw_text names = {arena};
    uint32_t count = 0;
    for (uint32_t own = 0; own < plan->steps.count; own++) {
        if (!tw_is_async_step(lanes, own) || plan->steps.items[own].passes.items->index != pass)
            continue;
        for (uint32_t s = lanes->steps[own].from; s < lanes->steps[own].until; s++)
            if (plan->steps.items[s].kind == TW_PASS_RASTER && count++ < MOST_NAMES)
                tw_append(&names, "%s'%s'", names.size ? ", " : "",
                          plan->steps.items[s].passes.items->declared->name);
    }
    if (count > MOST_NAMES)
        tw_append(&names, " and %u more", count - MOST_NAMES);
    return count ? names.data : NULL;
}

// It saves no traffic, and only a GPU can say whether it saves time.
void tw_advise_on_queues(tw_adviser *state, uint32_t trials) {
    TW_EACH (const tw_step, step, state->plan->steps) {
        const tw_plan_pass *pass = step->passes.items;
        if (step->kind != TW_PASS_COMPUTE || pass->declared->async || pass->fusion || !trials ||
            tw_is_added(state->plan, pass) ||
            tw_is_dismissed(pass->declared->dismissed, TW_ADVICE_GO_ASYNC))
            continue;
        trials--;
        tw_trial copy;
        uint64_t saved;
        tw_open_trial(&copy, state);
        copy.frame.passes.items[pass->index].async = true;
        const tw_plan *plan = tw_compile_trial(&copy, state, &saved);
        const char *names = plan ? drawn_beside(state->arena, plan, pass->index) : NULL;
        if (names)
            *TW_PUSH(state->arena, &state->found) =
                (tw_advice){tw_advice_ids[TW_ADVICE_GO_ASYNC],
                            tw_format(state->arena, "with `queue: async`, '%s' could run beside %s",
                                      pass->declared->name, names),
                            pass->declared->at};
        tw_arena_free(&copy.arena);
    }
}
