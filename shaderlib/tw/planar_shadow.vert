#version 450
// Slides each vertex away from the light, down to the plane: see <tw/planar_shadows.yaml>.

#include <tw/material_vertex.glsl>

// How many times its height a shadow's length can be. What is level with the light has no end.
const float longest = 8.0;

void main() {
    TwVertex vertex = tw_material_vertex();
#if LIGHT < 0
    vec3 to_light = tw_frame.sun.direction;
#else
    vec3 to_light = tw_punctual.lights[LIGHT].position - vertex.position;
#endif
    vec2 slope = to_light.xz / max(to_light.y, max(length(to_light.xz) / longest, 1e-4));
    vertex.position.xz -= slope * max(vertex.position.y - float(HEIGHT), 0.0);
    vertex.position.y = float(HEIGHT);
    tw_write_vertex(vertex);
}
