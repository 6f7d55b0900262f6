// Where the drivers are. scripts/drivers describes the folder.
#include "support/files.h"
#include "tools/drivers/mesa.h"
#include "tools/drivers/messages.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef __aarch64__
#define HOST "arm64"
#else
#define HOST "amd64"
#endif

const char *tw_own_program(tw_arena *arena) {
    return tw_path_resolved(arena, "/proc/self/exe");
}

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static bool exists(tw_arena *arena, const char *folder, const char *name) {
    return access(tw_format(arena, "%s/%s", folder, name), F_OK) == 0;
}

static const char *users_folder(tw_arena *arena) {
    const char *data = variable("XDG_DATA_HOME"), *home = variable("HOME");
    return data ? tw_format(arena, "%s/tilewright/drivers", data)
                : tw_format(arena, "%s/.local/share/tilewright/drivers", home ? home : "");
}

// Where they are, or else where they belong.
static const char *choose_folder(tw_arena *arena, const char *program, bool installed) {
    const char *named = variable("TILEWRIGHT_DRIVERS");
    if (named)
        return tw_path_resolved(arena, named);
    const char *beside = tw_path_beside(arena, program, "drivers"), *users = users_folder(arena);
    if (exists(arena, beside, "mesa"))
        return beside;
    return installed || exists(arena, users, "mesa") ? users : beside;
}

bool tw_find_mesa(tw_arena *arena, tw_diagnostics *diagnostics, tw_location at,
                  const tw_mesa_gpu *gpu, tw_mesa *mesa) {
    const char *program = tw_own_program(arena);
    bool installed = access(tw_path_beside(arena, program, "tilewright-drivers"), F_OK) == 0;
    const char *folder = choose_folder(arena, program, installed);
    *mesa = (tw_mesa){gpu, folder, .architecture = gpu->driver->aarch64_only ? "arm64" : HOST};
    mesa->guest = tw_format(arena, "%s/guest/" TW_GUEST_DIGEST "/%s", folder, mesa->architecture);
    mesa->emulated = strcmp(mesa->architecture, HOST) != 0;

    size_t size = 0;
    const char *version =
        tw_read_file(arena, tw_format(arena, "%s/mesa/version", folder), 256, &size);
    if (version && exists(arena, mesa->guest, ".")) {
        mesa->version = tw_copy(arena, version, strcspn(version, "\n"));
        return true;
    }
    const char *hint = tw_format(arena, "run `%s '%s'`, which needs no root and writes only there",
                                 installed ? "tilewright-drivers" : "scripts/drivers", folder);
    if (version)
        tw_report_hint(diagnostics, at, hint, TW_MESSAGE_STALE_DRIVERS, folder);
    else
        tw_report_hint(diagnostics, at, hint, TW_MESSAGE_NO_DRIVERS, gpu->name, gpu->driver->name,
                       folder);
    return false;
}
