// The values that a channel of a resource can be given.
#include "graph/range.h"

#include <float.h>
#include <math.h>

tw_channel_range tw_range_of_channel(const tw_need *need, uint32_t channel) {
    uint32_t bits = channel == 3 && need->alpha_bits ? need->alpha_bits : need->bits;
    tw_channel_range range = {0, 1};
    if (need->encoding == TW_UINT || need->encoding == TW_SINT)
        range.most = ldexp(1, (int)bits - (need->encoding == TW_SINT)) - 1;
    else if (need->encoding == TW_FLOAT || need->encoding == TW_UFLOAT)
        range.most = bits > 10 ? FLT_MAX : 65536 - ldexp(1, 15 - (int)bits);
    if (need->encoding == TW_SNORM || need->encoding == TW_FLOAT || need->encoding == TW_SINT)
        range.least = -range.most - (need->encoding == TW_SINT);
    return range;
}

bool tw_clamps_its_clear(const tw_resource *resource) {
    const tw_need *need = &resource->need;
    return !resource->bytes && !need->pinned && resource->imported != TW_IMPORT_PRESENT &&
           (need->encoding == TW_SNORM || need->encoding == TW_UFLOAT ||
            (need->encoding == TW_UNORM && (need->bits > 8 || need->alpha_bits > 8)));
}
