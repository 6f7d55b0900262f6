// All that one stage is compiled from, but for the keywords' values.
#ifndef TW_VARIANTS_SOURCE_INPUT_H
#define TW_VARIANTS_SOURCE_INPUT_H

#include "graph/frame.h"
#include "graph/interface.h"
#include "variants/model/code.h"
#include "variants/source/tree.h"

// A shader, and where it runs.
typedef struct tw_shader_use {
    const tw_frame *frame;
    const tw_shader *shader;
    const tw_pass *pass;                // NULL for a shader that is built alone
    const tw_pass_interface *interface; // NULL without a pass
} tw_shader_use;

typedef struct tw_stage_input {
    tw_stage stage;
    const tw_shader *shader;
    const struct tw_front_end *front_end; // for its language
    void *compiler;                       // from the front end's `open`
    const tw_source_files *files;
    const tw_source_tree *tree;
    tw_defines macros;
    tw_table names_in_macros; // a set: those in their values
    bool pastes;              // the files or the macros may build names that appear nowhere in them
    bool *varies;             // by keyword: it becomes a macro that the stage mentions
    tw_indices constant_keywords; // the specialization keywords that it mentions
    bool built_in;                // the fullscreen vertex stage
    bool lines;                   // the module must have line information
    uint32_t pass_set;            // if it may use that set; else TW_NONE
    bool debug;                   // it also holds its source text
    bool in_parts;                // it has so many variants that sharing their functions pays
    const tw_ties *ties;          // NULL if none can concern it
    tw_hash key, intake_key;      // of all this; of `ties` and `foreign`

    // The front end's `prepare` sets these.
    const char *constants;   // lines that go before the stage's own, to declare `constant_keywords`
    const char *main_text;   // in GLSL, the stage's own file with those
    const char *pass_header; // the text of <tw/pass.glsl> or <tw/pass.hlsl>, or NULL
    const tw_foreign_module *foreign; // NULL for GLSL
    tw_hash tool;                     // of a compiler that is not part of the command
    bool needs_vulkan_1_2;
} tw_stage_input;

// False only if neither the stage's files nor the values of its macros can use the name.
bool tw_input_mentions(const tw_stage_input *input, const char *name);

#endif
