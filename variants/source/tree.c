#include "variants/source/tree.h"

#include "support/any_case.h"
#include "support/builtin.h"
#include "support/files.h"
#include "support/text.h"
#include "variants/source/messages.h"

#include <errno.h>
#include <string.h>

static tw_hash identify(tw_arena *arena, const char *path) {
    return tw_hash_string(tw_path_is_builtin(path) ? path : tw_path_resolved(arena, path));
}

// NULL with errno set; EILSEQ where the file isn't text.
static tw_file *load_file(tw_source_files *sources, const char *path) {
    // Links to one file from two folders have different files beside them, so they are two.
    tw_hash identity = identify(sources->arena, path), key = identity;
    if (!tw_path_is_builtin(path))
        tw_mix_hash(&key, identify(sources->arena, tw_path_beside(sources->arena, path, ".")));
    tw_file *file = tw_table_find(&sources->files, key);
    if (file)
        return file;
    const tw_source *source = tw_try_source(sources->arena, path);
    if (!source)
        return NULL;
    if (!tw_path_is_builtin(path))
        *TW_PUSH(sources->arena, &sources->paths) = source->path;
    if (strlen(source->text) != source->size) {
        errno = EILSEQ;
        return NULL;
    }
    file = tw_file_scan(sources->arena, source);
    file->identity = identity;
    tw_table_add(sources->arena, &sources->files, key, file);
    return file;
}

static const char *with_forward_slashes(tw_arena *arena, const char *spelling) {
    char *name = tw_format(arena, "%s", spelling);
    for (char *slash = name; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return name;
}

// Where an include may be, in the order tried.
static tw_strings candidate_paths(tw_arena *arena, const tw_source_files *sources,
                                  const tw_file *from, const tw_include *include) {
    const char *name = with_forward_slashes(arena, include->spelling);
    const char *beside = tw_path_beside(arena, from->source.path, name);
    tw_strings paths = {0};
    if (!include->angled)
        *TW_PUSH(arena, &paths) = beside;
    if (!tw_compare_start_any_case(name, "tw/", 3))
        *TW_PUSH(arena, &paths) = tw_format(arena, "<%s>", name);
    for (uint32_t i = 0; i < sources->include_folders.count; i++)
        *TW_PUSH(arena, &paths) =
            tw_format(arena, "%s/%s", sources->include_folders.items[i], name);
    if (include->angled)
        *TW_PUSH(arena, &paths) = beside;
    return paths;
}

static void resolve(tw_source_files *sources, const tw_file *from, tw_include *include) {
    tw_strings paths = candidate_paths(sources->arena, sources, from, include);
    uint32_t beside = include->angled ? paths.count - 1 : 0;
    include->error = ENOENT;
    for (uint32_t i = 0; i < paths.count && include->error == ENOENT; i++) {
        include->is_beside = i == beside;
        include->is_pass_header = !strcmp(paths.items[i], "<" TW_PASS_GLSL ">") ||
                                  !strcmp(paths.items[i], "<" TW_PASS_HLSL ">");
        if (include->is_pass_header || (include->file = load_file(sources, paths.items[i])))
            include->error = 0;
        else if (errno != ENOTDIR && errno != EISDIR)
            include->error = errno;
    }
}

static void add_all(tw_arena *arena, tw_table *set, tw_strings names) {
    for (uint32_t i = 0; i < names.count; i++)
        tw_table_add(arena, set, tw_hash_string(names.items[i]), names.items[i]);
}

static void add_macros(tw_arena *arena, tw_source_tree *tree, const tw_file *file) {
    for (uint32_t i = 0; i < file->macros.count; i++) {
        const tw_macro *macro = &file->macros.items[i];
        tw_hash key = tw_hash_string(macro->name);
        tw_macro *added = tw_copy(arena, macro, sizeof *macro);
        if (tw_table_add(arena, &tree->macros, key, added))
            continue;
        tw_macro *known = tw_table_find(&tree->macros, key);
        added->other = known->other;
        known->other = added;
        if (known->first_token && strcmp(known->first_token, macro->first_token) != 0)
            known->first_token = NULL;
    }
}

// Gives the file's index in the tree.
static uint32_t add_file(tw_arena *arena, tw_source_tree *tree, const tw_file *file,
                         const char *wanted_name, const char *path) {
    for (uint32_t i = 0; i < tree->files.count; i++)
        if (tree->files.items[i].file == file)
            return i;
    char *name = tw_format(arena, "%s", wanted_name);
    for (char *unsafe = name; (unsafe = strpbrk(unsafe, "\"\\:\n"));)
        *unsafe = '_';
    while (tw_tree_file_named(tree, name, strlen(name)) || !strcmp(name, TW_PASS_GLSL))
        name = tw_format(arena, "%s~%u", name, tree->files.count);
    uint32_t original = 0;
    while (original < tree->files.count &&
           !tw_same_hash(tree->files.items[original].file->identity, file->identity))
        original++;
    *TW_PUSH(arena, &tree->files) = (tw_tree_file){file, name, path, original};
    tw_mix_number(&tree->meaning, original);
    add_all(arena, &tree->names, file->names);
    add_macros(arena, tree, file);
    add_all(arena, &tree->constants, file->constants);
    tree->pastes |= file->pastes;
    tree->irregular |= file->irregular;
    tw_mix_hash(&tree->meaning, file->meaning);
    tw_mix_hash(&tree->exact, file->exact);
    tw_mix_string(&tree->exact, name);
    return tree->files.count - 1;
}

static const char *path_in_tree(tw_arena *arena, const char *from, const tw_include *include) {
    const char *name = with_forward_slashes(arena, include->spelling);
    return include->is_beside && (from[0] != '<' || strchr(from, '/'))
               ? tw_path_beside(arena, from, name)
               : tw_format(arena, "<%s>", name);
}

static void add_includes(tw_source_files *sources, tw_source_tree *tree, tw_tree_file from) {
    tw_file *file = (tw_file *)from.file;
    for (uint32_t i = 0; i < file->includes.count; i++) {
        tw_include *include = &file->includes.items[i];
        if (!file->resolved)
            resolve(sources, file, include);
        tree->includes_pass_header |= include->is_pass_header;
        tree->includes_pass_hlsl |= include->is_pass_header && strstr(include->spelling, "hlsl");
        uint32_t target = TW_NONE;
        if (include->file)
            target = add_file(sources->arena, tree, include->file, include->spelling,
                              path_in_tree(sources->arena, from.path, include));
        tw_mix_number(&tree->meaning, target);
    }
    file->resolved = true;
}

static const tw_source_tree *tree_of_file(tw_source_files *sources, const tw_file *root) {
    tw_hash key = tw_hash_bytes(&root, sizeof root);
    tw_source_tree *tree = tw_table_find(&sources->trees, key);
    if (tree)
        return tree;
    tree = TW_NEW(sources->arena, tw_source_tree, 1);
    const char *path = root->source.path, *slash = strrchr(path, '/');
    const char *name = slash && !tw_path_is_builtin(path) ? slash + 1 : path;
    add_file(sources->arena, tree, root, name, name);
    for (uint32_t i = 0; i < tree->files.count; i++)
        add_includes(sources, tree, tree->files.items[i]);
    tw_mix_hash(&tree->exact, tree->meaning);
    tw_table_add(sources->arena, &sources->trees, key, tree);
    return tree;
}

const tw_source_tree *tw_load_tree(tw_source_files *sources, tw_diagnostics *diagnostics,
                                   tw_location named_at, const char *path) {
    const tw_file *root = load_file(sources, path);
    if (root)
        return tree_of_file(sources, root);
    // Loading it again reports why it can't be read; if it can, it wasn't text.
    if (tw_load_source(sources->arena, diagnostics, named_at, path))
        tw_report(diagnostics, named_at, TW_MESSAGE_SHADER_NOT_TEXT, path);
    return NULL;
}

tw_location tw_tree_location(const tw_source_tree *tree) {
    return (tw_location){&tree->files.items[0].file->source};
}

const tw_source_tree *tw_tree_of_source(tw_source_files *sources, const tw_source *source) {
    tw_hash key = tw_hash_string(source->path);
    if (!tw_table_find(&sources->files, key))
        tw_table_add(sources->arena, &sources->files, key, tw_file_scan(sources->arena, source));
    return tree_of_file(sources, tw_table_find(&sources->files, key));
}

const tw_source_tree *tw_tree_with_condition_macros(tw_arena *arena, const tw_source_tree *tree,
                                                    tw_defines macros) {
    tw_source_tree *copy = tw_copy(arena, tree, sizeof *tree);
    copy->has_condition_macros = true;
    tw_text before = {arena}, after = {arena};
    for (uint32_t i = 0; i < macros.count; i++) {
        tw_append(&before, "#define %s %s\n", macros.items[i].name, macros.items[i].value);
        tw_append(&after, "#undef %s\n", macros.items[i].name);
    }
    tw_mix_string(&copy->exact, before.data);
    tw_mix_string(&copy->meaning, before.data);
    uint32_t count = tree->files.count;
    tw_file *files = TW_NEW(arena, tw_file, count);
    copy->files.items = tw_copy(arena, tree->files.items, count * sizeof *tree->files.items);
    for (uint32_t i = 0; i < count; i++) {
        tw_file *file = &files[i];
        *file = *tree->files.items[i].file;
        copy->files.items[i].file = file;
        file->compiled = tw_bracket_conditions(arena, file, before.data, after.data);
        if (file->includes.count)
            file->includes.items =
                tw_copy(arena, file->includes.items, file->includes.count * sizeof(tw_include));
        for (uint32_t k = 0; k < file->includes.count; k++)
            for (uint32_t target = 0; target < count; target++)
                if (file->includes.items[k].file == tree->files.items[target].file)
                    file->includes.items[k].file = &files[target];
    }
    return copy;
}

const tw_file *tw_tree_file_named(const tw_source_tree *tree, const char *name, size_t length) {
    for (uint32_t i = 0; i < tree->files.count; i++) {
        const tw_tree_file *entry = &tree->files.items[i];
        if (!strncmp(entry->name, name, length) && !entry->name[length])
            return entry->file;
    }
    return NULL;
}

const char *tw_include_in_other_case(tw_arena *arena, const tw_source_files *sources,
                                     const tw_file *from, const tw_include *include) {
    tw_strings paths = candidate_paths(arena, sources, from, include);
    const char *found = NULL;
    for (uint32_t i = 0; i < paths.count && !found; i++)
        found = tw_compare_any_case(paths.items[i], "<" TW_PASS_GLSL ">")
                    ? tw_path_respelt(arena, paths.items[i])
                    : "<" TW_PASS_GLSL ">";
    return found;
}

const tw_tree_file *tw_tree_entry(const tw_source_tree *tree, const tw_file *file) {
    const tw_tree_file *entry = tree->files.items;
    while (entry->file != file)
        entry++;
    return entry;
}

const char *tw_text_to_include(const tw_source_tree *tree, const tw_file *file, bool *included) {
    bool *was_included = &included[tw_tree_entry(tree, file)->original];
    bool skipped = file->once && *was_included;
    *was_included = true;
    return skipped ? "" : file->compiled;
}
