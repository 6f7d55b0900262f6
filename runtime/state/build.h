// A build: all that follows from the pack and the output's format. A reload replaces it.
#ifndef TW_RUNTIME_STATE_BUILD_H
#define TW_RUNTIME_STATE_BUILD_H

#include "runtime/device/memory.h"
#include "runtime/device/refusals.h"
#include "runtime/device/table.h"
#include "runtime/state/plan.h"

// How the screen's image is stored: the upright picture after so many quarter turns clockwise.
// All zero if it is upright.
typedef struct tw_rt_turn {
    uint32_t quarters;
    VkExtent2D stored;
} tw_rt_turn;

// Where riders draw what the application gives them: see TW_PACKED_CAPTURED_ROWS.
typedef struct tw_rt_capture_target {
    VkImage image;
    VkRenderPass render_pass;
    VkFramebuffer framebuffer;
} tw_rt_capture_target;

typedef struct tw_rt_shader {
    VkDescriptorSetLayout set_layouts[TW_MAX_DESCRIPTOR_SETS]; // null where it has none
    const char *unsized_array; // that no layout of the application's gives a size
    VkPushConstantRange *push_ranges;
    uint32_t push_range_count;
    struct tw_rt_vertex_input *vertex_input; // NULL unless the application gave one
} tw_rt_shader;

// X, y, width and height.
typedef struct tw_rt_area {
    uint32_t pixels[4];
    float fractions[4]; // in their place, if its width isn't 0
} tw_rt_area;

// Numbers as in a description's `clear`.
typedef struct tw_rt_given_clear {
    double channels[4];
    uint32_t count; // 0 if none is given
} tw_rt_given_clear;

// What the application has said about a pass.
typedef struct tw_rt_pass_control {
    tw_pass_callback *callback;
    void *user;
    bool skip, skipped;      // as it was asked for, and as the open frame has it
    tw_pipeline_id pipeline; // that a fullscreen or compute pass runs
    bool has_area, has_groups;
    tw_rt_area area;
    uint32_t groups[3];

    // What the pack says of it, in any plan.
    bool must_write;
    uint32_t fusion_block; // one more than its place in `fusion_blocks`, if it is ever a carrier
    const char *area_refusal, *groups_refusal; // why it takes none; or NULL
} tw_rt_pass_control;

// How many turns run. UINT32_MAX until the application says.
typedef struct tw_rt_repeat {
    uint32_t wanted, current;
} tw_rt_repeat;

// Fractions of the value that the compiler chose.
typedef struct tw_rt_scale {
    float wanted, current;
} tw_rt_scale;

// Of one resource name. A buffer's size is a row of words, and zeros stand for the planned size.
typedef struct tw_rt_given_size {
    VkExtent3D wanted, current;     // `current` changes under the device's lock
    const tw_rt_resource *resource; // one that takes its size from here; NULL unless `resizable`
    bool has_followers;             // the graph's own resources have sizes that depend on it
    bool sizes_imports;             // so have other imports
} tw_rt_given_size;

// A frame that is, or was, in flight.
typedef struct tw_rt_timed_frame {
    uint64_t number;
    const tw_rt_plan *plan; // NULL if there is none
} tw_rt_timed_frame;

// The forms of one pass name, and the pipelines that have been asked for it.
typedef struct tw_rt_pass_forms {
    tw_rt_form *first;
    const tw_rt_form *current; // in the current plan, or NULL
    uint32_t count;
    uint32_t version; // changes when a form gains its first user
    struct tw_rt_pipeline *newest_pipeline;
} tw_rt_pass_forms;

// A setting that the application has prepared.
typedef struct tw_rt_preparation {
    struct tw_rt_preparation *next;
    tw_rt_plan *plan;
    uint32_t values[]; // by option; its plan's key follows
} tw_rt_preparation;

#define TW_RT_PIPELINE_PAGES 1024u
#define TW_RT_PIPELINES_PER_PAGE 256u

typedef struct tw_rt_build {
    tw_graph *graph;
    tw_rt_arena *arena;
    const tw_pack *public_pack;
    const tw_packed *pack;
    VkFormat output_format;
    uint32_t side_for_mips; // tw_rt_side_for_mips, of any factor

    // The pack's stored plans or pieces, for what must hold under all settings. They have resources
    // and nothing else, and the pieces of passes not even those.
    tw_rt_plan *stored;
    tw_rt_resource *resources; // of them all
    uint32_t resource_count;
    VkFlags *object_usage; // by object
    tw_rt_buffer_bounds
        *bounds;     // by resource name: a size suits every plan, and both halves of a history
    bool serves_all; // every stored plan has its forms and pipelines from the start

    tw_rt_shader *shaders;
    VkDescriptorSetLayout empty_layout;
    tw_rt_mapped_buffer scale_block;     // for a pack without TW_PACKED_REAL_SCALES
    tw_rt_mapped_buffer fusion_blocks;   // for each carrier, one for each frame in flight
    tw_rt_capture_target capture_target; // null unless some fullscreen rider needs it

    tw_rt_timed_frame timed[TW_MAX_FRAMES_IN_FLIGHT + 1];

    tw_rt_fit fit;           // which stored plans the device can run
    uint32_t *option_values; // by option: an index among its values. Changed under the plans lock
    uint32_t *asked_values;  // likewise: working memory, for a change that may be refused
    uint32_t *wanted_key;    // working memory, for the key of `option_values`
    bool switch_waits;       // `option_values` may not be those of the current plan
    tw_rt_scale *scales;
    tw_rt_repeat *repeats;
    bool gates_wait;                 // some skip or turns may wait for the next frame
    tw_rt_pass_control *controls;    // by pass name
    tw_rt_given_clear *given_clears; // by resource name
    tw_import_desc *imports;         // by resource name
    tw_rt_given_size *given;         // likewise
    bool sizes_pending;              // some `wanted` may differ from its `current`
    bool changes_import_layouts;     // some import has had a `final_layout` other than its `layout`

    // Under the graph's `pipeline_lock`.
    tw_rt_table samplers, set_layouts, render_pass_classes;
    tw_rt_table pipeline_layouts, compiled, usage, blit_pipelines;
    struct tw_rt_used_variant *first_used, *last_used;
    tw_packed_decoder decoder;

    // Under the graph's `plans_lock`.
    tw_rt_plan *plans;   // that the graph holds, each with targets
    tw_rt_plan *leaving; // no longer held, and not yet retired
    tw_rt_preparation *preparations;
    tw_rt_arena *abandoned;  // heaps for the thread that steers to retire, linked by `next_retired`
    bool has_news;           // for that thread: something has arrived, or is leaving
    tw_rt_pass_forms *forms; // by pass name
    tw_rt_turn turn;         // that the pipelines of passes that turn are for
    tw_rt_table requests;
    uint32_t pipeline_count;
    // By id. Pages never move, so that a look-up needs no lock.
    struct tw_rt_pipeline **pipelines[TW_RT_PIPELINE_PAGES];
} tw_rt_build;

// For one whose size has changed.
static inline void tw_rt_unbind_import(const tw_rt_build *build, uint32_t name) {
    build->imports[name].image = VK_NULL_HANDLE;
    build->imports[name].buffer = VK_NULL_HANDLE;
}

#endif
