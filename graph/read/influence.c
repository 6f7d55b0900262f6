#include "graph/read/influence.h"

static const tw_influence *unite(tw_arena *arena, const tw_influence *set, const tw_influence *more,
                                 bool with_switches) {
    if (set == more || (!set && with_switches))
        return more;
    for (; more; more = more->rest) {
        const tw_influence *known = set;
        while (known && (known->condition != more->condition || known->switches > more->switches))
            known = known->rest;
        if (known || (more->switches && !with_switches))
            continue;
        tw_influence added = {set, more->condition, more->holds, more->switches};
        set = tw_copy(arena, &added, sizeof added);
    }
    return set;
}

const tw_influence *tw_unite(tw_arena *arena, const tw_influence *set, const tw_influence *more) {
    return unite(arena, set, more, true);
}

const tw_influence *tw_unite_moves(tw_arena *arena, const tw_influence *set,
                                   const tw_influence *more) {
    return unite(arena, set, more, false);
}

tw_diagram tw_same_answers(tw_diagrams *all, const tw_influence *set) {
    tw_diagram same = TW_ALWAYS;
    for (; set; set = set->rest)
        same = (set->holds ? tw_both : tw_without)(all, same, set->condition);
    return same;
}

tw_hash tw_hash_tree(const tw_node *node) {
    if (!node)
        return (tw_hash){0};
    tw_hash key = tw_hash_string(node->text);
    const uintptr_t fields[] = {node->kind, (uintptr_t)node->at.source};
    tw_mix_bytes(&key, fields, sizeof fields);
    TW_EACH (const tw_node_entry, entry, node->entries) {
        tw_mix_string(&key, entry->key ? entry->key->text : NULL);
        tw_mix_hash(&key, tw_hash_tree(entry->value));
    }
    return key;
}
