// Records one frame of a pack on Turnip, in a process that runs on the driver's shim.
//
// The driver prints its trace to standard output, in which labels mark each step, and then a render
// pass on each of its attachments alone. After the trace come lines that say what was asked of it.
//
// The driver doesn't say when a subpass without depth switched early depth off. So a second frame
// has a probe after each step's last depth test: a draw that it gives as the cause, if it is still
// on.
#ifndef TW_TOOLS_AUDIT_RECORD_H
#define TW_TOOLS_AUDIT_RECORD_H

#include "pack/reader.h"
#include "support/diagnostics.h"

#include <tilewright/base.h>

#define TW_LABEL_STEP "tilewright step %u"
#define TW_LABEL_PROBE "tilewright probe %u"              // a step of the second frame
#define TW_LABEL_ATTACHMENT "tilewright attachment %u %u" // the step, and its attachment
#define TW_LINE_DRAWS \
    "tilewright draws %u %u %u %u" // step, pass in it, count, 1 if they write depth
#define TW_LINE_FORMAT "tilewright format %u %u %u %u" // step, attachment, VkFormat, layers
#define TW_LINE_SIZE "tilewright size %u %u %u %u" // step, attachment, its image's width and height
#define TW_LINE_AREA "tilewright area %u %u %u"    // step, and its render area's width and height
#define TW_LINE_LEFT_OUT "tilewright left out %u"  // a step for mips that this extent lacks
#define TW_LINE_RENDERING "tilewright rendering %u %u" // step, and 1 if it has local read
#define TW_LINE_ERROR "tilewright error "              // then an id, a space and the text

// `setting` names the options that give `plan`. Errors are printed as lines too.
bool tw_record_for_audit(tw_arena *arena, const char *path, const tw_packed *pack,
                         const tw_packed_plan *plan, const char *setting, tw_backend backend);

#endif
