// Making modules of compiled stages. Fragment stages go first, because what they still read after
// optimisation decides what the vertex stages must write.
#ifndef TW_VARIANTS_LINK_H
#define TW_VARIANTS_LINK_H

#include "variants/builder.h"

// Gives every stage of every requested variant its finished job. False after an error.
bool tw_link(tw_builder *builder);

// Whether a fragment output reaches the module.
bool tw_keeps_output(const tw_request *request, const tw_instance *instance,
                     const tw_global *output);

#endif
