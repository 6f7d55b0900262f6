#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_ray_query : require
#include <tw/pass.glsl>

layout(location = 0) out vec4 color;
layout(set = 0, binding = 0) uniform Tint { float blue; };

#if TW_HAS(world)
layout(buffer_reference) readonly buffer Words { uint first; };
layout(push_constant) uniform Addresses { Words other, corners; };
layout(set = 0, binding = 1) uniform accelerationStructureEXT own;

bool misses(accelerationStructureEXT structure) {
    rayQueryEXT query;
    rayQueryInitializeEXT(query, structure, 0, 0xFF, vec3(0), 0, vec3(0, 0, 1), 9);
    while (rayQueryProceedEXT(query));
    return rayQueryGetIntersectionTypeEXT(query, true) == 0;
}

void main() {
    bool is_clear = misses(own) && misses(TW_ACCELERATION_STRUCTURE(world));
    color = vec4((corners.first + other.first) / 255.0, is_clear, blue, 1);
    color.b += textureLod(TW_TEXTURE(pyramid), vec2(0.5), 1).x;
}
#else
TW_BUFFER(corners) { uint first; };

void main() {
    color = vec4(first / 255.0, 0, blue, 1);
}
#endif
