// A Vulkan device for tools, tests and benchmarks, with plain buffers and images and a command
// buffer that is submitted and waited for. Failures and validation messages become diagnostics.
#ifndef TW_TOOLS_GPU_GPU_H
#define TW_TOOLS_GPU_GPU_H

#include "support/diagnostics.h"

#include <tilewright/pack.h>
#include <vulkan/vulkan.h>

typedef struct tw_gpu_options {
    bool validate; // with synchronization validation; a missing layer is an error
    // The device has what tw_pack_prepare_device adds for this pack, a swapchain's extension, and
    // only what is asked for below, so validation catches a need that a pack leaves out.
    const tw_pack *pack;
    bool robust;            // accesses to buffers and images are bounds-checked
    bool dynamic_rendering; // on Vulkan 1.3, even for a tiler's pack
    bool async_queue;       // with timeline semaphores, which need Vulkan 1.2
    bool shading_rates;     // from attachments, which rules out density maps
    bool local_read;        // the pack's device must have what that back end needs
    bool every_feature;     // of its Vulkan version, for shaders that are not known yet
    // It only compiles, with every feature and no commands, and has
    // VK_KHR_pipeline_executable_properties if it can.
    bool statistics;
    const char *const *instance_extensions; // besides those that a window needs on every system
    uint32_t instance_extension_count;
    const char *device_name; // a part of the name; else $TILEWRIGHT_DEVICE; else the fastest kind
} tw_gpu_options;

// Read the fields freely. It must not move while open.
typedef struct tw_gpu {
    tw_diagnostics *diagnostics;
    tw_gpu_options options;
    tw_arena arena;
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    uint32_t messages; // warnings and errors from the validation layer so far
    bool debug_utils, has_surface;

    VkPhysicalDevice physical_device;
    VkPhysicalDeviceProperties properties;
    uint32_t api_version;           // what both the instance and the device have: 1.1 to 1.3
    VkDeviceCreateInfo device_info; // as the device was created, for tw_graph_desc
    bool dynamic_rendering;         // it was asked for, and is on
    // With `every_feature`, what the device has. `features` heads the chain.
    VkPhysicalDeviceFeatures2 features;
    VkPhysicalDeviceVulkan12Features features_12;
    VkPhysicalDeviceVulkan13Features features_13;
    tw_strings extensions; // the device's that are on
    VkDevice device;
    uint32_t queue_family;
    VkQueue queue;
    VkQueue async_queue; // if asked for: a second of the family, or else `queue` again

    VkCommandPool command_pool;
    VkCommandBuffer commands;
    VkFence fence;
} tw_gpu;

// Close it whether or not this succeeds.
bool tw_gpu_open(tw_gpu *gpu, const tw_gpu_options *options, tw_diagnostics *diagnostics);

// Replaces the device with one for another pack. Destroy all that was made on the old one first.
bool tw_gpu_reopen(tw_gpu *gpu, const tw_pack *pack);

// False if the validation layer ever spoke, as it may now about objects that were not destroyed.
bool tw_gpu_close(tw_gpu *gpu);

// Whether it is on; whether the device has it.
bool tw_gpu_has_extension(const tw_gpu *gpu, const char *name);
bool tw_gpu_offers_extension(tw_gpu *gpu, const char *name);

// Whether bufferDeviceAddress is on.
bool tw_gpu_has_addresses(const tw_gpu *gpu);

// False, after a report that names the call, if `result` is an error.
bool tw_gpu_check(tw_gpu *gpu, VkResult result, const char *call);
#define TW_GPU_CALL(gpu, function, ...) tw_gpu_check(gpu, function(__VA_ARGS__), #function)

// Starts the one command buffer afresh; NULL on failure.
VkCommandBuffer tw_gpu_begin(tw_gpu *gpu);

// Submits it and waits. What it wrote to mapped buffers can then be read.
bool tw_gpu_submit(tw_gpu *gpu);

// Zeroed, and mapped for good. Transfers are added to the usage.
typedef struct tw_gpu_buffer {
    VkBuffer buffer;
    VkDeviceMemory memory;
    VkDeviceSize size;
    void *bytes;
    VkDeviceAddress address; // if it has that usage
} tw_gpu_buffer;

typedef struct tw_gpu_image_info {
    VkFormat format;
    uint32_t width, height;                // a height of 0 makes it 1D
    VkImageUsageFlags usage;               // transfers are added
    uint32_t depth, mips, layers, samples; // 0 is 1
    VkImageViewType type;                  // 0 is 2D, or a 2D array where there are layers
} tw_gpu_image_info;

typedef struct tw_gpu_image {
    VkImage image;
    VkImageView view; // of all of it; null if it is only for transfers
    VkDeviceMemory memory;
    tw_gpu_image_info info; // with the defaults filled in
} tw_gpu_image;

// Destroy them whether or not creation succeeds. Zeroed ones may be destroyed too.
bool tw_gpu_create_buffer(tw_gpu *gpu, VkDeviceSize size, VkBufferUsageFlags usage,
                          tw_gpu_buffer *buffer);
void tw_gpu_destroy_buffer(tw_gpu *gpu, tw_gpu_buffer *buffer);
bool tw_gpu_create_image(tw_gpu *gpu, const tw_gpu_image_info *info, tw_gpu_image *image);
void tw_gpu_destroy_image(tw_gpu *gpu, tw_gpu_image *image);

VkImageAspectFlags tw_gpu_aspects(VkFormat format);

// Barriers between all earlier commands and all later ones: simple, not fast.
void tw_gpu_barrier(VkCommandBuffer commands);
void tw_gpu_transition(VkCommandBuffer commands, VkImage image, VkImageSubresourceRange range,
                       VkImageLayout from, VkImageLayout to);

// Fills a new image with zeros and leaves it in `layout`.
void tw_gpu_clear_image(VkCommandBuffer commands, const tw_gpu_image *image, VkImageLayout layout);

// Fills a new colour image with ones, leaves it in `layout`, and waits for that. Other commands may
// be half recorded.
bool tw_gpu_whiten_image(tw_gpu *gpu, const tw_gpu_image *image, VkImageLayout layout);

// Copies the first mip of an image, which is in `layout` before and after, tightly packed.
void tw_gpu_read_image(VkCommandBuffer commands, const tw_gpu_image *image, VkImageLayout layout,
                       const tw_gpu_buffer *buffer);
void tw_gpu_read_part(VkCommandBuffer commands, VkImage image, VkImageSubresourceRange range,
                      VkExtent3D extent, VkImageLayout layout, const tw_gpu_buffer *buffer);

#endif
