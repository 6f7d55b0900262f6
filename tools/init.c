// tilewright init: writes a project from a template, which is built into the command.
#include "support/builtin.h"
#include "support/files.h"
#include "support/folders.h"
#include "support/messages.h"
#include "tools/common/command.h"

#include <errno.h>
#include <string.h>

#define TW_MESSAGE_FILE_EXISTS TW_ERROR, "file-exists", "'%s' exists already, so nothing is written"

enum { STARTER, FORWARD, DEFERRED, HLSL };
#define TEMPLATES(X) \
    X(STARTER, "starter") X(FORWARD, "forward") X(DEFERRED, "deferred") X(HLSL, "hlsl")

// How the paths of each template's built-in files start. They are from examples/.
#define PROGRAM "<starter/CMakeLists.txt>", "<starter/main.c>"
static const char *const template_files[][5] = {
    [STARTER] = {"<starter/"},
    [FORWARD] = {PROGRAM, "<templates/forward/", "<templates/surface.frag>"},
    [DEFERRED] = {PROGRAM, "<templates/deferred/", "<templates/surface.frag>"},
    [HLSL] = {PROGRAM, "<hlsl/"},
};

static bool starts_with_any(const char *path, const char *const *starts) {
    for (; *starts; starts++)
        if (!strncmp(path, *starts, strlen(*starts)))
            return true;
    return false;
}

static bool make_folders(tw_invocation *call, const char *folder) {
    if (tw_make_folders(call->arena, folder))
        return true;
    tw_report(call->diagnostics, (tw_location){0}, TW_MESSAGE_CANNOT_WRITE, folder,
              strerror(errno));
    return false;
}

static tw_exit init(tw_invocation *call) {
    const char *folder = call->operand ? call->operand : ".";
    if (!*folder)
        return tw_usage_error(call, "DIR is empty; '.' is the current folder");
    const char *const *files = template_files[TW_CHOSEN(call, "--template", TEMPLATES)];
    TW_LIST(tw_output) outputs = {0};
    for (const tw_source *file = tw_builtin_files; file->path; file++) {
        if (!starts_with_any(file->path, files))
            continue;
        const char *name = strrchr(file->path, '/') + 1;
        const char *path = tw_format(call->arena, "%s/%.*s", folder, (int)strlen(name) - 1, name);
        if (tw_status_of(path).kind || tw_is_link(path))
            tw_report_hint(call->diagnostics, (tw_location){0},
                           "name a new folder: tilewright init DIR", TW_MESSAGE_FILE_EXISTS, path);
        *TW_PUSH(call->arena, &outputs) = (tw_output){path, file->text, file->size};
    }
    if (call->diagnostics->errors || !make_folders(call, folder) ||
        !tw_write_files(call->diagnostics, outputs.items, outputs.count))
        return TW_EXIT_FAILED;
    for (uint32_t i = 0; i < outputs.count; i++)
        printf("Wrote %s\n", outputs.items[i].path);
    printf("\nNext, in that folder:\n"
           "  tilewright compile frame.yaml -p mali-g76 -o frame.pack\n"
           "  tilewright run frame.pack -o frame.png\n"
           "  tilewright explain frame.yaml -p mali-g76\n");
    return TW_EXIT_OK;
}

const tw_subcommand tw_init_subcommand = {
    "init",
    "Writes a small working project: a frame, its shaders and a CMake build.",
    "[DIR]",
    (const tw_flag[]){{"--template", "-t", TW_CHOICES(TEMPLATES),
                       "the kind of renderer (default: starter, the tutorial's)"},
                      {0}},
    "tilewright init my-game\n"
    "tilewright init my-game --template deferred\n",
    init,
};
