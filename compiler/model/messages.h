// The messages of compiler/. Ids are stable.
#ifndef TW_COMPILER_MODEL_MESSAGES_H
#define TW_COMPILER_MODEL_MESSAGES_H

#define TW_MESSAGE_READ_BEFORE_WRITE \
    TW_ERROR, "read-before-write", "pass '%s' %s '%s', which no earlier pass writes"
#define TW_MESSAGE_CYCLE \
    TW_ERROR, "cycle", "pass '%s' %s '%s' before it is written, and its writer '%s' waits on '%s'"
#define TW_MESSAGE_WRITER_OFF \
    TW_ERROR, "writer-off", "pass '%s' %s '%s', but its writer '%s' is switched off%s"
#define TW_MESSAGE_FEEDBACK_LOOP TW_ERROR, "feedback-loop", "pass '%s' %s '%s' while it %s '%s'"
#define TW_MESSAGE_SIZE_MISMATCH \
    TW_ERROR, "size-mismatch", "pass '%s' %s '%s' at %s, but its attachment '%s' is at %s"
#define TW_MESSAGE_SHAPE_MISMATCH \
    TW_ERROR, "shape-mismatch", "in pass '%s', '%s' and '%s' differ in %s: %u and %u"
#define TW_MESSAGE_BAD_COPY TW_ERROR, "bad-copy", "pass '%s' cannot copy '%s' to '%s': %s"
#define TW_MESSAGE_CANNOT_RESOLVE TW_ERROR, "cannot-resolve", "'%s' is multisampled, and %s"
#define TW_MESSAGE_PLATFORM_LIMIT TW_ERROR, "platform-limit", "'%s' has %u %s, and %s allows %u"
#define TW_MESSAGE_TOO_MANY_MIPS \
    TW_ERROR, "too-many-mips", "'%s' has %u mips, but at %ux%u there is room for %u"
#define TW_MESSAGE_CUBE_NOT_SQUARE \
    TW_ERROR, "cube-not-square", "cube '%s' needs a square size in pixels"
#define TW_MESSAGE_AREA_OUTSIDE \
    TW_ERROR, "area-outside", "the area of pass '%s' reaches outside its %ux%u attachments"
#define TW_MESSAGE_NO_FORMAT TW_ERROR, "no-format", "no format on %s holds '%s' (%s)%s%s"
#define TW_MESSAGE_IMPOSSIBLE_FORMAT TW_ERROR, "impossible-format", "'%s' is %s, which cannot be %s"
#define TW_MESSAGE_UNCLAMPED_SUM                                                                  \
    TW_ERROR, "unclamped-sum",                                                                    \
        "on %s only a float could hold '%s' (%s), and it would not clamp what pass '%s' adds to " \
        "it"
#define TW_MESSAGE_OVER_BUDGET \
    TW_ERROR, "over-budget", "%s is %s%s%s, over the budget of %s; the largest costs are %s"

#define TW_MESSAGE_UNSURE_FORMAT \
    TW_WARNING, "unsure-format", "'%s' is %s, which not every %s device can have %s"
#define TW_MESSAGE_OVER_TILE_BUDGET                                                              \
    TW_WARNING, "over-tile-budget",                                                              \
        "pass '%s' attaches %u colour bits a pixel and %s has %u on tile%s, so tiles shrink or " \
        "spill, nothing merges with it, and its %s of colour goes through memory"
#define TW_MESSAGE_SMALL_BINS                                                                  \
    TW_WARNING, "small-bins",                                                                  \
        "%s '%s' attaches %s, so Adreno draws it in %llu bins of only %ux%u, and replays its " \
        "draws for each"
#define TW_MESSAGE_TESSELLATED_OFF_TILE                                                        \
    TW_WARNING, "tile-memory-lost",                                                            \
        "pass '%s' tessellates, so Adreno draws it in main memory, with more traffic than is " \
        "modelled"
#define TW_MESSAGE_TILE_MEMORY_LOST                                                            \
    TW_WARNING, "tile-memory-lost",                                                            \
        "pass '%s' attaches %s, so Adreno draws it in main memory, with more traffic than is " \
        "modelled: %s"
#define TW_MESSAGE_EARLY_DEPTH_LOST \
    TW_WARNING, "early-depth-lost", "pass '%s' %s, which %s early depth (LRZ) on '%s': %s"
#define TW_MESSAGE_COMPRESSION_LOST \
    TW_WARNING, "compression-lost", \
        "'%s' loses framebuffer compression (%s) because %s: its %s a frame move uncompressed"
#define TW_MESSAGE_NEVER_COMPRESSED \
    TW_NOTE, "compression-lost",    \
        "'%s' has no framebuffer compression (%s), as it has one byte a pixel"
#define TW_MESSAGE_PASS_STORAGE_BUFFERS                                                          \
    TW_WARNING, "too-many-storage-buffers",                                                      \
        "pass '%s' has %u storage buffers in one stage and %s allows %u, so its pipelines fail " \
        "on such devices"

#define TW_MESSAGE_TOO_MANY_PIECES \
    TW_ERROR, "too-many-settings", "with this many settings, the limit is %d passes %s"

#endif
