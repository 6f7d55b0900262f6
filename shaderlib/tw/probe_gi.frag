#version 450
// Writes the probes' light on the surface at each pixel, and its distance. See <tw/probe_gi.yaml>.

#include <tw/depth_surface.glsl>
#include <tw/probe_gi.glsl>

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 light_and_distance;

void main() {
    light_and_distance = vec4(0.0);
    TwDepthSurface surface = tw_depth_surface(uv);
    if (surface.distance == TW_OPEN_SKY)
        return;
    TwProbeLight light = tw_probe_light(surface.position, surface.normal, tw_to_eye(surface.position));
    light_and_distance = vec4(min(tw_probe_irradiance(light, surface.normal), 60000.0), surface.distance);
}
