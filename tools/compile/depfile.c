#include "tools/compile/depfile.h"

#include "pack/messages.h"
#include "support/files.h"
#include "support/journal.h"
#include "support/names.h"

#include <string.h>

static void append_path(tw_text *text, const char *path) {
    // A drive's colon stands as it is, as compilers write it.
    size_t backslashes = 0, root = tw_path_root_length(path);
    tw_append_bytes(text, path, root);
    path += root;
    for (; *path; path++) {
        // Backslashes are themselves, except before a blank, where each needs its own.
        if (*path == ' ' || *path == '\t')
            for (size_t i = 0; i <= backslashes; i++)
                tw_append(text, "\\");
        else if (*path == '#' || *path == ':')
            tw_append(text, "\\");
        else if (*path == '$')
            tw_append(text, "$");
        backslashes = *path == '\\' ? backslashes + 1 : 0;
        tw_append_bytes(text, path, 1);
    }
}

// The folder whose time changes when the path appears. It is absolute, so that no build tool takes
// it for a target of the same name.
static const char *nearest_folder(tw_arena *arena, const char *missing) {
    char *path = tw_format(arena, "%s%s", tw_path_root_length(missing) ? "" : "./", missing);
    for (char *slash; (slash = strrchr(path, '/'));) {
        slash[1] = '\0'; // without it, a root would be the current folder
        if (tw_status_of(path).kind == TW_FOLDER)
            break;
        *slash = '\0';
    }
    return tw_path_resolved(arena, path);
}

// Ninja makes and removes files in its own folder after each command, so that is never up to date.
static bool is_ninjas(tw_arena *arena, const char *folder) {
    return tw_status_of(tw_format(arena, "%s/.ninja_log", folder)).kind ||
           tw_status_of(tw_format(arena, "%s/build.ninja", folder)).kind;
}

// A file that is missing would be out of date for ever, so its folder stands for it.
static tw_strings list_inputs(tw_arena *arena) {
    tw_strings inputs = tw_journal_inputs(arena, true), missing = tw_journal_inputs(arena, false);
    tw_names listed = {0};
    for (uint32_t i = 0; i < missing.count; i++) {
        const char *folder = nearest_folder(arena, missing.items[i]);
        if (tw_names_find(&listed, folder) == TW_NONE && !is_ninjas(arena, folder))
            *TW_PUSH(arena, &inputs) = folder;
        tw_names_set(arena, &listed, folder, 0);
    }
    return inputs;
}

tw_text tw_make_depfile(tw_arena *arena, tw_diagnostics *diagnostics, const char *target) {
    tw_strings inputs = list_inputs(arena);
    tw_text text = {arena};
    for (uint32_t i = 0; i <= inputs.count; i++) {
        const char *path = i ? inputs.items[i - 1] : target;
        if (strpbrk(path, "\r\n"))
            tw_report(diagnostics, (tw_location){0}, TW_MESSAGE_DEPFILE_PATH, path);
        tw_append(&text, "%s", i ? " \\\n  " : "");
        append_path(&text, path);
        tw_append(&text, "%s", i ? "" : ":");
    }
    tw_append(&text, "\n");
    // With an empty rule for each input, Make goes on when one is deleted. It would take a path
    // with one of these characters for a pattern, an assignment or a recipe.
    for (uint32_t i = 0; i < inputs.count; i++) {
        if (strpbrk(inputs.items[i], "%=;"))
            continue;
        append_path(&text, inputs.items[i]);
        tw_append(&text, ":\n");
    }
    return text;
}
