#version 450
#include <tw/pass.glsl>
// Each word of the target becomes one more than that of the source.
layout(local_size_x = 4) in;
TW_BUFFER(target) {
    uint words[];
}
target_block;
#ifdef SOURCE
TW_BUFFER(source) {
    uint words[];
}
source_block;
#else
#define source_block target_block
#endif

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < uint(target_block.words.length()))
        target_block.words[i] = source_block.words[i] + 1;
}
