#include <tw/pass.glsl>
TW_BUFFER(shape) {
    vec4 box; // left, top, right and bottom, in clip space
    uint blue;
};
