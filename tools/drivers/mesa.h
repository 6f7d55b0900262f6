// Finding the drivers that scripts/drivers unpacked, and running a program on one of them.
#ifndef TW_TOOLS_DRIVERS_MESA_H
#define TW_TOOLS_DRIVERS_MESA_H

#include "support/diagnostics.h"
#include "tools/drivers/gpus.h"

typedef struct tw_mesa {
    const tw_mesa_gpu *gpu;
    const char *folder;
    const char *version;      // of Debian's package
    const char *guest;        // the folder of the programs built from tools/drivers/guest/
    const char *architecture; // of the programs that run on it, as Debian names it
    bool emulated;            // that is not this machine's
} tw_mesa;

// Mesa's drivers run only on Linux. Elsewhere this reports at `at` that `gpu` needs one.
bool tw_can_run_mesa(tw_diagnostics *diagnostics, tw_location at, const char *gpu);

// Looks in $TILEWRIGHT_DRIVERS if that is set. Else it looks in drivers/ beside this program, then
// in the user's data folder. If they are missing it reports at `at` how to get them.
bool tw_find_mesa(tw_arena *arena, tw_diagnostics *diagnostics, tw_location at,
                  const tw_mesa_gpu *gpu, tw_mesa *mesa);

// Of this process's environment the child gets only TMPDIR, so nothing there changes its results.
typedef struct tw_child {
    const char *const *arguments; // the program's path first, and NULL last
    const char *const *variables; // each "NAME=VALUE", and NULL last; or NULL
    const void *input;
    size_t input_size;
    uint32_t seconds;      // after which it is stopped; 0 is ten minutes
    const char *libraries; // folders to search after the drivers' own, as for a layer; or NULL
} tw_child;

typedef struct tw_child_result {
    // NULL if it ran to its end. Else it follows a subject, as in "crashed (Segmentation fault)".
    const char *failure;
    int status;                  // its exit status; -1 with a failure
    const char *output, *errors; // what it wrote, each followed by a zero byte
    size_t output_size;
} tw_child_result;

// Waits for the program. Any thread may call it.
tw_child_result tw_run_on_mesa(tw_arena *arena, const tw_mesa *mesa, const tw_child *child);

// The failure or else the status, with the last line of the errors: "crashed (Aborted): ...".
const char *tw_describe_failure(tw_arena *arena, const tw_child_result *result);

// Reports that as driver-failed.
void tw_report_failure(tw_diagnostics *diagnostics, tw_location at, const tw_mesa *mesa,
                       const tw_child_result *result);

#endif
