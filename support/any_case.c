#include "support/any_case.h"

#include <stdint.h>

static int lower(unsigned char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

int tw_compare_start_any_case(const char *left, const char *right, size_t length) {
    for (size_t i = 0; i < length; i++) {
        const int difference = lower((unsigned char)left[i]) - lower((unsigned char)right[i]);
        if (difference || !left[i])
            return difference;
    }
    return 0;
}

int tw_compare_any_case(const char *left, const char *right) {
    return tw_compare_start_any_case(left, right, SIZE_MAX);
}
