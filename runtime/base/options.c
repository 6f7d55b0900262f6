#include "runtime/base/options.h"

#include "runtime/base/setting_list.h"

#include <stdio.h>

uint32_t tw_rt_plan_of_setting(const tw_packed *pack, const uint32_t *values) {
    uint32_t setting = 0;
    for (uint32_t i = 0; i < pack->options.count; i++)
        setting += values[i] * pack->options.items[i].stride;
    return pack->settings.items[setting].plan;
}

tw_result tw_rt_read_options(const tw_rt_host *listener, const tw_pack *pack, const char *text,
                             uint32_t *values, bool *named) {
    const tw_packed *tables = &pack->tables;
    tw_rt_setting setting;
    for (const char *rest = text; tw_rt_next_setting(&rest, &setting);) {
        const uint32_t option = tw_rt_index_of(pack, TW_ID_OPTION, tw_id(setting.name));
        if (option == TW_PACKED_NONE)
            return tw_rt_fail(listener, TW_RT_UNKNOWN_NAME, "option", setting.name);
        const uint32_t value = tw_packed_find_value(tables, tables->options.items[option].values,
                                                    tw_value_id(setting.value));
        if (value == TW_PACKED_NONE)
            return tw_rt_fail(listener, TW_RT_UNKNOWN_VALUE, setting.name, setting.value);
        values[option] = value;
        if (named)
            named[option] = true;
    }
    return setting.malformed ? tw_rt_fail(listener, TW_RT_BAD_SETTING, text) : TW_RESULT_OK;
}

static uint32_t value_in(const tw_packed_option *option, uint32_t setting) {
    return option->stride ? setting / option->stride % option->values.count : 0;
}

// First by how many options differ, then by how far apart their values are listed.
static uint64_t distance(const tw_packed *pack, uint32_t setting, const bool *fixed,
                         const uint32_t *values) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < pack->options.count; i++) {
        const uint32_t value = value_in(&pack->options.items[i], setting);
        if (value != values[i] && fixed[i])
            return UINT64_MAX;
        if (value != values[i])
            sum += ((uint64_t)1 << 32) + tw_rt_max(value, values[i]) - tw_rt_min(value, values[i]);
    }
    return sum;
}

bool tw_rt_find_nearest_setting(const tw_packed *pack, const tw_result *refusals, const bool *fixed,
                                uint32_t *values) {
    uint64_t least = UINT64_MAX;
    uint32_t nearest = 0;
    for (uint32_t setting = 0; setting < pack->settings.count; setting++) {
        const uint64_t found = refusals[pack->settings.items[setting].plan]
                                   ? UINT64_MAX
                                   : distance(pack, setting, fixed, values);
        nearest = found < least ? setting : nearest;
        least = found < least ? found : least;
    }
    for (uint32_t i = 0; least != UINT64_MAX && i < pack->options.count; i++)
        values[i] = value_in(&pack->options.items[i], nearest);
    return !refusals[tw_rt_plan_of_setting(pack, values)];
}

tw_rt_setting_text tw_rt_name_changes(const tw_packed *pack, const uint32_t *values,
                                      const uint32_t *other) {
    tw_rt_setting_text list = {""};
    size_t length = 0;
    for (uint32_t i = 0; i < pack->options.count && length < sizeof list.text; i++) {
        const tw_packed_option *option = &pack->options.items[i];
        if (values[i] != other[i])
            length += (size_t)snprintf(
                list.text + length, sizeof list.text - length, "%s%s=%s", length ? " " : "",
                tw_packed_text(pack, option->name),
                tw_packed_text(pack, TW_PACKED_AT(pack, values, option->values)[values[i]].name));
    }
    return list;
}
