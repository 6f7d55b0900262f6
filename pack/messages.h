// The messages of pack/. Ids are stable.
#ifndef TW_PACK_MESSAGES_H
#define TW_PACK_MESSAGES_H

#define TW_MESSAGE_ID_COLLISION \
    TW_ERROR, "id-collision", "'%s' and '%s' have the same id; rename either"
#define TW_MESSAGE_PACK_LIMIT TW_ERROR, "pack-limit", "the result is past what a pack can hold: %s"
#define TW_MESSAGE_BAD_PACK TW_ERROR, "bad-pack", "%s"
#define TW_MESSAGE_BAD_USAGE_FILE TW_ERROR, "bad-usage-file", "%s"
#define TW_MESSAGE_STALE_PASS \
    TW_WARNING, "stale-usage", "the description has no pass '%s' that lists shader '%s'"
#define TW_MESSAGE_NOT_IN_PACK TW_ERROR, "not-in-pack", "%s has no %s '%s'"
#define TW_MESSAGE_VARIANT_MISSING TW_ERROR, "variant-missing", "%s"
#define TW_MESSAGE_INPUT_CHANGING \
    TW_ERROR, "input-changing", "'%s' changed during each of %d builds in a row"
#define TW_MESSAGE_NO_STRUCT                                                               \
    TW_NOTE, "no-struct",                                                                  \
        "the header has no struct for the block '%s' of shader '%s', since its stages or " \
        "variants lay it out differently"
#define TW_MESSAGE_DEPFILE_PATH \
    TW_ERROR, "depfile-path", "a depfile cannot name '%s', which has a line break"
#define TW_MESSAGE_PACK_GREW \
    TW_ERROR, "pack-grew", "%s of %s grew from %lld to %lld, which is more than %g%%"

#endif
