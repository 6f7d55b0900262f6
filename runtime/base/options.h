// Settings of a pack's options. A setting is an array with a value's index for each option.
#ifndef TW_RUNTIME_BASE_OPTIONS_H
#define TW_RUNTIME_BASE_OPTIONS_H

#include "runtime/base/pack.h"

// Writes what each selector decides. Settings with the same key have the same plan.
void tw_rt_write_plan_key(const tw_packed *pack, const uint32_t *values, uint32_t *key);

// Fails if the setting breaks a rule.
tw_result tw_rt_check_rules(const tw_rt_host *listener, const tw_packed *pack,
                            const uint32_t *values);

// Gives each option of `pack` the value that it has in a setting of `old`, or else its default.
void tw_rt_carry_setting(const tw_pack *pack, uint32_t *values, const tw_packed *old,
                         const uint32_t *old_values);

// Changes the options that `text` names, as in "ssao=false msaa=4", and marks them in `named`,
// which may be NULL. After a failure some may have changed.
tw_result tw_rt_read_options(const tw_rt_host *listener, const tw_pack *pack, const char *text,
                             uint32_t *values, bool *named);

typedef struct tw_rt_setting_text {
    char text[256];
} tw_rt_setting_text;

// "shadows=traced msaa=8": the options in which `values` differs from `other`.
tw_rt_setting_text tw_rt_name_changes(const tw_packed *pack, const uint32_t *values,
                                      const uint32_t *other);

#endif
