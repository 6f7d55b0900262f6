#version 450
// The colour and the radius of the nearest surface in each square of SHRINK by SHRINK pixels. A
// plain mean would put a sharp object's colour into what is blurred behind it.

#include <tw/depth_of_field.glsl>

layout(location = 0) out vec4 small;

void main() {
    vec4 sum = vec4(0.0);
    float total = 0.0, least = 0.0;
    for (int i = 0; i < SHRINK * SHRINK; i++) {
        ivec2 pixel = SHRINK * ivec2(gl_FragCoord.xy) + ivec2(i % SHRINK, i / SHRINK);
        float radius = tw_confusion(pixel);
        least = i == 0 ? radius : least;
        float kept = 1.0 - tw_in_front(radius, least), weight = 1.0 - tw_in_front(least, radius);
        sum = sum * kept + vec4(TW_FETCH(source, pixel).rgb, radius) * weight;
        total = total * kept + weight;
        least = min(least, radius);
    }
    small = sum / total;
}
