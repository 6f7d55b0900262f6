// What the compiler needs to plan a setting as the joiner did, and so to give its reasons.
#ifndef TW_TOOLS_JOINING_FOLLOW_H
#define TW_TOOLS_JOINING_FOLLOW_H

#include "compiler/compile.h"

// The steps and the rewrites of a lifted plan.
tw_as_joined tw_describe_joining(tw_arena *arena, const tw_plan *lifted);

#endif
