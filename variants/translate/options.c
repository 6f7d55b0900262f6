// Each language's version and options, from what a module uses.
#include "variants/translate/translator.h"

#define DEFAULT_VIEWS 2

static bool has_capability(const tw_spirv *module, SpvCapability capability) {
    for (const tw_instruction *at = module->instructions.items; at->opcode == SpvOpCapability; at++)
        if (at->words[1] == (uint32_t)capability)
            return true;
    return false;
}

static bool indexes_descriptors(const tw_spirv *module, const tw_instruction *at) {
    if (at->opcode != SpvOpAccessChain || at->count < 5 ||
        module->definitions[at->words[4]] < module->first_function)
        return false;
    const tw_instruction *base = tw_spirv_definition(module, at->words[3]);
    return tw_spirv_pointee(module, base)->opcode == SpvOpTypeArray &&
           tw_spirv_decoration(module, base->result, SpvDecorationBinding);
}

static bool needs_es_3_2(const tw_spirv *module) {
    static const SpvCapability capabilities[] = {
        SpvCapabilitySampledCubeArray,    SpvCapabilityImageCubeArray,
        SpvCapabilitySampleRateShading,   SpvCapabilityInterpolationFunction,
        SpvCapabilityImageGatherExtended, SpvCapabilityGeometry};
    for (size_t i = 0; i < TW_COUNT(capabilities); i++)
        if (has_capability(module, capabilities[i]))
            return true;
    for (uint32_t i = 0; i < module->instructions.count; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        bool is_multisampled_array = at->opcode == SpvOpTypeImage && at->words[5] && at->words[6];
        if (is_multisampled_array || indexes_descriptors(module, at))
            return true;
    }
    return false;
}

static bool configure_glsl_es(const tw_translator *translate, spvc_compiler_options options) {
    const tw_spirv *module = &translate->module;
    // Stages of different versions don't link.
    tw_spirv partner;
    bool is_3_2 = needs_es_3_2(module) ||
                  (tw_spirv_parse(translate->arena, translate->known->partner, &partner) &&
                   needs_es_3_2(&partner));
    spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_GLSL_VERSION, is_3_2 ? 320 : 310);
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_GLSL_ES, true);
    if (has_capability(module, SpvCapabilityMultiView))
        spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_GLSL_OVR_MULTIVIEW_VIEW_COUNT,
                                       translate->known->views ? translate->known->views
                                                               : DEFAULT_VIEWS);
    if (has_capability(module, SpvCapabilityClipDistance) ||
        has_capability(module, SpvCapabilityCullDistance))
        spvc_compiler_require_extension(translate->compiler, "GL_EXT_clip_cull_distance");
    return tw_bind_for_opengl(translate);
}

static bool configure_msl(const tw_translator *translate, spvc_compiler_options options) {
    spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_MSL_VERSION,
                                   SPVC_MAKE_MSL_VERSION(2, 3, 0));
    return tw_bind_for_metal(translate);
}

static bool configure_hlsl(const tw_translator *translate, spvc_compiler_options options) {
    spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_HLSL_SHADER_MODEL, 62);
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_HLSL_POINT_SIZE_COMPAT, true);
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_HLSL_POINT_COORD_COMPAT, true);
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_HLSL_ENABLE_16BIT_TYPES,
                                   tw_stores_16_bits(&translate->module));
    // HLSL has no gl_NumWorkGroups. Where a module reads it, this adds a constant buffer.
    spvc_compiler_hlsl_remap_num_workgroups_builtin(translate->compiler);
    if (translate->push_constants_in_buffer)
        tw_bind_moved_push_constants(translate);
    return true;
}

bool tw_stores_16_bits(const tw_spirv *module) {
    return has_capability(module, SpvCapabilityStorageBuffer16BitAccess) ||
           has_capability(module, SpvCapabilityUniformAndStorageBuffer16BitAccess) ||
           has_capability(module, SpvCapabilityStoragePushConstant16);
}

bool tw_configure_translator(const tw_translator *translate) {
    static bool (*const configure[])(const tw_translator *, spvc_compiler_options) = {
        [TW_LANGUAGE_GLSL_ES] = configure_glsl_es,
        [TW_LANGUAGE_MSL] = configure_msl,
        [TW_LANGUAGE_HLSL] = configure_hlsl};
    spvc_compiler_options options = NULL;
    return !spvc_compiler_create_compiler_options(translate->compiler, &options) &&
           configure[translate->language](translate, options) &&
           !spvc_compiler_install_compiler_options(translate->compiler, options);
}
