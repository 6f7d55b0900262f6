#include "runtime/pipelines/serve.h"

#include "runtime/pipelines/forms.h"
#include "runtime/pipelines/select.h"
#include "runtime/state/graph.h"

tw_rt_turn tw_rt_current_turn(const tw_rt_build *build) {
    tw_rt_acquire(&build->graph->plans_lock);
    const tw_rt_turn turn = build->turn;
    tw_rt_release(&build->graph->plans_lock);
    return turn;
}

tw_result tw_rt_serve(tw_rt_build *build, const tw_rt_request *request, tw_rt_serving *serving) {
    tw_rt_selection selection;
    const tw_result result = tw_rt_select(build, serving->form, request,
                                          (tw_rt_look_up){.record_usage = true}, &selection);
    if (result == TW_RESULT_OUT_OF_HOST_MEMORY)
        return result;
    if (result != TW_RESULT_OK) {
        serving->outcome = result == TW_RESULT_NOT_IN_PLAN ? TW_RT_PASS_ABSENT : TW_RT_UNSERVED;
        return TW_RESULT_OK;
    }
    serving->outcome = selection.fell_back ? TW_RT_SERVED_BY_FALLBACK : TW_RT_SERVED;
    return request->code_only
               ? TW_RESULT_OK
               : tw_rt_compile(build, request, &selection, serving->turn, &serving->compiled);
}

tw_result tw_rt_select_and_report(tw_rt_build *build, const tw_rt_form *form,
                                  const tw_rt_request *request, const char *keywords,
                                  tw_rt_selection *selection) {
    const tw_rt_host *host = tw_rt_host_of(build->graph);
    const tw_result result =
        tw_rt_select(build, form, request, (tw_rt_look_up){host, keywords}, selection);
    if (result == TW_RESULT_NOT_IN_PLAN)
        tw_rt_fail(host, TW_RT_PASS_NOT_IN_PLAN,
                   tw_pack_name(build->public_pack, TW_ID_PASS, request->pass));
    return result;
}

tw_rt_serving tw_rt_telling_serving(const tw_rt_build *build, const tw_rt_pipeline *pipeline) {
    tw_rt_serving telling = {0};
    tw_rt_acquire(&build->graph->plans_lock);
    for (const tw_rt_serving *serving = pipeline->servings; serving; serving = serving->next) {
        if (serving->outcome > telling.outcome)
            telling = *serving;
    }
    tw_rt_release(&build->graph->plans_lock);
    return telling;
}

// The link that leads to the form's serving, or the list's last.
static tw_rt_serving **link_of(tw_rt_pipeline *pipeline, const tw_rt_form *form) {
    tw_rt_serving **link = &pipeline->servings;
    while (*link && (*link)->form != form)
        link = &(*link)->next;
    return link;
}

void tw_rt_point_pipeline(tw_rt_pipeline *pipeline, const tw_rt_form *form) {
    const tw_rt_serving *serving = *link_of(pipeline, form);
    pipeline->current = serving ? serving->compiled : NULL;
}

static bool is_up_to_date(const tw_rt_build *build, const tw_rt_serving *serving) {
    return serving && (!serving->form->pass.turns || tw_rt_same_turn(serving->turn, build->turn));
}

// The caller holds the plans lock.
static tw_result keep(tw_rt_build *build, tw_rt_serving **link, tw_rt_serving made) {
    if (is_up_to_date(build, *link)) // by another thread, meanwhile
        return TW_RESULT_OK;
    if (!*link && !TW_RT_NEW(build->arena, *link, 1))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    made.next = (*link)->next;
    **link = made;
    return TW_RESULT_OK;
}

// It goes round again if the screen turns meanwhile.
static tw_result bring_up_to_date(tw_rt_build *build, tw_rt_pipeline *pipeline,
                                  const tw_rt_form *form) {
    tw_rt_lock *lock = &build->graph->plans_lock;
    tw_result result = TW_RESULT_OK;
    tw_rt_acquire(lock);
    while (result == TW_RESULT_OK && !is_up_to_date(build, *link_of(pipeline, form))) {
        tw_rt_serving made = {.form = form, .turn = build->turn};
        tw_rt_release(lock);
        result = tw_rt_serve(build, pipeline->request, &made);
        tw_rt_acquire(lock);
        if (result == TW_RESULT_OK)
            result = keep(build, link_of(pipeline, form), made);
    }
    tw_rt_release(lock);
    return result;
}

static tw_rt_pipeline *newest_pipeline(const tw_rt_build *build, uint32_t name) {
    tw_rt_acquire(&build->graph->plans_lock);
    tw_rt_pipeline *pipeline = build->forms[name].newest_pipeline;
    tw_rt_release(&build->graph->plans_lock);
    return pipeline;
}

// A miss that the call which made the id couldn't see is reported here, and fails once it is bound.
static tw_result serve_form(tw_rt_build *build, const tw_rt_form *form) {
    for (tw_rt_pipeline *pipeline = newest_pipeline(build, form->packed.name); pipeline;
         pipeline = pipeline->older) {
        const tw_rt_request *request = pipeline->request;
        const tw_rt_outcome before = tw_rt_telling_serving(build, pipeline).outcome;
        TW_RT_TRY(bring_up_to_date(build, pipeline, form));
        const tw_rt_serving telling = tw_rt_telling_serving(build, pipeline);
        tw_rt_selection selection;
        if (telling.outcome > before && telling.outcome != TW_RT_SERVED &&
            (!request->own || request->choice_count))
            tw_rt_select_and_report(build, telling.form, request, NULL, &selection);
    }
    return TW_RESULT_OK;
}

tw_result tw_rt_serve_plan(tw_rt_build *build, const tw_rt_plan *plan) {
    for (uint32_t i = 0; i < plan->pass_count && !build->serves_all; i++)
        TW_RT_TRY(serve_form(build, plan->passes[i].form));
    return TW_RESULT_OK;
}

static void point_pipelines(const tw_rt_pass_forms *forms) {
    for (tw_rt_pipeline *pipeline = forms->newest_pipeline; pipeline; pipeline = pipeline->older)
        tw_rt_point_pipeline(pipeline, forms->current);
}

void tw_rt_use_forms(tw_rt_build *build, const tw_rt_plan *plan) {
    tw_rt_acquire(&build->graph->plans_lock);
    for (uint32_t i = 0; i < plan->pass_count; i++)
        plan->passes[i].info.form = plan->passes[i].form->pass.info.form;
    for (uint32_t name = 0; name < build->pack->pass_names.count; name++) {
        const tw_rt_form *form = plan->pass_by_name[name] ? plan->pass_by_name[name]->form : NULL;
        if (build->forms[name].current == form)
            continue;
        build->forms[name].current = form;
        point_pipelines(&build->forms[name]);
    }
    tw_rt_release(&build->graph->plans_lock);
}

tw_result tw_rt_compile_for_turn(tw_rt_build *build, tw_rt_turn turn) {
    if (tw_rt_same_turn(turn, tw_rt_current_turn(build)))
        return TW_RESULT_OK;
    for (uint32_t name = 0; name < build->pack->pass_names.count; name++) {
        for (const tw_rt_form *form = NULL; (form = tw_rt_next_form(build, name, form));) {
            const tw_rt_pipeline *pipeline = form->pass.turns ? newest_pipeline(build, name) : NULL;
            for (; pipeline; pipeline = pipeline->older)
                TW_RT_TRY(tw_rt_serve(build, pipeline->request,
                                      &(tw_rt_serving){.form = form, .turn = turn}));
        }
    }
    return TW_RESULT_OK;
}

// One that was added since the others were compiled, and now fails, is an error when it is bound.
static void turn_form(tw_rt_build *build, const tw_rt_form *form) {
    for (tw_rt_pipeline *pipeline = newest_pipeline(build, form->packed.name); pipeline;
         pipeline = pipeline->older) {
        if (bring_up_to_date(build, pipeline, form) == TW_RESULT_OK)
            continue;
        tw_rt_acquire(&build->graph->plans_lock);
        tw_rt_serving *serving = *link_of(pipeline, form);
        if (serving && !is_up_to_date(build, serving))
            serving->compiled = NULL;
        tw_rt_release(&build->graph->plans_lock);
    }
}

void tw_rt_turn_pipelines(tw_rt_build *build, tw_rt_turn turn) {
    if (tw_rt_same_turn(turn, tw_rt_current_turn(build)))
        return;
    tw_rt_lock *lock = &build->graph->plans_lock;
    tw_rt_acquire(lock);
    build->turn = turn;
    tw_rt_release(lock);
    for (uint32_t name = 0; name < build->pack->pass_names.count; name++) {
        for (const tw_rt_form *form = NULL; (form = tw_rt_next_form(build, name, form));) {
            if (form->pass.turns)
                turn_form(build, form);
        }
        tw_rt_acquire(lock);
        point_pipelines(&build->forms[name]);
        tw_rt_release(lock);
    }
    tw_rt_renew_turned_forms(build);
}
