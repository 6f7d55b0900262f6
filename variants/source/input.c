#include "variants/source/input.h"

#include <string.h>

bool tw_input_mentions(const tw_stage_input *input, const char *name) {
    size_t length = strlen(name);
    // A name made by pasting starts with one that is written out.
    for (size_t start = input->pastes ? 1 : length; start <= length; start++) {
        tw_hash key = tw_hash_bytes(name, start);
        if (tw_table_find(&input->tree->names, key) || tw_table_find(&input->names_in_macros, key))
            return true;
    }
    return input->tree->irregular;
}
