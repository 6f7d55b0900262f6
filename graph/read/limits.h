// The limits on a description, which bound the time and memory that reading takes.
#ifndef TW_GRAPH_READ_LIMITS_H
#define TW_GRAPH_READ_LIMITS_H

#include "graph/read/builder.h"
#include "graph/settings.h"

#define TW_MAX_ENTRIES 16384 // passes, resources or shaders of one frame, each
#define TW_MAX_FILES 1024
#define TW_MAX_RULES 1024
#define TW_MAX_VALUES 256 // of an option, a scale or a keyword
#define TW_MAX_SCALES 16
#define TW_MAX_KEYWORDS 256
#define TW_MAX_USES 256    // of one pass
#define TW_MAX_ERRORS 1000 // repeats included; reading then stops
#define TW_MAX_DIAGRAM_STEPS 4000000
#define TW_MAX_FRAME_NODES 1500000  // values of one frame, with uses and repeats expanded
#define TW_MAX_TOTAL_NODES 12000000 // the same, over all frames

#define TW_ALL_VALUES "values, over all settings of the options"

// Each distinct frame is planned whole within these limits on frames and on all of their passes.
// The second limit is wider if the frames are few, or too large for pieces.
#define TW_MAX_WHOLE_FRAMES 256
#define TW_MAX_WHOLE_PASSES 16384
#define TW_FEW_FRAMES 16
#define TW_MAX_PASSES_IN_FEW_FRAMES 100000

bool tw_has_enough_errors(const tw_frame_builder *builder);

// Counts toward the limits on expansion. False once one is passed, or reading has stopped.
bool tw_spend(tw_frame_builder *builder, tw_location at, size_t nodes);

// The same for a whole tree, or NULL. One that is shared is paid for each time that it is walked.
bool tw_pay_for(tw_frame_builder *builder, tw_location at, const tw_node *node);

#endif
