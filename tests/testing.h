// What test programs share: cmocka, a scratch folder, seeded numbers and running commands.
#ifndef TW_TESTS_TESTING_H
#define TW_TESTS_TESTING_H

#include "support/diagnostics.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

// A test that tries every byte or every call takes steps of this size. An emulator is slow.
#ifdef TW_CROSS_TEST
#define TEST_STRIDE 47
#else
#define TEST_STRIDE 1
#endif

// Freed at exit.
tw_arena *test_arena(void);

// A path in the program's scratch folder, which is removed at exit.
const char *test_path(const char *name);

// Writes a scratch file, making its folders, and gives its path.
const char *test_write(const char *name, const char *text);

// A file's contents, by full path. `size` may be NULL.
char *test_read(const char *path, size_t *size);

typedef struct test_result {
    int status;
    const char *output, *errors;
} test_result;

// Runs a shell command in the scratch folder, with the built `tilewright` first on the PATH, the
// source tree in $SOURCE, and the user's cache folder moved into the scratch folder.
test_result test_run(const char *format, ...) TW_PRINTF(1, 2);

// The same, failing the test with the command's messages unless it exits with 0.
test_result test_run_ok(const char *format, ...) TW_PRINTF(1, 2);

// The document of a scratch page, after headless Chromium has run its scripts.
const char *test_browse(const char *name);

// Builds `fuzzer` in the scratch folder, with libFuzzer, ASan and UBSan, from a library that
// tests/CMakeLists.txt makes fuzzable and from `files`, which are named from the source tree's
// root.
void test_build_fuzzer(const char *library, const char *files);

// The next number below `bound` from a seed.
uint32_t test_random(uint64_t *seed, uint32_t bound);

// The seeds that a property test tries: the first `usual`, unless $TILEWRIGHT_SEEDS gives a count,
// or a range as "100-199".
typedef struct test_seeds {
    uint32_t first, end;
} test_seeds;
test_seeds test_seed_range(uint32_t usual);

void assert_contains(const char *text, const char *wanted);

// The report with this id; fails the test, printing all that was reported, if there is none.
const tw_diagnostic *assert_reported(const tw_diagnostics *diagnostics, const char *id);

// Fails the test, printing them, if there are errors.
void assert_no_errors(const tw_diagnostics *diagnostics);

#endif
