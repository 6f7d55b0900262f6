// Keywords and macros as numbers.
#ifndef TW_VARIANTS_MODEL_KEYWORDS_H
#define TW_VARIANTS_MODEL_KEYWORDS_H

#include "graph/interface.h"
#include "support/hash.h"

// The 32 bits of a specialization keyword's value.
uint32_t tw_constant_bits(tw_keyword_kind kind, const char *value);

void tw_mix_defines(tw_hash *key, tw_defines defines);

// All of it that a module may depend on.
void tw_mix_binding(tw_hash *key, const tw_binding *binding);

#endif
