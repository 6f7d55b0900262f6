#version 450
// A factor for the light of what lies under water: see <tw/caustics.yaml>.

#include <tw/shadows.glsl>

#include <tw/adjustments.glsl>
#include <tw/cells.glsl>

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 factor;

// Bright lines of this width along the borders of cells.
float net(vec2 point, float width) {
    point += 0.22 * sin(2.3 * point.yx + tw_frame.time) + 0.07 * sin(5.9 * point.yx);
    vec2 distances = tw_cells(point, 1.5 * tw_frame.time);
    return exp((distances.x - distances.y) / width);
}

void main() {
    float stored = TW_READ(depth).r;
    vec3 position = tw_world_position(uv, stored);
    float depth = float(LEVEL) - position.y;
    factor = vec4(1.0);
    if (depth <= 0.0 || stored == tw_view.far_depth)
        return;

    vec3 sun = tw_frame.sun.direction;
    vec2 entry = (position.xz + sun.xz * depth) / float(CELL_SIZE);
    float width = 0.07 + 0.02 * depth;
    float lines = net(entry, width) + 0.6 * net(1.6 * entry.yx + 7.0, 1.5 * width);

    // The net needs a little depth to come into focus, and blurs with depth and distance.
    float cells_away = distance(position, tw_view.position) / float(CELL_SIZE);
    float contrast = smoothstep(0.0, 0.5, depth) * exp(-0.12 * depth - 0.008 * cells_away);
    float sunlight = smoothstep(0.05, 0.4, sun.y) * tw_sun_shadow(position, vec3(0.0, 1.0, 0.0));
    float strength = tw_adjusted(TW_CAUSTICS_STRENGTH, STRENGTH);
    factor.rgb += strength * contrast * sunlight * (2.0 * lines * (0.5 + lines) - 0.35);
}
