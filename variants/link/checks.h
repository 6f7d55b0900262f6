// A variant's outputs and descriptor sets against its pass.
#ifndef TW_VARIANTS_LINK_CHECKS_H
#define TW_VARIANTS_LINK_CHECKS_H

#include "variants/link/linkage.h"
#include "variants/model/options.h"

// The first fault, or NULL.
const tw_link_failure *tw_check_against_pass(const tw_build_context *context,
                                             const tw_linkage *linkage);

#endif
