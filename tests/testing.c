#include "tests/testing.h"

#include "support/files.h"
#include "support/folders.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/wait.h>
#endif

static tw_arena arena;
static char *folder;

// For pictures as small as the tests', lavapipe spends longer optimising shaders than running them.
__attribute__((constructor)) static void hurry_lavapipe(void) {
    if (!getenv("GALLIVM_PERF"))
        tw_set_variable("GALLIVM_PERF", "nopt");
}

#ifdef _WIN32

// Under Wine, commands still run in the host's shell. A path that starts with '/' suits both.
static char *make_folder(char *path) {
    snprintf(path + strlen(path) - 6, 7, "%06x", tw_process_number() & 0xFFFFFF);
    return tw_make_folder(path) ? path : NULL;
}

// Wine starts a host's program but can't wait for it, so the status comes back in a file.
static int run_shell(const char *command) {
    const char *script = test_write(".script", command), *status = test_path(".status");
    tw_delete_file(status);
    char *line = tw_format(&arena, "sh -c \"sh '%s'; echo $? >'%s.new'; mv '%s.new' '%s'\"", script,
                           status, status, status);
    assert_true(CreateProcessA("/bin/sh", line, NULL, NULL, FALSE, 0, NULL, NULL,
                               &(STARTUPINFOA){sizeof(STARTUPINFOA)}, &(PROCESS_INFORMATION){0}));
    while (!tw_status_of(status).kind)
        tw_sleep(10);
    return atoi(test_read(status, NULL));
}

#else

static char *make_folder(char *path) {
    return mkdtemp(path);
}

static int run_shell(const char *command) {
    const int status = system(command);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

#endif

static void clean_up(void) {
    tw_remove_folder(folder);
    tw_arena_free(&arena);
}

tw_arena *test_arena(void) {
    if (!folder) {
        const char *parent = getenv("TMPDIR");
        folder = tw_format(&arena, "%s/tilewright-test-XXXXXX", parent ? parent : "/tmp");
        assert_non_null(make_folder(folder));
        atexit(clean_up);
    }
    return &arena;
}

const char *test_path(const char *name) {
    tw_arena *memory = test_arena();
    return tw_format(memory, "%s/%s", folder, name);
}

const char *test_write(const char *name, const char *text) {
    const char *path = test_path(name);
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/'))
        tw_make_folder(test_path(tw_copy(&arena, name, (size_t)(slash - name))));
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    tw_write_file(&diagnostics, path, text, strlen(text));
    assert_no_errors(&diagnostics);
    return path;
}

char *test_read(const char *path, size_t *size) {
    size_t unused;
    char *bytes = tw_read_file(test_arena(), path, SIZE_MAX, size ? size : &unused);
    if (!bytes)
        fail_msg("cannot read %s", path);
    return bytes;
}

static test_result run(const char *command) {
    int status = run_shell(tw_format(&arena,
                                     "cd '%s' && export PATH=\"$(dirname '%s'):$PATH\" SOURCE='%s' "
                                     "XDG_CACHE_HOME=\"$PWD/.cache\" && (%s\n) >.output 2>.errors",
                                     folder, TW_COMMAND, TW_SOURCE_DIR, command));
    return (test_result){status, test_read(test_path(".output"), NULL),
                         test_read(test_path(".errors"), NULL)};
}

test_result test_run(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *command = tw_format_list(test_arena(), format, arguments);
    va_end(arguments);
    return run(command);
}

test_result test_run_ok(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *command = tw_format_list(test_arena(), format, arguments);
    va_end(arguments);
    test_result result = run(command);
    if (result.status) {
        fprintf(stderr, "%s%s", result.output, result.errors);
        fail_msg("exit status %d from: %s", result.status, command);
    }
    return result;
}

const char *test_browse(const char *name) {
    // Chromium's sandbox refuses to start as root.
    return test_run_ok("HOME=$PWD chromium --headless $([ $(id -u) != 0 ] || echo --no-sandbox) "
                       "--disable-gpu --disable-quic --no-first-run "
                       "--disable-background-networking --disable-component-update --disable-sync "
                       "--dump-dom '%s'",
                       name)
        .output;
}

void test_build_fuzzer(const char *library, const char *files) {
    // Optimising repays its time only in a long run.
    test_run_ok("scratch=$PWD && cd \"$SOURCE\" && clang -g1 ${TILEWRIGHT_FUZZ:+-g -O1} "
                "-D_XOPEN_SOURCE=700 "
                "-fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all %s '@%s/%s.rsp' "
                "-o \"$scratch/fuzzer\"",
                files, TW_FUZZABLE_DIR, library);
}

// SplitMix64.
uint32_t test_random(uint64_t *seed, uint32_t bound) {
    uint64_t bits = *seed += 0x9E3779B97F4A7C15u;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return (uint32_t)(((bits ^ bits >> 31) >> 32) * bound >> 32);
}

test_seeds test_seed_range(uint32_t usual) {
    const char *wanted = getenv("TILEWRIGHT_SEEDS");
    if (!wanted)
        return (test_seeds){0, usual};
    char *rest;
    uint32_t number = (uint32_t)strtoul(wanted, &rest, 10);
    if (*rest != '-')
        return (test_seeds){0, number};
    return (test_seeds){number, (uint32_t)strtoul(rest + 1, NULL, 10) + 1};
}

void assert_contains(const char *text, const char *wanted) {
    if (!text || !strstr(text, wanted)) {
        fprintf(stderr, "%s\n", text ? text : "(nothing)");
        fail_msg("the text above lacks \"%s\"", wanted);
    }
}

const tw_diagnostic *assert_reported(const tw_diagnostics *diagnostics, const char *id) {
    const tw_diagnostic *found = tw_diagnostics_find(diagnostics, id);
    if (!found) {
        tw_diagnostics_print(diagnostics, stderr);
        fail_msg("[%s] was not reported", id);
        abort();
    }
    return found;
}

void assert_no_errors(const tw_diagnostics *diagnostics) {
    if (diagnostics->errors) {
        tw_diagnostics_print(diagnostics, stderr);
        fail_msg("errors were reported");
    }
}
