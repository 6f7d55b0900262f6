// Finds options and their values by name.
#include "graph/description.h"

#include "support/yaml_values.h"

#include <string.h>
#include <strings.h>

uint32_t tw_find_option(const tw_description *description, const char *name) {
    for (uint32_t i = 0; i < description->options.count; i++)
        if (!strcmp(description->options.items[i].name, name))
            return i;
    return TW_NONE;
}

uint32_t tw_find_option_value(const tw_option *option, const char *value) {
    for (uint32_t i = 0; i < option->values.count; i++)
        if (!strcasecmp(option->values.items[i], value))
            return i;
    double wanted = 0, number = 0;
    for (uint32_t i = 0; i < option->values.count; i++)
        if (tw_parse_numeric(value, &wanted) &&
            tw_parse_numeric(option->values.items[i], &number) && wanted == number)
            return i;
    return TW_NONE;
}
