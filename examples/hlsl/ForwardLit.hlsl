#include "Input.hlsl"

struct Varyings
{
    float4 positionCS : SV_Position;
    float3 positionWS : TEXCOORD1;
    half3 normalWS : TEXCOORD2;
    float2 uv : TEXCOORD0;
    half4 color : COLOR;
};

struct Surface
{
    half3 diffuse, specular, normal, view;
    half roughness;
};

Varyings LitVertex(Attributes input)
{
    uint2 tint = tw_objects[input.object].tintAndClip.xy;
    float4 tiling = tw_materials[_MaterialIndex].tiling;
    Varyings output = (Varyings)0;
    output.positionWS = ToWorld(input);
    output.positionCS = mul(_WorldToClip, float4(output.positionWS, 1));
    output.normalWS = mul((float3x3)tw_objects[input.object].objectToWorld, input.normal);
    output.uv = input.uv * tiling.xy + tiling.zw;
    output.color = input.color * f16tof32(uint4(tint.x, tint.x >> 16, tint.y, tint.y >> 16));
    return output;
}

half3 Shade(Surface surface, half3 toLight, half3 radiance)
{
    half3 between = normalize(toLight + surface.view);
    float nh = saturate(dot(surface.normal, between));
    half lh = saturate(dot(toLight, between));
    float a2 = surface.roughness * surface.roughness, d = nh * nh * (a2 - 1) + 1.0001;
    half highlight = min(a2 / (d * d * max(0.1, lh * lh) * (4 * surface.roughness + 2)), 100);
    return (surface.diffuse + surface.specular * highlight) * radiance *
           saturate(dot(surface.normal, toLight));
}

half SunShadow(float3 positionWS, half3 normal)
{
    float3 at = mul(_WorldToShadow, float4(positionWS + normal * _ShadowSize.x / 700, 1)).xyz;
    half sum = 0;
    [unroll] for (int i = 0; i < 4; i++)
        sum += _ShadowMap.SampleCmpLevelZero(
            _ShadowSampler, at.xy + (float2(i & 1, i >> 1) - 0.5) / 2048, at.z);
    return any(at != saturate(at)) ? 1 : sum / 4;
}

half4 LitFragment(Varyings input) : SV_Target
{
    Material material = tw_materials[_MaterialIndex];
    half4 albedo = material.baseColor * input.color *
                   tw_color_textures.Sample(_MaterialSampler, float3(input.uv, material.layers.x));
#if defined(ALPHA_TEST)
    clip(albedo.a - material.cutoff);
#endif

    Surface surface;
    surface.diffuse = albedo.rgb * (1 - material.metallic);
    surface.specular = lerp(0.04, albedo.rgb, material.metallic);
    surface.normal = normalize(input.normalWS);
    surface.view = normalize(_CameraPosition - input.positionWS);
    surface.roughness = max(material.roughness * material.roughness, 0.02);

    float exposure = _Exposure / 3.14159;
    half3 ambient = (_Ambient[0].rgb + _Ambient[1].rgb * surface.normal.y) * _Exposure;
    half3 color = albedo.rgb * ambient + Shade(surface, _SunDirection, _SunColor * exposure) *
                                             SunShadow(input.positionWS, surface.normal);
#if LIGHTS > 0
    uint4 indices = uint4(_LightIndices01, _LightIndices23);
    for (uint i = 0; i < min(_LightCount, LIGHTS); i++)
    {
        Light light = _Lights[indices[i]];
        float3 offset = light.position - input.positionWS;
        float distance2 = max(dot(offset, offset), 1e-4);
        half3 toLight = offset * rsqrt(distance2);
        half fade = saturate(1 - pow(distance2 * light.inverseRangeSquared, 2)) *
                    saturate(dot(light.direction, -toLight) * light.spotScale + light.spotOffset.x);
        color += Shade(surface, toLight, light.color * (exposure / distance2) * fade * fade);
    }
#endif
#if defined(EMISSION)
    color += material.emission * _Exposure;
#endif
    if (FOG)
        color = lerp(_FogColor * _Exposure, color,
                     exp(-_FogDensity * distance(_CameraPosition, input.positionWS)));
    return half4(color, 1);
}
