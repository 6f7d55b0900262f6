// HLOD, occlusion and chunks, each against the same scene without it.
#include "bench/bench.h"
#include "support/files.h"
#include "tools/gpu/gpu.h"
#include "tools/scene_file/scene_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <tilewright/world.h>
#include <time.h>
#include <unistd.h>

#define FOLDER TW_SOURCE_DIR "/bench/world/"
#define WIDTH 960
#define HEIGHT 540
#define CPU_FRAMES 101
#define DEVICE_FRAMES 3
#define DRIVE_FRAMES 1500

typedef struct bench {
    tw_arena arena;
    tw_diagnostics diagnostics;
    tw_gpu gpu;
    tw_pack *pack;
    tw_gpu_image screen;
    tw_gpu_buffer pixels;
    tw_output_desc output;
    tw_scene_file *file;
    tw_scene *scene;
    tw_graph *graph;
} bench;

static void require(bench *run, bool done, const char *what) {
    if (!done) {
        tw_diagnostics_print(&run->diagnostics, stderr);
        fprintf(stderr, "world: cannot %s\n", what);
        exit(1);
    }
}

static tw_result on_pass(void *user, const tw_pass_context *context) {
    return tw_scene_record(user, context);
}

static tw_result on_shader(void *user, const tw_pack *pack, tw_shader_id shader,
                           tw_shader_setup *setup) {
    return tw_scene_set_up_shader(user, pack, shader, setup);
}

static void open_scene(bench *run, const char *path) {
    tw_scene_desc scene = {sizeof scene, vkGetInstanceProcAddr, run->gpu.instance,
                           run->gpu.physical_device, run->gpu.device};
    run->file = tw_scene_file_open(&run->diagnostics, path, &scene);
    require(run, run->file, "read the scene");
    run->scene = tw_scene_file_scene(run->file);
    tw_graph_desc graph = {sizeof graph,
                           run->pack,
                           vkGetInstanceProcAddr,
                           run->gpu.instance,
                           run->gpu.physical_device,
                           run->gpu.device,
                           run->gpu.api_version,
                           .output = &run->output,
                           .on_pass = on_pass,
                           .on_shader = on_shader,
                           .user = run->scene};
    require(run, !tw_graph_create(&graph, &run->graph), "create a graph");
}

static void close_scene(bench *run) {
    tw_gpu_begin(&run->gpu);
    tw_graph_destroy(run->graph);
    tw_scene_file_close(run->file);
}

// Gives this thread's time, in milliseconds.
static double record_frame(bench *run, uint32_t flags, double time) {
    tw_scene_frame_desc frame = {sizeof frame, run->graph, .commands = tw_gpu_begin(&run->gpu),
                                 .time = time, .flags = flags};
    double start = bench_thread_seconds();
    require(run,
            !tw_graph_begin_frame(run->graph, &frame.frame) &&
                tw_scene_file_begin_frame(run->file, frame) &&
                !tw_graph_bind_present(run->graph, run->screen.image) &&
                !tw_graph_record(run->graph, frame.commands),
            "record a frame");
    return (bench_thread_seconds() - start) * 1000;
}

typedef struct outcome {
    tw_scene_statistics counts;
    double recording, drawing; // milliseconds of CPU time: a software driver draws on the CPU
    const uint8_t *pixels;
} outcome;

static outcome measure(bench *run, const char *name, uint32_t flags) {
    outcome result = {{sizeof result.counts}};
    double samples[CPU_FRAMES];
    for (int i = 0; i < DEVICE_FRAMES; i++) {
        record_frame(run, flags, 0);
        tw_gpu_read_image(run->gpu.commands, &run->screen, run->output.final_layout, &run->pixels);
        double start = bench_cpu_seconds();
        require(run, tw_gpu_submit(&run->gpu), "submit a frame");
        samples[i] = (bench_cpu_seconds() - start) * 1000;
    }
    result.drawing = bench_median(samples, DEVICE_FRAMES);
    result.pixels = tw_copy(&run->arena, run->pixels.bytes, run->pixels.size);
    for (int i = 0; i < CPU_FRAMES; i++)
        samples[i] = record_frame(run, flags, 0);
    result.recording = bench_median(samples, CPU_FRAMES);
    tw_scene_get_statistics(run->scene, &result.counts);
    printf("%-36s %8.0f %6u %10.0f %10.3f %8.0f\n", name, (double)result.counts.drawn_objects,
           result.counts.draws, (double)result.counts.triangles, result.recording, result.drawing);
    return result;
}

static void look(bench *run, float height, float z, float target_z) {
    tw_view_desc view = {sizeof view,
                         {0, height, z},
                         {12, 2, target_z},
                         .near_distance = 0.3f,
                         .far_distance = 2000};
    require(run, !tw_scene_set_view(run->scene, "main", &view), "set the view");
}

static void measure_hlod(bench *run) {
    look(run, 60, 400, 200);
    outcome plain = measure(run, "from the air, plain", TW_SCENE_NO_OCCLUSION | TW_SCENE_NO_HLOD);
    outcome merged = measure(run, "from the air, HLOD", TW_SCENE_NO_OCCLUSION);
    double sum = 0, far_off = 0;
    for (size_t pixel = 0; pixel < (size_t)WIDTH * HEIGHT; pixel++) {
        int most = 0;
        for (size_t i = pixel * 4; i < pixel * 4 + 3; i++) {
            int difference = abs(plain.pixels[i] - merged.pixels[i]);
            sum += difference;
            most = difference > most ? difference : most;
        }
        far_off += most > 32;
    }
    printf("  mean error %.2f of 255; %.1f%% of pixels are off by over 32\n",
           sum / (3.0 * WIDTH * HEIGHT), 100 * far_off / (WIDTH * HEIGHT));
}

static double measure_occlusion(bench *run) {
    look(run, 1.7f, 300, 200);
    uint32_t flags = TW_SCENE_NO_HLOD;
    outcome plain = measure(run, "in a street, plain", flags | TW_SCENE_NO_OCCLUSION);
    outcome culled = measure(run, "in a street, occlusion", flags);
    flags |= TW_SCENE_NO_BATCHING;
    measure(run, "  a draw an object, plain", flags | TW_SCENE_NO_OCCLUSION);
    measure(run, "  a draw an object, occlusion", flags);
    require(run, memcmp(plain.pixels, culled.pixels, run->pixels.size) == 0,
            "draw the same picture with occlusion");
    return 100 - 100 * (double)culled.counts.drawn_objects / (double)plain.counts.drawn_objects;
}

static double resident_mebibytes(bench *run) {
    char line[128] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    require(run, file && fgets(line, sizeof line, file), "read the process's size");
    fclose(file);
    return strtod(strchr(line, ' '), NULL) * (double)sysconf(_SC_PAGESIZE) / (1 << 20);
}

// Frames are recorded and not submitted, with a pause for the time that a GPU would take.
static void drive(bench *run, bool in_background) {
    open_scene(run, FOLDER "road.yaml");
    if (in_background)
        tw_scene_file_load_in_background(run->file);
    double samples[DRIVE_FRAMES], sizes[3] = {0};
    uint32_t most_late = 0;
    record_frame(run, 0, 0);
    for (int i = 0; i < DRIVE_FRAMES; i++) {
        samples[i] = record_frame(run, 0, i / 60.0);
        tw_chunk_statistics chunks = {sizeof chunks};
        tw_scene_get_chunk_statistics(run->scene, &chunks);
        most_late =
            chunks.wanted + chunks.coming > most_late ? chunks.wanted + chunks.coming : most_late;
        sizes[i * 3 / DRIVE_FRAMES] = fmax(sizes[i * 3 / DRIVE_FRAMES], resident_mebibytes(run));
        nanosleep(&(struct timespec){0, in_background ? 8000000 : 0}, NULL);
    }
    double median = bench_median(samples, DRIVE_FRAMES);
    printf("%-20s %8.3f %8.2f %8.2f %6u %8.0f %5.0f %5.0f\n",
           in_background ? "in the background" : "in the frame", median,
           samples[DRIVE_FRAMES * 99 / 100], samples[DRIVE_FRAMES - 1], most_late, sizes[0],
           sizes[1], sizes[2]);
    close_scene(run);
}

static void set_up(bench *run) {
    require(
        run,
        system("'" TW_COMMAND "' compile '" FOLDER "frame.yaml' -p desktop -o world.pack >&2") == 0,
        "compile the frame");
    tw_pack_desc pack = {sizeof pack};
    pack.data = tw_read_file(&run->arena, "world.pack", TW_MAX_SOURCE_BYTES, &pack.size);
    require(run, pack.data && !tw_pack_open(&pack, &run->pack), "open the pack");
    require(run,
            tw_gpu_open(&run->gpu, &(tw_gpu_options){.every_feature = true}, &run->diagnostics),
            "open a Vulkan device");
    const tw_requirements *needs = tw_pack_requirements(run->pack);
    run->output = (tw_output_desc){sizeof run->output,
                                   {WIDTH, HEIGHT},
                                   needs->present_format,
                                   .final_layout = VK_IMAGE_LAYOUT_GENERAL};
    tw_gpu_image_info screen = {needs->present_format, WIDTH, HEIGHT, needs->present_usage};
    require(run,
            tw_gpu_create_image(&run->gpu, &screen, &run->screen) &&
                tw_gpu_create_buffer(&run->gpu, (VkDeviceSize)WIDTH * HEIGHT * 4, 0, &run->pixels),
            "create the screen");
}

int main(void) {
    static bench run = {.diagnostics = TW_DIAGNOSTICS_INIT};
    set_up(&run);
    printf("On %s; times are CPU milliseconds a frame\n", run.gpu.properties.deviceName);
    printf("%-20s %8s %8s %8s %6s %20s\n", "chunks load", "median", "99%", "worst", "late",
           "MiB by thirds");
    drive(&run, true);
    drive(&run, false);

    double start = bench_thread_seconds();
    open_scene(&run, FOLDER "town.yaml");
    printf("\nThe town is read, and its stand-ins made, in %.2f s\n",
           bench_thread_seconds() - start);
    printf("%-36s %8s %6s %10s %10s %8s\n", "", "objects", "draws", "triangles", "recording",
           "drawing");
    measure_hlod(&run);
    double culled = measure_occlusion(&run);
    close_scene(&run);
    printf("world: %.0f%% of a street's view is culled\n", culled);
    return 0;
}
