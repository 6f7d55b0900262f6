// What a use does, by the checker's own rules.
#ifndef TW_COMPILER_CHECK_USES_H
#define TW_COMPILER_CHECK_USES_H

#include "compiler/model/plan.h"

static inline bool tw_is_attaching(tw_use_kind kind) {
    return kind == TW_USE_COLOR || kind == TW_USE_DEPTH || kind == TW_USE_DEPTH_TEST;
}

bool tw_is_writing(const tw_pass *pass, tw_use_kind kind);

// Whether use `index` overwrites all of its part, or all of that within the pass's area.
bool tw_covers_its_area(const tw_plan_pass *pass, uint32_t index);

// What a use reads, where the access is 0 if nothing; and what it would write.
tw_scope tw_scope_read(const tw_frame *frame, const tw_plan_pass *pass, const tw_plan_use *use);
tw_scope tw_scope_written(const tw_frame *frame, const tw_plan_pass *pass, const tw_plan_use *use);

// The constant that replaces a `read` of a fallback, or NULL. Such a use has no part.
const tw_value *tw_inlined_value(const tw_plan_pass *pass, const tw_plan_use *use);

#endif
