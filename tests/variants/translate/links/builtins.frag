#version 460
#extension GL_EXT_fragment_shading_rate : require
#extension GL_EXT_fragment_invocation_density : require
layout(depth_greater) out float gl_FragDepth;
layout(location = 0) out vec4 o;
void main() {
    o = vec4(gl_ShadingRateEXT, gl_FragSizeEXT.y, gl_PrimitiveID + gl_Layer, gl_ViewportIndex);
    o += vec4(gl_SamplePosition, gl_PointCoord) + gl_ClipDistance[1] + float(gl_HelperInvocation);
    gl_SampleMask[0] = gl_SampleMaskIn[0] + gl_SampleID;
    gl_FragDepth = o.x;
}
