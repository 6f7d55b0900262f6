// A small depth buffer that boxes are drawn into on the CPU, and that bounds are tested against.
// It errs one way only. A box marks the pixels that it covers whole, with its furthest depth in
// each, and bounds count as hidden only if every pixel that they touch is nearer than all of them.
#ifndef TW_SCENE_CULL_DEPTH_BUFFER_H
#define TW_SCENE_CULL_DEPTH_BUFFER_H

#include "scene/base/common.h"
#include "scene/base/geometry.h"

#define TW_DEPTH_LONG_SIDE 256
#define TW_DEPTH_SHORT_SIDE 128
#define TW_DEPTH_TILE 8

typedef struct tw_depth_view {
    tw_mat4 view_projection;
    bool reversed;
    tw_vec3 eye;
    // How far the near plane's corners are from the eye. Infinite if the view is orthographic, or
    // has a tilted near plane.
    float near_reach;
    VkExtent2D extent; // of the real target, at least a tile
    float depth_step;  // between two values that the real target can tell apart
} tw_depth_view;

// It holds nearness, which is 0 at the far plane and 1 at the near one.
typedef struct tw_depth_buffer {
    tw_depth_view view;
    // From an offset from the eye: x, y and nearness, each times w; and then w. The picture runs
    // from -1 to 1.
    float rows[4][4];
    float row_lengths[4];
    uint32_t width, height;
    float pixels[TW_DEPTH_LONG_SIDE * TW_DEPTH_SHORT_SIDE];
    float tiles[TW_DEPTH_LONG_SIDE * TW_DEPTH_SHORT_SIDE / (TW_DEPTH_TILE * TW_DEPTH_TILE)];
} tw_depth_buffer;

void tw_depth_buffer_clear(tw_depth_buffer *buffer, const tw_depth_view *view);

// A box is a transform from a unit cube around the origin into the world.

// Whether the near plane may cut into it, which lets the view see into what it holds.
bool tw_depth_buffer_clips(const tw_depth_buffer *buffer, const tw_transform *box);

// The box must not be clipped.
void tw_depth_buffer_draw(tw_depth_buffer *buffer, const tw_transform *box);

// Notes each tile's furthest pixel. Tests are right without this, but slower.
void tw_depth_buffer_summarise(tw_depth_buffer *buffer);

bool tw_depth_buffer_hides_sphere(const tw_depth_buffer *buffer, tw_sphere sphere);
bool tw_depth_buffer_hides_node(const tw_depth_buffer *buffer, tw_vec3 center, tw_vec3 half_size);
// Slower than those two, and closer.
bool tw_depth_buffer_hides_box(const tw_depth_buffer *buffer, const tw_transform *box);

#endif
