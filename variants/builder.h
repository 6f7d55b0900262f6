// The builder's insides. Work narrows at each level, and each level is keyed by content:
//
//     selection  a shader's variants in one pass
//     request    a selection against one interface
//     unit       one stage, with values for only the keywords that it mentions
//     parsed     what the front end made of all units that preprocess alike
//     job        one run of the optimiser, for all that parse and link alike
//     compiled   a distinct module
#ifndef TW_VARIANTS_BUILDER_H
#define TW_VARIANTS_BUILDER_H

#include "variants/cache.h"
#include "variants/reflection.h"
#include "variants/rewrite.h"
#include "variants/solve.h"
#include "variants/sources.h"
#include "variants/variants.h"

// An error that is held back, to be reported once for all the variants that have it.
typedef struct tw_failure {
    tw_location at;
    const char *id, *text, *hint;
} tw_failure;

typedef struct tw_selection {
    const tw_frame *frame;
    const tw_shader *shader;
    const tw_pass *pass; // or NULL
    tw_hash key;
    bool failed;
    tw_rows variants;
    uint32_t *fixed;                 // by keyword: the value that the pass imposes, or TW_NONE
    const tw_expression *pass_keeps; // what the pass and its draw allow, or NULL
    uint64_t after_rules;
} tw_selection;
typedef TW_LIST(const tw_selection *) tw_selections;

// All that one stage of a request is compiled from, but for the keywords' values.
typedef struct tw_stage_input {
    tw_stage stage;
    const tw_shader *shader;
    const tw_source_tree *tree;
    tw_defines macros;
    tw_table names_in_macros; // a set: those in their values
    bool pastes;              // the files or the macros may build names that appear nowhere in them
    const char *constants;    // declarations to insert under #version
    tw_indices named_constants; // the keywords with named values that it has as constants
    const char *pass_glsl;
    bool *varies;  // by keyword: it becomes a macro that the stage mentions
    bool built_in; // the fullscreen vertex stage
    bool lines;    // the front end keeps line information
    bool paired;   // its shader has both a vertex and a fragment stage
    bool needs_vulkan_1_2;
    tw_hash key;
} tw_stage_input;

typedef struct tw_parsed {
    const struct tw_unit *unit;      // the first that gave it
    const tw_failure *failure;       // from an #include or from reflection
    const char *log;                 // glslang's errors or warnings, or NULL
    const tw_reflection *reflection; // NULL if it failed
    tw_hash code;                    // of the SPIR-V, names and lines aside
    tw_hash declared;                // of the reflection
    const void *packed;              // the SPIR-V, compressed; NULL where the cache answered
    size_t packed_size;
} tw_parsed;

// A specialization constant that a unit is compiled with as an ordinary one: see bake.h.
typedef struct tw_bake {
    const char *name;
    uint32_t id;
    int32_t value;
    bool has_value; // else it keeps its default
    bool places;    // as TW_PLACES
} tw_bake;
typedef TW_LIST(tw_bake) tw_bakes;

typedef struct tw_unit {
    const tw_stage_input *input;
    const uint32_t *values;
    tw_hash key;
    const tw_parsed *parsed;
    bool cached; // under its own key
    tw_bakes bakes;
    tw_hash bakes_key;
    const struct tw_unit *unbaked; // the same without `bakes`, or NULL
} tw_unit;

typedef struct tw_compiled {
    tw_module module;
    uint32_t number; // in the build's list; TW_NONE until it is there
} tw_compiled;

typedef struct tw_back_end_job {
    const tw_parsed *parsed;
    const tw_shader *shader;
    const tw_edit *edits;
    uint32_t edit_count;
    tw_hash key;
    const tw_failure *failure;
    tw_compiled *compiled;
    const bool *live; // by a global variable's ordinal: it is still in the module
} tw_back_end_job;

// One variant of one request.
typedef struct tw_instance {
    const tw_unit *units[TW_STAGE_COUNT];
    const tw_back_end_job *jobs[TW_STAGE_COUNT];
    bool keeps_alpha;         // for alpha-to-coverage, though the pass has no colour attachment
    struct tw_instance *twin; // the same with the opposite `keeps_alpha`, or NULL
} tw_instance;

typedef struct tw_request {
    const tw_selection *selection;
    const tw_pass_interface *interface; // NULL without a pass
    uint32_t set;                       // TW_NONE while only scanned
    const tw_stage_input *inputs[TW_STAGE_COUNT];
    tw_instance *instances; // by variant; NULL until prepared
    bool baked;             // their units are the baked ones, where any are needed
    bool is_alternative;    // see alternatives.h
    // The bindings and locations assigned where the source has none.
    const struct tw_slots *slots;
    tw_table output_slots;
} tw_request;
typedef TW_LIST(tw_request *) tw_requests;

typedef struct tw_other_request {
    tw_request *request; // NULL if it does not compile
    VkFormat formats[TW_MAX_COLOR_ATTACHMENTS];
} tw_other_request;

// A request, with those that stand for it where the attachments have other formats.
typedef struct tw_family {
    tw_request *planned;
    const tw_pass_interface *interface; // with the possible formats and the buffers' sizes
    TW_LIST(tw_other_request) others;
} tw_family;
typedef TW_LIST(tw_family) tw_families;

struct tw_builder {
    tw_build_options options;
    tw_diagnostics *diagnostics;
    tw_arena arena;
    tw_sources sources;
    tw_cache cache;
    tw_hash toolchain; // of all that every result depends on
    struct shaderc_compiler *compiler;
    tw_table selections, requests, units, jobs, counted_frames, reported, located;
    tw_requests sets;
    tw_families families;
    tw_table family_numbers;
    TW_LIST(tw_unit *) waiting_units;
    TW_LIST(tw_back_end_job *) waiting_jobs;

    pthread_mutex_t lock; // workers hold it to use what follows, or `arena`
    tw_table parsed, reflections, compiled;
    tw_build_statistics statistics;
    uint32_t done, total;
};

// The request with this key, which is made if it is new.
tw_request *tw_find_request(tw_builder *builder, tw_hash key, const tw_selection *selection,
                            const tw_pass_interface *interface);

// Takes a row of messages.h.
const tw_failure *tw_fail(tw_arena *arena, tw_location at, const char *hint, tw_severity severity,
                          const char *id, const char *format, ...) TW_PRINTF(6, 7);

// What is wrong with one variant, or NULL.
typedef const tw_failure *tw_variant_check(tw_builder *builder, const tw_request *request,
                                           const tw_instance *instance);

// Reports each distinct failure once, with the smallest keyword setting that causes it.
bool tw_check_requests(tw_builder *builder, tw_requests requests, tw_variant_check *check);

// Counts one more piece of work as done. Any thread may call it.
void tw_advance_progress(tw_builder *builder);

// What a stage of a variant declares; NULL if there is no such stage.
const tw_reflection *tw_instance_reflection(const tw_instance *instance, tw_stage stage);

#endif
