// The settings of a shader's keywords that its rules allow, found without walking them all.
#ifndef TW_VARIANTS_SELECT_SOLVE_H
#define TW_VARIANTS_SELECT_SOLVE_H

#include "graph/shader.h"

// A row has a value's index for each of the shader's keywords.
typedef TW_LIST(const uint32_t *) tw_rows;

typedef struct tw_solution {
    tw_rows groups; // disjoint; a keyword that is TW_NONE takes each of its values
    uint64_t count; // of the variants in them; it stops at UINT64_MAX
    bool partial;   // there may be more: the search stopped past TW_MAX_VARIANTS, or gave up
} tw_solution;

// `extra` is one more rule, or NULL.
tw_solution tw_solve(tw_arena *arena, const tw_shader *shader, const tw_expression *extra);

// How many of the variants have this keyword away from its default.
uint64_t tw_count_changed(const tw_shader *shader, const tw_solution *solution, uint32_t keyword);

// Every variant of the solution.
tw_rows tw_expand_solution(tw_arena *arena, const tw_shader *shader, const tw_solution *solution);

// The product, stopping at UINT64_MAX.
uint64_t tw_multiply_counts(uint64_t left, uint64_t right);

#endif
