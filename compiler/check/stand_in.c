// A plan that takes an image off its scale holds only at the full one, and must say so. Its
// stand-in, which is proved as any plan is, counts on nothing.
#include "compiler/check/proofs.h"

static bool is_kept_full(const tw_program *program, const tw_plan *plan, uint32_t scale) {
    return scale < 32 && plan->full_scales >> scale & 1 &&
           program->scales[scale].numerator == program->scales[scale].denominator;
}

static void check_scale(tw_plan_checker *checker, const tw_program *program,
                        const tw_plan_use *use) {
    const tw_plan *plan = checker->plan;
    const tw_resource *named = &plan->written->resources.items[use->declared->resource];
    const tw_plan_resource *serving = tw_resource_of(checker, use->part);
    if (named->bytes || named->size.kind != TW_SIZE_RELATIVE || serving->role == TW_ROLE_CONSTANT ||
        serving->size.scale == named->size.scale)
        return;
    if (serving->size.scale != TW_NONE || !is_kept_full(program, plan, named->size.scale))
        TW_FAULT(checker, TW_MESSAGE_PLAN_CONTENTS, "'%s' doesn't follow its scale", named->name);
    // The copy that is gone would have converted to the screen's format.
    if (serving->like_screen && !plan->screen_formats[0])
        TW_FAULT(checker, TW_MESSAGE_PLAN_CONTENTS, "'%s' takes any format that the screen has",
                 named->name);
}

void tw_check_stand_in(tw_plan_checker *checker, const tw_program *program) {
    const tw_plan *plan = checker->plan;
    TW_EACH (const tw_step, step, plan->steps) {
        TW_EACH (const tw_plan_pass, pass, step->passes) {
            checker->pass = pass->declared;
            TW_EACH (const tw_plan_use, use, pass->uses)
                if (use->declared && use->part.resource < plan->resources.count)
                    check_scale(checker, program, use);
        }
    }
    checker->pass = NULL;
    const tw_plan *other =
        plan->stand_in < program->plan_count ? &program->plans[plan->stand_in] : NULL;
    if (plan->stand_in && (!other || other->written != plan->written || tw_needs_stand_in(other)))
        TW_FAULT(checker, TW_MESSAGE_PLAN_MALFORMED, "its stand-in can't take its place");
}
