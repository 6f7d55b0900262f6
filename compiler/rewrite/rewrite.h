// The compiler's passes that change what a frame runs, in the order that they run. Each works
// through compiler/model/edit.h, and leaves the frame's results as they were.
#ifndef TW_COMPILER_REWRITE_REWRITE_H
#define TW_COMPILER_REWRITE_REWRITE_H

#include "compiler/model/work.h"

// Gives a pass that samples what it replaces two images. It needs the dataflow traced.
void tw_rename_in_place(tw_work *work);

// Removes each copy whose source can be rendered straight into its target.
void tw_remove_copies(tw_work *work);

// The same for one node, whose edit is then still to be applied. False if nothing has changed.
bool tw_remove_copy(tw_work *work, uint32_t copy);

// Has a pass sample a copy of what it also writes, or, without STORE_OP_NONE, of the depth that it
// tests.
void tw_add_snapshots(tw_work *work);

// ---- Rewrites, which are chosen together with the schedule: see compiler/choose_rewrites.c.

typedef struct tw_rewriter {
    const char *id;
    // What might pay, the most promising first. The work has the rewrites chosen so far.
    tw_rewrites (*propose)(tw_arena *arena, const tw_work *work);
    // The work may lack earlier rewrites that it had when this was proposed. False, with nothing
    // changed, if the rewrite does not hold without them.
    bool (*apply)(tw_work *work, const tw_rewrite *rewrite);
    // Cuts it down to what a priced plan has a use for, and sets its text. False if that is
    // nothing.
    bool (*settle)(tw_arena *arena, const tw_plan *plan, tw_rewrite *rewrite);
} tw_rewriter;

// It comes before the snapshots, and takes no schedule away. The others come after them, and need
// the dataflow traced.
extern const tw_rewriter tw_own_pixel_rewriter;
extern const tw_rewriter tw_resolve_on_tile_rewriter;

extern const tw_rewriter tw_fused_rewriter;

// A copy that counts on scales of 1, where that allows more `own-pixel`s; else NULL.
const tw_work *tw_line_up_at_full_scale(tw_arena *arena, const tw_work *prepared,
                                        const tw_sizing *sizing);

// Whether `may_widen_callbacks` could allow another `resolve-on-tile`.
bool tw_has_callback_to_widen(const tw_work *work);

// The fullscreen and compute passes that read another's output at their own pixel. The reason is
// NULL where they could be fused.
tw_unfused_list tw_find_unfused(tw_arena *arena, const tw_work *work);

// Pieces are made before any schedule is known, so they take every `own-pixel` whose key is in
// `allowed`. Those are the uses for which a pass's forms tell sizes apart. For one setting it is
// NULL.
tw_rewrites tw_propose_for_pieces(tw_arena *arena, const tw_work *work, const tw_table *allowed);
tw_hash tw_own_pixel_key(const tw_pass *pass, const tw_use *use);

// Sets `may_be_read` where an `own-pixel` would hold once the joiner has given an effect in place
// two images, or has taken an image off its scale.
void tw_mark_own_texels(tw_work *work);

// What `resolve-on-tile` asks of a pass, and of a use that it reads on the tile, whatever else
// runs.
bool tw_may_be_widened(const tw_work *work, const tw_pass_node *node);
bool tw_may_read_samples(const tw_work *work, const tw_pass_node *node, const tw_access *read);

// How many of an image's samples a widened pass takes the mean of.
uint32_t tw_samples_in_mean(const tw_format_info *format, uint32_t samples);

// A rewrite's subject is a scale. It holds only where the value chosen for that is 1.
extern const tw_rewriter tw_no_copy_rewriter;

extern const tw_rewriter tw_from_source_rewriter;

// One shared slot may pay only together with others, so this has no `propose`. Its sets are for a
// plan of the work. The screen is a host in each of them, or else in none.
extern const tw_rewriter tw_shared_slot_rewriter;
typedef TW_LIST(tw_rewrites) tw_rewrite_sets;
tw_rewrite_sets tw_propose_slots(tw_arena *arena, const tw_work *work, const tw_plan *plan,
                                 bool on_screen, uint32_t most);

#endif
