// The passes and resources of all settings, by name.
#ifndef TW_COMPILER_PIECES_SUBJECTS_H
#define TW_COMPILER_PIECES_SUBJECTS_H

#include "compiler/pieces/pieces.h"

// It is added if it is new, with the conditions that the reader found.
tw_subject_of_pieces *tw_subject_named(tw_pieces *pieces, tw_entry_kind kind, const char *name,
                                       tw_location at);

// Of one of a frame's resources.
tw_subject_of_pieces *tw_resource_subject(tw_pieces *pieces, const tw_frame *frame, uint32_t index);

// The classes of settings that agree in its conditions. None after reporting that there are too
// many.
tw_diagram_list tw_classes_of(tw_arena *arena, const tw_pieces *pieces,
                              const tw_subject_of_pieces *subject);

// Conditions that are gathered from several parts: each key's is true where any of its parts is.
typedef struct tw_keyed_condition {
    tw_hash key;
    tw_diagram holds;
} tw_keyed_condition;
typedef TW_LIST(tw_keyed_condition) tw_keyed_conditions;

// True if that changed it.
bool tw_widen_condition(tw_arena *arena, tw_diagrams *all, tw_keyed_conditions *conditions,
                        tw_hash key, tw_diagram part);

static inline const tw_resource *tw_declared_form(const tw_form *form) {
    return &form->work->frame->resources.items[form->index];
}

#endif
