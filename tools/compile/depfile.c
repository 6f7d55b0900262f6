#include "pack/messages.h"
#include "tools/compile/outputs.h"

#include <string.h>

static void append_path(tw_text *text, const char *path) {
    size_t backslashes = 0;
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

tw_text tw_make_depfile(tw_arena *arena, tw_diagnostics *diagnostics, const char *target,
                        tw_strings inputs) {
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
    for (uint32_t i = 1; i < inputs.count; i++) {
        if (strpbrk(inputs.items[i], "%=;"))
            continue;
        append_path(&text, inputs.items[i]);
        tw_append(&text, ":\n");
    }
    return text;
}
