Texture2D _SceneColor : register(t0);
SamplerState _PointClamp : register(s0);

half4 Tonemap(float2 uv : TEXCOORD0) : SV_Target
{
    half3 color = _SceneColor.Sample(_PointClamp, uv).rgb;
    return half4(1 - exp(-1.4 * color), 1);
}
