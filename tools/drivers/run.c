// Starting a program with the drivers' own dynamic linker and libraries, and the shim preloaded.
#include "support/raw_files.h"
#include "tools/drivers/mesa.h"
#include "tools/drivers/messages.h"

#include <errno.h>
#include <string.h>

#define DEFAULT_SECONDS 600
#define STREAM_COUNT 3 // input, output and errors

static void append_all(tw_arena *arena, tw_strings *list, const char *const *items) {
    for (; items && *items; items++)
        *TW_PUSH(arena, list) = *items;
}

static tw_strings command_line(tw_arena *arena, const tw_mesa *mesa, const tw_child *child) {
    bool is_arm = strcmp(mesa->architecture, "arm64") == 0;
    const char *libraries = tw_format(arena, "%s/mesa/%s/usr/lib/%s-linux-gnu", mesa->folder,
                                      mesa->architecture, is_arm ? "aarch64" : "x86_64");
    // Preloads go by name, since their list is split at spaces. libc is among them so that its
    // malloc wins: mimalloc opens a file as it starts, and the shim's open() allocates.
    const char *linker[] = {
        tw_format(arena, "%s/ld-linux-%s", libraries, is_arm ? "aarch64.so.1" : "x86-64.so.2"),
        "--library-path",
        tw_format(arena, "%s:%s%s%s", libraries, mesa->guest, child->libraries ? ":" : "",
                  child->libraries ? child->libraries : ""),
        "--preload",
        tw_format(arena, "%slib%s_noop_drm_shim.so:libc.so.6",
                  mesa->gpu->driver == &tw_turnip ? "adreno_model.so:" : "",
                  mesa->gpu->driver->shim),
        NULL};
    tw_strings line = {0};
    if (mesa->emulated)
        *TW_PUSH(arena, &line) = tw_format(arena, "%s/mesa/qemu-aarch64", mesa->folder);
    append_all(arena, &line, linker);
    append_all(arena, &line, child->arguments);
    *TW_PUSH(arena, &line) = NULL;
    return line;
}

static tw_strings environment(tw_arena *arena, const tw_mesa *mesa, const tw_child *child) {
    const char *data = tw_format(arena, "%s/mesa/%s/usr/share", mesa->folder, mesa->architecture);
    const char *temporary = tw_get_variable(arena, "TMPDIR");
    const char *common[] = {
        tw_format(arena, "VK_DRIVER_FILES=%s/vulkan/icd.d/%s_icd.json", data,
                  mesa->gpu->driver->manifest),
        "VK_LOADER_LAYERS_DISABLE=~implicit~", tw_format(arena, "DRIRC_CONFIGDIR=%s/drirc.d", data),
        "MESA_SHADER_CACHE_DISABLE=true",
        // For a sanitized build of the command, as libc's malloc wins there too.
        "ASAN_OPTIONS=verify_asan_link_order=0:detect_leaks=0",
        tw_format(arena, "TILEWRIGHT_DRIVERS=%s", mesa->folder),
        tw_format(arena, "TMPDIR=%s", temporary ? temporary : "/tmp"), mesa->gpu->driver->variable,
        NULL};
    tw_strings all = {0};
    append_all(arena, &all, child->variables);
    append_all(arena, &all, common);
    append_all(arena, &all, mesa->gpu->variables);
    *TW_PUSH(arena, &all) = NULL;
    return all;
}

// They are files, which can't fill up and stall the child as pipes would.
static bool open_streams(FILE **streams, const tw_child *child) {
    for (int i = 0; i < STREAM_COUNT; i++) {
        streams[i] = tw_open_temporary_file();
        if (!streams[i])
            return false;
    }
    return (!child->input_size || fwrite(child->input, child->input_size, 1, streams[0]) == 1) &&
           fseek(streams[0], 0, SEEK_SET) == 0;
}

tw_child_result tw_run_on_mesa(tw_arena *arena, const tw_mesa *mesa, const tw_child *child) {
    FILE *streams[STREAM_COUNT] = {0};
    tw_child_result result = {NULL, -1, "", ""};
    if (open_streams(streams, child)) {
        const tw_ending ending = tw_launch_program(
            arena, &(tw_launch){command_line(arena, mesa, child).items, streams[0], streams[1],
                                streams[2], environment(arena, mesa, child).items,
                                child->seconds ? child->seconds : DEFAULT_SECONDS});
        result.failure = ending.failure;
        result.status = ending.status;
        result.output = tw_read_back(arena, streams[1], SIZE_MAX, &result.output_size);
        result.errors = tw_read_back(arena, streams[2], SIZE_MAX, NULL);
    } else {
        result.failure = tw_format(arena, "could not start (%s)", strerror(errno));
    }
    for (int i = 0; i < STREAM_COUNT && streams[i]; i++)
        fclose(streams[i]);
    return result;
}

const char *tw_describe_failure(tw_arena *arena, const tw_child_result *result) {
    const char *last = "";
    int length = 0;
    for (const char *line = result->errors; *line; line += strspn(line, "\n")) {
        size_t size = strcspn(line, "\n");
        // qemu only repeats the signal.
        if (size && strncmp(line, "qemu: uncaught", strlen("qemu: uncaught")) != 0) {
            last = line;
            length = (int)size;
        }
        line += size;
    }
    const char *end = result->failure ? result->failure
                                      : tw_format(arena, "failed with status %d", result->status);
    return tw_format(arena, "%s%s%.*s", end, length ? ": " : "", length, last);
}

void tw_report_failure(tw_diagnostics *diagnostics, tw_location at, const tw_mesa *mesa,
                       const tw_child_result *result) {
    tw_arena scratch = {0};
    const char *hint = tw_format(&scratch,
                                 "this is Mesa %s in '%s'; if that is damaged, delete it "
                                 "and get the drivers again",
                                 mesa->version, mesa->folder);
    tw_report_hint(diagnostics, at, hint, TW_MESSAGE_DRIVER_FAILED, mesa->gpu->name,
                   tw_describe_failure(&scratch, result));
    tw_arena_free(&scratch);
}
