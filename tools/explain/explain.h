// What `explain` shows, and the forms that it can take.
#ifndef TW_TOOLS_EXPLAIN_EXPLAIN_H
#define TW_TOOLS_EXPLAIN_EXPLAIN_H

#include "compiler/advice/advice.h"
#include "compiler/model/work.h"
#include "support/text.h"

#define TW_FRAMES_A_SECOND 60

typedef struct tw_explanation {
    tw_arena *arena;
    const tw_program *program;
    const tw_plan *plan, *naive;
    const char **option_values; // for each of the description's options
    tw_advice_list advice;
    const tw_diagnostics *warnings;
    bool with_barriers; // in the text form
} tw_explanation;

void tw_explain_as_text(const tw_explanation *shown, tw_text *out, bool colour);
void tw_explain_as_json(const tw_explanation *shown, tw_text *out);
void tw_explain_as_dot(const tw_explanation *shown, tw_text *out);
void tw_explain_as_html(const tw_explanation *shown, tw_text *out);

// Words that the forms share.

extern const char *const tw_load_words[], *const tw_store_words[], *const tw_schedule_words[];
extern const char *const tw_role_words[];

// "render", "compute" or "copy".
const char *tw_step_kind_word(const tw_step *step);

// "frame.yaml for mali-g76 at 2400x1080, ssao=true".
const char *tw_explanation_title(const tw_explanation *shown);

// "the least traffic of any schedule (proven)", and the like.
const char *tw_schedule_summary(const tw_explanation *shown);

// "'lights' is at least 3"; NULL for a pass that always runs.
const char *tw_gates_text(tw_arena *arena, const tw_frame *frame, const tw_pass *pass);
const char *tw_fixup_text(tw_arena *arena, const tw_plan *plan, const tw_step *step,
                          const tw_fixup *fixup);

// "R8G8B8A8_SRGB 2400x1080, 4 mips", or a buffer's size.
const char *tw_resource_summary(tw_arena *arena, const tw_plan_resource *resource);

// "85 of 160x224 on Adreno", or why it has none. NULL if the step's tiling is unknown.
const char *tw_bins_text(tw_arena *arena, const tw_step *step);
// Of a step that has an `area_reason`.
// The names of a fused pass's members are joined by " + ".
const char *tw_pass_title(tw_arena *arena, const tw_plan_pass *pass);
// What follows the reader's name.
const char *tw_unfused_text(tw_arena *arena, const tw_plan *plan, const tw_unfused *unfused);
const char *tw_area_text(tw_arena *arena, const tw_step *step);

// Whether Adreno draws the step in main memory.
static inline bool tw_leaves_tile(const tw_step *step) {
    return step->tiling && step->tiling != TW_TILING_ON_TILE;
}

// A step's traffic, by kind. A NULL name ends the list.
typedef struct tw_traffic_share {
    const char *name;
    uint64_t bytes;
} tw_traffic_share;
const tw_traffic_share *tw_traffic_shares(tw_arena *arena, const tw_step *step);
uint64_t tw_step_bytes(const tw_step *step);

// "compute_shader (shader_write) -> fragment_shader (shader_read)"; a barrier's adds its layouts.
const char *tw_wait_text(tw_arena *arena, tw_scope before, tw_scope after);
const char *tw_barrier_text(tw_arena *arena, const tw_command *barrier);

// The attachment that a multisampled one resolves to, or TW_NONE.
uint32_t tw_resolve_target(const tw_step *step, uint32_t attachment);

#endif
