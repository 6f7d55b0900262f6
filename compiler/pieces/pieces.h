// A description with too many settings to plan each is compiled in pieces: one for each form that a
// pass or a resource can have. pack/join/ puts a setting's plan together from those.
#ifndef TW_COMPILER_PIECES_PIECES_H
#define TW_COMPILER_PIECES_PIECES_H

#include "compiler/pieces/scans.h"
#include "graph/settings.h"

// A way for a pass to stay in a multisampled render pass.
typedef struct tw_widening {
    uint32_t samples;
    uint64_t reads; // a bit for each use that takes samples from the tile
    // By use: the format of the multisampled image that it resolves, or NULL.
    const tw_format_info **formats;
} tw_widening;

// What a resource or a pass is in some settings, once its size, format and shaders are known.
typedef struct tw_form {
    tw_hash key;
    const tw_work *work; // of one such setting
    uint32_t index;      // of its resource or node there
    tw_diagram where;
    bool is_used, is_written, has_history; // a resource
    bool may_host; // it has the usage and the formats for guests, even if it outlives a frame
    // A pass's sets of `read`s that may be input attachments together, each a bit for each use from
    // its first `read` on. The first is empty.
    TW_LIST(uint64_t) choices;
    uint64_t sampled; // the bits of those that are `sample`s in the other choices
    TW_LIST(tw_widening) widenings;
    uint32_t piece; // its first, in the program that was planned last
} tw_form;

// How a use of a fusion's member stands to the others: see tw_packed_member_traits.
typedef struct tw_member_flow {
    uint32_t image, writer; // `writer` is a member, or TW_NONE
    bool reads, writes, replaces, restarts;
    bool like_screen, is_fresh, has_contents, lines_up;
} tw_member_flow;

typedef struct tw_fused_member {
    const tw_form *form;
    const tw_member_flow *uses;
} tw_fused_member;

// Forms of passes that run as one shader.
typedef struct tw_fused_form {
    const tw_work *work; // of a setting that has them, with this fusion alone
    uint32_t index;      // of its node there
    tw_rewrites links;
    TW_LIST(tw_fused_member) members; // as a pack has them: the riders, and then the carrier
} tw_fused_form;

// Settings that agree in its conditions agree in its form.
typedef struct tw_subject_of_pieces {
    tw_entry_kind kind;
    const char *name;
    tw_location at;
    uint32_t number;
    tw_diagram_list conditions;
    tw_diagram_list derived; // more, which follow from the forms of others
    tw_hash learned;         // of the two lists, when the forms were last placed
    TW_LIST(tw_form *) forms;
    tw_diagram present;  // a pass is switched on, and may feed a result
    tw_diagram reversed; // a depth image's first writer keeps the greater depth
} tw_subject_of_pieces;

// A setting that has been lowered.
typedef struct tw_witness {
    const uint32_t *values;
    TW_LIST(tw_form *) forms; // by subject; NULL, or past the end, for one that it lacks
} tw_witness;

// One of the ways in which a pass is written.
typedef struct tw_written_pass {
    tw_subject_of_pieces *subject;
    const tw_work *work;
    const tw_pass_node *node;
    tw_diagram on, present;
} tw_written_pass;

typedef struct tw_pieces {
    tw_arena *arena;
    tw_diagnostics *diagnostics;
    const tw_description *description;
    tw_scans scans;
    bool may_rewrite;
    tw_table *own_pixel; // see tw_propose_for_pieces
    tw_table hints;

    TW_LIST(tw_written_pass) written; // in the order of their positions
    TW_LIST(tw_subject_of_pieces *) subjects;
    tw_table subject_names, form_keys;
    // Between them they have every form, and every way in which a read can lack its write.
    TW_LIST(tw_witness) witnesses;
    TW_LIST(tw_fused_form) fusions; // the longest first
    uint64_t seed, lowered_passes;
} tw_pieces;

// With `only`, it finds just the pieces of that setting. NULL after an error.
tw_pieces *tw_find_pieces(tw_arena *arena, tw_diagnostics *diagnostics,
                          const tw_description *description, tw_scan_function *scan,
                          void *scan_context, const uint32_t *only, bool may_rewrite);

// A program whose plans are the pieces. `start` has the schedule, the extent and the scales.
tw_program *tw_plan_pieces(tw_arena *arena, const tw_pieces *pieces, const tw_program *start);

// Each choice of input attachments, each widening and each fusion is a build of shaders, and a host
// asks more of an image. This keeps those of the plans marked in `wanted`, and each pass's two
// extreme choices.
void tw_keep_wanted(tw_pieces *pieces, const tw_program *program, const bool *wanted);

// What the joiner needs to know of one use, besides what its piece says.
typedef struct tw_piece_use {
    const tw_access *access;
    tw_scope scope;
    VkFlags usage;
    bool by_uv, of_resolved, hides_channels;
    const char *copy_name;    // of the pass that may have to copy what it samples, or NULL
    const char *samples_name; // of the image that a widened pass draws to in its place, or NULL
} tw_piece_use;

typedef enum tw_purpose {
    TW_FOR_ITSELF,
    TW_FOR_RESOLVES,
    TW_FOR_HISTORY,
    TW_FOR_PREVIOUS,
    TW_FOR_FALLBACK,
    TW_FOR_FALLBACK_TEXEL,
    TW_FOR_FALLBACK_SAMPLES,
    TW_FOR_FALLBACK_TEXEL_SAMPLES,
    TW_PURPOSES
} tw_purpose;

// Which images may share a slot with a resource's: see tw_packed_resource_traits.
typedef struct tw_slot_traits {
    uint32_t kind, host_kinds, screen_kinds;
    bool keeps_format;
    VkFormat reordered;
} tw_slot_traits;

// Beside each plan of a program in pieces.
typedef struct tw_piece {
    tw_form *form;
    uint32_t choice, choices;    // of a pass: which of its form's, and how many there are
    const tw_widening *widening; // or NULL. `choice` then counts on past the choices
    const tw_fused_form *fusion; // in place of a form
    const tw_piece_use *uses;
    tw_slot_traits slot;
    tw_purpose purposes[TW_PURPOSES]; // of a resource's records
    uint32_t tile_bits;
    const char *version_name, *copy_name; // NULL if nothing is made from it
} tw_piece;

#endif
