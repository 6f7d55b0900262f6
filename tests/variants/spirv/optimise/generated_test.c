// Generated shaders must give the same results however they are compiled.
#include "support/text.h"
#include "tests/variants/fixture.h"
#include "tests/variants/spirv/optimise/execute.h"
#include "tests/variants/spirv/optimise/generator.h"

#include <shaderc/shaderc.h>
#include <string.h>

#define BATCH 50
#define VALUES 32 // of K: enough for a stage to be compiled in parts

// A stage that could not be optimised gets a warning.
static const tw_build *build_quietly(const char *description, bool debug) {
    const built made = build_with("desktop", (tw_build_options){.debug = debug}, description);
    tw_diagnostics_print(made.diagnostics, stderr);
    assert_int_equal(made.diagnostics->list.count, 0);
    return made.build;
}

static tw_module module_of(const tw_build *build, uint32_t set, uint32_t variant) {
    return build->modules.items[build->sets.items[set].variants.items[variant].modules[TW_COMPUTE]];
}

// Gives how many of the shaders differ.
static uint32_t try_batch(uint32_t first, uint32_t count, uint32_t *busy) {
    const buffer_words noise = seeded_noise();
    tw_arena arena = {0};
    tw_text description = {&arena};
    tw_append(&description, "shaders:\n");
    for (uint32_t i = 0; i < count; i++) {
        write_glsl(tw_format(&arena, "%u.comp", i), generate_shader(&arena, first + i, false));
        tw_append(&description, "  seed%u: {compute: %u.comp}\n", first + i, i);
    }
    buffer_words wanted[BATCH];
    const tw_build *build = build_quietly(description.data, true);
    for (uint32_t i = 0; i < count; i++)
        wanted[i] = execute(module_of(build, i, 0));
    build = build_quietly(description.data, false);
    uint32_t failed = 0;
    for (uint32_t i = 0; i < count; i++) {
        const buffer_words found = execute(module_of(build, i, 0));
        *busy += memcmp(&found, &noise, sizeof noise) != 0;
        if (!memcmp(&found, &wanted[i], sizeof found))
            continue;
        print_error("Seed %u differs:\n", first + i);
        fputs(generate_shader(&arena, first + i, false), stderr);
        failed++;
    }
    tw_arena_free(&arena);
    return failed;
}

static void optimised_shaders_give_the_same_results(void **state) {
    (void)state;
    const test_seeds seeds = test_seed_range(200);
    uint32_t failed = 0, busy = 0;
    for (uint32_t seed = seeds.first; seed < seeds.end; seed += BATCH)
        failed += try_batch(seed, seeds.end - seed < BATCH ? seeds.end - seed : BATCH, &busy);
    assert_int_equal(failed, 0);
    assert_true(2 * busy >= seeds.end - seeds.first);
}

// The first shader has every value of K, and each of the others has one.
static void parts_give_the_module_that_the_whole_gives(void **state) {
    (void)state;
    tw_text description = {test_arena()};
    tw_append(&description, "shaders:\n  all: {compute: s.comp, keywords: {K: [0");
    for (uint32_t k = 1; k < VALUES; k++)
        tw_append(&description, ", %u", k);
    tw_append(&description, "]}}\n");
    for (uint32_t k = 0; k < VALUES; k += 5)
        tw_append(&description, "  one%u: {compute: s.comp, keywords: {K: [%u]}}\n", k, k);
    const test_seeds seeds = test_seed_range(12);
    for (uint32_t seed = seeds.first; seed < seeds.end; seed++) {
        tw_arena arena = {0};
        write_glsl("s.comp",
                   tw_format(&arena, "%s#if K\n#endif\n", generate_shader(&arena, seed, true)));
        const tw_build *build = build_quietly(description.data, false);
        assert_true(build->statistics.parts > 0);
        assert_true(build->statistics.parsed < build->sets.count);
        for (uint32_t k = 0; k < VALUES; k += 5)
            if (module_of(build, 0, k).words != module_of(build, 1 + k / 5, 0).words)
                assert_string_equal(disassemble(build, 0, k, TW_COMPUTE),
                                    disassemble(build, 1 + k / 5, 0, TW_COMPUTE));
        tw_arena_free(&arena);
    }
}

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(optimised_shaders_give_the_same_results),
        cmocka_unit_test(parts_give_the_module_that_the_whole_gives),
    };
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    // While one of these lasts, glslang keeps its built-ins from one build to the next.
    shaderc_compiler_t compiler = shaderc_compiler_initialize();
    const int failures = cmocka_run_group_tests(tests, open_executor, close_executor);
    shaderc_compiler_release(compiler);
    return failures;
}
