#include "runtime/base/options.h"

#include "runtime/base/setting_list.h"

#include <stdio.h>

void tw_rt_write_plan_key(const tw_packed *pack, const uint32_t *values, uint32_t *key) {
    for (uint32_t i = 0; i < pack->selectors.count; i++)
        key[i] = tw_packed_decide(pack, pack->selectors.items[i].plan, values);
}

tw_result tw_rt_check_rules(const tw_rt_host *listener, const tw_packed *pack,
                            const uint32_t *values) {
    const uint32_t rule = tw_packed_broken_rule(pack, values);
    if (rule == TW_PACKED_NONE)
        return TW_RESULT_OK;
    return tw_rt_fail(listener, TW_RT_BROKEN_RULE,
                      tw_packed_text(pack, pack->rules.items[rule].text));
}

void tw_rt_carry_setting(const tw_pack *pack, uint32_t *values, const tw_packed *old,
                         const uint32_t *old_values) {
    const tw_packed *tables = &pack->tables;
    for (uint32_t i = 0; i < tables->options.count; i++)
        values[i] = 0;
    for (uint32_t i = 0; i < old->options.count; i++) {
        const tw_packed_option *was = &old->options.items[i];
        const uint32_t option = tw_rt_index_of(pack, TW_ID_OPTION, was->id);
        if (option == TW_PACKED_NONE)
            continue;
        const uint32_t id = TW_PACKED_AT(old, values, was->values)[old_values[i]].id;
        const uint32_t value =
            tw_packed_find_value(tables, tables->options.items[option].values, id);
        values[option] = value == TW_PACKED_NONE ? 0 : value;
    }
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
