// Starting a program with the drivers' own dynamic linker and libraries, and the shim preloaded.
#include "tools/drivers/mesa.h"
#include "tools/drivers/messages.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define DEFAULT_SECONDS 600
#define CANNOT_START 127 // the dynamic linker's status too
#define STREAM_COUNT 3   // input, output and errors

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
    const char *temporary = getenv("TMPDIR");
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

// Gives the status as waitpid does, or -1 with errno set.
static int execute(tw_strings line, tw_strings variables, FILE *const *streams, uint32_t seconds) {
    int descriptors[STREAM_COUNT];
    for (int i = 0; i < STREAM_COUNT; i++)
        descriptors[i] = fileno(streams[i]);
    pid_t process = fork();
    if (process == 0) {
        for (int i = 0; i < STREAM_COUNT; i++)
            dup2(descriptors[i], i);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        signal(SIGALRM, SIG_DFL);
        alarm(seconds);
        execve(line.items[0], (char *const *)line.items, (char *const *)variables.items);
        _exit(CANNOT_START);
    }
    int status = -1;
    while (process > 0 && waitpid(process, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}

static const char *contents(tw_arena *arena, FILE *stream, size_t *size) {
    long end = fseek(stream, 0, SEEK_END) == 0 ? ftell(stream) : 0;
    *size = end > 0 && fseek(stream, 0, SEEK_SET) == 0 ? (size_t)end : 0;
    char *bytes = tw_allocate(arena, *size + 1, 1);
    *size = fread(bytes, 1, *size, stream);
    return bytes;
}

// They are files, which can't fill up and stall the child as pipes would.
static bool open_streams(FILE **streams, const tw_child *child) {
    for (int i = 0; i < STREAM_COUNT; i++) {
        streams[i] = tmpfile();
        if (!streams[i])
            return false;
    }
    return (!child->input_size || fwrite(child->input, child->input_size, 1, streams[0]) == 1) &&
           fseek(streams[0], 0, SEEK_SET) == 0;
}

static const char *failure_of(tw_arena *arena, int status, uint32_t seconds) {
    if (status == -1)
        return tw_format(arena, "could not start (%s)", strerror(errno));
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        return tw_format(arena, "did not finish in %u s", seconds);
    if (WIFSIGNALED(status))
        return tw_format(arena, "crashed (%s)", strsignal(WTERMSIG(status)));
    return WEXITSTATUS(status) == CANNOT_START ? "could not start" : NULL;
}

tw_child_result tw_run_on_mesa(tw_arena *arena, const tw_mesa *mesa, const tw_child *child) {
    uint32_t seconds = child->seconds ? child->seconds : DEFAULT_SECONDS;
    FILE *streams[STREAM_COUNT] = {0};
    int status = -1;
    if (open_streams(streams, child))
        status = execute(command_line(arena, mesa, child), environment(arena, mesa, child), streams,
                         seconds);
    tw_child_result result = {failure_of(arena, status, seconds), -1, "", ""};
    if (!result.failure)
        result.status = WEXITSTATUS(status);
    if (status != -1) {
        result.output = contents(arena, streams[STDOUT_FILENO], &result.output_size);
        result.errors = contents(arena, streams[STDERR_FILENO], &(size_t){0});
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
