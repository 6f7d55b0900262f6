// The grid of light clusters: tiles of the screen, cut into slices that deepen with distance.
// Each cluster is a uvec4 with a bit for each of the scene's lights.
#ifndef TW_CLUSTERS_GLSL
#define TW_CLUSTERS_GLSL

#include <tw/scene.glsl>

#define TW_CLUSTER_GRID ivec3(32, 16, 24) // 196,608 bytes

// Slice i starts at this depth times 2^(i / slices per octave), except that the first starts at the
// eye. The last has no end.
#define TW_CLUSTER_START 1.5
#define TW_CLUSTER_SLICES_PER_OCTAVE 3.0

uint tw_cluster_index(ivec3 cell) {
    return uint((cell.z * TW_CLUSTER_GRID.y + cell.y) * TW_CLUSTER_GRID.x + cell.x);
}

// `uv` is (0, 0) at the top left of the view, and `depth` in metres along its axis.
uint tw_cluster_at(vec2 uv, float depth) {
    float slice = log2(max(depth / TW_CLUSTER_START, 1.0)) * TW_CLUSTER_SLICES_PER_OCTAVE;
    ivec3 cell = ivec3(uv * vec2(TW_CLUSTER_GRID.xy), slice);
    return tw_cluster_index(clamp(cell, ivec3(0), TW_CLUSTER_GRID - 1));
}

float tw_slice_start(int slice) {
    if (slice == 0)
        return 0.0;
    if (slice == TW_CLUSTER_GRID.z)
        return 1e9;
    return TW_CLUSTER_START * exp2(float(slice) / TW_CLUSTER_SLICES_PER_OCTAVE);
}

#endif
