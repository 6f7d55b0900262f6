#include "runtime/pipelines/primitives.h"

static tw_result choose_patches(const tw_rt_device *device, const char *name,
                                tw_rt_plain_state *plain) {
    if (plain->topology != TW_RT_ANY_TOPOLOGY &&
        plain->topology != VK_PRIMITIVE_TOPOLOGY_PATCH_LIST)
        return tw_rt_fail(&device->host, TW_RT_WRONG_PRIMITIVES, name,
                          "anything but a patch list, as it has tessellation stages");
    if (!plain->control_points)
        return tw_rt_fail(&device->host, TW_RT_WRONG_PRIMITIVES, name,
                          "patches of no control points");
    plain->topology = VK_PRIMITIVE_TOPOLOGY_PATCH_LIST;
    return TW_RT_CHECK_LIMIT(&device->host, &device->adapter, name, plain->control_points,
                             maxTessellationPatchSize);
}

tw_result tw_rt_choose_primitives(const tw_rt_device *device, const char *name,
                                  VkShaderStageFlags stages, tw_rt_plain_state *plain) {
    if (stages & VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT)
        return choose_patches(device, name, plain);
    plain->control_points = 0;
    if (stages & VK_SHADER_STAGE_MESH_BIT_EXT)
        plain->topology = plain->primitive_restart = 0;
    if (plain->topology == VK_PRIMITIVE_TOPOLOGY_PATCH_LIST)
        return tw_rt_fail(&device->host, TW_RT_WRONG_PRIMITIVES, name,
                          "a patch list, as it has no tessellation stages");
    if (plain->topology == TW_RT_ANY_TOPOLOGY && !(stages & VK_SHADER_STAGE_GEOMETRY_BIT))
        plain->topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
    return TW_RESULT_OK;
}

VkPrimitiveTopology tw_rt_topology_of(tw_rt_code geometry) {
    // In the order of the execution modes.
    static const uint8_t lists[] = {
        VK_PRIMITIVE_TOPOLOGY_POINT_LIST, VK_PRIMITIVE_TOPOLOGY_LINE_LIST,
        VK_PRIMITIVE_TOPOLOGY_LINE_LIST_WITH_ADJACENCY, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
        VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST_WITH_ADJACENCY};
    const uint32_t *words = geometry.words;
    for (uint32_t at = SPV_HEADER_WORDS; at + 2 < geometry.count && words[at] >> 16;
         at += words[at] >> 16) {
        const uint32_t mode = words[at + 2] - SPV_INPUT_POINTS;
        if ((words[at] & 0xFFFF) == SPV_EXECUTION_MODE && mode < TW_RT_COUNT(lists))
            return (VkPrimitiveTopology)lists[mode];
    }
    return VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
}
