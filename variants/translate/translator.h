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

// Adds to `extensions`.
void tw_require_extension(tw_translator *translate, const char *name);

// The vertex stage of a pair; else the one stage.
tw_translator *tw_first_stage(tw_translator *translate);

// Runs SPIRV-Cross and applies the patches; NULL after a refusal. `configure` is false if
// SPIRV-Cross fails.
typedef bool tw_configure(tw_translator *translate, spvc_compiler compiler,
                          spvc_compiler_options options);
const char *tw_write_text(tw_translator *translate, spvc_backend backend, tw_configure *configure);

#endif
