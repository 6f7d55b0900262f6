#include "tools/registers/pipeline.h"

#include "variants/spirv/reflection.h"

#include <shaderc/shaderc.h>
#include <string.h>

#define OPEN_ARRAY_LENGTH 16 // for an array of descriptors that states none

_Static_assert(TW_COMPUTE < TW_TRIAL_STAGES, "a trial has room for all but ray-tracing stages");

typedef struct draft {
    tw_arena *arena;
    tw_pipeline_code code;
    const char *failure;
    tw_reflection reflections[TW_STAGE_COUNT];
    tw_trial *trial; // without its words
    tw_text words;
} draft;

// With one view or one sample, the driver would make constants of what tells them apart.
static void suit_capabilities(tw_trial *trial, const tw_spirv *module) {
    for (uint32_t i = 0; i < module->first_function; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        if (at->opcode == SpvOpCapability && at->words[1] == SpvCapabilityMultiView)
            trial->view_mask = 0x3;
        if (at->opcode == SpvOpCapability && at->words[1] == SpvCapabilitySampleRateShading)
            trial->samples = VK_SAMPLE_COUNT_4_BIT;
        if (at->opcode == SpvOpTypeImage && at->words[3] == SpvDimSubpassData && at->words[6])
            trial->samples = VK_SAMPLE_COUNT_4_BIT;
    }
}

static void reflect(draft *made, tw_stage stage) {
    const tw_module *module = &made->code.modules[stage];
    if (!module->words || made->failure)
        return;
    tw_words words = {0};
    tw_words_append(made->arena, &words, module->words, module->word_count);
    tw_spirv parsed;
    if (!tw_spirv_parse(made->arena, words, &parsed)) {
        made->failure = "its SPIR-V cannot be parsed";
        return;
    }
    suit_capabilities(made->trial, &parsed);
    made->failure = tw_reflect(made->arena, &parsed, &(tw_table){0}, &made->reflections[stage]);
}

// By location: the variable of this kind that takes it, or NULL.
static const tw_global **by_location(draft *made, tw_stage stage, tw_global_kind kind) {
    const tw_global **found = TW_NEW(made->arena, const tw_global *, TW_TRIAL_LOCATIONS);
    const tw_reflection *reflection = &made->reflections[stage];
    for (uint32_t i = 0; i < reflection->globals.count; i++) {
        const tw_global *global = &reflection->globals.items[i];
        for (uint32_t part = 0; global->kind == kind && part < global->locations; part++)
            if (global->slot + part < TW_TRIAL_LOCATIONS)
                found[global->slot + part] = global;
    }
    return found;
}

// A fragment stage alone gets a vertex stage whose every output differs, or the driver would fold
// its inputs away.
static void invent_vertex_stage(draft *made) {
    const tw_global **inputs = by_location(made, TW_FRAGMENT, TW_GLOBAL_INPUT);
    tw_text source = {made->arena}, body = {made->arena};
    tw_append(&source, "#version 450\n");
    for (uint32_t i = 0; i < TW_TRIAL_LOCATIONS; i++) {
        if (!inputs[i])
            continue;
        const char *type = inputs[i]->scalar == TW_SCALAR_INT    ? "ivec4"
                           : inputs[i]->scalar == TW_SCALAR_UINT ? "uvec4"
                                                                 : "vec4";
        tw_append(&source, "layout(location = %u) out %s v%u;\n", i, type, i);
        tw_append(&body, "v%u = %s(tan((vec4(2, 3, 4, 5) + %u) * gl_VertexIndex));\n", i, type,
                  4 * i);
    }
    tw_append(&source, "void main() {\n%sgl_Position = vec4(gl_VertexIndex);\n}\n",
              tw_text_string(&body));
    shaderc_compiler_t compiler = shaderc_compiler_initialize();
    shaderc_compilation_result_t result = shaderc_compile_into_spv(
        compiler, source.data, source.size, shaderc_vertex_shader, "", "main", NULL);
    size_t size = shaderc_result_get_length(result);
    if (size)
        made->code.modules[TW_VERTEX] =
            (tw_module){tw_copy(made->arena, shaderc_result_get_bytes(result), size),
                        (uint32_t)(size / sizeof(uint32_t))};
    else
        made->failure = "no vertex stage could be made for it";
    shaderc_result_release(result);
    shaderc_compiler_release(compiler);
}

static tw_trial_list put(draft *made, const void *items, uint32_t count, size_t size) {
    tw_trial_list list = {(uint32_t)(made->words.size / sizeof(uint32_t)), count};
    if (count)
        tw_append_bytes(&made->words, items, count * size);
    return list;
}

static void put_stages(draft *made) {
    tw_trial *trial = made->trial;
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        const tw_module *module = &made->code.modules[stage];
        if (!module->words)
            continue;
        trial->stages[trial->stage_count] = tw_stages[stage].shader_bit;
        trial->modules[trial->stage_count++] =
            put(made, module->words, module->word_count, sizeof(uint32_t));
    }
    trial->constants = put(made, made->code.constants.items, made->code.constants.count,
                           sizeof(tw_trial_constant));
}

typedef TW_LIST(tw_trial_binding) binding_list;

static void add_binding(draft *made, binding_list *bindings, const tw_global *global,
                        tw_stage stage) {
    for (uint32_t i = 0; i < bindings->count; i++) {
        if (bindings->items[i].binding == global->slot) {
            bindings->items[i].stages |= tw_stages[stage].shader_bit;
            return;
        }
    }
    const tw_descriptor *descriptor = &global->descriptor;
    *TW_PUSH(made->arena, bindings) = (tw_trial_binding){
        global->slot, descriptor->type, descriptor->count ? descriptor->count : OPEN_ARRAY_LENGTH,
        tw_stages[stage].shader_bit};
    if (descriptor->type == VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT)
        made->trial->input_count = TW_TRIAL_ATTACHMENTS;
    if (descriptor->set >= made->trial->set_count)
        made->trial->set_count = descriptor->set + 1;
}

static void put_layout(draft *made) {
    binding_list sets[TW_TRIAL_SETS] = {0};
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        for (uint32_t i = 0; i < made->reflections[stage].globals.count; i++) {
            const tw_global *global = &made->reflections[stage].globals.items[i];
            if (global->kind == TW_GLOBAL_PUSH_CONSTANTS)
                made->trial->push_constant_stages |= tw_stages[stage].shader_bit;
            else if (global->kind == TW_GLOBAL_DESCRIPTOR &&
                     global->descriptor.set >= TW_TRIAL_SETS)
                made->failure = "it uses a descriptor set past the 32nd";
            else if (global->kind == TW_GLOBAL_DESCRIPTOR)
                add_binding(made, &sets[global->descriptor.set], global, stage);
        }
    }
    for (uint32_t i = 0; i < made->trial->set_count; i++)
        made->trial->sets[i] = put(made, sets[i].items, sets[i].count, sizeof(tw_trial_binding));
}

// It has four channels, so that the driver drops none.
static VkFormat format_for(const tw_global *variable, VkFormat for_floats) {
    if (variable && variable->scalar == TW_SCALAR_INT)
        return VK_FORMAT_R32G32B32A32_SINT;
    if (variable && variable->scalar == TW_SCALAR_UINT)
        return VK_FORMAT_R32G32B32A32_UINT;
    return for_floats;
}

static void choose_formats(draft *made) {
    tw_trial *trial = made->trial;
    const tw_global **inputs = by_location(made, TW_VERTEX, TW_GLOBAL_INPUT);
    for (uint32_t i = 0; i < TW_TRIAL_LOCATIONS; i++)
        if (inputs[i])
            trial->vertex_formats[i] = format_for(inputs[i], VK_FORMAT_R32G32B32A32_SFLOAT);
    const tw_global **outputs = by_location(made, TW_FRAGMENT, TW_GLOBAL_OUTPUT);
    for (uint32_t i = 0; i < TW_TRIAL_ATTACHMENTS; i++) {
        trial->color_formats[i] = format_for(outputs[i], VK_FORMAT_R16G16B16A16_SFLOAT);
        trial->color_count = outputs[i] ? i + 1 : trial->color_count;
    }
}

tw_trial *tw_make_trial(tw_arena *arena, const tw_pipeline_code *code, const char **failure) {
    tw_arena scratch = {0};
    draft made = {&scratch, *code, .trial = TW_NEW(&scratch, tw_trial, 1), .words = {&scratch}};
    made.trial->flags = VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR;
    made.trial->samples = VK_SAMPLE_COUNT_1_BIT;
    VkShaderStageFlags present = 0;
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        present |= code->modules[stage].words ? tw_stages[stage].shader_bit : 0;
        reflect(&made, stage);
    }
    if (present == tw_stages[TW_FRAGMENT].shader_bit)
        invent_vertex_stage(&made);
    if (!(present & (tw_stages_of_pipeline(VK_PIPELINE_BIND_POINT_COMPUTE) |
                     tw_stages_of_pipeline(VK_PIPELINE_BIND_POINT_GRAPHICS))))
        made.failure = "it has no graphics or compute stage";
    else if (present & (TW_TESSELLATION_STAGES | VK_SHADER_STAGE_GEOMETRY_BIT) &&
             !(present & VK_SHADER_STAGE_VERTEX_BIT))
        made.failure = "it has no vertex stage";
    put_stages(&made);
    put_layout(&made);
    choose_formats(&made);

    tw_trial *trial = NULL;
    *failure = made.failure ? tw_format(arena, "%s", made.failure) : NULL;
    if (!made.failure) {
        made.trial->size = (uint32_t)(sizeof *trial + made.words.size);
        trial = tw_allocate(arena, made.trial->size, 1);
        *trial = *made.trial;
        memcpy(trial->words, made.words.data, made.words.size);
    }
    tw_arena_free(&scratch);
    return trial;
}
