// Keywords and values that an override adds, against the shader's files.
#ifndef TW_VARIANTS_BUILDER_ADDITIONS_H
#define TW_VARIANTS_BUILDER_ADDITIONS_H

#include "variants/select/select.h"
#include "variants/source/source.h"

// One that changes nothing is a misspelling of another. False after reporting those.
bool tw_check_additions(const tw_build_context *context, tw_front_ends *front_ends,
                        const tw_selection *selection);

#endif
