// A `shaders` entry, with the overrides of one configuration applied.
#ifndef TW_GRAPH_SHADER_H
#define TW_GRAPH_SHADER_H

#include "graph/stage.h"
#include "support/expression.h"
#include "support/hash.h"

// A macro, or a keyword's setting.
typedef struct tw_define {
    const char *name, *value;
    tw_location at;
    const tw_variable *option; // that a macro's value came from, or NULL
    bool is_boolean;           // a macro's 0 or 1 was written as a word
} tw_define;
typedef TW_LIST(tw_define) tw_defines;

typedef enum tw_keyword_kind {
    TW_KEYWORD_FLAG,
    TW_KEYWORD_INTEGER,
    TW_KEYWORD_NAMED
} tw_keyword_kind;

// A value that the description declares and an override takes away.
typedef struct tw_stripped_value {
    const char *value;
    const char *override; // the override's key
} tw_stripped_value;

// A keyword, or a named value of one, that an override or another file adds to a shader.
typedef struct tw_addition {
    const char *keyword, *value; // `value` is NULL for a whole keyword
    tw_location at;
    const char *nearest; // an earlier name that it may be a misspelling of, or NULL
} tw_addition;

typedef struct tw_keyword {
    const char *name;
    tw_location at;
    tw_keyword_kind kind;
    // The first is the default. A flag has "0" and "1". An override that strips a whole keyword
    // leaves its default alone here, so the keyword can still be named.
    tw_strings values;
    TW_LIST(tw_stripped_value) stripped;
    bool specialization; // a specialization constant, which multiplies modules only where it sizes
                         // something
    // The value to use where a variant that was asked for is missing, or TW_NONE.
    uint32_t fallback;
} tw_keyword;

typedef struct tw_rule {
    const char *text;
    tw_location at;
    const tw_expression *expression; // variable i is keyword i
} tw_rule;

// 0 is no limit.
typedef struct tw_limit {
    uint64_t value;
    tw_location at;
} tw_limit;

// The keys of a budget that limit what a GPU's compiler reports, in that GPU's own units.
#define TW_GPU_BUDGET_KEYS "registers", "spills", "instructions", "waves", "threads"

typedef struct tw_gpu_limit {
    const char *figure; // one of those keys
    const char *gpu;    // NULL leaves it to the command line or the platform
    tw_location gpu_at;
    tw_limit limit; // for `spills`, 0 is a limit
} tw_gpu_limit;

typedef struct tw_shader_budget {
    tw_limit keywords, variants, bytes, vgprs;
    TW_LIST(tw_gpu_limit) on_gpu;
} tw_shader_budget;

typedef struct tw_unroll {
    const char *array;
    uint32_t limit; // 0 is the array's length
    tw_location at;
} tw_unroll;

typedef struct tw_shader {
    // A file that `fullscreen` or `compute` names directly is a shader named as it was written.
    const char *name;
    tw_location at;
    const char *paths[TW_STAGE_COUNT];   // ready for tw_load_source; NULL for a stage it lacks
    const char *entries[TW_STAGE_COUNT]; // NULL where the description names none
    tw_location paths_at[TW_STAGE_COUNT];
    bool implicit; // named by a pass's file, not declared
    tw_defines defines;
    TW_LIST(tw_keyword) keywords;
    TW_LIST(tw_addition) additions;
    TW_LIST(tw_rule) rules;
    tw_shader_budget budget;
    TW_LIST(tw_unroll) unroll;
    tw_hash text; // of its entry, with overrides and parameters applied
} tw_shader;

#endif
