#version 460
#extension GL_EXT_device_group : require
#extension GL_EXT_fragment_shading_rate : require
void main() {
    gl_Position = vec4(gl_BaseVertex, gl_BaseInstance, gl_DrawID, gl_InstanceIndex + gl_DeviceIndex);
    gl_PointSize = gl_ClipDistance[1] = gl_CullDistance[0] = gl_Position.x;
    gl_PrimitiveShadingRateEXT = 1;
}
