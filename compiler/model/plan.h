// A plan: how one frame runs, with every decision made. Indices named `resource` are into the
// plan's resources.
#ifndef TW_COMPILER_MODEL_PLAN_H
#define TW_COMPILER_MODEL_PLAN_H

#include "graph/description.h"
#include "graph/fusion.h"
#include "pack/queues/queues.h"

// Stands for the layout that the application gives for an imported image: the one that it arrives
// in as an old layout, the one that it must leave in as a new layout.
#define TW_LAYOUT_OF_APPLICATION VK_IMAGE_LAYOUT_MAX_ENUM

// Stages and accesses use only bits that Vulkan 1.1 and its extensions have.
typedef struct tw_scope {
    VkPipelineStageFlags stages;
    VkAccessFlags access;
} tw_scope;

typedef enum tw_role {
    TW_ROLE_TEMPORARY,  // lives from `first_step` to `last_step`, and may share memory
    TW_ROLE_PRESENT,    // the application's
    TW_ROLE_IMPORTED,   // the application's
    TW_ROLE_EXPORTED,   // written anew in each frame; its memory is its own
    TW_ROLE_PERSISTENT, // filled with `clear` once
    TW_ROLE_HISTORY,    // swaps objects with `partner` after each frame
    TW_ROLE_PREVIOUS,   // that partner; filled with `clear` unless the last frame wrote it
    TW_ROLE_CONSTANT,   // a `fallback`: filled with `clear` once, and only read
} tw_role;

typedef struct tw_plan_resource {
    const char *name;  // "taa"; or, made by the compiler, "taa.previous", "scene.resolved"
    uint32_t declared; // the frame's resource that it comes from
    tw_role role;
    tw_export exported;
    uint32_t partner;
    bool like_screen;   // it is, or holds other contents of, the present image: it has its format
    bool may_be_screen; // in a piece: a joined plan may draw the screen in its place
    bool resolved;      // the single-sampled image that a multisampled one resolves to
    // For every role but temporary: equal, across a program's plans, for resources that are one
    // Vulkan object, and which agree in all that creating it needs. Else TW_NONE.
    uint32_t object;

    uint64_t buffer_bytes;           // not 0 for a buffer
    tw_level level;                  // of an acceleration structure, which counts as a buffer
    const tw_format_info *format;    // NULL for a buffer
    TW_LIST(VkFormat) other_formats; // for a device that lacks `format`, best first
    VkFormatFeatureFlags features;   // what its uses need of a format
    tw_size size;                    // never inherited; `factor` includes the chosen scale
    tw_image_type type;
    uint32_t samples, mips, layers;
    uint32_t least_mips; // as in tw_resource
    VkFlags usage;       // image or buffer usage
    bool transient;      // never leaves the tile: may have lazily allocated memory
    bool by_uv;          // all that reads it samples by uv, so it need not have the frame's size
    tw_value clear;
    uint32_t channels; // its need's, if it may have a format with more; else 0

    uint32_t first_step, last_step; // the step count stands for the plan's `end`
    // Between frames every part is in this layout: exported, persistent, history and constant.
    VkImageLayout resting_layout;
    // What must finish, and be made available, before something else may use its memory.
    tw_scope release;

    // At the program's extent.
    uint32_t extent[3];
    uint64_t bytes;
    uint64_t offset; // temporary and not transient: its place in the modelled heap
    uint64_t traffic_bytes;
    const char *format_reason, *size_reason;
} tw_plan_resource;

typedef enum tw_command_kind {
    TW_COMMAND_BARRIER,   // neighbouring barriers are independent, and go in one call
    TW_COMMAND_FILL,      // a transfer clear to `value`, in TRANSFER_DST_OPTIMAL
    TW_COMMAND_READ_BACK, // a copy for the host, from TRANSFER_SRC_OPTIMAL
} tw_command_kind;

typedef struct tw_command {
    tw_command_kind kind;
    tw_part part;
    tw_scope before, after; // `before.stages` is 0 where nothing is waited for
    VkImageLayout old_layout, new_layout;
    // The part's first barrier in a temporary's life. The runtime adds to `before` the `release`
    // of every resource that it placed in the same memory.
    bool acquires;
    tw_value value;
    // A fill that a frame needs only if it records one step: one more than that step. Else 0.
    uint32_t for_step;
} tw_command;
typedef TW_LIST(tw_command) tw_commands;

// Always by region, and local to the view under multiview. `from` equals `to` for a subpass that
// has a barrier inside it.
typedef struct tw_dependency {
    uint32_t from, to;
    tw_scope before, after;
} tw_dependency;

// A store op is a write, so a device that turns `none` into `store` needs other synchronization.
typedef enum tw_store_support { TW_AS_PLANNED, TW_WITHOUT_STORE_NONE } tw_store_support;

// A by-region memory barrier inside a subpass; none if `before.stages` is 0.
typedef struct tw_inner_barrier {
    tw_scope before, after;
} tw_inner_barrier;

typedef struct tw_synchronization {
    tw_commands commands; // recorded before the step, even one that is skipped
    TW_LIST(tw_dependency) dependencies;
    // For each subpass that samples an attachment whose store op writes. The runtime then moves the
    // store op to an empty last subpass, behind dependencies that are not by region.
    tw_inner_barrier *closing;
} tw_synchronization;

typedef enum tw_load { TW_LOAD_DONT_CARE, TW_LOAD_CLEAR, TW_LOAD_LOAD } tw_load;
typedef enum tw_store { TW_STORE_DONT_CARE, TW_STORE_STORE, TW_STORE_NONE } tw_store;

// Depth and stencil load and store alike. Commands put it in `first_layout`, its first subpass's,
// and it is left in its last subpass's: a render pass has no dependency on the outside.
typedef struct tw_attachment {
    tw_part part;
    tw_load load;
    tw_store store;
    tw_value clear;
    VkImageLayout first_layout, last_layout;
    bool resolve_target;
    // Its first pass replaces it in all of the render area, which `load` counts on, and the rest
    // is kept. It is loaded while the application's areas leave that pass a smaller share, and in
    // a frame that leaves the pass out.
    bool within_area;
    VkImageAspectFlags cleared_aspect; // of one that is loaded: this aspect is cleared instead
    const char *load_reason, *store_reason;
} tw_attachment;

static inline bool tw_may_load(const tw_attachment *attachment) {
    return attachment->load == TW_LOAD_LOAD || attachment->within_area;
}

typedef struct tw_reference {
    uint32_t attachment; // or TW_NONE
    VkImageLayout layout;
} tw_reference;

// Neighbouring passes that attach the same images in the same way share a subpass.
typedef struct tw_subpass {
    uint32_t first_pass, pass_count; // of the step's passes
    uint32_t color_count;
    tw_reference colors[TW_MAX_COLOR_ATTACHMENTS], resolves[TW_MAX_COLOR_ATTACHMENTS];
    tw_reference depth, depth_resolve; // depth resolves to sample 0
    TW_LIST(tw_reference) inputs;      // of depth and stencil, the depth aspect
    tw_indices preserved;
    // Where it reads an attachment that it writes: recorded before each pass, after its clears,
    // and by the application between draws that overlap.
    tw_inner_barrier feedback;
} tw_subpass;

// A use, as the plan serves it.
typedef struct tw_plan_use {
    const tw_use *declared; // NULL for a resolve
    tw_use_kind kind;
    tw_part part;
    VkImageLayout layout;
    uint32_t binding;    // in the pass's interface, or TW_NONE
    uint32_t attachment; // in the step, or TW_NONE
    // An attachment is cleared as the pass starts, within its area. Storage is cleared by a
    // transfer after the step's commands, unless the pass is left out, and a barrier to
    // `after_clear` follows.
    bool clears;
    VkImageAspectFlags cleared_aspect; // if the other one is kept
    tw_scope after_clear;
    tw_value clear;
    // Where the image named is a guest in the slot of `part`: the format that it has by itself,
    // which its shaders see, or else NULL.
    const tw_format_info *guest_format;
    uint32_t guest_channels; // the `channels` of a guest, or of the source of a `no-copy`
} tw_plan_use;

typedef struct tw_plan_pass {
    const tw_pass *declared;   // in the plan's `frame`
    uint32_t index;            // in the frame
    bool covers;               // its area, if it has one
    bool takes_area;           // from the application
    TW_LIST(tw_plan_use) uses; // the declared ones in order, then resolves
    tw_pass_interface interface;
    const tw_pass_facts *facts; // NULL without a scan
    // A dispatch that covers a resource: its size and mip (a buffer's words are `pixels[0]`).
    tw_size dispatch_size;
    uint32_t dispatch_mip;
    const char *move_reason; // NULL if it keeps its place
    // It is several written passes in one, and has the last one's name and index. Else NULL.
    const struct tw_fusion *fusion;
} tw_plan_pass;

typedef struct tw_fusion {
    tw_fusion_recipe recipe;
    // For each of its members, the pass as written. Their uses' parts have no resource.
    tw_plan_pass *passes;
    uint32_t held_colors; // the most that wait for a later member, or for the end
} tw_fusion;

// The written passes that a pass of the plan runs.
typedef struct tw_members {
    const tw_plan_pass *items;
    uint32_t count;
} tw_members;

static inline tw_members tw_members_of(const tw_plan_pass *pass) {
    return pass->fusion ? (tw_members){pass->fusion->passes, pass->fusion->recipe.members.count}
                        : (tw_members){pass, 1};
}

// Whether it reads its own pixel where it was written to sample at `uv`, which in an area would be
// another place.
static inline bool tw_counts_on_viewport(const tw_plan_pass *pass) {
    TW_EACH (const tw_plan_use, use, pass->uses)
        if (use->kind == TW_USE_READ && use->declared->kind == TW_USE_SAMPLE &&
            pass->facts->bindings[use->binding].pixel.verdict == TW_PIXEL_BY_UV)
            return true;
    return false;
}

// The member whose shader gives the pipeline its layout and keywords.
static inline const tw_plan_pass *tw_carrier_of(const tw_plan_pass *pass) {
    return pass->fusion ? &pass->fusion->passes[pass->fusion->recipe.carrier] : pass;
}

// Edges in pixels. The right and the bottom one are past its last pixel.
typedef struct tw_rectangle {
    uint32_t left, top, right, bottom;
} tw_rectangle;

typedef struct tw_pass_place {
    uint32_t step, pass;
} tw_pass_place;

typedef enum tw_fixup_kind {
    TW_FIXUP_FILL,    // the pass would have been the first to write `part`, which gets `value`
    TW_FIXUP_RESOLVE, // the render pass is recorded for its resolves, even if no pass of it runs
} tw_fixup_kind;

// What is done in a pass's place, in a frame that leaves the pass out and runs one of its watchers.
typedef struct tw_fixup {
    tw_fixup_kind kind;
    uint32_t pass, use; // in the step
    tw_part part;
    // If the render pass is recorded, this attachment is cleared to `value` by its load op; if not,
    // and it would have been stored, by a transfer. With TW_NONE a transfer does it in any case.
    uint32_t attachment;
    tw_value value;
    TW_LIST(tw_pass_place) watchers; // none: every frame needs it
    // A transfer follows the step's commands, between barriers from and back to these.
    tw_scope scope;
    VkImageLayout layout;
} tw_fixup;

typedef struct tw_traffic {
    uint64_t loaded, stored, resolved, sampled, storage, buffers, fetched, copied;
} tw_traffic;

// One render pass, or one compute or copy pass. A copy is between parts of equal size and format,
// or else a blit, linear where the format allows. If a frame leaves out all of its passes, only its
// commands and fix-ups are recorded, and barriers that take attachments to their last layouts.
typedef struct tw_step {
    tw_pass_kind kind;
    TW_LIST(tw_plan_pass) passes;
    TW_LIST(tw_attachment) attachments; // they agree in size and layers
    TW_LIST(tw_subpass) subpasses;
    TW_LIST(tw_fixup) fixups;
    bool lacks_mips; // at the program's extent, so that it costs nothing
    uint32_t samples, views;
    uint32_t tile_bits;
    tw_rectangle render_area; // at the program's extent, with the areas as written
    const char *area_reason;  // NULL unless one of its passes has an area
    // At the program's extent, where the platform has GMEM.
    tw_tiling tiling;
    tw_bins bins;
    uint64_t bin_price;                    // of the bins that merging adds, in bytes of traffic
    tw_synchronization synchronization[2]; // by tw_store_support
    tw_traffic traffic;
    const char *end_reason; // why the next pass isn't in this render pass
} tw_step;

typedef struct tw_culled_pass {
    uint32_t index; // in the frame
    bool in_place;  // a copy whose two ends are one image
    const char *reason;
} tw_culled_pass;

// In the order in which they are made.
typedef enum tw_rewrite_kind {
    TW_OWN_PIXEL,
    TW_NO_COPY,
    TW_FROM_SOURCE,
    TW_RESOLVE_ON_TILE,
    TW_SHARED_SLOT,
    TW_FUSED,
    TW_REWRITE_KIND_COUNT
} tw_rewrite_kind;

// A change to the frame as written that lowers its traffic.
typedef struct tw_rewrite {
    tw_rewrite_kind kind;
    tw_indices passes;   // in the frame
    tw_indices subjects; // its own kind knows what these are
    const char *id, *text;
    uint64_t saved_bytes; // what the frame would move more without it; 0 unless it was asked for
} tw_rewrite;
typedef TW_LIST(tw_rewrite) tw_rewrites;

// A pass that reads another's output at its own pixel, in a later step.
typedef struct tw_unfused {
    uint32_t writer, reader; // in the frame
    const char *reason;
} tw_unfused;
typedef TW_LIST(tw_unfused) tw_unfused_list;

// The commands assume that the frame before ran the same plan. Before any other frame the runtime
// records one full memory barrier, and fills what the roles say, leaving it in its resting layout.
typedef struct tw_plan {
    const tw_frame *written; // the description's
    // The compiler's copy of it, which the plan runs. Each written pass keeps its index there, and
    // the passes that the compiler added follow.
    const tw_frame *frame;
    TW_LIST(tw_plan_resource) resources;
    TW_LIST(tw_step) steps;
    tw_commands end[2]; // after the last step, by tw_store_support
    tw_lanes lanes[2];  // likewise. Zeros unless some pass has `queue: async`
    TW_LIST(tw_culled_pass) culled;
    // It may count on these. Where one doesn't hold, the program's plan `stand_in` runs. A program
    // of a single frame, as `explain` has, leaves that out.
    VkFormat screen_formats[2]; // the screen has one of them, unless the first is 0
    uint32_t full_scales;       // bit i: scale i is not lowered
    bool widens_callbacks;      // the graph has TW_GRAPH_RESOLVING_CALLBACKS
    uint32_t stand_in;
    tw_rewrites rewrites;
    tw_unfused_list unfused; // only where the rewrites are priced
    bool proven;             // with those, no schedule has less traffic and `bin_price` together
    uint64_t traffic_bytes, memory_bytes;
    uint64_t bin_price; // of all steps
} tw_plan;

static inline bool tw_needs_stand_in(const tw_plan *plan) {
    return plan->screen_formats[0] || plan->full_scales || plan->widens_callbacks;
}

// Whether the compiler added the pass.
static inline bool tw_is_added(const tw_plan *plan, const tw_plan_pass *pass) {
    return pass->index >= plan->written->passes.count;
}

typedef enum tw_schedule { TW_SCHEDULE_BEST, TW_SCHEDULE_DECLARED, TW_SCHEDULE_NAIVE } tw_schedule;

// A plan for each of a description's frames, and then their stand-ins; or its pieces.
typedef struct tw_program {
    const tw_description *description;
    tw_schedule schedule; // under `naive` nothing shares memory
    uint32_t extent[2];
    tw_ratio *scales; // the value chosen for each
    tw_plan *plans;
    uint32_t plan_count, object_count;
    const struct tw_piece *pieces; // one for each plan, if they are pieces; else NULL
    tw_diagram_list selectors;     // each gives one more than the index of a plan, or 0
    bool may_rewrite;
    bool follows_joiner; // its one plan has the steps that the joiner gives the setting
} tw_program;

#endif
