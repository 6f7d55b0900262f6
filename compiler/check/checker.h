// What the parts of the checker share. They track cells: a cell is one mip of one layer of an
// image, or a whole buffer.
#ifndef TW_COMPILER_CHECK_CHECKER_H
#define TW_COMPILER_CHECK_CHECKER_H

#include "compiler/check/messages.h"
#include "compiler/model/plan.h"

typedef struct tw_plan_checker {
    tw_arena *arena;
    tw_diagnostics *diagnostics;
    const tw_platform *platform;
    const tw_plan *plan;
    uint32_t *first_cell; // for each of the plan's resources
    uint32_t cell_count;
    uint32_t *levels;    // the scenario: see scenarios.h
    const tw_pass *pass; // where a fault would be reported; NULL for the frame's end
    bool failed;
} tw_plan_checker;

// Reports the first fault only, since the rest follow from it.
#define TW_FAULT(checker, message, ...)                                                            \
    do {                                                                                           \
        if (!(checker)->failed)                                                                    \
            tw_report_hint((checker)->diagnostics, tw_fault_location(checker), TW_HINT_PLAN_FAULT, \
                           message, tw_fault_place(checker),                                       \
                           tw_format((checker)->arena, __VA_ARGS__));                              \
        (checker)->failed = true;                                                                  \
    } while (0)

tw_location tw_fault_location(const tw_plan_checker *checker);
const char *tw_fault_place(const tw_plan_checker *checker);

// Later faults are reported at this step's first pass, or at the end for the step count.
void tw_checker_enter(tw_plan_checker *checker, uint32_t step);

// The commands before a step, or the plan's last ones for the step count.
const tw_commands *tw_commands_before(const tw_plan *plan, uint32_t step, tw_store_support support);

static inline const tw_plan_resource *tw_resource_of(const tw_plan_checker *checker, tw_part part) {
    return &checker->plan->resources.items[part.resource];
}

static inline tw_part tw_whole_part(const tw_plan_checker *checker, uint32_t index) {
    const tw_plan_resource *resource = &checker->plan->resources.items[index];
    return (tw_part){index, 0, resource->mips, 0, resource->layers};
}

static inline uint32_t tw_cells_in(tw_part part) {
    return part.mip_count * part.layer_count;
}

// Where a part's i-th cell lies among those of its resource, which has `layers` layers.
static inline uint32_t tw_cell_within(tw_part part, uint32_t layers, uint32_t i) {
    return (part.mip + i / part.layer_count) * layers + part.layer + i % part.layer_count;
}

// The same among all of the plan's cells.
static inline uint32_t tw_cell_of(const tw_plan_checker *checker, tw_part part, uint32_t i) {
    return checker->first_cell[part.resource] +
           tw_cell_within(part, tw_resource_of(checker, part)->layers, i);
}

// The layout in which a subpass uses an attachment, or UNDEFINED if it doesn't.
VkImageLayout tw_layout_in_subpass(const tw_subpass *subpass, uint32_t attachment);

// The subpasses in which an attachment's load and store operations happen.
typedef struct tw_span {
    uint32_t first, last;
} tw_span;
tw_span *tw_attachment_spans(tw_plan_checker *checker, const tw_step *step);

#endif
