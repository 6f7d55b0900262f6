#version 460
#include "shape.glsl"
layout(points) in;
layout(triangle_strip, max_vertices = 4) out;
layout(location = 0) out Surface {
    vec2 place;
    flat uint blue;
    float unread;
} surface;

void emit(vec2 place) {
    surface.place = place;
    surface.blue = blue;
    surface.unread = tan(place.x);
    gl_Position = gl_in[0].gl_Position + vec4(mix(box.xy, box.zw, place) - vec2(0.25, 0.5), 0, 0);
    EmitVertex();
}

void main() {
    for (int i = 0; i < 4; i++)
        emit(vec2(i & 1, i >> 1));
}
