// From a pack and its notes to the report's JSON. Notes that are missing read as zeros.
#include "support/names.h"
#include "support/sort.h"
#include "tools/common/pack_file.h"
#include "tools/report/options.h"
#include "tools/report/report.h"

#include <string.h>
#include <vulkan/vulkan_core.h>

typedef struct survey {
    tw_arena *arena;
    const tw_packed *pack;
    tw_strings *passes;         // for each program, those that run it
    const char **options;       // for each program, a setting that runs it, or NULL
    uint32_t *counted_for;      // for each module, one more than the last shader that counted it
    const bool *is_alternative; // by program
} survey;

static void set_count(json_t *object, const char *field, json_int_t count) {
    json_object_set_new(object, field, json_integer(count));
}

static json_t *string_list(tw_strings strings) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < strings.count; i++)
        json_array_append_new(list, json_string(strings.items[i]));
    return list;
}

static void find_passes(survey *state) {
    const tw_packed *pack = state->pack;
    state->is_alternative = tw_find_alternatives(state->arena, pack);
    state->passes = TW_NEW(state->arena, tw_strings, pack->programs.count);
    for (uint32_t p = 0; p < pack->passes.count; p++) {
        const tw_packed_pass *pass = &pack->passes.items[p];
        const char *name = tw_packed_text(pack, pack->pass_names.items[pass->name].name);
        for (uint32_t i = 0; i < pass->programs.count; i++) {
            tw_strings *names =
                &state->passes[TW_PACKED_AT(pack, pass_programs, pass->programs)[i].program];
            if (tw_strings_find(*names, name) == TW_NONE)
                *TW_PUSH(state->arena, names) = name;
        }
    }
}

// Modules are compressed together, so each is charged its share of its block.
static double packed_share(const tw_packed *pack, const tw_packed_module *module) {
    const tw_packed_block *block = &pack->blocks.items[module->block];
    return (double)block->code.count * module->size / block->size;
}

// Adds to `packed_bytes` the modules that the shader has not counted yet.
static json_t *describe_variant(const survey *state, const tw_packed_program *program,
                                uint32_t number, double *packed_bytes) {
    const tw_packed *pack = state->pack;
    uint32_t values[TW_PACKED_MAX_KEYWORDS], index = program->variants.first + number;
    tw_packed_variant_values(pack, program, number, values);
    json_t *variant = json_pack("{sI ss?}", "index", (json_int_t)index, "setting",
                                tw_describe_variant(state->arena, pack, program, values));
    json_int_t total = 0;
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        uint32_t module = tw_module_of_stage(pack, &pack->variants.items[index], stage);
        if (module == TW_PACKED_NONE || tw_is_fullscreen_vertex(program, stage))
            continue;
        json_int_t bytes = (json_int_t)pack->modules.items[module].word_count * 4;
        set_count(variant, tw_format(state->arena, "%s_bytes", tw_stages[stage].key), bytes);
        total += bytes;
        if (state->counted_for[module] != program->shader + 1)
            *packed_bytes += packed_share(pack, &pack->modules.items[module]);
        state->counted_for[module] = program->shader + 1;
    }
    set_count(variant, "bytes", total);
    return variant;
}

static json_t *list_variants(const survey *state, uint32_t shader, double *packed_bytes) {
    json_t *list = json_array();
    for (uint32_t p = 0; p < state->pack->programs.count; p++) {
        const tw_packed_program *program = &state->pack->programs.items[p];
        if (program->shader != shader)
            continue;
        json_t *passes = string_list(state->passes[p]);
        for (uint32_t i = 0; i < program->variants.count; i++) {
            json_t *variant = describe_variant(state, program, i, packed_bytes);
            json_object_set(variant, "passes", passes);
            if (state->options[p] && *state->options[p])
                json_object_set_new(variant, "options", json_string(state->options[p]));
            if (!state->is_alternative[p]) // whose modules count all the same
                json_array_append(list, variant);
            json_decref(variant);
        }
        json_decref(passes);
    }
    return list;
}

static json_t *describe_keyword(const tw_packed *pack, const tw_packed_keyword *keyword,
                                const json_t *notes) {
    json_t *values = json_array(), *stripped = json_array(), *touched = json_array();
    for (uint32_t i = 0; i < keyword->values.count; i++) {
        const char *name =
            tw_packed_text(pack, TW_PACKED_AT(pack, values, keyword->values)[i].name);
        bool is_stripped = json_object_get(json_object_get(notes, "stripped"), name);
        json_array_append_new(is_stripped ? stripped : values, json_string(name));
    }
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
        if (tw_json_count(notes, "stages") & tw_stages[stage].shader_bit)
            json_array_append_new(touched, json_string(tw_stages[stage].key));
    bool specialization = keyword->constant_id != TW_PACKED_NONE;
    // Of a keyword that is only ever built with one value, nothing is known.
    bool changes_nothing = !json_array_size(touched) && !specialization &&
                           tw_json_count(notes, "variants") && !tw_json_count(notes, "modules");
    return json_pack("{so so so sb sb sI sI sI}", "values", values, "stripped", stripped, "stages",
                     touched, "specialization", specialization, "changes_nothing", changes_nothing,
                     "variants", tw_json_count(notes, "variants"), "modules",
                     tw_json_count(notes, "modules"), "bytes", tw_json_count(notes, "bytes"));
}

// One that the description sets for a GPU by name goes under "registers on adreno-640".
static void add_gpu_limits(json_t *budget, json_t *limits) {
    size_t index;
    json_t *limit;
    json_array_foreach(limits, index, limit) {
        const char *figure = tw_json_text(limit, "figure"), *gpu = tw_json_text(limit, "gpu");
        bool named = json_is_true(json_object_get(limit, "named"));
        json_t *key = json_sprintf("%s%s%s", figure, named ? " on " : "", named ? gpu : "");
        json_object_set_new(budget, json_string_value(key),
                            json_pack("{ss ss* sI}", "figure", figure, "gpu", *gpu ? gpu : NULL,
                                      "limit", tw_json_count(limit, "limit")));
        json_decref(key);
    }
}

// Each limit that is set, with what is used of it. The report alone can't tell the registers used.
static json_t *describe_budget(const json_t *limits, const json_t *figures) {
    const struct {
        const char *name;
        json_int_t used;
    } measures[] = {{"keywords", tw_json_count(limits, "keywords_used")},
                    {"variants", tw_json_count(figures, "variants")},
                    {"bytes", tw_json_count(figures, "spirv_bytes")},
                    {"vgprs", -1}};
    json_t *budget = json_object();
    for (size_t i = 0; i < TW_COUNT(measures); i++) {
        json_int_t limit = tw_json_count(limits, measures[i].name);
        if (limit <= 0)
            continue;
        json_t *entry = json_pack("{sI}", "limit", limit);
        if (measures[i].used >= 0)
            set_count(entry, "used", measures[i].used);
        json_object_set_new(budget, measures[i].name, entry);
    }
    add_gpu_limits(budget, json_object_get(limits, "on_gpu"));
    return budget;
}

static json_t *describe_shader(const survey *state, uint32_t index, json_t *notes) {
    static const char *const noted[] = {"declared", "possible", "after_rules",
                                        "variants", "modules",  "spirv_bytes"};
    const tw_packed *pack = state->pack;
    tw_packed_range range = pack->shaders.items[index].keywords;
    json_t *shader = json_object(), *keywords = json_object();
    json_object_set(shader, "files", json_object_get(notes, "files"));
    json_object_set(shader, "includes", json_object_get(notes, "includes"));
    for (size_t i = 0; i < TW_COUNT(noted); i++)
        set_count(shader, noted[i], tw_json_count(notes, noted[i]));
    double packed_bytes = 0;
    json_t *variants = list_variants(state, index, &packed_bytes);
    set_count(shader, "packed_bytes", (json_int_t)(packed_bytes + 0.5));
    json_object_set_new(shader, "budget",
                        describe_budget(json_object_get(notes, "budget"), shader));
    for (uint32_t i = 0; i < range.count; i++) {
        const tw_packed_keyword *keyword = &TW_PACKED_AT(pack, keywords, range)[i];
        const json_t *keyword_notes = json_array_get(json_object_get(notes, "keywords"), i);
        json_object_set_new(keywords, tw_packed_text(pack, keyword->name),
                            describe_keyword(pack, keyword, keyword_notes));
    }
    json_object_set_new(shader, "keywords", keywords);
    json_object_set_new(shader, "variant_list", variants);
    return shader;
}

static int compare_strings(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

// In the order of their names.
static json_t *describe_shaders(const survey *state, json_t *notes) {
    const tw_packed *pack = state->pack;
    const char **names = TW_NEW(state->arena, const char *, pack->shaders.count);
    for (uint32_t i = 0; i < pack->shaders.count; i++)
        names[i] = tw_packed_text(pack, pack->shaders.items[i].name);
    tw_stable_sort(names, pack->shaders.count, sizeof *names, compare_strings);
    json_t *shaders = json_object();
    for (uint32_t i = 0; i < pack->shaders.count; i++) {
        uint32_t index = tw_packed_find_shader(pack, tw_packed_hash(names[i]));
        if (index != TW_PACKED_NONE)
            json_object_set_new(shaders, names[i],
                                describe_shader(state, index, json_object_get(notes, names[i])));
    }
    return shaders;
}

json_t *tw_report_model(tw_arena *arena, const tw_packed *pack) {
    survey state = {arena, pack, .counted_for = TW_NEW(arena, uint32_t, pack->modules.count)};
    find_passes(&state);
    state.options = tw_find_program_options(state.arena, state.pack);
    json_t *notes = json_loadb(pack->notes.items, pack->notes.count, 0, NULL);
    json_t *shaders = describe_shaders(&state, json_object_get(notes, "shaders")),
           *report = json_object();

    json_int_t spirv_bytes = 0, variants = 0;
    const char *name;
    json_t *shader;
    json_object_foreach(shaders, name, shader) {
        variants += (uint32_t)tw_json_count(shader, "variants");
    }
    // The last few are only for `--registers` to compare with.
    json_int_t rolled = tw_json_count(notes, "rolled_modules");
    uint32_t modules =
        pack->modules.count - (rolled > 0 && rolled <= pack->modules.count ? (uint32_t)rolled : 0);
    for (uint32_t i = 0; i < modules; i++)
        spirv_bytes += (json_int_t)pack->modules.items[i].word_count * 4;
    json_object_set_new(report, "platform",
                        json_string(tw_packed_text(pack, pack->summary.items->platform)));
    set_count(report, "variants", variants);
    set_count(report, "modules", modules);
    set_count(report, "spirv_bytes", spirv_bytes);
    set_count(report, "pack_bytes", pack->file_size);
    json_object_set_new(report, "budget",
                        describe_budget(json_object_get(notes, "budget"), report));
    json_object_set_new(report, "shaders", shaders);
    json_decref(notes);
    return report;
}
