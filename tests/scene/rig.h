// A scene and a graph of data/frame.yaml on a validated device, which draw one frame at a time.
#ifndef TW_TESTS_SCENE_RIG_H
#define TW_TESTS_SCENE_RIG_H

#include "tests/testing.h"
#include "tools/gpu/gpu.h"

#include <tilewright/scene.h>

#define RIG_SIZE 64

typedef struct rig_picture {
    uint32_t pixels[RIG_SIZE][RIG_SIZE]; // 0xAABBGGRR
} rig_picture;

typedef struct rig {
    tw_scene *scene;
    tw_graph *graph;
    tw_mesh_id cube;          // of unit size
    tw_material_id white;     // opaque
    tw_scene_frame_desc next; // the time, flags and parameters of the next frame
    tw_scene_statistics statistics;
} rig;

// For cmocka: the device and the pack, which all tests share.
int rig_set_up(void **state);
int rig_tear_down(void **state);

tw_scene_desc rig_scene_desc(void);

// The view `main` is at z = 10, looking at the origin with 90 degrees, so that z = 0 shows from -10
// to 10. `desc` may be NULL. False, with nothing left open, if a call to the scene failed.
bool rig_open(rig *state, const char *way, const tw_scene_desc *desc);
void rig_close(rig *state);

tw_mesh_desc rig_cube(void);
tw_transform rig_place(float x, float y, float z, float size);

// NULL if the scene failed.
const rig_picture *rig_draw(rig *state);

// The pixel that shows a point with z = 0.
uint32_t rig_pixel(const rig_picture *picture, float x, float y);

// The last message from the scene.
const char *rig_message(void);

#endif
