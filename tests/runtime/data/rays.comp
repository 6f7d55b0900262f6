#version 460
#extension GL_EXT_ray_query : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) uniform accelerationStructureEXT world;
layout(set = 0, binding = 1) buffer Result { bool hit; };

void main() {
    rayQueryEXT query;
    rayQueryInitializeEXT(query, world, 0, 0xFF, vec3(0), 0.0, vec3(0, 0, 1), 1.0);
    hit = rayQueryProceedEXT(query);
}
