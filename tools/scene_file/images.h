// PNG and JPEG files, as RGBA.
#ifndef TW_TOOLS_SCENE_FILE_IMAGES_H
#define TW_TOOLS_SCENE_FILE_IMAGES_H

#include "support/arena.h"

#include <tilewright/scene.h>

#define TW_MAX_IMAGE_BYTES ((size_t)256 << 20)

// The cause of a failure, or NULL.
const char *tw_decode_image(tw_arena *arena, const void *bytes, size_t size,
                            tw_texture_desc *texture);

#endif
