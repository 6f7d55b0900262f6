// The file that `tilewright bake` writes: a header, and then bricks of one size.
// docs/global-illumination.md describes it.
#ifndef TW_SCENE_PROBES_FORMAT_H
#define TW_SCENE_PROBES_FORMAT_H

#include "scene/base/geometry.h"

#define TW_BAKE_MAGIC "TWPROBES"
#define TW_BAKE_VERSION 1
#define TW_BAKE_MAX_SIDE 65536 // probes along an axis
#define TW_BRICK_SIDE 4
#define TW_BRICK_PROBES 64
#define TW_PROBE_FACES 6 // +x, +y, +z, -x, -y, -z
#define TW_PROBE_OCTANTS 8
#define TW_OCTANT_PLANES 4
#define TW_SUN_DIRECTIONS 45

// A plane is four signed bytes. These hide nothing, and everything.
#define TW_PLANE_OPEN 0x7F000000u
#define TW_PLANE_SHUT 0x81000000u

// What a probe's light is a sum of.
enum {
    TW_SOURCE_ZENITH,
    TW_SOURCE_HORIZON,
    TW_SOURCE_GROUND,
    TW_SOURCE_LAMPS,
    TW_SOURCE_SUN, // the first of its directions
    TW_SOURCE_COUNT = TW_SOURCE_SUN + TW_SUN_DIRECTIONS
};

typedef struct tw_bake_header {
    char magic[8];
    uint32_t version, rays;
    uint64_t key;
    float origin[3], spacing;
    uint32_t counts[3], bounces;
    uint64_t checksum;
} tw_bake_header;

typedef uint32_t tw_probe_planes[TW_PROBE_OCTANTS][TW_OCTANT_PLANES];

typedef struct tw_bake_brick {
    uint64_t live; // a bit for each probe that is in the grid, and not buried in something solid
    tw_probe_planes planes[TW_BRICK_PROBES];
    uint32_t transfer[TW_SOURCE_COUNT][TW_BRICK_PROBES][TW_PROBE_FACES];
    uint64_t checksum;
} tw_bake_brick;

_Static_assert(sizeof(tw_bake_header) == 64 && sizeof(tw_bake_brick) == 83472, "no padding");

static inline uint32_t tw_bricks_along(const tw_bake_header *header, int axis) {
    return (header->counts[axis] + TW_BRICK_SIDE - 1) / TW_BRICK_SIDE;
}

uint64_t tw_brick_count(const tw_bake_header *header);

// Where a brick starts. One past the last gives the file's size.
static inline uint64_t tw_brick_offset(uint64_t index) {
    return sizeof(tw_bake_header) + index * sizeof(tw_bake_brick);
}

uint64_t tw_bake_header_checksum(const tw_bake_header *header);

// It also ties the brick, which need not be aligned, to its place and its bake.
uint64_t tw_brick_checksum(const tw_bake_header *header, uint64_t index, const void *brick);

// What is wrong with a file of `size` bytes that starts like this, as "is cut short"; or NULL.
const char *tw_bake_header_fault(const tw_bake_header *header, uint64_t size);

// Light is three bytes over 255, times two to the power of a fourth less 127.
uint32_t tw_pack_light(const float color[3]);

// The unit vector toward one of the baked suns.
tw_vec3 tw_baked_sun_direction(uint32_t index);

// The four baked suns that stand in for one in a unit direction, and their shares.
void tw_baked_suns_around(tw_vec3 direction, uint32_t indices[4], float shares[4]);

#endif
