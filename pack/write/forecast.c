#include "pack/write/forecast.h"

#include "compiler/plan/compression.h"
#include "compiler/plan/early_depth.h"

static json_t *describe_loss(uint32_t step, bool tracks, const tw_depth_loss *loss) {
    const char *effect = tw_only_stops_updates(loss->cause)      ? "frozen"
                         : loss->cause == TW_DEPTH_DROPPED       ? "dropped"
                         : loss->cause >= TW_DEPTH_FLIPPED_LATER ? "off-at-run-time"
                                                                 : "off";
    return json_pack("{si sb ss ss ss sb}", "step", (int)step, "from_650", tracks, "effect", effect,
                     "pass", loss->pass->declared->name, "cause", tw_depth_cause_text(loss->cause),
                     "warned", loss->warned);
}

static json_t *describe_plan(tw_arena *arena, const tw_platform *platform, const tw_plan *plan) {
    json_t *early_depth = json_array(), *uncompressed = json_array();
    tw_depth_losses *losses = tw_foresee_early_depth(arena, platform, plan);
    for (uint32_t s = 0; s < plan->steps.count; s++)
        for (int tracks = 0; tracks < 2; tracks++)
            if (losses[s][tracks].cause)
                json_array_append_new(early_depth, describe_loss(s, tracks, &losses[s][tracks]));
    const tw_ubwc_obstacle *obstacles = tw_foresee_ubwc(arena, platform, plan);
    for (uint32_t r = 0; r < plan->resources.count; r++)
        if (obstacles[r])
            json_array_append_new(uncompressed, json_string(plan->resources.items[r].name));
    return json_pack("{so so}", "early_depth", early_depth, "uncompressed", uncompressed);
}

json_t *tw_describe_forecast(tw_arena *arena, const tw_program *program) {
    const tw_platform *platform = program->description->platform;
    json_t *plans = json_array();
    for (uint32_t i = 0; i < program->plan_count && platform->lrz && !program->pieces; i++)
        json_array_append_new(plans, describe_plan(arena, platform, &program->plans[i]));
    return json_pack("{si so}", "model", (int)tw_adreno_model_of(platform), "plans", plans);
}
