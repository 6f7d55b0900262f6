#include "runtime/resources/housing.h"

#include "runtime/resources/heap.h"
#include "runtime/resources/sizes.h"
#include "runtime/resources/targets.h"
#include "runtime/state/retire.h"

// No plan is added or freed without the memory lock, though one may stop being held.
static tw_result list_tenants(tw_rt_housing *h) {
    tw_rt_build *build = h->targets->build;
    tw_rt_acquire(&build->graph->plans_lock);
    size_t most = 2;
    for (const tw_rt_plan *plan = build->plans; plan; plan = plan->next)
        most++;
    h->tenants = tw_rt_allocate(tw_rt_host_of(build->graph), most, sizeof *h->tenants);
    for (tw_rt_plan *added = h->added; h->tenants && added; added = added->lowered)
        h->tenants[h->count++].plan = added;
    for (tw_rt_plan *plan = build->plans; h->tenants && plan; plan = plan->next) {
        if (!(h->replaces_current && plan->full->is_released))
            h->tenants[h->count++].plan = plan;
    }
    tw_rt_release(&build->graph->plans_lock);
    return h->tenants ? TW_RESULT_OK : TW_RESULT_OUT_OF_HOST_MEMORY;
}

static tw_result create_images(const tw_rt_housing *h, tw_rt_tenant *tenant) {
    tw_graph *graph = h->targets->build->graph;
    const tw_rt_plan *plan = tenant->plan;
    tw_rt_arena *arena = tw_rt_arena_create(&graph->device, tw_rt_birth(graph, h->in_background));
    if (!arena || !TW_RT_NEW(arena, tenant->made, 1)) {
        tw_rt_arena_destroy(arena);
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    }
    tw_rt_plan_targets *own = tenant->made;
    own->arena = arena;
    if (!TW_RT_NEW(arena, own->placements, plan->packed->resources.count) ||
        !TW_RT_NEW(arena, own->framebuffers, plan->packed->steps.count))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    for (uint32_t i = 0; i < plan->packed->resources.count; i++)
        own->placements[i].extent = tw_rt_full_extent(h->targets, &plan->resources[i]);
    TW_RT_TRY(tw_rt_add_objects(h->targets, plan, h->in_background));
    return tw_rt_create_temporaries(h->targets, plan, own);
}

static void find_needs(const tw_rt_housing *h, tw_rt_heap_needs all[VK_MAX_MEMORY_TYPES]) {
    memset(all, 0, VK_MAX_MEMORY_TYPES * sizeof *all);
    for (uint32_t i = 0; i < h->count; i++) {
        const tw_rt_tenant *tenant = &h->tenants[i];
        const tw_rt_heap_needs *needs =
            tenant->made ? tenant->made->needs : tenant->plan->heap_needs;
        for (uint32_t type = 0; type < VK_MAX_MEMORY_TYPES; type++) {
            if (needs[type].size > all[type].size)
                all[type].size = needs[type].size;
            if (needs[type].alignment > all[type].alignment)
                all[type].alignment = needs[type].alignment;
            all[type].addressed |= needs[type].addressed;
        }
    }
}

static bool suit(const tw_rt_heaps *heaps, const tw_rt_heap_needs *needs) {
    for (uint32_t type = 0; heaps && type < VK_MAX_MEMORY_TYPES; type++) {
        const tw_rt_heap_needs *has = &heaps->needs[type];
        if (needs[type].size != has->size || needs[type].alignment > has->alignment ||
            (needs[type].addressed && !has->addressed))
            return false;
    }
    return heaps != NULL;
}

static tw_rt_heaps *enter_heaps(tw_graph *graph, tw_rt_heaps *heaps) {
    tw_rt_acquire(&graph->plans_lock);
    heaps->users++;
    tw_rt_release(&graph->plans_lock);
    return heaps;
}

static tw_result choose_heaps(tw_rt_housing *h) {
    tw_graph *graph = h->targets->build->graph;
    tw_rt_heap_needs needs[VK_MAX_MEMORY_TYPES];
    find_needs(h, needs);
    if (suit(h->targets->heaps, needs)) {
        h->heaps = enter_heaps(graph, h->targets->heaps);
        return TW_RESULT_OK;
    }
    for (uint32_t i = 0; i < h->count; i++) {
        if (!h->tenants[i].made)
            TW_RT_TRY(create_images(h, &h->tenants[i]));
    }
    find_needs(h, needs);
    return tw_rt_create_heaps(&graph->device, tw_rt_birth(graph, h->in_background), needs,
                              &h->heaps);
}

tw_result tw_rt_house_plans(tw_rt_housing *h) {
    TW_RT_TRY(list_tenants(h));
    for (uint32_t i = 0; i < h->count && h->tenants[i].plan->full == h->added; i++)
        TW_RT_TRY(create_images(h, &h->tenants[i]));
    TW_RT_TRY(choose_heaps(h));
    for (uint32_t i = 0; i < h->count; i++) {
        tw_rt_plan_targets *own = h->tenants[i].made;
        if (!own)
            continue;
        own->heaps = enter_heaps(h->targets->build->graph, h->heaps);
        TW_RT_TRY(tw_rt_bind_temporaries(h->tenants[i].plan, own));
    }
    return TW_RESULT_OK;
}

void tw_rt_commit_housing(tw_rt_housing *h) {
    tw_rt_build *build = h->targets->build;
    tw_rt_acquire(&build->graph->plans_lock);
    for (uint32_t i = 0; i < h->count; i++) {
        tw_rt_plan *plan = h->tenants[i].plan;
        tw_rt_plan_targets *own = h->tenants[i].made;
        if (!own)
            continue;
        memcpy(plan->heap_needs, own->needs, sizeof own->needs);
        h->tenants[i].made = plan->arriving;
        plan->arriving = own;
    }
    tw_rt_heaps *old = h->targets->heaps;
    h->targets->heaps = h->heaps;
    h->heaps = old;
    build->has_news = true;
    tw_rt_release(&build->graph->plans_lock);
}

// Only the thread that steers can tell when frames have finished with them.
static void leave_heaps(tw_rt_build *build, tw_rt_heaps *heaps) {
    tw_rt_acquire(&build->graph->plans_lock);
    tw_rt_arena *arena = tw_rt_leave_heaps(heaps);
    if (arena && heaps->adopted) {
        arena->next_retired = build->abandoned;
        build->abandoned = arena;
        build->has_news = true;
        arena = NULL;
    }
    tw_rt_release(&build->graph->plans_lock);
    tw_rt_arena_destroy(arena);
}

void tw_rt_destroy_plan_targets(tw_rt_build *build, tw_rt_plan_targets *own) {
    if (!own)
        return;
    tw_rt_heaps *heaps = own->heaps;
    tw_rt_arena_destroy(own->arena);
    leave_heaps(build, heaps);
}

void tw_rt_close_housing(tw_rt_housing *h) {
    tw_rt_build *build = h->targets->build;
    for (uint32_t i = 0; i < h->count; i++)
        tw_rt_destroy_plan_targets(build, h->tenants[i].made);
    leave_heaps(build, h->heaps);
    tw_rt_free(tw_rt_host_of(build->graph), h->tenants);
}

void tw_rt_retire_plan_targets(tw_graph *graph, tw_rt_plan_targets *own) {
    if (!own)
        return;
    tw_rt_heaps *heaps = own->heaps;
    tw_rt_retire(graph, own->framebuffers_arena);
    tw_rt_retire(graph, own->bindings_arena);
    tw_rt_retire(graph, own->scaled_arena);
    tw_rt_retire(graph, own->arena);
    tw_rt_retire(graph, tw_rt_leave_heaps(heaps));
}

void tw_rt_adopt_targets(tw_graph *graph, tw_rt_plan *plan) {
    if (!plan->arriving)
        return;
    tw_rt_retire_plan_targets(graph, plan->targets);
    plan->targets = plan->arriving;
    plan->targets->heaps->adopted = true;
    plan->arriving = NULL;
}
