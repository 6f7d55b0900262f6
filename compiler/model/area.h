// Areas in pixels, and what they cost.
#ifndef TW_COMPILER_MODEL_AREA_H
#define TW_COMPILER_MODEL_AREA_H

#include "compiler/model/work.h"

// All of a raster pass's attachments.
tw_rectangle tw_whole_rectangle(const tw_pass_node *node, const tw_sizing *sizing);

// What of them it may draw to. It is empty if its area lies outside them.
tw_rectangle tw_drawn_rectangle(const tw_pass_node *node, const tw_sizing *sizing);

// Whether two passes have areas that are written alike.
bool tw_same_area(const tw_pass *a, const tw_pass *b);

static inline uint64_t tw_pixels_in(tw_rectangle rectangle) {
    return (uint64_t)(rectangle.right - rectangle.left) * (rectangle.bottom - rectangle.top);
}

static inline bool tw_same_rectangle(tw_rectangle a, tw_rectangle b) {
    return a.left == b.left && a.top == b.top && a.right == b.right && a.bottom == b.bottom;
}

// The smallest rectangle that has the pixels of both.
tw_rectangle tw_enclose(tw_rectangle a, tw_rectangle b);

// The share of an image's `bytes` that lies within a part of it.
static inline uint64_t tw_bytes_within(uint64_t bytes, tw_rectangle whole, tw_rectangle part) {
    return tw_same_rectangle(whole, part) ? bytes
                                          : bytes / tw_pixels_in(whole) * tw_pixels_in(part);
}

#endif
