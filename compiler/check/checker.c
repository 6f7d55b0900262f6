// Where a fault is reported, and questions about steps that several proofs ask.
#include "compiler/check/checker.h"

tw_location tw_fault_location(const tw_plan_checker *checker) {
    return checker->pass ? checker->pass->at : checker->plan->frame->at;
}

const char *tw_fault_place(const tw_plan_checker *checker) {
    const char *setting = checker->plan->frame->setting;
    const char *place = checker->pass ? tw_format(checker->arena, "pass '%s'", checker->pass->name)
                                      : "the frame's end";
    return setting && *setting ? tw_format(checker->arena, "%s (%s)", place, setting) : place;
}

void tw_checker_enter(tw_plan_checker *checker, uint32_t step) {
    const tw_plan *plan = checker->plan;
    bool has_pass = step < plan->steps.count && plan->steps.items[step].passes.count;
    checker->pass = has_pass ? plan->steps.items[step].passes.items[0].declared : NULL;
}

const tw_commands *tw_commands_before(const tw_plan *plan, uint32_t step,
                                      tw_store_support support) {
    return step < plan->steps.count ? &plan->steps.items[step].synchronization[support].commands
                                    : &plan->end[support];
}

VkImageLayout tw_layout_in_subpass(const tw_subpass *subpass, uint32_t attachment) {
    for (uint32_t i = 0; i < subpass->color_count; i++) {
        if (subpass->colors[i].attachment == attachment)
            return subpass->colors[i].layout;
        if (subpass->resolves[i].attachment == attachment)
            return subpass->resolves[i].layout;
    }
    if (subpass->depth.attachment == attachment)
        return subpass->depth.layout;
    if (subpass->depth_resolve.attachment == attachment)
        return subpass->depth_resolve.layout;
    for (uint32_t i = 0; i < subpass->inputs.count; i++)
        if (subpass->inputs.items[i].attachment == attachment)
            return subpass->inputs.items[i].layout;
    return VK_IMAGE_LAYOUT_UNDEFINED;
}

tw_span *tw_attachment_spans(tw_plan_checker *checker, const tw_step *step) {
    tw_span *spans = TW_NEW(checker->arena, tw_span, step->attachments.count);
    for (uint32_t a = 0; a < step->attachments.count; a++) {
        spans[a] = (tw_span){TW_NONE, TW_NONE};
        for (uint32_t s = 0; s < step->subpasses.count; s++) {
            if (tw_layout_in_subpass(&step->subpasses.items[s], a) == VK_IMAGE_LAYOUT_UNDEFINED)
                continue;
            if (spans[a].first == TW_NONE)
                spans[a].first = s;
            spans[a].last = s;
        }
    }
    return spans;
}
