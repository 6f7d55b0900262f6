#version 460
struct Light { vec3 at; };
layout(binding = 0) uniform sampler2D map;
layout(binding = 2) readonly buffer Data { Light lights[]; } data;
layout(binding = 3, rgba8) readonly uniform image2D image;
layout(binding = 4) uniform Vertex { vec4 a; } block;
layout(push_constant) uniform Push { float gain; } push;
void main() {
    gl_Position = texture(map, data.lights[0].at.xy) * push.gain + imageLoad(image, ivec2(0));
    gl_Position += block.a;
}
