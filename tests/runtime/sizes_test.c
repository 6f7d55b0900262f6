// Sizes that change at random while frames are in flight, on the real driver. Each frame's
// read-backs are compared with what the CPU expects of it.
#include "tests/runtime/engine.h"

#include <string.h>

enum { FRAMES = 40, MOST_WORDS = 300, PICTURES = 3 };

static const VkExtent2D picture_extents[PICTURES] = {{8, 8}, {21, 13}, {3, 30}};

// A resizable buffer that a pass adds one to in each frame.
typedef struct counter {
    uint32_t words[MOST_WORDS], count;
} counter;

typedef struct expectation {
    VkExtent2D scene;
    counter counts, trail;
    uint32_t age, scratch_words, pool_words, video, atlas;
} expectation;

typedef struct trial {
    uint64_t seed;
    uint32_t halvings; // of the scale
    expectation now, frames[FRAMES];
    tw_gpu_image videos[PICTURES], atlases[PICTURES];
    tw_gpu_buffer pool;
    uint32_t checked;
} trial;

static void create_imports(trial *t) {
    const VkImageUsageFlags usage =
        VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    VkCommandBuffer commands = tw_gpu_begin(&engine.gpu);
    for (uint32_t i = 0; i < 2 * PICTURES; i++) {
        const VkExtent2D extent = picture_extents[i / 2];
        const tw_gpu_image_info info = {VK_FORMAT_R8G8B8A8_UNORM, extent.width, extent.height,
                                        usage};
        tw_gpu_image *image = i % 2 ? &t->videos[i / 2] : &t->atlases[i / 2];
        assert_true(tw_gpu_create_image(&engine.gpu, &info, image));
        tw_gpu_clear_image(commands, image, VK_IMAGE_LAYOUT_GENERAL);
    }
    assert_true(tw_gpu_submit(&engine.gpu));
    assert_true(tw_gpu_create_buffer(&engine.gpu, 4 * MOST_WORDS,
                                     VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, &t->pool));
}

static void destroy_imports(trial *t) {
    vkDeviceWaitIdle(engine.gpu.device);
    tw_graph_destroy(engine.graph);
    engine.graph = NULL;
    for (uint32_t i = 0; i < PICTURES; i++) {
        tw_gpu_destroy_image(&engine.gpu, &t->videos[i]);
        tw_gpu_destroy_image(&engine.gpu, &t->atlases[i]);
    }
    tw_gpu_destroy_buffer(&engine.gpu, &t->pool);
}

static void bind_picture(const char *name, const tw_gpu_image *image) {
    const tw_import_desc desc = {sizeof desc, image->image, VK_IMAGE_LAYOUT_GENERAL,
                                 .extent = {image->info.width, image->info.height}};
    assert_ok(tw_graph_import(engine.graph, tw_id(name), &desc));
}

static void bind_others(trial *t) {
    expectation *now = &t->now;
    bind_picture("video", &t->videos[now->video = test_random(&t->seed, PICTURES)]);
    bind_picture("atlas", &t->atlases[now->atlas = test_random(&t->seed, PICTURES)]);
    now->pool_words = 4 + test_random(&t->seed, MOST_WORDS - 4);
    const tw_import_desc pool = {sizeof pool, .buffer = t->pool.buffer,
                                 .bytes = 4ull * now->pool_words};
    assert_ok(tw_graph_import(engine.graph, tw_id("pool"), &pool));
}

static uint32_t resize_buffer(trial *t, const char *name) {
    const uint32_t words = 1 + test_random(&t->seed, test_random(&t->seed, 3) ? 24 : MOST_WORDS);
    assert_ok(tw_graph_set_buffer_size(engine.graph, tw_id(name), 4ull * words));
    return words;
}

static void resize_counter(counter *buffer, uint32_t count, uint32_t clear) {
    while (buffer->count < count)
        buffer->words[buffer->count++] = clear;
    buffer->count = count;
}

static void resize_window(trial *t) {
    const bool turned = test_random(&t->seed, 2);
    engine.output.extent =
        (VkExtent2D){5 + test_random(&t->seed, 20), 5 + test_random(&t->seed, 20)};
    engine.output.transform =
        turned ? VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR : VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR;
    engine_resize();
}

static VkExtent2D scene_extent(const trial *t) {
    const VkExtent2D stored = engine.output.extent;
    const bool turned = engine.output.transform == VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR;
    return (VkExtent2D){((turned ? stored.height : stored.width) + t->halvings) >> t->halvings,
                        ((turned ? stored.width : stored.height) + t->halvings) >> t->halvings};
}

// A frame that is begun and never recorded must lose nothing, whatever sizes it had.
static void abandon_frame(trial *t) {
    vkDeviceWaitIdle(engine.gpu.device);
    resize_buffer(t, "trail");
    assert_ok(tw_graph_begin_frame(engine.graph, NULL));
    assert_ok(tw_graph_set_buffer_size(engine.graph, tw_id("trail"), 4ull * t->now.trail.count));
}

static void change_something(trial *t) {
    expectation *now = &t->now;
    switch (test_random(&t->seed, 12)) {
    case 0:
    case 1:
        resize_counter(&now->counts, resize_buffer(t, "counts"), 100);
        break;
    case 2:
        resize_counter(&now->trail, resize_buffer(t, "trail"), 7);
        break;
    case 3:
        now->scratch_words = resize_buffer(t, "scratch");
        break;
    case 4:
        resize_window(t);
        break;
    case 5:
        t->halvings = !t->halvings;
        assert_ok(tw_graph_set_scale(engine.graph, tw_id("scene"), t->halvings ? 0.5F : 1));
        break;
    case 6:
        assert_ok(tw_graph_set_options(engine.graph,
                                       test_random(&t->seed, 2) ? "extra=true" : "extra=false"));
        break;
    case 7:
        bind_others(t);
        break;
    case 8:
        abandon_frame(t);
        break;
    default:
        break;
    }
}

static void advance(trial *t) {
    expectation *now = &t->now;
    const VkExtent2D scene = scene_extent(t);
    tw_resource_info ages = {sizeof ages};
    assert_ok(tw_graph_resource(engine.graph, tw_id("ages"), &ages));
    assert_true(ages.restarted || !memcmp(&scene, &now->scene, sizeof scene));
    now->age = ages.restarted ? 1 : now->age + 1;
    now->scene = scene;
    for (uint32_t i = 0; i < MOST_WORDS; i++) {
        now->counts.words[i]++;
        now->trail.words[i]++;
    }
    t->frames[engine.frame->number] = *now;
}

// NULL while there is none, as after a resize.
static const expectation *look(trial *t, const char *name, tw_read_back_info *copy) {
    *copy = (tw_read_back_info){sizeof *copy};
    if (tw_graph_read_back(engine.graph, tw_id(name), copy) == TW_RESULT_NOT_READY)
        return NULL;
    t->checked++;
    return &t->frames[copy->frame];
}

static void check_counter(const tw_read_back_info *copy, const counter *wanted) {
    assert_int_equal(copy->size, 4 * wanted->count);
    assert_memory_equal(copy->data, wanted->words, copy->size);
}

static void check_tiles(const tw_read_back_info *copy, VkExtent2D scene) {
    const uint32_t *words = copy->data, across = (scene.width + 3) / 4;
    const uint32_t count = across * ((scene.height + 1) / 2);
    assert_int_equal(copy->size, 4 + 8 * count);
    assert_int_equal(words[0], across);
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(words[1 + 2 * i], i % across);
        assert_int_equal(words[2 + 2 * i], i / across);
    }
}

static void check_filled(const tw_read_back_info *copy, uint32_t count, uint32_t word) {
    assert_int_equal(copy->size, 4 * count);
    for (uint32_t i = 0; i < count; i++)
        assert_int_equal(((const uint32_t *)copy->data)[i], word);
}

// Down to a power of two, halved, and then up to a multiple of 3.
static uint32_t smaller_length(uint32_t length) {
    return length < 8 ? 3 : length < 16 ? 6 : 9;
}

static void check_read_backs(trial *t) {
    tw_read_back_info copy;
    const expectation *then = look(t, "counts", &copy);
    if (then)
        check_counter(&copy, &then->counts);
    if ((then = look(t, "trail", &copy)))
        check_counter(&copy, &then->trail);
    if ((then = look(t, "tiles", &copy)))
        check_tiles(&copy, then->scene);
    if ((then = look(t, "ages", &copy)))
        check_filled(&copy, then->scene.width * then->scene.height, then->age);
    if ((then = look(t, "copied", &copy)))
        for (uint32_t i = 0; i < 12; i++)
            assert_int_equal(((const uint32_t *)copy.data)[i], i < then->scratch_words ? 1 : 9);
    if ((then = look(t, "thumbnail", &copy))) {
        const VkExtent2D atlas = picture_extents[then->atlas];
        check_filled(&copy, ((atlas.width + 1) / 2) * ((atlas.height + 1) / 2), UINT32_MAX);
    }
    if ((then = look(t, "seen", &copy))) {
        const VkExtent2D video = picture_extents[then->video];
        const uint32_t wanted[] = {smaller_length(then->scene.width),
                                   smaller_length(then->scene.height), video.width, video.height,
                                   then->pool_words};
        assert_memory_equal(copy.data, wanted, sizeof wanted);
    }
}

static void play(uint64_t seed) {
    trial *t = TW_NEW(test_arena(), trial, 1);
    t->seed = seed;
    t->now.scratch_words = 8;
    resize_counter(&t->now.counts, 16, 100);
    resize_counter(&t->now.trail, 16, 7);
    engine.desc.flags = seed % 2 ? TW_GRAPH_POISON : TW_GRAPH_ONE_PLAN;
    engine_start("sized");
    create_imports(t);
    bind_others(t);
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        change_something(t);
        engine_begin();
        if (test_random(&t->seed, 4) == 0)
            bind_others(t);
        advance(t);
        check_read_backs(t);
        engine_bind_screen();
        assert_ok(tw_graph_record(engine.graph, engine.commands[0]));
        engine_submit(0, MAX_RANGES);
    }
    assert_true(t->checked > 2 * FRAMES);
    destroy_imports(t);
}

static void sizes_change_while_frames_are_in_flight(void **state) {
    const test_seeds seeds = test_seed_range(2);
    for (uint32_t seed = seeds.first; seed < seeds.end; seed++) {
        play(5 * (uint64_t)seed + (uint64_t)((engine_setting *)*state - engine_settings));
        engine_after_test(state);
        engine_before_test(state);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {ON_EACH_BACK_END(sizes_change_while_frames_are_in_flight)};
    return cmocka_run_group_tests(tests, engine_open, engine_close);
}
