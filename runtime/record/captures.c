#include "runtime/record/captures.h"

#include "runtime/record/barriers.h"
#include "runtime/resources/fusion_blocks.h"

static const VkRect2D whole = {.extent = {TW_PACKED_CAPTURED_ROWS, TW_PACKED_MAX_CAPTURES}};

void tw_rt_begin_captures(const tw_rt_recorder *r) {
    const tw_rt_capture_target *target = &r->graph->build->capture_target;
    const VkRenderPassBeginInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                        .renderPass = target->render_pass,
                                        .framebuffer = target->framebuffer, .renderArea = whole};
    r->device->CmdBeginRenderPass(r->commands, &info, VK_SUBPASS_CONTENTS_INLINE);
}

void tw_rt_end_captures(tw_rt_recorder *r, const tw_rt_pass *carrier) {
    r->device->CmdEndRenderPass(r->commands);
    const VkDescriptorBufferInfo block = tw_rt_fusion_block(r->graph, carrier);
    const VkBufferImageCopy lines = {
        block.offset + TW_PACKED_MAX_ROWS * TW_RT_ROW_BYTES,
        .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
        .imageExtent = {TW_PACKED_CAPTURED_ROWS, carrier->packed->capture, 1}};
    r->device->CmdCopyImageToBuffer(r->commands, r->graph->build->capture_target.image,
                                    VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, block.buffer, 1, &lines);
    tw_rt_add_memory_barrier(
        r, (tw_packed_scope){VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT},
        (tw_packed_scope){VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, VK_ACCESS_UNIFORM_READ_BIT});
    tw_rt_flush_barriers(r);
}

void tw_rt_capture(tw_rt_recorder *r, const tw_rt_pass *rider, uint32_t vertices) {
    if (rider->subpass) {
        const VkViewport line = {
            0, (float)(rider->packed->capture - 1), TW_PACKED_CAPTURED_ROWS, 1, 0, 1};
        r->device->CmdSetViewport(r->commands, 0, 1, &line);
        r->device->CmdSetScissor(r->commands, 0, 1,
                                 &(VkRect2D){{0, (int32_t)line.y}, {TW_PACKED_CAPTURED_ROWS, 1}});
        r->device->CmdDraw(r->commands, vertices, 1, 0, 0);
        return;
    }
    r->device->CmdDispatch(r->commands, 1, 1, 1);
    tw_rt_add_memory_barrier(
        r, (tw_packed_scope){VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_WRITE_BIT},
        (tw_packed_scope){VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                          VK_ACCESS_UNIFORM_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT});
    tw_rt_flush_barriers(r);
}
