#include "runtime/held_plans.h"

#include "runtime/plan.h"
#include "runtime/resources/housing.h"
#include "runtime/state/retire.h"

tw_rt_plan *tw_rt_find_held_plan(const tw_rt_build *build, const uint32_t *key) {
    tw_rt_plan *plan = build->plans;
    while (plan && (plan->full != plan ||
                    memcmp(plan->key, key, build->pack->selectors.count * sizeof *key) != 0))
        plan = plan->next;
    return plan;
}

// Its `lowered` follows it in the list.
void tw_rt_hold_plan(tw_rt_build *build, tw_rt_plan *plan) {
    plan->next = plan->lowered;
    (plan->lowered ? plan->lowered : plan)->next = build->plans;
    build->plans = plan;
    build->has_news = true;
    build->graph->made_plans++;
}

static void drop(tw_rt_build *build, tw_rt_plan *plan) {
    tw_rt_plan **link = &build->plans;
    while (*link != plan)
        link = &(*link)->next;
    tw_rt_plan *last = plan->lowered ? plan->lowered : plan;
    *link = last->next;
    last->next = build->leaving;
    build->leaving = plan;
    build->has_news = true;
}

static bool either_runs(const tw_rt_plan *plan) {
    return plan->is_running || (plan->lowered && plan->lowered->is_running);
}

void tw_rt_drop_if_released(tw_rt_build *build, tw_rt_plan *plan) {
    if (plan->full->is_released && !either_runs(plan->full))
        drop(build, plan->full);
}

void tw_rt_drop_old_plans(tw_rt_build *build, uint32_t kept) {
    tw_rt_acquire(&build->graph->plans_lock);
    for (;;) {
        tw_rt_plan *oldest = NULL;
        uint32_t count = 0;
        for (tw_rt_plan *plan = build->plans; plan; plan = plan->next) {
            if (plan->full != plan || plan->preparations || either_runs(plan))
                continue;
            count++;
            oldest = !oldest || plan->last_run < oldest->last_run ? plan : oldest;
        }
        if (!oldest || count <= kept)
            break;
        drop(build, oldest);
    }
    tw_rt_release(&build->graph->plans_lock);
}

static void retire_abandoned(tw_rt_build *build) {
    while (build->abandoned) {
        tw_rt_arena *arena = build->abandoned;
        build->abandoned = arena->next_retired;
        tw_rt_retire(build->graph, arena);
    }
}

bool tw_rt_adopt_arrivals(tw_rt_build *build) {
    tw_graph *graph = build->graph;
    bool moves_current = false;
    tw_rt_acquire(&graph->plans_lock);
    for (tw_rt_plan *plan = build->plans; plan; plan = plan->next) {
        moves_current |= plan->arriving && plan->is_running;
        tw_rt_adopt_targets(graph, plan);
    }
    retire_abandoned(build);
    tw_rt_release(&graph->plans_lock);
    return moves_current;
}

static tw_rt_plan *take_leaving(tw_rt_build *build, bool in_background) {
    tw_rt_acquire(&build->graph->plans_lock);
    tw_rt_plan **link = &build->leaving;
    while (*link && in_background && (*link)->targets)
        link = &(*link)->next;
    tw_rt_plan *plan = *link;
    if (plan)
        *link = plan->next;
    tw_rt_release(&build->graph->plans_lock);
    return plan;
}

static void retire_plan(tw_rt_build *build, tw_rt_plan *plan) {
    tw_graph *graph = build->graph;
    for (uint32_t i = 0; i < TW_RT_COUNT(build->timed); i++) {
        if (build->timed[i].plan == plan)
            build->timed[i].plan = NULL;
    }
    tw_rt_acquire(&graph->plans_lock);
    tw_rt_retire_plan_targets(graph, plan->targets);
    tw_rt_release(&graph->plans_lock);
    tw_rt_retire(graph, tw_rt_close_plan(build, plan));
}

void tw_rt_sweep_plans(tw_rt_build *build, bool in_background) {
    for (tw_rt_plan *plan; (plan = take_leaving(build, in_background));) {
        tw_rt_destroy_plan_targets(build, plan->arriving);
        if (plan->targets)
            retire_plan(build, plan);
        else
            tw_rt_arena_destroy(tw_rt_close_plan(build, plan));
    }
}

// No background call is under way.
void tw_rt_close_plans(tw_rt_build *build) {
    while (build->preparations) {
        tw_rt_preparation *preparation = build->preparations;
        build->preparations = preparation->next;
        tw_rt_free(tw_rt_host_of(build->graph), preparation);
    }
    while (build->plans)
        drop(build, build->plans);
    tw_rt_sweep_plans(build, false);
    retire_abandoned(build);
}
