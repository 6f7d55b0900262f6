// Looking into a YAML tree, and merging two.
#include "support/any_case.h"
#include "support/names.h"
#include "support/yaml.h"

#include <ctype.h>
#include <string.h>

#define MAX_NUMBER_LENGTH 200 // with any text before it, as in "scene * 0"

bool tw_node_is(const tw_node *node, tw_node_kind kind) {
    return (node ? node->kind : TW_NODE_NULL) == kind;
}

bool tw_node_is_word(const tw_node *node, const char *word) {
    return node && !tw_compare_any_case(node->text, word);
}

const tw_node_entry *tw_node_find(const tw_node *map, const char *key) {
    for (uint32_t i = 0; map && map->kind == TW_NODE_MAP && i < map->entries.count; i++)
        if (!tw_compare_any_case(map->entries.items[i].key->text, key))
            return &map->entries.items[i];
    return NULL;
}

const tw_node *tw_node_get(const tw_node *map, const char *key) {
    const tw_node_entry *entry = tw_node_find(map, key);
    return entry && entry->value->kind != TW_NODE_NULL ? entry->value : NULL;
}

uint32_t tw_node_count(const tw_node *list) {
    if (!list || list->kind == TW_NODE_NULL)
        return 0;
    return list->kind == TW_NODE_LIST ? list->entries.count : 1;
}

const tw_node *tw_node_item(const tw_node *list, uint32_t index) {
    return list->kind == TW_NODE_LIST ? list->entries.items[index].value : list;
}

static const tw_node *join_lists(tw_arena *arena, const tw_node *first, const tw_node *second) {
    tw_node *joined = TW_NEW(arena, tw_node, 1);
    *joined = (tw_node){.kind = TW_NODE_LIST, .at = first->at, .text = ""};
    for (uint32_t i = 0; i < tw_node_count(first); i++)
        TW_PUSH(arena, &joined->entries)->value = tw_node_item(first, i);
    for (uint32_t i = 0; i < tw_node_count(second); i++)
        TW_PUSH(arena, &joined->entries)->value = tw_node_item(second, i);
    return joined;
}

const tw_node *tw_node_merge(tw_arena *arena, const tw_node *base, const tw_node *patch,
                             bool append) {
    if (!base || !patch)
        return patch ? patch : base;
    if (append && patch->kind == TW_NODE_LIST)
        return join_lists(arena, base, patch);
    if (base->kind != TW_NODE_MAP || patch->kind != TW_NODE_MAP)
        return patch;
    tw_node *merged = TW_NEW(arena, tw_node, 1);
    *merged = (tw_node){.kind = TW_NODE_MAP, .at = base->at, .text = "", .scope = base->scope};
    tw_names keys = {.any_case = true};
    for (uint32_t i = 0; i < base->entries.count; i++) {
        tw_names_set(arena, &keys, base->entries.items[i].key->text, i);
        *TW_PUSH(arena, &merged->entries) = base->entries.items[i];
    }
    for (uint32_t i = 0; i < patch->entries.count; i++) {
        tw_node_entry entry = patch->entries.items[i];
        uint32_t index = tw_names_find(&keys, entry.key->text);
        if (index >= merged->entries.count)
            *TW_PUSH(arena, &merged->entries) = entry;
        else
            merged->entries.items[index].value =
                tw_node_merge(arena, base->entries.items[index].value, entry.value, append);
    }
    return merged;
}

bool tw_node_split_number(const tw_node *first, const tw_node *second) {
    size_t length = strlen(first->text);
    return length && length < MAX_NUMBER_LENGTH &&
           isdigit((unsigned char)first->text[length - 1]) &&
           isdigit((unsigned char)second->text[0]) && first->at.line == second->at.line &&
           first->at.column + first->at.length + 1 == second->at.column;
}
