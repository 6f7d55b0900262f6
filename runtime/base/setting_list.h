// Lists of NAME=VALUE, as options and keywords are given.
#ifndef TW_RUNTIME_BASE_SETTING_LIST_H
#define TW_RUNTIME_BASE_SETTING_LIST_H

#include "runtime/base/host.h"

// One NAME=VALUE of a list that spaces or commas divide. A NAME alone has the value "1".
typedef struct tw_rt_setting {
    char name[256], value[256];
    bool malformed;
} tw_rt_setting;

// Moves `*text`, which may be NULL, past a setting. False at the end, or if it is malformed.
bool tw_rt_next_setting(const char **text, tw_rt_setting *setting);

#endif
