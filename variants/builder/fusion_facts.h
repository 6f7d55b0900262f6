// What the compiler must know of a pass's shader before it fuses the pass with another.
#ifndef TW_VARIANTS_BUILDER_FUSION_FACTS_H
#define TW_VARIANTS_BUILDER_FUSION_FACTS_H

#include "variants/builder/request.h"

// `requests` are the pass's one shader, and then its alternatives for other formats. It sets
// `fusion`, and `strays` for each binding.
void tw_find_fusion_facts(tw_workers *workers, const tw_pass *pass, tw_requests requests,
                          tw_pass_facts *facts);

#endif
