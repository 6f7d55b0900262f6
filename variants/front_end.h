// From units to unoptimised SPIR-V and its reflection, on all cores.
#ifndef TW_VARIANTS_FRONT_END_H
#define TW_VARIANTS_FRONT_END_H

#include "variants/builder.h"

// Gives each waiting unit its `parsed`: from the cache, from a unit that preprocesses alike, or
// from glslang.
void tw_run_front_end(tw_builder *builder);

// A tw_variant_check for stages that didn't compile.
const tw_failure *tw_check_compiles(tw_builder *builder, const tw_request *request,
                                    const tw_instance *instance);

// The SPIR-V, compiled again if the cache answered for it. Any thread may call it.
tw_words tw_parsed_words(tw_builder *builder, tw_arena *arena, const tw_parsed *parsed);

// A failure made in another arena, in the builder's own. The caller holds the lock.
const tw_failure *tw_keep_failure(tw_builder *builder, const tw_failure *failure);

#endif
