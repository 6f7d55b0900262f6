// The end of a frame that was drawn into an intermediate image.
#include "runtime/record/screen.h"

#include "runtime/pipelines/prepare_blits.h"
#include "runtime/record/barriers.h"
#include "runtime/record/shader_blit.h"

tw_result tw_rt_blit_to_screen(tw_rt_recorder *r) {
    const tw_graph *graph = r->graph;
    const tw_output_desc *output = &graph->targets->output;
    const uint32_t present = graph->plan->present;
    const tw_rt_surface from =
        tw_rt_surface_of(&graph->plan->resources[present], graph->placements[present].backing,
                         tw_rt_whole(graph->plan, present));
    if (!graph->screen)
        return tw_rt_fail(tw_rt_host_of(graph), TW_RT_UNBOUND_IMPORT, from.resource->name,
                          "tw_graph_bind_present");
    tw_rt_surface to = from;
    to.image = graph->screen;
    to.extent = (VkExtent3D){output->extent.width, output->extent.height, 1};

    // Semaphores order a swapchain image. Any other is ordered by these barriers alone.
    const bool presented = output->final_layout == VK_IMAGE_LAYOUT_PRESENT_SRC_KHR;
    const tw_packed_scope outside =
        presented ? (tw_packed_scope){VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT, 0}
                  : TW_RT_EVERYTHING;
    tw_rt_add_surface_barrier(r, &to, outside, TW_RT_SHADER_BLIT_WRITE, VK_IMAGE_LAYOUT_UNDEFINED,
                              VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    tw_rt_flush_barriers(r);
    TW_RT_TRY(tw_rt_shader_blit(r, &from, &to, tw_rt_screen_blit_key(output, graph->plan), false));
    tw_rt_add_surface_barrier(r, &to, TW_RT_SHADER_BLIT_WRITE, outside,
                              VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, output->final_layout);
    tw_rt_flush_barriers(r);
    return TW_RESULT_OK;
}
