// Targets: a build's images, buffers and memory at one output extent. A resize replaces them.
#ifndef TW_RUNTIME_STATE_TARGETS_H
#define TW_RUNTIME_STATE_TARGETS_H

#include "runtime/state/build.h"

// Memory for an image at the full scale, which it keeps at any other.
typedef struct tw_rt_allocation {
    tw_rt_arena *arena; // NULL in a heap
    VkMemoryRequirements needs;
    uint32_t type;
    tw_device_memory memory;
} tw_rt_allocation;

// An image or a buffer.
typedef struct tw_rt_backing {
    tw_rt_arena *arena;
    VkImage image;
    VkBuffer buffer;
    VkDeviceSize offset;
    VkDeviceSize bytes; // that a buffer has from there on
    VkAccelerationStructureKHR structure;
    struct tw_rt_view *views;
    struct tw_rt_backing *next;   // of the images that the application has bound to a resource
    VkExtent3D extent;            // of a lasting buffer: that of its contents
    tw_rt_allocation *allocation; // NULL for the application's

    // For one that lasts from frame to frame.
    struct tw_rt_backing *resample_source;  // what this frame fills it from, or NULL
    struct tw_rt_backing *resample_scratch; // what that goes through, or NULL
    VkImageLayout layout;                   // that the last submitted frame left it in
    bool filled;                            // it has had its `clear`
    uint64_t history_for; // the frame, plus one, that may read it as the previous frame's
} tw_rt_backing;

// A resource, at the output's extent and the current scales.
typedef struct tw_rt_placement {
    VkExtent3D extent;
    tw_rt_backing *backing; // in the current frame; NULL for an import that isn't bound
    tw_rt_backing *full;    // a temporary's at the full scale
    tw_rt_backing *bound;   // every image that the application has bound to it
    // The `release` of everything else in its memory.
    tw_packed_scope neighbours;
    bool needs_fill, needs_layout; // as this frame starts
} tw_rt_placement;

// One more copy than there are frames in flight, so that the newest finished one is never in use.
typedef struct tw_rt_read_back {
    tw_rt_mapped_buffer copies;
    VkDeviceSize stride;
    VkExtent3D extents[TW_MAX_FRAMES_IN_FLIGHT + 1];
    uint64_t written[TW_MAX_FRAMES_IN_FLIGHT + 1]; // by which frame, plus one; or 0
} tw_rt_read_back;

// The memory that the temporaries of all held plans share: a heap for each memory type.
typedef struct tw_rt_heaps {
    tw_rt_arena *arena;
    tw_rt_heap_needs needs[VK_MAX_MEMORY_TYPES];
    tw_device_memory memories[VK_MAX_MEMORY_TYPES];
    VkDeviceSize shared_bytes, lazy_bytes;
    // Under the plans lock.
    uint32_t users;
    bool adopted; // so a frame may have used them
} tw_rt_heaps;

// One plan's part of the targets.
typedef struct tw_rt_plan_targets {
    tw_rt_arena *arena;
    tw_rt_heaps *heaps;
    tw_rt_heap_needs needs[VK_MAX_MEMORY_TYPES];
    tw_rt_placement *placements;             // by resource
    struct tw_rt_framebuffer **framebuffers; // a list for each step
    // Of views of the application's images, and of framebuffers and blit bindings. Each is made
    // anew when a frame begins, if it is NULL.
    tw_rt_arena *bindings_arena, *framebuffers_arena;
    tw_rt_arena *scaled_arena; // of temporaries at lowered scales; or NULL
    tw_rt_table blit_bindings; // under the pipeline lock
    uint64_t objects_stamp;    // the targets', when the objects last had all of the plan's views
} tw_rt_plan_targets;

// What a background call may know of an object, which frames move and replace.
typedef struct tw_rt_object_state {
    bool exists;
    bool is_persistent;
    bool is_held; // working memory
} tw_rt_object_state;

typedef struct tw_rt_targets {
    tw_rt_build *build;
    tw_rt_arena *arena;
    tw_output_desc output;
    tw_rt_turn turn;
    VkExtent2D upright; // the output's extent, as the viewer sees it
    tw_rt_heaps *heaps; // the newest; they change under both the memory lock and the plans lock

    // Each has its own arena, as has its allocation. A background call adds those that are missing,
    // under the plans lock.
    tw_rt_backing **objects;
    tw_rt_object_state *object_states; // under the memory lock
    tw_rt_allocation **spares;         // by object: a second one, once a resample needs it
    tw_rt_read_back *read_backs;       // by object
    uint32_t object_count;
    uint64_t objects_stamp; // changes when some object may have been replaced
} tw_rt_targets;

#endif
