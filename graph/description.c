// Finds options, their values and what depends on them.
#include "graph/description.h"

#include "support/any_case.h"
#include "support/yaml_values.h"

#include <string.h>

uint32_t tw_find_option(const tw_description *description, const char *name) {
    for (uint32_t i = 0; i < description->options.count; i++)
        if (!strcmp(description->options.items[i].name, name))
            return i;
    return TW_NONE;
}

uint32_t tw_find_option_value(const tw_option *option, const char *value) {
    for (uint32_t i = 0; i < option->values.count; i++)
        if (!tw_compare_any_case(option->values.items[i], value))
            return i;
    double wanted = 0, number = 0;
    for (uint32_t i = 0; i < option->values.count; i++)
        if (tw_parse_numeric(value, &wanted) &&
            tw_parse_numeric(option->values.items[i], &number) && wanted == number)
            return i;
    return TW_NONE;
}

tw_hash tw_entry_key(tw_entry_kind kind, const char *name) {
    tw_hash key = tw_hash_string(name);
    tw_mix_number(&key, kind);
    return key;
}

tw_diagram_list tw_conditions_of(const tw_description *description, tw_entry_kind kind,
                                 const char *name) {
    const tw_diagram_list *found =
        tw_table_find(&description->conditions, tw_entry_key(kind, name));
    return found ? *found : (tw_diagram_list){0};
}

const tw_frame *tw_frame_for(tw_arena *arena, tw_diagnostics *diagnostics,
                             const tw_description *description, const uint32_t *setting) {
    uint32_t number = tw_diagram_at(description->diagrams, description->frame_of_setting, setting);
    return number ? &description->frames.items[number - 1]
                  : description->read_frame(description->read_context, arena, diagnostics, setting);
}
