// Arithmetic on sizes.
#include "compiler/model/size.h"

static uint32_t halve(uint64_t length, uint32_t times) {
    length = times < 64 ? length >> times : 0;
    return length < 1 ? 1 : length > UINT32_MAX ? UINT32_MAX : (uint32_t)length;
}

bool tw_same_size(tw_size a, tw_size b) {
    if (a.kind != b.kind || a.pixels[2] != b.pixels[2])
        return false;
    if (a.kind == TW_SIZE_PIXELS)
        return a.pixels[0] == b.pixels[0] && a.pixels[1] == b.pixels[1];
    return a.scale == b.scale && a.halvings == b.halvings && tw_same_size_rule(a.rule, b.rule) &&
           (uint64_t)a.factor.numerator * b.factor.denominator ==
               (uint64_t)b.factor.numerator * a.factor.denominator;
}

tw_size tw_mip_size(tw_size size, uint32_t mip) {
    for (int axis = size.kind == TW_SIZE_PIXELS ? 0 : 2; axis < 3; axis++)
        size.pixels[axis] = halve(size.pixels[axis], mip);
    if (size.kind == TW_SIZE_RELATIVE)
        size.halvings += mip;
    return size;
}

static tw_ratio multiply(tw_ratio a, tw_ratio b) {
    uint64_t numerator = (uint64_t)a.numerator * b.numerator;
    uint64_t denominator = (uint64_t)a.denominator * b.denominator;
    uint64_t common = numerator;
    for (uint64_t rest = denominator; rest;) {
        uint64_t next = common % rest;
        common = rest;
        rest = next;
    }
    numerator /= common;
    denominator /= common;
    // Only factors of many digits lose any here, and they err downward, by under a billionth.
    while (numerator > UINT32_MAX || denominator > UINT32_MAX) {
        numerator /= 2;
        denominator = (denominator + 1) / 2;
    }
    return (tw_ratio){numerator ? (uint32_t)numerator : 1, (uint32_t)denominator};
}

tw_size tw_scaled_size(tw_size size, const tw_sizing *sizing) {
    if (size.kind == TW_SIZE_RELATIVE && size.scale != TW_NONE)
        size.factor = multiply(size.factor, sizing->scales[size.scale]);
    return size;
}

// Rounded up, and at most what 32 bits hold.
static uint32_t times(uint64_t length, tw_ratio factor) {
    return halve((halve(length, 0) * (uint64_t)factor.numerator + factor.denominator - 1) /
                     factor.denominator,
                 0);
}

static uint32_t apply_rule(const tw_size_rule *rule, uint32_t length, int axis) {
    for (int i = 0; i < TW_MAX_ROUNDINGS && rule->roundings[i].kind; i++)
        length = times(tw_round_length(length, rule->roundings[i]), rule->roundings[i].then);
    return rule->tile[axis] ? times(length, (tw_ratio){1, rule->tile[axis]}) : length;
}

void tw_size_extent(tw_size size, const tw_sizing *sizing, uint32_t extent[3]) {
    for (int axis = 0; axis < 3; axis++)
        extent[axis] = size.pixels[axis];
    if (size.kind != TW_SIZE_RELATIVE)
        return;
    tw_ratio factor = tw_scaled_size(size, sizing).factor;
    for (int axis = 0; axis < 2; axis++) {
        const tw_size_rule *rule = size.rule;
        uint32_t length =
            times(rule && rule->planned[axis] ? rule->planned[axis] : sizing->extent[axis], factor);
        extent[axis] = halve(rule ? apply_rule(rule, length, axis) : length, size.halvings);
    }
}

uint32_t tw_mips_at(const tw_plan_resource *image, const uint32_t extent[3]) {
    uint32_t count = image->least_mips ? 1 : image->mips;
    while (count < image->mips && (extent[0] | extent[1] | extent[2]) >> count)
        count++;
    return count;
}

uint64_t tw_part_bytes(const tw_work *work, const tw_sizing *sizing, tw_part part) {
    const tw_plan_resource *resource = &work->resources.items[part.resource];
    const tw_size_rule *rule = resource->size.rule;
    if (resource->buffer_bytes && !rule)
        return resource->buffer_bytes;
    uint32_t extent[3];
    tw_size_extent(resource->size, sizing, extent);
    if (resource->buffer_bytes)
        return rule->header_bytes +
               (uint64_t)rule->unit_bytes * halve((uint64_t)extent[0] * extent[1], 0);
    uint64_t pixels = 0;
    uint32_t mips = tw_mips_at(resource, extent);
    for (uint32_t mip = part.mip; mip < part.mip + part.mip_count && mip < mips; mip++)
        pixels += (uint64_t)halve(extent[0], mip) * halve(extent[1], mip) * halve(extent[2], mip);
    return pixels * part.layer_count * resource->samples * resource->format->bytes;
}

bool tw_same_pixels(const tw_work *work, tw_part from, tw_part to) {
    const tw_plan_resource *source = &work->resources.items[from.resource];
    const tw_plan_resource *target = &work->resources.items[to.resource];
    if (source->buffer_bytes)
        return source->buffer_bytes == target->buffer_bytes &&
               (!(source->size.rule || target->size.rule) ||
                tw_same_size(source->size, target->size));
    return source->format == target->format &&
           tw_same_size(tw_mip_size(source->size, from.mip), tw_mip_size(target->size, to.mip));
}

bool tw_map_covers(tw_size map, tw_size size) {
    tw_size_rule rule = *map.rule;
    if (!rule.source && rule.planned[0])
        return size.kind == TW_SIZE_PIXELS && size.pixels[0] == rule.planned[0] &&
               size.pixels[1] == rule.planned[1];
    rule.tile[0] = rule.tile[1] = 0;
    rule.rate_map = TW_RATE_MAP_NONE;
    map.rule = rule.source || rule.roundings[0].kind ? &rule : NULL;
    return tw_same_size(map, size);
}

static const char *factor_text(tw_arena *arena, tw_ratio factor, const char *base) {
    if (factor.numerator == factor.denominator)
        return base;
    return tw_format(arena, "%g of %s", (double)factor.numerator / factor.denominator, base);
}

static const char *rounding_text(tw_arena *arena, tw_rounding rounding, const char *base) {
    const char *text =
        rounding.kind == TW_ROUND_MULTIPLE
            ? tw_format(arena, "%s rounded up to a multiple of %u", base, rounding.multiple)
            : tw_format(arena, "%s rounded %s to a power of two", base,
                        rounding.kind == TW_ROUND_POW2 ? "up" : "down");
    return factor_text(arena, rounding.then, text);
}

const char *tw_size_text(tw_arena *arena, const tw_frame *frame, tw_size size) {
    if (size.kind == TW_SIZE_PIXELS)
        return tw_format(arena, "%ux%u", size.pixels[0], size.pixels[1]);
    const char *base = size.scale == TW_NONE
                           ? "the output extent"
                           : tw_format(arena, "scale '%s'", frame->scales.items[size.scale].name);
    if (size.rule && size.rule->source)
        base = tw_format(arena, "the size given for '%s'", size.rule->source);
    else if (size.rule && size.rule->planned[0])
        base = tw_format(arena, "%ux%u", size.rule->planned[0], size.rule->planned[1]);
    base = factor_text(arena, size.factor, base);
    for (int i = 0; size.rule && i < TW_MAX_ROUNDINGS && size.rule->roundings[i].kind; i++)
        base = rounding_text(arena, size.rule->roundings[i], base);
    if (size.rule && size.rule->rate_map)
        base = tw_format(arena, "a texel for each of the device's tiles in %s", base);
    return size.halvings ? tw_format(arena, "mip %u of %s", size.halvings, base) : base;
}
