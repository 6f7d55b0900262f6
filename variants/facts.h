// What planning must know of a pass's shaders.
#ifndef TW_VARIANTS_FACTS_H
#define TW_VARIANTS_FACTS_H

#include "variants/builder.h"

// The requests are one pass's, compiled and with their slots.
void tw_gather_facts(tw_requests requests, const tw_pass_interface *interface,
                     tw_pass_facts *facts);

#endif
