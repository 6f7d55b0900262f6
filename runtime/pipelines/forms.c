// A pass's forms. Plans in which one pipeline serves a pass give it the same form, so that an
// engine with pipelines of its own can make them all at the start.
#include "runtime/pipelines/forms.h"

#include "runtime/state/graph.h"

#include <string.h>

static bool same_shaders(const tw_packed *pack, const tw_packed_pass *a, const tw_packed_pass *b) {
    return a->programs.count == b->programs.count && a->sweeps.count == b->sweeps.count &&
           memcmp(TW_PACKED_AT(pack, pass_programs, a->programs),
                  TW_PACKED_AT(pack, pass_programs, b->programs),
                  a->programs.count * sizeof(tw_packed_pass_program)) == 0 &&
           memcmp(TW_PACKED_AT(pack, sweeps, a->sweeps), TW_PACKED_AT(pack, sweeps, b->sweeps),
                  a->sweeps.count * sizeof(tw_packed_sweep)) == 0;
}

static bool same_attachments(const tw_rt_pass *a, const tw_rt_pass *b) {
    return a->info.render_pass == b->info.render_pass && a->info.subpass == b->info.subpass &&
           a->info.samples == b->info.samples && a->info.view_count == b->info.view_count &&
           a->rendering.colorAttachmentCount == b->rendering.colorAttachmentCount &&
           a->rendering.depthAttachmentFormat == b->rendering.depthAttachmentFormat &&
           a->rendering.stencilAttachmentFormat == b->rendering.stencilAttachmentFormat &&
           memcmp(a->color_formats, b->color_formats, sizeof a->color_formats) == 0;
}

static bool same_form(const tw_packed *pack, const tw_rt_pass *a, const tw_rt_pass *b) {
    return a->info.action == b->info.action && a->info.set_layout == b->info.set_layout &&
           a->packed->state == b->packed->state && a->turns == b->turns &&
           a->has_depth == b->has_depth && a->may_write_depth == b->may_write_depth &&
           a->may_write_stencil == b->may_write_stencil && same_attachments(a, b) &&
           same_shaders(pack, a->packed, b->packed);
}

tw_result tw_rt_find_forms(tw_rt_build *build) {
    if (!TW_RT_NEW(build->arena, build->forms, build->pack->pass_names.count))
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    for (uint32_t i = 0; i < build->pack->passes.count; i++) {
        tw_rt_pass *pass = &build->passes[i];
        if (!pass->packed)
            continue;
        tw_rt_pass **link = &build->forms[pass->packed->name];
        while (*link && !same_form(build->pack, *link, pass))
            link = &(*link)->next_form;
        pass->info.form = *link ? (*link)->info.form : ++build->graph->last_form;
        if (!*link)
            *link = pass;
        pass->first_of_form = *link;
    }
    return TW_RESULT_OK;
}

void tw_rt_renew_turned_forms(tw_rt_build *build) {
    for (uint32_t i = 0; i < build->pack->passes.count; i++) {
        tw_rt_pass *pass = &build->passes[i];
        if (pass->turns && pass->packed->action != TW_PACKED_ACTION_FULLSCREEN)
            pass->info.form = pass->first_of_form == pass ? ++build->graph->last_form
                                                          : pass->first_of_form->info.form;
    }
}

static const tw_rt_pass *first_form(const tw_rt_build *build, tw_pass_id id) {
    const uint32_t name = tw_packed_find_pass_name(build->pack, id);
    return name == TW_PACKED_NONE ? NULL : build->forms[name];
}

const tw_pass_info *tw_graph_pass_form(const tw_graph *graph, tw_pass_id pass, uint32_t index) {
    const tw_rt_pass *form = graph ? first_form(graph->build, pass) : NULL;
    for (; form && index > 0; index--)
        form = form->next_form;
    return form ? &form->info : NULL;
}

const tw_rt_plan *tw_rt_plan_of_form(const tw_rt_build *build, tw_pass_id id, uint32_t form) {
    const tw_rt_pass *pass = first_form(build, id);
    while (pass && pass->info.form != form)
        pass = pass->next_form;
    return pass ? pass->plan : NULL;
}
