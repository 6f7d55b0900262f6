#version 450
#include <tw/pass.glsl>
layout(local_size_x = 1) in;
TW_BUFFER(tiles) {
    uint across;
    uint places[];
}
grid;

void main() {
    uint tile = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    grid.across = gl_NumWorkGroups.x;
    grid.places[2 * tile] = gl_WorkGroupID.x;
    grid.places[2 * tile + 1] = gl_WorkGroupID.y;
}
