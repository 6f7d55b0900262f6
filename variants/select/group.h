// Selections gathered by shader name. Overrides can give one shader different keywords under
// different options, so each group merges them into one list.
#ifndef TW_VARIANTS_SELECT_GROUP_H
#define TW_VARIANTS_SELECT_GROUP_H

#include "variants/model/build.h"
#include "variants/select/select.h"

typedef struct tw_shader_group {
    tw_built_shader built; // its keywords, their variant costs and its counts are filled in
    tw_selections selections;
    uint32_t *kept; // by merged keyword: the value that its costs are measured from
} tw_shader_group;
typedef TW_LIST(tw_shader_group) tw_shader_groups;

tw_shader_groups tw_group_selections(tw_arena *arena, tw_selections selections);

// The index of a shader's group.
uint32_t tw_find_group(tw_shader_groups groups, const char *name);

// A row of the shader's own keywords, as one of the merged keywords. TW_NONE stays; a keyword that
// the shader lacks gets `absent`.
uint32_t *tw_merge_row(tw_arena *arena, const tw_built_shader *built, const tw_shader *shader,
                       const uint32_t *row, uint32_t absent);

// Why the selection lacks each variant that it does, in the merged keywords' terms.
void tw_list_exclusions(const tw_build_context *context, const tw_built_shader *built,
                        const tw_selection *selection, tw_variant_set *set);

#endif
