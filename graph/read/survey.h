// Finds the conditions that each entry depends on, from as few frames as show every form of it.
#ifndef TW_GRAPH_READ_SURVEY_H
#define TW_GRAPH_READ_SURVEY_H

#include "graph/read/builder.h"
#include "graph/settings.h"

typedef struct tw_survey_of_settings {
    tw_description_files *sources;
    tw_arena scratch;
    tw_arena frames_arena;
    TW_LIST(const tw_frame *) frames; // the first is the defaults'
    tw_indices remarked;              // of those, the ones that drew a warning or an error
    tw_diagram_list questions;        // each, where it is asked and holds
    uint32_t most_passes;

    TW_LIST(struct tw_subject *) changed; // those that have conditions that no frames cover yet
    tw_table subjects, known_questions;
} tw_survey_of_settings;

// Starts from the defaults' frame, and reads others without a word. It ends early at a frame with
// an error. False after reporting that a limit is passed.
bool tw_survey_settings(tw_survey_of_settings *survey, const tw_frame_builder *defaults);

#endif
