#include "variants/model/keywords.h"

#include <stdlib.h>

uint32_t tw_constant_bits(tw_keyword_kind kind, const char *value) {
    // A named value's number comes from its name, so that it is the same whatever overrides strip.
    if (kind == TW_KEYWORD_NAMED)
        return (uint32_t)tw_hash_string(value).low & INT32_MAX;
    return (uint32_t)strtoll(value, NULL, 10);
}

void tw_mix_defines(tw_hash *key, tw_defines defines) {
    tw_mix_number(key, defines.count);
    for (uint32_t i = 0; i < defines.count; i++) {
        tw_mix_string(key, defines.items[i].name);
        tw_mix_string(key, defines.items[i].value);
    }
}

void tw_mix_binding(tw_hash *key, const tw_binding *binding) {
    uint32_t fields[] = {binding->kind,
                         binding->readable,
                         binding->writable,
                         binding->format ? binding->format->format : 0,
                         binding->view_type,
                         binding->samples,
                         binding->sampler.compare,
                         binding->input_index,
                         binding->was_sampled,
                         binding->may_be_texel};
    tw_mix_string(key, binding->identifier);
    tw_mix_string(key, binding->binds);
    tw_mix_bytes(key, fields, sizeof fields);
    tw_mix_bytes(key, &binding->constant, sizeof binding->constant);
    tw_mix_bytes(key, &binding->rules, sizeof binding->rules);
}
