// What the runtime costs a game: time to record a frame and to switch, allocations, memory over
// time, and size.
#include "bench/bench.h"
#include "bench/runtime/spy.h"
#include "support/files.h"
#include "support/text.h"
#include "tests/runtime/heap.h"
#include "tools/gpu/gpu.h"

#include <malloc.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <tilewright/tilewright.h>

#define BATCH 32 // frames between two looks at the clock
#define ROUNDS 301
#define SCREENS 3
#define SOAK_FRAMES 10000
#define SOAK_CYCLE 1000 // frames after which the soak's settings repeat

static tw_arena arena;
static tw_gpu gpu;
static tw_gpu_image screens[SCREENS];

static void require(bool succeeded, const char *action) {
    if (succeeded)
        return;
    tw_diagnostics_print(gpu.diagnostics, stderr);
    fprintf(stderr, "Failed to %s.\n", action);
    exit(1);
}

static void on_message(void *user, tw_result result, const char *text) {
    (void)user;
    fprintf(stderr, "%s [%s]\n", text, tw_result_name(result));
}

static tw_pack *open_pack(const char *file, const char *platform) {
    require(system(tw_format(&arena, "'%s' compile '%s/%s' -p %s --no-cache -o out.pack >/dev/null",
                             TW_COMMAND, TW_SOURCE_DIR, file, platform)) == 0,
            "compile the frame");
    tw_pack_desc desc = {sizeof desc, .allocator = &counted_allocator, .on_message = on_message};
    desc.data = tw_read_file(&arena, "out.pack", TW_MAX_SOURCE_BYTES, &desc.size);
    tw_pack *pack = NULL;
    require(desc.data && !tw_pack_open(&desc, &pack), "open the pack");
    return pack;
}

static tw_output_desc make_screens(const tw_pack *pack, uint32_t width, uint32_t height) {
    const tw_requirements *needs = tw_pack_requirements(pack);
    const tw_gpu_image_info info = {needs->present_format, width, height, needs->present_usage};
    for (uint32_t i = 0; i < SCREENS; i++) {
        tw_gpu_destroy_image(&gpu, &screens[i]);
        require(tw_gpu_create_image(&gpu, &info, &screens[i]), "create an image");
    }
    return (tw_output_desc){
        sizeof(tw_output_desc), {width, height}, .final_layout = VK_IMAGE_LAYOUT_GENERAL};
}

static tw_graph *create_graph(tw_graph_desc desc, bool copying) {
    desc.struct_size = sizeof desc;
    desc.loader = spy_loader(copying);
    desc.instance = gpu.instance;
    desc.physical_device = gpu.physical_device;
    desc.device = gpu.device;
    desc.api_version = gpu.api_version;
    tw_graph *graph = NULL;
    require(!tw_graph_create(&desc, &graph), "create the graph");
    return graph;
}

// What the game sets before each frame; or NULL.
static tw_result (*set_values)(tw_graph *graph, uint32_t odd);
static uint32_t changed[2]; // the ids that it sets

static void record(tw_graph *graph, VkCommandBuffer commands, uint32_t frame) {
    require(!set_values || !set_values(graph, frame % 2), "set the frame's values");
    require(!tw_graph_begin_frame(graph, NULL) &&
                !tw_graph_bind_present(graph, screens[frame % SCREENS].image) &&
                !tw_graph_record(graph, commands),
            "record a frame");
}

// ---- Recording. Nothing here is submitted. ----

static uint32_t draws_a_pass;
static PFN_vkCmdDraw draw;
static PFN_vkCmdBindVertexBuffers bind_mesh;
static tw_gpu_buffer mesh;

static void draw_objects(VkCommandBuffer commands) {
    for (uint32_t i = 0; i < draws_a_pass; i++) {
        bind_mesh(commands, 0, 1, &mesh.buffer, &(VkDeviceSize){0});
        draw(commands, 3, 1, 0, i);
    }
}

typedef struct material {
    tw_pipeline_id id;
    bool copying;
} material;

static tw_result draw_pass(void *user, const tw_pass_context *context) {
    const material *drawn = user;
    const tw_result result = tw_pass_bind_pipeline(context, drawn->id, NULL);
    if (drawn->copying)
        spy_add_callback(draw_objects);
    else
        draw_objects(context->commands);
    return result;
}

static tw_graph *create_deferred(tw_graph_desc desc, bool copying) {
    tw_graph *graph = create_graph(desc, copying);
    VkVertexInputAttributeDescription attributes[32];
    VkPipelineVertexInputStateCreateInfo input = {
        0, NULL, 0, 1, &(VkVertexInputBindingDescription){0, 16}, 0, attributes};
    for (const tw_input_info *in;
         (in = tw_pack_input(desc.pack, tw_id("lit"), input.vertexAttributeDescriptionCount));)
        attributes[input.vertexAttributeDescriptionCount++] =
            (VkVertexInputAttributeDescription){in->location, 0, in->format};
    const char *const passes[] = {"shadow", "gbuffer", "transparent"};
    for (size_t i = 0; i < TW_COUNT(passes); i++) {
        material *drawn = TW_NEW(&arena, material, 1);
        drawn->copying = copying;
        const tw_pipeline_desc lit = {sizeof lit, tw_id(passes[i]), tw_id("lit"),
                                      .vertex_input = &input};
        require(!tw_graph_add_pipeline(graph, &lit, &drawn->id) &&
                    !tw_graph_set_callback(graph, lit.pass, draw_pass, drawn),
                "make a pipeline");
    }
    return graph;
}

// Values change in every frame. The baseline is an even frame, which makes the fewer calls.
static tw_result set_filament(tw_graph *graph, uint32_t odd) {
    return tw_graph_set_turns(graph, changed[0], 6 + odd) |
           tw_graph_set_area(graph, changed[1], &(VkRect2D){{256, (int32_t)odd}, {256, 255}});
}

static tw_result set_godot(tw_graph *graph, uint32_t odd) {
    return tw_graph_skip_pass(graph, changed[0], true) |
           tw_graph_set_area(graph, changed[1], &(VkRect2D){{256, (int32_t)odd}, {256, 256}});
}

static tw_result set_niagara(tw_graph *graph, uint32_t odd) {
    return tw_graph_set_dispatch(graph, changed[0], (uint32_t[]){16 + odd, 1, 1});
}

// An engine's passes each draw or dispatch once, by themselves.
static tw_graph *create_engine(tw_graph_desc desc, bool copying) {
    static tw_gpu_image video;
    static tw_gpu_buffer geometry;
    const tw_gpu_image_info info = {VK_FORMAT_R8G8B8A8_UNORM, 64, 64, VK_IMAGE_USAGE_SAMPLED_BIT};
    require(video.image ||
                (tw_gpu_create_image(&gpu, &info, &video) &&
                 tw_gpu_create_buffer(&gpu, 256, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, &geometry)),
            "create the imports");
    desc.flags = TW_GRAPH_ONE_PLAN;
    desc.options =
        tw_pack_find(desc.pack, TW_ID_OPTION, "traced_shadows") ? "traced_shadows=false" : NULL;
    tw_graph *graph = create_graph(desc, copying);
    const tw_import_desc import = {sizeof import,           video.image,
                                   VK_IMAGE_LAYOUT_GENERAL, .buffer = geometry.buffer,
                                   .extent = {64, 64},      .bytes = 256};
    const char *const names[] = {"video", "geometry"};
    for (size_t i = 0; i < TW_COUNT(names); i++)
        require(!tw_pack_find(desc.pack, TW_ID_RESOURCE, names[i]) ||
                    !tw_graph_import(graph, tw_id(names[i]), &import),
                "bind an import");
    return graph;
}

static void allocate_commands(VkCommandBuffer commands[BATCH]) {
    const VkCommandBufferAllocateInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL,
                                              gpu.command_pool, .commandBufferCount = BATCH};
    require(!vkAllocateCommandBuffers(gpu.device, &info, commands), "allocate command buffers");
}

// Seconds a frame. Without a graph, it is the baseline.
static double time_batch(tw_graph *graph, const VkCommandBuffer *commands) {
    for (uint32_t i = 0; i < BATCH; i++)
        vkBeginCommandBuffer(
            commands[i], &(VkCommandBufferBeginInfo){VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO});
    const double start = bench_thread_seconds();
    for (uint32_t i = 0; i < BATCH; i++) {
        if (graph)
            record(graph, commands[i], i);
        else
            spy_replay(commands[i]);
    }
    const double seconds = bench_thread_seconds() - start;
    for (uint32_t i = 0; i < BATCH; i++) {
        vkEndCommandBuffer(commands[i]);
        vkResetCommandBuffer(commands[i], 0);
    }
    return seconds / BATCH;
}

// The two take turns, and each pair gives a ratio, so that the machine's other work cancels out.
static void compare(tw_graph *graph, const VkCommandBuffer *commands, const char *name) {
    double ours[ROUNDS], by_hand[ROUNDS], ratios[ROUNDS];
    for (uint32_t i = 0; i < ROUNDS; i++) {
        if (i % 2)
            by_hand[i] = time_batch(NULL, commands);
        ours[i] = time_batch(graph, commands);
        if (i % 2 == 0)
            by_hand[i] = time_batch(NULL, commands);
        ratios[i] = ours[i] / by_hand[i];
    }
    printf("%-40s %5u %5u %10.2f %10.2f %6.2fx\n", name, 3 * draws_a_pass,
           spy_call_count() + 6 * draws_a_pass, bench_median(by_hand, ROUNDS) * 1e6,
           bench_median(ours, ROUNDS) * 1e6, bench_median(ratios, ROUNDS));
}

typedef struct recording {
    const char *frame, *platform;
    tw_backend backend;
    tw_result (*set_values)(tw_graph *graph, uint32_t odd); // for an engine's frame
    const char *changed[2];
} recording;

static const recording recordings[] = {
    {"deferred", "mali-g76", TW_BACKEND_RENDER_PASS},
    {"deferred", "desktop", TW_BACKEND_RENDER_PASS},
    {"deferred", "desktop", TW_BACKEND_DYNAMIC},
    {"filament", "mali-g76", TW_BACKEND_RENDER_PASS, set_filament, {"spots", "spot1"}},
    {"godot_mobile", "adreno-640", TW_BACKEND_RENDER_PASS, set_godot, {"sky_radiance", "light1"}},
    {"niagara", "desktop", TW_BACKEND_DYNAMIC, set_niagara, {"late_cull"}},
};

// Adds the steady frames' allocations, creations and count to `steady`.
static void measure_recording(recording measured, uint64_t steady[3]) {
    set_values = measured.set_values;
    for (size_t i = 0; i < TW_COUNT(changed) && measured.changed[i]; i++)
        changed[i] = tw_id(measured.changed[i]);
    tw_pack *pack = open_pack(
        tw_format(&arena, set_values ? "tests/frames/engines/%s.yaml" : "examples/%s/frame.yaml",
                  measured.frame),
        measured.platform);
    const tw_output_desc output = make_screens(pack, 640, 360);
    const tw_graph_desc desc = {.pack = pack, .output = &output, .backend = measured.backend};
    tw_graph *(*create)(tw_graph_desc, bool) = set_values ? create_engine : create_deferred;
    tw_graph *copied = create(desc, true), *graph = create(desc, false);
    VkCommandBuffer commands[BATCH];
    allocate_commands(commands);
    for (uint32_t frame = 0; frame <= 2 * SCREENS; frame++) {
        spy_clear();
        record(copied, commands[0], frame);
    }
    time_batch(graph, commands);

    const uint64_t before[] = {heap.allocations, spied_creations};
    const char *name =
        tw_format(&arena, "%s, %s, %s", measured.frame, measured.platform,
                  measured.backend == TW_BACKEND_DYNAMIC ? "dynamic" : "render passes");
    for (uint32_t draws = 1; draws <= (set_values ? 1 : 100); draws *= 10) {
        draws_a_pass = set_values ? 0 : draws;
        compare(graph, commands, name);
        steady[2] += (uint64_t)ROUNDS * BATCH;
    }
    set_values = NULL;
    steady[0] += heap.allocations - before[0];
    steady[1] += spied_creations - before[1];
    vkFreeCommandBuffers(gpu.device, gpu.command_pool, BATCH, commands);
    tw_graph_destroy(graph);
    tw_graph_destroy(copied);
    tw_pack_close(pack);
}

// ---- Switching. Nothing here is submitted either. ----

#define SWITCH_PERIOD 4 // frames: enough for each descriptor set and kept barrier to be redone

typedef struct switching {
    const char *name, *file, *settings[2];
} switching;

static const switching switchings[] = {
    {"filament, whole plans",
     "tests/frames/engines/filament.yaml",
     {"ssao=true bloom=true", "ssao=false bloom=false"}},
    {"filament_menu, pieces",
     "tests/frames/engines/filament_menu.yaml",
     {"ssao=true fog=true", "ssao=false fog=false"}},
};

static const switching *switched;
static uint32_t frames_switched;

static tw_result switch_now_and_then(tw_graph *graph, uint32_t odd) {
    (void)odd;
    const uint32_t frame = frames_switched++;
    return frame % SWITCH_PERIOD
               ? TW_RESULT_OK
               : tw_graph_set_options(graph, switched->settings[frame / SWITCH_PERIOD % 2]);
}

static double time_steady(tw_graph *graph, const VkCommandBuffer *commands, const char *settings) {
    require(!tw_graph_set_options(graph, settings), "switch");
    time_batch(graph, commands);
    return time_batch(graph, commands);
}

// A switch costs what the frames after it take beyond steady ones.
static void measure_switching(const switching *measured) {
    tw_pack *pack = open_pack(measured->file, "mali-g76");
    const tw_output_desc output = make_screens(pack, 640, 360);
    tw_graph *graph = create_engine((tw_graph_desc){.pack = pack, .output = &output}, false);
    VkCommandBuffer commands[BATCH];
    allocate_commands(commands);
    require(!tw_graph_prepare_options(graph, measured->settings[0]), "prepare");
    const double start = bench_thread_seconds();
    require(!tw_graph_prepare_options(graph, measured->settings[1]), "prepare");
    const double preparing = bench_thread_seconds() - start;
    switched = measured;
    double frames[ROUNDS], switches[ROUNDS];
    for (uint32_t i = 0; i < ROUNDS; i++) {
        frames[i] = (time_steady(graph, commands, measured->settings[0]) +
                     time_steady(graph, commands, measured->settings[1])) /
                    2;
        set_values = switch_now_and_then;
        switches[i] = (time_batch(graph, commands) - frames[i]) * SWITCH_PERIOD;
        set_values = NULL;
    }
    const double frame = bench_median(frames, ROUNDS), each = bench_median(switches, ROUNDS);
    printf("%-40s %10.0f %10.2f %10.2f %6.2fx\n", measured->name, preparing * 1e6, frame * 1e6,
           each * 1e6, each / frame);
    vkFreeCommandBuffers(gpu.device, gpu.command_pool, BATCH, commands);
    tw_graph_destroy(graph);
    tw_pack_close(pack);
}

// ---- The soak. Every frame is submitted. ----

static void soak(void) {
    tw_pack *pack = open_pack("tests/runtime/data/engine.yaml", "mali-g76");
    tw_output_desc output = make_screens(pack, 64, 64);
    tw_graph *graph = create_graph((tw_graph_desc){.pack = pack, .output = &output}, false);
    printf("\nSoak: bytes in use\n%6s %22s %14s\n", "frame", "through the callbacks", "whole heap");
    for (uint32_t frame = 0; frame < SOAK_FRAMES; frame++) {
        const uint32_t phase = frame % SOAK_CYCLE;
        if (phase % 50 == 0) {
            output = make_screens(pack, 32 + phase / 10, 140 - phase / 10);
            require(!tw_graph_resize(graph, &output), "resize");
        }
        require((phase != SOAK_CYCLE / 2 || !tw_graph_reload(graph, pack)) &&
                    !tw_graph_set_option(graph, tw_id("halo"), phase / 7 % 2) &&
                    !tw_graph_set_scale(graph, tw_id("scene"), 1 - (float)(phase % 11) / 20),
                "change a setting");
        record(graph, tw_gpu_begin(&gpu), phase);
        require(tw_gpu_submit(&gpu), "submit a frame");
        const struct mallinfo2 all = mallinfo2();
        if (phase == SOAK_CYCLE - 1)
            printf("%6u %22ld %14zu\n", frame + 1, heap.live_bytes, all.uordblks + all.hblkhd);
    }
    tw_gpu_begin(&gpu);
    tw_graph_destroy(graph);
    tw_pack_close(pack);
    require(heap.live_bytes == 0, "free everything");
}

static void measure_size(void) {
    struct stat file = {0};
    require(system("'" TW_C_COMPILER "' -shared -s -Wl,--whole-archive '" TW_RUNTIME_LIBRARY
                   "' -Wl,--no-whole-archive -o runtime.so") == 0 &&
                stat("runtime.so", &file) == 0,
            "link the runtime");
    printf("\nSize: %.1f KiB as a stripped shared library, without zstd\n",
           (double)file.st_size / 1024);
}

int main(void) {
    static tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    mallopt(M_TRIM_THRESHOLD, 1 << 28); // or page faults would pad the baseline
    require(tw_gpu_open(&gpu, &(tw_gpu_options){.every_feature = true}, &diagnostics) &&
                tw_gpu_create_buffer(&gpu, 256, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, &mesh),
            "open a Vulkan device");
    draw = (PFN_vkCmdDraw)vkGetDeviceProcAddr(gpu.device, "vkCmdDraw");
    bind_mesh =
        (PFN_vkCmdBindVertexBuffers)vkGetDeviceProcAddr(gpu.device, "vkCmdBindVertexBuffers");
    printf("On %s; median CPU microseconds to record a frame\n", gpu.properties.deviceName);
    printf("%-40s %5s %5s %10s %10s %7s\n", "", "draws", "calls", "by hand", "runtime", "ratio");
    uint64_t steady[3] = {0};
    for (size_t i = 0; i < TW_COUNT(recordings); i++)
        measure_recording(recordings[i], steady);
    printf("In those %llu steady frames: %llu allocations, %llu Vulkan objects created\n",
           (unsigned long long)steady[2], (unsigned long long)steady[0],
           (unsigned long long)steady[1]);
    require(heap.allocations > 0 && spied_creations > 0, "count anything");
    printf("\n%-40s %10s %10s %10s %7s\n", "Switching between prepared settings", "prepare",
           "a frame", "a switch", "ratio");
    for (size_t i = 0; i < TW_COUNT(switchings); i++)
        measure_switching(&switchings[i]);
    soak();
    measure_size();
    return 0;
}
