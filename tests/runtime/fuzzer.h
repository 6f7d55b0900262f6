#ifndef TW_TESTS_RUNTIME_FUZZER_H
#define TW_TESTS_RUNTIME_FUZZER_H

#include <tilewright/tilewright.h>

// Opens a pack, asks it everything and records frames of each option value on the fake driver, on
// both back ends. It gives the result of opening, and aborts if a Vulkan object leaks.
tw_result play_pack(const void *bytes, size_t size);

#endif
