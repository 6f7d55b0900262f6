// The recipe of docs/stereo.md, on images that take turns as a swapchain's do. With arguments, this
// program plays it on the driver that it finds, where nothing may execute.
#include "tests/stereo/recipe.h"

#include "tests/stereo/shims.h"
#include "tests/tools/audit/auditing.h"
#include "tools/drivers/mesa.h"
#include "tools/gpu/gpu.h"

#include <stdlib.h>
#include <string.h>

#define DATA TW_SOURCE_DIR "/tests/stereo/data/"
#define REQUIRE(condition) require(condition, #condition)

enum { WIDTH = 96, HEIGHT = 64, EYES = 2, IMAGES = 3, SAMPLES = 4, CORNERS = 6 };
static const uint32_t acquired[] = {0, 2, 1, 0, 1, 2};

// In pixels. Some edges cut pixels in half, and the far card is drawn last.
static const struct card {
    float left, top, right, bottom, depth;
    uint32_t channel;
} cards[] = {{20.5f, 10, 50, 40.5f, 0.25f, 0}, {35, 20.5f, 70.5f, 55, 0.75f, 1}};

// The eyes see a card further apart the nearer it is, and the head moves.
static float parallax(uint32_t eye) {
    return eye ? -8 : 8;
}

static float shift(const struct card *card, uint32_t eye, uint32_t frame) {
    return parallax(eye) * (1 - card->depth) + (float)frame;
}

typedef struct vertex {
    float position[3], tint[3];
} vertex;

static struct {
    tw_diagnostics diagnostics;
    tw_gpu gpu;
    tw_pack *pack;
    tw_graph *graph;
    tw_pipeline_id pipeline;
    tw_gpu_buffer vertices, picture;
    tw_gpu_image colors[IMAGES], maps[IMAGES];
    uint32_t frame;
} app;

static void require(bool condition, const char *text) {
    for (uint32_t i = 0; !condition && i < app.diagnostics.list.count; i++)
        fprintf(stderr, "%s\n", app.diagnostics.list.items[i].text);
    if (!condition)
        fail_msg("not so: %s", text);
}

static void on_message(void *user, tw_result result, const char *text) {
    (void)user;
    fprintf(stderr, "%s [%s]\n", text, tw_result_name(result));
}

static tw_result draw_world(void *user, const tw_pass_context *context) {
    (void)user;
    if (context->pass->id != tw_id("world"))
        return TW_RESULT_OK;
    float matrices[EYES][4][4] = {0};
    for (uint32_t eye = 0; eye < EYES; eye++) {
        float(*columns)[4] = matrices[eye];
        columns[0][0] = 2.0f / WIDTH;
        columns[1][1] = 2.0f / HEIGHT;
        columns[2][0] = -parallax(eye) * 2 / WIDTH;
        columns[2][2] = columns[3][3] = 1;
        columns[3][0] = (parallax(eye) + (float)app.frame) * 2 / WIDTH - 1;
        columns[3][1] = -1;
    }
    const tw_pipeline_info *pipeline;
    const tw_result result = tw_pass_bind_pipeline(context, app.pipeline, &pipeline);
    if (result != TW_RESULT_OK)
        return result;
    vkCmdPushConstants(context->commands, pipeline->layout, pipeline->push_constant_stages, 0,
                       sizeof matrices, matrices);
    vkCmdBindVertexBuffers(context->commands, 0, 1, &app.vertices.buffer, &(VkDeviceSize){0});
    vkCmdDraw(context->commands, CORNERS * TW_COUNT(cards), 1, 0, 0);
    return TW_RESULT_OK;
}

static void create_world(void) {
    REQUIRE(tw_gpu_create_buffer(&app.gpu, sizeof(vertex) * CORNERS * TW_COUNT(cards),
                                 VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, &app.vertices));
    static const uint32_t corners[CORNERS] = {0, 1, 2, 2, 1, 3};
    vertex *next = app.vertices.bytes;
    for (const struct card *card = cards; card < cards + TW_COUNT(cards); card++) {
        for (uint32_t i = 0; i < CORNERS; i++, next++) {
            *next = (vertex){{corners[i] & 1 ? card->right : card->left,
                              corners[i] & 2 ? card->bottom : card->top, card->depth}};
            next->tint[card->channel] = 1;
        }
    }
    const VkVertexInputAttributeDescription attributes[] = {
        {0, 0, VK_FORMAT_R32G32B32_SFLOAT, 0},
        {1, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(vertex, tint)}};
    const VkPipelineVertexInputStateCreateInfo input = {
        .vertexBindingDescriptionCount = 1,
        .pVertexBindingDescriptions = &(VkVertexInputBindingDescription){0, sizeof(vertex)},
        .vertexAttributeDescriptionCount = TW_COUNT(attributes),
        .pVertexAttributeDescriptions = attributes};
    const tw_pipeline_desc desc = {sizeof desc, tw_id("world"), tw_id("world"),
                                   .vertex_input = &input};
    REQUIRE(tw_graph_add_pipeline(app.graph, &desc, &app.pipeline) == TW_RESULT_OK);
}

// As OpenXR's runtime would. It has maps only for a device with their extension.
static void create_swapchain(void) {
    for (uint32_t i = 0; i < IMAGES; i++) {
        const tw_gpu_image_info color = {VK_FORMAT_R8G8B8A8_SRGB, WIDTH, HEIGHT,
                                         VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, .layers = EYES};
        const tw_gpu_image_info map = {VK_FORMAT_R8G8_UNORM, 3, 2,
                                       VK_IMAGE_USAGE_FRAGMENT_DENSITY_MAP_BIT_EXT, .layers = EYES};
        REQUIRE(tw_gpu_create_image(&app.gpu, &color, &app.colors[i]) &&
                tw_gpu_whiten_image(&app.gpu, &app.colors[i],
                                    VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL));
        if (tw_gpu_has_extension(&app.gpu, VK_EXT_FRAGMENT_DENSITY_MAP_EXTENSION_NAME))
            REQUIRE(tw_gpu_create_image(&app.gpu, &map, &app.maps[i]) &&
                    tw_gpu_whiten_image(&app.gpu, &app.maps[i],
                                        VK_IMAGE_LAYOUT_FRAGMENT_DENSITY_MAP_OPTIMAL_EXT));
    }
    REQUIRE(
        tw_gpu_create_buffer(&app.gpu, (VkDeviceSize)4 * WIDTH * HEIGHT * EYES, 0, &app.picture));
}

// With `rates`, the application has switched shading rates on before the pack had its say.
static void open_device(bool rates) {
    const tw_gpu_options options = {
        .validate = true, .pack = app.pack, .dynamic_rendering = true, .shading_rates = rates};
    REQUIRE(tw_gpu_open(&app.gpu, &options, &app.diagnostics));
}

static void start(const char *path, tw_backend backend, bool foveated, bool rates) {
    memset(&app, 0, sizeof app);
    app.diagnostics = (tw_diagnostics)TW_DIAGNOSTICS_INIT;
    tw_pack_desc file = {sizeof file, .on_message = on_message};
    file.data = test_read(path, &file.size);
    REQUIRE(tw_pack_open(&file, &app.pack) == TW_RESULT_OK);
    open_device(rates);
    const tw_gpu *gpu = &app.gpu;
    const tw_graph_desc desc = {sizeof desc,           app.pack,
                                vkGetInstanceProcAddr, gpu->instance,
                                gpu->physical_device,  gpu->device,
                                gpu->api_version,      &gpu->device_info,
                                .backend = backend,    .on_pass = draw_world};
    REQUIRE(create_stereo_graph(desc, (VkExtent2D){WIDTH, HEIGHT}, foveated, &app.graph) ==
            TW_RESULT_OK);
    create_world();
    create_swapchain();
}

static void play(void) {
    for (app.frame = 0; app.frame < TW_COUNT(acquired); app.frame++) {
        const tw_gpu_image *map = &app.maps[acquired[app.frame]];
        const eye_image image = {app.colors[acquired[app.frame]].image, map->image, map->info.width,
                                 map->info.height};
        REQUIRE(record_stereo_frame(app.graph, tw_gpu_begin(&app.gpu), &image) == TW_RESULT_OK);
        REQUIRE(tw_gpu_submit(&app.gpu));
    }
}

static void finish(void) {
    tw_graph_destroy(app.graph);
    for (uint32_t i = 0; i < IMAGES; i++) {
        tw_gpu_destroy_image(&app.gpu, &app.colors[i]);
        tw_gpu_destroy_image(&app.gpu, &app.maps[i]);
    }
    tw_gpu_destroy_buffer(&app.gpu, &app.vertices);
    tw_gpu_destroy_buffer(&app.gpu, &app.picture);
    REQUIRE(tw_gpu_close(&app.gpu));
    tw_pack_close(app.pack);
    tw_diagnostics_free(&app.diagnostics);
}

// Vulkan's standard samples of a pixel that show the card of this channel.
static uint32_t samples_of(uint32_t channel, uint32_t x, uint32_t y, uint32_t eye, uint32_t frame) {
    static const float places[SAMPLES][2] = {
        {0.375f, 0.125f}, {0.875f, 0.375f}, {0.125f, 0.625f}, {0.625f, 0.875f}};
    uint32_t count = 0;
    for (uint32_t s = 0; s < SAMPLES; s++) {
        for (const struct card *card = cards; card < cards + TW_COUNT(cards); card++) {
            const float across = (float)x + places[s][0] - shift(card, eye, frame);
            const float down = (float)y + places[s][1];
            if (across < card->left || across > card->right || down < card->top ||
                down > card->bottom)
                continue;
            count += card->channel == channel;
            break;
        }
    }
    return count;
}

// A driver may average sRGB's bytes, or the light that they stand for.
static void expect_picture(uint32_t image, uint32_t frame) {
    static const int least[] = {0, 63, 127, 191, 255}, most[] = {0, 138, 189, 226, 255};
    tw_gpu_read_image(tw_gpu_begin(&app.gpu), &app.colors[image],
                      VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, &app.picture);
    REQUIRE(tw_gpu_submit(&app.gpu));
    const uint8_t *pixel = app.picture.bytes;
    for (uint32_t i = 0; i < WIDTH * HEIGHT * EYES; i++, pixel += 4) {
        const uint32_t x = i % WIDTH, y = i / WIDTH % HEIGHT, eye = i / (WIDTH * HEIGHT);
        for (uint32_t channel = 0; channel < 3; channel++) {
            const uint32_t count = samples_of(channel, x, y, eye, frame);
            if (pixel[channel] < least[count] || pixel[channel] > most[count])
                fail_msg("frame %u, eye %u, pixel %u, %u: channel %u is %u, for %u samples", frame,
                         eye, x, y, channel, pixel[channel], count);
        }
    }
}

static const char *pack_for(const char *platform) {
    test_run_ok("[ -e %s.pack ] || tilewright compile '" DATA "stereo.yaml' -p %s -o %s.pack",
                platform, platform, platform);
    return test_path(tw_format(test_arena(), "%s.pack", platform));
}

static void the_manual_shows_what_runs_here(void **state) {
    (void)state;
    const char *page = test_read(TW_SOURCE_DIR "/docs/stereo.md", NULL);
    const char *files[] = {DATA "stereo.yaml", DATA "world.vert", DATA "world.frag",
                           DATA "rings.comp"};
    for (size_t i = 0; i < TW_COUNT(files); i++)
        assert_contains(page, tw_format(test_arena(), "\n%s```", test_read(files[i], NULL)));
    const char *code = strstr(test_read(TW_SOURCE_DIR "/tests/stereo/recipe.h", NULL), "#include");
    const int length = (int)(strstr(code, "\n#endif") - code);
    assert_contains(page, tw_format(test_arena(), "```c\n%.*s```", length, code));
}

static void each_image_holds_both_eyes_of_its_last_frame(void **state) {
    (void)state;
    for (uint32_t way = 0; way < 6; way++) {
        start(pack_for(way % 2 ? "desktop" : "adreno-750"),
              way / 2 == 1 ? TW_BACKEND_DYNAMIC : TW_BACKEND_RENDER_PASS, way < 4, false);
        play();
        for (uint32_t frame = TW_COUNT(acquired) - IMAGES; frame < TW_COUNT(acquired); frame++)
            expect_picture(acquired[frame], frame);
        finish();
    }
}

// The arguments are the pack, the back end, and the map that must be in use.
static int play_on_shim(char **arguments) {
    const bool rates = !strcmp(arguments[2], "rates");
    start(arguments[0],
          strcmp(arguments[1], "dynamic") ? TW_BACKEND_RENDER_PASS : TW_BACKEND_DYNAMIC, true,
          rates);
    tw_resource_info map = {sizeof map};
    REQUIRE(tw_graph_resource(app.graph, tw_id(arguments[2]), &map) == TW_RESULT_OK);
    REQUIRE(map.rate_tile.width == (rates ? 8 : 32));
    play();
    finish();
    return EXIT_SUCCESS;
}

static void drivers_take_each_map_under_validation(void **state) {
    (void)state;
    const char *program = tw_own_program(test_arena());
    const char *backends[] = {"render-pass", "dynamic"};
    for (size_t i = 0; i < TW_COUNT(backends); i++) {
        run_on_adreno("adreno-640", (const char *[]){program, pack_for("adreno-750"), backends[i],
                                                     "foveation", NULL});
        run_on_adreno("adreno-750",
                      (const char *[]){program, pack_for("desktop"), backends[i], "rates", NULL});
        run_on_radeon((const char *[]){program, pack_for("desktop"), backends[i], "rates", NULL});
    }
}

static void adreno_keeps_the_samples_on_its_tile(void **state) {
    (void)state;
    const uint32_t models[] = {640, 750};
    for (size_t i = 0; i < TW_COUNT(models); i++) {
        const char *flags = tw_format(test_arena(), "-p adreno-%u --extent 1832x1920", models[i]);
        compile_frame(DATA "stereo.yaml", flags);
        audited result = audit_frame(DATA "stereo.yaml", flags, "", models[i]);
        if (result.fault)
            fail_msg("%s", result.fault);
        const json_t *steps = member(result.audit, "steps"), *step = json_array_get(steps, 0);
        assert_int_equal(json_array_size(steps), 1);
        assert_true(json_is_true(member(step, "driver.on_tile")));
        assert_int_equal(json_integer_value(member(step, "driver.loaded_bytes")), 0);
        assert_int_equal(json_integer_value(member(step, "driver.stored_bytes")),
                         1832 * 1920 * 4 * EYES);
        free_audited(&result);
    }
}

int main(int count, char **arguments) {
    if (count == 4)
        return play_on_shim(arguments + 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_manual_shows_what_runs_here),
        cmocka_unit_test(each_image_holds_both_eyes_of_its_last_frame),
        cmocka_unit_test(drivers_take_each_map_under_validation),
        cmocka_unit_test(adreno_keeps_the_samples_on_its_tile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
