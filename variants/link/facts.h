// What planning must know of a pass's shaders.
#ifndef TW_VARIANTS_LINK_FACTS_H
#define TW_VARIANTS_LINK_FACTS_H

#include "variants/link/linkage.h"

// `variants` are all that may run in one pass.
void tw_gather_facts(const tw_linkage *variants, uint32_t count, const tw_pass_interface *interface,
                     tw_pass_facts *facts);

#endif
