// Shrinks each render pass to what its passes draw. Loads, stores and resolves act only there.
#include "compiler/model/area.h"
#include "compiler/plan/draft.h"

bool tw_starts_whole(const tw_attachment *attachment) {
    return attachment->resolve_target ||
           (attachment->load != TW_LOAD_LOAD && attachment->store != TW_STORE_DONT_CARE);
}

static tw_rectangle render_area_of(const tw_draft *draft, uint32_t s, const tw_step *step) {
    TW_EACH (const tw_attachment, attachment, step->attachments)
        if (tw_starts_whole(attachment))
            return tw_whole_rectangle(tw_node_at(draft, s, 0), draft->sizing);
    tw_rectangle area = {0};
    for (uint32_t p = 0; p < step->passes.count; p++)
        area = tw_enclose(area, tw_drawn_rectangle(tw_node_at(draft, s, p), draft->sizing));
    return area;
}

static void spare_load(const tw_draft *draft, const tw_step *step, tw_attachment *attachment,
                       tw_member_access first) {
    if (attachment->load != TW_LOAD_LOAD || !first.access->replaces_area ||
        !tw_same_rectangle(tw_drawn_rectangle(first.node, draft->sizing), step->render_area))
        return;
    attachment->load = first.access->use.declared->clear ? TW_LOAD_CLEAR : TW_LOAD_DONT_CARE;
    attachment->within_area = true;
}

void tw_fit_render_areas(tw_draft *draft) {
    for (uint32_t s = 0; s < draft->plan.steps.count; s++) {
        tw_step *step = &draft->plan.steps.items[s];
        if (step->kind != TW_PASS_RASTER)
            continue;
        step->render_area = render_area_of(draft, s, step);
        for (uint32_t a = 0; a < step->attachments.count; a++)
            spare_load(draft, step, &step->attachments.items[a], tw_first_access(draft, s, a));
    }
}

// NULL if no pass of the step has an area.
static const char *area_reason(const tw_draft *draft, const tw_step *step) {
    const tw_pass *confined = NULL, *unconfined = NULL;
    TW_EACH (const tw_plan_pass, pass, step->passes)
        *(pass->declared->has_area ? &confined : &unconfined) = pass->declared;
    if (!confined)
        return NULL;
    if (unconfined)
        return tw_format(draft->arena, "'%s' has no area", unconfined->name);
    TW_EACH (const tw_attachment, attachment, step->attachments)
        if (!attachment->within_area && tw_starts_whole(attachment))
            return tw_format(
                draft->arena,
                attachment->resolve_target ? "the resolve writes all of '%s'"
                                           : "all of '%s' must get its `clear` value",
                tw_part_name(draft->arena, draft->plan.resources.items, attachment->part));
    return step->passes.count > 1 ? "it encloses the areas of its passes"
                                  : "it is the area of its pass";
}

// `spoken_for` is by resource: the ones that may hold something other than their `clear` value.
static bool takes_area(const tw_plan_pass *pass, const bool *spoken_for) {
    const tw_pass *declared = pass->declared;
    if (declared->kind != TW_PASS_RASTER || declared->has_area)
        return declared->has_area;
    if (tw_counts_on_viewport(pass))
        return false;
    TW_EACH (const tw_use, use, declared->uses)
        if (tw_is_attachment(use->kind) &&
            (use->clear || use->cleared_aspect || (pass->covers && use->kind == TW_USE_COLOR)) &&
            spoken_for[use->resource])
            return false;
    return true;
}

// What a pass replaces is not kept for it, and may not even be drawn. Only a `clear` value can be
// put back around an area that the application gives it.
static void find_passes_that_take_areas(tw_draft *draft) {
    const tw_frame *frame = draft->plan.written;
    bool *spoken_for = TW_NEW(draft->arena, bool, frame->resources.count);
    tw_plan_pass **planned = TW_NEW(draft->arena, tw_plan_pass *, draft->plan.frame->passes.count);
    for (uint32_t r = 0; r < frame->resources.count; r++) {
        const tw_resource *resource = &frame->resources.items[r];
        spoken_for[r] =
            resource->persistent || resource->imported == TW_IMPORT_KEEP || resource->has_fallback;
    }
    TW_EACH (tw_step, step, draft->plan.steps)
        TW_EACH (tw_plan_pass, pass, step->passes)
            planned[pass->index] = pass;
    for (uint32_t p = 0; p < frame->passes.count; p++) {
        if (planned[p])
            planned[p]->takes_area = takes_area(planned[p], spoken_for);
        TW_EACH (const tw_use, use, frame->passes.items[p].uses)
            spoken_for[use->resource] |=
                tw_use_is_written(use->kind) || tw_is_attachment(use->kind);
    }
}

void tw_finish_areas(tw_draft *draft) {
    TW_EACH (tw_step, step, draft->plan.steps)
        step->area_reason = area_reason(draft, step);
    find_passes_that_take_areas(draft);
}
