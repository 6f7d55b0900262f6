#include "support/process.h"

#include "support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define MOST_OUTPUT_BYTES 65536

extern char **environ;

static bool can_run(const char *path) {
    struct stat status;
    return !stat(path, &status) && S_ISREG(status.st_mode) && !access(path, X_OK);
}

const char *tw_find_program(tw_arena *arena, const char *name) {
    if (strchr(name, '/'))
        return can_run(name) ? name : NULL;
    for (const char *at = getenv("PATH"); at && *(at += strspn(at, ":")); at += strcspn(at, ":")) {
        const char *path = tw_format(arena, "%.*s/%s", (int)strcspn(at, ":"), at, name);
        if (can_run(path))
            return path;
    }
    return NULL;
}

// Gives 0, or an errno.
static int spawn(tw_arena *arena, tw_strings arguments, int output, int *status) {
    char **line = TW_NEW(arena, char *, arguments.count + 1);
    memcpy(line, arguments.items, arguments.count * sizeof *line);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    pid_t process = 0;
    int error = posix_spawn(&process, *line, &actions, NULL, line, environ);
    posix_spawn_file_actions_destroy(&actions);
    while (!error && waitpid(process, status, 0) < 0)
        error = errno == EINTR ? 0 : errno;
    return error;
}

tw_process_result tw_run_process(tw_arena *arena, tw_strings arguments) {
    FILE *stream = tmpfile(); // which can't fill up and stall the program, as a pipe would
    int status = 0;
    const int error = stream ? spawn(arena, arguments, fileno(stream), &status) : errno;
    char *output = tw_allocate(arena, MOST_OUTPUT_BYTES + 1, 1);
    if (stream && !fseek(stream, 0, SEEK_SET))
        output[fread(output, 1, MOST_OUTPUT_BYTES, stream)] = '\0';
    if (stream)
        fclose(stream);
    tw_process_result result = {.output = output};
    if (error)
        result.failure = tw_format(arena, "could not start (%s)", strerror(error));
    else if (WIFSIGNALED(status))
        result.failure = tw_format(arena, "crashed (%s)", strsignal(WTERMSIG(status)));
    else if (WEXITSTATUS(status))
        result.failure = tw_format(arena, "exited with %d", WEXITSTATUS(status));
    return result;
}

const char *tw_make_scratch_folder(tw_arena *arena) {
    const char *parent = getenv("TMPDIR");
    return mkdtemp(tw_format(arena, "%s/tilewright-XXXXXX", parent && *parent ? parent : "/tmp"));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    remove(path);
    return 0;
}

void tw_remove_folder(const char *path) {
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}
