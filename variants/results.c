#include "variants/results.h"

#include "variants/checks.h"
#include "variants/inputs.h"
#include "variants/link.h"
#include "variants/slots.h"

#include <stdlib.h>
#include <string.h>

// A variant, with its values in the merged keywords' terms.
typedef struct row {
    const uint32_t *values;
    uint32_t count;
    const tw_instance *instance;
} row;

static int compare_rows(const void *left, const void *right) {
    const row *a = left, *b = right;
    for (uint32_t i = 0; i < a->count; i++)
        if (a->values[i] != b->values[i])
            return a->values[i] < b->values[i] ? -1 : 1;
    return 0;
}

static row *sorted_rows(tw_arena *arena, const tw_request *request, const tw_built_shader *built) {
    const tw_selection *selection = request->selection;
    row *rows = TW_NEW(arena, row, selection->variants.count + 1);
    for (uint32_t i = 0; i < selection->variants.count; i++)
        rows[i] =
            (row){tw_merge_row(arena, built, selection->shader, selection->variants.items[i], 0),
                  built->keywords.count, &request->instances[i]};
    qsort(rows, selection->variants.count, sizeof *rows, compare_rows);
    return rows;
}

static void number_module(tw_arena *arena, tw_build *build, tw_compiled *compiled) {
    if (compiled->number != TW_NONE)
        return;
    compiled->number = build->modules.count;
    *TW_PUSH(arena, &build->modules) = compiled->module;
}

static uint32_t location_mask(const tw_request *request, tw_stage stage, const tw_global *global) {
    return (uint32_t)((((uint64_t)1 << global->locations) - 1)
                      << tw_slot_of(request, stage, global));
}

static void describe_stage(tw_build *build, const tw_request *request, const tw_instance *instance,
                           tw_stage stage, tw_variant *variant) {
    const tw_reflection *reflection = tw_instance_reflection(instance, stage);
    variant->modules[stage] = reflection ? instance->jobs[stage]->compiled->number : TW_NONE;
    build->statistics.stages += reflection != NULL;
    for (uint32_t i = 0; reflection && i < reflection->globals.count; i++) {
        const tw_global *global = &reflection->globals.items[i];
        if (stage == TW_VERTEX && tw_is_live(instance, stage, global, TW_GLOBAL_INPUT))
            variant->vertex_inputs |= location_mask(request, stage, global);
        if (stage == TW_FRAGMENT && global->kind == TW_GLOBAL_OUTPUT &&
            tw_keeps_output(request, instance, global))
            variant->color_outputs |= location_mask(request, stage, global);
        if (tw_is_live(instance, stage, global, TW_GLOBAL_DESCRIPTOR) &&
            global->access & TW_ACCESS_WRITABLE)
            build->storing_stages |= tw_stages[stage].shader_bit;
    }
}

static tw_variant describe_variant(tw_arena *arena, tw_build *build, const tw_request *request,
                                   const tw_instance *instance, const uint32_t *values) {
    tw_variant variant = {values};
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
        describe_stage(build, request, instance, stage, &variant);
    const tw_reflection *compute = tw_instance_reflection(instance, TW_COMPUTE);
    if (compute) {
        memcpy(variant.local_size, compute->local_size, sizeof variant.local_size);
        variant.shared_bytes = compute->shared_bytes;
    }
    if (instance->twin) {
        tw_variant twin = describe_variant(arena, build, request, instance->twin, values);
        variant.twin = tw_copy(arena, &twin, sizeof twin);
    }
    return variant;
}

static void fill_set(tw_builder *builder, tw_build *build, const tw_request *request,
                     const row *rows, const tw_built_shader *built) {
    tw_arena *arena = &builder->arena;
    const tw_selection *selection = request->selection;
    tw_variant_set *set = &build->sets.items[request->set];
    for (uint32_t i = 0; i < selection->variants.count; i++)
        *TW_PUSH(arena, &set->variants) =
            describe_variant(arena, build, request, rows[i].instance, rows[i].values);
    build->statistics.variants += selection->variants.count;
    tw_list_exclusions(builder, built, selection, set);
    set->defaults = tw_merge_row(arena, built, selection->shader,
                                 TW_NEW(arena, uint32_t, selection->shader->keywords.count), 0);
    set->fixed = tw_merge_row(arena, built, selection->shader, selection->fixed, TW_NONE);
    if (selection->pass && selection->pass->action == TW_ACTION_FULLSCREEN)
        set->fullscreen_vertices =
            request->inputs[TW_VERTEX]->built_in ? tw_fullscreen_vertices(request->interface) : 3;
}

static void list_own_modules(tw_arena *arena, const tw_build *build, tw_requests requests,
                             tw_built_shader *built) {
    tw_arena scratch = {0};
    bool *own = TW_NEW(&scratch, bool, build->modules.count);
    for (uint32_t r = 0; r < requests.count; r++)
        for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
            const tw_request *request = requests.items[r];
            if (!request->inputs[stage] || request->inputs[stage]->built_in)
                continue;
            for (uint32_t i = 0; i < request->selection->variants.count; i++)
                for (const tw_instance *form = &request->instances[i]; form; form = form->twin)
                    own[form->jobs[stage]->compiled->number] = true;
        }
    for (uint32_t i = 0; i < build->modules.count; i++)
        if (own[i]) {
            *TW_PUSH(arena, &built->modules) = i;
            built->spirv_bytes += build->modules.items[i].word_count * sizeof(uint32_t);
        }
    tw_arena_free(&scratch);
}

static tw_strings list_includes(tw_arena *arena, tw_requests requests, tw_stage stage) {
    tw_strings paths = {0};
    for (uint32_t r = 0; r < requests.count && !paths.count; r++) {
        const tw_stage_input *input = requests.items[r]->inputs[stage];
        for (uint32_t i = 1; input && !input->built_in && i < input->tree->files.count; i++)
            *TW_PUSH(arena, &paths) = input->tree->files.items[i].path;
    }
    return paths;
}

tw_requests tw_requests_of(tw_builder *builder, const tw_group *group) {
    tw_requests requests = {0};
    for (uint32_t i = 0; i < builder->sets.count; i++)
        if (!strcmp(builder->sets.items[i]->selection->shader->name, group->built.name))
            *TW_PUSH(&builder->arena, &requests) = builder->sets.items[i];
    return requests;
}

static bool collect_shader(tw_builder *builder, tw_build *build, tw_group *group, uint32_t index) {
    tw_arena *arena = &builder->arena;
    tw_requests requests = tw_requests_of(builder, group);
    row **rows = TW_NEW(arena, row *, requests.count);
    for (uint32_t r = 0; r < requests.count; r++) {
        if (!tw_merge_layout(builder, requests.items[r], &group->built))
            return false;
        rows[r] = sorted_rows(arena, requests.items[r], &group->built);
    }
    // Neighbouring variants of one stage are the most alike.
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
        for (uint32_t r = 0; r < requests.count; r++)
            for (uint32_t i = 0; requests.items[r]->inputs[stage] &&
                                 i < requests.items[r]->selection->variants.count;
                 i++)
                for (const tw_instance *form = rows[r][i].instance; form; form = form->twin)
                    number_module(arena, build, form->jobs[stage]->compiled);
    for (uint32_t r = 0; r < requests.count; r++) {
        build->sets.items[requests.items[r]->set].shader = index;
        fill_set(builder, build, requests.items[r], rows[r], &group->built);
    }
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
        group->built.includes[stage] = list_includes(arena, requests, stage);
    list_own_modules(arena, build, requests, &group->built);
    tw_measure_keywords(build, requests, group);
    *TW_PUSH(arena, &build->shaders) = group->built;
    return true;
}

bool tw_collect_results(tw_builder *builder, tw_groups groups, tw_build *build) {
    build->statistics = builder->statistics;
    for (uint32_t i = 0; i < builder->sets.count; i++)
        TW_PUSH(&builder->arena, &build->sets)->shader = TW_NONE;
    bool valid = true;
    for (uint32_t i = 0; i < groups.count; i++)
        valid &= collect_shader(builder, build, &groups.items[i], i);
    tw_build_statistics *statistics = &build->statistics;
    // Work on a twin or an alternative that was then left out counts as a stage too.
    uint32_t worked = statistics->compiled + statistics->cached;
    statistics->stages = statistics->stages > worked ? statistics->stages : worked;
    statistics->shared = statistics->stages - worked;
    return valid;
}
