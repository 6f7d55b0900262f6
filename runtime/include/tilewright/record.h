// Recording frames. A steady frame allocates nothing and creates no Vulkan object.
#ifndef TILEWRIGHT_RECORD_H
#define TILEWRIGHT_RECORD_H

#include "graph.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tw_frame_info {
    uint64_t number; // from 0
    uint32_t slot;   // number % frames_in_flight
    // Changes whenever handles that the graph gave out may have: with the plan, a scale, a resize
    // or a reload.
    uint32_t generation;
    VkExtent2D extent;   // the output's, as the viewer sees it
    uint32_t step_count; // at least 1
    // Steps before this one may be recorded and submitted before the swapchain image is acquired.
    uint32_t first_present_step;
    VkPipelineStageFlags present_wait_stages; // for the semaphore of that acquisition
    // Some history or persistent resource starts from its `clear`, as after a resize. Reset an
    // upscaler, and run the passes that you would have skipped. tw_resource_info says which it is.
    bool restarted;
    // The frame begun before this one wasn't recorded whole, so its commands may never have run.
    bool last_abandoned;
    // Passes draw to an upright image in place of the screen, and one more pass paints it there.
    bool has_intermediate;
    uint32_t submission_count; // for queues.h; at least 1
} tw_frame_info;

// Begins frame N. Frame N - frames_in_flight must have finished on the GPU. Submit every step that
// you record. If the last frame had none, this one takes its number. If it had only some, or one
// that failed, it still counts, and history and persistent resources start again.
// `info` may be NULL; what it gets lasts until the next frame begins.
tw_result tw_graph_begin_frame(tw_graph *graph, const tw_frame_info **info);

// The `import: present` image of this frame. It may be called while other threads record steps
// before `first_present_step`.
tw_result tw_graph_bind_present(tw_graph *graph, VkImage image);

// Records the whole frame into a primary command buffer, outside any render pass. After a failure,
// don't submit the command buffer.
tw_result tw_graph_record(tw_graph *graph, VkCommandBuffer commands);

// Records `count` steps from `first`. Concurrent, for ranges that don't overlap, each into its own
// command buffer. The message callback and your pass callbacks then run on those threads.
tw_result tw_graph_record_steps(tw_graph *graph, VkCommandBuffer commands, uint32_t first,
                                uint32_t count);

// Says that every frame begun so far has finished, as after vkDeviceWaitIdle. Their read-backs and
// timestamps become available, and what only they used is destroyed.
void tw_graph_idle(tw_graph *graph);

// What a pass callback gets, valid during the call. In a raster pass, the render pass has begun,
// and the viewport and scissor are `area`.
struct tw_pass_context {
    tw_graph *graph;
    VkCommandBuffer commands;
    const tw_frame_info *frame;
    const tw_pass_info *pass;
    VkDescriptorSet set;                     // the pass's own; null if it lists nothing
    const struct tw_pipeline_info *pipeline; // in a fullscreen or compute pass; else NULL
    VkRect2D area;
    VkExtent2D upright_extent; // the area's, as the viewer sees it: for a camera's aspect ratio
    // A column-major 2x2 matrix that shaders of your own multiply clip-space x and y by; the pack's
    // must not. It is the identity, unless TW_GRAPH_TURN_CALLBACKS has turned the pass.
    float rotation[4];
};

// One of the images or buffers that the pass lists, by its place or by its name as written. Colour
// attachment i is use i. Concurrent.
tw_result tw_pass_use(const tw_pass_context *context, uint32_t index, tw_resource_info *info);
tw_result tw_pass_find_use(const tw_pass_context *context, const char *name,
                           tw_resource_info *info);

// In a pass that reads an attachment that it writes, call this between draws that overlap. In any
// other pass it does nothing. Concurrent.
void tw_pass_feedback_barrier(const tw_pass_context *context);

// The callback of a `secondary` pass may share its draws among threads. Each takes a copy of the
// context, sets its `commands` to a secondary command buffer of its own, and records between these
// two calls. The copy serves every tw_pass_ function until the callback returns. The buffer is
// begun for one submission, with the pass's inheritance, viewport and scissor. Concurrent.
tw_result tw_pass_begin_secondary(const tw_pass_context *copy);
tw_result tw_pass_end_secondary(const tw_pass_context *copy);

// Runs ended secondary command buffers, in order. Call it before the callback returns, as often as
// you like, on one thread at a time. What you record into the `commands` that the callback was
// given runs after all of them.
tw_result tw_pass_execute(const tw_pass_context *context, uint32_t count,
                          const VkCommandBuffer *secondaries);

// What `after_step` gets, valid during the call.
struct tw_step_context {
    tw_graph *graph;
    VkCommandBuffer commands;
    const tw_frame_info *frame;
    uint32_t step;
    uint32_t pass_count;
    const tw_pass_id *passes;
    uint32_t output_count; // for tw_step_output
};

// One of the parts that the step wrote, and the last pass to write it. `pass` may be NULL.
// Concurrent.
tw_result tw_step_output(const tw_step_context *context, uint32_t index, tw_resource_info *info,
                         tw_pass_id *pass);

// A piece of a persistently mapped, coherent ring, which the GPU reads in place.
typedef struct tw_constants {
    void *data; // write here before you submit the frame
    VkBuffer buffer;
    uint32_t offset; // aligned for use as a dynamic uniform or storage offset
} tw_constants;

// For the current frame. Concurrent.
tw_result tw_graph_allocate_constants(tw_graph *graph, size_t size, tw_constants *constants);

// The ring's buffer, the same for the graph's whole life, with uniform, storage, vertex, index,
// indirect and transfer-source usage. A descriptor range of up to 64 KiB fits at every offset.
// Concurrent.
VkBuffer tw_graph_constant_buffer(const tw_graph *graph);

// Set `struct_size`; the runtime fills the rest.
typedef struct tw_read_back_info {
    size_t struct_size;
    // A buffer's bytes; or an image's first mip (of depth and stencil, the depth), tightly packed,
    // layer after layer. It lasts until the next frame begins, or a resize or reload.
    const void *data;
    size_t size;
    uint64_t frame; // that wrote it
    VkFormat format;
    VkExtent3D extent;
    uint32_t layers;
} tw_read_back_info;

// The newest finished copy of an `export: host` resource. It never waits, so the first frames get
// TW_RESULT_NOT_READY. Concurrent.
tw_result tw_graph_read_back(const tw_graph *graph, tw_resource_id resource,
                             tw_read_back_info *info);

// Under TW_GRAPH_TIMESTAMPS, a step's GPU time in the newest finished frame; TW_RESULT_NOT_READY if
// that frame ran another plan. Concurrent.
tw_result tw_graph_step_time(const tw_graph *graph, uint32_t step, double *milliseconds);

#ifdef __cplusplus
}
#endif

#endif
