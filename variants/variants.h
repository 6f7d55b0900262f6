// From shaders to SPIR-V modules. Make a builder, let the compiler scan with it, request each
// shader for each pass of each plan, and build them all at once:
//
//     tw_builder *builder = tw_builder_create(diagnostics, &options);
//     uint32_t set = tw_builder_request(builder, frame, shader, pass, interface);
//     const tw_build *build = tw_builder_build(builder);
//     ... build->sets.items[set] ...
//     tw_builder_destroy(builder);
#ifndef TW_VARIANTS_VARIANTS_H
#define TW_VARIANTS_VARIANTS_H

#include "graph/interface.h"
#include "graph/platform.h"
#include "variants/layout.h"

#define TW_MAX_VARIANTS 65536   // of one shader
#define TW_MAX_ALTERNATIVES 256 // of one shader in one pass
#define TW_MAX_INCLUDE_DEPTH 64
#define TW_DEFAULT_CACHE_BYTES ((uint64_t)1 << 30)

// A variant that the application asked for. Keywords left out have their defaults.
typedef struct tw_used_variant {
    const char *shader;
    const char *pass; // NULL: in every pass
    tw_defines keywords;
    tw_location at;
    bool stands_for_all; // nothing is known of this pass, so it keeps what it would with no file
} tw_used_variant;

typedef struct tw_usage {
    const char *name; // of the file, as a miss names it; it goes into the pack, so no folder
    TW_LIST(tw_used_variant) variants;
} tw_usage;

// Called from any thread, one call at a time. `total` may grow.
typedef void tw_progress_function(void *context, uint32_t done, uint32_t total);

// What it points to must outlive the builder.
typedef struct tw_build_options {
    const tw_platform *platform;
    tw_strings include_folders;
    uint32_t threads;         // 0: one for each core
    const char *cache_folder; // NULL: no cache
    uint64_t cache_bytes;     // 0: TW_DEFAULT_CACHE_BYTES
    bool debug;               // keep names, lines and source text, and don't optimise
    const tw_usage *usage;    // NULL: keep every variant
    tw_progress_function *progress;
    void *progress_context;
} tw_build_options;

typedef struct tw_module {
    const uint32_t *words;
    uint32_t word_count;
    tw_stage stage;
} tw_module;

typedef struct tw_variant {
    const uint32_t *values;           // for each of the built shader's keywords, a value's index
    uint32_t modules[TW_STAGE_COUNT]; // indices into the build's, or TW_NONE
    uint32_t vertex_inputs;           // bit i: it reads location i
    uint32_t color_outputs;           // bit i: it writes location i; mask the other attachments
    uint32_t local_size[3];           // compute
    uint32_t shared_bytes;            // compute
    // In a pass without colour attachments, alpha matters only to alpha-to-coverage. So a variant
    // that has one is built with and without it, and this is the other form. Else NULL.
    const struct tw_variant *twin;
} tw_variant;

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
typedef struct tw_funnel {
    uint64_t declared; // the product of the keywords' sizes, stripped values included
    uint64_t possible; // the same after overrides
    uint64_t after_rules;
    uint64_t variants; // after passes' fixed keywords and the usage file
} tw_funnel;

// All that was requested under one name, over every pass, plan and option setting.
typedef struct tw_built_shader {
    const char *name;
    const tw_shader *declaration; // as first requested
    // What each stage could include, from the folder of its file; as <name> if that is built in or
    // in an include folder.
    tw_strings includes[TW_STAGE_COUNT];
    TW_LIST(tw_built_keyword) keywords;
    tw_layout layout; // without the pass's own set
    tw_funnel funnel;
    tw_indices modules; // its distinct ones, ascending; the built-in vertex stage is left out
    uint64_t spirv_bytes;
} tw_built_shader;

// For the closing summary. Each stage of each variant of each set is `compiled`, `cached` or
// `shared`.
typedef struct tw_build_statistics {
    uint32_t variants, stages;
    uint32_t compiled;             // went through the optimiser in this run
    uint32_t cached;               // came from the cache
    uint32_t shared;               // turned out the same as another before the optimiser
    uint32_t preprocessed, parsed; // runs of the preprocessor and of the front end
} tw_build_statistics;

typedef struct tw_build {
    TW_LIST(tw_variant_set) sets; // by what tw_builder_request returned; then alternatives
    TW_LIST(tw_pass_program) pass_programs;
    TW_LIST(tw_built_shader) shaders; // in the order first requested
    // Distinct, in an order that depends on the requests alone and puts similar ones together.
    TW_LIST(tw_module) modules;
    VkShaderStageFlags storing_stages; // that write a storage buffer or image
    tw_strings files;                  // every file read, sorted; built-in ones left out
    tw_build_statistics statistics;
} tw_build;

typedef struct tw_builder tw_builder;

// Use a builder from one thread. It owns all that it returns.
tw_builder *tw_builder_create(tw_diagnostics *diagnostics, const tw_build_options *options);
void tw_builder_destroy(tw_builder *builder);

// A tw_scan_function whose context is a builder. It looks at the variants that will be built.
bool tw_builder_scan(void *context, const tw_frame *frame, const tw_pass *pass,
                     const tw_pass_interface *interface, tw_pass_facts *facts);

// Asks for the frame's shader number `shader`, and gives the index of its set. `pass` and
// `interface` are NULL for a shader built alone. Requests that must give the same result give the
// same index. The arguments must outlive the builder.
uint32_t tw_builder_request(tw_builder *builder, const tw_frame *frame, uint32_t shader,
                            const tw_pass *pass, const tw_pass_interface *interface);

// The same, and also for the outputs' possible formats. Gives an index into `pass_programs`.
uint32_t tw_builder_request_pass_program(tw_builder *builder, const tw_frame *frame,
                                         uint32_t shader, const tw_pass *pass,
                                         const tw_pass_interface *interface);

// Builds all that was requested, and checks the shaders' and the frames' budgets, `vgprs` aside.
// Call it once. NULL after an error.
const tw_build *tw_builder_build(tw_builder *builder);

// The versions of the shader tools, on one line.
const char *tw_shader_tool_versions(tw_arena *arena);

#endif
