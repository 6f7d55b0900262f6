#include "tests/variants/fixture.h"

#include "graph/read/read.h"
#include "variants/spirv/tools.h"
#include <string.h>

static tw_builder *builder;
static tw_diagnostics *diagnostics;

int free_last_build(void **state) {
    (void)state;
    tw_builder_destroy(builder);
    if (diagnostics)
        tw_diagnostics_free(diagnostics);
    builder = NULL;
    diagnostics = NULL;
    return 0;
}

static void request_passes(const tw_plan *plan, const tw_step *step) {
    for (uint32_t i = 0; i < step->passes.count; i++) {
        TW_EACH (const tw_plan_pass, pass, tw_members_of(&step->passes.items[i]))
            for (uint32_t s = 0; s < pass->declared->shaders.count; s++)
                tw_builder_request(builder, plan->frame, pass->declared->shaders.items[s],
                                   pass->declared, &pass->interface);
    }
}

built build_with(const char *platform, tw_build_options options, const char *description) {
    tw_arena *arena = test_arena();
    free_last_build(NULL);
    diagnostics = tw_copy(arena, &(tw_diagnostics)TW_DIAGNOSTICS_INIT, sizeof *diagnostics);
    options.platform = tw_platform_load(arena, diagnostics, platform);
    const char *path = test_write("frame.yaml", tw_format(arena, "tilewright: 1\n%s", description));
    const tw_description *read = tw_description_load(arena, diagnostics, path, options.platform);
    built result = {diagnostics};
    if (!read)
        return result;
    builder = tw_builder_create(diagnostics, &options);
    bool has_passes = read->frames.items[0].passes.count;
    tw_compile_options planning = {.scan = tw_builder_scan, .scan_context = builder};
    if (has_passes && !(result.program = tw_compile(arena, diagnostics, read, &planning)))
        return result;
    for (uint32_t f = 0; f < read->frames.count; f++) {
        for (uint32_t i = 0; has_passes && i < result.program->plans[f].steps.count; i++)
            request_passes(&result.program->plans[f], &result.program->plans[f].steps.items[i]);
        for (uint32_t i = 0; !has_passes && i < read->frames.items[f].shaders.count; i++)
            tw_builder_request(builder, &read->frames.items[f], i, NULL, NULL);
    }
    result.build = tw_builder_build(builder);
    return result;
}

const tw_build *build_ok(const char *description) {
    built result = build_with("desktop", (tw_build_options){0}, description);
    assert_no_errors(result.diagnostics);
    assert_non_null(result.build);
    return result.build;
}

const tw_diagnostic *build_error(const char *description, const char *id) {
    built result = build_with("desktop", (tw_build_options){0}, description);
    const tw_diagnostic *error = assert_reported(result.diagnostics, id);
    assert_null(result.build);
    if (result.diagnostics->errors != 1)
        tw_diagnostics_print(result.diagnostics, stderr);
    assert_int_equal(result.diagnostics->errors, 1);
    return error;
}

void write_glsl(const char *name, const char *body) {
    test_write(name, tw_format(test_arena(), "#version 450\n%s", body));
}

const char *disassemble(const tw_build *build, uint32_t set, uint32_t variant, tw_stage stage) {
    assert_true(variant < build->sets.items[set].variants.count);
    const tw_module *module =
        &build->modules.items[build->sets.items[set].variants.items[variant].modules[stage]];
    spv_context context = spvContextCreate(
        (tw_stages[stage].shader_bit & (TW_MESH_STAGES | TW_RAY_STAGES)) ||
                build->sets.items[set].variants.items[variant].modules[TW_MESH] != TW_NONE
            ? SPV_ENV_VULKAN_1_2
            : SPV_ENV_VULKAN_1_1);
    spv_text text = NULL;
    assert_int_equal(spvValidateBinary(context, module->words, module->word_count, NULL),
                     SPV_SUCCESS);
    assert_int_equal(spvBinaryToText(context, module->words, module->word_count,
                                     SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES, &text, NULL),
                     SPV_SUCCESS);
    const char *copy = tw_copy(test_arena(), text->str, text->length);
    spvTextDestroy(text);
    spvContextDestroy(context);
    return copy;
}

tw_hash hash_build(const tw_build *build) {
    assert_non_null(build);
    tw_hash hash = {0};
    for (uint32_t i = 0; i < build->modules.count; i++)
        tw_mix_bytes(&hash, build->modules.items[i].words,
                     build->modules.items[i].word_count * sizeof(uint32_t));
    for (uint32_t s = 0; s < build->sets.count; s++)
        for (uint32_t i = 0; i < build->sets.items[s].variants.count; i++)
            tw_mix_bytes(&hash, build->sets.items[s].variants.items[i].modules,
                         TW_STAGE_COUNT * sizeof(uint32_t));
    return hash;
}

void assert_same_hash(tw_hash a, tw_hash b) {
    assert_memory_equal(&a, &b, sizeof a);
}

void assert_lacks(const char *text, const char *unwanted) {
    if (strstr(text, unwanted))
        fail_msg("'%s' should not be in:\n%s", unwanted, text);
}
