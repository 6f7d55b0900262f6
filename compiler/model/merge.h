// The rules for which passes may share a render pass.
#ifndef TW_COMPILER_MODEL_MERGE_H
#define TW_COMPILER_MODEL_MERGE_H

#include "compiler/model/tile.h"

// The nodes of each step, in the order that they run. Within a step that is the order written.
typedef TW_LIST(tw_indices) tw_partition;

typedef struct tw_member_access {
    const tw_pass_node *node;
    const tw_access *access;
} tw_member_access;

// A render pass as it grows. Zero is an empty one.
typedef struct tw_group {
    const tw_pass_node *first;
    TW_LIST(tw_member_access) accesses; // one of each distinct kind
    tw_indices nodes;                   // in the order written
    uint32_t colors, bits;
    bool has_gates; // some node does
} tw_group;

typedef enum tw_refusal_kind {
    TW_MERGES,
    TW_REFUSED_NOT_RASTER,
    TW_REFUSED_FORBIDDEN,
    TW_REFUSED_TESSELLATES,
    TW_REFUSED_CACHE,      // `user` is skippable and draws to a lasting image, and `other` isn't
    TW_REFUSED_TWO_CACHES, // either may run without the other, and each has a lasting image
    TW_REFUSED_OTHER_MIPS, // a window may have the mips of only one of them
    TW_REFUSED_SIZE,
    TW_REFUSED_LAYERS,
    TW_REFUSED_SAMPLES,
    TW_REFUSED_RATE_MAP, // `user` has a map, and `other` another, or no density map
    TW_REFUSED_OFF_TILE, // `user` reaches, other than on tile, what `other` writes or uses
    TW_REFUSED_ACROSS_READ,
    TW_REFUSED_ATTACHED, // `user` reaches, other than on tile, what only `other` attaches
    TW_REFUSED_FALLBACK, // `user` sees it where `other` starts from `clear`
    TW_REFUSED_TWO_DEPTHS,
    TW_REFUSED_SAME_TILE, // both replace one area of an image that outlasts the frame
    TW_REFUSED_ATTACHMENTS,
    TW_REFUSED_TILE_BITS,
    TW_REFUSED_LEAVES_GMEM,
} tw_refusal_kind;

typedef struct tw_refusal {
    tw_refusal_kind kind;
    tw_member_access user, other; // as far as they apply
    uint32_t amount;              // the attachments, bits or bins that it would take
} tw_refusal;

// Why the node can't join a group that isn't empty, at any extent. Adding nodes never lifts these.
tw_refusal tw_group_refusal(const tw_work *work, const tw_group *group, const tw_pass_node *node);
// The same, or else that they would leave GMEM at this extent.
tw_refusal tw_sized_refusal(const tw_work *work, const tw_sizing *sizing, const tw_group *group,
                            const tw_pass_node *node);
void tw_group_add(tw_arena *arena, const tw_work *work, tw_group *group, const tw_pass_node *node);

#endif
