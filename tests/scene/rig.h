// A scene and a graph on a validated device, which draw one frame at a time.
#ifndef TW_TESTS_SCENE_RIG_H
#define TW_TESTS_SCENE_RIG_H

#include "tests/scene/spy.h"
#include "tests/testing.h"
#include "tools/gpu/gpu.h"

#include <tilewright/scene.h>

#define RIG_SIZE 64

#define RED 0xff0000ffu
#define GREEN 0xff00ff00u
#define BLUE 0xffff0000u
#define WHITE 0xffffffffu
#define OK(call) assert_int_equal(call, TW_RESULT_OK)

typedef struct rig_picture {
    uint32_t pixels[RIG_SIZE][RIG_SIZE]; // 0xAABBGGRR
} rig_picture;

typedef struct rig {
    tw_scene *scene;
    tw_graph *graph;
    tw_mesh_id mesh;                // at first a cube of unit size
    tw_material_id material;        // at first opaque white
    tw_scene_frame_desc next;       // the time, flags and parameters of the next frame
    tw_scene_statistics statistics; // of the last frame
    spy_counts recorded;            // in the last frame
} rig;

// For cmocka: the device and the pack, which all tests share. The description is in data/.
int rig_set_up(const char *description);
int rig_tear_down(void **state);

tw_scene_desc rig_scene_desc(void);

// The view `main` is at z = 10, looking at the origin with 90 degrees, so that z = 0 shows from -10
// to 10. `desc` may be NULL. False, with nothing left open, if a call to the scene failed.
bool rig_open(rig *state, const char *way, const tw_scene_desc *desc);
void rig_close(rig *state);
void rig_replace_graph(rig *state, const char *way);

tw_mesh_desc rig_cube(void);
tw_transform rig_place(float x, float y, float z, float size);

// Of the rig's mesh and material.
tw_object_id rig_add_cube(rig *state, tw_transform place, uint32_t color, const char *layers);

// NULL if the frame failed.
const rig_picture *rig_draw(rig *state);

// Begins a frame whose commands are never submitted.
void rig_abandon_frame(rig *state, bool begin_recording);

// The pixel that shows a point with z = 0.
uint32_t rig_pixel(const rig_picture *picture, float x, float y);

// The last message from the scene.
const char *rig_message(void);

#endif
