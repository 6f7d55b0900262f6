// Budgets and limits on keywords, variants and bytes. Each is false after reporting one that is
// passed, with what each keyword costs.
#ifndef TW_VARIANTS_SELECT_BUDGET_H
#define TW_VARIANTS_SELECT_BUDGET_H

#include "variants/select/group.h"

// One shader in one pass, before its variants are listed.
bool tw_check_solution(const tw_build_context *context, const tw_shader *shader,
                       const tw_solution *solution);

// Each shader over its passes, and all shaders together, before anything is compiled.
bool tw_check_counts(const tw_build_context *context, tw_shader_groups groups);

// The same once the modules are known.
bool tw_check_bytes(const tw_build_context *context, tw_shader_groups groups,
                    const tw_build *build);

#endif
