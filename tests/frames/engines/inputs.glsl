// Mixes all that the pass lists under one of these names into a gradient.
#include <tw/pass.glsl>

#if TW_HAS(words)
TW_BUFFER(words) {
    uint words[];
};
#endif

vec4 mix_inputs(vec2 uv) {
    vec4 sum = vec4(uv, 1.0 - uv.x, 0.5);
#if TW_HAS(detail)
    sum = mix(sum, textureLod(TW_TEXTURE(detail), uv, 0.0), 0.2);
#endif
#if TW_HAS(guide)
    sum = mix(sum, textureLod(TW_TEXTURE(guide), uv, 16.0 * uv.y * uv.y * uv.y), 0.3);
#endif
#if TW_HAS(source)
    sum = mix(sum, textureLod(TW_TEXTURE(source), uv * 0.98 + 0.01, 16.0 * uv.x * uv.x * uv.x), 0.85);
#endif
#if TW_HAS(here)
    sum = mix(sum, textureLod(TW_TEXTURE(here), uv, 0.0), 0.85);
#endif
#if TW_HAS(under)
    sum = mix(sum, TW_READ(under), 0.85);
#endif
#if TW_HAS(cube)
    sum = mix(sum, textureLod(TW_TEXTURE(cube), vec3(uv * 6.0 - 3.0, uv.x - 0.5), 2.0 * uv.y), 0.5);
#endif
#if TW_HAS(shadow_maps)
    sum.rgb *= 0.5 + 0.5 * texture(TW_TEXTURE(shadow_maps), vec4(fract(uv * 3.0), fract(uv.y * 17.0) * 4.0 - 0.5, 0.1));
#endif
#if TW_HAS(moments)
    sum.rg *= 0.5 + 0.5 * textureLod(TW_TEXTURE(moments), vec3(uv, uv.x * 4.0 - 0.5), 0.0).rg;
#endif
#if TW_HAS(sun_atlas)
    sum.rg *= 0.5 + 0.5 * texture(TW_TEXTURE(sun_atlas), vec3(uv, 0.1));
#endif
#if TW_HAS(light_atlas)
    sum.gb *= 0.5 + 0.5 * texture(TW_TEXTURE(light_atlas), vec3(uv.x, uv.y - 0.4, 0.1));
#endif
#if TW_HAS(words)
    sum.b += float(words[uint(uv.x * 0.999 * float(words.length()))] & 15u) / 64.0;
#endif
    return sum;
}
