// Vulkan's synchronization rules, for one cell: which accesses are still in flight, and what the
// barriers and subpass dependencies since have ordered them before and made them visible to.
//
// It is stricter than Vulkan in one way: a barrier counts only for the part that it names.
#ifndef TW_COMPILER_CHECK_SYNCHRONIZATION_H
#define TW_COMPILER_CHECK_SYNCHRONIZATION_H

#include "compiler/model/plan.h"

#define TW_OR_PIPELINE_BIT(number, key, shader_bit, pipeline_bit, bind_point) | (pipeline_bit)
#define TW_SHADER_PIPELINE_BITS (0 TW_STAGES(TW_OR_PIPELINE_BIT))

// The bits of the stages that do a frame's work. The last is ACCELERATION_STRUCTURE_BUILD.
enum { TW_STAGE_BITS = 26 };

typedef enum tw_access_kind {
    TW_ACCESS_MEMORY,     // at any pixel, or outside a render pass
    TW_ACCESS_INPUT,      // as an input attachment
    TW_ACCESS_DRAWING,    // tests, blending, clears and resolves, in rasterization order
    TW_ACCESS_LOAD,       // before the rest of its subpass
    TW_ACCESS_STORE,      // after the rest of its subpass
    TW_ACCESS_TRANSITION, // a change of layout
} tw_access_kind;

typedef struct tw_memory_access {
    tw_access_kind kind;
    tw_scope scope;
    uint32_t subpass; // of the render pass at hand, or TW_NONE
} tw_memory_access;

// How far an access has got.
typedef struct tw_progress {
    VkPipelineStageFlags precedes;
    bool available;
} tw_progress;

// Zero is a cell with nothing in flight.
typedef struct tw_cell_state {
    bool written;
    tw_memory_access write;
    tw_progress write_progress;
    VkAccessFlags visible[TW_STAGE_BITS]; // by stage

    // The reads since that write: those before the render pass at hand by stage, and those in it.
    VkPipelineStageFlags read_stages;
    VkPipelineStageFlags read_precedes[TW_STAGE_BITS];
    TW_LIST(tw_memory_access) pass_reads;
} tw_cell_state;

// The dependencies of the render pass at hand.
typedef TW_LIST(tw_dependency) tw_dependencies;
typedef struct tw_pass_order {
    tw_dependencies *into;    // by subpass
    tw_inner_barrier barrier; // the one in this subpass that lies before the access being checked
    const tw_inner_barrier *closing; // by subpass: its dependency, not by region, to the store op
    tw_progress *progress;           // scratch, by subpass
} tw_pass_order;

// The hazard that an access would meet, as "read after write"; or NULL.
const char *tw_find_hazard(const tw_cell_state *cell, const tw_pass_order *order,
                           tw_memory_access access);
void tw_record_access(tw_arena *arena, tw_cell_state *cell, tw_memory_access access);

// Whether a barrier with this first scope waits for all that is in flight.
bool tw_waits_for_all(const tw_cell_state *cell, tw_scope before);
void tw_apply_barrier(tw_cell_state *cell, tw_scope before, tw_scope after);
void tw_apply_transition(tw_cell_state *cell, tw_scope after);

// The same for the change of layout that a render pass makes between two subpasses.
bool tw_subpass_waits_for_all(const tw_cell_state *cell, const tw_pass_order *order,
                              uint32_t subpass);
void tw_apply_subpass_transition(tw_cell_state *cell, uint32_t from);

void tw_leave_render_pass(tw_cell_state *cell);

#endif
