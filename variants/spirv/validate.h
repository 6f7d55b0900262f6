// SPIRV-Tools' validator.
#ifndef TW_VARIANTS_SPIRV_VALIDATE_H
#define TW_VARIANTS_SPIRV_VALIDATE_H

#include "variants/spirv/module.h"

// The earliest that takes a module of this version, from 1.1 on.
uint32_t tw_vulkan_version_for(tw_words words);

// NULL if the words are valid for that Vulkan; else the first line of its complaint.
const char *tw_validate(tw_arena *arena, tw_words words);

#endif
