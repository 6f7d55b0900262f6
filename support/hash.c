#include "support/hash.h"

#include <string.h>
#include <xxhash.h>

tw_hash tw_hash_bytes(const void *bytes, size_t size) {
    XXH128_hash_t hash = XXH3_128bits(bytes, size);
    return (tw_hash){hash.low64, hash.high64};
}

tw_hash tw_hash_string(const char *text) {
    return tw_hash_bytes(text, strlen(text));
}

bool tw_same_hash(tw_hash a, tw_hash b) {
    return a.low == b.low && a.high == b.high;
}

void tw_mix_hash(tw_hash *key, tw_hash field) {
    tw_hash both[] = {*key, field};
    *key = tw_hash_bytes(both, sizeof both);
}

void tw_mix_bytes(tw_hash *key, const void *bytes, size_t size) {
    tw_mix_hash(key, tw_hash_bytes(bytes, size));
}

void tw_mix_string(tw_hash *key, const char *text) {
    tw_mix_hash(key, text ? tw_hash_string(text) : (tw_hash){0});
}

void tw_mix_number(tw_hash *key, uint64_t number) {
    tw_mix_hash(key, (tw_hash){number, 0});
}
