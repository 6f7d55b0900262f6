// `run --dump`: a copy of every image that each step of a frame writes.
#ifndef TW_TOOLS_RUN_DUMP_H
#define TW_TOOLS_RUN_DUMP_H

#include "tools/run/picture.h"

typedef struct tw_dumped_image {
    const char *file; // NULL if it is left out
    tw_picture picture;
    VkImageView samples;   // of a multisampled image,
    tw_gpu_image resolved; // which is copied by way of this one
} tw_dumped_image;

// Start with the first field.
typedef struct tw_dump {
    tw_gpu *gpu;
    tw_arena arena;
    TW_LIST(tw_dumped_image) images;
} tw_dump;

bool tw_dump_step(tw_dump *dump, const tw_step_context *context);

// Once the frame has finished. It makes the folder, and leaves other files in it alone.
bool tw_dump_write(tw_dump *dump, const char *folder);

void tw_dump_free(tw_dump *dump);

#endif
