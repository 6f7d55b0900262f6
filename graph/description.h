// A description, read for one platform: a frame for each distinct setting of its options.
#ifndef TW_GRAPH_DESCRIPTION_H
#define TW_GRAPH_DESCRIPTION_H

#include "graph/frame.h"
#include "graph/platform.h"

typedef struct tw_option {
    const char *name;
    tw_location at;
    tw_strings values; // the first is the default; booleans are "true" and "false"
    // A setting's number is the sum of each option's value index times its stride. An option that
    // changes nothing has stride 0.
    uint32_t stride;
} tw_option;

typedef struct tw_description {
    const char *path;
    const tw_platform *platform;
    TW_LIST(tw_option) options;
    TW_LIST(tw_frame) frames;    // at least one; the first is for the defaults
    tw_indices frame_of_setting; // by setting number
} tw_description;

// The index of an option, or TW_NONE.
uint32_t tw_find_option(const tw_description *description, const char *name);

// The index of one of the option's values, or TW_NONE.
uint32_t tw_find_option_value(const tw_option *option, const char *value);

#endif
