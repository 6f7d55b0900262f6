// What a variant does with descriptors, against what its pass gives it. The two that take
// an instance are tw_variant_check functions.
#ifndef TW_VARIANTS_BINDINGS_H
#define TW_VARIANTS_BINDINGS_H

#include "variants/builder.h"

// Blocks against the sizes of the pass's buffers. It needs the interface of a scan.
const tw_failure *tw_check_buffer_sizes(tw_builder *builder, const tw_request *request,
                                        const tw_instance *instance);

// The buffer of an indirect dispatch against its three counts. False after an error.
bool tw_check_indirect_size(tw_builder *builder, const tw_frame *frame, const tw_pass *pass);

// Subpass inputs that the shader declares itself against the plan's. It needs the fragment module.
const tw_failure *tw_check_subpass_inputs(tw_builder *builder, const tw_request *request,
                                          const tw_instance *instance);

#endif
