#version 460
#include "shape.glsl"
layout(quads) in;
layout(location = 0) in Point {
    vec2 corner;
} points[];
layout(location = 2) patch in uint sum;
layout(location = 0) out Surface {
    vec2 place;
    flat uint blue;
    float unread;
} surface;

void main() {
    surface.place = mix(points[0].corner, points[3].corner, gl_TessCoord.xy);
    surface.blue = sum;
    surface.unread = tan(gl_TessCoord.x);
    // The sum is right only if no earlier stage has turned its position.
    gl_Position = gl_in[0].gl_Position + vec4(mix(box.xy, box.zw, surface.place) - vec2(0.25, 0.5), 0, 0);
}
