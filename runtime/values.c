// Areas, clear values and dispatch counts that the application sets. A pass takes a value only if
// it can under every setting of the options, so that a switch never loses one. Only a joined plan
// shows whether an area is safe, so with pieces it is the switch that is refused.
#include "runtime/values.h"

#include "runtime/base/options.h"
#include "runtime/held_plans.h"
#include "runtime/resources/clear_values.h"
#include "runtime/resources/sizes.h"
#include "runtime/resources/stand_ins.h"
#include "runtime/resources/viewports.h"
#include "runtime/state/calls.h"

// Fractions that are meant to add up to 1 may come to a little more.
#define LAST_EDGE 1.0001f

#define COUNTED_ON                                                              \
    "the plan counts on it to span all of its attachments. Give it one in the " \
    "description, such as `area: full`"

static void note_refusals(const tw_packed *pack, tw_rt_pass_control *control,
                          const tw_packed_step *step, const tw_packed_pass *pass) {
    if (step->kind != TW_PACKED_STEP_RASTER)
        control->area_refusal = "it has no attachments";
    else if (!pass->has_area && !pass->takes_area && !tw_packed_has_pieces(pack))
        control->area_refusal = COUNTED_ON;
    if (pass->action != TW_PACKED_ACTION_COMPUTE)
        control->groups_refusal = "it has no `compute` shader";
    else if (pass->dispatch == TW_PACKED_DISPATCH_INDIRECT)
        control->groups_refusal = "its dispatch is indirect";
    control->must_write |= pass->covers != 0;
}

tw_result tw_rt_start_values(tw_rt_build *build, const tw_rt_build *old) {
    const tw_packed *pack = build->pack;
    if (!TW_RT_NEW(build->arena, build->given_clears, pack->resource_names.count))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    for (uint32_t i = 0; old && i < old->pack->resource_names.count; i++) {
        const uint32_t name = tw_rt_index_of(build->public_pack, TW_ID_RESOURCE,
                                             old->pack->resource_names.items[i].id);
        if (name != TW_PACKED_NONE)
            build->given_clears[name] = old->given_clears[i];
    }
    for (uint32_t i = 0; i < pack->pass_names.count; i++) {
        build->controls[i].area_refusal = build->controls[i].groups_refusal = NULL;
        build->controls[i].must_write = false;
    }
    for (uint32_t s = 0; s < pack->steps.count; s++) {
        const tw_packed_step *step = &pack->steps.items[s];
        for (uint32_t i = 0; i < step->passes.count; i++) {
            const tw_packed_pass *pass = TW_PACKED_AT(pack, passes, step->passes) + i;
            tw_rt_pass_control *control = &build->controls[pass->name];
            note_refusals(pack, control, step, pass);
            control->has_area &= !control->area_refusal;
        }
    }
    return TW_RESULT_OK;
}

// ---- Areas ----

// What the plan of the current options allows a pass.
typedef struct room {
    bool takes_area;
    // That of its attachments, upright and at the full scale. If that isn't known, the most that it
    // could be.
    VkExtent2D extent;
} room;

// Whether it follows an import whose size the graph has yet to take up.
static bool awaits_size(const tw_rt_build *build, const tw_packed_size *size) {
    const tw_packed_size_rule *rule = tw_packed_rule_of(build->pack, size);
    const tw_rt_given_size *given =
        rule && rule->source != TW_PACKED_NONE ? &build->given[rule->source] : NULL;
    return given && (!given->current.width || !tw_rt_same_extent(given->current, given->wanted));
}

static room room_in(const tw_graph *graph, const tw_packed *pack, const tw_packed_plan *plan,
                    uint32_t name) {
    const uint32_t most = graph->device.adapter.properties.limits.maxImageDimension2D;
    for (uint32_t s = 0; s < plan->steps.count; s++) {
        const tw_packed_step *step = TW_PACKED_AT(pack, steps, plan->steps) + s;
        for (uint32_t i = 0; step->attachments.count && i < step->passes.count; i++) {
            const tw_packed_pass *pass = TW_PACKED_AT(pack, passes, step->passes) + i;
            if (pass->name != name)
                continue;
            const tw_part *part = &TW_PACKED_AT(pack, attachments, step->attachments)->part;
            const tw_packed_size *size =
                &TW_PACKED_AT(pack, resources, plan->resources)[part->resource].size;
            const VkExtent3D extent =
                awaits_size(graph->build, size)
                    ? (VkExtent3D){most, most}
                    : tw_rt_mip_extent(
                          tw_rt_extent_of(graph->build, size, graph->targets->upright, 1),
                          part->mip);
            return (room){pass->has_area || pass->takes_area, {extent.width, extent.height}};
        }
    }
    return (room){true, {most, most}};
}

// A scale may change in any frame, so the plan for lowered scales must take the area too.
static room room_at_any_scale(const tw_graph *graph, const tw_rt_plan *full, uint32_t name) {
    room found = room_in(graph, full->tables, full->packed, name);
    if (full->lowered)
        found.takes_area &=
            room_in(graph, full->lowered->tables, full->lowered->packed, name).takes_area;
    return found;
}

// Only a setting that isn't prepared has its plan looked for.
static tw_result find_room(tw_graph *graph, const uint32_t *values, uint32_t name, room *found) {
    const tw_rt_build *build = graph->build;
    const tw_rt_plan *held = graph->plan;
    const bool is_running = values == build->option_values && !build->switch_waits;
    if (!is_running) {
        tw_rt_write_plan_key(build->pack, values, build->wanted_key);
        tw_rt_acquire(&graph->plans_lock);
        held = tw_rt_find_held_plan(build, build->wanted_key);
    }
    if (held)
        *found = room_at_any_scale(graph, held->full, name);
    if (!is_running)
        tw_rt_release(&graph->plans_lock);
    if (held)
        return TW_RESULT_OK;
    tw_packed_found_plan wanted;
    TW_RT_TRY(tw_rt_find_plan(build, values, false, &wanted));
    *found = room_in(graph, &wanted.tables, wanted.plan, name);
    const bool has_lowered = wanted.plan->full_scales && tw_packed_has_pieces(build->pack);
    tw_packed_found_plan_free(&wanted);
    if (!has_lowered)
        return TW_RESULT_OK;
    TW_RT_TRY(tw_rt_find_plan(build, values, true, &wanted));
    found->takes_area &= room_in(graph, &wanted.tables, wanted.plan, name).takes_area;
    tw_packed_found_plan_free(&wanted);
    return TW_RESULT_OK;
}

tw_result tw_rt_check_areas(tw_graph *graph, const uint32_t *values, bool reports) {
    const tw_rt_build *build = graph->build;
    if (!tw_packed_has_pieces(build->pack))
        return TW_RESULT_OK;
    for (uint32_t name = 0; name < build->pack->pass_names.count; name++) {
        const tw_rt_pass *running = graph->plan->pass_by_name[name];
        if (!build->controls[name].has_area || (running && running->packed->has_area))
            continue;
        room allowed = {true};
        TW_RT_TRY(find_room(graph, values, name, &allowed));
        if (!allowed.takes_area)
            return reports ? tw_rt_fail(tw_rt_host_of(graph), TW_RT_TAKES_NO,
                                        tw_rt_pass_name(build->pack, name),
                                        "area under that setting", COUNTED_ON)
                           : TW_RESULT_INVALID_ARGUMENT;
    }
    return TW_RESULT_OK;
}

static bool fits(int32_t offset, uint32_t length, uint32_t most) {
    return offset >= 0 && length > 0 && (uint64_t)offset + length <= most;
}

static tw_result read_pixels(const tw_graph *graph, uint32_t name, const VkRect2D *given,
                             VkExtent2D most, tw_rt_area *area) {
    const VkExtent2D extent = given->extent;
    const VkOffset2D at = given->offset;
    if (!fits(at.x, extent.width, most.width) || !fits(at.y, extent.height, most.height))
        return tw_rt_fail(tw_rt_host_of(graph), TW_RT_BAD_AREA, at.x, at.y, extent.width,
                          extent.height, tw_rt_pass_name(graph->build->pack, name), most.width,
                          most.height);
    *area = (tw_rt_area){{(uint32_t)at.x, (uint32_t)at.y, extent.width, extent.height}};
    return TW_RESULT_OK;
}

static tw_result read_fractions(const tw_graph *graph, uint32_t name, const float *given,
                                tw_rt_area *area) {
    for (uint32_t axis = 0; axis < 2; axis++) {
        if (!(given[axis] >= 0 && given[axis + 2] > 0 &&
              given[axis] + given[axis + 2] <= LAST_EDGE))
            return tw_rt_fail(tw_rt_host_of(graph), TW_RT_BAD_FRACTIONS, (double)given[0],
                              (double)given[1], (double)given[2], (double)given[3],
                              tw_rt_pass_name(graph->build->pack, name));
    }
    memcpy(area->fractions, given, sizeof area->fractions);
    return TW_RESULT_OK;
}

static tw_result set_area(tw_graph *graph, tw_pass_id id, const VkRect2D *pixels,
                          const float *fractions) {
    const tw_rt_build *build = graph->build;
    uint32_t name;
    TW_RT_TRY(tw_rt_require_id(tw_rt_host_of(graph), build->public_pack, TW_ID_PASS, id, &name));
    tw_rt_pass_control *control = &build->controls[name];
    room allowed = {true};
    if (pixels || fractions)
        TW_RT_TRY(find_room(graph, build->option_values, name, &allowed));
    if ((pixels || fractions) && (control->area_refusal || !allowed.takes_area))
        return tw_rt_fail(tw_rt_host_of(graph), TW_RT_TAKES_NO, tw_rt_pass_name(build->pack, name),
                          "area", control->area_refusal ? control->area_refusal : COUNTED_ON);
    tw_rt_area area = {0};
    if (pixels)
        TW_RT_TRY(read_pixels(graph, name, pixels, allowed.extent, &area));
    if (fractions)
        TW_RT_TRY(read_fractions(graph, name, fractions, &area));
    control->area = area;
    control->has_area = pixels || fractions;
    const tw_rt_pass *pass = graph->plan->pass_by_name[name];
    if (pass)
        tw_rt_lay_out_step(graph, &graph->plan->steps[pass->info.step]);
    return TW_RESULT_OK;
}

tw_result tw_graph_set_area(tw_graph *graph, tw_pass_id pass, const VkRect2D *area) {
    TW_RT_TRY(tw_rt_enter(graph, TW_RT_CHANGING, __func__));
    return tw_rt_leave(graph, TW_RT_CHANGING, set_area(graph, pass, area, NULL));
}

tw_result tw_graph_set_area_fraction(tw_graph *graph, tw_pass_id pass, const float area[4]) {
    TW_RT_TRY(tw_rt_enter(graph, TW_RT_CHANGING, __func__));
    return tw_rt_leave(graph, TW_RT_CHANGING, set_area(graph, pass, NULL, area));
}

// ---- Clear values ----

static tw_result set_clear(tw_graph *graph, tw_resource_id id, const double *values,
                           uint32_t count) {
    const tw_rt_host *host = tw_rt_host_of(graph);
    const tw_rt_build *build = graph->build;
    const tw_packed *pack = build->pack;
    tw_rt_given_clear given = {.count = count};
    uint32_t name;
    TW_RT_TRY(tw_rt_require_id(host, build->public_pack, TW_ID_RESOURCE, id, &name));
    if (count > TW_RT_COUNT(given.channels) || (count && !values))
        return tw_rt_fail(host, TW_RT_BAD_ARGUMENT, "a clear value is from 1 to 4 numbers");
    for (uint32_t i = 0; i < count; i++)
        given.channels[i] = values[i];
    bool has_clear = count == 0;
    for (uint32_t i = 0; count && i < pack->clear_sources.count; i++) {
        if (pack->clear_sources.items[i].name != name)
            continue;
        TW_RT_TRY(tw_rt_check_clear(build, &pack->clear_sources.items[i], &given));
        has_clear = true;
    }
    if (!has_clear)
        return tw_rt_fail(host, TW_RT_NO_CLEAR,
                          tw_packed_text(pack, pack->resource_names.items[name].name),
                          pack->clear_sources.count ? "set that of the resource that it comes from"
                                                    : "compile the pack with this release");
    build->given_clears[name] = given;
    for (uint32_t i = 0; i < graph->plan->packed->steps.count; i++)
        tw_rt_update_clears(graph, &graph->plan->steps[i]);
    return TW_RESULT_OK;
}

tw_result tw_graph_set_clear(tw_graph *graph, tw_resource_id resource, const double *values,
                             uint32_t count) {
    TW_RT_TRY(tw_rt_enter(graph, TW_RT_CHANGING, __func__));
    return tw_rt_leave(graph, TW_RT_CHANGING, set_clear(graph, resource, values, count));
}

// ---- Dispatches ----

static tw_result set_dispatch(tw_graph *graph, tw_pass_id id, const uint32_t *groups) {
    const tw_rt_host *host = tw_rt_host_of(graph);
    const uint32_t *most = graph->device.adapter.properties.limits.maxComputeWorkGroupCount;
    uint32_t name;
    TW_RT_TRY(tw_rt_require_id(host, graph->build->public_pack, TW_ID_PASS, id, &name));
    tw_rt_pass_control *control = &graph->build->controls[name];
    const char *text = tw_rt_pass_name(graph->build->pack, name);
    if (groups && control->groups_refusal)
        return tw_rt_fail(host, TW_RT_TAKES_NO, text, "group counts", control->groups_refusal);
    for (uint32_t i = 0; groups && i < TW_RT_COUNT(control->groups); i++) {
        if (groups[i] > most[i])
            return tw_rt_fail(host, TW_RT_OVER_LIMIT, text, groups[i], "maxComputeWorkGroupCount",
                              most[i]);
        if (groups[i] == 0 && control->must_write)
            return tw_rt_fail(host, TW_RT_TAKES_NO, text, "empty dispatch",
                              "it `covers` what it writes");
    }
    control->has_groups = groups != NULL;
    if (groups)
        memcpy(control->groups, groups, sizeof control->groups);
    return TW_RESULT_OK;
}

tw_result tw_graph_set_dispatch(tw_graph *graph, tw_pass_id pass, const uint32_t groups[3]) {
    TW_RT_TRY(tw_rt_enter(graph, TW_RT_CHANGING, __func__));
    return tw_rt_leave(graph, TW_RT_CHANGING, set_dispatch(graph, pass, groups));
}
