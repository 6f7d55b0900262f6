// The one BRDF: Lambert, plus GGX with height-correlated Smith visibility and Schlick's Fresnel.
// It works on four lights at once. A caller with one light reads lane x, and the rest compile away.
#ifndef TW_BRDF_GLSL
#define TW_BRDF_GLSL

#include <tw/precision.glsl>
#include <tw/surface.glsl>

// Its fourth power is just above the least normal 16-bit float.
#define TW_MIN_ROUGHNESS 0.089

// A surface as the light loop needs it. Directions keep 32 bits: a highlight's shape comes from the
// last few bits of their dot products.
struct TwShading {
    vec3 position, normal, to_eye;
    float n_dot_v;
    TwHalf3 diffuse, specular; // the colours; specular is the reflectance head on
    TwHalf alpha;              // GGX's
    TwHalf translucency;
    float transmittance; // a factor on punctual light, which tw_shading sets to 1
#ifdef TW_PREINTEGRATED
    TwHalf3 wrap; // how far past the terminator light reaches, as a cosine
#endif
};

TwShading tw_shading(TwSurface surface, vec3 to_eye) {
    TwHalf3 color = tw_half3(surface.base_color);
    TwHalf metallic = tw_half(surface.metallic);
    TwHalf reflectance = tw_half(surface.reflectance);
    TwHalf roughness = tw_half(clamp(surface.roughness, TW_MIN_ROUGHNESS, 1.0));
    // As one product, blue and GGX's alpha share a register on GPUs that pair 16-bit values.
    TwHalf4 diffuse_and_alpha =
        tw_half4(color, roughness) * tw_half4(tw_half3(tw_half(1.0) - metallic), roughness);

    TwShading shading;
    shading.position = surface.position;
    shading.normal = surface.normal;
    shading.to_eye = to_eye;
    shading.n_dot_v = dot(surface.normal, to_eye);
    shading.diffuse = diffuse_and_alpha.rgb;
    shading.specular = mix(tw_half3(tw_half(0.16) * reflectance * reflectance), color, metallic);
    shading.alpha = diffuse_and_alpha.a;
    shading.translucency = tw_half(surface.translucency);
    shading.transmittance = 1.0;
#ifdef TW_PREINTEGRATED
    shading.wrap = tw_half3(clamp(1.7 * surface.scattering, 1e-3, 4.0));
#endif
    return shading;
}

// For each light, the BRDF times the cosine is
//     shading.diffuse * diffuse + shading.specular * specular + grazing.
// All are finite and none is negative, so no product with light is ever NaN.
struct TwLobes {
    TwHalf4 diffuse, specular, grazing;
};

#ifdef TW_PREINTEGRATED
// Here `diffuse` is the bare cosine. This gives it clamped and convolved, over a sphere, with the
// profile of <tw/skin.glsl>, whose spread across a line is close to one exponential. The divisor
// keeps the integral over the sphere what it was.
TwHalf4 tw_diffuse_lobe(TwShading shading, TwHalf4 cosine, int channel) {
    TwHalf wrap = shading.wrap[channel], one = tw_half(1.0);
    TwHalf4 spread = tw_half(0.5) * wrap * exp(-abs(cosine) / wrap);
    TwHalf total = one + tw_half(2.0) * wrap * wrap * (one - exp(-one / wrap));
    return (max(cosine, tw_half(0.0)) + spread) * (tw_half(1.0 / TW_PI) / total);
}
#else
#define tw_diffuse_lobe(shading, diffuse, channel) (diffuse)
#endif

// Takes the cosines that the unit vectors toward four lights make with the normal and `to_eye`.
TwLobes tw_brdf(TwShading shading, vec4 n_dot_l, vec4 v_dot_l) {
    // GGX is peak^2 / pi, and peak lies between alpha and 1 / alpha: safe in 16 bits. No term here
    // is of the surface alone, since a compiler would keep it in a register for all the lights.
    vec4 n_dot_sum = n_dot_l + shading.n_dot_v;
    vec4 sum_squared = max(2.0 + 2.0 * v_dot_l, 1e-6);
    vec4 cosine_squared = min(n_dot_sum * n_dot_sum / sum_squared, 1.0);
    float alpha = float(shading.alpha);
    TwHalf4 peak = tw_half4(alpha / (cosine_squared * alpha * alpha + (1.0 - cosine_squared)));

    // Smith's square roots are replaced by a line between their values at alpha 0 and 1.
    TwHalf4 cosine = tw_half4(n_dot_l);
    TwHalf4 front = max(cosine, tw_half(0.0));
    TwHalf facing = abs(tw_half(shading.n_dot_v));
    TwHalf4 masking = mix((front + front) * facing, front + facing, shading.alpha);
    TwHalf4 visible = tw_half(0.5 / TW_PI) * front / max(masking, tw_half(1e-4));
    TwHalf4 highlight = min(visible * peak, tw_half(256.0)) * peak;

    TwHalf4 edge = max(tw_half(1.0) - tw_half(0.5) * sqrt(tw_half4(sum_squared)), tw_half(0.0));
    TwHalf4 edge_squared = edge * edge;
    TwHalf4 fresnel = edge_squared * edge_squared * edge;

    TwLobes lobes;
    lobes.diffuse = (front + (front - cosine) * shading.translucency) * tw_half(1.0 / TW_PI);
    lobes.specular = highlight * (tw_half(1.0) - fresnel);
    lobes.grazing = highlight * fresnel;
#ifdef TW_PREINTEGRATED
    lobes.diffuse = cosine;
#endif
#ifdef TW_DIFFUSE_ONLY
    lobes.specular = lobes.grazing = tw_half4(0.0);
#endif
    return lobes;
}

// One colour channel of the BRDF times the cosine, for each of the four lights.
TwHalf4 tw_reflectance(TwShading shading, TwLobes lobes, int channel) {
    return shading.diffuse[channel] * tw_diffuse_lobe(shading, lobes.diffuse, channel) +
           shading.specular[channel] * lobes.specular + lobes.grazing;
}

// The BRDF times the cosine, for one light.
TwHalf3 tw_reflectance(TwShading shading, float n_dot_l, float v_dot_l) {
    TwLobes lobes = tw_brdf(shading, vec4(n_dot_l), vec4(v_dot_l));
#ifdef TW_PREINTEGRATED
    return tw_half3(tw_reflectance(shading, lobes, 0).x, tw_reflectance(shading, lobes, 1).x,
                    tw_reflectance(shading, lobes, 2).x);
#else
    return shading.diffuse * lobes.diffuse.x + shading.specular * lobes.specular.x +
           lobes.grazing.x;
#endif
}

// The specular lobe's integral over all directions: how much of an even sky it reflects.
// This is Lazarov's fit, in the form that Karis gives for phones.
TwHalf3 tw_environment_reflectance(TwShading shading) {
#ifdef TW_DIFFUSE_ONLY
    return tw_half3(0.0);
#endif
    TwHalf facing = tw_half(max(shading.n_dot_v, 0.0));
    TwHalf4 fit = sqrt(shading.alpha) * tw_half4(-1.0, -0.0275, -0.572, 0.022) +
                  tw_half4(1.0, 0.0425, 1.04, -0.04);
    TwHalf edge = min(fit.x * fit.x, exp2(tw_half(-9.28) * facing)) * fit.x + fit.y;
    TwHalf2 scale_and_bias = tw_half2(-1.04, 1.04) * edge + fit.zw;
    return max(shading.specular * scale_and_bias.x + scale_and_bias.y, tw_half(0.0));
}

#endif
