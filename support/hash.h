// Keys that stand for content.
#ifndef TW_SUPPORT_HASH_H
#define TW_SUPPORT_HASH_H

#include "support/arena.h"

#include <stdbool.h>

// 128 bits of XXH3: equal keys are taken to mean equal content.
typedef struct tw_hash {
    uint64_t low, high;
} tw_hash;

typedef TW_LIST(tw_hash) tw_hashes;

tw_hash tw_hash_bytes(const void *bytes, size_t size);
tw_hash tw_hash_string(const char *text);
bool tw_same_hash(tw_hash a, tw_hash b);

// Each folds one more field into a key. Fields never run together.
void tw_mix_hash(tw_hash *key, tw_hash field);
void tw_mix_bytes(tw_hash *key, const void *bytes, size_t size);
void tw_mix_string(tw_hash *key, const char *text); // or NULL
void tw_mix_number(tw_hash *key, uint64_t number);

#endif
