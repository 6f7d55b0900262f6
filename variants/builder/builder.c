// The driver: each public call is a short list of steps. Work narrows at each level, and each level
// is keyed by content:
//
//     selection  a shader's variants in one pass                                ../select/
//     request    a selection against one interface                              request.h
//     unit       one stage, with values for only the keywords that it mentions  units.h
//     parsed     what a front end made of all units that preprocess alike       units.h
//     job        one run of the optimiser, for all that parse and link alike    jobs.h
//     compiled   a distinct module                                              jobs.h
#include "variants/variants.h"

#include "support/threads.h"
#include "variants/builder/additions.h"
#include "variants/builder/alternatives.h"
#include "variants/builder/bakes.h"
#include "variants/builder/binds.h"
#include "variants/builder/checks.h"
#include "variants/builder/fusion_facts.h"
#include "variants/builder/fusions.h"
#include "variants/builder/linking.h"
#include "variants/builder/results.h"
#include "variants/builder/rolled.h"
#include "variants/builder/sweep_effects.h"
#include "variants/builder/unroll_names.h"
#include "variants/link/bindings.h"
#include "variants/link/facts.h"
#include "variants/select/budget.h"

struct tw_builder {
    tw_arena arena;
    tw_build_options options;
    tw_build_context context;
    tw_workers workers;
    tw_front_ends *front_ends;
    tw_unit_queue units;
    tw_job_queue jobs;
    tw_request_table requests;
    tw_checker checker;
    tw_table selections, counted_frames;
    tw_requests sets; // what is to be built
    tw_program_requests programs;
    tw_table program_numbers;
    tw_fusion_requests fusions;
};

tw_builder *tw_builder_create(tw_diagnostics *diagnostics, const tw_build_options *options) {
    tw_arena arena = {0};
    tw_builder *builder = TW_NEW(&arena, tw_builder, 1);
    builder->arena = arena;
    builder->options = *options;
    builder->options.threads = options->threads ? options->threads : tw_core_count();
    builder->context = (tw_build_context){&builder->arena, diagnostics, &builder->options};
    tw_open_workers(&builder->workers, &builder->context);
    builder->front_ends = tw_open_front_ends(&builder->context);
    builder->units = (tw_unit_queue){&builder->workers};
    builder->jobs = (tw_job_queue){&builder->workers};
    builder->requests = (tw_request_table){&builder->context, builder->front_ends, &builder->units};
    builder->checker = (tw_checker){&builder->context};
    return builder;
}

void tw_builder_destroy(tw_builder *builder) {
    if (!builder)
        return;
    tw_close_front_ends(builder->front_ends);
    tw_close_workers(&builder->workers);
    tw_arena arena = builder->arena; // the builder is in it
    tw_arena_free(&arena);
}

// Equal arguments give the same selection, so its errors are reported once.
static const tw_selection *find_selection(tw_builder *builder, const tw_frame *frame,
                                          uint32_t shader, const tw_pass *pass) {
    tw_hash key = tw_selection_key(frame, shader, pass);
    tw_selection *selection = tw_table_find(&builder->selections, key);
    if (selection)
        return selection;
    selection = tw_start_selection(&builder->context, key, frame, shader, pass);
    tw_table_add(&builder->arena, &builder->selections, key, selection);
    selection->failed = selection->failed ||
                        !tw_check_additions(&builder->context, builder->front_ends, selection) ||
                        !tw_choose_variants(&builder->context, selection);
    return selection;
}

static tw_request *find_request(tw_builder *builder, const tw_frame *frame, uint32_t shader,
                                const tw_pass *pass, const tw_pass_interface *interface) {
    const tw_selection *selection = find_selection(builder, frame, shader, pass);
    return tw_find_request(&builder->requests, tw_request_key(selection, interface), selection,
                           interface);
}

// Groups the selections, unless one has failed or they are over a budget.
static bool count_variants(tw_builder *builder, tw_selections selections,
                           tw_shader_groups *groups) {
    for (uint32_t i = 0; i < selections.count; i++)
        if (selections.items[i]->failed)
            return false;
    *groups = tw_group_selections(&builder->arena, selections);
    return tw_check_counts(&builder->context, *groups);
}

// A scan compiles, so the counts of all the frame's passes are checked before the first.
static bool count_frame(tw_builder *builder, const tw_frame *frame) {
    tw_hash key = tw_hash_bytes(&frame, sizeof frame);
    bool *within = tw_table_find(&builder->counted_frames, key);
    if (within)
        return *within;
    tw_selections selections = {0};
    TW_EACH (const tw_pass, pass, frame->passes)
        for (uint32_t i = 0; i < pass->shaders.count; i++)
            *TW_PUSH(&builder->arena, &selections) =
                find_selection(builder, frame, pass->shaders.items[i], pass);
    within = TW_NEW(&builder->arena, bool, 1);
    tw_table_add(&builder->arena, &builder->counted_frames, key, within);
    return *within = count_variants(builder, selections, &(tw_shader_groups){0});
}

static bool compile_requests(tw_builder *builder, tw_requests requests) {
    tw_requests prepared = {0};
    for (uint32_t i = 0; i < requests.count; i++)
        if (!requests.items[i]->selection->failed &&
            tw_prepare_request(&builder->requests, requests.items[i]))
            *TW_PUSH(&builder->arena, &prepared) = requests.items[i];
    tw_compile_units(&builder->units);
    if (!tw_check_requests(&builder->checker, prepared, tw_find_compile_error))
        return false;
    for (uint32_t i = 0; i < prepared.count; i++)
        tw_queue_bakes(&builder->units, prepared.items[i]);
    tw_compile_units(&builder->units);
    return tw_check_requests(&builder->checker, prepared, tw_find_compile_error) &&
           prepared.count == requests.count;
}

typedef struct variant_cursor {
    tw_requests requests;
    uint32_t request, variant;
} variant_cursor;

static bool next_variant(void *context, tw_linkage *linkage) {
    variant_cursor *at = context;
    for (; at->request < at->requests.count; at->request++, at->variant = 0) {
        const tw_request *request = at->requests.items[at->request];
        if (at->variant < request->selection->variants.count) {
            *linkage = tw_linkage_of(request, &request->instances[at->variant++]);
            return true;
        }
    }
    return false;
}

bool tw_builder_scan(void *context, const tw_frame *frame, const tw_pass *pass,
                     const tw_pass_interface *interface, tw_pass_facts *facts) {
    tw_builder *builder = context;
    if (!count_frame(builder, frame) || !tw_check_indirect_size(&builder->context, frame, pass))
        return false;
    tw_requests requests = {0};
    for (uint32_t i = 0; i < pass->shaders.count; i++)
        *TW_PUSH(&builder->arena, &requests) =
            find_request(builder, frame, pass->shaders.items[i], pass, interface);
    if (!compile_requests(builder, requests) ||
        !tw_check_binds(&builder->context, requests, interface))
        return false;
    for (uint32_t i = 0; i < requests.count; i++)
        tw_assign_request_slots(&builder->arena, (tw_requests){&requests.items[i], 1});
    if (!tw_check_requests(&builder->checker, requests, tw_find_pass_fault) ||
        !tw_check_requests(&builder->checker, requests, tw_find_small_buffer))
        return false;
    facts->effects = tw_find_sweep_effects(&builder->arena, frame, pass, requests);
    tw_program_requests programs = {0};
    for (uint32_t i = 0; i < requests.count; i++)
        *TW_PUSH(&builder->arena, &programs) = (tw_program_request){requests.items[i], interface};
    tw_requests alternatives =
        tw_compile_alternatives(&builder->requests, &builder->checker, programs);
    for (uint32_t i = 0; i < alternatives.count; i++)
        *TW_PUSH(&builder->arena, &requests) = alternatives.items[i];
    tw_gather_facts(next_variant, &(variant_cursor){requests}, interface, facts);
    tw_find_fusion_facts(&builder->workers, pass, requests, facts);
    return true;
}

static uint32_t add_set(tw_builder *builder, tw_request *request) {
    if (request->set == TW_NONE) {
        request->set = builder->sets.count;
        *TW_PUSH(&builder->arena, &builder->sets) = request;
    }
    return request->set;
}

uint32_t tw_builder_request(tw_builder *builder, const tw_frame *frame, uint32_t shader,
                            const tw_pass *pass, const tw_pass_interface *interface) {
    return add_set(builder, find_request(builder, frame, shader, pass, interface));
}

uint32_t tw_builder_request_pass_program(tw_builder *builder, const tw_frame *frame,
                                         uint32_t shader, const tw_pass *pass,
                                         const tw_pass_interface *interface) {
    uint32_t set = tw_builder_request(builder, frame, shader, pass, interface);
    tw_hash key = tw_hash_bytes(&set, sizeof set);
    for (uint32_t i = 0; i < interface->outputs.count; i++) {
        const tw_possible_formats *possible = &interface->outputs.items[i].possible;
        tw_mix_number(&key, possible->any);
        tw_mix_bytes(&key, possible->bits, sizeof possible->bits);
    }
    for (uint32_t i = 0; i < interface->bindings.count; i++)
        tw_mix_number(&key, interface->bindings.items[i].bytes);
    const uint32_t *number = tw_table_find(&builder->program_numbers, key);
    if (!number) {
        number = tw_copy(&builder->arena, &builder->programs.count, sizeof *number);
        tw_table_add(&builder->arena, &builder->program_numbers, key, number);
        *TW_PUSH(&builder->arena, &builder->programs) =
            (tw_program_request){builder->sets.items[set], interface};
    }
    return *number;
}

uint32_t tw_builder_request_fusion(tw_builder *builder, const tw_fusion_recipe *recipe,
                                   const uint32_t *programs, tw_location at) {
    return tw_add_fusion_request(&builder->arena, &builder->fusions,
                                 (tw_fusion_request){recipe, programs, at});
}

const tw_build *tw_builder_build(tw_builder *builder) {
    tw_selections selections = {0};
    for (uint32_t i = 0; i < builder->sets.count; i++)
        *TW_PUSH(&builder->arena, &selections) = builder->sets.items[i]->selection;
    tw_check_used_shaders(&builder->context, selections);
    tw_shader_groups groups = {0};
    if (!count_variants(builder, selections, &groups) || !compile_requests(builder, builder->sets))
        return NULL;
    tw_requests alternatives =
        tw_compile_alternatives(&builder->requests, &builder->checker, builder->programs);
    for (uint32_t i = 0; i < alternatives.count; i++)
        add_set(builder, alternatives.items[i]);
    for (uint32_t i = 0; i < groups.count; i++)
        if (!tw_check_unroll_names(&builder->context, tw_requests_of(&builder->arena, builder->sets,
                                                                     groups.items[i].built.name)))
            return NULL;
    for (uint32_t i = 0; i < groups.count; i++)
        tw_assign_request_slots(&builder->arena, tw_requests_of(&builder->arena, builder->sets,
                                                                groups.items[i].built.name));
    tw_build *build = TW_NEW(&builder->arena, tw_build, 1);
    if (!tw_check_sets(&builder->checker, &builder->sets, tw_find_pass_fault) ||
        !tw_link_sets(&builder->jobs, &builder->checker, &builder->sets))
        return NULL;
    build->statistics = builder->workers.statistics;
    build->is_share = builder->options.shard.count;
    if (build->is_share)
        return build;
    if (!tw_collect_results(&builder->checker, builder->sets, groups, build) ||
        !tw_check_bytes(&builder->context, groups, build))
        return NULL;
    tw_build_rolled_modules(&builder->jobs, builder->sets, build);
    tw_collect_alternatives(&builder->arena, builder->programs, build);
    build->files = tw_files_read(builder->front_ends);
    return tw_build_fusions(&builder->workers, builder->fusions, build) ? build : NULL;
}
