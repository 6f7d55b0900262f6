#include "ui.h"

#include <algorithm>
#include <cmath>

static bool is_srgb(VkFormat format) {
    return format == VK_FORMAT_R8G8B8A8_SRGB || format == VK_FORMAT_B8G8R8A8_SRGB ||
           format == VK_FORMAT_A8B8G8R8_SRGB_PACK32;
}

// ImGui's colours are encoded for display already, and an sRGB screen would encode them again.
static void decode_colors(ImDrawList *list) {
    static const struct table {
        ImU32 linear[256];
        table() {
            for (int i = 0; i < 256; i++) {
                double value = i / 255.0;
                value = value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
                linear[i] = static_cast<ImU32>(std::lround(255 * value));
            }
        }
    } decoded;
    for (ImDrawVert &vertex : list->VtxBuffer) {
        ImU32 color = vertex.col & IM_COL32_A_MASK;
        for (int shift : {IM_COL32_R_SHIFT, IM_COL32_G_SHIFT, IM_COL32_B_SHIFT})
            color |= decoded.linear[vertex.col >> shift & 255] << shift;
        vertex.col = color;
    }
}

// Turns the vertices and the clip rectangles with a pre-rotated screen.
static void turn(ImDrawData *data, const tw_pass_context *context) {
    const float *by = context->rotation;
    const ImVec2 from = data->DisplaySize;
    if (context->pass->quarter_turns % 2) {
        std::swap(data->DisplaySize.x, data->DisplaySize.y);
        std::swap(data->FramebufferScale.x, data->FramebufferScale.y);
    }
    const ImVec2 to = data->DisplaySize;
    auto turned = [&](float x, float y) {
        x -= from.x / 2;
        y -= from.y / 2;
        return ImVec2(by[0] * x + by[2] * y + to.x / 2, by[1] * x + by[3] * y + to.y / 2);
    };
    for (int i = 0; i < data->CmdListsCount; i++) {
        for (ImDrawVert &vertex : data->CmdLists[i]->VtxBuffer)
            vertex.pos = turned(vertex.pos.x, vertex.pos.y);
        for (ImDrawCmd &command : data->CmdLists[i]->CmdBuffer) {
            ImVec4 &clip = command.ClipRect;
            const ImVec2 a = turned(clip.x, clip.y), b = turned(clip.z, clip.w);
            clip = {std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x), std::max(a.y, b.y)};
        }
    }
}

static tw_result draw_ui(void * /*user*/, const tw_pass_context *context) {
    ImDrawData *data = ImGui::GetDrawData();
    if (!data)
        return TW_RESULT_OK;
    if (is_srgb(context->pass->rendering->pColorAttachmentFormats[0]))
        std::for_each_n(data->CmdLists, data->CmdListsCount, decode_colors);
    if (context->pass->quarter_turns)
        turn(data, context);
    ImGui_ImplVulkan_RenderDrawData(data, context->commands);
    return TW_RESULT_OK;
}

tw_result ui_create(ui_renderer *ui, tw_graph *graph, const ImGui_ImplVulkan_InitInfo &info) {
    *ui = {info, 0};
    const VkDescriptorPoolSize font = {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1};
    const VkDescriptorPoolCreateInfo pool = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, 1, &font};
    ui->info.DescriptorPool = VK_NULL_HANDLE;
    if (vkCreateDescriptorPool(info.Device, &pool, nullptr, &ui->info.DescriptorPool))
        return TW_RESULT_VULKAN_FAILED;
    return tw_graph_set_callback(graph, tw_id("ui"), draw_ui, nullptr);
}

static void start_back_end(ui_renderer *ui, const tw_pass_info *pass, VkCommandBuffer commands) {
    if (ui->form) {
        vkQueueWaitIdle(ui->info.Queue);
        ImGui_ImplVulkan_Shutdown();
        vkResetDescriptorPool(ui->info.Device, ui->info.DescriptorPool, 0);
    }
    ui->info.Subpass = pass->subpass;
    ui->info.MSAASamples = pass->samples;
    ImGui_ImplVulkan_Init(&ui->info, pass->render_pass);
    ImGui_ImplVulkan_CreateFontsTexture(commands);
    ui->form = pass->form;
}

tw_result ui_begin_frame(ui_renderer *ui, tw_graph *graph, const tw_frame_info *frame,
                         VkCommandBuffer commands) {
    const tw_pass_info *pass = tw_graph_pass(graph, tw_id("ui"));
    if (!pass || !pass->render_pass)
        return TW_RESULT_INVALID_ARGUMENT;
    // An abandoned frame may have been the one that uploaded the font.
    if (pass->form != ui->form || frame->last_abandoned)
        start_back_end(ui, pass, commands);
    ImGui_ImplVulkan_NewFrame();
    ImGui::GetIO().DisplaySize = {static_cast<float>(frame->extent.width),
                                  static_cast<float>(frame->extent.height)};
    return TW_RESULT_OK;
}

void ui_destroy(ui_renderer *ui) {
    if (ui->form)
        ImGui_ImplVulkan_Shutdown();
    vkDestroyDescriptorPool(ui->info.Device, ui->info.DescriptorPool, nullptr);
}
