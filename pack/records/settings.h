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
// pass's piece has one step with that pass alone, and only the types of its resources matter. A
// fusion's piece, which no selector gives, has one step with riders and their carrier. The tables
// of traits then have a record for each resource, pass, use and member's use.
typedef struct tw_packed_joining {
    uint32_t schedule;
    // The platform's rules for a render pass of several passes.
    uint32_t merges_reads, has_store_none, most_colors;
    uint32_t tile_bits[TW_PACKED_SAMPLE_COUNTS]; // at 1, 2, 4 and more samples; 0 is no limit
    uint32_t gmem_bytes, most_bins, bin_price;   // zeros where there is no GMEM
    // Depth stays attached through a render pass, and also up to its end if a later one tests it.
    uint32_t keeps_early_depth, tracks_depth;
    uint32_t rewrites; // the joiner makes those that the traits allow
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
    // Images whose formats are alike on every device are of one kind, from 1 to 32. Bit i of the
    // other two is for kind i + 1: such an image can be this one's host, if it has a format of its
    // own, and if it follows the screen's.
    uint32_t kind, host_kinds, screen_kinds;
    uint32_t format_channels, pinned;
    uint32_t keeps_format; // no device needs a substitute to attach it
    uint32_t reordered;    // the VkFormat that a swapchain may have in place of its own, or 0
} tw_packed_resource_traits;

typedef struct tw_packed_pass_traits {
    uint32_t keep, never_merge;
    // This piece and those after it, up to this many, differ only in which `read`s are input
    // attachments. The first, which a selector gives, has the fewest.
    uint32_t choices;
    // After the choices come this many pieces in which the pass has more samples than written.
    uint32_t widenings;
    uint32_t written; // in a fusion: one more than the piece that a selector gives for the pass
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
    TW_PACKED_BY_UV = 256,           // one texel would do for a constant
    TW_PACKED_BY_ADDRESS = 512,      // or by a build, or as a rate map
    TW_PACKED_HAS_TRAFFIC = 1024,    // as stated
    TW_PACKED_OWN_TEXEL = 2048,      // a `sample` that other choices have as an input attachment
    TW_PACKED_HIDES_CHANNELS = 4096, // its shaders see only those that its own format has
    TW_PACKED_USE_FLAGS = 8191
} tw_packed_use_flag;

typedef struct tw_packed_use_traits {
    uint32_t flags;
    tw_packed_scope scope;
    uint32_t usage;
    uint32_t cleared_aspect; // as the pass lists it
    tw_packed_wide traffic;
    uint32_t copy_name; // in `pass_names`: of the copy that it may need made; or none
    // In a widened pass. A `read` of samples takes the first, or the mean of this many rounded to
    // this VkFormat. A colour is drawn to an image of this name, in `resource_names`.
    uint32_t resolved_samples, resolved_format, samples_name;
} tw_packed_use_traits;

// Where the contents that a member's use reads come from, if not from a pass of its fusion.
enum { TW_PACKED_FROM_ELSEWHERE = TW_PACKED_MAX_CAPTURES, TW_PACKED_FROM_NOTHING };

// How a member's use stood to the others when the compiler fused them. The fusion serves each
// setting in which they all stand so. Uses are numbered from 1, through the piece's passes.
typedef struct tw_packed_member_traits {
    // The first use that writes or attaches some of its part. If there is none, these are all 0.
    uint32_t image;
    uint32_t flags; // TW_PACKED_READS, _WRITES, _REPLACES and _RESTARTS
    uint32_t like_screen;
    uint32_t writer, has_contents; // if it reads: a pass of the piece, or one of the two above

    uint32_t lines_up; // it must have the size of the fusion's outputs
} tw_packed_member_traits;

#define TW_PACKED_FLOW_FLAGS \
    (TW_PACKED_READS | TW_PACKED_WRITES | TW_PACKED_REPLACES | TW_PACKED_RESTARTS)

#endif
