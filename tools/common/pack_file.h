// Opening the pack that a subcommand is given.
#ifndef TW_TOOLS_COMMON_PACK_FILE_H
#define TW_TOOLS_COMMON_PACK_FILE_H

#include "graph/stage.h"
#include "pack/settings.h"
#include "support/diagnostics.h"

// With its notes, all in the arena, so it needs no closing. NULL after an error.
const tw_packed *tw_load_pack(tw_arena *arena, tw_diagnostics *diagnostics, const char *path);

// The same, for bytes that `path` holds or will hold.
const tw_packed *tw_open_pack_bytes(tw_arena *arena, tw_diagnostics *diagnostics, const char *path,
                                    const void *bytes, size_t size);

// A setting's plan, in the arena of the pack that `path` holds. NULL after an error.
const tw_packed_found_plan *tw_load_plan(tw_arena *arena, tw_diagnostics *diagnostics,
                                         const char *path, const tw_packed *pack,
                                         const uint32_t *values);

// A module's SPIR-V, valid until the decoder's next use. NULL after an error.
const uint32_t *tw_load_module(tw_packed_decoder *decoder, tw_diagnostics *diagnostics,
                               uint32_t module);

// The keywords of a variant that are not at their defaults, as "NORMAL_MAP=1 LIGHTS=2".
const char *tw_describe_variant(tw_arena *arena, const tw_packed *pack,
                                const tw_packed_program *program, const uint32_t *values);

// By program: whether it is only an alternative to another, for attachments of other formats.
const bool *tw_find_alternatives(tw_arena *arena, const tw_packed *pack);

// Sets `runs[p]` for each program `p` that a pass of the plan may run, leaving out alternatives.
void tw_mark_programs(const tw_packed *pack, const tw_packed_plan *plan, bool *runs);

// In the pack's `modules`, or TW_PACKED_NONE. The stage may be TW_STAGE_COUNT, for none.
uint32_t tw_module_of_stage(const tw_packed *pack, const tw_packed_variant *variant,
                            tw_stage stage);

// Whether reports leave the stage out: a fullscreen pass's vertex stage costs nothing to speak of.
static inline bool tw_is_fullscreen_vertex(const tw_packed_program *program, tw_stage stage) {
    return program->fullscreen_vertices && stage == TW_VERTEX;
}

#endif
