// The front end for SPIR-V that is compiled already.
#ifndef TW_VARIANTS_SOURCE_READY_H
#define TW_VARIANTS_SOURCE_READY_H

#include "variants/source/front_end.h"

extern const tw_front_end tw_ready_front_end;

// A file's bytes as words in this machine's order. None unless they start as SPIR-V does.
tw_words tw_words_of_file(void *bytes, size_t size);

#endif
