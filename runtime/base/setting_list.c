// Parsing lists of NAME=VALUE.
#include "runtime/base/setting_list.h"

#include <string.h>

// Copies up to the next of `ends`. False if that is nothing, or too much.
static bool take_word(const char **text, const char *ends, char *word, size_t capacity) {
    const size_t length = strcspn(*text, ends);
    if (length == 0 || length >= capacity)
        return false;
    memcpy(word, *text, length);
    word[length] = '\0';
    *text += length;
    return true;
}

#define SEPARATORS " ,\t\r\n"

bool tw_rt_next_setting(const char **text, tw_rt_setting *setting) {
    setting->malformed = false;
    if (!*text)
        return false;
    *text += strspn(*text, SEPARATORS);
    if (!**text)
        return false;
    memcpy(setting->value, "1", sizeof "1");
    bool whole = take_word(text, SEPARATORS "=", setting->name, sizeof setting->name);
    if (whole && **text == '=') {
        ++*text;
        whole = take_word(text, SEPARATORS, setting->value, sizeof setting->value);
    }
    setting->malformed = !whole;
    return whole;
}
