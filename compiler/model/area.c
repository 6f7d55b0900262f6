// Areas in pixels, and what they cost.
#include "compiler/model/area.h"

#include "compiler/model/size.h"

static uint32_t smaller(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

tw_rectangle tw_whole_rectangle(const tw_pass_node *node, const tw_sizing *sizing) {
    uint32_t extent[3];
    tw_size_extent(node->shape.size, sizing, extent);
    return (tw_rectangle){0, 0, extent[0], extent[1]};
}

// Edge 0 is the left, and then come the top, the right and the bottom.
static uint32_t edge_of(const tw_pass *pass, uint32_t edge, uint32_t length) {
    if (pass->area_fractions[2] == 0)
        return smaller(pass->area[edge] + (edge < 2 ? 0 : pass->area[edge - 2]), length);
    double fraction =
        (double)pass->area_fractions[edge] + (edge < 2 ? 0 : pass->area_fractions[edge - 2]);
    // It rounds as the runtime does.
    return fraction >= 1 ? length : (uint32_t)(fraction * length + 0.5 + 1.0 / 128);
}

tw_rectangle tw_drawn_rectangle(const tw_pass_node *node, const tw_sizing *sizing) {
    const tw_pass *pass = node->pass;
    tw_rectangle whole = tw_whole_rectangle(node, sizing);
    if (!pass->has_area)
        return whole;
    return (tw_rectangle){edge_of(pass, 0, whole.right), edge_of(pass, 1, whole.bottom),
                          edge_of(pass, 2, whole.right), edge_of(pass, 3, whole.bottom)};
}

bool tw_same_area(const tw_pass *a, const tw_pass *b) {
    bool same = a->has_area && b->has_area;
    for (uint32_t i = 0; i < 4; i++)
        same &= a->area[i] == b->area[i] && a->area_fractions[i] == b->area_fractions[i];
    return same;
}

tw_rectangle tw_enclose(tw_rectangle a, tw_rectangle b) {
    if (!tw_pixels_in(a) || !tw_pixels_in(b))
        return tw_pixels_in(a) ? a : b;
    return (tw_rectangle){smaller(a.left, b.left), smaller(a.top, b.top), larger(a.right, b.right),
                          larger(a.bottom, b.bottom)};
}
