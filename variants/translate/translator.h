// A module on its way through SPIRV-Cross.
#ifndef TW_VARIANTS_TRANSLATE_TRANSLATOR_H
#define TW_VARIANTS_TRANSLATE_TRANSLATOR_H

#include "variants/translate/editor.h"
#include "variants/translate/translate.h"

// What SPIRV-Cross cannot be made to write. From the start of the line where `name` first appears,
// the next `first`, and all that follows it before a `last`, become `text`.
typedef struct tw_patch {
    const char *name, *first;
    char last;
    const char *text;
} tw_patch;

typedef struct tw_translator {
    tw_arena *arena;
    tw_language language;
    const tw_translation *known;
    tw_layout layout;
    tw_spirv module;
    SpvExecutionModel model;
    struct tw_translator *partner; // or NULL
    TW_LIST(tw_patch) patches;
    tw_strings extensions; // of GLSL ES, that SPIRV-Cross does not ask for by itself
    const char *header;    // lines to follow them, or NULL
    tw_strings needs;      // what the application must see to
    bool push_constants_in_buffer;
    const char *complaint, *cure;
} tw_translator;

// Gives up. The first cause is the one that is reported; `cure` may be NULL.
void tw_refuse(tw_translator *translate, const char *cure, const char *format, ...) TW_PRINTF(3, 4);

// The vertex stage of a pair; else the one stage.
tw_translator *tw_first_stage(tw_translator *translate);

// Runs SPIRV-Cross and applies the patches; NULL after a refusal. `configure` is false if
// SPIRV-Cross fails.
typedef bool tw_configure(tw_translator *translate, spvc_compiler compiler,
                          spvc_compiler_options options);
const char *tw_write_text(tw_translator *translate, spvc_backend backend, tw_configure *configure);

// Each gives the text, or NULL after a refusal.
const char *tw_write_glsl_es(tw_translator *translate);
const char *tw_write_msl(tw_translator *translate);
const char *tw_write_hlsl(tw_translator *translate);

// Inlines an unoptimised module whose functions take images or samplers, so that each use of one
// leads back to its variable.
void tw_inline_for_es(tw_translator *translate);

// Gives the layout's descriptors and blocks distinct identifiers.
void tw_name_layout(tw_arena *arena, tw_layout *layout);
void tw_name_globals(tw_translator *translate);
const char *tw_location_name(const tw_translator *translate, bool is_input, uint32_t location);

// The kinds of slot that a descriptor takes, as bits.
typedef enum tw_slot_kind {
    TW_SLOT_UNIFORM_BUFFER = 1,
    TW_SLOT_STORAGE_BUFFER = 2,
    TW_SLOT_TEXTURE = 4,
    TW_SLOT_IMAGE = 8,
    TW_SLOT_SAMPLER = 16,
    TW_SLOT_ACCELERATION_STRUCTURE = 32,
} tw_slot_kind;

uint32_t tw_descriptor_kinds(const tw_descriptor *descriptor);
uint32_t tw_variable_kinds(const tw_spirv *module, const tw_instruction *variable);

// Adds what a module declares and the layout lacks.
void tw_complete_layout(tw_arena *arena, tw_layout *layout, const tw_spirv *module);

// The layout's entry for a variable; NULL if it is no descriptor.
const tw_descriptor *tw_descriptor_of(const tw_translator *translate, uint32_t variable);

// The first slot after those that earlier descriptors of these kinds take, or all of them if
// `wanted` is NULL. With `sparse`, a descriptor keeps its own binding wherever that is still free.
uint32_t tw_count_slots(const tw_layout *layout, const tw_descriptor *wanted, uint32_t kinds,
                        bool sparse);

// The set after the last one.
uint32_t tw_count_sets(const tw_layout *layout);

#endif
