// Copying names, and splitting lists of them.
#include "scene/base/text.h"

#include <string.h>

char *tw_scene_copy_text(const tw_rt_host *host, const char *text, size_t length) {
    char *copy = tw_rt_allocate(host, length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

const char *tw_scene_next_word(const char **cursor, size_t *length) {
    const char *word = *cursor + strspn(*cursor, " ,");
    *length = strcspn(word, " ,");
    *cursor = word + *length;
    return *length ? word : NULL;
}
