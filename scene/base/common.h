// What all of the scene library's files share. Its allocator and messages are the runtime's.
#ifndef TW_SCENE_BASE_COMMON_H
#define TW_SCENE_BASE_COMMON_H

#include "runtime/base/host.h"

#include <tilewright/scene.h>

#define TW_SCENE_NONE UINT32_MAX

// Copies a struct that starts with `struct_size` between the application's release and ours.
#define TW_READ_STRUCT(host, ours, theirs) \
    tw_rt_read_struct(host, ours, sizeof *(ours), theirs, "a struct")

#endif
