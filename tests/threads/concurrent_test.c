// Every call that the headers mark "Concurrent" or "Background", beside all that it may overlap.
// ThreadSanitizer is the judge. The threads share only what an application would have to order.
#include "tests/testing.h"
#include "tests/threads/driver.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { FRAMES = 48, LOADERS = 2, MAX_STEPS = 20, TURNS_A_FRAME = 4, SCREENS = 3, LEVELS = 8 };
enum { SHARES = 3 }; // threads for each `secondary` pass

static const char *const painters[] = {"shadow", "cache", "scene", "badge"};

typedef struct game {
    tw_pack *pack;
    tw_graph *graph;
    const tw_frame_info *frame;
    bool has_pieces;
    uint32_t listed; // how many painters may have their forms listed during a resize
    const tw_pass_info *first_forms[TW_COUNT(painters)];
    // Pipelines that a loader hands to the passes as it makes them.
    _Atomic tw_pipeline_id latest[TW_COUNT(painters)];
    atomic_uint allowed, loads; // turns that each loader may take; those that all have taken
} game;

// cmocka's assertions are for one thread. Relaxed, so as to order nothing.
static atomic_uint faults;
#define EXPECT(condition) expect(condition, __LINE__)

static void expect(bool holds, int line) {
    if (holds)
        return;
    fprintf(stderr, "line %d doesn't hold\n", line);
    atomic_fetch_add_explicit(&faults, 1, memory_order_relaxed);
}

static void on_message(void *user, tw_result result, const char *text) {
    (void)user;
    if (result != TW_RESULT_MISSING_VARIANT)
        fprintf(stderr, "%s\n", text);
}

static tw_pipeline_desc paint(const char *pass, const char *keywords) {
    return (tw_pipeline_desc){sizeof(tw_pipeline_desc), tw_id(pass), tw_id("paint"), keywords};
}

static void load_code(tw_graph *graph, const char *pass, uint32_t form) {
    tw_pipeline_desc desc = paint(pass, "DIM");
    tw_shader_code code = {sizeof code, VK_SHADER_STAGE_FRAGMENT_BIT, form};
    EXPECT(!tw_graph_load_code(graph, &desc, &code) && code.words[0] == 0x07230203);
    tw_graph_free_code(graph, &code);
}

static void look_around(const game *state) {
    tw_graph *graph = state->graph;
    static const char *const resources[] = {"photo", "shadow", "cache", "color", "smooth"};
    for (size_t i = 0; i < TW_COUNT(resources); i++) {
        tw_resource_info info = {sizeof info};
        EXPECT(!tw_graph_resource(graph, tw_id(resources[i]), &info));
    }
    for (uint32_t step = 0; step < state->frame->step_count; step++) {
        const tw_step_info *info = tw_graph_step(graph, step);
        const tw_pass_info pass = *tw_graph_pass(graph, info->passes[0]);
        double milliseconds;
        tw_result timed = tw_graph_step_time(graph, step, &milliseconds);
        EXPECT(pass.step == step && (!timed || timed == TW_RESULT_NOT_READY));
    }
    tw_read_back_info read_back = {sizeof read_back};
    tw_result read = tw_graph_read_back(graph, tw_id("shadow"), &read_back);
    EXPECT(!read || read == TW_RESULT_NOT_READY);
    tw_graph_statistics statistics = {sizeof statistics};
    EXPECT(!tw_graph_get_statistics(graph, &statistics));
    load_code(graph, "scene", 0);
}

static void draw(game *state, const tw_pass_context *context) {
    tw_constants constants;
    EXPECT(!tw_graph_allocate_constants(context->graph, 16, &constants) &&
           constants.buffer == tw_graph_constant_buffer(context->graph));
    memset(constants.data, 1, 16);
    for (uint32_t i = 0; i < context->pass->use_count; i++) {
        tw_resource_info use = {sizeof use};
        EXPECT(!tw_pass_use(context, i, &use));
    }
    for (size_t i = 0; i < TW_COUNT(painters); i++) {
        if (context->pass->id != tw_id(painters[i]))
            continue;
        tw_pipeline_id id = atomic_load_explicit(&state->latest[i], memory_order_acquire);
        const tw_pipeline_info *bound = NULL;
        EXPECT(!id || (!tw_pass_bind_pipeline(context, id, &bound) &&
                       bound == tw_graph_pipeline(context->graph, id)));
    }
    tw_pass_feedback_barrier(context);
    look_around(state);
}

typedef struct share {
    pthread_t thread;
    game *state;
    const tw_pass_context *context;
    VkCommandBuffer commands;
} share;

static void *draw_share(void *user) {
    const share *self = user;
    tw_pass_context copy = *self->context;
    copy.commands = self->commands;
    EXPECT(!tw_pass_begin_secondary(&copy));
    draw(self->state, &copy);
    EXPECT(!tw_pass_end_secondary(&copy));
    return NULL;
}

// Each secondary is run as soon as it is done, while the others are still being recorded.
static tw_result on_pass(void *user, const tw_pass_context *context) {
    share shares[SHARES];
    const uint32_t count = context->pass->inheritance ? SHARES : 0;
    for (uint32_t i = 0; i < count; i++) {
        shares[i] = (share){.state = user, .context = context, .commands = driver_handle()};
        EXPECT(!pthread_create(&shares[i].thread, NULL, draw_share, &shares[i]));
    }
    draw(user, context);
    for (uint32_t i = 0; i < count; i++) {
        pthread_join(shares[i].thread, NULL);
        EXPECT(!tw_pass_execute(context, 1, &shares[i].commands));
    }
    return TW_RESULT_OK;
}

static tw_result after_step(void *user, const tw_step_context *context) {
    (void)user;
    for (uint32_t i = 0; i < context->output_count; i++) {
        tw_resource_info output = {sizeof output};
        EXPECT(!tw_step_output(context, i, &output, NULL));
    }
    return TW_RESULT_OK;
}

// Every fourth has heaps of another size, so the running plan keeps moving.
static const char *setting_of(uint32_t number, char text[128]) {
    snprintf(text, 128, "side=%u a=%u b=%u c=%u d=%u", 8u << number / 4 % 8, number % 2,
             number / 2 % 2, number % 3 == 0, number % 5 == 0);
    return text;
}

// Both loaders prepare and release the same settings, as the frames are switching to them.
static void prepare_ahead(const game *state, uint32_t turn) {
    char text[128];
    const uint32_t number = turn / TURNS_A_FRAME;
    if (turn % 2 == 0)
        EXPECT(!tw_graph_prepare_options(state->graph, state->has_pieces
                                                           ? setting_of(number + turn / 2 % 2, text)
                                                           : "glow=false"));
    else if (turn % TURNS_A_FRAME == 1)
        EXPECT(!tw_graph_release_options(
            state->graph, state->has_pieces ? setting_of(number - 1, text) : "glow=false"));
}

static void load_one(game *state, uint32_t turn) {
    tw_graph *graph = state->graph;
    const uint32_t painter = turn % TW_COUNT(painters), level = turn / 4 % LEVELS;
    char text[4096];
    snprintf(text, sizeof text, "LEVEL=%u DIM=%u", level, turn / 32 % 2);
    tw_pipeline_desc desc = paint(painters[painter], text);
    desc.two_sided = turn / 64 % 2;
    desc.alpha_to_coverage = turn / 128 % 2;
    tw_pipeline_id id;
    const tw_result result = tw_graph_add_pipeline(graph, &desc, &id);
    EXPECT(result == (strcmp(text, "LEVEL=7 DIM=1") ? TW_RESULT_OK : TW_RESULT_MISSING_VARIANT));
    if (id)
        atomic_store_explicit(&state->latest[painter], id, memory_order_release);

    if (painter < state->listed)
        load_code(graph, painters[painter], tw_graph_pass_form(graph, desc.pass, 0)->form);
    EXPECT(tw_graph_set_layout(graph, desc.shader, 0) != VK_NULL_HANDLE);
    EXPECT(tw_pack_keyword(tw_graph_pack(graph), desc.shader, 0) != NULL);
    if (turn % (6 * TURNS_A_FRAME) != 5 * TURNS_A_FRAME) // it is slow, so only beside a resize
        return;
    const size_t size = tw_graph_write_usage(graph, text, sizeof text);
    EXPECT(size < sizeof text && !tw_graph_warm_up(graph, text, size));
}

// It keeps threads in step without ordering them, as the sanitizer sees it.
static void wait_for(atomic_uint *count, uint32_t least) {
    while (atomic_load_explicit(count, memory_order_relaxed) < least)
        nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
}

static void *load(void *user) {
    game *state = user;
    for (uint32_t turn = 0; turn < FRAMES * TURNS_A_FRAME; turn++) {
        wait_for(&state->allowed, turn + 1);
        prepare_ahead(state, turn);
        load_one(state, turn);
        atomic_fetch_add_explicit(&state->loads, 1, memory_order_relaxed);
    }
    return NULL;
}

// Locks order threads by chance, which can hide a race. This one makes only calls that need none.
static void *browse(void *user) {
    game *state = user;
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        wait_for(&state->allowed, frame * TURNS_A_FRAME + 1);
        for (size_t i = 0; i < state->listed; i++) {
            const tw_pass_info *form = state->first_forms[i];
            EXPECT(form->form && form->samples && form->rasterization->lineWidth == 1);
        }
        EXPECT(tw_graph_set_layout(state->graph, tw_id("paint"), 0) != VK_NULL_HANDLE);
    }
    return NULL;
}

typedef struct worker {
    pthread_t thread;
    game *state;
    uint32_t step;
} worker;

static void *record(void *user) {
    const worker *self = user;
    EXPECT(!tw_graph_record_steps(self->state->graph, driver_handle(), self->step, 1));
    return NULL;
}

// A thread for each step. The screen is bound while the early ones are being recorded.
static void record_frame(game *state, VkImage screen) {
    worker workers[MAX_STEPS];
    const uint32_t count = state->frame->step_count;
    assert_in_range(count, 6, MAX_STEPS);
    for (uint32_t step = 0; step < count; step++) {
        if (step == state->frame->first_present_step)
            EXPECT(!tw_graph_bind_present(state->graph, screen));
        workers[step] = (worker){.state = state, .step = step};
        assert_int_equal(pthread_create(&workers[step].thread, NULL, record, &workers[step]), 0);
    }
    look_around(state);
    for (uint32_t step = 0; step < count; step++)
        pthread_join(workers[step].thread, NULL);
}

// All that a loader may overlap.
static void steer(tw_graph *graph, uint32_t frame, VkImage *screens) {
    if (frame % 6 == 5) {
        // Each resize is a quarter turn too, which changes the pipelines that draw to the screen.
        const tw_output_desc output = {
            sizeof output, {64 + frame, 32}, .transform = 1u << (frame / 6 + 1) % 4};
        EXPECT(!tw_graph_resize(graph, &output));
        tw_graph_forget_image(graph, screens[0]);
        screens[0] = driver_handle();
        tw_graph_idle(graph);
    }
    const tw_import_desc photo = {sizeof photo, driver_handle(), VK_IMAGE_LAYOUT_GENERAL};
    EXPECT(!tw_graph_import(graph, tw_id("photo"), &photo));
    EXPECT(!tw_graph_set_options(graph, frame / 5 % 2 ? "glow=false" : "glow=true"));
    EXPECT(!tw_graph_set_scale(graph, tw_id("scene"), frame / 3 % 2 ? 0.5f : 1));
    EXPECT(!tw_graph_skip_pass(graph, tw_id("cache"), frame % 2));
    EXPECT(!tw_graph_set_keywords(graph, tw_id("show"), frame / 7 % 2 ? "DIM" : NULL));
}

static void play(const char *name, const char *platform, tw_backend backend, uint32_t flags) {
    test_run_ok("tilewright compile \"$SOURCE/tests/threads/data/%s.yaml\" -p %s -o frame.pack",
                name, platform);
    // The last painter draws to the screen.
    game state = {.has_pieces = !strcmp(name, "pieces"),
                  .listed = TW_COUNT(painters) - (flags & TW_GRAPH_TURN_CALLBACKS ? 1 : 0)};
    tw_pack_desc pack = {sizeof pack, .on_message = on_message};
    pack.data = test_read(test_path("frame.pack"), &pack.size);
    assert_int_equal(tw_pack_open(&pack, &state.pack), TW_RESULT_OK);
    fake_reset();
    fake.extensions[0] = "VK_KHR_dynamic_rendering_local_read";
    tw_graph_desc desc = driver_graph_desc(state.pack);
    desc.backend = backend;
    desc.constant_bytes = 1 << 14;
    desc.flags = flags | TW_GRAPH_TIMESTAMPS | TW_GRAPH_LABELS;
    desc.on_pass = on_pass;
    desc.after_step = after_step;
    desc.user = &state;
    assert_int_equal(tw_graph_create(&desc, &state.graph), TW_RESULT_OK);

    for (size_t i = 0; i < TW_COUNT(painters); i++)
        state.first_forms[i] = tw_graph_pass_form(state.graph, tw_id(painters[i]), 0);
    pthread_t browser, loaders[LOADERS];
    assert_int_equal(pthread_create(&browser, NULL, browse, &state), 0);
    for (int i = 0; i < LOADERS; i++)
        assert_int_equal(pthread_create(&loaders[i], NULL, load, &state), 0);
    VkImage screens[SCREENS] = {driver_handle(), driver_handle(), driver_handle()};
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        // The loaders have new pipelines to make in every frame.
        wait_for(&state.loads, LOADERS * TURNS_A_FRAME * frame);
        atomic_fetch_add_explicit(&state.allowed, TURNS_A_FRAME, memory_order_relaxed);
        steer(state.graph, frame, screens);
        char setting[128];
        EXPECT(!state.has_pieces || !tw_graph_set_options(state.graph, setting_of(frame, setting)));
        assert_int_equal(tw_graph_begin_frame(state.graph, &state.frame), TW_RESULT_OK);
        record_frame(&state, screens[frame % SCREENS]);
    }
    for (int i = 0; i < LOADERS; i++)
        pthread_join(loaders[i], NULL);
    pthread_join(browser, NULL);
    tw_graph_destroy(state.graph);
    tw_pack_close(state.pack);
    assert_int_equal(faults, 0);
}

static void threads_share_a_graph_of_render_passes(void **unused) {
    (void)unused;
    play("frame", "mali-g76", TW_BACKEND_RENDER_PASS, TW_GRAPH_TURN_CALLBACKS);
}

static void threads_share_a_graph_under_dynamic_rendering(void **unused) {
    (void)unused;
    play("frame", "desktop", TW_BACKEND_DYNAMIC, 0);
}

static void threads_share_a_graph_under_local_read(void **unused) {
    (void)unused;
    play("frame", "mali-g76", TW_BACKEND_LOCAL_READ, 0);
}

static void threads_prepare_plans_from_pieces(void **unused) {
    (void)unused;
    play("pieces", "mali-g76", TW_BACKEND_RENDER_PASS, TW_GRAPH_TURN_CALLBACKS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_share_a_graph_of_render_passes),
        cmocka_unit_test(threads_share_a_graph_under_dynamic_rendering),
        cmocka_unit_test(threads_share_a_graph_under_local_read),
        cmocka_unit_test(threads_prepare_plans_from_pieces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
