// The names under a shader's `unroll`, against the arrays of its variants.
#ifndef TW_VARIANTS_BUILDER_UNROLL_NAMES_H
#define TW_VARIANTS_BUILDER_UNROLL_NAMES_H

#include "variants/builder/request.h"

// False, after reporting them, if some match an array in none of the compiled requests.
bool tw_check_unroll_names(const tw_build_context *context, tw_requests requests);

#endif
