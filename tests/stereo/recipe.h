// The code of docs/stereo.md.
#ifndef TW_TESTS_STEREO_RECIPE_H
#define TW_TESTS_STEREO_RECIPE_H

#include <tilewright/tilewright.h>

// What OpenXR lists for one image of its swapchain.
typedef struct eye_image {
    VkImage color;     // from XrSwapchainImageVulkanKHR
    VkImage foveation; // from XrSwapchainImageFoveationVulkanFB; or null
    uint32_t foveation_width, foveation_height;
} eye_image;

// `desc` has the pack, the device, its `device_info` and the callback that draws the world.
static tw_result create_stereo_graph(tw_graph_desc desc, VkExtent2D eye, bool foveated,
                                     tw_graph **graph) {
    const tw_output_desc output = {sizeof output, eye};
    desc.output = &output;
    desc.options = foveated ? "foveated=true" : "foveated=false";
    return tw_graph_create(&desc, graph);
}

// Call it after xrWaitSwapchainImage. Submit the commands, and then call xrReleaseSwapchainImage.
static tw_result record_stereo_frame(tw_graph *graph, VkCommandBuffer commands,
                                     const eye_image *acquired) {
    const tw_import_desc eyes = {sizeof eyes, acquired->color,
                                 VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const tw_import_desc map = {
        sizeof map, acquired->foveation, VK_IMAGE_LAYOUT_FRAGMENT_DENSITY_MAP_OPTIMAL_EXT,
        .extent = {acquired->foveation_width, acquired->foveation_height, 1}};
    tw_result result = tw_graph_begin_frame(graph, NULL);
    if (result == TW_RESULT_OK)
        result = tw_graph_import(graph, tw_id("eyes"), &eyes);
    if (result == TW_RESULT_OK && map.image)
        result = tw_graph_import(graph, tw_id("foveation"), &map);
    return result == TW_RESULT_OK ? tw_graph_record(graph, commands) : result;
}

#endif
