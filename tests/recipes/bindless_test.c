// The recipe for bindless textures.
#include "examples/recipes/bindless/sprites.h"
#include "tests/recipes/game.h"

#include <math.h>
#include <string.h>

enum { COLUMNS = 16, ROWS = 9, COUNT = COLUMNS * ROWS, SIDE = WIDTH / COLUMNS };

static sprite_renderer renderer;
static sprite sprites[COUNT];
static tw_gpu_image textures[COUNT];
static uint8_t colors[COUNT][4];
static VkSampler sampler;

// Spread over the whole table, most of which stays empty.
static uint32_t slot_of(uint32_t i) {
    return TABLE_SIZE - 1 - i * 28;
}

static void create_textures(void) {
    uint64_t seed = 1;
    VkCommandBuffer commands = tw_gpu_begin(&game.gpu);
    const VkImageSubresourceRange all = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
    for (uint32_t i = 0; i < COUNT; i++) {
        tw_gpu_image_info info = {VK_FORMAT_R8G8B8A8_UNORM, 1 + i % 3, 2,
                                  VK_IMAGE_USAGE_SAMPLED_BIT};
        assert_valid(tw_gpu_create_image(&game.gpu, &info, &textures[i]));
        VkClearColorValue color;
        for (int c = 0; c < 4; c++) {
            colors[i][c] = (uint8_t)(32 + test_random(&seed, 224));
            color.float32[c] = (float)colors[i][c] / 255;
        }
        const VkImageLayout layout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
        tw_gpu_transition(commands, textures[i].image, all, VK_IMAGE_LAYOUT_UNDEFINED, layout);
        vkCmdClearColorImage(commands, textures[i].image, layout, &color, 1, &all);
        tw_gpu_transition(commands, textures[i].image, all, layout,
                          VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
        uint32_t column = i % COLUMNS, row = i / COLUMNS;
        sprites[i] = (sprite){{2.0f * (float)column / COLUMNS - 1, 2.0f * (float)row / ROWS - 1,
                               2.0f / COLUMNS, 2.0f / ROWS},
                              slot_of(i)};
    }
    assert_valid(tw_gpu_submit(&game.gpu));
    VkSamplerCreateInfo nearest = {VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO};
    assert_vulkan(vkCreateSampler(game.gpu.device, &nearest, NULL, &sampler));
}

static test_image wanted_picture(uint32_t count) {
    test_image picture = {WIDTH, HEIGHT, TW_NEW(test_arena(), float, WIDTH *HEIGHT * 4)};
    for (uint32_t at = 0; at < WIDTH * HEIGHT; at++) {
        uint32_t x = at % WIDTH, y = at / WIDTH, i = y / SIDE * COLUMNS + x / SIDE;
        float light =
            1 - hypotf(((float)x + 0.5f) / WIDTH - 0.5f, ((float)y + 0.5f) / HEIGHT - 0.5f);
        for (uint32_t c = 0; i < count && c < 3; c++)
            picture.texels[at * 4 + c] = encode_srgb(light * (float)colors[i][c] / 255);
    }
    return picture;
}

static void set_textures(uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++)
        sprites_set_texture(&renderer, slot_of(i), textures[i].view, sampler);
}

static void each_sprite_has_its_texture(void **platform) {
    game_open("$RECIPES/bindless/frame.yaml", *platform);
    VkPhysicalDeviceDescriptorIndexingFeatures features = table_features();
    // Vulkan 1.1 needs the extension, and 1.3 does not.
    game_replace_device(&features, tw_pack_requirements(game.pack)->api_version);
    assert_vulkan(sprites_create(&renderer, &game.desc));
    game.desc.flags |= TW_GRAPH_TURN_CALLBACKS;
    game_start();
    assert_ok(sprites_start(&renderer, game.graph));
    assert_int_equal(count_differences(game_draw(), wanted_picture(0), 0), 0);
    assert_int_equal(game.frame->step_count, strcmp(*platform, "desktop") ? 1 : 2);

    // More textures arrive while a frame has the table bound.
    create_textures();
    set_textures(0, COUNT / 2);
    renderer.sprites = sprites;
    renderer.sprite_count = COUNT / 2;
    assert_ok(tw_graph_record(game.graph, game_begin_frame()));
    set_textures(COUNT / 2, COUNT);
    assert_int_equal(count_differences(game_submit(), wanted_picture(COUNT / 2), 2), 0);

    renderer.sprite_count = COUNT;
    game_set_screen(VK_FORMAT_R8G8B8A8_SRGB, 3);
    assert_ok(tw_graph_reload(game.graph, game.pack));
    test_image picture = game_draw();
    save_picture(picture, "bindless");
    assert_int_equal(count_differences(picture, wanted_picture(COUNT), 2), 0);

    game_stop();
    sprites_destroy(&renderer);
    vkDestroySampler(game.gpu.device, sampler, NULL);
    for (uint32_t i = 0; i < COUNT; i++)
        tw_gpu_destroy_image(&game.gpu, &textures[i]);
    game_close();
}

static void the_table_needs_a_layout(void **platform) {
    game_open("$RECIPES/bindless/frame.yaml", *platform);
    game_start();
    assert_fails(sprites_start(&renderer, game.graph), TW_RESULT_LAYOUT_MISMATCH,
                 "shader 'sprite' has the unsized array 'textures': give a layout for its set");
    game_close();
}

int main(void) {
    const struct CMUnitTest tests[] = {ON_EACH_PLATFORM(each_sprite_has_its_texture),
                                       ON_PLATFORM(the_table_needs_a_layout, "android")};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
