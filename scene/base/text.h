// Strings.
#ifndef TW_SCENE_BASE_TEXT_H
#define TW_SCENE_BASE_TEXT_H

#include "scene/base/common.h"

char *tw_scene_copy_text(const tw_rt_host *host, const char *text, size_t length);

// The next word of a list that spaces or commas separate; NULL at its end.
const char *tw_scene_next_word(const char **cursor, size_t *length);

#endif
