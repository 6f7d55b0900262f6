#include "tools/common/pack_file.h"

#include "pack/messages.h"
#include "support/files.h"
#include "support/messages.h"
#include "support/text.h"
#include "tools/common/messages.h"

#include <errno.h>
#include <string.h>

static void *allocate(void *arena, size_t size) {
    return tw_allocate(arena, size, 1);
}

static void leave_to_arena(void *arena, void *memory) {
    (void)arena;
    (void)memory;
}

const tw_packed *tw_open_pack_bytes(tw_arena *arena, tw_diagnostics *diagnostics, const char *path,
                                    const void *bytes, size_t size) {
    tw_packed *pack = TW_NEW(arena, tw_packed, 1);
    tw_packed_open_options options = {{allocate, leave_to_arena, arena}, .with_notes = true};
    char message[TW_PACKED_MESSAGE_SIZE];
    if (!tw_packed_open(pack, bytes, size, &options, message))
        return pack;
    tw_report(diagnostics, (tw_location){&(tw_source){path}}, TW_MESSAGE_BAD_PACK, message);
    return NULL;
}

const tw_packed *tw_load_pack(tw_arena *arena, tw_diagnostics *diagnostics, const char *path) {
    size_t size = 0;
    const void *bytes = tw_read_file(arena, path, UINT32_MAX, &size);
    if (bytes)
        return tw_open_pack_bytes(arena, diagnostics, path, bytes, size);
    tw_report(diagnostics, (tw_location){0}, TW_MESSAGE_CANNOT_READ, path, strerror(errno));
    return NULL;
}

const tw_packed_found_plan *tw_load_plan(tw_arena *arena, tw_diagnostics *diagnostics,
                                         const char *path, const tw_packed *pack,
                                         const uint32_t *values) {
    tw_location at = {&(tw_source){path}};
    uint32_t rule = tw_packed_broken_rule(pack, values);
    if (rule != TW_PACKED_NONE) {
        tw_report(diagnostics, at, TW_MESSAGE_SETTING_BREAKS_RULE,
                  tw_packed_text(pack, pack->rules.items[rule].text));
        return NULL;
    }
    tw_packed_found_plan *found = TW_NEW(arena, tw_packed_found_plan, 1);
    char message[TW_PACKED_MESSAGE_SIZE];
    if (!tw_packed_find_plan(pack, values, found, message))
        return found;
    tw_report(diagnostics, at, TW_MESSAGE_BAD_PACK, message);
    return NULL;
}

const uint32_t *tw_load_module(tw_packed_decoder *decoder, tw_diagnostics *diagnostics,
                               uint32_t module) {
    const uint32_t *words = NULL;
    if (!tw_packed_decode(decoder, module, &words))
        return words;
    tw_report(diagnostics, (tw_location){0}, TW_MESSAGE_BAD_PACK,
              "the pack is damaged: a module does not decode");
    return NULL;
}

const char *tw_describe_variant(tw_arena *arena, const tw_packed *pack,
                                const tw_packed_program *program, const uint32_t *values) {
    const tw_packed_keyword *keywords =
        TW_PACKED_AT(pack, keywords, pack->shaders.items[program->shader].keywords);
    tw_text text = {arena};
    for (uint32_t i = 0; i < program->presets.count; i++) {
        if (values[i] == TW_PACKED_AT(pack, presets, program->presets)[i].usual)
            continue;
        const tw_packed_value *value = &TW_PACKED_AT(pack, values, keywords[i].values)[values[i]];
        tw_append(&text, "%s%s=%s", text.size ? " " : "", tw_packed_text(pack, keywords[i].name),
                  tw_packed_text(pack, value->name));
    }
    return tw_text_string(&text);
}

const bool *tw_find_alternatives(tw_arena *arena, const tw_packed *pack) {
    bool *is_alternative = TW_NEW(arena, bool, pack->programs.count);
    for (uint32_t i = 0; i < pack->alternatives.count; i++)
        if (pack->alternatives.items[i].program != TW_PACKED_NONE)
            is_alternative[pack->alternatives.items[i].program] = true;
    for (uint32_t i = 0; i < pack->pass_programs.count; i++)
        is_alternative[pack->pass_programs.items[i].program] = false;
    return is_alternative;
}

void tw_mark_programs(const tw_packed *pack, const tw_packed_plan *plan, bool *runs) {
    for (uint32_t s = 0; s < plan->steps.count; s++) {
        tw_packed_range passes = TW_PACKED_AT(pack, steps, plan->steps)[s].passes;
        for (uint32_t p = 0; p < passes.count; p++) {
            tw_packed_range programs = TW_PACKED_AT(pack, passes, passes)[p].programs;
            for (uint32_t i = 0; i < programs.count; i++)
                runs[TW_PACKED_AT(pack, pass_programs, programs)[i].program] = true;
        }
    }
}

uint32_t tw_module_of_stage(const tw_packed *pack, const tw_packed_variant *variant,
                            tw_stage stage) {
    tw_packed_linked linked = tw_packed_link(pack, variant);
    return stage < TW_STAGE_COUNT
               ? tw_packed_find_module(pack, &linked, tw_stages[stage].shader_bit)
               : TW_PACKED_NONE;
}
