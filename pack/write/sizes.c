// Packs sizes and their rules. Fields that play no part are 1 or none.
#include "pack/write/sizes.h"

_Static_assert((int)TW_ROUND_MULTIPLE == TW_PACKED_ROUND_MULTIPLE &&
                   (int)TW_ROUND_POW2 == TW_PACKED_ROUND_POW2 &&
                   (int)TW_ROUND_POW2_DOWN == TW_PACKED_ROUND_POW2_DOWN &&
                   TW_MAX_ROUNDINGS == TW_PACKED_MAX_ROUNDINGS,
               "");

static uint32_t at_least_one(uint32_t number) {
    return number ? number : 1;
}

static tw_packed_ratio pack_ratio(tw_ratio ratio) {
    return (tw_packed_ratio){at_least_one(ratio.numerator), at_least_one(ratio.denominator)};
}

static uint32_t put_rule(tw_tables *tables, tw_strings resource_names, const tw_size_rule *rule) {
    tw_packed_size_rule record = {
        .source = rule->source ? tw_index_by_id(resource_names, rule->source) : TW_PACKED_NONE,
        .planned = {rule->planned[0], rule->planned[1]},
        .follows_depth = rule->follows_depth,
        .tile = {at_least_one(rule->tile[0]), at_least_one(rule->tile[1])},
        .unit_bytes = rule->unit_bytes,
        .header_bytes = rule->header_bytes,
        .rate_map = rule->rate_map,
    };
    for (uint32_t i = 0; i < TW_MAX_ROUNDINGS; i++) {
        const tw_rounding *rounding = &rule->roundings[i];
        record.roundings[i] = (tw_packed_rounding){rounding->kind, at_least_one(rounding->multiple),
                                                   pack_ratio(rounding->then)};
    }
    tables->features |= TW_PACKED_RULED_SIZES | (rule->rate_map ? TW_PACKED_RATE_MAPS : 0);
    return tw_put_shared(tables, TW_PACKED_SIZE_RULES, &record, 1).first;
}

tw_packed_size tw_put_size(tw_tables *tables, tw_strings resource_names, tw_size size) {
    tw_packed_size packed = {.factor = {1, 1},
                             .scale = TW_PACKED_NONE,
                             .pixels = {1, 1, at_least_one(size.pixels[2])},
                             .halvings = size.halvings};
    if (size.kind == TW_SIZE_RELATIVE) {
        packed.relative =
            size.rule ? TW_PACKED_FIRST_RULE + put_rule(tables, resource_names, size.rule) : 1;
        packed.factor = pack_ratio(size.factor);
        packed.scale = size.scale;
    } else {
        packed.pixels[0] = at_least_one(size.pixels[0]);
        packed.pixels[1] = at_least_one(size.pixels[1]);
    }
    return packed;
}
