// What a build is asked to do, and its limits.
#ifndef TW_VARIANTS_MODEL_OPTIONS_H
#define TW_VARIANTS_MODEL_OPTIONS_H

#include "graph/platform.h"
#include "graph/shader.h"
#include "support/diagnostics.h"

#define TW_MAX_VARIANTS 65536   // of one shader
#define TW_MAX_ALTERNATIVES 256 // of one shader in one pass
#define TW_MAX_INCLUDE_DEPTH 64
// Files that each include the next twice would take for ever within the depth limit.
#define TW_MAX_INCLUDES 10000
#define TW_VARIANTS_FOR_PARTS 32 // of one stage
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

// One share of a build's work, whose results go only into the cache.
typedef struct tw_shard {
    uint32_t number, count; // from 1; 0 for a whole build
} tw_shard;

// Another program that makes SPIR-V of the files with one extension.
typedef struct tw_external_compiler {
    const char *extension;      // with its dot
    tw_strings words;           // of its command, with placeholders
    tw_strings include_folders; // that those name
    const char *version_flag;   // or NULL
} tw_external_compiler;

// What it points to must outlive the builder.
typedef struct tw_build_options {
    const tw_platform *platform;
    tw_strings include_folders;
    uint32_t threads;            // 0: one for each core
    const char *cache_folder;    // NULL: no cache
    uint64_t cache_bytes;        // 0: TW_DEFAULT_CACHE_BYTES
    tw_strings read_only_caches; // folders
    tw_shard shard;
    TW_LIST(tw_external_compiler) compilers;
    bool debug;            // keep names, lines and source text, and don't optimise
    bool keeps_lines;      // for a scan's facts
    const tw_usage *usage; // NULL: keep every variant
    tw_progress_function *progress;
    void *progress_context;
} tw_build_options;

// What a step on the builder's own thread works with.
typedef struct tw_build_context {
    tw_arena *arena; // lasts as long as the builder
    tw_diagnostics *diagnostics;
    const tw_build_options *options;
} tw_build_context;

#endif
