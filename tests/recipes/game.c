#include "tests/recipes/game.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>

#define READABLE VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL

game_state game;
static tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
static uint32_t screen_turns;

void assert_valid(bool succeeded) {
    if (succeeded && !game.gpu.messages)
        return;
    tw_diagnostics_print(&diagnostics, stderr);
    tw_diagnostics_free(&diagnostics);
    diagnostics = (tw_diagnostics)TW_DIAGNOSTICS_INIT;
    fail_msg("Vulkan failed, or its validation layer spoke\n%s", take_messages());
}

void game_open(const char *description, const char *platform) {
    game = (game_state){0};
    setenv("RECIPES", TW_SOURCE_DIR "/examples/recipes", 1);
    const char *arguments = tw_format(test_arena(), "\"%s\" -p %s", description, platform);
    assert_ok(try_open_pack(compile_pack(arguments), &game.pack));
    tw_gpu *gpu = &game.gpu;
    tw_gpu_options options = {.validate = true, .pack = game.pack};
    assert_valid(tw_gpu_open(gpu, &options, &diagnostics));
    game.desc = (tw_graph_desc){.struct_size = sizeof game.desc,
                                .pack = game.pack,
                                .loader = vkGetInstanceProcAddr,
                                .instance = gpu->instance,
                                .physical_device = gpu->physical_device,
                                .device = gpu->device,
                                .api_version = gpu->api_version,
                                .device_info = &gpu->device_info,
                                .output = &game.output,
                                .flags = TW_GRAPH_POISON};
}

void game_replace_device(void *features, uint32_t api_version) {
    tw_gpu *gpu = &game.gpu;
    vkDestroyFence(gpu->device, gpu->fence, NULL);
    vkDestroyCommandPool(gpu->device, gpu->command_pool, NULL);
    vkDestroyDevice(gpu->device, NULL);

    gpu->device_info = (VkDeviceCreateInfo){VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, features, 0, 1,
                                            gpu->device_info.pQueueCreateInfos};
    tw_adapter_desc adapter = {sizeof adapter, vkGetInstanceProcAddr, gpu->instance,
                               gpu->physical_device, api_version};
    assert_ok(tw_pack_prepare_device(game.pack, &adapter, &gpu->device_info,
                                     TW_NEW(&gpu->arena, tw_device_additions, 1)));
    assert_vulkan(vkCreateDevice(gpu->physical_device, &gpu->device_info, NULL, &gpu->device));
    vkGetDeviceQueue(gpu->device, gpu->queue_family, 0, &gpu->queue);
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                    VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                    gpu->queue_family};
    assert_vulkan(vkCreateCommandPool(gpu->device, &pool, NULL, &gpu->command_pool));
    VkCommandBufferAllocateInfo buffer = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL,
                                          gpu->command_pool, .commandBufferCount = 1};
    assert_vulkan(vkAllocateCommandBuffers(gpu->device, &buffer, &gpu->commands));
    VkFenceCreateInfo fence = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    assert_vulkan(vkCreateFence(gpu->device, &fence, NULL, &gpu->fence));
    game.desc.device = gpu->device;
    game.desc.api_version = api_version;
}

void game_set_screen(VkFormat format, uint32_t quarter_turns) {
    VkExtent2D extent =
        quarter_turns % 2 ? (VkExtent2D){HEIGHT, WIDTH} : (VkExtent2D){WIDTH, HEIGHT};
    screen_turns = quarter_turns;
    game.output =
        (tw_output_desc){sizeof game.output, extent, format,
                         VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR << quarter_turns, READABLE};
    tw_gpu_image_info info = {format, extent.width, extent.height,
                              tw_pack_requirements(game.pack)->present_usage};
    tw_gpu_destroy_image(&game.gpu, &game.screen);
    assert_valid(tw_gpu_create_image(&game.gpu, &info, &game.screen));
    if (game.graph)
        assert_ok(tw_graph_resize(game.graph, &game.output));
}

void game_start(void) {
    if (!game.screen.image)
        game_set_screen(VK_FORMAT_R8G8B8A8_SRGB, 0);
    assert_ok(tw_graph_create(&game.desc, &game.graph));
}

void game_stop(void) {
    tw_graph_destroy(game.graph);
    game.graph = NULL;
}

void game_close(void) {
    game_stop();
    tw_gpu_destroy_image(&game.gpu, &game.screen);
    tw_pack_close(game.pack);
    assert_valid(tw_gpu_close(&game.gpu));
    tw_diagnostics_free(&diagnostics);
    diagnostics = (tw_diagnostics)TW_DIAGNOSTICS_INIT;
}

VkCommandBuffer game_begin_frame(void) {
    assert_ok(tw_graph_begin_frame(game.graph, &game.frame));
    assert_ok(tw_graph_bind_present(game.graph, game.screen.image));
    return tw_gpu_begin(&game.gpu);
}

test_image game_submit(void) {
    tw_gpu_buffer texels;
    assert_valid(tw_gpu_create_buffer(&game.gpu, WIDTH * HEIGHT * 4, 0, &texels));
    tw_gpu_read_image(game.gpu.commands, &game.screen, READABLE, &texels);
    assert_valid(tw_gpu_submit(&game.gpu));
    test_image picture = upright_picture(texels.bytes, game.output.extent, screen_turns);
    tw_gpu_destroy_buffer(&game.gpu, &texels);
    return picture;
}

test_image game_end_frame(void) {
    assert_ok(tw_graph_record(game.graph, game.gpu.commands));
    return game_submit();
}

test_image game_draw(void) {
    game_begin_frame();
    return game_end_frame();
}

test_image upright_picture(const uint8_t *texels, VkExtent2D extent, uint32_t quarter_turns) {
    uint32_t width = quarter_turns % 2 ? extent.height : extent.width;
    uint32_t height = quarter_turns % 2 ? extent.width : extent.height;
    test_image picture = {width, height, TW_NEW(test_arena(), float, (size_t)width *height * 4)};
    for (uint32_t i = 0; i < width * height; i++) {
        uint32_t x = i % width, y = i / width, right = width - 1 - x, below = height - 1 - y;
        const uint32_t stored[4][2] = {{x, y}, {below, x}, {right, below}, {y, right}};
        uint32_t at = stored[quarter_turns][1] * extent.width + stored[quarter_turns][0];
        for (uint32_t c = 0; c < 4; c++)
            picture.texels[i * 4 + c] = (float)texels[at * 4 + c] / 255;
    }
    return picture;
}

uint32_t count_differences(test_image image, test_image other, int steps) {
    assert_int_equal(image.width, other.width);
    assert_int_equal(image.height, other.height);
    uint32_t count = 0;
    for (uint32_t i = 0; i < image.width * image.height * 4; i += 4) {
        bool differs = false;
        for (uint32_t c = i; c < i + 3; c++)
            differs |= !(255 * fabsf(image.texels[c] - other.texels[c]) < (float)steps + 0.5f);
        count += differs;
    }
    return count;
}

float encode_srgb(float linear) {
    return linear <= 0.0031308f ? 12.92f * linear
                                : 1.055f * powf(fminf(linear, 1), 1 / 2.4f) - 0.055f;
}

void save_picture(test_image image, const char *name) {
    const char *folder = getenv("TILEWRIGHT_PICTURES");
    if (!folder)
        return;
    uint32_t count = image.width * image.height * 3;
    uint8_t *bytes = TW_NEW(test_arena(), uint8_t, count);
    for (uint32_t i = 0; i < count; i++)
        bytes[i] = (uint8_t)lroundf(255 * image.texels[i / 3 * 4 + i % 3]);
    png_image png = {NULL, PNG_IMAGE_VERSION, image.width, image.height, PNG_FORMAT_RGB};
    const char *path = tw_format(test_arena(), "%s/%s.png", folder, name);
    assert_true(png_image_write_to_file(&png, path, 0, bytes, 0, NULL));
}
