#version 450
#include <tw/pass.glsl>
#include "cull.glsl"

TW_BUFFER(visible) {
    uint words[];
};

void tw_cull_store(uint word, uint value) {
    words[word] = value;
}
