// Finding the setting that is nearest to one that can't run.
#ifndef TW_RUNTIME_BASE_NEAREST_H
#define TW_RUNTIME_BASE_NEAREST_H

#include "runtime/base/pack.h"

// Writes to `nearest` a setting that breaks no rule and has no stored plan with a refusal, and in
// which the `fixed` options are as in `wanted`. False if it finds none. `trial` is working memory
// for one more setting. With NULL for `refusals`, only the rules count.
bool tw_rt_find_nearest_setting(const tw_packed *pack, const tw_result *refusals, const bool *fixed,
                                const uint32_t *wanted, uint32_t *trial, uint32_t *nearest);

#endif
