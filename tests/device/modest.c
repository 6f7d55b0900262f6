#include "tests/device/modest.h"

#include "tests/testing.h"

#include <stdlib.h>

// Loaders before 1.3.207 know only the second.
static const char *const lists[] = {"VK_DRIVER_FILES", "VK_ICD_FILENAMES"};

void test_use_device(const char *name) {
    static const char *usual[TW_COUNT(lists)];
    static bool saved;
    for (size_t i = 0; i < TW_COUNT(lists); i++) {
        const char *list = getenv(lists[i]);
        if (!saved && list)
            usual[i] = tw_format(test_arena(), "%s", list);
        list = name ? TW_MODEST_DRIVER : usual[i];
        if (list)
            setenv(lists[i], list, true);
        else
            unsetenv(lists[i]);
    }
    saved = true;
    if (name) {
        setenv("TILEWRIGHT_MODEST_DEVICE", name, true);
        unsetenv("TILEWRIGHT_DEVICE");
    }
}
