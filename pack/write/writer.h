// From plans and built shaders to a pack's bytes.
#ifndef TW_PACK_WRITE_WRITER_H
#define TW_PACK_WRITE_WRITER_H

#include "pack/needs/built_passes.h"
#include "pack/reader.h"

// The bytes depend on the inputs alone, and are the arena's. NULL after an error.
const void *tw_write_pack(tw_arena *arena, tw_diagnostics *diagnostics, const tw_program *program,
                          const tw_built_passes *built, uint32_t threads, size_t *size);

// The tables of the plans alone, which is enough to join them before the shaders are built. They
// need no closing.
tw_packed tw_tabulate_plans(tw_arena *arena, tw_diagnostics *diagnostics,
                            const tw_program *program);

#endif
