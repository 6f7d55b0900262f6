// What a material tells the lighting about one point.
#ifndef TW_SURFACE_GLSL
#define TW_SURFACE_GLSL

struct TwSurface {
    vec3 position; // in the world
    vec3 normal;   // unit, in the world
    vec3 base_color;
    float alpha;
    vec3 emission; // in nits
    float metallic;
    float roughness;    // perceptual: GGX's alpha is its square
    float reflectance;  // of a non-metal: 0.35 is water's 2%, 0.5 is 4%, and 1 is 16%
    float occlusion;    // the share of ambient light that arrives
    float translucency; // how much of the light from behind shows through, as on a leaf
#ifdef TW_PREINTEGRATED
    vec3 scattering; // the diffusion profile's distances, over the radius of curvature
#endif
};

// White, matte and opaque.
TwSurface tw_surface(vec3 position, vec3 normal) {
    TwSurface surface;
    surface.position = position;
    surface.normal = normal;
    surface.base_color = vec3(1.0);
    surface.alpha = 1.0;
    surface.emission = vec3(0.0);
    surface.metallic = 0.0;
    surface.roughness = 1.0;
    surface.reflectance = 0.5;
    surface.occlusion = 1.0;
    surface.translucency = 0.0;
#ifdef TW_PREINTEGRATED
    surface.scattering = vec3(0.0);
#endif
    return surface;
}

#endif
