// What a value becomes in an image.
#ifndef TW_GRAPH_TEXEL_H
#define TW_GRAPH_TEXEL_H

#include "graph/format.h"

// What a shader reads from a channel that was filled with `value`, which is in the format's range.
double tw_round_to_format(const tw_format_info *format, uint32_t channel, double value);

#endif
