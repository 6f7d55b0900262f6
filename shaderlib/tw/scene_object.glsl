// The scene's objects, for vertex and compute stages.
#ifndef TW_SCENE_OBJECT_GLSL
#define TW_SCENE_OBJECT_GLSL

struct TwObject {
    mat3x4 transform;          // by rows: a world position is vec4(position, 1) * transform
    mat3x4 previous_transform; // last frame's
    vec4 user;                 // the application's own
    uvec2 tint;                // four 16-bit floats
    uint clip;                 // the animation's first row, and above bit 16 its row count
    uint playback;             // two 16-bit floats: loops a second, and the phase at time 0
};

layout(set = 0, binding = 8, std430) readonly buffer TwObjects {
    TwObject tw_objects[];
};

#endif
