// Draws Dear ImGui in the pass `ui`, with ImGui's own Vulkan back end. See docs/recipes/imgui.md.
#ifndef RECIPES_IMGUI_UI_H
#define RECIPES_IMGUI_UI_H

#include <imgui.h>
#include <imgui_impl_vulkan.h>
#include <tilewright/tilewright.h>

struct ui_renderer {
    ImGui_ImplVulkan_InitInfo info;
    uint32_t form; // of the pass, that the back end was started for; 0 before that
};

// With an ImGui context, and a graph that has TW_BACKEND_RENDER_PASS. Fill in the instance, devices
// and queue of `info`, and give it the graph's frames in flight, or at least 2, as both image
// counts. Destroy `ui` whether or not this succeeds.
tw_result ui_create(ui_renderer *ui, tw_graph *graph, const ImGui_ImplVulkan_InitInfo &info);

// Call it after tw_graph_begin_frame, and before ImGui::NewFrame. Then build your windows, call
// ImGui::Render, and record the graph into the same `commands`.
tw_result ui_begin_frame(ui_renderer *ui, tw_graph *graph, const tw_frame_info *frame,
                         VkCommandBuffer commands);

// Once the device is idle.
void ui_destroy(ui_renderer *ui);

#endif
