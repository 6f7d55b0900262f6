// Each variant against its pass and its platform. These are tw_variant_check functions.
#ifndef TW_VARIANTS_CHECKS_H
#define TW_VARIANTS_CHECKS_H

#include "variants/builder.h"

// Outputs and bindings against the pass. It needs the slots.
const tw_failure *tw_check_against_pass(tw_builder *builder, const tw_request *request,
                                        const tw_instance *instance);

// The fragment stage's inputs against the vertex stage's outputs. It needs the fragment module.
const tw_failure *tw_check_varyings(tw_builder *builder, const tw_request *request,
                                    const tw_instance *instance);

// Whether a descriptor is in the pass's own set.
bool tw_is_in_pass_set(const tw_request *request, const tw_global *global);

// Whether a vertex output has a location of a fragment input.
bool tw_varyings_overlap(const tw_request *request, const tw_global *output,
                         const tw_global *input);

// Whether a global of this kind is still in a stage's module.
bool tw_is_live(const tw_instance *instance, tw_stage stage, const tw_global *global,
                tw_global_kind kind);

#endif
