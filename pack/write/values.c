#include "pack/write/values.h"

#include "graph/range.h"

#include <float.h>
#include <math.h>
#include <string.h>

// Signed numbers keep their bits.
static uint32_t integer_bits(double number) {
    return number >= INT32_MIN && number <= UINT32_MAX ? (uint32_t)(int64_t)number : 0;
}

tw_packed_clear tw_pack_value(const tw_format_info *format, tw_value value) {
    tw_packed_clear clear = {0};
    for (uint32_t i = 0; i < 4; i++) {
        bool integer =
            !format ||
            (format->channels ? format->encoding == TW_UINT || format->encoding == TW_SINT : i > 0);
        float real = (float)value.channels[i];
        if (integer)
            clear.words[i] = integer_bits(value.channels[i]);
        else
            memcpy(&clear.words[i], &real, sizeof real);
    }
    return clear;
}

static tw_packed_clear_kind kind_of(const tw_resource *resource) {
    const tw_need *need = &resource->need;
    if (resource->bytes)
        return TW_PACKED_CLEAR_UINT;
    if (need->depth_bits || need->stencil)
        return TW_PACKED_CLEAR_DEPTH;
    return need->encoding == TW_UINT   ? TW_PACKED_CLEAR_UINT
           : need->encoding == TW_SINT ? TW_PACKED_CLEAR_SINT
                                       : TW_PACKED_CLEAR_FLOAT;
}

static tw_channel_range range_of(const tw_resource *resource, tw_packed_clear_kind kind,
                                 uint32_t channel) {
    static const tw_channel_range widest[] = {[TW_PACKED_CLEAR_FLOAT] = {-FLT_MAX, FLT_MAX},
                                              [TW_PACKED_CLEAR_UINT] = {0, UINT32_MAX},
                                              [TW_PACKED_CLEAR_SINT] = {INT32_MIN, INT32_MAX}};
    if (kind == TW_PACKED_CLEAR_DEPTH)
        return (tw_channel_range){0, 0};
    if (resource->bytes || channel >= resource->need.channels ||
        (kind == TW_PACKED_CLEAR_FLOAT && !tw_clamps_its_clear(resource)))
        return widest[kind];
    tw_channel_range range = tw_range_of_channel(&resource->need, channel);
    return (tw_channel_range){fmax(range.least, widest[kind].least),
                              fmin(range.most, widest[kind].most)};
}

static uint32_t word_of(tw_packed_clear_kind kind, double number) {
    if (kind != TW_PACKED_CLEAR_FLOAT)
        return (uint32_t)(int64_t)number;
    float real = (float)number;
    uint32_t word;
    memcpy(&word, &real, sizeof word);
    return word;
}

uint32_t tw_put_clear_source(tw_tables *tables, uint32_t name, const tw_resource *resource) {
    tw_packed_clear_source record = {name, kind_of(resource)};
    for (uint32_t i = 0; i < 4; i++) {
        tw_channel_range range = range_of(resource, record.kind, i);
        record.least.words[i] = word_of(record.kind, range.least);
        record.most.words[i] = word_of(record.kind, range.most);
    }
    return tw_put_shared(tables, TW_PACKED_CLEAR_SOURCES, &record, 1).first + 1;
}
