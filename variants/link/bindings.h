// What a variant does with descriptors, against what its pass gives it.
#ifndef TW_VARIANTS_LINK_BINDINGS_H
#define TW_VARIANTS_LINK_BINDINGS_H

#include "variants/link/linkage.h"
#include "variants/model/options.h"

// Blocks against the sizes of the pass's buffers. It needs the interface of a scan.
const tw_link_failure *tw_check_buffer_sizes(const tw_build_context *context,
                                             const tw_linkage *linkage);

// The buffer of an indirect dispatch against its three counts. False after an error.
bool tw_check_indirect_size(const tw_build_context *context, const tw_frame *frame,
                            const tw_pass *pass);

// Subpass inputs that the shader declares itself against the plan's. It needs the fragment module.
const tw_link_failure *tw_check_subpass_inputs(const tw_build_context *context,
                                               const tw_linkage *linkage);

#endif
