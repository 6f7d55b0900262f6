// Pipeline ids: each is a request, with its compiled pipeline in every form of its pass.
#include "runtime/pipelines/pipelines.h"

#include "runtime/pipelines/forms.h"
#include "runtime/pipelines/select.h"
#include "runtime/state/calls.h"

#include <string.h>

// `refuses` is for a request that no form can serve: it fails as its look-up does, and nothing is
// kept of it. Otherwise it gets an id too, so that a reload can serve it.
typedef struct entry_rules {
    bool refuses;
    const char *keywords; // for the message
} entry_rules;

// A request on its way to an id.
typedef struct draft {
    const tw_rt_request *request;
    tw_rt_pass_forms *forms; // NULL if it has no pass, or one that the pack lacks
    // What the servings were listed for.
    uint32_t version;
    tw_rt_turn turn;
    tw_rt_serving *servings;
    uint32_t count;
} draft;

// The caller holds the plans lock.
static tw_result list_servings(const tw_rt_build *build, draft *d) {
    d->servings = tw_rt_allocate(tw_rt_host_of(build->graph), d->forms ? d->forms->count : 1,
                                 sizeof *d->servings);
    if (!d->servings)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    d->turn = build->turn;
    d->count = d->forms ? 0 : 1;
    d->version = d->forms ? d->forms->version : 0;
    for (const tw_rt_form *form = d->forms ? d->forms->first : NULL; form; form = form->next) {
        if (form->users)
            d->servings[d->count++] = (tw_rt_serving){.form = form, .turn = d->turn};
    }
    return TW_RESULT_OK;
}

static tw_result serve_all(tw_rt_build *build, const draft *d, entry_rules rules) {
    tw_rt_serving telling = {0};
    for (uint32_t i = 0; i < d->count; i++) {
        TW_RT_TRY(tw_rt_serve(build, d->request, &d->servings[i]));
        if (d->servings[i].outcome > telling.outcome)
            telling = d->servings[i];
    }
    tw_rt_selection selection;
    if (rules.refuses && telling.outcome == TW_RT_UNSERVED)
        return tw_rt_select_and_report(build, telling.form, d->request, rules.keywords, &selection);
    return TW_RESULT_OK;
}

// The caller holds the plans lock.
static tw_result publish(tw_rt_build *build, const draft *d, const tw_rt_pipeline **published) {
    const size_t size = tw_rt_request_size(d->request);
    *published = tw_rt_table_find(&build->requests, d->request, size);
    if (*published) // by another thread, meanwhile
        return TW_RESULT_OK;
    const uint32_t index = build->pipeline_count, page = index / TW_RT_PIPELINES_PER_PAGE;
    if (page == TW_RT_PIPELINE_PAGES)
        return tw_rt_fail(tw_rt_host_of(build->graph), TW_RT_OVER_LIMIT, "the graph", index + 1,
                          "pipeline ids", index);
    tw_rt_pipeline made = {index + 1, d->request->pass};
    if ((!build->pipelines[page] &&
         !TW_RT_NEW(build->arena, build->pipelines[page], TW_RT_PIPELINES_PER_PAGE)) ||
        (d->count && !TW_RT_NEW(build->arena, made.servings, d->count)))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    for (uint32_t i = 0; i < d->count; i++) {
        made.servings[i] = d->servings[i];
        made.servings[i].next = i + 1 < d->count ? &made.servings[i + 1] : NULL;
    }
    tw_rt_pipeline *kept =
        tw_rt_table_insert(&build->requests, build->arena, d->request, size, &made, sizeof made);
    if (!kept)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    kept->request = tw_rt_table_key(kept);
    tw_rt_point_pipeline(kept, d->forms ? d->forms->current : NULL);
    if (d->forms) {
        kept->older = d->forms->newest_pipeline;
        d->forms->newest_pipeline = kept;
    }
    build->pipeline_count++;
    *published = build->pipelines[page][index % TW_RT_PIPELINES_PER_PAGE] = kept;
    return TW_RESULT_OK;
}

static tw_result enter(tw_rt_build *build, const tw_rt_request *request, entry_rules rules,
                       const tw_rt_pipeline **entered, bool *is_new) {
    const uint32_t name = tw_packed_find_pass_name(build->pack, request->pass);
    draft d = {request, name == TW_PACKED_NONE ? NULL : &build->forms[name]};
    tw_rt_lock *lock = &build->graph->plans_lock;
    tw_result result = TW_RESULT_OK;
    tw_rt_acquire(lock);
    *entered = tw_rt_table_find(&build->requests, request, tw_rt_request_size(request));
    *is_new = !*entered;
    // Again, if the screen has turned or the pass has gained a form meanwhile.
    while (result == TW_RESULT_OK && !*entered) {
        result = list_servings(build, &d);
        tw_rt_release(lock);
        if (result == TW_RESULT_OK)
            result = serve_all(build, &d, rules);
        tw_rt_acquire(lock);
        if (result == TW_RESULT_OK && tw_rt_same_turn(d.turn, build->turn) &&
            (!d.forms || d.version == d.forms->version))
            result = publish(build, &d, entered);
        tw_rt_free(tw_rt_host_of(build->graph), d.servings);
    }
    tw_rt_release(lock);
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
    const tw_rt_serving telling = tw_rt_telling_serving(build, pipeline);
    if (telling.outcome != TW_RT_PASS_ABSENT && (is_new || telling.outcome == TW_RT_UNSERVED)) {
        tw_rt_selection selection;
        TW_RT_TRY(
            tw_rt_select_and_report(build, telling.form, &request, desc->keywords, &selection));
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
static tw_result serve_again(tw_rt_build *build, const tw_rt_build *old_build, tw_pipeline_id id) {
    const tw_rt_pipeline *old = tw_rt_pipeline_of(old_build, id);
    const tw_rt_pipeline *pipeline;
    bool is_new;
    tw_rt_selection selection;
    TW_RT_TRY(enter(build, old->request, (entry_rules){0}, &pipeline, &is_new));
    const tw_rt_serving telling = tw_rt_telling_serving(build, pipeline);
    if (telling.outcome != TW_RT_PASS_ABSENT &&
        telling.outcome != tw_rt_telling_serving(old_build, old).outcome)
        tw_rt_select_and_report(build, telling.form, pipeline->request, NULL, &selection);
    return TW_RESULT_OK;
}

tw_result tw_rt_start_pipelines(tw_rt_build *build, const tw_rt_build *old) {
    const tw_rt_pipeline *pipeline;
    bool is_new;
    tw_rt_request request;
    for (tw_pipeline_id id = 1; old && id <= old->pipeline_count; id++)
        TW_RT_TRY(serve_again(build, old, id));
    for (uint32_t i = 0; i < build->pack->passes.count; i++) {
        const tw_packed_pass *pass = &build->pack->passes.items[i];
        if (!tw_rt_is_ours_to_run(pass) || build->controls[pass->name].pipeline)
            continue;
        // If the default variant was stripped, that is an error only once the pass is recorded.
        const tw_pipeline_desc desc = {.pass = build->pack->pass_names.items[pass->name].id};
        TW_RT_TRY(tw_rt_make_request(NULL, &desc, &request));
        request.own = true;
        TW_RT_TRY(enter(build, &request, (entry_rules){0}, &pipeline, &is_new));
        build->controls[pass->name].pipeline = pipeline->id;
    }
    return TW_RESULT_OK;
}

const tw_pipeline_info *tw_graph_pipeline(const tw_graph *graph, tw_pipeline_id id) {
    const tw_rt_pipeline *pipeline = graph ? tw_rt_pipeline_of(graph->build, id) : NULL;
    const tw_rt_compiled *compiled = pipeline ? pipeline->current : NULL;
    return compiled ? &compiled->info : NULL;
}

tw_result tw_rt_explain_absence(const tw_pass_context *context, tw_pipeline_id id,
                                const tw_rt_pipeline *pipeline) {
    const tw_graph *graph = context->graph;
    if (!pipeline || pipeline->request->code_only)
        return tw_rt_fail(tw_rt_host_of(graph), TW_RT_WRONG_PASS, id, context->pass->name);
    tw_rt_selection selection;
    const tw_result result =
        tw_rt_select_and_report(graph->build, ((const tw_rt_pass *)context->pass)->form,
                                pipeline->request, NULL, &selection);
    return result ? result : TW_RESULT_MISSING_VARIANT;
}

tw_result tw_rt_select_code(tw_rt_build *build, const tw_rt_form *form,
                            const tw_rt_request *request, const char *keywords,
                            tw_rt_selection *selection) {
    const tw_rt_pipeline *pipeline;
    bool is_new;
    TW_RT_TRY(enter(build, request, (entry_rules){true, keywords}, &pipeline, &is_new));
    return tw_rt_select_and_report(build, form, request, keywords, selection);
}
