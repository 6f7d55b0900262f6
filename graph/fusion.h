// Passes that run as one shader. The compiler says how they connect, and variants/ joins their
// code.
#ifndef TW_GRAPH_FUSION_H
#define TW_GRAPH_FUSION_H

#include "graph/interface.h"

// A fused shader has one more binding than its pass's interface: a uniform block of vec4 rows,
// which the runtime fills in each frame. Each member has these rows, and then the clear value of
// each of its outputs.
enum {
    // The scale and the offset that take the draw's `uv` to the member's. In a compute pass, the
    // member's invocations across and down.
    TW_ROW_OF_AREA,
    TW_ROW_OF_PIXELS,  // the size of a pixel in the member's `uv`, and the outputs' extent
    TW_ROW_OF_VARIANT, // a word: the number of the variant that it runs
    TW_ROWS_BEFORE_CLEARS,
};
#define TW_MOST_FUSION_ROWS 48
#define TW_MOST_MEMBERS 8

// After those, each member has this many rows for its captured push constants and uniform blocks.
// A compute pass's set has the same block again in the next binding, as a storage buffer.
#define TW_CAPTURED_ROWS 64

// Where a member finds one of its bindings.
typedef struct tw_fused_binding {
    // Of the fused pass. If it is TW_NONE, the binding is an image that the member writes and that
    // is never made, or else it is
    uint32_t binding;
    uint32_t member, color; // what an earlier member puts out
} tw_fused_binding;

// What a member's colour is drawn on, and how. The shader does this in the attachment's place.
typedef struct tw_fused_color {
    uint32_t member, color; // an earlier member's; or TW_NONE for `member`, and its `clear` value
    tw_color_state state;
} tw_fused_color;

// One of the written passes.
typedef struct tw_fusion_member {
    const tw_pass_interface *interface;
    const tw_fused_binding *bindings;
    uint32_t locations[TW_MAX_COLOR_ATTACHMENTS]; // its outputs' uses in the fused pass, or TW_NONE
    uint32_t first_row;
    tw_fused_color colors[TW_MAX_COLOR_ATTACHMENTS]; // unless it really draws over its attachments
    // A small shader of its own copies what the application gives it into its captured rows.
    bool is_captured;
} tw_fusion_member;

typedef struct tw_fusion_recipe {
    TW_LIST(tw_fusion_member) members; // in the order that they run
    uint32_t carrier;                  // the one whose shader gives the layout and the variants
    uint32_t block_binding;
    // The last member tests depth, or draws on what no member has drawn, so it really discards and
    // blends. Otherwise a member that draws nothing at a pixel puts out what lies under it.
    bool draws_over;
    bool is_compute;
} tw_fusion_recipe;

// A member's outputs are its colour attachments, or else the storage images that it writes. This
// gives the number that come before a binding.
static inline uint32_t tw_outputs_before(const tw_pass_interface *interface, uint32_t binding) {
    uint32_t count = interface->outputs.count;
    for (uint32_t i = 0; i < binding; i++)
        count += interface->bindings.items[i].writable;
    return count;
}

static inline uint32_t tw_output_count(const tw_pass_interface *interface) {
    return tw_outputs_before(interface, interface->bindings.count);
}

// Of an output that is a storage image.
static inline uint32_t tw_output_binding(const tw_pass_interface *interface, uint32_t output) {
    uint32_t binding = 0;
    while (tw_outputs_before(interface, binding + 1) <= output)
        binding++;
    return binding;
}

static inline const tw_format_info *tw_output_format(const tw_pass_interface *interface,
                                                     uint32_t output) {
    return interface->outputs.count
               ? interface->outputs.items[output].format
               : interface->bindings.items[tw_output_binding(interface, output)].format;
}

static inline uint32_t tw_first_captured_row(uint32_t member) {
    return TW_MOST_FUSION_ROWS + member * TW_CAPTURED_ROWS;
}

#endif
