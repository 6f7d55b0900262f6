// tilewright extract: one module of a pack, as SPIR-V or translated.
#include "pack/messages.h"
#include "support/names.h"
#include "support/suggest.h"
#include "support/text.h"
#include "tools/common/command.h"
#include "tools/common/pack_file.h"
#include "variants/translate/translate.h"

#include <string.h>

// A pass, with the tables that it is in.
typedef struct found_pass {
    const tw_packed *tables;
    const tw_packed_pass *packed;
    uint32_t views;
} found_pass;
typedef TW_LIST(found_pass) found_passes;

typedef struct extraction {
    tw_invocation *call;
    const tw_packed *pack; // with the tables that `pass` is in
    uint32_t *option_values;
    bool sets_options;
    uint32_t shader; // in the pack's
    const tw_packed_program *program;
    const tw_packed_pass *pass; // or NULL
    uint32_t views;             // of its step
} extraction;

static const char *text_of(const extraction *state, tw_packed_string string) {
    return tw_packed_text(state->pack, string);
}

// The index of `wanted`, or TW_NONE after reporting that `owner` has no such `kind` of thing.
static uint32_t choose(const extraction *state, const char *owner, const char *kind,
                       tw_strings names, const char *wanted) {
    uint32_t index = tw_strings_find(names, wanted);
    if (index != TW_NONE)
        return index;
    tw_arena *arena = state->call->arena;
    tw_suggestion nearest = {wanted};
    for (uint32_t i = 0; i < names.count; i++)
        tw_suggest(&nearest, names.items[i]);
    const char *hint = tw_suggestion_hint(arena, &nearest);
    if (!hint && names.count)
        hint = tw_format(arena, "it has %s", tw_strings_join(arena, names));
    tw_report_hint(state->call->diagnostics, (tw_location){0}, hint, TW_MESSAGE_NOT_IN_PACK, owner,
                   kind, wanted);
    return TW_NONE;
}

static const char *shader_phrase(const extraction *state) {
    return tw_format(state->call->arena, "shader '%s'",
                     text_of(state, state->pack->shaders.items[state->shader].name));
}

static bool choose_shader(extraction *state) {
    tw_strings names = {0};
    for (uint32_t i = 0; i < state->pack->shaders.count; i++)
        *TW_PUSH(state->call->arena, &names) = text_of(state, state->pack->shaders.items[i].name);
    state->shader =
        choose(state, "the pack", "shader", names, tw_argument(state->call, "--shader"));
    return state->shader != TW_NONE;
}

// The index of the value in "NAME=VALUE", or TW_NONE after an error.
static uint32_t choose_value(const extraction *state, const char *setting, tw_packed_range values) {
    tw_strings names = {0};
    const char *value = strchr(setting, '=') + 1;
    uint32_t index = tw_packed_find_value(state->pack, values, tw_packed_hash_value(value));
    for (uint32_t i = 0; i < values.count; i++)
        *TW_PUSH(state->call->arena, &names) =
            text_of(state, TW_PACKED_AT(state->pack, values, values)[i].name);
    const char *owner =
        tw_format(state->call->arena, "'%.*s'", (int)(value - 1 - setting), setting);
    return index != TW_PACKED_NONE ? index : choose(state, owner, "value", names, value);
}

// --set takes the shader's keywords, and the options that choose a plan.
static bool apply_settings(extraction *state, uint32_t *values) {
    const tw_packed *pack = state->pack;
    tw_arena *arena = state->call->arena;
    tw_packed_range keywords = pack->shaders.items[state->shader].keywords;
    tw_strings names = {0}, settings = tw_arguments(state->call, "--set");
    for (uint32_t i = 0; i < keywords.count; i++) {
        *TW_PUSH(arena, &names) = text_of(state, TW_PACKED_AT(pack, keywords, keywords)[i].name);
        values[i] = TW_PACKED_NONE;
    }
    for (uint32_t i = 0; i < pack->options.count; i++)
        *TW_PUSH(arena, &names) = text_of(state, pack->options.items[i].name);
    state->option_values = TW_NEW(arena, uint32_t, pack->options.count);
    for (uint32_t i = 0; i < settings.count; i++) {
        const char *name = tw_copy(arena, settings.items[i], strcspn(settings.items[i], "="));
        uint32_t index = choose(state, shader_phrase(state), "keyword", names, name);
        if (index < keywords.count) {
            values[index] = choose_value(state, settings.items[i],
                                         TW_PACKED_AT(pack, keywords, keywords)[index].values);
        } else if (index != TW_NONE) {
            index -= keywords.count;
            state->option_values[index] =
                choose_value(state, settings.items[i], pack->options.items[index].values);
            state->sets_options = true;
        }
    }
    return !state->call->diagnostics->errors;
}

// Adds the plan's passes that run the shader, unless their names are listed.
static void list_passes(const extraction *state, const tw_packed *pack, const tw_packed_plan *plan,
                        tw_strings *names, found_passes *found) {
    for (uint32_t s = 0; s < plan->steps.count; s++) {
        const tw_packed_step *step = TW_PACKED_AT(pack, steps, plan->steps) + s;
        for (uint32_t i = 0; i < step->passes.count; i++) {
            const tw_packed_pass *pass = TW_PACKED_AT(pack, passes, step->passes) + i;
            const char *name = text_of(state, pack->pass_names.items[pass->name].name);
            uint32_t program = tw_packed_find_program(pack, pass, state->shader);
            if (program == TW_PACKED_NONE || tw_strings_find(*names, name) != TW_NONE)
                continue;
            *TW_PUSH(state->call->arena, names) = name;
            *TW_PUSH(state->call->arena, found) = (found_pass){pack, pass, step->views};
        }
    }
}

static const tw_packed_program *program_of(const extraction *state, found_pass pass) {
    return &state->pack->programs
                .items[tw_packed_find_program(pass.tables, pass.packed, state->shader)];
}

// With no option set, a pass that the defaults leave out is taken as it is first stored.
static tw_exit choose_program(extraction *state, const tw_packed_found_plan *setting) {
    const char *pass = tw_argument(state->call, "--pass");
    uint32_t alone = state->pack->shaders.items[state->shader].program;
    if (!pass && alone != TW_PACKED_NONE) {
        state->program = &state->pack->programs.items[alone];
        return TW_EXIT_OK;
    }
    tw_strings names = {0};
    found_passes passes = {0};
    list_passes(state, &setting->tables, setting->plan, &names, &passes);
    for (uint32_t i = 0; !state->sets_options && i < state->pack->plans.count; i++)
        list_passes(state, state->pack, &state->pack->plans.items[i], &names, &passes);
    for (uint32_t i = 1; !pass && i < passes.count; i++)
        if (program_of(state, passes.items[i]) != program_of(state, passes.items[0]))
            return tw_usage_error(state->call, "%s differs by pass, so give --pass: one of %s",
                                  shader_phrase(state), tw_strings_join(state->call->arena, names));
    uint32_t index = pass ? choose(state, shader_phrase(state), "pass", names, pass) : 0;
    if (!pass && !passes.count)
        tw_report(state->call->diagnostics, (tw_location){0}, TW_MESSAGE_VARIANT_MISSING,
                  "no pass runs the shader with these options");
    if (index >= passes.count)
        return TW_EXIT_FAILED;
    state->pack = passes.items[index].tables;
    state->pass = passes.items[index].packed;
    state->views = passes.items[index].views;
    state->program = program_of(state, passes.items[index]);
    return TW_EXIT_OK;
}

// Keywords that aren't set have the values that the pass's first sweep with this shader gives them.
static void apply_sweep(const extraction *state, uint32_t *values) {
    const tw_packed *pack = state->pack;
    const tw_packed_shader *shader = &pack->shaders.items[state->shader];
    for (uint32_t s = 0; state->pass && s < state->pass->sweeps.count; s++) {
        const tw_packed_sweep *sweep = &TW_PACKED_AT(pack, sweeps, state->pass->sweeps)[s];
        if (sweep->shader != state->shader && sweep->shader != TW_PACKED_NONE)
            continue;
        for (uint32_t i = 0; i < sweep->choices.count; i++) {
            tw_packed_choice choice = TW_PACKED_AT(pack, choices, sweep->choices)[i];
            uint32_t keyword = tw_packed_find_keyword(pack, shader, choice.keyword);
            if (keyword != TW_PACKED_NONE && values[keyword] == TW_PACKED_NONE)
                values[keyword] = tw_packed_find_value(
                    pack, TW_PACKED_AT(pack, keywords, shader->keywords)[keyword].values,
                    choice.value);
        }
        return;
    }
}

static const tw_packed_variant *find_variant(const extraction *state, uint32_t *values) {
    tw_arena *arena = state->call->arena;
    uint32_t variant = tw_packed_find_variant(state->pack, state->program, values);
    if (variant != TW_PACKED_NONE)
        return &state->pack->variants.items[variant];
    char message[TW_PACKED_MESSAGE_SIZE];
    tw_packed_explain_miss(state->pack, state->program, values, message);
    const char *hint = NULL;
    if (tw_packed_find_fallback(state->pack, state->program, values) != TW_PACKED_NONE) {
        const char *fallback = tw_describe_variant(arena, state->pack, state->program, values);
        hint =
            tw_format(arena, "the runtime falls back to %s", *fallback ? fallback : "the defaults");
    }
    tw_report_hint(state->call->diagnostics, (tw_location){0}, hint, TW_MESSAGE_VARIANT_MISSING,
                   message);
    return NULL;
}

static tw_block unpack_block(const extraction *state, tw_packed_structure packed) {
    tw_block block = {packed.name ? text_of(state, packed.name) : NULL};
    for (uint32_t i = 0; i < packed.members.count; i++) {
        const tw_packed_member *member = &TW_PACKED_AT(state->pack, members, packed.members)[i];
        *TW_PUSH(state->call->arena, &block.members) =
            (tw_member){.name = text_of(state, member->name),
                        .type_name = text_of(state, member->type_name),
                        .depth = member->depth,
                        .offset = member->offset,
                        .scalar = (tw_scalar)member->scalar};
    }
    return block;
}

// As much of the shader's layout as a translation needs.
static tw_layout unpack_layout(const extraction *state) {
    const tw_packed_shader *shader = &state->pack->shaders.items[state->shader];
    tw_layout layout = {.push_constants = unpack_block(state, shader->push_constants)};
    for (uint32_t i = 0; i < shader->descriptors.count; i++) {
        const tw_packed_descriptor *packed =
            &TW_PACKED_AT(state->pack, descriptors, shader->descriptors)[i];
        *TW_PUSH(state->call->arena, &layout.descriptors) =
            (tw_descriptor){.name = text_of(state, packed->name),
                            .set = packed->set,
                            .binding = packed->binding,
                            .type = (VkDescriptorType)packed->type,
                            .count = packed->count,
                            .format = (VkFormat)packed->format,
                            .block = unpack_block(state, packed->block)};
    }
    for (uint32_t i = 0; i < shader->inputs.count; i++) {
        const tw_packed_input *packed = &TW_PACKED_AT(state->pack, inputs, shader->inputs)[i];
        *TW_PUSH(state->call->arena, &layout.vertex_inputs) =
            (tw_vertex_input){text_of(state, packed->name), packed->location, packed->columns};
    }
    return layout;
}

// After the shader's own, so that those have the same slots in every pass.
static void add_pass_set(const extraction *state, tw_layout *layout) {
    static const VkDescriptorType types[] = {
        [TW_PACKED_BINDING_INPUT] = VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT,
        [TW_PACKED_BINDING_FETCHED] = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
        [TW_PACKED_BINDING_SAMPLED] = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
        [TW_PACKED_BINDING_STORAGE_IMAGE] = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
        [TW_PACKED_BINDING_STORAGE_BUFFER] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
        [TW_PACKED_BINDING_UNIFORM_BUFFER] = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
        [TW_PACKED_BINDING_ACCELERATION_STRUCTURE] = VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR};
    const tw_packed_pass *pass = state->pass;
    tw_arena *arena = state->call->arena;
    uint32_t set = state->pack->summary.items->pass_set;
    for (uint32_t i = 0; i < pass->bindings.count; i++) {
        const tw_packed_binding *binding = &TW_PACKED_AT(state->pack, bindings, pass->bindings)[i];
        if (binding->kind == TW_PACKED_BINDING_CONSTANT)
            continue;
        const tw_packed_use *use = &TW_PACKED_AT(state->pack, uses, pass->uses)[binding->use];
        *TW_PUSH(arena, &layout->descriptors) = (tw_descriptor){
            tw_format(arena, "tw_%s", text_of(state, use->name)), set, i, types[binding->kind], 1};
    }
    if (pass->uv_slots)
        *TW_PUSH(arena, &layout->descriptors) = (tw_descriptor){
            "tw_scales", set, pass->bindings.count, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1};
}

static tw_translation describe_module(const extraction *state, const uint32_t *values) {
    tw_translation known = {unpack_layout(state)};
    if (state->pass) {
        add_pass_set(state, &known.layout);
        known.views = state->views;
    }
    tw_packed_range keywords = state->pack->shaders.items[state->shader].keywords;
    for (uint32_t i = 0; i < keywords.count; i++) {
        const tw_packed_keyword *keyword = &TW_PACKED_AT(state->pack, keywords, keywords)[i];
        if (keyword->constant_id != TW_PACKED_NONE)
            *TW_PUSH(state->call->arena, &known.constants) = (tw_constant){
                text_of(state, keyword->name), keyword->constant_id,
                TW_PACKED_AT(state->pack, values, keyword->values)[values[i]].constant};
    }
    return known;
}

// Empty for no module, and after an error.
static tw_words load_words(const extraction *state, uint32_t module) {
    if (module == TW_PACKED_NONE)
        return (tw_words){0};
    tw_packed_decoder decoder = {state->pack};
    const uint32_t *words = tw_load_module(&decoder, state->call->diagnostics, module);
    return (tw_words){(uint32_t *)words, words ? state->pack->modules.items[module].word_count : 0};
}

static tw_exit write_module(const extraction *state, const tw_packed_variant *variant,
                            tw_stage stage, const uint32_t *values) {
    tw_invocation *call = state->call;
    tw_words words = load_words(state, tw_module_of_stage(state->pack, variant, stage));
    uint32_t language = tw_choice_argument(call, "--as");
    if (!words.count)
        return TW_EXIT_FAILED;
    if (!language)
        return tw_write_result(call, words.items, words.count * sizeof *words.items);
    tw_translation known = describe_module(state, values);
    known.name = tw_format(call->arena, "the %s stage of %s", tw_argument(call, "--stage"),
                           shader_phrase(state));
    VkShaderStageFlags present = tw_packed_link(state->pack, variant).stages;
    tw_stage partner = tw_next_stage(stage, present);
    if (partner == TW_STAGE_COUNT)
        partner = tw_previous_stage(stage, present);
    known.partner = load_words(state, tw_module_of_stage(state->pack, variant, partner));
    const char *text = tw_translate(call->arena, call->diagnostics, words.items, words.count,
                                    (tw_language)(language - 1), &known);
    return call->diagnostics->errors ? TW_EXIT_FAILED : tw_write_result(call, text, strlen(text));
}

static tw_exit run_extract(tw_invocation *call) {
    tw_strings settings = tw_arguments(call, "--set");
    for (uint32_t i = 0; i < settings.count; i++)
        if (!strchr(settings.items[i], '='))
            return tw_usage_error(call, "--set takes KEYWORD=VALUE, not '%s'", settings.items[i]);
    extraction state = {call, tw_load_pack(call->arena, call->diagnostics, call->operand)};
    uint32_t values[TW_PACKED_MAX_KEYWORDS];
    if (!state.pack || !choose_shader(&state) || !apply_settings(&state, values))
        return TW_EXIT_FAILED;
    const tw_packed_found_plan *setting = tw_load_plan(
        call->arena, call->diagnostics, call->operand, state.pack, state.option_values);
    if (!setting)
        return TW_EXIT_FAILED;
    tw_exit status = choose_program(&state, setting);
    if (!state.program)
        return status;
    apply_sweep(&state, values);
    const tw_packed_variant *variant = find_variant(&state, values);
    if (!variant)
        return TW_EXIT_FAILED;
    tw_stage stage = tw_choice_argument(call, "--stage");
    if (tw_module_of_stage(state.pack, variant, stage) != TW_PACKED_NONE)
        return write_module(&state, variant, stage, values);
    tw_report(call->diagnostics, (tw_location){0}, TW_MESSAGE_NOT_IN_PACK, shader_phrase(&state),
              "stage", tw_argument(call, "--stage"));
    return TW_EXIT_FAILED;
}

#define STAGE_CHOICE(number, key, extension, bits, kind) "|" key
static const char stage_choices[] = TW_STAGES(STAGE_CHOICE);

// The languages after the first are in the order of tw_language.
static const tw_flag flags[] = {
    {"--shader", NULL, "NAME", "a `shaders` entry, or a file that a pass names", true},
    {"--stage", NULL, stage_choices + 1, "which of its stages", true},
    {"--pass", NULL, "NAME", "the pass that it was compiled for, where that matters"},
    {"--set", NULL, "KEYWORD=V", "a keyword's value, or an option's; may be repeated"},
    {"--as", NULL, "spirv|glsl-es|msl|hlsl", "the language to write (default: spirv)"},
    {"--output", "-o", "FILE", "the file to write", true},
    {0},
};

const tw_subcommand tw_extract_subcommand = {
    .name = "extract",
    .summary = "Writes one variant's module, as SPIR-V or in another shading language.",
    .operand = "PACK",
    .flags = flags,
    .examples =
        "tilewright extract frame.pack --shader lit --stage fragment --set LIGHTS=2 -o lit.spv\n"
        "tilewright extract frame.pack --shader lit --stage vertex --pass shadow --as msl -o "
        "lit.metal\n",
    .run = run_extract,
};
