#include "tools/registers/figures.h"

#include "tools/common/pack_file.h"
#include "tools/registers/survey.h"
#include "tools/registers/unrolling.h"
#include "variants/spirv/counts.h"

#include <string.h>

static json_t *shader_of(const tw_packed *pack, json_t *report, uint32_t shader) {
    return json_object_get(json_object_get(report, "shaders"),
                           tw_packed_text(pack, pack->shaders.items[shader].name));
}

// The entries of the shaders' `variant_list`, by their index in the pack.
static json_t **index_variants(tw_arena *arena, const tw_packed *pack, json_t *report) {
    json_t **variants = TW_NEW(arena, json_t *, pack->variants.count);
    for (uint32_t shader = 0; shader < pack->shaders.count; shader++) {
        json_t *list = json_object_get(shader_of(pack, report, shader), "variant_list");
        for (size_t i = 0; i < json_array_size(list); i++) {
            json_t *variant = json_array_get(list, i);
            variants[json_integer_value(json_object_get(variant, "index"))] = variant;
        }
    }
    return variants;
}

// The object in a field, which is added if it is missing. NULL if `parent` is.
static json_t *object_in(json_t *parent, const char *field) {
    if (!json_object_get(parent, field))
        json_object_set_new(parent, field, json_object());
    return json_object_get(parent, field);
}

static json_t *describe_counts(tw_spirv_counts counts) {
    double share =
        counts.float_operations ? 100.0 * counts.half_operations / counts.float_operations : 0;
    return json_pack("{sI sI sI sI sI sI sI sf}", "instructions", (json_int_t)counts.instructions,
                     "loops", (json_int_t)counts.loops, "branches", (json_int_t)counts.branches,
                     "dynamic_indices", (json_int_t)counts.dynamic_indices, "texture_reads",
                     (json_int_t)counts.texture_reads, "float_operations",
                     (json_int_t)counts.float_operations, "half_operations",
                     (json_int_t)counts.half_operations, "half_percent", share);
}

// By module. They are taken in the pack's order, so that each block is decoded once.
static json_t *count_modules(tw_diagnostics *diagnostics, const tw_packed *pack) {
    json_t *list = json_array();
    tw_packed_decoder decoder = {pack};
    for (uint32_t i = 0; i < pack->modules.count; i++) {
        const uint32_t *words = tw_load_module(&decoder, diagnostics, i);
        if (!words)
            break;
        json_array_append_new(
            list, describe_counts(tw_count_spirv(words, pack->modules.items[i].word_count)));
    }
    tw_packed_decoder_free(&decoder);
    return list;
}

void tw_add_counts(tw_arena *arena, tw_diagnostics *diagnostics, const tw_packed *pack,
                   json_t *report) {
    json_t **variants = index_variants(arena, pack, report);
    json_t *counts = count_modules(diagnostics, pack);
    for (uint32_t p = 0; p < pack->programs.count; p++) {
        const tw_packed_program *program = &pack->programs.items[p];
        for (uint32_t i = 0; i < program->variants.count; i++) {
            uint32_t index = program->variants.first + i;
            for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
                json_t *found = json_array_get(
                    counts, tw_module_of_stage(pack, &pack->variants.items[index], stage));
                if (found && !tw_is_fullscreen_vertex(program, stage))
                    json_object_set(object_in(variants[index], "counts"), tw_stages[stage].key,
                                    found);
            }
        }
    }
    json_decref(counts);
}

static void keep_extreme(json_t *object, const char *field, json_int_t value, bool least) {
    const json_t *known = json_object_get(object, field);
    if (!known || (least ? value < json_integer_value(known) : value > json_integer_value(known)))
        json_object_set_new(object, field, json_integer(value));
}

// Keeps the worse of each figure: the fewest waves and threads, and the most of all else.
static void keep_worst(json_t *object, const tw_figures *figures) {
    for (tw_figure i = 0; i < TW_FIGURE_COUNT; i++)
        if (figures->known[i])
            keep_extreme(object, tw_figure_fields[i], figures->values[i], tw_more_is_better(i));
}

static void keep_worst_stage(json_t *object, const tw_measurement *measured) {
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
        keep_worst(object, &measured->stages[stage]);
}

static void describe_stages(json_t *variant, const tw_measurement *measured) {
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        const tw_statistics *all = &measured->statistics[stage];
        if (!all->count)
            continue;
        json_t *entry = object_in(object_in(variant, "registers"), tw_stages[stage].key);
        keep_worst(entry, &measured->stages[stage]);
        for (uint32_t i = 0; i < all->count; i++) {
            double value = all->items[i].value;
            bool is_whole = value > -1e15 && value < 1e15 && value == (double)(json_int_t)value;
            json_object_set_new(object_in(entry, "statistics"), all->items[i].name,
                                is_whole ? json_integer((json_int_t)value) : json_real(value));
        }
    }
}

// Keeps the most that a stage of `measured` takes beyond the same stage of `usual`. A stage that is
// the same in both says nothing of the keyword, and must not hide a saving.
static void keep_added(json_t *object, const char *field, tw_figure figure,
                       const tw_measurement *measured, const tw_measurement *usual) {
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        json_int_t most = json_integer_value(json_object_get(object, field));
        json_int_t added =
            measured->stages[stage].values[figure] - usual->stages[stage].values[figure];
        if (measured->stages[stage].known[figure] && (!most || (added && added > most)))
            json_object_set_new(object, field, json_integer(added));
    }
}

// The variant that differs only in having one keyword at its default; NULL if there is none.
static const tw_measurement *with_default(const tw_packed *pack, const tw_register_survey *survey,
                                          const tw_packed_program *program, uint32_t number,
                                          uint32_t keyword) {
    uint32_t values[TW_PACKED_MAX_KEYWORDS];
    tw_packed_variant_values(pack, program, number, values);
    values[keyword] = TW_PACKED_NONE;
    uint32_t index = tw_packed_find_variant(pack, program, values);
    bool is_other = index != TW_PACKED_NONE && index != program->variants.first + number;
    return is_other ? survey->variants[index] : NULL;
}

static void describe_keywords(const tw_packed *pack, const tw_register_survey *survey,
                              const tw_packed_program *program, uint32_t number, json_t *keywords) {
    const tw_measurement *measured = survey->variants[program->variants.first + number];
    tw_packed_range range = pack->shaders.items[program->shader].keywords;
    uint32_t values[TW_PACKED_MAX_KEYWORDS];
    tw_packed_variant_values(pack, program, number, values);
    for (uint32_t i = 0; i < range.count; i++) {
        const tw_packed_keyword *keyword = &TW_PACKED_AT(pack, keywords, range)[i];
        const tw_packed_value *value = &TW_PACKED_AT(pack, values, keyword->values)[values[i]];
        json_t *entry = json_object_get(keywords, tw_packed_text(pack, keyword->name));
        entry = object_in(object_in(entry, "registers"), tw_packed_text(pack, value->name));
        keep_worst_stage(entry, measured);
        const tw_measurement *usual = with_default(pack, survey, program, number, i);
        if (usual && !usual->failure) {
            keep_added(entry, "added_vgprs", TW_VGPRS, measured, usual);
            keep_added(entry, "added_registers", TW_REGISTERS, measured, usual);
            keep_added(entry, "added_instructions", TW_INSTRUCTIONS, measured, usual);
        }
    }
}

// `owner` is a shader or the report. A budget for another GPU is in other units.
static void charge_budget(json_t *owner, const char *target) {
    const char *key;
    json_t *budget;
    json_object_foreach(json_object_get(owner, "budget"), key, budget) {
        const char *figure = json_string_value(json_object_get(budget, "figure"));
        const char *gpu = json_string_value(json_object_get(budget, "gpu"));
        json_t *used = json_object_get(json_object_get(owner, "registers"), figure ? figure : key);
        if (used && (!gpu || strcmp(gpu, target) == 0))
            json_object_set(budget, "used", used);
    }
}

bool tw_add_registers(tw_arena *arena, tw_diagnostics *diagnostics, const tw_packed *pack,
                      const char *target, json_t *report) {
    tw_substitutes rolled = tw_find_rolled_variants(arena, diagnostics, pack);
    tw_register_survey survey = tw_survey_registers(
        arena, diagnostics, pack,
        &(tw_register_options){target, .count_loads = true, .substitutes = rolled});
    if (!survey.device)
        return false;
    json_t **variants = index_variants(arena, pack, report);
    const tw_mesa_gpu *phone = tw_find_mesa_gpu(target);
    json_object_set_new(report, "registers",
                        json_pack("{ss ss ss* ss*}", "gpu", target, "device", survey.device, "mesa",
                                  survey.mesa_version, "units",
                                  phone ? phone->driver->units : NULL));
    for (uint32_t p = 0; p < pack->programs.count; p++) {
        const tw_packed_program *program = &pack->programs.items[p];
        json_t *shader = shader_of(pack, report, program->shader);
        for (uint32_t i = 0; i < program->variants.count; i++) {
            const tw_measurement *measured = survey.variants[program->variants.first + i];
            if (!measured || measured->failure)
                continue;
            describe_stages(variants[program->variants.first + i], measured);
            describe_keywords(pack, &survey, program, i, json_object_get(shader, "keywords"));
            keep_worst_stage(object_in(shader, "registers"), measured);
            keep_worst_stage(object_in(report, "registers"), measured);
        }
        charge_budget(shader, target);
    }
    charge_budget(report, target);
    tw_add_unrolling(arena, pack, rolled, &survey, report);
    return true;
}
