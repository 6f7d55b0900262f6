// Pipeline ids: each is a request, with its compiled pipeline in every prepared plan.
#include "runtime/pipelines/pipelines.h"

#include "runtime/pipelines/forms.h"
#include "runtime/pipelines/select.h"
#include "runtime/state/calls.h"

#include <string.h>

tw_rt_turn tw_rt_current_turn(const tw_rt_build *build) {
    tw_rt_acquire(&build->graph->pipeline_lock);
    const tw_rt_turn turn = build->turn;
    tw_rt_release(&build->graph->pipeline_lock);
    return turn;
}

static bool same_turn(tw_rt_turn a, tw_rt_turn b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

// Compiles, without messages about misses, for each plan that has the variant.
static tw_result compile_everywhere(tw_rt_build *build, const tw_rt_request *request,
                                    tw_rt_turn turn, tw_rt_pipeline *pipeline) {
    for (uint32_t i = 0; i < build->pack->plans.count; i++) {
        const tw_rt_plan *plan = &build->plans[i];
        if (!plan->prepared)
            continue;
        tw_rt_selection selection;
        const tw_result result =
            tw_rt_select(build, plan, request, (tw_rt_look_up){.record_usage = true}, &selection);
        if (result == TW_RESULT_OUT_OF_HOST_MEMORY)
            return result;
        if (result == TW_RESULT_OK && !request->code_only)
            TW_RT_TRY(tw_rt_compile(build, request, &selection, turn, &pipeline->by_plan[i]));
        tw_rt_outcome outcome =
            result == TW_RESULT_NOT_IN_PLAN ? TW_RT_PASS_ABSENT : TW_RT_UNSERVED;
        if (result == TW_RESULT_OK)
            outcome = selection.fell_back ? TW_RT_SERVED_BY_FALLBACK : TW_RT_SERVED;
        if (outcome > pipeline->outcome) {
            pipeline->outcome = outcome;
            pipeline->reported_plan = plan;
        }
    }
    return TW_RESULT_OK;
}

static size_t pipeline_size(const tw_rt_build *build) {
    return sizeof(tw_rt_pipeline) + build->pack->plans.count * sizeof(const tw_rt_compiled *);
}

// The caller holds the pipeline lock.
static tw_result publish(tw_rt_build *build, const tw_rt_request *request,
                         const tw_rt_pipeline *made, const tw_rt_pipeline **published) {
    const size_t size = tw_rt_request_size(request);
    *published = tw_rt_table_find(&build->requests, request, size);
    if (*published) // by another thread, meanwhile
        return TW_RESULT_OK;
    const uint32_t index = build->pipeline_count, page = index / TW_RT_PIPELINES_PER_PAGE;
    if (page == TW_RT_PIPELINE_PAGES)
        return tw_rt_fail(tw_rt_host_of(build->graph), TW_RT_OVER_LIMIT, "the graph", index + 1,
                          "pipeline ids", index);
    if (!build->pipelines[page] &&
        !TW_RT_NEW(build->arena, build->pipelines[page], TW_RT_PIPELINES_PER_PAGE))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    tw_rt_pipeline *kept = tw_rt_table_insert(&build->requests, build->arena, request, size, made,
                                              pipeline_size(build));
    if (!kept)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    kept->id = ++build->pipeline_count;
    kept->pass = request->pass;
    kept->request = tw_rt_table_key(kept);
    *published = build->pipelines[page][index % TW_RT_PIPELINES_PER_PAGE] = kept;
    return TW_RESULT_OK;
}

// Looks the request up again, this time reporting a miss or a fallback.
static tw_result select_and_report(tw_rt_build *build, const tw_rt_plan *plan,
                                   const tw_rt_request *request, const char *keywords,
                                   tw_rt_selection *selection) {
    const tw_rt_host *host = tw_rt_host_of(build->graph);
    const tw_result result =
        tw_rt_select(build, plan, request, (tw_rt_look_up){host, keywords}, selection);
    if (result == TW_RESULT_NOT_IN_PLAN)
        tw_rt_fail(host, TW_RT_PASS_NOT_IN_PLAN,
                   tw_pack_name(build->public_pack, TW_ID_PASS, request->pass));
    return result;
}

// `refuses` is for a request that no plan can serve: it fails as its look-up does, and nothing is
// kept of it. Otherwise it gets an id too, so that a reload can serve it.
typedef struct entry_rules {
    bool refuses;
    const char *keywords; // for the message
} entry_rules;

static tw_result serve(tw_rt_build *build, const tw_rt_request *request, entry_rules rules,
                       tw_rt_pipeline *made, const tw_rt_pipeline **entered) {
    const tw_rt_turn turn = tw_rt_current_turn(build);
    TW_RT_TRY(compile_everywhere(build, request, turn, made));
    tw_rt_selection selection;
    if (rules.refuses && made->outcome == TW_RT_UNSERVED)
        TW_RT_TRY(
            select_and_report(build, made->reported_plan, request, rules.keywords, &selection));
    tw_rt_acquire(&build->graph->pipeline_lock);
    const tw_result result =
        same_turn(turn, build->turn) ? publish(build, request, made, entered) : TW_RESULT_OK;
    tw_rt_release(&build->graph->pipeline_lock);
    return result;
}

static tw_result enter(tw_rt_build *build, const tw_rt_request *request, entry_rules rules,
                       const tw_rt_pipeline **entered, bool *is_new) {
    tw_rt_lock *lock = &build->graph->pipeline_lock;
    tw_rt_acquire(lock);
    *entered = tw_rt_table_find(&build->requests, request, tw_rt_request_size(request));
    tw_rt_release(lock);
    *is_new = !*entered;
    if (*entered)
        return TW_RESULT_OK;

    const tw_rt_host *host = tw_rt_host_of(build->graph);
    tw_rt_pipeline *made = tw_rt_allocate(host, 1, pipeline_size(build));
    if (!made)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    tw_result result = TW_RESULT_OK;
    while (result == TW_RESULT_OK && !*entered) // again, if the screen has turned meanwhile
        result = serve(build, request, rules, made, entered);
    tw_rt_free(host, made);
    return result;
}

static tw_result add(tw_rt_build *build, const tw_pipeline_desc *desc, bool own,
                     tw_pipeline_id *id) {
    tw_rt_request request;
    TW_RT_TRY(tw_rt_make_request(tw_rt_host_of(build->graph), desc, &request));
    request.own = own;
    const tw_rt_pipeline *pipeline;
    bool is_new;
    TW_RT_TRY(enter(build, &request, (entry_rules){true, desc->keywords}, &pipeline, &is_new));
    if (pipeline->reported_plan && (is_new || pipeline->outcome == TW_RT_UNSERVED)) {
        tw_rt_selection selection;
        TW_RT_TRY(select_and_report(build, pipeline->reported_plan, &request, desc->keywords,
                                    &selection));
    }
    *id = pipeline->id;
    return TW_RESULT_OK;
}

tw_result tw_graph_add_pipeline(tw_graph *graph, const tw_pipeline_desc *desc, tw_pipeline_id *id) {
    if (id)
        *id = 0;
    TW_RT_NEED(graph);
    const tw_rt_host *host = tw_rt_host_of(graph);
    if (!id)
        return tw_rt_fail(host, TW_RT_BAD_ARGUMENT, "tw_graph_add_pipeline needs `id`");
    tw_pipeline_desc ours;
    TW_RT_TRY(tw_rt_read_struct(host, &ours, sizeof ours, desc, "tw_pipeline_desc"));
    TW_RT_TRY(tw_rt_enter(graph, TW_RT_BACKGROUND, __func__));
    return tw_rt_leave(graph, TW_RT_BACKGROUND, add(graph->build, &ours, false, id));
}

tw_result tw_graph_set_keywords(tw_graph *graph, tw_pass_id pass, const char *keywords) {
    TW_RT_NEED(graph);
    tw_rt_build *build = graph->build;
    const tw_rt_host *host = tw_rt_host_of(graph);
    uint32_t name;
    TW_RT_TRY(tw_rt_require_id(host, build->public_pack, TW_ID_PASS, pass, &name));
    const tw_rt_pass *current = graph->plan->pass_by_name[name];
    if (current && !tw_rt_is_ours_to_run(current->packed))
        return tw_rt_fail(host, TW_RT_NOT_OURS_TO_RUN, current->info.name);
    const tw_pipeline_desc desc = {.pass = pass, .keywords = keywords};
    TW_RT_TRY(tw_rt_enter(graph, TW_RT_BACKGROUND, __func__));
    return tw_rt_leave(graph, TW_RT_BACKGROUND,
                       add(build, &desc, true, &build->controls[name].pipeline));
}

// A variant that the new pack has lost is reported, and is an error only once it is bound.
static tw_result serve_again(tw_rt_build *build, const tw_rt_pipeline *old) {
    const tw_rt_pipeline *pipeline;
    bool is_new;
    tw_rt_selection selection;
    TW_RT_TRY(enter(build, old->request, (entry_rules){0}, &pipeline, &is_new));
    if (pipeline->reported_plan && pipeline->outcome != old->outcome)
        select_and_report(build, pipeline->reported_plan, pipeline->request, NULL, &selection);
    return TW_RESULT_OK;
}

tw_result tw_rt_start_pipelines(tw_rt_build *build, const tw_rt_build *old) {
    const tw_rt_pipeline *pipeline;
    bool is_new;
    tw_rt_request request;
    for (tw_pipeline_id id = 1; old && id <= old->pipeline_count; id++)
        TW_RT_TRY(serve_again(build, tw_rt_pipeline_of(old, id)));
    for (uint32_t i = 0; i < build->pack->passes.count; i++) {
        const tw_rt_pass *pass = &build->passes[i];
        if (!pass->packed || !tw_rt_is_ours_to_run(pass->packed) ||
            build->controls[pass->packed->name].pipeline)
            continue;
        // If the default variant was stripped, that is an error only once the pass is recorded.
        TW_RT_TRY(tw_rt_make_request(NULL, &(tw_pipeline_desc){.pass = pass->info.id}, &request));
        request.own = true;
        TW_RT_TRY(enter(build, &request, (entry_rules){0}, &pipeline, &is_new));
        build->controls[pass->packed->name].pipeline = pipeline->id;
    }
    return TW_RESULT_OK;
}

// Once `applies` is set, one that can't be compiled is an error when it is bound.
static tw_result turn_pipeline(tw_rt_build *build, tw_rt_pipeline *pipeline, tw_rt_turn turn,
                               bool applies) {
    const uint32_t name = tw_packed_find_pass_name(build->pack, pipeline->pass);
    for (uint32_t i = 0; name != TW_PACKED_NONE && i < build->pack->plans.count; i++) {
        if (!pipeline->by_plan[i] || !build->plans[i].pass_by_name[name]->turns)
            continue;
        tw_rt_selection selection;
        const tw_rt_compiled *compiled = NULL;
        tw_result result = tw_rt_select(build, &build->plans[i], pipeline->request,
                                        (tw_rt_look_up){0}, &selection);
        if (result == TW_RESULT_OK)
            result = tw_rt_compile(build, pipeline->request, &selection, turn, &compiled);
        if (applies)
            pipeline->by_plan[i] = compiled;
        else
            TW_RT_TRY(result);
    }
    return TW_RESULT_OK;
}

// The first round only compiles, so that the second finds nearly all that it needs.
tw_result tw_rt_turn_pipelines(tw_rt_build *build, tw_rt_turn turn) {
    if (same_turn(turn, tw_rt_current_turn(build)))
        return TW_RESULT_OK;
    for (uint32_t applies = 0; applies < 2; applies++) {
        tw_rt_acquire(&build->graph->pipeline_lock);
        const uint32_t count = build->pipeline_count;
        if (applies)
            build->turn = turn;
        tw_rt_release(&build->graph->pipeline_lock);
        for (tw_pipeline_id id = 1; id <= count; id++)
            TW_RT_TRY(turn_pipeline(build, (tw_rt_pipeline *)tw_rt_pipeline_of(build, id), turn,
                                    applies));
    }
    tw_rt_renew_turned_forms(build);
    return TW_RESULT_OK;
}

const tw_pipeline_info *tw_graph_pipeline(const tw_graph *graph, tw_pipeline_id id) {
    const tw_rt_pipeline *pipeline = graph ? tw_rt_pipeline_of(graph->build, id) : NULL;
    const tw_rt_compiled *compiled = pipeline ? pipeline->by_plan[graph->plan_index] : NULL;
    return compiled ? &compiled->info : NULL;
}

tw_result tw_rt_explain_absence(const tw_pass_context *context, tw_pipeline_id id,
                                const tw_rt_pipeline *pipeline) {
    const tw_graph *graph = context->graph;
    if (!pipeline || pipeline->request->code_only)
        return tw_rt_fail(tw_rt_host_of(graph), TW_RT_WRONG_PASS, id, context->pass->name);
    tw_rt_selection selection;
    const tw_result result =
        select_and_report(graph->build, graph->plan, pipeline->request, NULL, &selection);
    return result ? result : TW_RESULT_MISSING_VARIANT;
}

tw_result tw_rt_select_code(tw_rt_build *build, const tw_rt_plan *plan,
                            const tw_rt_request *request, const char *keywords,
                            tw_rt_selection *selection) {
    const tw_rt_pipeline *pipeline;
    bool is_new;
    TW_RT_TRY(enter(build, request, (entry_rules){true, keywords}, &pipeline, &is_new));
    return select_and_report(build, plan, request, keywords, selection);
}
