// tilewright init: writes the starter project, which is built into the command.
#include "support/builtin.h"
#include "support/files.h"
#include "support/folders.h"
#include "support/messages.h"
#include "tools/common/command.h"

#include <errno.h>
#include <string.h>

#define TEMPLATE "<starter/"
#define TW_MESSAGE_FILE_EXISTS TW_ERROR, "file-exists", "'%s' exists already, so nothing is written"

static bool make_folders(tw_invocation *call, const char *folder) {
    if (tw_make_folders(call->arena, folder))
        return true;
    tw_report(call->diagnostics, (tw_location){0}, TW_MESSAGE_CANNOT_WRITE, folder,
              strerror(errno));
    return false;
}

static tw_exit init(tw_invocation *call) {
    const char *folder = call->operand ? call->operand : ".";
    TW_LIST(tw_output) outputs = {0};
    for (const tw_source *file = tw_builtin_files; file->path; file++) {
        if (strncmp(file->path, TEMPLATE, strlen(TEMPLATE)) != 0)
            continue;
        const char *name = file->path + strlen(TEMPLATE);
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
    (const tw_flag[]){{0}},
    "tilewright init my-game\n",
    init,
};
