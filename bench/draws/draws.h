// What the ways of drawing share.
#ifndef TW_BENCH_DRAWS_DRAWS_H
#define TW_BENCH_DRAWS_DRAWS_H

#include "scene/cull/cull.h"
#include "tools/gpu/gpu.h"

#define MESHES 24
#define VARIANTS 4
#define BLOCK_BYTES 256
#define FIELD_OF_VIEW 1.0f
#define COARSE_BELOW 0.02f
#define CUBE_RADIUS 0.8660254f
#define WIDTH 320
#define HEIGHT 180
#define ROUNDS 5
#define SETTLING_FRAMES 2

typedef struct workload {
    const char *name;
    uint32_t objects, materials, frames; // frames are in each round
    bool is_town; // else all are in view, and the baseline binds everything for every draw
} workload;

typedef struct object {
    tw_sphere bounds;
    uint32_t mesh, material;
    struct {
        tw_transform transform;
        float tint[4];
    } constants;
} object;

// A mesh's size costs the CPU nothing, so each is two triangles in a cube, or one when coarse.
typedef struct geometry {
    float corners[12];
    uint32_t indices[6];
} geometry;

// The baselines call the driver directly, as the scene does, and not through the loader.
#define DRIVER_FUNCTIONS(X)    \
    X(vkCmdBindDescriptorSets) \
    X(vkCmdBindIndexBuffer)    \
    X(vkCmdBindPipeline)       \
    X(vkCmdBindVertexBuffers)  \
    X(vkCmdDrawIndexed)        \
    X(vkCmdPushConstants)

typedef struct bench {
    tw_arena arena;
    tw_gpu gpu;
    tw_pack *pack;
    tw_gpu_image screen;
    tw_output_desc output;
#define DECLARE(name) PFN_##name name;
    DRIVER_FUNCTIONS(DECLARE)

    const workload *load;
    tw_view_desc view;
    tw_scene *scene;
    object *objects; // by material and then mesh, which spares the baseline most binds
    tw_gpu_buffer meshes[MESHES], constants, pixels;
    VkDescriptorPool pool;
    VkDescriptorSet view_set, *material_sets;
    const tw_pipeline_info *pipelines[VARIANTS];
    uint32_t drawn_by_hand;
    struct instancing *instancing;
} bench;

// draws.c
extern const geometry bench_shape;
void bench_require(bool done, const char *what);
uint32_t bench_variant_of(const workload *load, uint32_t material);
tw_mat4 bench_view_projection(const bench *run);
void bench_add_pipelines(tw_graph *graph, const char *pass, const char *shader,
                         const VkPipelineVertexInputStateCreateInfo *input,
                         const tw_pipeline_info *pipelines[VARIANTS]);

// instancing.c
void bench_prepare_instancing(bench *run, tw_graph *graph);
void bench_draw_instances(bench *run, const tw_pass_context *context);
void bench_end_instancing(bench *run);

#endif
