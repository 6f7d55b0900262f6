// What `report` says of the code itself. Each adds fields to the JSON of tw_report_model.
#ifndef TW_TOOLS_REGISTERS_FIGURES_H
#define TW_TOOLS_REGISTERS_FIGURES_H

#include "pack/reader.h"
#include "support/diagnostics.h"

#include <jansson.h>

// Gives each variant its `counts`, by stage.
void tw_add_counts(tw_arena *arena, tw_diagnostics *diagnostics, const tw_packed *pack,
                   json_t *report);

// Gives `registers` to the report and to each shader, keyword and variant, `unroll` to the shaders
// that have it, and `used` to the budgets on that GPU. False if the target's compiler can't be
// opened.
bool tw_add_registers(tw_arena *arena, tw_diagnostics *diagnostics, const tw_packed *pack,
                      const char *target, json_t *report);

#endif
