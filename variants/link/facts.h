// What planning must know of a pass's shaders.
#ifndef TW_VARIANTS_LINK_FACTS_H
#define TW_VARIANTS_LINK_FACTS_H

#include "variants/link/linkage.h"

// Sets the next variant's linkage; false after the last. A list of them all would be large.
typedef bool tw_next_variant(void *context, tw_linkage *linkage);

// Over all the variants that may run in one pass.
void tw_gather_facts(tw_next_variant *next, void *context, const tw_pass_interface *interface,
                     tw_pass_facts *facts);

#endif
