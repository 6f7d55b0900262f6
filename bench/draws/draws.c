// CPU time to cull and record one view through the scene library, against a renderer that tests
// and draws each object by itself, and against one that instances. All must draw the same picture.
#include "bench/draws/draws.h"

#include "bench/bench.h"
#include "support/files.h"

#include <stdlib.h>
#include <string.h>

const geometry bench_shape = {
    {-0.5f, -0.5f, -0.5f, 0.5f, 0.5f, 0.5f, 0.5f, -0.5f, 0.5f, 0.5f, 0.5f, -0.5f},
    {0, 1, 2, 0, 3, 1}};

static const char *const variant_keywords[VARIANTS] = {"KIND=0", "KIND=1", "KIND=2", "KIND=3"};

void bench_require(bool done, const char *what) {
    if (!done) {
        fprintf(stderr, "draws: cannot %s\n", what);
        exit(1);
    }
}

static void on_message(void *user, tw_result result, const char *text) {
    (void)user;
    fprintf(stderr, "%s [%s]\n", text, tw_result_name(result));
}

uint32_t bench_variant_of(const workload *load, uint32_t material) {
    return material * VARIANTS / load->materials;
}

static float random_share(void) {
    return (float)drand48();
}

static void place_objects(bench *run) {
    const workload *load = run->load;
    float side = load->is_town ? sqrtf((float)load->objects) * 4 : 100;
    run->view = (tw_view_desc){sizeof run->view,
                               {0, load->is_town ? 20 : 150, side / 8},
                               .target = {0, 0, load->is_town ? -side / 8 : 0},
                               .field_of_view = FIELD_OF_VIEW,
                               .far_distance = side * 2};
    run->objects = TW_NEW(&run->arena, object, load->objects);
    srand48(1);
    for (uint32_t i = 0; i < load->objects; i++) {
        float x = (random_share() - 0.5f) * side, z = (random_share() - 0.5f) * side;
        float size = 1 + 5 * random_share();
        uint64_t kind = (uint64_t)i * load->materials * 4 / load->objects;
        run->objects[i] = (object){
            {{x, 0, z}, size * CUBE_RADIUS},
            (uint32_t)(kind % MESHES),
            (uint32_t)(kind / 4),
            {{{{size, 0, 0, x}, {0, size, 0, 0}, {0, 0, size, z}}}, {random_share(), 1, 1, 1}}};
    }
}

static void fill_scene(bench *run) {
    tw_scene_desc desc = {sizeof desc,       vkGetInstanceProcAddr,
                          run->gpu.instance, run->gpu.physical_device,
                          run->gpu.device,   .on_message = on_message};
    bench_require(!tw_scene_create(&desc, &run->scene), "create a scene");
    tw_mesh_id meshes[MESHES];
    for (uint32_t i = 0; i < MESHES; i++) {
        tw_mesh_desc coarse = {sizeof coarse, 4, 3, bench_shape.indices, bench_shape.corners};
        tw_mesh_desc fine = {sizeof fine,
                             4,
                             6,
                             bench_shape.indices,
                             bench_shape.corners,
                             .least_size = COARSE_BELOW};
        bench_require(!tw_scene_add_mesh(run->scene, &coarse, &fine.coarser) &&
                          !tw_scene_add_mesh(run->scene, &fine, &meshes[i]),
                      "add a mesh");
    }
    tw_material_id *materials = TW_NEW(&run->arena, tw_material_id, run->load->materials);
    for (uint32_t i = 0; i < run->load->materials; i++) {
        tw_material_desc material = {sizeof material,
                                     .keywords = variant_keywords[bench_variant_of(run->load, i)]};
        bench_require(!tw_scene_add_material(run->scene, &material, &materials[i]),
                      "add a material");
    }
    for (const object *item = run->objects; item < run->objects + run->load->objects; item++) {
        tw_object_desc added = {
            sizeof added, meshes[item->mesh],        materials[item->material],
            NULL,         item->constants.transform, {item->constants.tint[0], 1, 1, 1}};
        bench_require(!tw_scene_add_object(run->scene, &added, NULL), "add an object");
    }
    bench_require(!tw_scene_bake(run->scene) && !tw_scene_set_view(run->scene, "main", &run->view),
                  "bake the scene");
}

tw_mat4 bench_view_projection(const bench *run) {
    tw_vec3 eye = tw_vec3_at(run->view.position);
    tw_vec3 forward = tw_unit_or(tw_subtract(tw_vec3_at(run->view.target), eye), eye);
    return tw_mat4_multiply(
        tw_mat4_perspective(FIELD_OF_VIEW, (float)WIDTH / HEIGHT, 0.1f, run->view.far_distance),
        tw_mat4_look(eye, forward, (tw_vec3){0, 1, 0}));
}

static VkDescriptorSet create_set(bench *run, tw_graph *graph, uint32_t index, uint32_t block,
                                  const void *constants, size_t size) {
    VkDescriptorSetLayout layout = tw_graph_set_layout(graph, tw_id("single"), index);
    VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                        run->pool, 1, &layout};
    VkDescriptorSet set;
    bench_require(!vkAllocateDescriptorSets(run->gpu.device, &info, &set), "allocate a set");
    VkDescriptorBufferInfo range = {run->constants.buffer, block * BLOCK_BYTES, BLOCK_BYTES};
    memcpy((char *)run->constants.bytes + range.offset, constants, size);
    VkWriteDescriptorSet write = {
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstSet = set, .descriptorCount = 1,
        .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, .pBufferInfo = &range};
    vkUpdateDescriptorSets(run->gpu.device, 1, &write, 0, NULL);
    return set;
}

void bench_add_pipelines(tw_graph *graph, const char *pass, const char *shader,
                         const VkPipelineVertexInputStateCreateInfo *input,
                         const tw_pipeline_info *pipelines[VARIANTS]) {
    for (uint32_t i = 0; i < VARIANTS; i++) {
        tw_pipeline_desc desc = {sizeof desc, tw_id(pass), tw_id(shader), variant_keywords[i],
                                 .vertex_input = input};
        tw_pipeline_id id = 0;
        bench_require(!tw_graph_add_pipeline(graph, &desc, &id), "add a pipeline");
        pipelines[i] = tw_graph_pipeline(graph, id);
    }
}

static void prepare_by_hand(bench *run, tw_graph *graph) {
    VkVertexInputBindingDescription binding = {0, 12};
    VkVertexInputAttributeDescription attribute = {.format = VK_FORMAT_R32G32B32_SFLOAT};
    VkPipelineVertexInputStateCreateInfo input = {
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        NULL,
        0,
        1,
        &binding,
        1,
        &attribute};
    bench_add_pipelines(graph, "by_hand", "single", &input, run->pipelines);
    uint32_t count = run->load->materials + 1;
    VkDescriptorPoolSize size = {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, count};
    VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = count, .poolSizeCount = 1, .pPoolSizes = &size};
    bench_require(!vkCreateDescriptorPool(run->gpu.device, &pool, NULL, &run->pool),
                  "create a pool");
    tw_mat4 view = bench_view_projection(run);
    const float white[4] = {1, 1, 1, 1};
    run->view_set = create_set(run, graph, 0, 0, &view, sizeof view);
    run->material_sets = TW_NEW(&run->arena, VkDescriptorSet, run->load->materials);
    for (uint32_t i = 0; i < run->load->materials; i++)
        run->material_sets[i] = create_set(run, graph, 1, i + 1, white, sizeof white);
}

static inline bool is_in_view(const tw_frustum *frustum, tw_sphere sphere) {
    for (int side = 0; side < 6; side++) {
        const float *plane = frustum->planes[side];
        if (tw_dot(tw_vec3_at(plane), sphere.center) + plane[3] < -sphere.radius)
            return false;
    }
    return true;
}

// Binds what differs from the object before, which is NULL to bind everything.
static inline void bind_by_hand(const bench *run, const tw_pass_context *context,
                                const object *item, const object *before,
                                const tw_pipeline_info **pipeline) {
    VkCommandBuffer commands = context->commands;
    if (!before || before->material != item->material) {
        *pipeline = run->pipelines[bench_variant_of(run->load, item->material)];
        run->vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, (*pipeline)->pipeline);
        VkDescriptorSet sets[] = {run->view_set, run->material_sets[item->material]};
        run->vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, (*pipeline)->layout,
                                     0, 2, sets, 0, NULL);
    }
    if (!before || before->mesh != item->mesh) {
        VkBuffer mesh = run->meshes[item->mesh].buffer;
        run->vkCmdBindVertexBuffers(commands, 0, 1, &mesh, &(VkDeviceSize){0});
        run->vkCmdBindIndexBuffer(commands, mesh, offsetof(geometry, indices),
                                  VK_INDEX_TYPE_UINT32);
    }
}

static void draw_by_hand(bench *run, const tw_pass_context *context) {
    const tw_frustum frustum = tw_frustum_of(bench_view_projection(run));
    const float coarse_slope = COARSE_BELOW * tanf(FIELD_OF_VIEW / 2);
    const tw_pipeline_info *pipeline = NULL;
    const object *before = NULL;
    run->drawn_by_hand = 0;
    for (const object *item = run->objects; item < run->objects + run->load->objects; item++) {
        if (!is_in_view(&frustum, item->bounds))
            continue;
        bind_by_hand(run, context, item, before, &pipeline);
        float distance =
            tw_length(tw_subtract(item->bounds.center, tw_vec3_at(run->view.position)));
        uint32_t indices = item->bounds.radius < coarse_slope * distance ? 3 : 6;
        run->vkCmdPushConstants(context->commands, pipeline->layout, pipeline->push_constant_stages,
                                0, sizeof item->constants, &item->constants);
        run->vkCmdDrawIndexed(context->commands, indices, 1, 0, 0, 0);
        before = run->load->is_town ? item : NULL;
        run->drawn_by_hand++;
    }
}

static tw_result on_pass(void *user, const tw_pass_context *context) {
    bench *run = user;
    if (context->pass->action == TW_PASS_ACTION_DRAW)
        return tw_scene_record(run->scene, context);
    if (context->pass->id == tw_id("by_hand"))
        draw_by_hand(run, context);
    else
        bench_draw_instances(run, context);
    return TW_RESULT_OK;
}

static tw_result on_shader(void *user, const tw_pack *pack, tw_shader_id shader,
                           tw_shader_setup *setup) {
    return tw_scene_set_up_shader(((bench *)user)->scene, pack, shader, setup);
}

static tw_graph *create_graph(bench *run, const char *options) {
    tw_graph_desc desc = {sizeof desc,
                          run->pack,
                          vkGetInstanceProcAddr,
                          run->gpu.instance,
                          run->gpu.physical_device,
                          run->gpu.device,
                          run->gpu.api_version,
                          .output = &run->output,
                          .options = options,
                          .flags = TW_GRAPH_ONE_PLAN,
                          .on_pass = on_pass,
                          .on_shader = on_shader,
                          .user = run};
    tw_graph *graph = NULL;
    bench_require(!tw_graph_create(&desc, &graph), "create a graph");
    return graph;
}

static double record_frame(bench *run, tw_graph *graph, bool through_scene) {
    tw_scene_frame_desc frame = {sizeof frame, graph, .commands = tw_gpu_begin(&run->gpu)};
    double start = bench_thread_seconds();
    bench_require(!tw_graph_begin_frame(graph, &frame.frame) &&
                      !(through_scene && tw_scene_begin_frame(run->scene, &frame)) &&
                      !tw_graph_bind_present(graph, run->screen.image) &&
                      !tw_graph_record(graph, frame.commands),
                  "record a frame");
    return bench_thread_seconds() - start;
}

static const uint32_t *draw_picture(bench *run, tw_graph *graph, bool through_scene) {
    record_frame(run, graph, through_scene);
    tw_gpu_read_image(run->gpu.commands, &run->screen, run->output.final_layout, &run->pixels);
    bench_require(tw_gpu_submit(&run->gpu), "submit a frame");
    return tw_copy(&run->arena, run->pixels.bytes, run->pixels.size);
}

// The two vertex shaders round differently, which moves a few edges. Tints differ in precision.
static void compare_pictures(bench *run, tw_graph *ours, tw_graph *theirs) {
    const uint32_t *a = draw_picture(run, ours, true), *b = draw_picture(run, theirs, false);
    uint32_t drawn = 0, different = 0;
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++) {
        drawn += a[i] != 0;
        different += a[i] >> 8 != b[i] >> 8 || abs((int)(a[i] & 255) - (int)(b[i] & 255)) > 1;
    }
    bench_require(different < drawn / 100, "make both ways draw the same picture");
    tw_scene_statistics counts = {sizeof counts};
    tw_scene_get_statistics(run->scene, &counts);
    bench_require(counts.drawn_objects == run->drawn_by_hand,
                  "make both ways draw the same objects");
}

// The first frames of a stretch aren't counted: they tidy the heap that the other way left.
static void time_stretch(bench *run, tw_graph *graph, bool through_scene, double *samples) {
    for (int frame = 0; frame < SETTLING_FRAMES; frame++)
        record_frame(run, graph, through_scene);
    for (uint32_t frame = 0; frame < run->load->frames; frame++)
        samples[frame] = record_frame(run, graph, through_scene);
}

typedef struct ratios {
    double singly, instanced;
} ratios;

static ratios measure(bench *run, const workload *load) {
    run->load = load;
    place_objects(run);
    fill_scene(run);
    tw_graph *ours = create_graph(run, "way=scene"), *theirs = create_graph(run, "way=by_hand");
    prepare_by_hand(run, theirs);
    tw_graph *listing = create_graph(run, "way=instancing");
    bench_prepare_instancing(run, listing);
    compare_pictures(run, ours, theirs);
    compare_pictures(run, ours, listing);
    size_t samples = (size_t)ROUNDS * load->frames;
    double *times = TW_NEW(&run->arena, double, 3 * samples);
    for (size_t done = 0; done < samples; done += load->frames) {
        time_stretch(run, ours, true, times + done);
        time_stretch(run, theirs, false, times + samples + done);
        time_stretch(run, listing, false, times + 2 * samples + done);
    }
    tw_scene_statistics counts = {sizeof counts};
    tw_scene_get_statistics(run->scene, &counts);
    double scene = bench_median(times, samples), by_hand = bench_median(times + samples, samples);
    double instanced = bench_median(times + 2 * samples, samples);
    printf("%-24s %8u %7u %10.3f %10.3f %6.1fx %10.3f %6.1fx\n", load->name, run->drawn_by_hand,
           counts.draws, scene * 1000, by_hand * 1000, by_hand / scene, instanced * 1000,
           instanced / scene);
    tw_gpu_begin(&run->gpu);
    vkDestroyDescriptorPool(run->gpu.device, run->pool, NULL);
    tw_graph_destroy(ours);
    tw_graph_destroy(theirs);
    bench_end_instancing(run);
    tw_graph_destroy(listing);
    tw_scene_destroy(run->scene);
    return (ratios){by_hand / scene, instanced / scene};
}

static void set_up(bench *run, tw_diagnostics *diagnostics) {
    bench_require(system("'" TW_COMMAND "' compile '" TW_SOURCE_DIR "/bench/draws/frame.yaml' "
                         "-p desktop --no-cache -o draws.pack >&2") == 0,
                  "compile the frame");
    tw_pack_desc pack = {sizeof pack, .on_message = on_message};
    pack.data = tw_read_file(&run->arena, "draws.pack", TW_MAX_SOURCE_BYTES, &pack.size);
    bench_require(pack.data && !tw_pack_open(&pack, &run->pack), "open the pack");
    bench_require(tw_gpu_open(&run->gpu, &(tw_gpu_options){.every_feature = true}, diagnostics),
                  "open a Vulkan device");
    const tw_requirements *needs = tw_pack_requirements(run->pack);
    run->output = (tw_output_desc){sizeof run->output,
                                   {WIDTH, HEIGHT},
                                   needs->present_format,
                                   .final_layout = VK_IMAGE_LAYOUT_GENERAL};
    tw_gpu_image_info screen = {needs->present_format, WIDTH, HEIGHT, needs->present_usage};
    bool made = tw_gpu_create_image(&run->gpu, &screen, &run->screen) &&
                tw_gpu_create_buffer(&run->gpu, WIDTH * HEIGHT * 4, 0, &run->pixels) &&
                tw_gpu_create_buffer(&run->gpu, 501 * BLOCK_BYTES,
                                     VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, &run->constants);
    VkBufferUsageFlags usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT;
    for (uint32_t i = 0; i < MESHES; i++)
        made = made && tw_gpu_create_buffer(&run->gpu, sizeof bench_shape, usage, &run->meshes[i]);
    bench_require(made, "create images and buffers");
    for (uint32_t i = 0; i < MESHES; i++)
        memcpy(run->meshes[i].bytes, &bench_shape, sizeof bench_shape);
#define FIND(name) run->name = (PFN_##name)vkGetDeviceProcAddr(run->gpu.device, #name);
    DRIVER_FUNCTIONS(FIND)
}

int main(void) {
    static tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    static bench run;
    set_up(&run, &diagnostics);
    printf("On %s; median CPU milliseconds a frame\n", run.gpu.properties.deviceName);
    printf("%-24s %8s %7s %10s %10s %7s %10s %7s\n", "", "visible", "draws", "scene", "singly",
           "ratio", "instanced", "ratio");
    measure(&run, &(workload){"500 distinct materials", 500, 500, 201, false});
    ratios town = measure(&run, &(workload){"a town of 80,000", 80000, 16, 21, true});
    measure(&run, &(workload){"a town of 800,000", 800000, 16, 3, true});
    printf("draws: %.1fx against single draws, %.1fx against instancing\n", town.singly,
           town.instanced);
    return 0;
}
