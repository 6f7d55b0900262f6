// The messages of variants/builder/. Ids are stable.
#ifndef TW_VARIANTS_BUILDER_MESSAGES_H
#define TW_VARIANTS_BUILDER_MESSAGES_H

#define TW_MESSAGE_NO_CACHE TW_WARNING, "no-cache", "building without a cache: cannot make '%s': %s"
#define TW_MESSAGE_SHARD_CACHE TW_ERROR, "no-cache", "a shard needs its cache: cannot make '%s': %s"
#define TW_MESSAGE_UNREAD_CACHE TW_WARNING, "no-cache", "building without the cache '%s': %s"
#define TW_MESSAGE_NOTHING_TO_BIND \
    TW_ERROR, "nothing-to-bind", "no shader of pass '%s' declares a resource '%s'"
#define TW_MESSAGE_NOT_OPTIMISED TW_WARNING, "not-optimised", "this stage is not optimised: %s"
#define TW_MESSAGE_NOT_FUSED TW_ERROR, "not-fused", "this pass's shader could not be fused: %s"
#define TW_HINT_NOT_FUSED "this is a bug in Tilewright; `merge: false` in the pass avoids it"
#define TW_MESSAGE_CONSTANT_ID_CONFLICT \
    TW_ERROR, "constant-id-conflict",   \
        "keyword '%s' is specialization constant %u in one module and %u in another"
#define TW_MESSAGE_CONSTANT_TYPE_CONFLICT \
    TW_ERROR, "constant-type-conflict",   \
        "keyword '%s' is a float constant in one module, and not in another"
#define TW_MESSAGE_CONSTANT_ID_SHARED \
    TW_ERROR, "constant-id-shared", "keywords '%s' and '%s' are both specialization constant %u"
#define TW_MESSAGE_UNUSED_ADDITION \
    TW_ERROR, "unknown-keyword", "'%s' is not %s, and none of the shader's files mentions it"
#define TW_MESSAGE_MISSING_STAGE \
    TW_ERROR, "missing-stage", "pass '%s' needs a %s stage, and shader '%s' has none"

#endif
