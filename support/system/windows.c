// support/system.h on Windows 10 and later. It uses only the wide functions, so the user's code
// page does not matter.
#include "support/system.h"
#include "support/text.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <shellapi.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#define MOST_OPEN_STREAMS 2048
#define LONG_PATH 240 // a folder's path may have 248 characters, and a listing adds a few
#define TICKS_A_SECOND 10000000
#define TICKS_AT_1970 (11644473600LL * TICKS_A_SECOND)
#define REPLACE_ATTEMPTS 100
#define MILLISECONDS_BETWEEN_ATTEMPTS 20
#define FIRST_EXCEPTION_CODE 0xC0000000u

// ---- Text and errors

static wchar_t *widen(tw_arena *arena, const char *text) {
    const int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = TW_NEW(arena, wchar_t, count + 1);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    return wide;
}

static char *narrow(tw_arena *arena, const wchar_t *wide) {
    const int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = TW_NEW(arena, char, size + 1);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

// With the prefix \\?\ a path may be of any length, but must be whole and plain.
static wchar_t *native_path(tw_arena *arena, const char *path) {
    wchar_t *given = widen(arena, path);
    const DWORD count = GetFullPathNameW(given, 0, NULL, NULL);
    wchar_t *full = TW_NEW(arena, wchar_t, count + 1);
    if (!count || !GetFullPathNameW(given, count, full, NULL))
        return given;
    const bool is_remote = full[0] == '\\';
    if (count < LONG_PATH || (is_remote && wcschr(L"?.", full[2])))
        return full;
    return widen(arena, tw_format(arena, "\\\\?\\%s%s", is_remote ? "UNC" : "",
                                  narrow(arena, full + is_remote)));
}

static char *plain_path(tw_arena *arena, const wchar_t *native) {
    char *path = narrow(arena, native);
    for (char *slash = path; (slash = strchr(slash, '\\'));)
        *slash = '/';
    if (!strncmp(path, "//?/UNC/", 8))
        return tw_format(arena, "/%s", path + 7);
    return !strncmp(path, "//?/", 4) && path[4] && path[5] == ':' ? path + 4 : path;
}

static int errno_of(DWORD error) {
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_DELETE_PENDING:
        return ENOENT;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_BAD_EXE_FORMAT:
        return ENOEXEC;
    default:
        return EIO;
    }
}

// Ends a function whose last call to Windows gave `succeeded`.
static bool finish(tw_arena *scratch, bool succeeded) {
    const DWORD error = GetLastError();
    tw_arena_free(scratch);
    if (!succeeded)
        errno = errno_of(error);
    return succeeded;
}

static HANDLE handle_of(FILE *stream) {
    return (HANDLE)_get_osfhandle(_fileno(stream));
}

// ---- This process

static UINT code_page_before;

static void restore_console(void) {
    if (code_page_before)
        SetConsoleOutputCP(code_page_before);
}

static BOOL WINAPI on_interrupt(DWORD event) {
    (void)event;
    restore_console();
    return FALSE;
}

void tw_start_system(int *count, char ***arguments) {
    static tw_arena lasting;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    *count = wide ? *count : 0;
    *arguments = TW_NEW(&lasting, char *, *count + 1);
    for (int i = 0; i < *count; i++)
        (*arguments)[i] = narrow(&lasting, wide[i]);
    LocalFree(wide);
    _setmaxstdio(MOST_OPEN_STREAMS);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);

    // A console is shared with the shell and with a build's other jobs, so it is changed only if
    // we write to it.
    DWORD mode;
    if (GetConsoleMode(handle_of(stdout), &mode) || GetConsoleMode(handle_of(stderr), &mode)) {
        code_page_before = GetConsoleOutputCP();
        SetConsoleOutputCP(CP_UTF8);
        SetConsoleCtrlHandler(on_interrupt, TRUE);
        atexit(restore_console);
    }
}

const char *tw_get_variable(tw_arena *arena, const char *name) {
    const wchar_t *wide = widen(arena, name);
    const DWORD count = GetEnvironmentVariableW(wide, NULL, 0);
    wchar_t *value = TW_NEW(arena, wchar_t, count + 1);
    return count && GetEnvironmentVariableW(wide, value, count) ? narrow(arena, value) : NULL;
}

void tw_set_variable(const char *name, const char *value) {
    tw_arena scratch = {0};
    SetEnvironmentVariableW(widen(&scratch, name), value ? widen(&scratch, value) : NULL);
    tw_arena_free(&scratch);
}

const char *tw_own_program(tw_arena *arena) {
    wchar_t *path = TW_NEW(arena, wchar_t, UNICODE_STRING_MAX_CHARS + 1);
    GetModuleFileNameW(NULL, path, UNICODE_STRING_MAX_CHARS);
    return plain_path(arena, path);
}

uint32_t tw_process_number(void) {
    return GetCurrentProcessId();
}

bool tw_is_terminal(FILE *stream) {
    DWORD mode;
    return GetConsoleMode(handle_of(stream), &mode) &&
           SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool tw_has_vulkan_loader(void) {
    return LoadLibraryW(L"vulkan-1.dll") != NULL;
}

void tw_limit_process(uint64_t bytes, uint32_t cpu_seconds) {
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.ProcessMemoryLimit = (SIZE_T)bytes};
    limits.BasicLimitInformation.PerProcessUserTimeLimit.QuadPart =
        (LONGLONG)cpu_seconds * TICKS_A_SECOND;
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_TIME |
                                              JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION |
                                              (bytes ? JOB_OBJECT_LIMIT_PROCESS_MEMORY : 0);
    HANDLE job = CreateJobObjectW(NULL, NULL);
    if (SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits))
        AssignProcessToJobObject(job, GetCurrentProcess());
}

// MinGW has no __try, and its longjmp would unwind through the frames that are given up.
static TW_THREAD_LOCAL CONTEXT *volatile way_out;
static TW_THREAD_LOCAL volatile bool has_faulted;

static LONG WINAPI on_fault(EXCEPTION_POINTERS *fault) {
    if (fault->ExceptionRecord->ExceptionCode != EXCEPTION_ACCESS_VIOLATION || !way_out)
        return EXCEPTION_CONTINUE_SEARCH;
    has_faulted = true;
    *fault->ContextRecord = *way_out;
    return EXCEPTION_CONTINUE_EXECUTION;
}

bool tw_survives_fault(void (*function)(void *), void *context) {
    void *volatile handler = AddVectoredExceptionHandler(TRUE, on_fault);
    CONTEXT here;
    has_faulted = false;
    way_out = &here;
    RtlCaptureContext(&here);
    if (!has_faulted)
        function(context);
    way_out = NULL;
    RemoveVectoredExceptionHandler(handler);
    return !has_faulted;
}

// ---- Files

// NULL if it fails. Others may do anything to the file meanwhile, as on POSIX.
static HANDLE open_handle(const char *path, DWORD access, DWORD creation, DWORD flags) {
    tw_arena scratch = {0};
    HANDLE file = CreateFileW(native_path(&scratch, path), access,
                              FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              creation, flags, NULL);
    return finish(&scratch, file != INVALID_HANDLE_VALUE) ? file : NULL;
}

static HANDLE open_to_inspect(const char *path, DWORD flags) {
    return open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS | flags);
}

static int64_t nanoseconds(LARGE_INTEGER ticks) {
    return (int64_t)(((uint64_t)ticks.QuadPart - TICKS_AT_1970) * (1000000000 / TICKS_A_SECOND));
}

static tw_file_status status_of_handle(HANDLE file) {
    BY_HANDLE_FILE_INFORMATION identity;
    FILE_BASIC_INFO times;
    FILE_STANDARD_INFO sizes;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &identity) ||
        !GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times) ||
        !GetFileInformationByHandleEx(file, FileStandardInfo, &sizes, sizeof sizes))
        return (tw_file_status){TW_OTHER_FILE};
    return (tw_file_status){
        sizes.Directory ? TW_FOLDER : TW_REGULAR_FILE,
        .is_deleted = sizes.DeletePending || !sizes.NumberOfLinks,
        .size = (uint64_t)sizes.EndOfFile.QuadPart,
        .disk_bytes = (uint64_t)sizes.AllocationSize.QuadPart,
        .device = identity.dwVolumeSerialNumber,
        .node = (uint64_t)identity.nFileIndexHigh << 32 | identity.nFileIndexLow,
        .modified = nanoseconds(times.LastWriteTime),
        // FAT keeps no time of change.
        .changed = nanoseconds(times.ChangeTime.QuadPart ? times.ChangeTime : times.LastWriteTime)};
}

tw_file_status tw_status_of(const char *path) {
    HANDLE file = open_to_inspect(path, 0);
    if (!file)
        return (tw_file_status){0};
    const tw_file_status status = status_of_handle(file);
    CloseHandle(file);
    return status;
}

tw_file_status tw_status_of_stream(FILE *stream) {
    return status_of_handle(handle_of(stream));
}

bool tw_is_link(const char *path) {
    HANDLE file = open_to_inspect(path, FILE_FLAG_OPEN_REPARSE_POINT);
    FILE_ATTRIBUTE_TAG_INFO tag;
    const bool is_link =
        file && GetFileInformationByHandleEx(file, FileAttributeTagInfo, &tag, sizeof tag) &&
        tag.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
        IsReparseTagNameSurrogate(tag.ReparseTag);
    if (file)
        CloseHandle(file);
    return is_link;
}

bool tw_can_write(const char *path) {
    HANDLE file = open_handle(path, FILE_WRITE_ATTRIBUTES, OPEN_EXISTING, 0);
    return file && CloseHandle(file);
}

const char *tw_path_resolved(tw_arena *arena, const char *path) {
    HANDLE file = open_to_inspect(path, 0);
    if (!file)
        return path;
    tw_arena scratch = {0};
    const DWORD count = GetFinalPathNameByHandleW(file, NULL, 0, 0);
    wchar_t *final = TW_NEW(&scratch, wchar_t, count + 1);
    // Some drivers of RAM disks and shared folders can't tell.
    if (!count || !GetFinalPathNameByHandleW(file, final, count + 1, 0))
        final = native_path(&scratch, path);
    CloseHandle(file);
    path = plain_path(arena, final);
    tw_arena_free(&scratch);
    return path;
}

bool tw_is_same_name(const char *left, const char *right) {
    tw_arena scratch = {0};
    const int order =
        CompareStringOrdinal(widen(&scratch, left), -1, widen(&scratch, right), -1, TRUE);
    tw_arena_free(&scratch);
    return order == CSTR_EQUAL;
}

static FILE *stream_of(HANDLE file, const char *letters) {
    const int descriptor = file ? _open_osfhandle((intptr_t)file, _O_BINARY | _O_NOINHERIT) : -1;
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, letters);
    if (descriptor >= 0 && !stream)
        _close(descriptor);
    else if (file && !stream)
        CloseHandle(file);
    return stream;
}

FILE *tw_open_file(const char *path, tw_file_mode mode) {
    static const struct {
        DWORD access, creation;
        const char *letters;
    } modes[] = {{GENERIC_READ, OPEN_EXISTING, "rb"},
                 {GENERIC_WRITE, CREATE_ALWAYS, "wb"},
                 {GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS, "r+b"},
                 {FILE_GENERIC_WRITE & ~FILE_WRITE_DATA, OPEN_EXISTING, "wb"}};
    return stream_of(open_handle(path, modes[mode].access, modes[mode].creation, 0),
                     modes[mode].letters);
}

// No other running process would choose it, but one that has ended may have left it behind.
static const char *temporary_path(tw_arena *arena) {
    static LONG made;
    wchar_t folder[MAX_PATH + 2] = {0};
    GetTempPathW(MAX_PATH + 1, folder);
    return tw_format(arena, "%stilewright-%u-%ld", plain_path(arena, folder), tw_process_number(),
                     InterlockedIncrement(&made));
}

// tmpfile() would write in the drive's root.
FILE *tw_open_temporary_file(void) {
    tw_arena scratch = {0};
    HANDLE file;
    do
        file = open_handle(tw_format(&scratch, "%s.tmp", temporary_path(&scratch)),
                           GENERIC_READ | GENERIC_WRITE, CREATE_NEW,
                           FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
    while (!file && errno == EEXIST);
    tw_arena_free(&scratch);
    return stream_of(file, "w+b");
}

size_t tw_read_at(FILE *stream, uint64_t offset, void *bytes, size_t size) {
    OVERLAPPED place = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    DWORD done = 0;
    return ReadFile(handle_of(stream), bytes, (DWORD)size, &done, &place) ? done : 0;
}

bool tw_write_at(FILE *stream, uint64_t offset, const void *bytes, size_t size) {
    OVERLAPPED place = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    DWORD done = 0;
    return WriteFile(handle_of(stream), bytes, (DWORD)size, &done, &place) && done == size;
}

int64_t tw_write_at_end(FILE *stream, const void *bytes, size_t size) {
    LARGE_INTEGER end;
    return tw_write_at(stream, UINT64_MAX, bytes, size) && // which stands for the end
                   SetFilePointerEx(handle_of(stream), (LARGE_INTEGER){0}, &end, FILE_CURRENT)
               ? end.QuadPart - (int64_t)size
               : -1;
}

// A file can't be replaced while it is open, as it is for a moment in a virus scanner, or in a game
// that reloads it.
bool tw_replace_file(const char *from, const char *to) {
    tw_arena scratch = {0};
    const wchar_t *source = native_path(&scratch, from), *target = native_path(&scratch, to);
    for (int attempt = 1; !MoveFileExW(source, target, MOVEFILE_REPLACE_EXISTING); attempt++) {
        if (errno_of(GetLastError()) != EACCES || attempt == REPLACE_ATTEMPTS)
            return finish(&scratch, false);
        Sleep(MILLISECONDS_BETWEEN_ATTEMPTS);
    }
    return finish(&scratch, true);
}

bool tw_delete_file(const char *path) {
    tw_arena scratch = {0};
    const wchar_t *native = native_path(&scratch, path);
    return finish(&scratch, DeleteFileW(native) || RemoveDirectoryW(native));
}

void tw_set_file_time(const char *path, bool is_now) {
    // Ninja counts from 2001 here, so this is a day in 2002.
    FILETIME time = {.dwHighDateTime = 0x01C20000};
    if (is_now)
        GetSystemTimeAsFileTime(&time);
    HANDLE file = open_handle(path, FILE_WRITE_ATTRIBUTES, OPEN_EXISTING, 0);
    if (file) {
        SetFileTime(file, NULL, &time, &time);
        CloseHandle(file);
    }
}

bool tw_make_folder(const char *path) {
    tw_arena scratch = {0};
    return finish(&scratch, CreateDirectoryW(native_path(&scratch, path), NULL));
}

bool tw_list_folder(tw_arena *arena, const char *path, tw_strings *names) {
    tw_arena scratch = {0};
    WIN32_FIND_DATAW entry;
    HANDLE listing =
        FindFirstFileW(native_path(&scratch, tw_format(&scratch, "%s/*", path)), &entry);
    if (!finish(&scratch, listing != INVALID_HANDLE_VALUE))
        return false;
    do
        if (wcscmp(entry.cFileName, L".") != 0 && wcscmp(entry.cFileName, L"..") != 0)
            *TW_PUSH(arena, names) = narrow(arena, entry.cFileName);
    while (FindNextFileW(listing, &entry));
    FindClose(listing);
    return true;
}

const char *tw_make_scratch_folder(tw_arena *arena) {
    for (;;) {
        const char *path = temporary_path(arena);
        if (tw_make_folder(path))
            return path;
        if (errno != EEXIST)
            return NULL;
    }
}

const char *tw_default_cache_folder(tw_arena *arena) {
    const char *data = tw_get_variable(arena, "LOCALAPPDATA");
    return data ? tw_format(arena, "%s/tilewright", plain_path(arena, widen(arena, data))) : NULL;
}

// ---- Other programs

// Never a batch file, whose arguments cmd.exe would read by other rules.
static const char *as_program(tw_arena *arena, const char *path) {
    const char *dot = strrchr(path, '.');
    path = tw_format(arena, "%s%s", plain_path(arena, widen(arena, path)),
                     dot && tw_is_same_name(dot, ".exe") ? "" : ".exe");
    return tw_status_of(path).kind == TW_REGULAR_FILE ? path : NULL;
}

const char *tw_find_program(tw_arena *arena, const char *name) {
    if (strpbrk(name, "/\\:"))
        return as_program(arena, name);
    const char *found = NULL, *at = tw_get_variable(arena, "PATH");
    for (; !found && at && *(at += strspn(at, ";\"")); at += strcspn(at, ";\""))
        found = as_program(arena, tw_format(arena, "%.*s/%s", (int)strcspn(at, ";\""), at, name));
    return found;
}

// As C's runtime splits it again: backslashes are themselves, except before a quote.
static void append_argument(tw_text *line, const char *argument) {
    const char *quote = *argument && !strpbrk(argument, " \t\n\v\"") ? "" : "\"";
    tw_append(line, "%s%s", line->size ? " " : "", quote);
    for (size_t backslashes = 0;; argument++) {
        if (*argument == '"' || (!*argument && *quote))
            for (size_t i = 0; i < backslashes + (*argument == '"'); i++)
                tw_append(line, "\\");
        if (!*argument)
            break;
        backslashes = *argument == '\\' ? backslashes + 1 : 0;
        tw_append_bytes(line, argument, 1);
    }
    tw_append(line, "%s", quote);
}

// NULL if it fails.
static HANDLE start(const tw_launch *launch, HANDLE input) {
    static tw_lock lock; // so that a program inherits only its own streams
    tw_arena scratch = {0};
    tw_text line = {&scratch};
    const wchar_t *program = native_path(&scratch, *launch->arguments);
    append_argument(&line, narrow(&scratch, program));
    for (const char *const *argument = launch->arguments + 1; *argument; argument++)
        append_argument(&line, *argument);
    HANDLE streams[] = {input, handle_of(launch->output), handle_of(launch->errors)};
    STARTUPINFOW startup = {sizeof startup, .dwFlags = STARTF_USESTDHANDLES, .hStdInput = input,
                            .hStdOutput = streams[1], .hStdError = streams[2]};
    PROCESS_INFORMATION process;
    tw_acquire(&lock);
    for (size_t i = 0; i < TW_COUNT(streams); i++)
        SetHandleInformation(streams[i], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    const bool has_started =
        finish(&scratch, CreateProcessW(program, widen(&scratch, line.data), NULL, NULL, TRUE, 0,
                                        NULL, NULL, &startup, &process));
    for (size_t i = 0; i < TW_COUNT(streams); i++)
        SetHandleInformation(streams[i], HANDLE_FLAG_INHERIT, 0);
    tw_release(&lock);
    if (!has_started)
        return NULL;
    CloseHandle(process.hThread);
    return process.hProcess;
}

tw_ending tw_launch_program(tw_arena *arena, const tw_launch *launch) {
    HANDLE input = launch->input ? handle_of(launch->input)
                                 : open_handle("NUL", GENERIC_READ, OPEN_EXISTING, 0);
    HANDLE process = start(launch, input);
    if (!launch->input)
        CloseHandle(input);
    if (!process)
        return (tw_ending){tw_format(arena, "could not start (%s)", strerror(errno)), -1};
    DWORD status = 0;
    WaitForSingleObject(process, INFINITE);
    GetExitCodeProcess(process, &status);
    CloseHandle(process);
    if (status >= FIRST_EXCEPTION_CODE && status != (DWORD)-1)
        return (tw_ending){tw_format(arena, "crashed (0x%08lX)", status), -1};
    return (tw_ending){NULL, (int)status};
}

bool tw_succeeds_in_copy(bool (*function)(void)) {
    (void)function;
    return false;
}

// ---- Threads

void tw_acquire(tw_lock *lock) {
    AcquireSRWLockExclusive((SRWLOCK *)lock);
}

bool tw_try_acquire(tw_lock *lock) {
    return TryAcquireSRWLockExclusive((SRWLOCK *)lock);
}

void tw_release(tw_lock *lock) {
    ReleaseSRWLockExclusive((SRWLOCK *)lock);
}

void tw_acquire_shared(tw_shared_lock *lock, bool writes) {
    (writes ? AcquireSRWLockExclusive : AcquireSRWLockShared)((SRWLOCK *)lock);
}

void tw_release_shared(tw_shared_lock *lock, bool writes) {
    (writes ? ReleaseSRWLockExclusive : ReleaseSRWLockShared)((SRWLOCK *)lock);
}

void tw_await(tw_wakeup *wakeup, tw_lock *lock) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)wakeup, (SRWLOCK *)lock, INFINITE, 0);
}

void tw_wake(tw_wakeup *wakeup) {
    WakeConditionVariable((CONDITION_VARIABLE *)wakeup);
}

static unsigned WINAPI run_thread(void *argument) {
    const tw_thread *thread = argument;
    thread->function(thread->context);
    return 0;
}

bool tw_start_thread(tw_thread *thread, void (*function)(void *), void *context) {
    *thread = (tw_thread){function, context};
    thread->handle = _beginthreadex(NULL, TW_STACK_BYTES, run_thread, thread,
                                    STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->handle;
}

void tw_join_thread(tw_thread *thread) {
    WaitForSingleObject((HANDLE)thread->handle, INFINITE);
    CloseHandle((HANDLE)thread->handle);
}

uint32_t tw_processor_count(void) {
    const DWORD count = GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    return count ? count : 1;
}

void tw_sleep(uint32_t milliseconds) {
    Sleep(milliseconds);
}
