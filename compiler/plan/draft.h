// The passes that turn a schedule into a plan, in the order that they run.
#ifndef TW_COMPILER_PLAN_DRAFT_H
#define TW_COMPILER_PLAN_DRAFT_H

#include "compiler/model/merge.h"

// A plan, and what it is made from. A pass's uses are parallel to its node's accesses.
typedef struct tw_draft {
    tw_arena *arena;
    const tw_work *work;
    const tw_sizing *sizing;
    bool naive;
    tw_partition partition;
    uint32_t *step_of; // by node
    tw_plan plan;
    bool attaches_reads; // in a piece: each `read` that is `on_tile` is an input attachment
    bool is_joined;      // it has only the subpasses that the joiner would make
} tw_draft;

// Steps, passes and attachments; which `read`s are input attachments.
void tw_build_steps(tw_draft *draft);
void tw_infer_load_store(tw_draft *draft);

// Each render area, and the loads that it spares.
void tw_fit_render_areas(tw_draft *draft);

// What a frame that leaves passes out needs in their place.
void tw_add_fixups(tw_draft *draft);

// Each resource's size, usage and lifetime, and whether it is transient.
void tw_settle_resources(tw_draft *draft);
void tw_count_traffic(tw_draft *draft);
void tw_price_bins(tw_draft *draft);

// Runs those above, which is enough to price a schedule.
tw_draft tw_draft_schedule(tw_draft draft, tw_partition partition);

void tw_place_memory(tw_draft *draft);

// Over all of a program's plans: which resources are one object, and its usage and layout.
uint32_t tw_share_objects(tw_draft *drafts, uint32_t count);

// Layouts, subpasses and their attachment references.
void tw_build_subpasses(tw_draft *draft);
void tw_predict_bins(tw_draft *draft);
void tw_synchronize_fixups(tw_draft *draft);
void tw_add_dependencies(tw_draft *draft, tw_store_support support);
void tw_place_barriers(tw_draft *draft, tw_store_support support);

// Why each render area is as it is, and which passes the application may give an area.
void tw_finish_areas(tw_draft *draft);

void tw_check_extents(const tw_draft *draft);
void tw_give_reasons(tw_draft *draft);
void tw_warn_about_tiles(const tw_draft *draft);
void tw_warn_about_mobile(const tw_draft *draft);

// What those passes share.

#define TW_ADDRESS_USAGES                        \
    (VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT | \
     VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR)

// Image or buffer usage.
VkFlags tw_usage_of(const tw_plan_resource *resource, const tw_plan_use *use);

// Whether the render pass gives the attachment contents that are wanted outside any area.
bool tw_starts_whole(const tw_attachment *attachment);

static inline const tw_pass_node *tw_node_at(const tw_draft *draft, uint32_t step, uint32_t pass) {
    return &draft->work->nodes.items[draft->partition.items[step].items[pass]];
}

// The first and the last of a step's accesses to one of its attachments.
tw_member_access tw_first_access(const tw_draft *draft, uint32_t step, uint32_t attachment);
tw_member_access tw_last_access(const tw_draft *draft, uint32_t step, uint32_t attachment);

// The first node after the step that reads what the access leaves, or TW_NONE.
uint32_t tw_next_reader(const tw_draft *draft, uint32_t step, const tw_access *access);
bool tw_leaves_result(const tw_work *work, const tw_access *access);

// Whether a pass of the step writes the attachment, or reaches it other than as an attachment.
bool tw_step_writes(const tw_draft *draft, uint32_t step, uint32_t attachment);
bool tw_step_samples(const tw_step *step, uint32_t attachment);

// Of a render pass with the subpasses that it has, on a platform with GMEM.
tw_bins tw_step_bins(const tw_draft *draft, const tw_step *step);

// VK_IMAGE_LAYOUT_UNDEFINED if the subpass doesn't name the attachment.
VkImageLayout tw_subpass_layout(const tw_subpass *subpass, uint32_t attachment);

#endif
