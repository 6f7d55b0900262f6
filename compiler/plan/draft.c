// Questions that several of the planning passes ask.
#include "compiler/plan/draft.h"

// A pass lists its attachments before its reads, so this finds the attaching access if it has one.
static tw_member_access access_in_pass(const tw_draft *draft, uint32_t step, uint32_t pass,
                                       uint32_t attachment) {
    const tw_pass_node *node = tw_node_at(draft, step, pass);
    const tw_plan_use *uses = draft->plan.steps.items[step].passes.items[pass].uses.items;
    for (uint32_t i = 0; i < node->accesses.count; i++)
        if (uses[i].attachment == attachment)
            return (tw_member_access){node, &node->accesses.items[i]};
    return (tw_member_access){0};
}

tw_member_access tw_first_access(const tw_draft *draft, uint32_t step, uint32_t attachment) {
    tw_member_access found = {0};
    for (uint32_t pass = 0; !found.node; pass++)
        found = access_in_pass(draft, step, pass, attachment);
    return found;
}

tw_member_access tw_last_access(const tw_draft *draft, uint32_t step, uint32_t attachment) {
    tw_member_access found = {0};
    for (uint32_t pass = draft->partition.items[step].count; !found.node;)
        found = access_in_pass(draft, step, --pass, attachment);
    return found;
}

uint32_t tw_next_reader(const tw_draft *draft, uint32_t step, const tw_access *access) {
    for (uint32_t i = 0; i < access->cells.count; i++) {
        const tw_version *version = &draft->work->versions.items[access->left[i]];
        TW_EACH (const uint32_t, reader, version->readers)
            if (version->has_contents && draft->step_of[*reader] > step)
                return *reader;
    }
    return TW_NONE;
}

bool tw_leaves_result(const tw_work *work, const tw_access *access) {
    for (uint32_t i = 0; i < access->cells.count; i++)
        if (work->versions.items[access->left[i]].is_result)
            return true;
    return false;
}

bool tw_step_writes(const tw_draft *draft, uint32_t step, uint32_t attachment) {
    for (uint32_t pass = 0; pass < draft->partition.items[step].count; pass++) {
        const tw_access *access = access_in_pass(draft, step, pass, attachment).access;
        if (access && access->writes)
            return true;
    }
    return false;
}

bool tw_step_samples(const tw_step *step, uint32_t attachment) {
    TW_EACH (const tw_plan_pass, pass, step->passes)
        TW_EACH (const tw_plan_use, use, pass->uses)
            if (use->attachment == TW_NONE &&
                tw_parts_overlap(use->part, step->attachments.items[attachment].part))
                return true;
    return false;
}

VkImageLayout tw_subpass_layout(const tw_subpass *subpass, uint32_t attachment) {
    TW_EACH (const tw_reference, input, subpass->inputs)
        if (input->attachment == attachment)
            return input->layout;
    for (uint32_t i = 0; i < subpass->color_count; i++) {
        if (subpass->colors[i].attachment == attachment)
            return subpass->colors[i].layout;
        if (subpass->resolves[i].attachment == attachment)
            return subpass->resolves[i].layout;
    }
    if (subpass->depth.attachment == attachment)
        return subpass->depth.layout;
    return subpass->depth_resolve.attachment == attachment ? subpass->depth_resolve.layout
                                                           : VK_IMAGE_LAYOUT_UNDEFINED;
}
