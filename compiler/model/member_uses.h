// How the uses of a fused pass's members are served.
#ifndef TW_COMPILER_MODEL_MEMBER_USES_H
#define TW_COMPILER_MODEL_MEMBER_USES_H

#include "compiler/model/plan.h"

// The fused pass's use that serves a member's, or TW_NONE.
uint32_t tw_use_for_member(const tw_plan_pass *fused, uint32_t member, uint32_t use);

// The member, with the parts that serve it. The first output, which is as large, stands for an
// image that is handed on within the shader.
tw_plan_pass tw_member_as_planned(tw_arena *arena, const tw_plan_pass *fused, uint32_t member);

#endif
