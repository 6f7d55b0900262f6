#version 460
#extension GL_EXT_samplerless_texture_functions : require
layout(binding = 0) uniform sampler1D line;
layout(binding = 1) uniform sampler1DArray lines;
layout(binding = 2) uniform sampler2DArrayShadow cascades;
layout(binding = 3) uniform samplerCubeArrayShadow points;
layout(binding = 4) uniform sampler2DMSArray samples;
layout(binding = 5) uniform utextureBuffer list;
layout(binding = 6) uniform texture2D depth;
layout(binding = 11) uniform texture2D color;
layout(binding = 7) uniform samplerShadow compare;
layout(binding = 8) uniform sampler plain;
layout(binding = 9) uniform sampler3D volumes[2];
layout(binding = 1000) uniform sampler2D far;
layout(binding = 10, input_attachment_index = 0) uniform subpassInputMS before;
layout(location = 0) out vec4 o;
vec4 tap(texture2D image, sampler how) { return texture(sampler2D(image, how), o.xy); }
void main() {
    o = texture(line, gl_FragCoord.x) + texelFetch(line, 1, 0) + textureSize(line, 0);
    o += textureLod(lines, o.xy, 1) + textureGrad(line, o.x, o.y, o.z) + textureSize(lines, 0).y;
    o += textureOffset(line, o.x, 1) + texelFetch(lines, ivec2(o), 0) + textureProj(line, o.xy);
    o += textureOffset(cascades, o, ivec2(1)) + texture(points, o, 0.5) + textureSamples(samples);
    o += texelFetch(list, 1) + texture(sampler2DShadow(depth, compare), o.xyz) + tap(color, plain);
    o += texelFetch(depth, ivec2(0), textureQueryLevels(depth) + textureQueryLevels(volumes[1]));
    o += textureQueryLod(far, o.xy).x + subpassLoad(before, 1) + textureQueryLevels(line);
    o += textureGatherOffsets(far, o.xy, ivec2[](ivec2(0), ivec2(1), ivec2(2), ivec2(3)));
    o += dFdxCoarse(o) + fwidthCoarse(o);
}
