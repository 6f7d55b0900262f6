// The records that lead from a setting of the options to its plan.
#ifndef TW_PACK_RECORDS_SETTINGS_H
#define TW_PACK_RECORDS_SETTINGS_H

#include "pack/records/plans.h"

// A decision diagram over the options. It is none, or an index into `plans`, or this bit with an
// index into `branches`.
typedef uint32_t tw_packed_diagram;
#define TW_PACKED_BRANCH 0x80000000u

typedef struct tw_packed_branch {
    uint32_t option;
    tw_packed_range outcomes; // owned; one for each of the option's values
} tw_packed_branch;

// If it is a branch, that comes earlier in the table than its owner.
typedef struct tw_packed_outcome {
    tw_packed_diagram next;
} tw_packed_outcome;

// A pack of whole plans has one, which is none only where a rule is broken. In a pack of pieces,
// each gives the piece of one resource or pass, or none where the setting lacks it. Those of the
// passes are in the order written.
typedef struct tw_packed_selector {
    tw_packed_diagram plan;
} tw_packed_selector;

// One of the description's `rules`. The defaults meet them all.
typedef struct tw_packed_rule {
    tw_packed_string text;
    tw_packed_diagram holds; // none where it doesn't
} tw_packed_rule;

typedef enum tw_packed_schedule {
    TW_PACKED_SCHEDULE_BEST,
    TW_PACKED_SCHEDULE_DECLARED,
    TW_PACKED_SCHEDULE_NAIVE,
} tw_packed_schedule;

#define TW_PACKED_MAX_JOINED_PASSES 4096u
#define TW_PACKED_SAMPLE_COUNTS 7u

// A pack has one of these if its `plans` are pieces, which pack/join/ puts together for a setting.
// A resource's piece has no steps, and each image or buffer that may be made for that resource. A
// pass's piece has one step with that pass alone, and only the types of its resources matter. The
// three tables of traits then have a record for each resource, pass and use.
typedef struct tw_packed_joining {
    uint32_t schedule;
    // The platform's rules for a render pass of several passes.
    uint32_t merges_reads, has_store_none, most_colors;
    uint32_t tile_bits[TW_PACKED_SAMPLE_COUNTS]; // at 1, 2, 4 and more samples; 0 is no limit
    uint32_t gmem_bytes, most_bins, bin_price;   // zeros where there is no GMEM
    // Depth stays attached through a render pass, and also up to its end if a later one tests it.
    uint32_t keeps_early_depth, tracks_depth;
    uint32_t reads_sources; // the joiner makes the rewrite `from-source`
} tw_packed_joining;

// What a record in a resource's piece is for.
typedef enum tw_packed_purpose {
    TW_PACKED_FOR_ITSELF, // the first
    TW_PACKED_FOR_RESOLVES,
    TW_PACKED_FOR_HISTORY, // in place of the resolved image, if there is one, or else of itself
    TW_PACKED_FOR_PREVIOUS,
    TW_PACKED_FOR_FALLBACK, // each of these two has a smaller one of one texel after it
    TW_PACKED_FOR_FALLBACK_TEXEL,
    TW_PACKED_FOR_FALLBACK_SAMPLES, // for a shader that reads each sample
    TW_PACKED_FOR_FALLBACK_TEXEL_SAMPLES,
    TW_PACKED_PURPOSES
} tw_packed_purpose;

typedef struct tw_packed_resource_traits {
    uint32_t purpose;
    uint32_t extent[3]; // at the summary's
    uint32_t tile_bits; // as a colour attachment
    uint32_t has_fallback;
    tw_packed_clear fallback;
    uint32_t version_name, copy_name; // in `resource_names`, for temporaries that are made from it
} tw_packed_resource_traits;

typedef struct tw_packed_pass_traits {
    uint32_t keep, never_merge;
    // This piece and those after it, up to this many, differ only in which `read`s are input
    // attachments. The first, which a selector gives, has the fewest.
    uint32_t choices;
} tw_packed_pass_traits;

typedef enum tw_packed_use_flag {
    TW_PACKED_READS = 1, // what was there before matters
    TW_PACKED_WRITES = 2,
    TW_PACKED_REPLACES = 4, // all of the part
    TW_PACKED_REPLACES_AREA = 8,
    TW_PACKED_RESTARTS = 16,    // it clears all of the part first
    TW_PACKED_LISTS_CLEAR = 32, // the pass lists it under `clear`
    TW_PACKED_OF_PREVIOUS = 64, // last frame's contents
    TW_PACKED_OF_RESOLVED = 128,
    TW_PACKED_BY_UV = 256,        // one texel would do for a constant
    TW_PACKED_BY_ADDRESS = 512,   // or by a build, or as a rate map
    TW_PACKED_HAS_TRAFFIC = 1024, // as stated
    TW_PACKED_USE_FLAGS = 2047
} tw_packed_use_flag;

typedef struct tw_packed_use_traits {
    uint32_t flags;
    tw_packed_scope scope;
    uint32_t usage;
    uint32_t cleared_aspect; // as the pass lists it
    tw_packed_wide traffic;
    uint32_t copy_name; // in `pass_names`: of the copy that it may need made; or none
} tw_packed_use_traits;

#endif
