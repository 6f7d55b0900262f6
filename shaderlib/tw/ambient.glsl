// The light of the open sky.
#ifndef TW_AMBIENT_GLSL
#define TW_AMBIENT_GLSL

#include <tw/scene.glsl>

// What a white matte surface shows under the ambient light, pre-exposed.
vec3 tw_irradiance(vec3 n) {
    // In this order only one coefficient is in registers at a time.
    vec3 sum = tw_frame.ambient[1].rgb * n.y;
    sum = tw_frame.ambient[2].rgb * n.z + sum;
    sum += tw_frame.ambient[3].rgb * n.x;
    sum += tw_frame.ambient[4].rgb * (n.x * n.y);
    sum += tw_frame.ambient[5].rgb * (n.y * n.z);
    sum += tw_frame.ambient[6].rgb * (3.0 * n.z * n.z - 1.0);
    sum += tw_frame.ambient[7].rgb * (n.x * n.z);
    sum += tw_frame.ambient[8].rgb * (n.x * n.x - n.y * n.y);
    sum += tw_frame.ambient[0].rgb;
    return max(sum * tw_frame.exposure, 0.0);
}

#endif
