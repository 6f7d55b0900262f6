// A frame on its way to a plan. The passes in prepare/ build it and those in rewrite/ change it;
// after them it is only read.
#ifndef TW_COMPILER_MODEL_WORK_H
#define TW_COMPILER_MODEL_WORK_H

#include "compiler/model/hints.h"
#include "compiler/model/plan.h"

// The nodes that would see what a pass with gates leaves, in a frame that leaves that pass out.
typedef struct tw_watchers {
    bool always; // some node does in every such frame, or it is a result; `nodes` is then partial
    tw_indices nodes;
} tw_watchers;

static inline bool tw_is_watched(const tw_watchers *watchers) {
    return watchers->always || watchers->nodes.count;
}

// A use, with what it means for the contents of its part.
typedef struct tw_access {
    tw_plan_use use;
    const char *name;
    tw_location at;
    bool reads;         // what was there before matters
    bool writes;        // it leaves a new version
    bool replaces;      // it overwrites all of the part
    bool replaces_area; // its pass has an area, and it clears or overwrites all of that
    bool restarts;      // it clears the part first
    bool on_tile;       // an attachment, or a `read` that an input attachment could serve
    bool may_be_read;   // in pieces, a `sample` that the joiner may make a `read`
    uint32_t resolves;  // a resolve: the access, in its node, of the attachment that it resolves
    uint32_t resolved_samples; // of a `read` in a widened pass: see tw_texel_rules

    tw_indices cells;
    uint32_t *seen, *left; // each cell's version before and after the pass
    bool has_contents;     // some cell holds more than its starting value
    bool sees_fallback;    // in a cell that starts twice

    // A write by a pass with gates.
    tw_watchers *watchers; // for each cell; for a resolve, the first is for them all
    bool keeps;            // what was there before matters if the pass is left out
} tw_access;

// What the passes of one render pass agree in.
typedef struct tw_shape {
    tw_size size;
    uint32_t layers, samples;
} tw_shape;

// A pass. Its index among the nodes is its place in the order written.
typedef struct tw_pass_node {
    const tw_pass *pass; // in the work's frame
    uint32_t index;      // of that pass
    bool removed;        // it goes when the edits are applied
    TW_LIST(tw_access) accesses;
    tw_shape shape;
    bool covers;     // its area, if it has one
    bool is_widened; // see tw_pass_interface
    tw_pass_facts *facts;
    tw_size dispatch_size;
    const tw_fusion *fusion;             // or NULL
    tw_indices predecessors, successors; // nodes that must run before and after it
} tw_pass_node;

// One mip of a run of layers that no use splits: the unit of contents and of layouts.
typedef struct tw_cell {
    tw_part part;
    bool filled;       // it is read before it is written, so its starting value must be put there
    bool drawn_over;   // a write keeps some of that value, which for it is never the `fallback`
    bool starts_twice; // earlier passes see the `fallback`
} tw_cell;

// A cell's contents between two writes.
typedef struct tw_version {
    uint32_t writer;   // or TW_NONE, for what the frame starts with
    uint32_t replaced; // the version before it, if it has a writer
    bool has_contents;
    bool is_result; // it outlives the frame
    tw_indices readers;
} tw_version;

// A node that joins the others when the edits are applied.
typedef struct tw_added_node {
    uint32_t before; // the node that it will precede, or their count
    tw_pass_node node;
} tw_added_node;

typedef struct tw_work {
    tw_arena *arena;
    tw_diagnostics *diagnostics;
    const tw_platform *platform;
    const tw_frame *written; // the description's frame, which never changes
    tw_scan_function *scan;  // or NULL
    void *scan_context;
    const tw_table *hints;    // or NULL
    bool for_pieces;          // reads are left to find their `fallback` when a plan is joined
    bool stands_in;           // its plan must hold whatever the screen's format and the scales are
    bool may_widen_callbacks; // `resolve-on-tile` may count on TW_GRAPH_RESOLVING_CALLBACKS

    tw_frame *frame; // the compiler's own copy: change its passes through edit.h
    TW_LIST(tw_plan_resource) resources;
    TW_LIST(tw_pass_node) nodes;
    TW_LIST(tw_added_node) added;
    TW_LIST(tw_culled_pass) culled;
    tw_texel_rules *texel_rules; // for each declared resource, once formats are chosen
    VkFormat screen_formats[2];  // as in tw_plan
    uint32_t full_scales;        // likewise
    bool widens_callbacks;       // likewise

    TW_LIST(tw_cell) cells;
    uint32_t *first_cell;         // for each resource, and one past the last
    TW_LIST(tw_version) versions; // version i is what cell i starts with
} tw_work;

// The output extent and a value for each scale: what turns sizes into pixels.
typedef struct tw_sizing {
    uint32_t extent[2];
    const tw_ratio *scales;
} tw_sizing;

static inline bool tw_is_attachment(tw_use_kind kind) {
    return kind == TW_USE_COLOR || kind == TW_USE_DEPTH || kind == TW_USE_DEPTH_TEST;
}

// Whether the access keeps some of the starting value of its `i`th cell.
static inline bool tw_draws_over_start(const tw_access *access, uint32_t i) {
    return access->writes && access->reads && access->use.kind != TW_USE_DEPTH_TEST &&
           access->seen[i] == access->cells.items[i];
}

static inline bool tw_is_depth(const tw_format_info *format) {
    return format && !format->channels;
}

// For a colour attachment, this is its number too.
static inline uint32_t tw_index_of(const tw_pass_node *node, const tw_access *access) {
    return (uint32_t)(access - node->accesses.items);
}

// Whether a render pass that this access begins must load the part.
static inline bool tw_needs_load(const tw_access *access) {
    return access->reads && !access->replaces && access->has_contents;
}

// For an access under `sample`, the access by which its pass writes the same texels; else NULL.
const tw_access *tw_overwriter(const tw_pass_node *node, const tw_access *sampled);

// Whether it is left to the joiner to give the use its `fallback`.
bool tw_may_fall_back(const tw_work *work, const tw_access *access);

// "reads", "samples", "draws to": for messages.
const char *tw_use_verb(tw_use_kind kind);

// "bloom", "bloom.mip2", "shadow.layer1".
const char *tw_part_name(tw_arena *arena, const tw_plan_resource *resources, tw_part part);

// The sampler of a `sample` or `read`, with its filter decided.
tw_sampler tw_access_sampler(const tw_work *work, const tw_access *access);

#endif
