// Making a build: what holds under every setting, and then its first plans and its pipelines.
#include "runtime/build.h"

#include "runtime/held_plans.h"
#include "runtime/pipelines/layouts.h"
#include "runtime/pipelines/pass_sets.h"
#include "runtime/pipelines/pipelines.h"
#include "runtime/pipelines/prepare_blits.h"
#include "runtime/plan.h"
#include "runtime/prepare.h"
#include "runtime/resources/fusion_blocks.h"
#include "runtime/resources/given_sizes.h"
#include "runtime/resources/imports.h"
#include "runtime/resources/lanes.h"
#include "runtime/resources/plan_resources.h"
#include "runtime/resources/sizes.h"
#include "runtime/resources/stand_ins.h"
#include "runtime/resources/turning.h"
#include "runtime/settings.h"
#include "runtime/values.h"

static tw_result survey_resources(tw_rt_build *build) {
    const tw_packed *pack = build->pack;
    if (!TW_RT_NEW(build->arena, build->stored, pack->plans.count) ||
        !TW_RT_NEW(build->arena, build->resources, pack->resources.count) ||
        !TW_RT_NEW(build->arena, build->bounds, pack->resource_names.count))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    for (uint32_t i = 0; i < pack->plans.count; i++) {
        tw_rt_plan *plan = &build->stored[i];
        *plan = (tw_rt_plan){build->arena, pack, &pack->plans.items[i],
                             build->fit.refusals[i] != TW_RESULT_OK || tw_rt_is_spare(build, i)};
        if (tw_rt_is_piece_of_pass(pack, plan->packed))
            continue;
        plan->resources = build->resources + build->resource_count;
        build->resource_count += plan->packed->resources.count;
        TW_RT_TRY(tw_rt_prepare_resources(build, plan));
    }
    tw_rt_find_async_buffers(build);
    return tw_rt_survey_transfers(build);
}

static tw_result fill_build(tw_rt_build *build, const tw_rt_build *old, const char *options) {
    const tw_packed *pack = build->pack;
    if (!TW_RT_NEW(build->arena, build->forms, pack->pass_names.count))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    TW_RT_TRY(tw_rt_start_settings(build, old, options));
    TW_RT_TRY(tw_rt_start_values(build, old));
    TW_RT_TRY(survey_resources(build));
    TW_RT_TRY(tw_rt_start_given_sizes(build, old));
    if (old)
        tw_rt_carry_imports(build, old);
    TW_RT_TRY(tw_rt_create_scale_block(build));
    TW_RT_TRY(tw_rt_create_fusion_blocks(build));
    TW_RT_TRY(tw_rt_prepare_shaders(build));
    TW_RT_TRY(tw_rt_start_plans(build, old));
    for (uint32_t i = 0; build->serves_all && i < pack->plans.count; i++) {
        if (!build->stored[i].refused)
            TW_RT_TRY(tw_rt_keep_forms_of(build, &build->stored[i]));
    }
    return tw_rt_start_pipelines(build, old);
}

tw_result tw_rt_create_build(tw_graph *graph, const tw_pack *pack, const tw_output_desc *output,
                             const tw_rt_build *old, const char *options, tw_rt_build **made) {
    tw_rt_arena *arena = tw_rt_arena_create(&graph->device, graph->submitted);
    tw_rt_build *build = NULL;
    if (!arena || !TW_RT_NEW(arena, build, 1)) {
        tw_rt_arena_destroy(arena);
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    }
    build->graph = graph;
    build->arena = arena;
    build->public_pack = pack;
    build->pack = build->decoder.pack = &pack->tables;
    build->output_format = output->format;
    build->turn = tw_rt_turn_of(output);
    build->serves_all =
        !tw_packed_has_pieces(build->pack) && !(graph->desc.flags & TW_GRAPH_ONE_PLAN);
    build->side_for_mips = tw_rt_side_for_mips(build->pack, NULL);

    const tw_result result = fill_build(build, old, options);
    if (result == TW_RESULT_OK)
        *made = build;
    else
        tw_rt_arena_destroy(tw_rt_close_build(build));
    return result;
}

tw_rt_arena *tw_rt_close_build(tw_rt_build *build) {
    tw_rt_close_plans(build);
    tw_packed_decoder_free(&build->decoder);
    return build->arena;
}
