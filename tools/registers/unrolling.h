// What each entry of a shader's `unroll` gains or costs, against leaving its loops as loops.
#ifndef TW_TOOLS_REGISTERS_UNROLLING_H
#define TW_TOOLS_REGISTERS_UNROLLING_H

#include "tools/registers/survey.h"

#include <jansson.h>

// The variants to measure beside the pack's own. The pack's notes name their modules.
tw_substitutes tw_find_rolled_variants(tw_arena *arena, tw_diagnostics *diagnostics,
                                       const tw_packed *pack);

// Gives `unroll` to each of the report's shaders that has the key. The survey measured `rolled`.
void tw_add_unrolling(tw_arena *arena, const tw_packed *pack, tw_substitutes rolled,
                      const tw_register_survey *survey, json_t *report);

#endif
