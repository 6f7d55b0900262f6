// What `tilewright run` was asked to do.
#ifndef TW_TOOLS_RUN_SETTINGS_H
#define TW_TOOLS_RUN_SETTINGS_H

#include "graph/format.h"
#include "support/arena.h"

#include <tilewright/tilewright.h>

// Whether --format takes it.
static inline bool tw_suits_screen(const tw_format_info *format) {
    return format->channels && format->encoding != TW_UINT && format->encoding != TW_SINT;
}

// A flag's NAME=VALUE@FRAME.
typedef struct tw_run_setting {
    const char *name, *value;
    uint32_t frame; // or TW_NONE
} tw_run_setting;
typedef TW_LIST(tw_run_setting) tw_run_setting_list;

typedef struct tw_run_resize {
    uint32_t frame, extent[2];
} tw_run_resize;

typedef struct tw_run_settings {
    const char *pack, *scene, *picture, *dump, *device;
    uint32_t extent[2]; // zeros for the pack's
    TW_LIST(tw_run_resize) resizes;
    uint32_t frames; // 0, in a window, runs until it is closed
    uint32_t supersampling;
    uint32_t quarter_turns; // of the screen, clockwise
    VkFormat format;        // the screen's; undefined for the pack's
    bool validate, poison, statistics, async_queue;
    tw_strings prepared; // settings, in the runtime's words
    tw_backend backend;
    tw_run_setting_list options, scales, sizes, skips, turns, saves;
    tw_run_setting_list areas, clears, dispatches;
} tw_run_settings;

#endif
