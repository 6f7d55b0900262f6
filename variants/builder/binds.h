// That each name under `binds` is something in the pass's shaders.
#ifndef TW_VARIANTS_BUILDER_BINDS_H
#define TW_VARIANTS_BUILDER_BINDS_H

#include "variants/builder/request.h"

// `requests` are one pass's, and have compiled. False after an error.
bool tw_check_binds(const tw_build_context *context, tw_requests requests,
                    const tw_pass_interface *interface);

#endif
