// The features that random blocks need for their layout, against SPIRV-Tools' validator.
#include "pack/needs/needs.h"
#include "support/names.h"
#include "support/text.h"
#include "tests/testing.h"
#include "variants/spirv/tools.h"

#include <shaderc/shaderc.h>
#include <string.h>

static void write_members(tw_text *out, uint64_t *seed, uint32_t structs, bool in_block) {
    static const char *const types[] = {"float",  "float",     "vec2",    "vec3",
                                        "vec4",   "mat2",      "mat3",    "mat3x2",
                                        "mat2x4", "float16_t", "f16vec3", "dvec3"};
    for (uint32_t i = 0, count = 1 + test_random(seed, 3); i < count; i++) {
        if (in_block && !test_random(seed, 4))
            tw_append(out, "layout(row_major) ");
        const char *type = structs && !test_random(seed, 3)
                               ? tw_format(test_arena(), "S%u", test_random(seed, structs))
                               : types[test_random(seed, TW_COUNT(types))];
        // Older validators don't check the stride of a matrix in an array.
        bool array = type[0] != 'm' && !test_random(seed, 4);
        tw_append(out, array ? "%s m%u[3]; " : "%s m%u; ", type, i);
    }
}

static const char *random_shader(uint64_t seed) {
    static const char *const blocks[] = {
        "layout(scalar, binding = 0) buffer",  "layout(scalar, binding = 0) uniform",
        "layout(std430, binding = 0) uniform", "layout(std140, binding = 0) uniform",
        "layout(std430, binding = 0) buffer",  "layout(scalar, push_constant) uniform"};
    tw_text out = {test_arena()};
    tw_append(&out, "#version 450\n#extension GL_EXT_scalar_block_layout : require\n"
                    "#extension GL_EXT_shader_explicit_arithmetic_types : require\n");
    for (uint32_t i = 0; i < 2; i++) {
        tw_append(&out, "struct S%u { ", i);
        write_members(&out, &seed, i, false);
        tw_append(&out, "};\n");
    }
    tw_append(&out, "%s B { ", blocks[test_random(&seed, TW_COUNT(blocks))]);
    write_members(&out, &seed, 2, true);
    tw_append(&out, "} b;\nvoid main() {}\n");
    return out.data;
}

static bool is_valid(const tw_module *module, bool standard_uniforms) {
    spv_context context = spvContextCreate(SPV_ENV_VULKAN_1_1);
    spv_validator_options options = spvValidatorOptionsCreate();
    spvValidatorOptionsSetUniformBufferStandardLayout(options, standard_uniforms);
    spv_const_binary_t binary = {module->words, module->word_count};
    bool valid = spvValidateWithOptions(context, options, &binary, NULL) == SPV_SUCCESS;
    spvValidatorOptionsDestroy(options);
    spvContextDestroy(context);
    return valid;
}

static void a_block_needs_the_least_feature_that_makes_it_valid(void **state) {
    (void)state;
    shaderc_compiler_t compiler = shaderc_compiler_initialize();
    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan,
                                           shaderc_env_version_vulkan_1_1);
    uint32_t seen = 0, stricter = 0;
    test_seeds seeds = test_seed_range(300);
    for (uint32_t seed = seeds.first; seed < seeds.end; seed++) {
        const char *source = random_shader(seed);
        shaderc_compilation_result_t result = shaderc_compile_into_spv(
            compiler, source, strlen(source), shaderc_compute_shader, "b", "main", options);
        if (shaderc_result_get_num_errors(result))
            fail_msg("%s%s", source, shaderc_result_get_error_message(result));
        tw_module module = {(const uint32_t *)shaderc_result_get_bytes(result),
                            (uint32_t)(shaderc_result_get_length(result) / 4), TW_COMPUTE};
        tw_strings needs = tw_find_module_needs(test_arena(), &module).needs;
        uint32_t ours = tw_strings_find(needs, "scalarBlockLayout") != TW_NONE             ? 2
                        : tw_strings_find(needs, "uniformBufferStandardLayout") != TW_NONE ? 1
                                                                                           : 0;
        uint32_t theirs = is_valid(&module, false) ? 0 : is_valid(&module, true) ? 1 : 2;
        if (ours < theirs)
            fail_msg("seed %u: we say %u and the validator %u of\n%s", seed, ours, theirs, source);
        stricter += ours > theirs;
        seen |= 1u << ours;
        shaderc_result_release(result);
    }
    assert_int_equal(seen, 7);
    // The validator overlooks a few faults around matrices.
    assert_in_range(stricter, 0, (seeds.end - seeds.first) / 100);
    shaderc_compile_options_release(options);
    shaderc_compiler_release(compiler);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_block_needs_the_least_feature_that_makes_it_valid)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
