#include "tests/recipes/menu.h"

#include "examples/recipes/imgui/ui.h"

static ui_renderer ui;
static bool fog;

tw_result menu_open(const tw_graph_desc *desc, VkQueue queue, tw_graph *graph) {
    fog = false;
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplVulkan_InitInfo info = {desc->instance, desc->physical_device, desc->device};
    info.Queue = queue;
    info.MinImageCount = info.ImageCount = 2; // the graph's frames in flight
    return ui_create(&ui, graph, info);
}

void menu_close() {
    ui_destroy(&ui);
    ImGui::DestroyContext();
}

static void build_windows() {
    ImGui::SetNextWindowPos({16, 16});
    ImGui::SetNextWindowSize({150, 90});
    ImGui::Begin("Settings");
    ImGui::Checkbox("Fog", &fog);
    ImGui::TextUnformatted("A line that is too long for its window");
    ImGui::End();

    ImDrawList *list = ImGui::GetForegroundDrawList();
    list->PushClipRect({SWATCH_X, SWATCH_Y}, {SWATCH_X + SWATCH_SIDE, SWATCH_Y + SWATCH_SIDE});
    list->AddRectFilled({0, 0}, ImGui::GetIO().DisplaySize,
                        IM_COL32(SWATCH_RED, SWATCH_GREEN, SWATCH_BLUE, 255));
    list->PopClipRect();
}

tw_result menu_build(tw_graph *graph, const tw_frame_info *frame, VkCommandBuffer commands,
                     bool pressed) {
    ImGui::GetIO().MousePos = {32, 52};
    ImGui::GetIO().MouseDown[0] = pressed;
    if (tw_result result = ui_begin_frame(&ui, graph, frame, commands))
        return result;
    ImGui::NewFrame();
    build_windows();
    ImGui::Render();
    return TW_RESULT_OK;
}

tw_result menu_apply(tw_graph *graph) {
    return tw_graph_set_options(graph, fog ? "fog=true" : "fog=false");
}
