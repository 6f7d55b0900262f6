#version 450
// Assigns lights to clusters. Each invocation tests every light against one cluster, so the result
// needs no atomics and doesn't depend on timing. Dispatch [4, 2, 24].

#include <tw/pass.glsl>

#include <tw/clusters.glsl>

layout(local_size_x = 8, local_size_y = 8) in;

TW_BUFFER(clusters) {
    uvec4 cluster_lights[];
};

// In the view's space, for a perspective or an orthographic view.
vec3 corner(vec2 tile, float depth) {
    vec4 on_axis = tw_view.projection * vec4(0.0, 0.0, -depth, 1.0);
    vec2 clip = (tile / vec2(TW_CLUSTER_GRID.xy) * 2.0 - 1.0) * on_axis.w;
    return vec3(inverse(mat2(tw_view.projection)) * (clip - on_axis.xy), -depth);
}

// Whether a spot light's cone, taken as endless, touches a sphere in the world.
bool cone_touches(TwLight light, vec3 center, float radius) {
    if (light.spot_scale == 0.0)
        return true;
    float cosine = clamp(-light.spot_offset / light.spot_scale, -1.0, 1.0);
    vec3 offset = center - light.position;
    float along = dot(offset, light.direction);
    float across = length(offset - along * light.direction);
    return across * cosine - along * sqrt(1.0 - cosine * cosine) <= radius;
}

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    vec3 least = vec3(1e30), greatest = vec3(-1e30);
    for (int i = 0; i < 8; i++) {
        vec3 point = corner(vec2(cell.xy + ivec2(i & 1, (i >> 1) & 1)),
                            tw_slice_start(cell.z + (i >> 2)));
        least = min(least, point);
        greatest = max(greatest, point);
    }
    vec3 center = (tw_view.inverse_view * vec4(0.5 * (least + greatest), 1.0)).xyz;
    float radius = 0.5 * distance(least, greatest);

    uvec4 mask = uvec4(0u);
    for (uint i = 0u; i < tw_frame.light_count; i++) {
        TwLight light = tw_punctual.lights[i];
        vec3 position = (tw_view.view * vec4(light.position, 1.0)).xyz;
        vec3 gap = position - clamp(position, least, greatest);
        if (dot(gap, gap) <= light.range * light.range && cone_touches(light, center, radius))
            mask |= uvec4(equal(uvec4(i >> 5), uvec4(0u, 1u, 2u, 3u))) << (i & 31u);
    }
    cluster_lights[tw_cluster_index(cell)] = mask;
}
