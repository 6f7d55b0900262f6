// What outlives a frame is made once for all settings, so it is granted the usage that any may
// need.
#ifndef TW_COMPILER_PIECES_GRANTS_H
#define TW_COMPILER_PIECES_GRANTS_H

#include "compiler/pieces/pieces.h"

typedef struct tw_grant {
    VkFlags usage, copied_usage;   // the second as the source of copies
    VkFlags read_usage;            // the part of those that a constant can have
    VkFormatFeatureFlags features; // of the images that may be drawn straight into it
    bool takes_source;             // there is such an image
    bool may_be_filled;            // though some pass writes it
    bool may_split;                // into old and new contents, or into itself and a copy
} tw_grant;

tw_table tw_find_grants(tw_arena *arena, const tw_pieces *pieces, tw_schedule schedule);

// For an image of this name, format and kind of sample count.
tw_grant tw_grant_for(const tw_table *grants, const char *name, const tw_plan_resource *image);

// Whether what the use samples may have to be copied first.
bool tw_may_need_copy(const tw_work *work, const tw_pass_node *node, const tw_access *access);

#endif
