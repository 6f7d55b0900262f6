// Pipeline ids: each is a request, with its compiled pipeline in every prepared plan.
#include "runtime/pipelines.h"

#include "runtime/build.h"

#include <string.h>

// Compiles, without messages about misses, for each plan that has the variant.
static tw_result compile_everywhere(tw_rt_build *build, const tw_rt_request *request,
                                    tw_rt_pipeline *pipeline) {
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
            TW_RT_TRY(tw_rt_compile(build, request, &selection, &pipeline->by_plan[i]));
        tw_rt_outcome outcome =
            result == TW_RESULT_NOT_IN_PLAN ? TW_RT_PASS_ABSENT : TW_RT_UNSERVED;
        if (result == TW_RESULT_OK)
            outcome = selection.fell_back ? TW_RT_SERVED_BY_FALLBACK : TW_RT_SERVED;
        if (outcome > pipeline->outcome) {
            pipeline->outcome = outcome;
            pipeline->telling_plan = plan;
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
        !TW_RT_NEW(build->owner, build->pipelines[page], TW_RT_PIPELINES_PER_PAGE))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    tw_rt_pipeline *kept = tw_rt_table_insert(&build->requests, build->owner, request, size, made,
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
static tw_result tell(tw_rt_build *build, const tw_rt_plan *plan, const tw_rt_request *request,
                      const char *keywords, tw_rt_selection *selection) {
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
    TW_RT_TRY(compile_everywhere(build, request, made));
    tw_rt_selection selection;
    if (rules.refuses && made->outcome == TW_RT_UNSERVED)
        TW_RT_TRY(tell(build, made->telling_plan, request, rules.keywords, &selection));
    tw_rt_acquire(&build->graph->pipeline_lock);
    const tw_result result = publish(build, request, made, entered);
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
    const tw_result result = serve(build, request, rules, made, entered);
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
    if (pipeline->telling_plan && (is_new || pipeline->outcome == TW_RT_UNSERVED)) {
        tw_rt_selection selection;
        TW_RT_TRY(tell(build, pipeline->telling_plan, &request, desc->keywords, &selection));
    }
    *id = pipeline->id;
    return TW_RESULT_OK;
}

tw_result tw_graph_add_pipeline(tw_graph *graph, const tw_pipeline_desc *desc, tw_pipeline_id *id) {
    const tw_rt_host *host = tw_rt_host_of(graph);
    if (!id)
        return tw_rt_fail(host, TW_RT_BAD_ARGUMENT, "tw_graph_add_pipeline needs `id`");
    *id = 0;
    tw_pipeline_desc ours;
    TW_RT_TRY(tw_rt_read_struct(host, &ours, sizeof ours, desc, "tw_pipeline_desc"));
    return add(graph->build, &ours, false, id);
}

tw_result tw_graph_set_keywords(tw_graph *graph, tw_pass_id pass, const char *keywords) {
    tw_rt_build *build = graph->build;
    const tw_rt_host *host = tw_rt_host_of(graph);
    uint32_t name;
    TW_RT_TRY(tw_rt_require_id(host, build->public_pack, TW_ID_PASS, pass, &name));
    const tw_rt_pass *current = graph->plan->pass_by_name[name];
    if (current && !tw_rt_is_ours_to_run(current->packed))
        return tw_rt_fail(host, TW_RT_NOT_OURS_TO_RUN, current->info.name);
    return add(build, &(tw_pipeline_desc){.pass = pass, .keywords = keywords}, true,
               &build->controls[name].pipeline);
}

// A variant that the new pack has lost is reported, and is an error only once it is bound.
static tw_result serve_again(tw_rt_build *build, const tw_rt_pipeline *old) {
    const tw_rt_pipeline *pipeline;
    bool is_new;
    tw_rt_selection selection;
    TW_RT_TRY(enter(build, old->request, (entry_rules){0}, &pipeline, &is_new));
    if (pipeline->telling_plan && pipeline->outcome != old->outcome)
        tell(build, pipeline->telling_plan, pipeline->request, NULL, &selection);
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

const tw_pipeline_info *tw_graph_pipeline(const tw_graph *graph, tw_pipeline_id id) {
    const tw_rt_pipeline *pipeline = tw_rt_pipeline_of(graph->build, id);
    const tw_rt_compiled *compiled = pipeline ? pipeline->by_plan[graph->plan_index] : NULL;
    return compiled ? &compiled->info : NULL;
}

tw_result tw_rt_explain_absence(const tw_pass_context *context, tw_pipeline_id id,
                                const tw_rt_pipeline *pipeline) {
    const tw_graph *graph = context->graph;
    if (!pipeline || pipeline->request->code_only)
        return tw_rt_fail(tw_rt_host_of(graph), TW_RT_WRONG_PASS, id, context->pass->name);
    tw_rt_selection selection;
    const tw_result result = tell(graph->build, graph->plan, pipeline->request, NULL, &selection);
    return result ? result : TW_RESULT_MISSING_VARIANT;
}

// ---- SPIR-V for the application's own pipelines ----

// One allocation, which a tw_shader_code's `specialization` points to the start of.
typedef struct loaded_code {
    tw_rt_specialization specialization;
    uint32_t words[];
} loaded_code;

static tw_result copy_code(tw_rt_build *build, const tw_rt_selection *selection, uint32_t module,
                           tw_shader_code *code) {
    const size_t bytes = build->pack->modules.items[module].word_count * sizeof(uint32_t);
    const uint32_t *words;
    TW_RT_TRY(tw_rt_decode(build, module, &words));
    loaded_code *loaded = tw_rt_allocate(tw_rt_host_of(build->graph), 1, sizeof *loaded + bytes);
    if (!loaded)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    tw_rt_specialize(build->pack, selection, &loaded->specialization);
    code->specialization = &loaded->specialization.info;
    code->words = memcpy(loaded->words, words, bytes);
    code->bytes = bytes;
    return TW_RESULT_OK;
}

static uint32_t module_of(const tw_packed_variant *variant, VkShaderStageFlagBits stage) {
    if (stage == VK_SHADER_STAGE_VERTEX_BIT)
        return variant->modules[TW_PACKED_VERTEX];
    if (stage == VK_SHADER_STAGE_FRAGMENT_BIT)
        return variant->modules[TW_PACKED_FRAGMENT];
    return stage == VK_SHADER_STAGE_COMPUTE_BIT ? variant->modules[TW_PACKED_COMPUTE]
                                                : TW_PACKED_NONE;
}

tw_result tw_graph_load_code(tw_graph *graph, const tw_pipeline_desc *desc, tw_shader_code *code) {
    const tw_rt_host *host = tw_rt_host_of(graph);
    tw_pipeline_desc wanted;
    tw_shader_code ours;
    TW_RT_TRY(tw_rt_read_struct(host, &wanted, sizeof wanted, desc, "tw_pipeline_desc"));
    TW_RT_TRY(tw_rt_read_struct(host, &ours, sizeof ours, code, "tw_shader_code"));
    const bool covers_by_alpha = wanted.alpha_to_coverage;
    wanted = (tw_pipeline_desc){0,
                                wanted.pass,
                                wanted.shader,
                                wanted.keywords,
                                wanted.choice_count,
                                wanted.choices,
                                wanted.sweep};
    tw_rt_request request;
    TW_RT_TRY(tw_rt_make_request(host, &wanted, &request));
    request.code_only = true;
    const tw_rt_pipeline *pipeline;
    bool is_new;
    tw_rt_selection selection;
    const tw_rt_plan *plan = graph->build->plans;
    if (wanted.pass)
        plan = ours.form ? tw_rt_plan_of_form(graph->build, wanted.pass, ours.form) : graph->plan;
    if (!plan)
        return tw_rt_fail(host, TW_RT_BAD_ARGUMENT, "`form` is not one of the pass's forms");
    TW_RT_TRY(
        enter(graph->build, &request, (entry_rules){true, wanted.keywords}, &pipeline, &is_new));
    TW_RT_TRY(tell(graph->build, plan, &request, wanted.keywords, &selection));

    const tw_packed_variant variant =
        tw_rt_choose_twin(selection.variant, covers_by_alpha || selection.variant->outputs & 1);
    ours = (tw_shader_code){.stage = ours.stage,
                            .form = ours.form,
                            .vertex_locations = variant.inputs,
                            .color_outputs = variant.outputs};
    const uint32_t module = module_of(&variant, ours.stage);
    if (module != TW_PACKED_NONE) {
        tw_rt_acquire(&graph->pipeline_lock);
        const tw_result result = copy_code(graph->build, &selection, module, &ours);
        tw_rt_release(&graph->pipeline_lock);
        TW_RT_TRY(result);
    }
    return tw_rt_write_struct(host, code, &ours, sizeof ours, "tw_shader_code");
}

void tw_graph_free_code(tw_graph *graph, tw_shader_code *code) {
    tw_rt_free(tw_rt_host_of(graph), (void *)code->specialization);
    code->specialization = NULL;
    code->words = NULL;
}
