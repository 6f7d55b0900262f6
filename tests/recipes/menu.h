// A game's use of the ImGui recipe, for a test in C.
#ifndef TW_TESTS_RECIPES_MENU_H
#define TW_TESTS_RECIPES_MENU_H

#include <tilewright/tilewright.h>

#ifdef __cplusplus
extern "C" {
#endif

// A swatch is drawn over the whole screen, and clipped to this square.
enum { SWATCH_X = 250, SWATCH_Y = 20, SWATCH_SIDE = 40 };
enum { SWATCH_RED = 200, SWATCH_GREEN = 120, SWATCH_BLUE = 60 };

tw_result menu_open(const tw_graph_desc *desc, VkQueue queue, tw_graph *graph);
void menu_close(void);

// Builds a window with a box that switches the option `fog`. `pressed` holds the mouse down on it.
tw_result menu_build(tw_graph *graph, const tw_frame_info *frame, VkCommandBuffer commands,
                     bool pressed);
// After the frame has been recorded.
tw_result menu_apply(tw_graph *graph);

#ifdef __cplusplus
}
#endif

#endif
