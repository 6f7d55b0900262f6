#include "variants/builder/checks.h"

#include "variants/link/bindings.h"
#include "variants/link/checks.h"
#include "variants/link/primitives.h"
#include "variants/link/varyings.h"

const tw_failure *tw_find_compile_error(tw_checker *checker, const tw_request *request,
                                        const tw_instance *instance) {
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        const tw_parsed *parsed = instance->units[stage] ? instance->units[stage]->parsed : NULL;
        if (!parsed || parsed->reflection)
            continue;
        const tw_stage_input *input = parsed->unit->input;
        tw_shader_use use = tw_use_of(request);
        return parsed->failure
                   ? parsed->failure
                   : input->front_end->explain(checker->context->arena, &use, input, parsed->log);
    }
    return NULL;
}

const tw_failure *tw_find_job_failure(tw_checker *checker, const tw_request *request,
                                      const tw_instance *instance) {
    (void)checker;
    (void)request;
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
        if (instance->jobs[stage] && instance->jobs[stage]->failure)
            return instance->jobs[stage]->failure;
    return NULL;
}

// The front end may have to preprocess the unit again, so its answers are kept.
static tw_location locate_declaration(tw_checker *checker, const tw_unit *unit,
                                      const tw_global *global) {
    const tw_stage_input *input = unit->input;
    tw_hash key = tw_hash_bytes(&global, sizeof(const tw_global *));
    tw_mix_hash(&key, input->tree->exact);
    const tw_location *known = tw_table_find(&checker->located, key);
    if (known)
        return *known;
    tw_arena scratch = {0}, *arena = checker->context->arena;
    tw_compilation compilation = tw_compilation_of(&scratch, unit);
    tw_location at = tw_locate_declaration(&compilation, tw_global_name(global));
    tw_arena_free(&scratch);
    tw_table_add(arena, &checker->located, key, tw_copy(arena, &at, sizeof at));
    return at;
}

const tw_failure *tw_locate_failure(tw_checker *checker, const tw_instance *instance,
                                    const tw_link_failure *failure) {
    if (!failure)
        return NULL;
    const tw_unit *unit = instance->units[failure->stage];
    tw_failure located = failure->failure;
    if (failure->at_atomic && unit->input->front_end->locate_atomic)
        located.at =
            unit->input->front_end->locate_atomic(unit->input, &failure->global->descriptor.block);
    if (!located.at.source)
        located.at = failure->global ? locate_declaration(checker, unit, failure->global)
                                     : tw_tree_location(unit->input->tree);
    return tw_copy(checker->context->arena, &located, sizeof located);
}

const tw_failure *tw_find_pass_fault(tw_checker *checker, const tw_request *request,
                                     const tw_instance *instance) {
    tw_linkage linkage = tw_linkage_of(request, instance);
    const tw_link_failure *failure = tw_check_against_pass(checker->context, &linkage);
    return tw_locate_failure(checker, instance,
                             failure ? failure
                                     : tw_check_primitives(checker->context->arena, &linkage));
}

const tw_failure *tw_find_small_buffer(tw_checker *checker, const tw_request *request,
                                       const tw_instance *instance) {
    tw_linkage linkage = tw_linkage_of(request, instance);
    return tw_locate_failure(checker, instance, tw_check_buffer_sizes(checker->context, &linkage));
}

const tw_failure *tw_find_subpass_input_fault(tw_checker *checker, const tw_request *request,
                                              const tw_instance *instance) {
    tw_linkage linkage = tw_linkage_of(request, instance);
    return tw_locate_failure(checker, instance,
                             tw_check_subpass_inputs(checker->context, &linkage));
}

const tw_failure *tw_find_varying_fault(tw_checker *checker, const tw_request *request,
                                        const tw_instance *instance) {
    tw_linkage linkage = tw_linkage_of(request, instance);
    return tw_locate_failure(checker, instance, tw_check_varyings(checker->context, &linkage));
}
