#version 460
layout(local_size_x_id = 0) in;
layout(binding = 0) buffer B { uint v[]; };
shared uint near[gl_WorkGroupSize.x * 2u];
void main() {
    near[v[0]] = v[1];
    v[gl_LocalInvocationID.x] = gl_WorkGroupSize.x * 2u + near[1];
}
