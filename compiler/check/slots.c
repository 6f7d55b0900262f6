// The contents proof shows that an image which serves another's use holds the right write. This one
// shows that it holds it as the other would have, in whatever format the screen comes.
#include "compiler/check/proofs.h"

static bool holds_exactly(const tw_format_info *slot, const tw_format_info *own) {
    if (!slot || !own->channels || slot->encoding != own->encoding)
        return slot == own;
    for (uint32_t channel = 0; channel < own->channels; channel++)
        if (channel >= slot->channels || slot->bits[channel] != own->bits[channel])
            return false;
    return true;
}

static bool is_copied_in_place(const tw_plan *plan, uint32_t declared) {
    TW_EACH (const tw_culled_pass, culled, plan->culled) {
        const tw_pass *pass = &plan->frame->passes.items[culled->index];
        for (uint32_t end = 0; culled->in_place && end < pass->uses.count; end++)
            if (pass->uses.items[end].resource == declared)
                return true;
    }
    return false;
}

static bool resolves_to_screen(const tw_plan *plan, const tw_step *step, uint32_t resource) {
    const tw_attachment *attachments = step->attachments.items;
    TW_EACH (const tw_subpass, subpass, step->subpasses)
        for (uint32_t i = 0; i < subpass->color_count; i++)
            if (subpass->resolves[i].attachment != TW_NONE &&
                attachments[subpass->colors[i].attachment].part.resource == resource &&
                plan->resources.items[attachments[subpass->resolves[i].attachment].part.resource]
                    .like_screen)
                return true;
    return false;
}

static bool has_format_of_screen(const tw_plan *plan, uint32_t resource) {
    TW_EACH (const tw_step, step, plan->steps)
        if (resolves_to_screen(plan, step, resource))
            return true;
    return plan->resources.items[resource].like_screen;
}

static void check_format(tw_plan_checker *checker, const tw_plan_use *use,
                         const tw_format_info *slot) {
    const tw_need *need = &checker->plan->written->resources.items[use->declared->resource].need;
    if (!holds_exactly(slot, use->guest_format) || (need->pinned && slot->format != need->pinned))
        TW_FAULT(checker, TW_MESSAGE_PLAN_CONTENTS, "'%s' is %s, and its slot may be %s",
                 use->declared->name, use->guest_format->name, slot ? slot->name : "anything");
}

static void check_guest(tw_plan_checker *checker, const tw_plan_pass *pass,
                        const tw_plan_use *use) {
    const tw_plan *plan = checker->plan;
    const tw_plan_resource *host = tw_resource_of(checker, use->part);
    check_format(checker, use, host->format);
    if (has_format_of_screen(plan, use->part.resource)) {
        check_format(checker, use, tw_format_find(plan->screen_formats[0]));
        if (plan->screen_formats[1])
            check_format(checker, use, tw_format_find(plan->screen_formats[1]));
    }
    const uint32_t own = use->guest_format->channels;
    const uint32_t seen = use->binding < pass->interface.bindings.count
                              ? pass->interface.bindings.items[use->binding].rules.channels
                              : use->guest_channels;
    if (!checker->failed && host->format->channels > own && (!seen || seen > own))
        TW_FAULT(checker, TW_MESSAGE_PLAN_CONTENTS, "'%s' shows channels that only '%s' has",
                 use->declared->name, host->name);
}

static void check_use(tw_plan_checker *checker, const tw_plan_pass *pass, const tw_plan_use *use) {
    const tw_plan *plan = checker->plan;
    if (!use->declared || use->part.resource >= plan->resources.count)
        return;
    const tw_plan_resource *serving = tw_resource_of(checker, use->part);
    if (use->guest_format)
        check_guest(checker, pass, use);
    else if (serving->declared != use->declared->resource &&
             !is_copied_in_place(plan, use->declared->resource))
        TW_FAULT(checker, TW_MESSAGE_PLAN_CONTENTS,
                 "'%s' is kept in '%s', and is neither copied to it nor its guest",
                 use->declared->name, serving->name);
}

void tw_check_slots(tw_plan_checker *checker) {
    TW_EACH (const tw_step, step, checker->plan->steps) {
        TW_EACH (const tw_plan_pass, pass, step->passes) {
            checker->pass = pass->declared;
            TW_EACH (const tw_plan_use, use, pass->uses)
                check_use(checker, pass, use);
        }
    }
}
