// The messages that profiles and descriptions share. Ids are stable.
#ifndef TW_GRAPH_MESSAGES_H
#define TW_GRAPH_MESSAGES_H

#define TW_MESSAGE_UNKNOWN_PLATFORM TW_ERROR, "unknown-platform", "unknown platform '%s'"
#define TW_MESSAGE_NEWER_VERSION     \
    TW_ERROR, "unsupported-version", \
        "this file is for version %s of the language, and this release reads version 1"
#define TW_MESSAGE_FILE_CYCLE TW_ERROR, "file-cycle", "'%s' includes itself, which makes a cycle"
#define TW_MESSAGE_OVER_LIMIT TW_ERROR, "over-limit", "this is over the limit of %d %s"
#define TW_MESSAGE_NO_TILE_MEMORY \
    TW_ERROR, "no-tile-memory", "all %u bytes of tile memory are reserved"
#define TW_MESSAGE_BAD_NAME TW_ERROR, "bad-name", "'%.80s' cannot name %s: use %s"
#define TW_MESSAGE_UNKNOWN_FORMAT TW_ERROR, "unknown-format", "unknown format '%s'"

#define TW_MESSAGE_TOO_MANY_FORMS \
    TW_ERROR, "too-many-settings", "'%s' has over %d forms, as it depends on all of: %s"
#define TW_MESSAGE_TANGLED_OPTIONS \
    TW_ERROR, "too-many-settings", "the conditions on the options are too entangled to follow"

#endif
