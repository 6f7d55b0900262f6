// A pass's forms. Plans in which one pipeline serves a pass give it the same form, so pipelines are
// compiled for forms, by the runtime or by an engine that makes its own.
#include "runtime/pipelines/forms.h"

#include "runtime/pipelines/passes.h"
#include "runtime/state/graph.h"

#include <string.h>

#define SAME_RECORDS(pack, table, a, b)                                                           \
    ((a).count == (b).count && memcmp(TW_PACKED_AT(pack, table, a), TW_PACKED_AT(pack, table, b), \
                                      (a).count * sizeof *(pack)->table.items) == 0)

static bool same_programs(const tw_packed *pack, tw_packed_range a, tw_packed_range b) {
    bool same = a.count == b.count;
    for (uint32_t i = 0; same && i < a.count; i++) {
        const tw_packed_pass_program *left = TW_PACKED_AT(pack, pass_programs, a) + i;
        const tw_packed_pass_program *right = TW_PACKED_AT(pack, pass_programs, b) + i;
        same = left->program == right->program &&
               SAME_RECORDS(pack, alternatives, left->alternatives, right->alternatives);
    }
    return same;
}

static bool same_sweeps(const tw_packed *pack, tw_packed_range a, tw_packed_range b) {
    bool same = a.count == b.count;
    for (uint32_t i = 0; same && i < a.count; i++) {
        const tw_packed_sweep *left = TW_PACKED_AT(pack, sweeps, a) + i;
        const tw_packed_sweep *right = TW_PACKED_AT(pack, sweeps, b) + i;
        same = left->shader == right->shader && left->state == right->state &&
               SAME_RECORDS(pack, choices, left->choices, right->choices);
    }
    return same;
}

static bool same_attachments(const tw_rt_pass *a, const tw_rt_pass *b) {
    return a->info.render_pass == b->info.render_pass && a->info.subpass == b->info.subpass &&
           a->info.pipeline_flags == b->info.pipeline_flags &&
           a->info.shading_rate == b->info.shading_rate && a->info.samples == b->info.samples &&
           a->info.view_count == b->info.view_count &&
           a->rendering.colorAttachmentCount == b->rendering.colorAttachmentCount &&
           a->rendering.depthAttachmentFormat == b->rendering.depthAttachmentFormat &&
           a->rendering.stencilAttachmentFormat == b->rendering.stencilAttachmentFormat &&
           memcmp(a->color_formats, b->color_formats, sizeof a->color_formats) == 0 &&
           memcmp(a->guest_formats, b->guest_formats, sizeof a->guest_formats) == 0 &&
           memcmp(&a->mapping, &b->mapping, sizeof a->mapping) == 0;
}

// All that tw_rt_limit_state looks at.
static bool same_limits(const tw_rt_pass *a, const tw_rt_pass *b) {
    return a->has_depth == b->has_depth && a->has_stencil == b->has_stencil &&
           a->may_write_depth == b->may_write_depth &&
           a->may_write_stencil == b->may_write_stencil && a->has_colors == b->has_colors &&
           a->integer_colors == b->integer_colors && a->opaque_colors == b->opaque_colors;
}

static bool same_form(const tw_packed *pack, const tw_rt_pass *a, const tw_rt_pass *b) {
    return a->info.action == b->info.action && a->info.bind_point == b->info.bind_point &&
           a->info.set_layout == b->info.set_layout && a->packed->state == b->packed->state &&
           a->packed->fusion == b->packed->fusion && a->turns == b->turns && same_limits(a, b) &&
           same_attachments(a, b) && a->packed->secondary == b->packed->secondary &&
           a->packed->capture == b->packed->capture &&
           same_programs(pack, a->packed->programs, b->packed->programs) &&
           same_sweeps(pack, a->packed->sweeps, b->packed->sweeps);
}

// It points to nothing of the plan's, which may go first.
static tw_result create_form(tw_rt_build *build, const tw_rt_pass *pass, tw_rt_form **made) {
    tw_rt_form *form;
    if (!TW_RT_NEW(build->arena, form, 1))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    form->packed = *pass->packed;
    form->packed.uses = form->packed.gates = (tw_packed_range){0};
    tw_rt_pass *copy = memcpy(&form->pass, pass, sizeof *pass);
    copy->packed = &form->packed;
    copy->plan = NULL;
    copy->form = form;
    copy->samplers = NULL;
    copy->written = NULL;
    copy->context = (tw_pass_context){0};
    if (pass->subpass) {
        form->subpass = *pass->subpass;
        copy->subpass = &form->subpass;
    }
    TW_RT_TRY(tw_rt_link_pass_info(build->arena, build->pack, copy));
    copy->info.form = ++build->graph->last_form;
    *made = form;
    return TW_RESULT_OK;
}

static tw_result find_form(tw_rt_build *build, tw_rt_pass *pass) {
    tw_rt_pass_forms *forms = &build->forms[pass->packed->name];
    tw_rt_form **link = &forms->first;
    while (*link && !same_form(build->pack, &(*link)->pass, pass))
        link = &(*link)->next;
    if (!*link) {
        TW_RT_TRY(create_form(build, pass, link));
        forms->count++;
    }
    pass->form = *link;
    forms->version += pass->form->users++ == 0;
    return TW_RESULT_OK;
}

tw_result tw_rt_find_forms(tw_rt_build *build, tw_rt_plan *plan) {
    tw_result result = TW_RESULT_OK;
    for (uint32_t i = 0; i < plan->pass_count && result == TW_RESULT_OK; i++) {
        tw_rt_acquire(&build->graph->plans_lock);
        result = find_form(build, &plan->passes[i]);
        tw_rt_release(&build->graph->plans_lock);
    }
    return result;
}

void tw_rt_leave_forms(tw_rt_build *build, const tw_rt_plan *plan) {
    tw_rt_acquire(&build->graph->plans_lock);
    for (uint32_t i = 0; i < plan->pass_count; i++) {
        if (plan->passes[i].form)
            plan->passes[i].form->users--;
    }
    tw_rt_release(&build->graph->plans_lock);
}

const tw_rt_form *tw_rt_next_form(const tw_rt_build *build, uint32_t name,
                                  const tw_rt_form *after) {
    tw_rt_acquire(&build->graph->plans_lock);
    const tw_rt_form *form = after ? after->next : build->forms[name].first;
    while (form && !form->users)
        form = form->next;
    tw_rt_release(&build->graph->plans_lock);
    return form;
}

void tw_rt_renew_turned_forms(tw_rt_build *build) {
    tw_rt_acquire(&build->graph->plans_lock);
    for (uint32_t name = 0; name < build->pack->pass_names.count; name++) {
        for (tw_rt_form *form = build->forms[name].first; form; form = form->next) {
            if (form->pass.turns && form->packed.action != TW_PACKED_ACTION_FULLSCREEN)
                form->pass.info.form = ++build->graph->last_form;
        }
    }
    tw_rt_release(&build->graph->plans_lock);
}

const tw_pass_info *tw_graph_pass_form(const tw_graph *graph, tw_pass_id pass, uint32_t index) {
    const uint32_t name =
        graph ? tw_packed_find_pass_name(graph->build->pack, pass) : TW_PACKED_NONE;
    if (name == TW_PACKED_NONE)
        return NULL;
    const tw_rt_form *form = tw_rt_next_form(graph->build, name, NULL);
    for (; form && index > 0; index--)
        form = tw_rt_next_form(graph->build, name, form);
    return form ? &form->pass.info : NULL;
}

const tw_rt_form *tw_rt_current_form(const tw_rt_build *build, tw_pass_id id) {
    const uint32_t name = tw_packed_find_pass_name(build->pack, id);
    return name == TW_PACKED_NONE ? NULL : build->forms[name].current;
}

const tw_rt_form *tw_rt_form_of_number(const tw_rt_build *build, tw_pass_id id, uint32_t number) {
    const uint32_t name = tw_packed_find_pass_name(build->pack, id);
    if (name == TW_PACKED_NONE)
        return NULL;
    tw_rt_acquire(&build->graph->plans_lock);
    const tw_rt_form *form = build->forms[name].first;
    while (form && form->pass.info.form != number)
        form = form->next;
    tw_rt_release(&build->graph->plans_lock);
    return form;
}
