// An override may add an option or a scale. One that nothing names, and that is spelt nearly like
// another, was meant to change that other.
#include "graph/read/misspellings.h"

#include "graph/read/limits.h"
#include "graph/read/messages.h"
#include "support/suggest.h"

#include <string.h>

static bool has_word(const char *text, const char *name) {
    for (const char *at = text; (at = strstr(at, name)); at++)
        if ((at == text || !tw_identifier_length((char[]){at[-1], '\0'})) &&
            !tw_identifier_length(at + strlen(name)))
            return true;
    return false;
}

// Outside the maps under `key`, which declare such names.
static bool is_named(const tw_node *node, const char *key, const char *name) {
    bool found = node && has_word(node->text, name);
    for (uint32_t i = 0; node && i < node->entries.count && !found; i++) {
        tw_node_entry entry = node->entries.items[i];
        found = !tw_node_is_word(entry.key, key) &&
                (is_named(entry.key, key, name) || is_named(entry.value, key, name));
    }
    return found;
}

static uint32_t map_count(const tw_node *node) {
    return tw_node_is(node, TW_NODE_MAP) ? node->entries.count : 0;
}

static void check_added(const tw_description_files *sources, const char *key, const tw_node *name) {
    tw_suggestion nearest = {name->text};
    for (uint32_t r = 0; r < sources->roots.count; r++) {
        const tw_node *declared = tw_node_get(sources->roots.items[r], key);
        for (uint32_t i = 0; i < map_count(declared) && i < TW_MAX_OPTIONS; i++)
            tw_suggest(&nearest, declared->entries.items[i].key->text);
    }
    bool is_meant = !nearest.best || !strcmp(nearest.best, name->text);
    for (uint32_t r = 0; r < sources->roots.count && !is_meant; r++)
        is_meant = is_named(sources->roots.items[r], key, name->text);
    if (!is_meant)
        tw_report_hint(sources->reader.diagnostics, name->at,
                       tw_suggestion_hint(sources->reader.arena, &nearest),
                       TW_MESSAGE_UNUSED_GLOBAL, name->text, key);
}

static void check_key(const tw_description_files *sources, const char *key) {
    // Each name may cost a search of every file, so it is looked at once, and only so many are.
    tw_names seen = {0};
    for (uint32_t r = 0; r < sources->roots.count; r++) {
        const tw_node *overrides = tw_node_get(sources->roots.items[r], "overrides");
        for (uint32_t o = 0; o < map_count(overrides); o++) {
            const tw_node *map = tw_node_get(overrides->entries.items[o].value, key);
            for (uint32_t i = 0; i < map_count(map) && seen.indices.count < TW_MAX_OPTIONS; i++) {
                const tw_node *name = map->entries.items[i].key;
                if (*name->text && tw_names_find(&seen, name->text) == TW_NONE)
                    check_added(sources, key, name);
                tw_names_set(sources->reader.arena, &seen, name->text, 0);
            }
        }
    }
}

void tw_check_added_globals(const tw_description_files *sources) {
    check_key(sources, "options");
    check_key(sources, "scales");
}
