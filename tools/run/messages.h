// The messages of `tilewright run`. Ids are stable. The runtime's go by tw_result_name.
#ifndef TW_TOOLS_RUN_MESSAGES_H
#define TW_TOOLS_RUN_MESSAGES_H

#define TW_MESSAGE_CANNOT_SIZE TW_ERROR, "cannot-size", "--size can't make '%s' %s: %s"
#define TW_MESSAGE_NO_FRAME TW_ERROR, "no-frame", "the pack has no passes to run"
#define TW_MESSAGE_NO_PRESENT_IMAGE \
    TW_ERROR, "no-present-image", "the pack draws no `import: present` image, so it has no picture"
#define TW_MESSAGE_NOT_IN_PACK TW_ERROR, "unknown-name", "the pack has no %s '%s'"
#define TW_MESSAGE_NO_SCREEN_FORMAT \
    TW_ERROR, "no-screen-format", "%s can't draw this pack to a screen of format %s"
#define TW_MESSAGE_CANNOT_SAVE TW_ERROR, "cannot-save", "cannot save '%s': %s"
#define TW_MESSAGE_CANNOT_ENCODE TW_ERROR, "cannot-encode", "cannot make a PNG for '%s': %s"
#define TW_MESSAGE_NOT_DUMPED TW_NOTE, "not-dumped", "'%s' is not dumped: %s"
#define TW_MESSAGE_NO_PLACEHOLDER \
    TW_ERROR, "no-stand-in", "shader '%s' has a binding, '%s', of a kind that `run` cannot fill"
#define TW_MESSAGE_NO_WINDOW TW_ERROR, "no-window", "cannot open a window: %s"

#endif
