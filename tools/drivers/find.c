// Where the drivers are. scripts/drivers describes the folder.
#include "support/files.h"
#include "tools/drivers/mesa.h"
#include "tools/drivers/messages.h"

#include <string.h>

#ifdef __aarch64__
#define HOST "arm64"
#else
#define HOST "amd64"
#endif

static bool exists(tw_arena *arena, const char *folder, const char *name) {
    return tw_status_of(tw_format(arena, "%s/%s", folder, name)).kind;
}

static const char *users_folder(tw_arena *arena) {
    const char *data = tw_get_variable(arena, "XDG_DATA_HOME"),
               *home = tw_get_variable(arena, "HOME");
    return data ? tw_format(arena, "%s/tilewright/drivers", data)
                : tw_format(arena, "%s/.local/share/tilewright/drivers", home ? home : "");
}

// Where they are, or else where they belong.
static const char *choose_folder(tw_arena *arena, const char *program, bool installed) {
    const char *named = tw_get_variable(arena, "TILEWRIGHT_DRIVERS");
    if (named)
        return tw_path_resolved(arena, named);
    const char *beside = tw_path_beside(arena, program, "drivers"), *users = users_folder(arena);
    if (exists(arena, beside, "mesa"))
        return beside;
    return installed || exists(arena, users, "mesa") ? users : beside;
}

bool tw_can_run_mesa(tw_diagnostics *diagnostics, tw_location at, const char *gpu) {
    const char *hint = at.source ? "check it on Linux or under WSL, and pass --no-registers here"
                                 : "run this on Linux or under WSL, where packs are the same";
    if (!TW_ON_LINUX)
        tw_report_hint(diagnostics, at, hint, TW_MESSAGE_NEEDS_LINUX, gpu);
    return TW_ON_LINUX;
}

bool tw_find_mesa(tw_arena *arena, tw_diagnostics *diagnostics, tw_location at,
                  const tw_mesa_gpu *gpu, tw_mesa *mesa) {
    if (!tw_can_run_mesa(diagnostics, at, gpu->name))
        return false;
    const char *program = tw_own_program(arena);
    bool installed = tw_status_of(tw_path_beside(arena, program, "tilewright-drivers")).kind;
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
