// The messages of pack/. Ids are stable.
#ifndef TW_PACK_MESSAGES_H
#define TW_PACK_MESSAGES_H

#define TW_MESSAGE_ID_COLLISION \
    TW_ERROR, "id-collision", "'%s' and '%s' have the same id; rename either"
#define TW_MESSAGE_PACK_LIMIT TW_ERROR, "pack-limit", "the result is past what a pack can hold: %s"
#define TW_MESSAGE_BAD_PACK TW_ERROR, "bad-pack", "%s"
#define TW_MESSAGE_BAD_USAGE_FILE TW_ERROR, "bad-usage-file", "%s"
#define TW_MESSAGE_NOT_IN_PACK TW_ERROR, "not-in-pack", "%s has no %s '%s'"
#define TW_MESSAGE_VARIANT_MISSING TW_ERROR, "variant-missing", "%s"
#define TW_MESSAGE_OUTPUT_CLASH \
    TW_ERROR, "output-clash", "writing '%s' would replace '%s', which this command also %s"
#define TW_MESSAGE_DEPFILE_PATH \
    TW_ERROR, "depfile-path", "a depfile cannot name '%s', which has a line break"
#define TW_MESSAGE_PACK_GREW \
    TW_ERROR, "pack-grew", "%s of %s grew from %lld to %lld, which is more than %g%%"

#endif
