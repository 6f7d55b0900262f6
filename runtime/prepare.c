// Preparing and releasing settings. Pipelines are compiled with no lock held, and images are made
// under the memory lock, so frames go on meanwhile.
#include "runtime/prepare.h"

#include "runtime/base/options.h"
#include "runtime/held_plans.h"
#include "runtime/pipelines/prepare_blits.h"
#include "runtime/plan.h"
#include "runtime/resources/housing.h"
#include "runtime/resources/stand_ins.h"
#include "runtime/state/calls.h"

// Plans that stay held only because they ran lately, besides the current one.
#define RECENT_PLANS 3u

static uint32_t *key_of(const tw_rt_build *build, tw_rt_preparation *preparation) {
    return preparation->values + build->pack->options.count;
}

// It starts as the current options. NULL after a report.
static tw_rt_preparation *create_preparation(const tw_rt_build *build) {
    const tw_packed *pack = build->pack;
    tw_rt_preparation *made =
        tw_rt_allocate(tw_rt_host_of(build->graph), 1,
                       sizeof *made + ((size_t)pack->options.count + pack->selectors.count) *
                                          sizeof *made->values);
    if (!made)
        return NULL;
    tw_rt_acquire(&build->graph->plans_lock);
    memcpy(made->values, build->option_values, pack->options.count * sizeof *made->values);
    tw_rt_release(&build->graph->plans_lock);
    return made;
}

// The link that leads to the setting's preparation, or the list's last.
static tw_rt_preparation **link_of(tw_rt_build *build, const uint32_t *values) {
    tw_rt_preparation **link = &build->preparations;
    while (*link &&
           memcmp((*link)->values, values, build->pack->options.count * sizeof *values) != 0)
        link = &(*link)->next;
    return link;
}

// First holds `added`, unless that is NULL. If the setting's plan is held then, it takes the
// preparation over and gives true.
static bool keep(tw_rt_build *build, tw_rt_preparation *preparation, tw_rt_plan *added) {
    tw_rt_acquire(&build->graph->plans_lock);
    if (added)
        tw_rt_hold_plan(build, added);
    tw_rt_plan *plan = tw_rt_find_held_plan(build, key_of(build, preparation));
    tw_rt_preparation **link = link_of(build, preparation->values);
    const bool is_known = *link != NULL;
    if (plan && !is_known) {
        *link = preparation;
        preparation->plan = plan;
        plan->preparations++;
        plan->is_released = false;
    }
    tw_rt_release(&build->graph->plans_lock);
    if (is_known)
        tw_rt_free(tw_rt_host_of(build->graph), preparation);
    return plan || is_known;
}

// The caller holds the memory lock.
static tw_result house(tw_rt_housing housing) {
    tw_rt_build *build = housing.targets->build;
    for (const tw_rt_plan *added = housing.added; added; added = added->lowered)
        TW_RT_TRY(tw_rt_prepare_blits(build, added, &housing.targets->output));
    const tw_result result = tw_rt_house_plans(&housing);
    if (result == TW_RESULT_OK)
        tw_rt_commit_housing(&housing);
    tw_rt_close_housing(&housing);
    return result;
}

// ---- In the background ----

// On success it has taken the preparation over.
static tw_result prepare(tw_graph *graph, tw_rt_preparation *preparation) {
    tw_rt_build *build = graph->build;
    if (tw_rt_refusal_of(&build->fit, preparation->values))
        return tw_rt_refuse_setting(tw_rt_host_of(graph), &build->fit, preparation->values);
    tw_rt_write_plan_key(build->pack, preparation->values, key_of(build, preparation));
    if (keep(build, preparation, NULL))
        return TW_RESULT_OK;
    tw_rt_plan *plan;
    TW_RT_TRY(tw_rt_create_plan(build, preparation->values, true, &plan));

    tw_rt_acquire(&graph->memory_lock);
    const bool is_spare = keep(build, preparation, NULL); // another thread has made it too
    const tw_result result =
        is_spare ? TW_RESULT_OK : house((tw_rt_housing){graph->targets, plan, true});
    if (is_spare || result != TW_RESULT_OK)
        tw_rt_destroy_plan(build, plan);
    else
        keep(build, preparation, plan);
    tw_rt_release(&graph->memory_lock);
    return result;
}

static tw_result prepare_options(tw_graph *graph, const char *settings) {
    const tw_rt_host *host = tw_rt_host_of(graph);
    tw_rt_preparation *preparation = create_preparation(graph->build);
    if (!preparation)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    tw_result result =
        tw_rt_read_options(host, graph->build->public_pack, settings, preparation->values, NULL);
    if (result == TW_RESULT_OK)
        result = prepare(graph, preparation);
    if (result != TW_RESULT_OK)
        tw_rt_free(host, preparation);
    return result;
}

tw_result tw_graph_prepare_options(tw_graph *graph, const char *settings) {
    TW_RT_TRY(tw_rt_enter(graph, TW_RT_BACKGROUND, __func__));
    return tw_rt_leave(graph, TW_RT_BACKGROUND, prepare_options(graph, settings));
}

static void forget(tw_rt_build *build, tw_rt_preparation *setting) {
    tw_rt_write_plan_key(build->pack, setting->values, key_of(build, setting));
    tw_rt_acquire(&build->graph->plans_lock);
    tw_rt_preparation **link = link_of(build, setting->values), *known = *link;
    if (known) {
        *link = known->next;
        known->plan->preparations--;
    }
    tw_rt_plan *plan = tw_rt_find_held_plan(build, key_of(build, setting));
    if (plan && !plan->preparations) {
        plan->is_released = true;
        tw_rt_drop_if_released(build, plan);
    }
    tw_rt_release(&build->graph->plans_lock);
    tw_rt_free(tw_rt_host_of(build->graph), known);
}

static tw_result release_options(tw_graph *graph, const char *settings) {
    const tw_rt_host *host = tw_rt_host_of(graph);
    tw_rt_build *build = graph->build;
    tw_rt_preparation *setting = create_preparation(build);
    if (!setting)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    tw_result result =
        tw_rt_read_options(host, build->public_pack, settings, setting->values, NULL);
    if (result == TW_RESULT_OK)
        result = tw_rt_check_rules(host, build->pack, setting->values);
    if (result == TW_RESULT_OK) {
        tw_rt_acquire(&graph->memory_lock);
        forget(build, setting);
        tw_rt_sweep_plans(build, true);
        result = house((tw_rt_housing){graph->targets, NULL, true});
        tw_rt_release(&graph->memory_lock);
    }
    tw_rt_free(host, setting);
    return result;
}

tw_result tw_graph_release_options(tw_graph *graph, const char *settings) {
    TW_RT_TRY(tw_rt_enter(graph, TW_RT_BACKGROUND, __func__));
    return tw_rt_leave(graph, TW_RT_BACKGROUND, release_options(graph, settings));
}

// ---- On the thread that steers ----

// First holds `added`, unless that is NULL.
static tw_rt_plan *claim(tw_rt_build *build, tw_rt_plan *added) {
    tw_rt_acquire(&build->graph->plans_lock);
    if (added) {
        added->is_released = build->graph->desc.flags & TW_GRAPH_ONE_PLAN;
        tw_rt_hold_plan(build, added);
    }
    tw_rt_plan *plan = tw_rt_find_held_plan(build, build->wanted_key);
    plan = plan ? tw_rt_plan_for_scales(build, plan) : NULL;
    if (plan && !plan->is_running) {
        plan->is_running = true;
        tw_rt_adopt_targets(build->graph, plan);
    }
    tw_rt_release(&build->graph->plans_lock);
    return plan;
}

tw_result tw_rt_claim_wanted_plan(tw_rt_build *build, tw_rt_plan **claimed) {
    tw_graph *graph = build->graph;
    tw_rt_write_plan_key(build->pack, build->option_values, build->wanted_key);
    *claimed = claim(build, NULL);
    if (*claimed)
        return TW_RESULT_OK;
    tw_rt_plan *plan;
    TW_RT_TRY(tw_rt_create_plan(build, build->option_values, false, &plan));

    tw_rt_acquire(&graph->memory_lock);
    *claimed = claim(build, NULL); // a background call may have made it too
    tw_result result = TW_RESULT_OK;
    if (!*claimed) {
        tw_rt_drop_old_plans(build, RECENT_PLANS - 1); // the current one joins them
        result = house((tw_rt_housing){graph->targets, plan, .replaces_current = true});
    }
    if (*claimed || result != TW_RESULT_OK)
        tw_rt_destroy_plan(build, plan);
    else
        *claimed = claim(build, plan);
    tw_rt_release(&graph->memory_lock);
    return result;
}

// `was` is a setting of `old`, or NULL for the current options. One that no longer runs is left
// out.
static tw_result carry(tw_rt_build *build, const tw_rt_build *old, const tw_rt_preparation *was) {
    tw_rt_preparation *preparation = create_preparation(build);
    if (!preparation)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    if (was)
        tw_rt_carry_setting(build->public_pack, preparation->values, old->pack, was->values);
    tw_rt_write_plan_key(build->pack, preparation->values, key_of(build, preparation));
    const bool runs = !tw_rt_refusal_of(&build->fit, preparation->values);
    if (runs && keep(build, preparation, NULL))
        return TW_RESULT_OK;
    tw_rt_plan *plan = NULL;
    const tw_result result =
        runs ? tw_rt_create_plan(build, preparation->values, false, &plan) : TW_RESULT_OK;
    if (!plan || !keep(build, preparation, plan))
        tw_rt_free(tw_rt_host_of(build->graph), preparation);
    return result;
}

tw_result tw_rt_start_plans(tw_rt_build *build, const tw_rt_build *old) {
    tw_rt_plan *plan;
    tw_rt_write_plan_key(build->pack, build->option_values, build->wanted_key);
    TW_RT_TRY(tw_rt_create_plan(build, build->option_values, false, &plan));
    claim(build, plan);
    if (!old)
        return build->graph->desc.flags & TW_GRAPH_ONE_PLAN ? TW_RESULT_OK
                                                            : carry(build, NULL, NULL);
    for (const tw_rt_preparation *was = old->preparations; was; was = was->next)
        TW_RT_TRY(carry(build, old, was));
    return TW_RESULT_OK;
}
