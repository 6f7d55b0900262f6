// All that the command asks of the operating system. system/posix.c and system/windows.c answer it,
// and scripts/layers refuses a system's header anywhere else.
//
// Text is UTF-8, and paths that come back have '/' between folders. A function that fails sets
// errno.
#ifndef TW_SUPPORT_SYSTEM_H
#define TW_SUPPORT_SYSTEM_H

#include "support/arena.h"

#include <stdbool.h>
#include <stdio.h>

#ifdef _WIN32
#define TW_ON_WINDOWS true
#define TW_USUAL_CACHE "%LOCALAPPDATA%\\tilewright"
#define TW_FILE_CLOCK_MILLISECONDS 16 // the most by which files' times lag
#else
#include <pthread.h>
#define TW_ON_WINDOWS false
#define TW_USUAL_CACHE "~/.cache/tilewright"
#define TW_FILE_CLOCK_MILLISECONDS 10
#endif

#ifdef __linux__
#define TW_ON_LINUX true
#else
#define TW_ON_LINUX false
#endif

#ifdef __cplusplus
extern "C" {
#endif

// ---- This process

// The first call in main(). It gives the arguments as UTF-8, and has the standard streams pass
// bytes on unchanged.
void tw_start_system(int *count, char ***arguments);

// NULL if it is unset or empty.
const char *tw_get_variable(tw_arena *arena, const char *name);
// NULL unsets it. No other thread may be running.
void tw_set_variable(const char *name, const char *value);

const char *tw_own_program(tw_arena *arena);
uint32_t tw_process_number(void);

// Whether it is one, and takes escape codes.
bool tw_is_terminal(FILE *stream);

// On Windows the command starts without Vulkan's loader, which comes only with a GPU's driver.
bool tw_has_vulkan_loader(void);

// Ends this process, without a dialog or a core file, should it crash or take more. Zero bytes is
// no limit.
void tw_limit_process(uint64_t bytes, uint32_t cpu_seconds);

// False if `function` was abandoned where it touched memory that it may not.
bool tw_survives_fault(void (*function)(void *), void *context);

// ---- Files

typedef enum tw_file_kind { TW_NO_FILE, TW_REGULAR_FILE, TW_FOLDER, TW_OTHER_FILE } tw_file_kind;

typedef struct tw_file_status {
    tw_file_kind kind;
    bool is_deleted; // though still open
    uint64_t size, disk_bytes;
    uint64_t device, node;     // together they name the file
    int64_t modified, changed; // nanoseconds since 1970; a copy can't set the second back
} tw_file_status;

// Links are followed. With TW_NO_FILE, errno says why.
tw_file_status tw_status_of(const char *path);
tw_file_status tw_status_of_stream(FILE *stream);
bool tw_is_link(const char *path);
bool tw_can_write(const char *path);

// One spelling for all the paths to a file, with links followed; `path` if there is no such file.
const char *tw_path_resolved(tw_arena *arena, const char *path);

// Whether two names in one folder would be one file, as they may be in another letter case.
bool tw_is_same_name(const char *left, const char *right);

typedef enum tw_file_mode {
    TW_TO_READ,
    TW_TO_WRITE,  // from empty
    TW_TO_UPDATE, // reading too; it is made if need be, and keeps what it has
    TW_TO_APPEND
} tw_file_mode;

// The stream is binary, no other program inherits it, and its file may be deleted meanwhile.
FILE *tw_open_file(const char *path, tw_file_mode mode);
// To write and read. Its file goes when it is closed.
FILE *tw_open_temporary_file(void);

// These go past the stream's buffer, and several threads may use the first two at once. The first
// gives how many bytes there were. The last appends in one piece, even beside other processes, and
// gives where that starts, or -1.
size_t tw_read_at(FILE *stream, uint64_t offset, void *bytes, size_t size);
bool tw_write_at(FILE *stream, uint64_t offset, const void *bytes, size_t size);
int64_t tw_write_at_end(FILE *stream, const void *bytes, size_t size);

// At every moment `to` is either the old file or the new one.
bool tw_replace_file(const char *from, const char *to);
// A file, a link or an empty folder.
bool tw_delete_file(const char *path);
// To now, or else to long ago.
void tw_set_file_time(const char *path, bool is_now);

// EEXIST if something has that name.
bool tw_make_folder(const char *path);
// Adds the names in it, other than "." and "..".
bool tw_list_folder(tw_arena *arena, const char *path, tw_strings *names);
// A new folder among the temporary files, or NULL.
const char *tw_make_scratch_folder(tw_arena *arena);
// Where TW_USUAL_CACHE is, or NULL.
const char *tw_default_cache_folder(tw_arena *arena);

// ---- Other programs

// The path of a program, looked for on the PATH unless `name` has a folder; or NULL.
const char *tw_find_program(tw_arena *arena, const char *name);

typedef struct tw_launch {
    const char *const *arguments;  // the program's path first, and NULL last
    FILE *input, *output, *errors; // files; without an input it reads nothing
    // With TW_ON_LINUX only, and both or neither:
    const char *const *variables; // its whole environment, each "NAME=VALUE", and NULL last
    uint32_t seconds;             // after which it is stopped
} tw_launch;

typedef struct tw_ending {
    // NULL if it ran to its end. Else it follows a subject, as in "crashed (Segmentation fault)".
    const char *failure;
    int status; // -1 with a failure
} tw_ending;

// Waits for the program. Any thread may call it.
tw_ending tw_launch_program(tw_arena *arena, const tw_launch *launch);

// Whether `function` gives true in a silent copy of this process, which must have no other thread.
// Windows makes no such copies, so there it is false.
bool tw_succeeds_in_copy(bool (*function)(void));

// ---- Threads

// They need no destroying.
#ifdef _WIN32
typedef struct tw_lock {
    void *state;
} tw_lock, tw_shared_lock, tw_wakeup;
#define TW_LOCK_INIT \
    { 0 }
#define TW_SHARED_LOCK_INIT TW_LOCK_INIT
#define TW_WAKEUP_INIT TW_LOCK_INIT
#else
typedef pthread_mutex_t tw_lock;
typedef pthread_rwlock_t tw_shared_lock;
typedef pthread_cond_t tw_wakeup;
#define TW_LOCK_INIT PTHREAD_MUTEX_INITIALIZER
#define TW_SHARED_LOCK_INIT PTHREAD_RWLOCK_INITIALIZER
#define TW_WAKEUP_INIT PTHREAD_COND_INITIALIZER
#endif

void tw_acquire(tw_lock *lock);
bool tw_try_acquire(tw_lock *lock);
void tw_release(tw_lock *lock);

// Many may hold it to read, or one to write.
void tw_acquire_shared(tw_shared_lock *lock, bool writes);
void tw_release_shared(tw_shared_lock *lock, bool writes);

// Lets go of `lock` while it waits. It may return without being woken.
void tw_await(tw_wakeup *wakeup, tw_lock *lock);
void tw_wake(tw_wakeup *wakeup);

// glslang and the SPIR-V optimiser recurse deeply, and some systems' default stacks are small.
// support/CMakeLists.txt gives the first thread as much on Windows.
#define TW_STACK_BYTES ((size_t)16 << 20)

// It stays where it is until it is joined.
typedef struct tw_thread {
    void (*function)(void *);
    void *context;
#ifdef _WIN32
    uintptr_t handle;
#else
    pthread_t handle;
#endif
} tw_thread;

bool tw_start_thread(tw_thread *thread, void (*function)(void *), void *context);
void tw_join_thread(tw_thread *thread);
uint32_t tw_processor_count(void);
void tw_sleep(uint32_t milliseconds);

#ifdef __cplusplus
}
#endif

#endif
