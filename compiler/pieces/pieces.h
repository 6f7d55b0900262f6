// A description with too many settings to plan each is compiled in pieces: one for each form that a
// pass or a resource can have. pack/join/ puts a setting's plan together from those.
#ifndef TW_COMPILER_PIECES_PIECES_H
#define TW_COMPILER_PIECES_PIECES_H

#include "compiler/pieces/scans.h"
#include "graph/settings.h"

// What a resource or a pass is in some settings, once its size, format and shaders are known.
typedef struct tw_form {
    tw_hash key;
    const tw_work *work; // of one such setting
    uint32_t index;      // of its resource or node there
    tw_diagram where;
    bool is_used, is_written, has_history; // a resource
    // A pass's sets of `read`s that may be input attachments together, each a bit for each use from
    // its first `read` on. The first is empty.
    TW_LIST(uint64_t) choices;
} tw_form;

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
    uint64_t seed, lowered_passes;
} tw_pieces;

// With `only`, it finds just the pieces of that setting. NULL after an error.
tw_pieces *tw_find_pieces(tw_arena *arena, tw_diagnostics *diagnostics,
                          const tw_description *description, tw_scan_function *scan,
                          void *scan_context, const uint32_t *only, bool may_rewrite);

// A program whose plans are the pieces. `start` has the schedule, the extent and the scales.
tw_program *tw_plan_pieces(tw_arena *arena, const tw_pieces *pieces, const tw_program *start);

// Keeps, of each pass's choices of input attachments, those of the plans marked in `wanted` and the
// two extremes. Each choice is a build of its shaders.
void tw_keep_choices(const tw_program *program, const bool *wanted);

// What the joiner needs to know of one use, besides what its piece says.
typedef struct tw_piece_use {
    const tw_access *access;
    tw_scope scope;
    VkFlags usage;
    bool by_uv, of_resolved;
    const char *copy_name; // of the pass that may have to copy what it samples, or NULL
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

// Beside each plan of a program in pieces.
typedef struct tw_piece {
    tw_form *form;
    uint32_t choice, choices; // of a pass: which of its form's, and how many there are
    const tw_piece_use *uses;
    tw_purpose purposes[TW_PURPOSES]; // of a resource's records
    uint32_t tile_bits;
    const char *version_name, *copy_name; // NULL if nothing is made from it
} tw_piece;

#endif
