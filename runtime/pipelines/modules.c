// Decoding modules of the pack, and handing them to the driver.
#include "runtime/pipelines/modules.h"

#include "runtime/pipelines/turn_code.h"
#include "runtime/state/graph.h"

tw_result tw_rt_decode(tw_rt_build *build, uint32_t module, tw_rt_code *code) {
    const tw_rt_host *host = tw_rt_host_of(build->graph);
    code->count = build->pack->modules.items[module].word_count;
    const tw_packed_status status = tw_packed_decode(&build->decoder, module, &code->words);
    if (status == TW_PACKED_NO_MEMORY)
        return tw_rt_fail(host, TW_RT_NO_HOST_MEMORY);
    return status == TW_PACKED_OK ? TW_RESULT_OK : tw_rt_fail(host, TW_RT_BAD_MODULE, module);
}

tw_result tw_rt_create_module(const tw_rt_device *device, tw_rt_code code, tw_rt_turn turn,
                              const char *name, VkShaderModule *module) {
    if (turn.quarters)
        TW_RT_TRY(tw_rt_turn_code(&device->host, turn, code, &code));
    const VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = code.count * sizeof *code.words,
                                           .pCode = code.words};
    VkShaderModule made;
    const VkResult result =
        device->CreateShaderModule(device->handle, &info, device->allocator, &made);
    if (turn.quarters)
        tw_rt_free(&device->host, (void *)code.words);
    TW_RT_TRY(tw_rt_check(&device->host, result, "vkCreateShaderModule", name));
    *module = made;
    return TW_RESULT_OK;
}
