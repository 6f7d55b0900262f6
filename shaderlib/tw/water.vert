#version 450
// Raises the water by its waves and wakes: see <tw/water.yaml>.

#include <tw/adjustments.glsl>
#include <tw/filters.glsl>
#include <tw/scene_vertex.glsl>
#include <tw/view.glsl>
#include <tw/waves.glsl>

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 at_rest;

// Where a point of the screen looks at the sea. The grid overhangs the screen, so that waves don't
// uncover its edges, and what looks above the horizon is gathered there.
vec3 spread_over_screen(vec2 uv, float level) {
    vec3 ray = tw_view_ray(mix(vec2(-0.05), vec2(1.05, 1.2), uv));
    float reach = 0.95 * tw_view.far, height = tw_view.position.y - level;
    vec2 ground = tw_view.position.xz + ray.xz * height / max(-ray.y, height / reach);
    return vec3(ground.x, level, ground.y);
}

void main() {
    at_rest = tw_vertex().position;
#ifdef OPEN_SEA
    at_rest = spread_over_screen(tw_in_uv, at_rest.y);
#endif
    // About the distance between rows of the grid.
    vec3 to_eye = tw_view.position - at_rest;
    float footprint = 0.003 * dot(to_eye, to_eye) / max(abs(to_eye.y), 0.1);
    position = at_rest;
    float wave_height = tw_adjusted(TW_WATER_WAVE_HEIGHT, WAVE_HEIGHT);
    position.y += tw_waves(at_rest.xz, wave_height, WAVELENGTH, footprint, 6).height;
#if TW_HAS(wakes)
    position.y += TW_SAMPLE(wakes, tw_screen_uv(at_rest)).w;
#endif
    gl_Position = tw_view.view_projection * vec4(position, 1.0);
}
