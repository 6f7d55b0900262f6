// Damaged packs with correct checksums, all the way through the runtime.
#include "pack/settings.h"
#include "support/files.h"
#include "tests/pack/rewrite.h"
#include "tests/runtime/fake.h"
#include "tests/runtime/fuzzer.h"
#include "tests/runtime/packs.h"

#include <stdlib.h>
#include <string.h>

static tw_text lay_open(tw_text file) {
    char message[TW_PACKED_MESSAGE_SIZE];
    tw_packed pack;
    assert_int_equal(tw_packed_open(&pack, file.data, file.size, NULL, message), TW_PACKED_OK);
    pack.notes.count = 0;
    file = rewrite_pack(&pack, 0);
    tw_packed_close(&pack);
    return file;
}

static tw_text sample(size_t index) {
    const char *const frames[] = {"lasting", "demanding", "gated", "late", "joined", "queued"};
    if (index < TW_COUNT(frames))
        return lay_open(
            compile_pack(tw_format(test_arena(), "\"$DATA/%s.yaml\" -p mali-g76", frames[index])));
    tw_text fixture = {0};
    fixture.data = test_read(TW_SOURCE_DIR "/tests/pack/version1.pack", &fixture.size);
    return lay_open(fixture);
}
enum { SAMPLE_COUNT = 7 };

static bool is_refused(tw_text file) {
    return play_pack(file.data, file.size) != TW_RESULT_OK;
}

static void every_changed_word_is_refused_or_harmless(void **state) {
    (void)state;
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        const tw_text file = sample(i);
        assert_false(is_refused(file));
        assert_true(fake_logged("begin render pass") > 0 && fake.misuses == 0);
        change_every_word(file, is_refused);
    }
}

static tw_text rewritten_sample(void) {
    return lay_open(compile_pack("\"$DATA/rewritten.yaml\" -p mali-g76"));
}

static bool is_not_joined(tw_text file) {
    char message[TW_PACKED_MESSAGE_SIZE];
    tw_packed pack;
    if (tw_packed_open(&pack, file.data, file.size, NULL, message) != TW_PACKED_OK)
        return true;
    static const uint32_t defaults[16] = {0};
    assert_true(pack.options.count <= TW_COUNT(defaults));
    tw_packed_found_plan found;
    const bool is_joined = tw_packed_find_plan(&pack, defaults, &found, message) == TW_PACKED_OK;
    tw_packed_found_plan_free(&found);
    tw_packed_close(&pack);
    return !is_joined;
}

// Each play of this pack tries every rewrite, which is too slow for each word. So it is only
// joined.
static void the_rewrites_refuse_or_survive_every_changed_word(void **state) {
    (void)state;
    change_every_word(rewritten_sample(), is_not_joined);
}

static void the_fuzzer_finds_nothing(void **state) {
    (void)state;
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    test_run_ok("mkdir corpus");
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        const tw_text file = sample(i);
        const char *path = test_path(tw_format(test_arena(), "corpus/%zu", i));
        assert_true(tw_write_file(&diagnostics, path, file.data, file.size));
    }
    const tw_text rewritten = rewritten_sample();
    assert_true(
        tw_write_file(&diagnostics, test_path("corpus/rewritten"), rewritten.data, rewritten.size));
    test_build_fuzzer("tw_runtime",
                      "tests/pack/exercise.c tests/runtime/fake.c tests/runtime/fuzzer.c");
    const test_result result = test_run_ok(
        "./fuzzer corpus -timeout=20 -verbosity=0 -print_final_stats=1 $TILEWRIGHT_FUZZ");
    assert_contains(result.errors, "number_of_executed_units");
    print_message("%s", strstr(result.errors, "stat::"));
}

int main(void) {
    const struct CMUnitTest usual[] = {
        cmocka_unit_test(the_rewrites_refuse_or_survive_every_changed_word),
        cmocka_unit_test(every_changed_word_is_refused_or_harmless)};
    const struct CMUnitTest long_run[] = {cmocka_unit_test(the_fuzzer_finds_nothing)};
    return getenv("TILEWRIGHT_FUZZ") ? cmocka_run_group_tests(long_run, NULL, NULL)
                                     : cmocka_run_group_tests(usual, NULL, NULL);
}
