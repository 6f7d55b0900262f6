// What the application gives the shaders. Here that is the scene library, so the names and the
// registers are those of its set 0.
#pragma once

cbuffer TwFrame : register(b0)
{
    float _Time, _DeltaTime;
    uint _FrameNumber;
    float _Exposure;
    float4 _ScreenSize;
    float3 _SunDirection;
    float _SunRadius;
    float3 _SunColor;
    uint _CascadeCount;
    float4x4 _WorldToShadow;
    float4 _ShadowSize;
    float4x4 _WorldToCascade[4];
    float4 _CascadeSizes[3];
    float4 _Ambient[9];
    float4 _Sky[3];
    float3 _FogColor;
    float _FogDensity;
};

cbuffer TwView : register(b1)
{
    float4x4 _WorldToClip : packoffset(c8);
    float3 _CameraPosition : packoffset(c48);
};

struct Light
{
    float3 position;
    float inverseRangeSquared;
    float3 color;
    float range;
    float3 direction;
    float spotScale;
    float4 spotOffset;
};

cbuffer TwLights : register(b2)
{
    Light _Lights[128];
};

Texture2DArray tw_color_textures : register(t4);
SamplerState _MaterialSampler : register(s4);

struct Material
{
    float4 baseColor;
    float3 emission;
    float cutoff;
    float metallic, roughness, normalScale, reflectance;
    float4 tiling;
    float4 layers;
    float4 parameters[3];
};

struct Object
{
    row_major float3x4 objectToWorld, previousObjectToWorld;
    float4 user;
    uint4 tintAndClip;
};

StructuredBuffer<Material> tw_materials : register(t7);
StructuredBuffer<Object> tw_objects : register(t8);

[[vk::push_constant]] cbuffer TwDraw
{
    uint _MaterialIndex, _LightCount;
    uint2 _LightIndices01;
    uint2 _LightIndices23;
};

Texture2D<float> _ShadowMap : register(t0, space1);
SamplerComparisonState _ShadowSampler : register(s0, space1);

struct Attributes
{
    float3 position : POSITION;
    float2 uv : TEXCOORD0;
    half3 normal : NORMAL;
    half4 color : COLOR;
    uint object : TW_OBJECT;
};

float3 ToWorld(Attributes input)
{
    return mul(tw_objects[input.object].objectToWorld, float4(input.position, 1));
}
