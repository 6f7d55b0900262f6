// Loads a description and every file that it may use, whatever the platform and the options.
#include "graph/read/sources.h"

#include "graph/read/keys.h"
#include "graph/read/limits.h"
#include "graph/read/messages.h"
#include "support/files.h"

// In place of a root's index while the files that it uses are loading, and after a failure.
#define LOADING (TW_NONE - 1)
#define FAILED (TW_NONE - 2)

static uint32_t load(tw_description_files *sources, const tw_source *source, uint32_t depth);

static const tw_node *included_file(const tw_node *inclusion) {
    const tw_node *file = tw_node_get(inclusion, "file");
    return inclusion->kind != TW_NODE_MAP ? inclusion : file ? file : tw_node_get(inclusion, "use");
}

static const char *included_path(const tw_description_files *sources, const tw_node *file) {
    return tw_path_beside(sources->reader.arena, file->at.source->path, file->text);
}

const tw_node *tw_included_root(const tw_description_files *sources, const tw_node *inclusion) {
    const tw_node *file = included_file(inclusion);
    uint32_t index =
        file ? tw_names_find(&sources->root_of_path, included_path(sources, file)) : FAILED;
    return index < sources->roots.count ? sources->roots.items[index] : NULL;
}

static void load_inclusion(tw_description_files *sources, const tw_node *inclusion,
                           uint32_t depth) {
    const tw_reader *reader = &sources->reader;
    const tw_node *file = included_file(inclusion);
    if (inclusion->kind == TW_NODE_MAP)
        tw_check_keys(reader, inclusion, tw_inclusion_keys, "a 'use'");
    if (!file)
        tw_report(reader->diagnostics, inclusion->at, TW_MESSAGE_MISSING_KEY, "a 'use'", "file");
    if (!file || !tw_read_text(reader, file, NULL))
        return;
    const char *path = included_path(sources, file);
    uint32_t index = tw_names_find(&sources->root_of_path, tw_path_resolved(reader->arena, path));
    if (index == LOADING) {
        tw_report(reader->diagnostics, file->at, TW_MESSAGE_FILE_CYCLE, path);
    } else if (index == TW_NONE && depth == TW_MAX_FILE_DEPTH) {
        tw_report(reader->diagnostics, file->at, TW_MESSAGE_OVER_LIMIT, TW_MAX_FILE_DEPTH,
                  "nested uses of files");
    } else if (index == TW_NONE && sources->roots.count >= TW_MAX_FILES) {
        tw_report(reader->diagnostics, file->at, TW_MESSAGE_OVER_LIMIT, TW_MAX_FILES, "files");
    } else {
        if (index == TW_NONE) {
            const tw_source *source =
                tw_load_source(reader->arena, reader->diagnostics, file->at, path);
            index = source ? load(sources, source, depth + 1) : FAILED;
        }
        tw_names_set(reader->arena, &sources->root_of_path, path, index);
    }
}

// Text may be a parameter that stands for a map, so it is judged later.
static void check_entry(const tw_reader *reader, const tw_node *node, const char *const *keys,
                        const char *owner) {
    if (node->kind != TW_NODE_SCALAR)
        tw_check_keys(reader, node, keys, owner);
}

static void check_entries(const tw_reader *reader, const tw_node *map, const char *const *keys,
                          const char *owner) {
    for (uint32_t i = 0, count = tw_read_map(reader, map); i < count; i++)
        check_entry(reader, map->entries.items[i].value, keys, owner);
}

static void scan_passes(tw_description_files *sources, const tw_node *passes, uint32_t depth) {
    const tw_reader *reader = &sources->reader;
    if (passes && passes->kind != TW_NODE_LIST) {
        tw_report_expected(reader, passes, "a list of passes");
        return;
    }
    for (uint32_t i = 0; i < tw_node_count(passes); i++) {
        const tw_node *item = tw_node_item(passes, i);
        if (item->kind != TW_NODE_MAP) {
            tw_report_expected(reader, item, "a pass, as in {name: ui, color: [backbuffer]}");
        } else if (tw_node_get(item, "use")) {
            load_inclusion(sources, item, depth);
        } else if (tw_node_get(item, "passes")) {
            tw_check_keys(reader, item, tw_group_keys, "a group of passes");
            scan_passes(sources, tw_node_get(item, "passes"), depth);
        } else {
            tw_check_keys(reader, item, tw_pass_keys, "a pass");
        }
    }
}

// Keys are checked here, so that a misspelling shows even in an override that doesn't apply.
static void scan_section(tw_description_files *sources, const tw_node *section, bool is_override,
                         uint32_t depth) {
    const tw_reader *reader = &sources->reader;
    const tw_node *uses = tw_node_get(section, "use"), *passes = tw_node_get(section, "passes");
    for (uint32_t i = 0; i < tw_node_count(uses); i++)
        load_inclusion(sources, tw_node_item(uses, i), depth);
    if (tw_node_get(section, "budget"))
        check_entry(reader, tw_node_get(section, "budget"), tw_budget_keys, "'budget'");
    check_entries(reader, tw_node_get(section, "resources"), tw_resource_keys, "a resource");
    if (is_override && tw_node_is(passes, TW_NODE_MAP))
        check_entries(reader, passes, tw_pass_keys, "a pass");
    else
        scan_passes(sources, passes, depth);
    check_entries(reader, tw_node_get(section, "extend"), tw_pass_keys, "a pass");
    check_entries(reader, tw_node_get(section, "shaders"), tw_shader_keys, "a shader");
}

static bool scan_file(tw_description_files *sources, const tw_node *root, uint32_t depth) {
    const tw_reader *reader = &sources->reader;
    if (!root || !tw_check_version(reader, root) ||
        !tw_check_keys(reader, root, tw_description_keys, "a description"))
        return false;
    if (!tw_node_get(root, "tilewright"))
        tw_report(reader->diagnostics, root->at, TW_MESSAGE_NO_VERSION);
    scan_section(sources, root, false, depth);
    const tw_node *overrides = tw_node_get(root, "overrides");
    for (uint32_t i = 0, count = tw_read_map(reader, overrides); i < count; i++) {
        const tw_node *section = overrides->entries.items[i].value;
        tw_check_keys(reader, section, tw_override_keys, "an override");
        scan_section(sources, section, true, depth);
    }
    return true;
}

static uint32_t load(tw_description_files *sources, const tw_source *source, uint32_t depth) {
    tw_arena *arena = sources->reader.arena;
    const char *canonical = tw_path_resolved(arena, source->path);
    tw_names_set(arena, &sources->root_of_path, canonical, LOADING);
    const tw_node *root = tw_yaml_parse(arena, sources->reader.diagnostics, source);
    uint32_t index = scan_file(sources, root, depth) ? sources->roots.count : FAILED;
    if (index != FAILED)
        *TW_PUSH(arena, &sources->roots) = root;
    tw_names_set(arena, &sources->root_of_path, canonical, index);
    return index;
}

bool tw_load_sources(tw_description_files *sources, const tw_source *main_file) {
    return load(sources, main_file, 0) != FAILED;
}
