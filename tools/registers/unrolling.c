#include "tools/registers/unrolling.h"

#include "tools/common/pack_file.h"

static const char *name_of(const tw_packed *pack, uint32_t shader) {
    return tw_packed_text(pack, pack->shaders.items[shader].name);
}

static json_t *field_of_shader(const json_t *document, const char *shader, const char *field) {
    return json_object_get(json_object_get(json_object_get(document, "shaders"), shader), field);
}

// TW_PACKED_NONE unless the field is one of the pack's modules. Nothing else checks the notes.
static uint32_t module_in(const tw_packed *pack, const json_t *note, const char *field) {
    const json_t *value = json_object_get(note, field);
    json_int_t index = json_is_integer(value) ? json_integer_value(value) : -1;
    return index >= 0 && index < pack->modules.count ? (uint32_t)index : TW_PACKED_NONE;
}

// The shader's first variant that has the module. False if there is none.
static bool find_variant(const tw_packed *pack, const bool *is_alternative, uint32_t shader,
                         uint32_t module, tw_substitute *found) {
    for (uint32_t p = 0; p < pack->programs.count; p++) {
        const tw_packed_program *program = &pack->programs.items[p];
        bool wanted = program->shader == shader && !is_alternative[p];
        for (uint32_t i = 0; wanted && i < program->variants.count; i++) {
            const tw_packed_variant *variant = &TW_PACKED_AT(pack, variants, program->variants)[i];
            for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
                if (tw_module_of_stage(pack, variant, stage) != module)
                    continue;
                *found = (tw_substitute){program, i, {.stage = stage}};
                return true;
            }
        }
    }
    return false;
}

tw_substitutes tw_find_rolled_variants(tw_arena *arena, tw_diagnostics *diagnostics,
                                       const tw_packed *pack) {
    json_t *notes = json_loadb(pack->notes.items, pack->notes.count, 0, NULL), *note;
    const bool *is_alternative = tw_find_alternatives(arena, pack);
    tw_packed_decoder decoder = {pack};
    tw_substitutes list = {0};
    for (uint32_t shader = 0; shader < pack->shaders.count; shader++) {
        size_t index;
        json_array_foreach(field_of_shader(notes, name_of(pack, shader), "unroll"), index, note) {
            uint32_t module = module_in(pack, note, "module"),
                     rolled = module_in(pack, note, "rolled");
            tw_substitute found = {0};
            const uint32_t *words = NULL;
            if (module != TW_PACKED_NONE && rolled != TW_PACKED_NONE &&
                pack->modules.items[module].stage == pack->modules.items[rolled].stage &&
                find_variant(pack, is_alternative, shader, module, &found))
                words = tw_load_module(&decoder, diagnostics, rolled);
            if (words) {
                found.module.word_count = pack->modules.items[rolled].word_count;
                found.module.words = tw_copy(arena, words, found.module.word_count * sizeof *words);
            }
            *TW_PUSH(arena, &list) = words ? found : (tw_substitute){0};
        }
    }
    tw_packed_decoder_free(&decoder);
    json_decref(notes);
    return list;
}

static void compare(json_t *entry, const tw_figures *unrolled, const tw_figures *loop) {
    json_t *after = json_object(), *before = json_object(), *added = json_object();
    for (tw_figure i = 0; i < TW_FIGURE_COUNT; i++) {
        if (!unrolled->known[i] || !loop->known[i])
            continue;
        json_object_set_new(after, tw_figure_fields[i], json_integer(unrolled->values[i]));
        json_object_set_new(before, tw_figure_fields[i], json_integer(loop->values[i]));
        json_object_set_new(added, tw_figure_fields[i],
                            json_integer(unrolled->values[i] - loop->values[i]));
    }
    json_object_set_new(entry, "unrolled", after);
    json_object_set_new(entry, "loop", before);
    json_object_set_new(entry, "added", added);
}

static void describe_variant(tw_arena *arena, const tw_packed *pack, const tw_substitute *variant,
                             json_t *entry) {
    uint32_t values[TW_PACKED_MAX_KEYWORDS];
    tw_packed_variant_values(pack, variant->program, variant->number, values);
    json_object_set_new(entry, "stage", json_string(tw_stages[variant->module.stage].key));
    json_object_set_new(entry, "index",
                        json_integer(variant->program->variants.first + variant->number));
    json_object_set_new(entry, "setting",
                        json_string(tw_describe_variant(arena, pack, variant->program, values)));
}

void tw_add_unrolling(tw_arena *arena, const tw_packed *pack, tw_substitutes rolled,
                      const tw_register_survey *survey, json_t *report) {
    json_t *notes = json_loadb(pack->notes.items, pack->notes.count, 0, NULL), *note;
    for (uint32_t shader = 0, next = 0; shader < pack->shaders.count; shader++) {
        const char *name = name_of(pack, shader);
        json_t *list = json_array();
        size_t index;
        json_array_foreach(field_of_shader(notes, name, "unroll"), index, note) {
            const tw_substitute *variant = &rolled.items[next];
            const tw_measurement *loop = survey->substitutes[next++];
            json_t *entry = json_pack("{sO*}", "array", json_object_get(note, "array"));
            json_array_append_new(list, entry);
            if (!loop)
                continue;
            describe_variant(arena, pack, variant, entry);
            const tw_measurement *unrolled =
                survey->variants[variant->program->variants.first + variant->number];
            tw_stage stage = variant->module.stage;
            if (unrolled && !unrolled->failure && !loop->failure)
                compare(entry, &unrolled->stages[stage], &loop->stages[stage]);
        }
        if (json_array_size(list))
            json_object_set(json_object_get(json_object_get(report, "shaders"), name), "unroll",
                            list);
        json_decref(list);
    }
    json_decref(notes);
}
