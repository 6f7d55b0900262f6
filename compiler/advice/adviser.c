#include "compiler/advice/adviser.h"

#include "compiler/model/member_uses.h"

void tw_open_trial(tw_trial *copy, const tw_adviser *state) {
    *copy = (tw_trial){{0}, *state->program->description->platform, .plan = state->plan};
    tw_frame *frame = &copy->frame;
    *frame = tw_copy_frame(&copy->arena, state->plan->written);
    copy->description = (tw_description){.platform = &copy->platform, .frames = {frame, 1, 1}};
    frame->traffic_budget = frame->memory_budget = (tw_limit){0};
    for (uint32_t s = 0; s < frame->scales.count; s++) {
        frame->scales.items[s].values.items = &state->program->scales[s];
        frame->scales.items[s].values.count = 1;
    }
    TW_EACH (const tw_step, step, state->plan->steps) {
        TW_EACH (const tw_plan_pass, pass, step->passes) {
            if (tw_is_added(state->plan, pass) || pass->fusion)
                continue;
            frame->passes.items[pass->index].covers = pass->covers;
            frame->passes.items[pass->index].covers_stated = true;
        }
    }
}

static void absolve(tw_arena *arena, tw_pass_facts *facts, uint32_t bindings) {
    facts->needs_own_samples = false;
    facts->bindings = tw_copy(arena, facts->bindings, bindings * sizeof *facts->bindings);
    for (uint32_t i = 0; i < bindings; i++)
        facts->bindings[i].own_stages = 0;
}

// What the real scan found, so that a trial gets the same rewrites.
static bool scan_again(void *context, const tw_frame *frame, const tw_pass *pass,
                       const tw_pass_interface *interface, tw_pass_facts *facts) {
    (void)frame;
    tw_trial *copy = context;
    TW_EACH (const tw_step, step, copy->plan->steps) {
        TW_EACH (const tw_plan_pass, planned, step->passes) {
            TW_EACH (const tw_plan_pass, known, tw_members_of(planned)) {
                if (known->declared->name != pass->name || !known->facts ||
                    known->interface.bindings.count != interface->bindings.count)
                    continue;
                *facts = *known->facts;
                if (pass->name == copy->absolved)
                    absolve(&copy->arena, facts, interface->bindings.count);
                return true;
            }
        }
    }
    return true;
}

const tw_plan *tw_compile_trial(tw_trial *copy, const tw_adviser *state, uint64_t *saved) {
    const tw_program *program = state->program;
    tw_diagnostics ignored = TW_DIAGNOSTICS_INIT;
    tw_compile_options options = {program->schedule,
                                  {program->extent[0], program->extent[1]},
                                  scan_again,
                                  copy,
                                  .no_rewrites = !program->may_rewrite,
                                  .price_only = true};
    const tw_program *result = tw_compile(&copy->arena, &ignored, &copy->description, &options);
    tw_diagnostics_free(&ignored);
    uint64_t before = state->plan->traffic_bytes, after = result ? result->plans->traffic_bytes : 0;
    *saved = result && after < before ? before - after : 0;
    return result ? result->plans : NULL;
}
