#version 460
struct Light { vec4 at; };
layout(binding = 1) uniform samplerCube map;
layout(binding = 2) buffer Data { Light lights[]; } data;
layout(binding = 3, rgba8) writeonly uniform image2D image;
layout(binding = 5) uniform Fragment { vec2 a; } block;
layout(push_constant) uniform Push { int gain; } push;
layout(location = 0) out vec4 o;
void main() {
    o = texture(map, data.lights[0].at.xyz) * push.gain + block.a.x;
    data.lights[1].at = o;
    imageStore(image, ivec2(0), o);
}
