#include "variants/translate/es/es.h"

#include "support/names.h"
#include "variants/spirv/optimise/optimise.h"
#include "variants/translate/languages.h"

#include <string.h>

void tw_inline_for_es(tw_translator *translate) {
    tw_words words;
    tw_spirv inlined;
    if (tw_spirv_passes_resources(&translate->module) &&
        !tw_optimise(translate->arena, &translate->module,
                     (tw_optimise_options){TW_INLINE_ONLY, true}, &words) &&
        tw_spirv_parse(translate->arena, words, &inlined))
        translate->module = inlined;
}

static bool indexes_descriptors(const tw_spirv *module, const tw_instruction *at) {
    if (!tw_is_chain(at) || at->count < 5 ||
        tw_spirv_definition(module, at->words[4])->opcode == SpvOpConstant)
        return false;
    const tw_instruction *base = tw_spirv_definition(module, at->words[3]);
    return tw_spirv_pointee(module, base)->opcode == SpvOpTypeArray &&
           tw_spirv_decoration(module, base->result, SpvDecorationBinding);
}

static bool needs_es_3_2(const tw_spirv *module) {
    static const SpvCapability capabilities[] = {
        SpvCapabilitySampledCubeArray,    SpvCapabilityImageCubeArray,
        SpvCapabilitySampleRateShading,   SpvCapabilityInterpolationFunction,
        SpvCapabilityImageGatherExtended, SpvCapabilityGeometry,
        SpvCapabilityTessellation};
    for (size_t i = 0; i < TW_COUNT(capabilities); i++)
        if (tw_has_capability(module, capabilities[i]))
            return true;
    TW_EACH_INSTRUCTION (at, module) {
        bool is_multisampled_array = at->opcode == SpvOpTypeImage && at->words[5] && at->words[6];
        bool is_layer =
            at->opcode == SpvOpDecorate && at->words[2] == SpvDecorationBuiltIn &&
            (at->words[3] == SpvBuiltInLayer || at->words[3] == SpvBuiltInViewportIndex);
        if (is_multisampled_array || is_layer || indexes_descriptors(module, at))
            return true;
    }
    // 3.10 has no `precise`.
    return tw_spirv_has_decoration(module, SpvDecorationNoContraction);
}

static bool configure(tw_translator *translate, spvc_compiler compiler,
                      spvc_compiler_options options) {
    // Stages of different versions don't link.
    bool is_3_2 = needs_es_3_2(&translate->module) ||
                  (translate->partner && needs_es_3_2(&translate->partner->module));
    spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_GLSL_VERSION, is_3_2 ? 320 : 310);
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_GLSL_ES, true);
    // tw_lower_builtins has seen to it.
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_GLSL_SUPPORT_NONZERO_BASE_INSTANCE,
                                   false);
    if (tw_has_capability(&translate->module, SpvCapabilityClipDistance) ||
        tw_has_capability(&translate->module, SpvCapabilityCullDistance))
        tw_require_extension(translate, "GL_EXT_clip_cull_distance");
    for (uint32_t i = 0; i < translate->extensions.count; i++)
        spvc_compiler_require_extension(compiler, translate->extensions.items[i]);
    return !translate->header || !spvc_compiler_add_header_line(compiler, translate->header);
}

// SPIRV-Cross asks for extensions of desktop GL and of Vulkan as readily as for these.
static void check_extensions(tw_translator *translate, const char *text) {
    static const char *const of_es[] = {"GL_OES_", "GL_OVR_multiview2 ", "GL_EXT_texture_buffer ",
                                        "GL_EXT_shader_io_blocks ",
                                        "GL_NV_shader_noperspective_interpolation "};
    static const char directive[] = "\n#extension ";
    for (const char *at = text; (at = strstr(at, directive));) {
        at += strlen(directive);
        const char *name = tw_copy(translate->arena, at, strcspn(at, " "));
        bool is_known = tw_strings_find(translate->extensions, name) != TW_NONE ||
                        !strcmp(name, "GL_EXT_control_flow_attributes"); // only where it is there
        for (size_t i = 0; i < TW_COUNT(of_es); i++)
            is_known |= !strncmp(at, of_es[i], strlen(of_es[i]));
        if (!is_known)
            tw_refuse(translate, NULL, "it needs %s, which is no part of OpenGL ES", name);
    }
}

static void lower(tw_translator *stage) {
    static void (*const passes[])(tw_translator *) = {
        tw_refuse_for_es,    tw_lower_builtins,    tw_shrink_subgroups, tw_give_images_rows,
        tw_combine_samplers, tw_branch_on_indices, tw_lower_operations, tw_qualify_images,
        tw_lay_out_blocks,   tw_widen_types};
    for (size_t i = 0; i < TW_COUNT(passes) && !stage->complaint; i++)
        passes[i](stage);
}

const char *tw_write_glsl_es(tw_translator *translate) {
    tw_translator *first = tw_first_stage(translate);
    lower(first);
    if (first->partner)
        lower(first->partner);
    if (translate->complaint)
        return NULL;
    if (translate->partner && translate->partner->complaint)
        translate->partner = NULL;
    tw_match_interfaces(tw_first_stage(translate));
    tw_bind_uniforms(tw_first_stage(translate));
    const char *text = tw_write_text(translate, SPVC_BACKEND_GLSL, configure);
    if (text)
        check_extensions(translate, text);
    return translate->complaint ? NULL : text;
}
