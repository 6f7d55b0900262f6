#include "Input.hlsl"

float4 ShadowVertex(Attributes input) : SV_Position
{
    return mul(_WorldToClip, float4(ToWorld(input), 1));
}
