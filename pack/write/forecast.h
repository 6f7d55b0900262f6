// What the compiler foresaw of early depth and compression, for `tilewright audit`.
#ifndef TW_PACK_WRITE_FORECAST_H
#define TW_PACK_WRITE_FORECAST_H

#include "compiler/model/plan.h"

#include <jansson.h>

// The notes' `adreno`, which docs/pack-format.md describes.
json_t *tw_describe_forecast(tw_arena *arena, const tw_program *program);

#endif
