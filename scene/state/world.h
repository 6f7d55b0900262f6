// What <tilewright/world.h> adds to a scene.
#ifndef TW_SCENE_STATE_WORLD_H
#define TW_SCENE_STATE_WORLD_H

#include "runtime/base/lock.h"
#include "scene/base/gaps.h"
#include "scene/cull/depth_buffer.h"

#include <tilewright/world.h>

// An object's gate is 0, which is always open; or 2 * id among the objects of an HLOD group; or
// 2 * id + 1 among its stand-ins.
typedef struct tw_scene_hlod {
    tw_vec3 least, most;
    float distance;
    tw_hlod_id parent;
    uint32_t users; // objects, stand-ins and children. At 0 it is removed
    bool is_far;    // from the camera that is being culled
} tw_scene_hlod;

typedef struct tw_scene_occluder {
    uint32_t object; // TW_SCENE_NONE once removed
    uint32_t next;   // as the object's `occluder`
    tw_transform box;
    bool is_surface;
} tw_scene_occluder;

typedef enum tw_chunk_stage {
    TW_CHUNK_REMOVED,
    TW_CHUNK_AWAY,
    TW_CHUNK_WANTED,
    TW_CHUNK_LOADING,
    TW_CHUNK_ARRIVING,
    TW_CHUNK_PRESENT,
    TW_CHUNK_FAILED
} tw_chunk_stage;

typedef struct tw_scene_chunk {
    tw_chunk_desc desc;
    tw_chunk_stage stage;
    bool is_doomed; // removed while it loads
    float distance;
    tw_chunk_content *content; // while it is arriving or present
} tw_scene_chunk;

typedef struct tw_scene_world {
    TW_ARRAY(tw_scene_hlod) hlods;
    TW_ARRAY(uint32_t) gates;     // by object
    TW_ARRAY(uint8_t) shut_gates; // for the camera that is being culled

    TW_ARRAY(tw_scene_occluder) occluders;
    tw_depth_buffer *depth_buffer;   // from the first occluder on
    TW_ARRAY(uint8_t) spared_groups; // for the camera that is being culled

    tw_rt_lock lock; // of `chunks` and `chunk_gaps`, which loading threads share
    TW_ARRAY(tw_scene_chunk) chunks;
    uint32_t chunk_budget;
    tw_chunk_statistics chunk_statistics;

    tw_gaps hlod_gaps, occluder_gaps, chunk_gaps;
} tw_scene_world;

#endif
