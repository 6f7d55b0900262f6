#include "variants/builder/results.h"

#include "support/sort.h"
#include "variants/builder/checks.h"
#include "variants/builder/constants.h"
#include "variants/builder/keyword_costs.h"
#include "variants/link/edits.h"
#include "variants/link/layout.h"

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
    tw_stable_sort(rows, selection->variants.count, sizeof *rows, compare_rows);
    return rows;
}

static void number_module(tw_arena *arena, tw_build *build, tw_compiled *compiled) {
    if (compiled->number != TW_NONE)
        return;
    compiled->number = build->modules.count;
    *TW_PUSH(arena, &build->modules) = compiled->module;
}

static uint32_t location_mask(const tw_linkage *linkage, tw_stage stage, const tw_global *global) {
    return (uint32_t)((((uint64_t)1 << global->locations) - 1)
                      << tw_slot_of(linkage, stage, global));
}

static void describe_stage(tw_build *build, const tw_linkage *linkage, const tw_instance *instance,
                           tw_stage stage, tw_variant *variant) {
    const tw_reflection *reflection = tw_instance_reflection(instance, stage);
    variant->modules[stage] = reflection ? instance->jobs[stage]->compiled->number : TW_NONE;
    build->statistics.stages += reflection != NULL;
    for (uint32_t i = 0; reflection && i < reflection->globals.count; i++) {
        const tw_global *global = &reflection->globals.items[i];
        if (stage == TW_VERTEX && tw_is_live(linkage, stage, global, TW_GLOBAL_INPUT))
            variant->vertex_inputs |= location_mask(linkage, stage, global);
        if (stage == TW_FRAGMENT && global->kind == TW_GLOBAL_OUTPUT &&
            tw_keeps_output(linkage, global))
            variant->color_outputs |= location_mask(linkage, stage, global);
        if (tw_is_live(linkage, stage, global, TW_GLOBAL_DESCRIPTOR) &&
            global->access & TW_ACCESS_WRITABLE)
            variant->storing_stages |= tw_stages[stage].shader_bit;
    }
}

static tw_variant describe_variant(tw_arena *arena, tw_build *build, const tw_request *request,
                                   const tw_instance *instance, const uint32_t *values) {
    tw_variant variant = {values};
    tw_linkage linkage = tw_linkage_of(request, instance);
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
        describe_stage(build, &linkage, instance, stage, &variant);
    const tw_stage dispatched = tw_dispatched_stage(&variant);
    if (dispatched != TW_STAGE_COUNT) {
        const tw_reflection *reflection = tw_instance_reflection(instance, dispatched);
        memcpy(variant.local_size, reflection->local_size, sizeof variant.local_size);
        variant.shared_bytes = reflection->shared_bytes;
    }
    if (instance->other_alpha) {
        tw_variant other = describe_variant(arena, build, request, instance->other_alpha, values);
        variant.other_alpha = tw_copy(arena, &other, sizeof other);
    }
    return variant;
}

static void fill_set(const tw_build_context *context, tw_build *build, const tw_request *request,
                     const row *rows, const tw_built_shader *built) {
    tw_arena *arena = context->arena;
    const tw_selection *selection = request->selection;
    tw_variant_set *set = &build->sets.items[request->set];
    // Growing the list would leave its old copies in the arena.
    set->variants.capacity = selection->variants.count;
    set->variants.items = TW_NEW(arena, tw_variant, selection->variants.count);
    for (uint32_t i = 0; i < selection->variants.count; i++)
        *TW_PUSH(arena, &set->variants) =
            describe_variant(arena, build, request, rows[i].instance, rows[i].values);
    build->statistics.variants += selection->variants.count;
    tw_list_exclusions(context, built, selection, set);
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
                for (const tw_instance *form = &request->instances[i]; form;
                     form = form->other_alpha)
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

static bool merge_stage(tw_checker *checker, const tw_request *request, const tw_instance *instance,
                        tw_stage stage, tw_built_shader *built) {
    const tw_build_context *context = checker->context;
    const tw_unit *unit = instance->units[stage];
    // A keyword that is baked here keeps its id, which another stage may know by another name.
    const tw_reflection *declared = (unit->unbaked ? unit->unbaked : unit)->parsed->reflection;
    if (!tw_merge_constants(context, request->selection->shader, stage, declared, built))
        return false;
    tw_linkage linkage = tw_linkage_of(request, instance);
    const tw_failure *failure = tw_locate_failure(
        checker, instance, tw_merge_layout(context->arena, &linkage, stage, &built->layout));
    if (failure)
        tw_report_hint(context->diagnostics, failure->at, failure->hint, TW_ERROR, failure->id,
                       "%s", failure->text);
    return !failure;
}

// Adds what a request's modules use to its shader's layout and specialization constants.
static bool merge_request(tw_checker *checker, const tw_request *request, tw_built_shader *built) {
    for (uint32_t variant = 0; variant < request->selection->variants.count; variant++)
        for (const tw_instance *form = &request->instances[variant]; form; form = form->other_alpha)
            for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
                if (form->units[stage] && !merge_stage(checker, request, form, stage, built))
                    return false;
    return true;
}

static bool collect_shader(tw_checker *checker, tw_build *build, tw_requests sets,
                           tw_shader_group *group, uint32_t index) {
    tw_arena *arena = checker->context->arena;
    tw_requests requests = tw_requests_of(arena, sets, group->built.name);
    row **rows = TW_NEW(arena, row *, requests.count);
    for (uint32_t r = 0; r < requests.count; r++) {
        if (!merge_request(checker, requests.items[r], &group->built))
            return false;
        rows[r] = sorted_rows(arena, requests.items[r], &group->built);
    }
    // Neighbouring variants of one stage are the most alike.
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
        for (uint32_t r = 0; r < requests.count; r++)
            for (uint32_t i = 0; requests.items[r]->inputs[stage] &&
                                 i < requests.items[r]->selection->variants.count;
                 i++)
                for (const tw_instance *form = rows[r][i].instance; form; form = form->other_alpha)
                    number_module(arena, build, form->jobs[stage]->compiled);
    for (uint32_t r = 0; r < requests.count; r++) {
        build->sets.items[requests.items[r]->set].shader = index;
        fill_set(checker->context, build, requests.items[r], rows[r], &group->built);
    }
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        const char **path = &group->built.paths[stage];
        *path = group->built.declaration->paths[stage];
        for (uint32_t r = 0; r < requests.count && !*path; r++)
            *path = requests.items[r]->selection->shader->paths[stage];
        group->built.includes[stage] = list_includes(arena, requests, stage);
    }
    list_own_modules(arena, build, requests, &group->built);
    tw_measure_keywords(build, requests, group);
    *TW_PUSH(arena, &build->shaders) = group->built;
    return true;
}

bool tw_collect_results(tw_checker *checker, tw_requests sets, tw_shader_groups groups,
                        tw_build *build) {
    for (uint32_t i = 0; i < sets.count; i++)
        TW_PUSH(checker->context->arena, &build->sets)->shader = TW_NONE;
    bool valid = true;
    for (uint32_t i = 0; i < groups.count; i++)
        valid &= collect_shader(checker, build, sets, &groups.items[i], i);
    tw_build_statistics *statistics = &build->statistics;
    // Work on a form or an alternative that was then left out counts as a stage too.
    uint32_t worked = statistics->compiled + statistics->cached;
    statistics->stages = statistics->stages > worked ? statistics->stages : worked;
    statistics->shared = statistics->stages - worked;
    return valid;
}
