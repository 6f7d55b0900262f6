#include "support/suggest.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

#define MAX_LENGTH 64

static bool alike(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

// Edits that turn `a` into `b`, ignoring case; swapping two neighbours is one edit.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t rows[3][MAX_LENGTH + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        size_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            if (!i || !j) {
                row[j] = i + j;
                continue;
            }
            row[j] =
                least(least(above[j], row[j - 1]) + 1, above[j - 1] + !alike(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                row[j] = least(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

void tw_suggest(tw_suggestion *suggestion, const char *candidate) {
    size_t length = strlen(suggestion->unknown), other = strlen(candidate);
    size_t allowed = (length + 2) / 3;
    if (length > MAX_LENGTH || other > MAX_LENGTH || other > length + allowed ||
        length > other + allowed)
        return;
    size_t distance = edit_distance(suggestion->unknown, length, candidate, other);
    if (distance <= allowed && distance < length &&
        (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

const char *tw_suggestion_hint(tw_arena *arena, const tw_suggestion *suggestion) {
    return suggestion->best ? tw_format(arena, "did you mean '%s'?", suggestion->best) : NULL;
}
