// support/system.h on Linux and macOS.
#include "support/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <setjmp.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#include <limits.h>
#include <mach-o/dyld.h>
#define st_ctim st_ctimespec
#define st_mtim st_mtimespec
#endif

#define CANNOT_START 127 // the dynamic linker's status too

extern char **environ;

// ---- This process

void tw_start_system(int *count, char ***arguments) {
    (void)count;
    (void)arguments;
    // Past a file size limit a write then fails, and is cleaned up, as on a full disk.
    signal(SIGXFSZ, SIG_IGN);
}

const char *tw_get_variable(tw_arena *arena, const char *name) {
    const char *value = getenv(name);
    return value && *value ? tw_copy(arena, value, strlen(value)) : NULL;
}

void tw_set_variable(const char *name, const char *value) {
    if (value)
        setenv(name, value, true);
    else
        unsetenv(name);
}

const char *tw_own_program(tw_arena *arena) {
#ifdef __APPLE__
    char *path = tw_allocate(arena, PATH_MAX, 1);
    _NSGetExecutablePath(path, &(uint32_t){PATH_MAX});
    return tw_path_resolved(arena, path);
#else
    return tw_path_resolved(arena, "/proc/self/exe");
#endif
}

uint32_t tw_process_number(void) {
    return (uint32_t)getpid();
}

bool tw_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

bool tw_has_vulkan_loader(void) {
    return true;
}

void tw_limit_process(uint64_t bytes, uint32_t cpu_seconds) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    setrlimit(RLIMIT_CPU, &(struct rlimit){cpu_seconds, cpu_seconds});
    if (bytes)
        setrlimit(RLIMIT_DATA, &(struct rlimit){bytes, bytes});
}

static _Thread_local sigjmp_buf *way_out;
static struct sigaction action_before;

static void on_fault(int number) {
    if (way_out)
        siglongjmp(*way_out, 1);
    sigaction(number, &action_before, NULL);
}

static void catch_faults(void) {
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = on_fault}, &action_before);
}

bool tw_survives_fault(void (*function)(void *), void *context) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, catch_faults);
    sigjmp_buf here;
    if (sigsetjmp(here, 1)) {
        way_out = NULL;
        return false;
    }
    way_out = &here;
    function(context);
    way_out = NULL;
    return true;
}

// ---- Files

static int64_t nanoseconds(struct timespec time) {
    return (int64_t)((uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec);
}

static tw_file_status convert(const struct stat *status) {
    return (tw_file_status){S_ISREG(status->st_mode)   ? TW_REGULAR_FILE
                            : S_ISDIR(status->st_mode) ? TW_FOLDER
                                                       : TW_OTHER_FILE,
                            .is_deleted = !status->st_nlink,
                            .size = (uint64_t)status->st_size,
                            .disk_bytes = (uint64_t)status->st_blocks * 512,
                            .device = (uint64_t)status->st_dev,
                            .node = status->st_ino,
                            .modified = nanoseconds(status->st_mtim),
                            .changed = nanoseconds(status->st_ctim)};
}

tw_file_status tw_status_of(const char *path) {
    struct stat status;
    return stat(path, &status) ? (tw_file_status){0} : convert(&status);
}

tw_file_status tw_status_of_stream(FILE *stream) {
    struct stat status;
    return fstat(fileno(stream), &status) ? (tw_file_status){0} : convert(&status);
}

bool tw_is_link(const char *path) {
    struct stat status;
    return !lstat(path, &status) && S_ISLNK(status.st_mode);
}

bool tw_can_write(const char *path) {
    return !access(path, W_OK);
}

const char *tw_path_resolved(tw_arena *arena, const char *path) {
    char *real = realpath(path, NULL);
    const char *copy = real ? tw_format(arena, "%s", real) : path;
    free(real);
    return copy;
}

bool tw_is_same_name(const char *left, const char *right) {
#ifdef __APPLE__
    return !strcasecmp(left, right);
#else
    return !strcmp(left, right);
#endif
}

FILE *tw_open_file(const char *path, tw_file_mode mode) {
    static const int flags[] = {O_RDONLY, O_WRONLY | O_CREAT | O_TRUNC, O_RDWR | O_CREAT,
                                O_WRONLY | O_APPEND};
    static const char *const letters[] = {"rb", "wb", "r+b", "ab"};
    const int descriptor = open(path, flags[mode] | O_CLOEXEC, 0666);
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, letters[mode]);
    if (descriptor >= 0 && !stream)
        close(descriptor);
    return stream;
}

FILE *tw_open_temporary_file(void) {
    return tmpfile();
}

size_t tw_read_at(FILE *stream, uint64_t offset, void *bytes, size_t size) {
    const ssize_t done = pread(fileno(stream), bytes, size, (off_t)offset);
    return done < 0 ? 0 : (size_t)done;
}

bool tw_write_at(FILE *stream, uint64_t offset, const void *bytes, size_t size) {
    return pwrite(fileno(stream), bytes, size, (off_t)offset) == (ssize_t)size;
}

int64_t tw_write_at_end(FILE *stream, const void *bytes, size_t size) {
    const int descriptor = fileno(stream);
    const off_t end =
        write(descriptor, bytes, size) == (ssize_t)size ? lseek(descriptor, 0, SEEK_CUR) : -1;
    return end < 0 ? -1 : end - (off_t)size;
}

bool tw_replace_file(const char *from, const char *to) {
    return !rename(from, to);
}

bool tw_delete_file(const char *path) {
    return !remove(path);
}

void tw_set_file_time(const char *path, bool is_now) {
    static const struct timespec long_ago[] = {{1, 0}, {1, 0}};
    utimensat(AT_FDCWD, path, is_now ? NULL : long_ago, 0);
}

bool tw_make_folder(const char *path) {
    return !mkdir(path, 0777);
}

bool tw_list_folder(tw_arena *arena, const char *path, tw_strings *names) {
    DIR *listing = opendir(path);
    if (!listing)
        return false;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            *TW_PUSH(arena, names) = tw_format(arena, "%s", entry->d_name);
    closedir(listing);
    return true;
}

const char *tw_make_scratch_folder(tw_arena *arena) {
    const char *parent = tw_get_variable(arena, "TMPDIR");
    return mkdtemp(tw_format(arena, "%s/tilewright-XXXXXX", parent ? parent : "/tmp"));
}

const char *tw_default_cache_folder(tw_arena *arena) {
    const char *caches = tw_get_variable(arena, "XDG_CACHE_HOME"),
               *home = tw_get_variable(arena, "HOME");
    if (caches)
        return tw_format(arena, "%s/tilewright", caches);
    return home ? tw_format(arena, "%s/.cache/tilewright", home) : NULL;
}

// ---- Other programs

static bool can_run(const char *path) {
    return tw_status_of(path).kind == TW_REGULAR_FILE && !access(path, X_OK);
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

// These three give 0, or an errno.
static int spawn(const tw_launch *launch, const int streams[3], pid_t *process) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 3; i++)
        posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    const int error = posix_spawn(process, *launch->arguments, &actions, NULL,
                                  (char *const *)launch->arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

// posix_spawn can set neither an alarm nor a limit.
static int spawn_with_alarm(const tw_launch *launch, const int streams[3], pid_t *process) {
    *process = fork();
    if (*process)
        return *process < 0 ? errno : 0;
    for (int i = 0; i < 3; i++)
        dup2(streams[i], i);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    signal(SIGALRM, SIG_DFL);
    alarm(launch->seconds);
    execve(*launch->arguments, (char *const *)launch->arguments, (char *const *)launch->variables);
    _exit(CANNOT_START);
}

static int wait_for(pid_t process, int *status) {
    while (waitpid(process, status, 0) < 0)
        if (errno != EINTR)
            return errno;
    return 0;
}

tw_ending tw_launch_program(tw_arena *arena, const tw_launch *launch) {
    const int streams[] = {launch->input ? fileno(launch->input)
                                         : open("/dev/null", O_RDONLY | O_CLOEXEC),
                           fileno(launch->output), fileno(launch->errors)};
    pid_t process = 0;
    int status = 0;
    int error = (launch->seconds ? spawn_with_alarm : spawn)(launch, streams, &process);
    if (!launch->input && streams[0] >= 0)
        close(streams[0]);
    if (error || (error = wait_for(process, &status)))
        return (tw_ending){tw_format(arena, "could not start (%s)", strerror(error)), -1};
    if (launch->seconds && WIFEXITED(status) && WEXITSTATUS(status) == CANNOT_START)
        return (tw_ending){"could not start", -1};
    if (launch->seconds && WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        return (tw_ending){tw_format(arena, "did not finish in %u s", launch->seconds), -1};
    if (WIFSIGNALED(status))
        return (tw_ending){tw_format(arena, "crashed (%s)", strsignal(WTERMSIG(status))), -1};
    return (tw_ending){NULL, WEXITSTATUS(status)};
}

bool tw_succeeds_in_copy(bool (*function)(void)) {
    const pid_t copy = fork();
    if (!copy) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        close(STDERR_FILENO);
        _exit(function() ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    int status = 0;
    return copy > 0 && !wait_for(copy, &status) && !status;
}

// ---- Threads

void tw_acquire(tw_lock *lock) {
    pthread_mutex_lock(lock);
}

bool tw_try_acquire(tw_lock *lock) {
    return !pthread_mutex_trylock(lock);
}

void tw_release(tw_lock *lock) {
    pthread_mutex_unlock(lock);
}

void tw_acquire_shared(tw_shared_lock *lock, bool writes) {
    (writes ? pthread_rwlock_wrlock : pthread_rwlock_rdlock)(lock);
}

void tw_release_shared(tw_shared_lock *lock, bool writes) {
    (void)writes;
    pthread_rwlock_unlock(lock);
}

void tw_await(tw_wakeup *wakeup, tw_lock *lock) {
    pthread_cond_wait(wakeup, lock);
}

void tw_wake(tw_wakeup *wakeup) {
    pthread_cond_signal(wakeup);
}

static void *run_thread(void *argument) {
    const tw_thread *thread = argument;
    thread->function(thread->context);
    return NULL;
}

bool tw_start_thread(tw_thread *thread, void (*function)(void *), void *context) {
    *thread = (tw_thread){function, context};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, TW_STACK_BYTES);
    const int error = pthread_create(&thread->handle, &attributes, run_thread, thread);
    pthread_attr_destroy(&attributes);
    return !error;
}

void tw_join_thread(tw_thread *thread) {
    pthread_join(thread->handle, NULL);
}

uint32_t tw_processor_count(void) {
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count < 1 ? 1 : (uint32_t)count;
}

void tw_sleep(uint32_t milliseconds) {
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000L}, NULL);
}
