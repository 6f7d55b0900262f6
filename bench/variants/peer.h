// Compiling a variant as one would without Tilewright: shaderc with -O, in this process.
#ifndef TW_BENCH_VARIANTS_PEER_H
#define TW_BENCH_VARIANTS_PEER_H

#include "variants/variants.h"

// Call it once before the next.
void bench_open_peer(void);

// It ends the program after an error. Any thread may call it.
tw_module bench_compile_as_peer(tw_arena *arena, const tw_built_shader *shader,
                                const tw_variant *variant, tw_stage stage);

#endif
