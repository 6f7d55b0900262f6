// The reader against the kept pack of format version 1: whole, cut, changed and grown.
#include "pack/usage.h"
#include "pack/validate.h"
#include "support/files.h"
#include "support/text.h"
#include "tests/pack/exercise.h"
#include "tests/pack/rewrite.h"
#include "tests/testing.h"

#include <stdlib.h>
#include <string.h>

static char message[TW_PACKED_MESSAGE_SIZE];
static tw_text fixture;
static tw_packed pack;

static int open_fixture(void **state) {
    (void)state;
    fixture.data = test_read(TW_SOURCE_DIR "/tests/pack/version1.pack", &fixture.size);
    return tw_packed_open(&pack, fixture.data, fixture.size, NULL, message);
}

static int close_fixture(void **state) {
    (void)state;
    tw_packed_close(&pack);
    return 0;
}

static tw_packed_status try_open(tw_text file) {
    tw_packed opened;
    seal_pack(file.data, file.size);
    tw_packed_status status = tw_packed_open(&opened, file.data, file.size, NULL, message);
    tw_packed_close(&opened);
    return status;
}

static const tw_packed_pass *find_pass(const char *name) {
    uint32_t index = tw_packed_find_pass_name(&pack, tw_packed_hash(name));
    for (uint32_t i = 0; i < pack.passes.count; i++)
        if (pack.passes.items[i].name == index)
            return &pack.passes.items[i];
    fail_msg("no plan has the pass %s", name);
    abort();
}

static void version_1_still_reads_the_same(void **state) {
    (void)state;
    assert_string_equal(tw_packed_text(&pack, pack.summary.items->platform), "mali-g76");
    assert_int_equal(pack.plans.count, 2);
    assert_int_equal(pack.options.items[0].id, tw_packed_hash("glow"));
    assert_int_equal(pack.notes.count, 0);
    assert_int_not_equal(tw_packed_find_pass_name(&pack, tw_packed_hash("idle")), TW_PACKED_NONE);
    assert_int_equal(tw_packed_find_pass_name(&pack, tw_packed_hash("nothing")), TW_PACKED_NONE);
    assert_int_equal(find_pass("glow")->action, TW_PACKED_ACTION_COPY);
    assert_string_equal(
        tw_packed_text(&pack, TW_PACKED_AT(&pack, layers, find_pass("gbuffer")->layers)->name),
        "opaque");
    assert_int_equal(TW_PACKED_AT(&pack, bindings, find_pass("lighting")->bindings)->kind,
                     TW_PACKED_BINDING_INPUT);

    uint32_t lit = tw_packed_find_shader(&pack, tw_packed_hash("lit"));
    const tw_packed_program *program =
        &pack.programs.items[tw_packed_find_program(&pack, find_pass("shadow"), lit)];
    assert_int_equal(program->variants.count, 10);
    uint32_t values[] = {TW_PACKED_NONE, 0, 1};
    assert_int_equal(tw_packed_find_variant(&pack, program, values), TW_PACKED_NONE);
    assert_int_equal(tw_packed_explain_miss(&pack, program, values, message), TW_PACKED_BY_RULE);
    assert_contains(message, "SHADOWS != NONE implies LIGHTS > 0");
}

static void version_1_modules_are_valid_spirv(void **state) {
    (void)state;
    tw_packed_decoder decoder = {&pack};
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    assert_true(pack.modules.count > 5);
    for (uint32_t i = pack.modules.count; i-- > 0;) {
        const uint32_t *words;
        assert_int_equal(tw_packed_decode(&decoder, i, &words), TW_PACKED_OK);
        assert_true(tw_write_file(&diagnostics, test_path("module.spv"), words,
                                  pack.modules.items[i].word_count * 4));
        test_run_ok("spirv-val --target-env vulkan1.1 module.spv");
    }
    tw_packed_decoder_free(&decoder);
}

// Programs have these compiled in. The first two are test vectors of FNV-1a, less the top bit.
static void ids_never_change(void **state) {
    (void)state;
    assert_int_equal(tw_packed_hash("a"), 0xE40C292C & INT32_MAX);
    assert_int_equal(tw_packed_hash("foobar"), 0xBF9CF968 & INT32_MAX);
    assert_int_equal(tw_packed_hash_value("foobar"), tw_packed_hash("foobar"));
    assert_int_equal(tw_packed_hash_value("4x"), tw_packed_hash("4x"));
    assert_int_equal(tw_packed_hash_value("true"), 1);
    assert_int_equal(tw_packed_hash_value("false"), 0);
    assert_int_equal(tw_packed_hash_value("-2"), UINT32_MAX - 1);
}

static void every_truncation_is_refused(void **state) {
    (void)state;
    for (size_t size = 1; size < fixture.size; size += TEST_STRIDE) {
        void *cut = memcpy(malloc(size), fixture.data, size); // NOLINT(*NonNullParamChecker)
        assert_int_not_equal(exercise_pack(cut, size, NULL), TW_PACKED_OK);
        seal_pack(cut, size);
        assert_int_not_equal(exercise_pack(cut, size, NULL), TW_PACKED_OK);
        free(cut);
    }
    assert_int_equal(exercise_pack(NULL, 0, NULL), TW_PACKED_NOT_A_PACK);
}

static void every_flipped_byte_is_refused(void **state) {
    (void)state;
    for (size_t i = 0; i < fixture.size; i += TEST_STRIDE) {
        fixture.data[i] ^= 0x10;
        assert_int_not_equal(exercise_pack(fixture.data, fixture.size, NULL), TW_PACKED_OK);
        fixture.data[i] ^= 0x10;
    }
}

// exercise_pack aborts if a change that is accepted sends an index astray.
static bool is_refused(tw_text file) {
    return exercise_pack(file.data, file.size, NULL) != TW_PACKED_OK;
}

static void every_changed_word_is_refused_or_harmless(void **state) {
    (void)state;
    change_every_word(rewrite_pack(&pack, 0), is_refused);
}

static void a_newer_packs_additions_are_skipped(void **state) {
    (void)state;
    tw_text file = rewrite_pack(&pack, 8);
    tw_packed grown;
    assert_int_equal(tw_packed_open(&grown, file.data, file.size, NULL, message), TW_PACKED_OK);
#define SAME(number, name, record)                       \
    assert_int_equal(grown.name.count, pack.name.count); \
    assert_memory_equal(grown.name.items, pack.name.items, pack.name.count * sizeof(record));
    TW_PACKED_TABLES(SAME)
    tw_packed_close(&grown);
}

static void an_older_packs_short_records_end_in_zeros(void **state) {
    (void)state;
    tw_text file = rewrite_pack(&pack, 0);
    tw_packed_section *section = section_of(file, TW_PACKED_VALUES);
    section->stride = offsetof(tw_packed_value, constant);
    section->size = section->stride * section->count;
    for (uint32_t i = 0; i < section->count; i++)
        memcpy(file.data + section->offset + i * section->stride, &pack.values.items[i],
               section->stride);
    seal_pack(file.data, file.size);
    tw_packed older;
    assert_int_equal(tw_packed_open(&older, file.data, file.size, NULL, message), TW_PACKED_OK);
    for (uint32_t i = 0; i < pack.values.count; i++) {
        assert_int_equal(older.values.items[i].name, pack.values.items[i].name);
        assert_int_equal(older.values.items[i].constant, 0);
    }
    tw_packed_close(&older);
}

static void what_cannot_be_honoured_is_refused(void **state) {
    (void)state;
    tw_text file = rewrite_pack(&pack, 0);
    tw_packed_header *header = (tw_packed_header *)file.data;
    header->features = 1u << 31;
    assert_int_equal(try_open(file), TW_PACKED_TOO_NEW);
    header->features = 0;
    header->version = TW_PACKED_VERSION + 1;
    assert_int_equal(try_open(file), TW_PACKED_TOO_NEW);
    assert_contains(message, "newer Tilewright");
    header->version = TW_PACKED_VERSION;
    section_of(file, TW_PACKED_STEPS)->count = UINT32_MAX;
    assert_int_equal(try_open(file), TW_PACKED_DAMAGED);
    assert_contains(message, "256 MiB");
}

typedef struct scarce_memory {
    int allowed, live;
} scarce_memory;

static void *allocate_while_allowed(void *context, size_t size) {
    scarce_memory *memory = context;
    if (memory->allowed-- == 0)
        return NULL;
    memory->live++;
    return malloc(size);
}

static void release(void *context, void *block) {
    ((scarce_memory *)context)->live--;
    free(block);
}

static void each_allocation_may_fail(void **state) {
    (void)state;
    int failures = 0;
    for (tw_packed_status status = TW_PACKED_NO_MEMORY; status;
         failures += status != TW_PACKED_OK) {
        scarce_memory memory = {failures};
        status = exercise_pack(fixture.data, fixture.size,
                               &(tw_packed_allocator){allocate_while_allowed, release, &memory});
        assert_int_equal(status, memory.allowed < 0 ? TW_PACKED_NO_MEMORY : TW_PACKED_OK);
        assert_int_equal(memory.live, 0);
    }
    assert_true(failures >= 4);
}

// TILEWRIGHT_FUZZ='-max_total_time=600' makes it a long run.
static void the_fuzzer_finds_nothing(void **state) {
    (void)state;
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    tw_text raw = rewrite_pack(&pack, 0);
    test_run_ok("mkdir corpus && cp \"$SOURCE/tests/pack/version1.pack\" corpus");
    assert_true(tw_write_file(&diagnostics, test_path("corpus/raw"), raw.data, raw.size));
    test_build_fuzzer("tw_pack_reader", "tests/pack/exercise.c tests/pack/fuzzer.c");
    test_result result = test_run_ok("./fuzzer corpus -seed=1 -timeout=20 -verbosity=0 "
                                     "-print_final_stats=1 ${TILEWRIGHT_FUZZ:--runs=5000}");
    assert_contains(result.errors, "number_of_executed_units");
    print_message("%s", strstr(result.errors, "stat::"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_still_reads_the_same),
        cmocka_unit_test(version_1_modules_are_valid_spirv),
        cmocka_unit_test(ids_never_change),
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(every_flipped_byte_is_refused),
        cmocka_unit_test(every_changed_word_is_refused_or_harmless),
        cmocka_unit_test(a_newer_packs_additions_are_skipped),
        cmocka_unit_test(an_older_packs_short_records_end_in_zeros),
        cmocka_unit_test(what_cannot_be_honoured_is_refused),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(the_fuzzer_finds_nothing),
    };
#ifdef TW_CROSS_TEST
    cmocka_set_skip_filter("the_fuzzer_*"); // it is built for this machine
#endif
    return cmocka_run_group_tests(tests, open_fixture, close_fixture);
}
