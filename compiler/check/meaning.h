// What a frame means: its passes run in the order written, on symbols that stand for contents.
#ifndef TW_COMPILER_CHECK_MEANING_H
#define TW_COMPILER_CHECK_MEANING_H

#include "compiler/check/checker.h"

typedef enum tw_symbol_kind {
    TW_SYMBOL_UNDEFINED,
    TW_SYMBOL_VALUE,    // `value` everywhere
    TW_SYMBOL_KEPT,     // what cell `cell` of resource `owner` held as the frame began
    TW_SYMBOL_PREVIOUS, // the same, of its history
    TW_SYMBOL_WRITTEN,  // what pass `owner` left in cell `cell` of its use `use`
} tw_symbol_kind;

// A write is named by its pass and not by its resource, so a plan may keep it anywhere.
typedef struct tw_symbol {
    tw_symbol_kind kind;
    uint32_t owner, use, cell;
    const tw_value *value;
} tw_symbol;

// What each cell of a part holds.
typedef struct tw_view {
    uint32_t mip_count, layer_count;
    tw_symbol *cells;
} tw_view;

typedef struct tw_meaning {
    tw_view **found; // by pass and use: what is there as the pass starts
    tw_view *left;   // by the frame's resource: what is there at the end; undefined if unwritten
} tw_meaning;

tw_meaning tw_run_as_written(tw_plan_checker *checker);

static inline tw_symbol tw_value_symbol(const tw_value *value) {
    return (tw_symbol){.kind = TW_SYMBOL_VALUE, .value = value};
}

// Nothing equals undefined contents.
bool tw_symbols_equal(tw_symbol found, tw_symbol wanted);

// What a reader gets of a cell that nothing has written.
tw_symbol tw_unwritten_symbol(const tw_resource *resource);

#endif
