// Changes to a frame that would save traffic, each priced by compiling the frame with it.
#ifndef TW_COMPILER_ADVICE_ADVICE_H
#define TW_COMPILER_ADVICE_ADVICE_H

#include "compiler/compile.h"

typedef struct tw_advice {
    const char *id;   // stable: "read-would-do", "read-instead", "fewer-tile-bits", ...
    const char *text; // a condition: "if 'tonemap' read 'hdr' at its own pixel"
    tw_location at;
    uint64_t saved_bytes; // of modelled traffic, a frame
} tw_advice;
typedef TW_LIST(tw_advice) tw_advice_list;

// Largest saving first. A large frame has only its most promising changes tried.
tw_advice_list tw_advise(tw_arena *arena, const tw_program *program, const tw_plan *plan);

#endif
