// Occlusion tests against the pyramid that <tw/hiz.yaml> builds.
#ifndef TW_HIZ_GLSL
#define TW_HIZ_GLSL

// The farthest distance in a rectangle of uv. A pyramid that is still clear hides nothing.
float tw_hiz_farthest(sampler2D pyramid, vec2 least, vec2 greatest) {
    // The finest level at which the rectangle spans about three texels.
    vec2 span = (greatest - least) * vec2(textureSize(pyramid, 0));
    int level = int(ceil(log2(max(max(span.x, span.y) / 3.0, 1.0))));
    level = min(level, textureQueryLevels(pyramid) - 1);
    // Not textureSize at that level, which lavapipe answers for one invocation of a group.
    ivec2 size = max(textureSize(pyramid, 0) >> level, 1);
    ivec2 first = clamp(ivec2(least * vec2(size)), ivec2(0), size - 1);
    ivec2 last = min(ivec2(greatest * vec2(size)), size - 1);

    float farthest = 0.0;
    for (int y = first.y; y <= last.y; y++)
        for (int x = first.x; x <= last.x; x++)
            farthest = max(farthest, texelFetch(pyramid, ivec2(x, y), level).r);
    return farthest == 0.0 ? 1e30 : farthest;
}

// Whether a sphere in the world is surely hidden. `view_projection` is that of the perspective view
// which drew the pyramid. What lies partly outside that view may have come into sight, so is kept.
bool tw_hiz_hides(sampler2D pyramid, mat4 view_projection, vec3 center, float radius) {
    vec4 middle = view_projection * vec4(center, 1.0);
    mat3x4 axes = mat3x4(view_projection) * radius;
    vec3 forward = vec3(axes[0].w, axes[1].w, axes[2].w);
    if (forward == vec3(0.0) || middle.w <= dot(abs(forward), vec3(1.0)))
        return false;

    vec2 least = vec2(1e30), greatest = vec2(-1e30);
    for (int i = 0; i < 8; i++) {
        vec4 corner = middle + axes * (vec3(i & 1, (i >> 1) & 1, i >> 2) * 2.0 - 1.0);
        least = min(least, corner.xy / corner.w * 0.5 + 0.5);
        greatest = max(greatest, corner.xy / corner.w * 0.5 + 0.5);
    }
    if (min(least.x, least.y) < 0.0 || max(greatest.x, greatest.y) > 1.0)
        return false;
    return middle.w - length(forward) > tw_hiz_farthest(pyramid, least, greatest);
}

#endif
