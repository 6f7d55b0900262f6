// Checking the sizes that the application gives, and taking them up.
#include "runtime/resources/given_sizes.h"

#include "runtime/device/formats.h"
#include "runtime/resources/backings.h"
#include "runtime/resources/refit.h"
#include "runtime/resources/viewports.h"

static void bound_buffers(const tw_rt_build *build, const tw_packed_plan *plan,
                          const tw_packed_pass *pass) {
    const tw_packed *pack = build->pack;
    for (uint32_t i = 0; i < pass->uses.count; i++) {
        const tw_packed_use *use = TW_PACKED_AT(pack, uses, pass->uses) + i;
        if (use->part.resource == TW_PACKED_NONE)
            continue;
        const tw_packed_resource *resource =
            TW_PACKED_AT(pack, resources, plan->resources) + use->part.resource;
        // A piece doesn't say whether the size has a rule.
        if (!tw_rt_is_buffer(resource) ||
            !(tw_packed_has_pieces(pack) || tw_packed_rule_of(pack, &resource->size)))
            continue;
        tw_rt_buffer_bounds *bounds = &build->bounds[resource->declared];
        if (use->kind == TW_PACKED_USE_INDIRECT && pass->dispatch == TW_PACKED_DISPATCH_INDIRECT)
            bounds->least_bytes = tw_rt_max(bounds->least_bytes, sizeof(VkDispatchIndirectCommand));
        if (use->binding == TW_PACKED_NONE)
            continue;
        const tw_packed_binding *binding =
            TW_PACKED_AT(pack, bindings, pass->bindings) + use->binding;
        bounds->least_bytes = tw_rt_max(bounds->least_bytes, binding->block_bytes);
        bounds->is_uniform |= binding->kind == TW_PACKED_BINDING_UNIFORM_BUFFER;
        bounds->is_storage |= binding->kind == TW_PACKED_BINDING_STORAGE_BUFFER;
    }
}

static void note_source(const tw_rt_build *build, const tw_rt_resource *resource) {
    const uint32_t source = tw_rt_size_source(resource);
    if (source == TW_PACKED_NONE)
        return;
    tw_rt_given_size *given = &build->given[source];
    const bool imported = resource->packed->role == TW_PACKED_ROLE_IMPORTED;
    given->has_followers |= !imported;
    given->sizes_imports |= imported && !tw_rt_is_resizable(resource);
    if (tw_rt_is_resizable(resource) && (imported || !given->resource))
        given->resource = resource;
}

static void survey_plan(const tw_rt_build *build, const tw_rt_plan *plan) {
    const tw_packed *pack = build->pack;
    for (uint32_t s = 0; s < plan->packed->steps.count && !plan->refused; s++) {
        const tw_packed_range passes = TW_PACKED_AT(pack, steps, plan->packed->steps)[s].passes;
        for (uint32_t p = 0; p < passes.count; p++)
            bound_buffers(build, plan->packed, TW_PACKED_AT(pack, passes, passes) + p);
    }
}

static bool suits(const tw_rt_build *build, const tw_rt_resource *resource, VkExtent3D extent) {
    return tw_rt_check_given_size(NULL, build, resource, 4ull * extent.width, &extent) ==
           TW_RESULT_OK;
}

static void carry_sizes(tw_rt_build *build, const tw_rt_build *old) {
    for (uint32_t i = 0; i < old->pack->resource_names.count; i++) {
        const tw_rt_given_size *was = &old->given[i];
        const uint32_t name =
            tw_packed_find_resource_name(build->pack, old->pack->resource_names.items[i].id);
        tw_rt_given_size *given = name == TW_PACKED_NONE ? NULL : &build->given[name];
        if (!given || !given->resource || !was->resource ||
            tw_rt_is_buffer(given->resource->packed) != tw_rt_is_buffer(was->resource->packed) ||
            !suits(build, given->resource, was->wanted))
            continue;
        given->wanted = was->wanted;
        if (suits(build, given->resource, was->current))
            given->current = was->current;
        build->sizes_pending = true;
    }
}

tw_result tw_rt_start_given_sizes(tw_rt_build *build, const tw_rt_build *old) {
    const tw_packed *pack = build->pack;
    if (!TW_RT_NEW(build->arena, build->given, pack->resource_names.count))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    for (uint32_t i = 0; i < build->resource_count; i++)
        note_source(build, &build->resources[i]);
    for (uint32_t i = 0; pack->size_rules.count && i < pack->plans.count; i++)
        survey_plan(build, &build->stored[i]);
    if (old)
        carry_sizes(build, old);
    return TW_RESULT_OK;
}

tw_result tw_rt_check_given_size(const tw_rt_host *listener, const tw_rt_build *build,
                                 const tw_rt_resource *resource, VkDeviceSize bytes,
                                 VkExtent3D *extent) {
    const tw_rt_adapter *adapter = &build->graph->device.adapter;
    const tw_packed_resource *packed = resource->packed;
    if (tw_rt_is_buffer(packed)) {
        const VkDeviceSize least = tw_rt_round_up(tw_rt_max(resource->bounds->least_bytes, 4), 4);
        if (bytes < least || bytes % 4 || bytes / 4 > UINT32_MAX)
            return tw_rt_fail(listener, TW_RT_BAD_BYTES, resource->name, (unsigned long long)bytes,
                              (unsigned long long)least);
        *extent = (VkExtent3D){(uint32_t)(bytes / 4), 1, 1};
        return tw_rt_check_buffer_bytes(listener, adapter, resource, bytes);
    }
    extent->depth = tw_rt_max(extent->depth, 1);
    const char *need = NULL;
    if (!extent->width || !extent->height)
        need = "its `extent`, since it is resizable";
    else if (packed->type == TW_PACKED_IMAGE_CUBE && extent->width != extent->height)
        need = "a square `extent`, since it is a cube";
    else if (packed->type != TW_PACKED_IMAGE_3D && extent->depth > 1)
        need = "a depth of 1, since it is not 3D";
    if (need)
        return tw_rt_fail(listener, TW_RT_BAD_IMPORT, resource->name, need);
    return tw_rt_check_extent(listener, adapter, resource->name, packed, *extent);
}

tw_result tw_graph_set_buffer_size(tw_graph *graph, tw_resource_id resource, VkDeviceSize bytes) {
    TW_RT_NEED(graph);
    const tw_rt_host *host = tw_rt_host_of(graph);
    tw_rt_build *build = graph->build;
    uint32_t name;
    TW_RT_TRY(tw_rt_require_id(host, build->public_pack, TW_ID_RESOURCE, resource, &name));
    tw_rt_given_size *given = &build->given[name];
    if (!given->resource || !tw_rt_is_buffer(given->resource->packed) ||
        given->resource->packed->role == TW_PACKED_ROLE_IMPORTED)
        return tw_rt_fail(host, TW_RT_NOT_RESIZABLE, tw_rt_resource_name(build->pack, name));
    VkExtent3D words;
    TW_RT_TRY(tw_rt_check_given_size(host, build, given->resource, bytes, &words));
    given->wanted = words;
    build->sizes_pending = true;
    return TW_RESULT_OK;
}

void tw_rt_note_current_size(tw_graph *graph, tw_rt_given_size *given) {
    tw_rt_acquire(&graph->device.lock);
    given->current = given->wanted;
    tw_rt_release(&graph->device.lock);
}

void tw_rt_apply_given_size(tw_graph *graph, uint32_t name) {
    tw_rt_given_size *given = &graph->build->given[name];
    tw_rt_note_current_size(graph, given);
    graph->import_stamp++;
    tw_rt_lay_out_plan(graph);
    if (!given->has_followers)
        return;
    graph->objects_need_resize = true;
    graph->stamp++;
    graph->frame.generation++;
    for (uint32_t i = 0; i < graph->plan->packed->resources.count; i++) {
        const tw_rt_placement *placement = &graph->placements[i];
        if (placement->full && !graph->temporaries_need_resize)
            graph->temporaries_need_resize = !tw_rt_backing_serves(
                &graph->plan->resources[i], placement->backing, placement->extent);
    }
}

void tw_rt_apply_given_sizes(tw_graph *graph) {
    tw_rt_build *build = graph->build;
    for (uint32_t name = 0; name < build->pack->resource_names.count; name++) {
        if (!tw_rt_same_extent(build->given[name].wanted, build->given[name].current))
            tw_rt_apply_given_size(graph, name);
    }
    build->sizes_pending = false;
}
