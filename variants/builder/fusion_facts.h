// What the compiler must know of a fullscreen pass's shader before it fuses the pass with another.
#ifndef TW_VARIANTS_BUILDER_FUSION_FACTS_H
#define TW_VARIANTS_BUILDER_FUSION_FACTS_H

#include "variants/builder/request.h"

// `requests` are the pass's one shader, and then its alternatives for other formats.
tw_fusion_facts tw_find_fusion_facts(tw_workers *workers, const tw_pass *pass,
                                     tw_requests requests);

#endif
