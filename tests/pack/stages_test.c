// A variant's list of modules, and the stage of each, in released packs and in new ones.
#include "pack/table_types.h"
#include "pack/write/tables.h"
#include "tests/testing.h"
#include "variants/spirv/module.h"

static char message[TW_PACKED_MESSAGE_SIZE];
static const tw_packed_header *released_header;
static tw_packed released;

static int open_released(void **state) {
    (void)state;
    size_t size;
    released_header = (void *)test_read(TW_SOURCE_DIR "/tests/pack/version1.pack", &size);
    return tw_packed_open(&released, released_header, size, NULL, message);
}

static int close_released(void **state) {
    (void)state;
    tw_packed_close(&released);
    return 0;
}

static VkShaderStageFlags stage_of_entry_point(const uint32_t *words) {
    for (words += TW_SPIRV_HEADER_WORDS; (*words & SpvOpCodeMask) != SpvOpEntryPoint;)
        words += *words >> SpvWordCountShift;
    return words[1] == SpvExecutionModelVertex      ? VK_SHADER_STAGE_VERTEX_BIT
           : words[1] == SpvExecutionModelFragment  ? VK_SHADER_STAGE_FRAGMENT_BIT
           : words[1] == SpvExecutionModelGLCompute ? VK_SHADER_STAGE_COMPUTE_BIT
                                                    : 0;
}

static void released_modules_get_the_bits_of_their_entry_points(void **state) {
    (void)state;
    assert_false(released_header->features & TW_PACKED_STAGE_BITS);
    tw_packed_decoder decoder = {&released};
    VkShaderStageFlags seen = 0;
    for (uint32_t i = 0; i < released.modules.count; i++) {
        const uint32_t *words;
        assert_int_equal(tw_packed_decode(&decoder, i, &words), TW_PACKED_OK);
        assert_int_equal(released.modules.items[i].stage, stage_of_entry_point(words));
        seen |= released.modules.items[i].stage;
    }
    tw_packed_decoder_free(&decoder);
    assert_int_equal(seen, VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT |
                               VK_SHADER_STAGE_COMPUTE_BIT);
}

static const VkShaderStageFlagBits added_stages[] = {VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT,
                                                     VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT,
                                                     VK_SHADER_STAGE_GEOMETRY_BIT};

static void copy_all_but_variants(tw_tables *tables) {
#define ROWS(number, name, record) {(uint8_t *)released.name.items, released.name.count},
    const tw_packed_rows rows[] = {TW_PACKED_TABLES(ROWS)};
    for (uint32_t table = 0; table < TW_PACKED_TABLE_COUNT; table++) {
        size_t size = (size_t)rows[table].count * tw_packed_table_types[table].record_size;
        tables->bytes[table] = (tw_text){tables->arena};
        if (table != TW_PACKED_VARIANTS)
            tw_append_bytes(&tables->bytes[table], rows[table].bytes, size);
    }
}

// Writes the released pack again, with a module of each of these stages after every vertex module.
static tw_packed_status open_with(const VkShaderStageFlagBits *stages, uint32_t count,
                                  tw_packed *pack) {
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    tw_tables tables = {test_arena(), &diagnostics};
    copy_all_but_variants(&tables);
    for (uint32_t i = 0; i < count; i++) {
        tw_packed_module module = released.modules.items[0];
        module.stage = stages[i];
        tw_put(&tables, TW_PACKED_MODULES, &module);
    }
    for (uint32_t v = 0; v < released.variants.count; v++) {
        tw_packed_variant variant = released.variants.items[v];
        const tw_packed_linked old = tw_packed_link(&released, &variant);
        uint32_t modules[TW_PACKED_MAX_MODULES], length = 0;
        for (uint32_t m = 0; m < old.count; m++) {
            modules[length++] = old.modules[m];
            if (released.modules.items[old.modules[m]].stage == VK_SHADER_STAGE_VERTEX_BIT)
                for (uint32_t i = 0; i < count; i++)
                    modules[length++] = released.modules.count + i;
        }
        tw_put_module_list(&tables, modules, length, &variant);
        tw_put(&tables, TW_PACKED_VARIANTS, &variant);
    }
    size_t size;
    const void *bytes = tw_tables_finish(&tables, &size);
    assert_no_errors(&diagnostics);
    tw_diagnostics_free(&diagnostics);
    return tw_packed_open(pack, bytes, size, NULL, message);
}

static void a_variant_with_five_modules_is_written_and_read_back(void **state) {
    (void)state;
    tw_packed pack;
    assert_int_equal(open_with(added_stages, TW_COUNT(added_stages), &pack), TW_PACKED_OK);
    uint32_t with_five = 0;
    for (uint32_t v = 0; v < pack.variants.count; v++) {
        const tw_packed_linked old = tw_packed_link(&released, &released.variants.items[v]);
        const tw_packed_linked read = tw_packed_link(&pack, &pack.variants.items[v]);
        bool draws = old.stages & VK_SHADER_STAGE_VERTEX_BIT;
        assert_int_equal(read.count, old.count + (draws ? TW_COUNT(added_stages) : 0));
        for (uint32_t m = 0; m < old.count; m++)
            assert_int_equal(
                tw_packed_find_module(&pack, &read, released.modules.items[old.modules[m]].stage),
                old.modules[m]);
        for (uint32_t i = 0; i < TW_COUNT(added_stages); i++)
            assert_int_equal(tw_packed_find_module(&pack, &read, added_stages[i]),
                             draws ? released.modules.count + i : TW_PACKED_NONE);
        with_five += read.count == 5 && read.stages == VK_SHADER_STAGE_ALL_GRAPHICS;
    }
    assert_true(with_five > 0);
    tw_packed_close(&pack);
}

static void a_stage_that_comes_again_past_the_third_module_is_refused(void **state) {
    (void)state;
    const VkShaderStageFlagBits stages[] = {added_stages[0], added_stages[1], added_stages[0]};
    tw_packed pack;
    assert_int_equal(open_with(stages, TW_COUNT(stages), &pack), TW_PACKED_DAMAGED);
    assert_contains(message, "one module of a stage");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(released_modules_get_the_bits_of_their_entry_points),
        cmocka_unit_test(a_variant_with_five_modules_is_written_and_read_back),
        cmocka_unit_test(a_stage_that_comes_again_past_the_third_module_is_refused),
    };
    return cmocka_run_group_tests(tests, open_released, close_released);
}
