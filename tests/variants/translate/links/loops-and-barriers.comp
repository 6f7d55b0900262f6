#version 460
#extension GL_EXT_control_flow_attributes : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_shader_subgroup_basic : require
layout(local_size_x = 4) in;
layout(binding = 0) coherent buffer B { uint v[]; };
shared uint total;
void main() {
    [[dont_unroll]] for (uint i = 0; i < v[0]; i++) atomicAdd(total, i);
    subgroupBarrier();
    subgroupMemoryBarrierShared();
    memoryBarrier();
    barrier();
    atomicStore(v[1], total, gl_ScopeDevice, 0, 0);
    [[flatten]] if (v[2] > 0) v[3] = atomicLoad(v[4], gl_ScopeDevice, 0, 0);
}
