// A pass's place among the passes of every setting of the options. It is a path of numbers, and the
// passes of any one frame are in the order of their paths.
#ifndef TW_GRAPH_POSITION_H
#define TW_GRAPH_POSITION_H

#include "support/hash.h"

// NULL is the empty path.
typedef struct tw_position {
    const struct tw_position *parent;
    uint32_t number, length;
    tw_hash key; // of the whole path
} tw_position;

const tw_position *tw_position_within(tw_arena *arena, const tw_position *parent, uint32_t number);

// The path of `parent`, and then that of `rest`.
const tw_position *tw_append_position(tw_arena *arena, const tw_position *parent,
                                      const tw_position *rest);

// As strcmp does.
int tw_compare_positions(const tw_position *a, const tw_position *b);

#endif
