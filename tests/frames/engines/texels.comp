#version 460
#include "inputs.glsl"
layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID), size = imageSize(TW_IMAGE(result));
    if (any(greaterThanEqual(at, size)))
        return;
    vec4 value = mix_inputs((vec2(at) + 0.5) / vec2(size));
#if TW_HAS(world)
    rayQueryEXT query;
    rayQueryInitializeEXT(query, TW_ACCELERATION_STRUCTURE(world), gl_RayFlagsOpaqueEXT, 0xFF,
                          value.xyz, 0.0, vec3(0.0, 1.0, 0.0), 100.0);
    rayQueryProceedEXT(query);
    if (rayQueryGetIntersectionTypeEXT(query, true) != gl_RayQueryCommittedIntersectionNoneEXT)
        value = vec4(0.0);
#endif
    imageStore(TW_IMAGE(result), at, value);
}
