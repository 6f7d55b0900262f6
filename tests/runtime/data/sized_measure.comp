#version 450
#include <tw/pass.glsl>
layout(local_size_x = 1) in;
TW_BUFFER(pool) {
    uint header[4];
    uint words[];
}
meshes;
TW_BUFFER(seen) {
    ivec2 smaller, video;
    uint pool_words, pool_header;
}
sizes;

void main() {
    sizes.smaller = textureSize(TW_TEXTURE(smaller), 0);
    sizes.video = textureSize(TW_TEXTURE(video), 0);
    sizes.pool_words = 4 + meshes.words.length();
    sizes.pool_header = meshes.header[3];
}
