// The budgets that only a GPU's compiler can check, of a shader or of the whole description.
#ifndef TW_TOOLS_COMPILE_REGISTER_BUDGET_H
#define TW_TOOLS_COMPILE_REGISTER_BUDGET_H

#include "tools/compile/driver.h"

// False after an error. It needs a driver only if a budget is set. `target` is one of
// TW_REGISTER_TARGETS for the budgets that name no GPU, or NULL for their default. `options` gives
// the threads and the cache.
bool tw_check_register_budgets(tw_arena *arena, tw_diagnostics *diagnostics,
                               const tw_compiled_pack *written, const char *target,
                               const tw_build_options *options);

#endif
