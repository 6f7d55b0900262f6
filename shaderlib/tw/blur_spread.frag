#version 450
// The longest vector of `source` that reaches each tile. A tile is PIXELS wide, and no vector is
// longer than REACH of the picture's height. With STREAKS a vector reaches only along its own line.

#include <tw/pass.glsl>

#include <tw/blur.glsl>

layout(location = 0) out vec4 tile;

void main() {
    int rings = int(ceil(float(REACH) * float(textureSize(TW_TEXTURE(source), 0).y)));
    vec2 longest = vec2(0.0);
    for (int y = -rings; y <= rings; y++) {
        for (int x = -rings; x <= rings; x++) {
            vec2 vector = TW_FETCH(source, ivec2(gl_FragCoord.xy) + ivec2(x, y)).xy;
            vec2 gap = max(abs(vec2(x, y)) - 1.0, 0.0) * float(PIXELS);
            bool reaches = dot(gap, gap) < dot(vector, vector);
#ifdef STREAKS
            reaches = reaches && abs(float(x) * vector.y - float(y) * vector.x) <=
                                     abs(vector.x) + abs(vector.y);
#endif
            if (reaches)
                longest = tw_longer(longest, vector);
        }
    }
    tile = vec4(longest, 0.0, 1.0);
}
