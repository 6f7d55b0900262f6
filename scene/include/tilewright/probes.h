// Probe GI for the scene library: streams the probes that `tilewright bake` made around the view
// `main`, and relights them as the sun and sky change. Shaders read them with <tw/probe_gi.glsl>.
//
//     tw_scene_set_probes(scene, &(tw_probes_desc){sizeof(tw_probes_desc), bytes, size});
//
// tw_scene_begin_frame does the rest. The rules of scene.h hold here too.
#ifndef TILEWRIGHT_PROBES_H
#define TILEWRIGHT_PROBES_H

#include <tilewright/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

// Copies a part of the bake to `bytes`, which it may not keep. It may start reading in the
// background and give TW_RESULT_NOT_READY: it is then asked again in later frames, for as long as
// that part is wanted. The header, at offset 0, must be ready when tw_scene_set_probes asks for it.
typedef tw_result tw_probes_read_callback(void *user, uint64_t offset, void *bytes, size_t size);

typedef struct tw_probes_desc {
    size_t struct_size;
    const void *data; // the whole bake, perhaps mapped. It must last for as long as it is set
    uint64_t size;    // of the whole bake
    tw_probes_read_callback *read; // in place of `data`
    void *user;

    uint64_t key; // if not 0, a bake with another key is refused. `tilewright bake` prints it
    float radius; // around `main`, within which probes are kept. Default: 16 times their spacing
    // A brick is 4 x 4 x 4 probes. These bound a frame's work, except in the first frame and after
    // a `cut` of `main`, which do all of it.
    uint32_t loads_per_frame;    // default: 8 bricks
    uint32_t relights_per_frame; // default: 32 bricks
} tw_probes_desc;

// Replaces the scene's probes; NULL removes them. A failure leaves the old ones. Each brick is
// checked when it is read. One that is damaged or cannot be read is reported to `on_message`, and
// the frame goes on with the sky's light in its place.
tw_result tw_scene_set_probes(tw_scene *scene, const tw_probes_desc *desc);

// Multiplies the bounced light of the punctual lights that were baked. It starts at 1.
tw_result tw_scene_dim_probe_lamps(tw_scene *scene, float factor);

// Of the last frame begun, in bricks. Set `struct_size`; the scene fills the rest.
typedef struct tw_probe_statistics {
    size_t struct_size;
    uint32_t held;           // the room that there is for them, which never changes
    uint32_t loaded, relit;  // in that frame. A brick is relit when it is loaded, too
    uint32_t waiting, stale; // still to be loaded, and to be relit
    uint32_t damaged;        // of those that are wanted now
} tw_probe_statistics;

tw_result tw_scene_get_probe_statistics(const tw_scene *scene, tw_probe_statistics *statistics);

#ifdef __cplusplus
}
#endif

#endif
