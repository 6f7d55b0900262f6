#include "runtime/resources/fusion_blocks.h"

#include "runtime/resources/capture_target.h"
#include "runtime/resources/clear_values.h"

#include <assert.h>

#define BLOCK_BYTES \
    ((TW_PACKED_MAX_ROWS + TW_PACKED_MAX_CAPTURES * TW_PACKED_CAPTURED_ROWS) * TW_RT_ROW_BYTES)

static_assert(BLOCK_BYTES % 256 == 0, "no device asks more alignment of a uniform buffer");

tw_result tw_rt_create_fusion_blocks(tw_rt_build *build) {
    const tw_packed *pack = build->pack;
    uint32_t count = 0;
    for (uint32_t i = 0; i < pack->pass_names.count; i++)
        build->controls[i].fusion_block = 0;
    for (uint32_t i = 0; i < pack->passes.count; i++) {
        const tw_packed_pass *pass = &pack->passes.items[i];
        tw_rt_pass_control *control = &build->controls[pass->name];
        if (pass->fusion == TW_PACKED_CARRIER && !control->fusion_block)
            control->fusion_block = ++count;
        if (pass->capture && pass->action == TW_PACKED_ACTION_FULLSCREEN &&
            !build->capture_target.image)
            TW_RT_TRY(tw_rt_create_capture_target(build->arena, &build->capture_target));
    }
    if (count == 0)
        return TW_RESULT_OK;
    return tw_rt_create_mapped_buffer(
        build->arena, BLOCK_BYTES * count * build->graph->desc.frames_in_flight,
        VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
            VK_BUFFER_USAGE_TRANSFER_DST_BIT,
        TW_RT_TO_DEVICE, "fusion blocks", &build->fusion_blocks);
}

VkDescriptorBufferInfo tw_rt_fusion_block(const tw_graph *graph, const tw_rt_pass *carrier) {
    const VkDeviceSize place = graph->build->controls[carrier->packed->name].fusion_block - 1;
    return (VkDescriptorBufferInfo){
        graph->build->fusion_blocks.buffer,
        (place * graph->desc.frames_in_flight + graph->frame.slot) * BLOCK_BYTES, BLOCK_BYTES};
}

void tw_rt_write_fusion_rows(const tw_graph *graph, const tw_rt_pass *member, uint32_t variant) {
    const tw_packed_pass *packed = member->packed;
    char *block = graph->build->fusion_blocks.bytes +
                  tw_rt_fusion_block(graph, tw_rt_drawing_pass(member)).offset;
    char *own = block + packed->first_row * TW_RT_ROW_BYTES;
    memcpy(own, member->area_rows, sizeof member->area_rows);
    memcpy(own + sizeof member->area_rows, &variant, sizeof variant);
    for (uint32_t i = 0; i < packed->member_uses.count; i++) {
        const tw_packed_member_use *use =
            TW_PACKED_AT(member->plan->tables, member_uses, packed->member_uses) + i;
        if (!use->clear_row)
            continue;
        const tw_packed_clear clear =
            tw_rt_current_clear(graph->build, use->clear, use->clear_source);
        memcpy(block + use->clear_row * TW_RT_ROW_BYTES, clear.words, TW_RT_ROW_BYTES);
    }
}
