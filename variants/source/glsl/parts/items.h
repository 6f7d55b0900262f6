// A preprocessed stage as a list of what it declares and defines, with what each of those refers
// to.
#ifndef TW_VARIANTS_SOURCE_GLSL_PARTS_ITEMS_H
#define TW_VARIANTS_SOURCE_GLSL_PARTS_ITEMS_H

#include "support/hash.h"
#include "variants/source/glsl/parts/lexemes.h"

typedef enum tw_item_kind {
    TW_ITEM_DECLARATION,
    TW_ITEM_SETTING, // it bears on all that follows: a directive, a default precision or layout
    TW_ITEM_PROTOTYPE,
    TW_ITEM_FUNCTION,
} tw_item_kind;

typedef struct tw_source_item {
    tw_item_kind kind;
    uint32_t first, end; // lexemes
    uint32_t name, body; // of a function; `body` is `end` in the rest
    // The earlier items that have a name that it mentions, and the last setting before it. The
    // first `head_needs` are those of all but a function's body. That may need later functions too.
    tw_indices needs;
    uint32_t head_needs;
    tw_hash head_key; // of all but a function's body, with all that that needs
} tw_source_item;

typedef struct tw_source_items {
    tw_arena *arena;
    tw_lexemes lexemes;
    TW_LIST(tw_source_item) list;
    const uint64_t *hashes; // of the lexemes
    uint32_t main;

    tw_name_index names; // one more than the index of a name's last holder
    TW_LIST(struct tw_name_holder) holders;
    uint32_t lists;      // of needs, that have been started
    uint32_t *needed_by; // by item: the last of those that has it
} tw_source_items;

// False if the stage can't be taken apart.
bool tw_find_items(tw_arena *arena, tw_lexemes lexemes, tw_source_items *items);

// Of a function, with its body.
tw_hash tw_function_key(const tw_source_items *items, const tw_source_item *function);

// For a stretch of a function's body. Only the list that was started last may be added to.
tw_indices tw_start_needs(tw_source_items *items, const tw_source_item *function);
void tw_add_needs(tw_source_items *items, const tw_source_item *item, uint32_t first, uint32_t end,
                  tw_indices *needs);
void tw_mix_needs(const tw_source_items *items, const tw_source_item *item, tw_indices needs,
                  tw_hash *key);

// Whether it is a type, a constant or a built-in function, outside all functions.
bool tw_is_constant_name(const tw_source_items *items, const tw_lexeme *name);

#endif
