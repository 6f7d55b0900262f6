// What costs a phone more than the traffic model shows. docs/compiler.md lists the warnings.
#include "compiler/model/messages.h"
#include "compiler/plan/losses.h"
#include "support/text.h"

static void check_storage_buffers(const tw_draft *draft, const tw_plan_pass *pass) {
    const tw_platform *platform = draft->work->platform;
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        uint32_t count = 0;
        TW_EACH (const tw_binding, binding, pass->interface.bindings)
            count += binding->kind == TW_BINDING_STORAGE_BUFFER &&
                     binding->stages & tw_stages[stage].shader_bit;
        if (count > platform->max_storage_buffers)
            tw_report_hint(draft->work->diagnostics, pass->declared->at,
                           "join some buffers, or list the small ones under `uniforms`",
                           TW_MESSAGE_PASS_STORAGE_BUFFERS, pass->declared->name, count,
                           platform->name, platform->max_storage_buffers);
    }
}

void tw_warn_about_mobile(const tw_draft *draft) {
    const tw_plan *plan = &draft->plan;
    TW_EACH (const tw_step, step, plan->steps)
        TW_EACH (const tw_plan_pass, pass, step->passes)
            check_storage_buffers(draft, pass);
    tw_warn_of_early_depth(draft);
    tw_warn_of_compression(draft);
}
