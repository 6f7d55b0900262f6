// What a build gives: modules, and the variants and shaders that use them.
#ifndef TW_VARIANTS_MODEL_BUILD_H
#define TW_VARIANTS_MODEL_BUILD_H

#include "graph/interface.h"
#include "graph/platform.h"
#include "support/spill.h"
#include "variants/model/layout.h"

typedef struct tw_module {
    const uint32_t *words; // NULL if they are `spilled`, as most of a large build's are
    uint32_t word_count;
    tw_stage stage;
    tw_spilled spilled;
} tw_module;

// Any thread may call it.
static inline const uint32_t *tw_module_words(tw_arena *arena, const tw_module *module) {
    return module->words
               ? module->words
               : tw_read_spilled(arena, module->spilled, module->word_count * sizeof(uint32_t));
}

typedef struct tw_variant {
    const uint32_t *values;            // for each of the built shader's keywords, a value's index
    uint32_t modules[TW_STAGE_COUNT];  // indices into the build's, or TW_NONE
    uint32_t vertex_inputs;            // bit i: it reads location i
    uint32_t color_outputs;            // bit i: it writes location i; mask the other attachments
    VkShaderStageFlags storing_stages; // that write a storage buffer or image
    uint32_t local_size[3];            // of its tw_dispatched_stage
    uint32_t shared_bytes;             // likewise
    // In a pass without colour attachments, alpha matters only to alpha-to-coverage. So a variant
    // that has one is built with and without it, and this is the other form. Else NULL.
    const struct tw_variant *other_alpha;
} tw_variant;

// The stage whose workgroups the application counts, or TW_STAGE_COUNT.
static inline tw_stage tw_dispatched_stage(const tw_variant *variant) {
    return variant->modules[TW_COMPUTE] != TW_NONE ? TW_COMPUTE
           : variant->modules[TW_TASK] != TW_NONE  ? TW_TASK
           : variant->modules[TW_MESH] != TW_NONE  ? TW_MESH
                                                   : TW_STAGE_COUNT;
}

typedef enum tw_exclusion_kind {
    TW_EXCLUDED_BY_OVERRIDE, // `text` is the override's key
    TW_EXCLUDED_BY_RULE,     // the rule
    TW_EXCLUDED_BY_PASS,     // the name of the pass, which fixes keywords or whose draw does
    TW_EXCLUDED_BY_USAGE,    // the usage file's name
} tw_exclusion_kind;

// A variant is missing because of the first exclusion whose `keeps` is false for it.
typedef struct tw_exclusion {
    tw_exclusion_kind kind;
    const char *text;
    const tw_expression *keeps; // over the built shader's keywords and their values
} tw_exclusion;

// The answer to a request: one shader's variants for one pass, or for none.
typedef struct tw_variant_set {
    uint32_t shader;              // an index into the build's
    TW_LIST(tw_variant) variants; // in order of their values, first keyword first
    TW_LIST(tw_exclusion) exclusions;
    const uint32_t *defaults; // for each keyword, the value of a look-up that leaves it out
    const uint32_t *fixed;    // for each keyword, the value that the pass imposes, or TW_NONE
    // A fullscreen pass gets a built-in vertex stage: draw this many vertices, as a triangle list
    // with no vertex inputs and no culling. Else 0.
    uint32_t fullscreen_vertices;
} tw_variant_set;

// The set that runs where the attachments have these formats, of which 0 fits any.
typedef struct tw_alternative {
    uint32_t set; // TW_NONE if the shader does not compile for them
    VkFormat formats[TW_MAX_COLOR_ATTACHMENTS];
} tw_alternative;

// One of a pass's shaders, for whatever formats its attachments have at run time.
typedef struct tw_pass_program {
    uint32_t set;
    TW_LIST(tw_alternative) alternatives; // the first that fits runs in its place
} tw_pass_program;

// A keyword over all option settings.
typedef struct tw_built_keyword {
    const char *name;
    tw_keyword_kind kind;
    tw_strings values; // stripped ones too, after the others; a flag's are always "0" and "1"
    uint32_t fallback; // a value's index, or TW_NONE
    // A specialization constant's id, or TW_NONE; and its 32 bits for each value.
    uint32_t constant_id;
    const uint32_t *constants;
    bool is_float;             // they are a float's bits
    VkShaderStageFlags stages; // whose modules it changes or specializes; 0 if it changes nothing
    // What would be saved if it kept one value: its default, where the rules allow that.
    uint32_t variants_added, modules_added;
    uint64_t bytes_added;
} tw_built_keyword;

// Variants left after each cut, over all passes. The first two stop at UINT64_MAX, as does
// `after_rules` where a usage file spares the work of counting it.
typedef struct tw_variant_counts {
    uint64_t declared; // the product of the keywords' sizes, stripped values included
    uint64_t possible; // the same after overrides
    uint64_t after_rules;
    uint64_t variants; // after passes' fixed keywords and the usage file
} tw_variant_counts;

// An entry of a shader's `unroll`, in one stage. Both are TW_NONE if it unrolls no loop in any.
typedef struct tw_unrolling {
    const char *array;
    uint32_t module; // the largest in which it unrolled a loop
    uint32_t rolled; // in the build's `rolled_modules`: the same with those loops left as they are
} tw_unrolling;

// All that was requested under one name, over every pass, plan and option setting.
typedef struct tw_built_shader {
    const char *name;
    const tw_shader *declaration; // as first requested
    // Each stage's file, or NULL. An option may add a stage that the declaration lacks.
    const char *paths[TW_STAGE_COUNT];
    // What each stage could include, from the folder of its file; as <name> if that is built in or
    // in an include folder.
    tw_strings includes[TW_STAGE_COUNT];
    TW_LIST(tw_built_keyword) keywords;
    tw_layout layout; // without the pass's own set
    tw_variant_counts counts;
    tw_indices modules; // its distinct ones, ascending; the built-in vertex stage is left out
    uint64_t spirv_bytes;
    TW_LIST(tw_unrolling) unrollings;
} tw_built_shader;

// Where its declaration names a stage's file, or else where that starts.
static inline tw_location tw_stage_location(const tw_built_shader *shader, tw_stage stage) {
    const tw_shader *declared = shader->declaration;
    return stage < TW_STAGE_COUNT && declared->paths_at[stage].source ? declared->paths_at[stage]
                                                                      : declared->at;
}

// For the closing summary. Each stage of each variant of each set is `compiled`, `cached` or
// `shared`.
typedef struct tw_build_statistics {
    uint32_t variants, stages;
    uint32_t compiled;             // went through the optimiser in this run
    uint32_t cached;               // came from the cache
    uint32_t shared;               // turned out the same as another before the optimiser
    uint32_t preprocessed, parsed; // runs of the preprocessor and of the front end
    uint32_t parts;                // runs of the front end on one part of a stage
} tw_build_statistics;

typedef struct tw_build {
    TW_LIST(tw_variant_set) sets; // by what tw_builder_request returned; then alternatives
    TW_LIST(tw_pass_program) pass_programs;
    tw_indices fused_programs;        // in those: see tw_builder_request_fusion
    TW_LIST(tw_built_shader) shaders; // in the order first requested
    // Distinct, in an order that depends on the requests alone and puts similar ones together.
    TW_LIST(tw_module) modules;
    TW_LIST(tw_module) rolled_modules; // only to compare with: no variant has them
    tw_strings files;                  // every file read, sorted; built-in ones left out
    tw_build_statistics statistics;
    bool is_share; // a shard's, which has no sets, shaders or modules
} tw_build;

#endif
