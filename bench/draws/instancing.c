// The stronger baseline: what a careful engine does by hand. Objects stay on the device, sorted by
// material and mesh, and all meshes share a buffer. A frame tests the spheres, four at a time and
// with no hierarchy, lists those in view, and makes one draw for each material, mesh and level.
#include "bench/draws/draws.h"
#include "scene/cull/lanes.h"

#include <string.h>

// Objects that are drawn together.
typedef struct kind {
    uint32_t first, end, material, variant;
} kind;

typedef struct instancing {
    tw_gpu_buffer view, objects, materials, lists;
    VkDescriptorPool pool;
    VkDescriptorSet set;
    const tw_pipeline_info *pipelines[VARIANTS];
    TW_LIST(kind) kinds;
    float *x, *y, *z, *radius; // with room to read past the end
    uint8_t *levels;           // by object: 0 for fine, 1 for coarse, and 2 out of view
} instancing;

static void create_set(bench *run, tw_graph *graph) {
    instancing *state = run->instancing;
    const VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1},
                                          {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 2}};
    VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1,
                                       .poolSizeCount = 2, .pPoolSizes = sizes};
    bench_require(!vkCreateDescriptorPool(run->gpu.device, &pool, NULL, &state->pool),
                  "create a pool");
    VkDescriptorSetLayout layout = tw_graph_set_layout(graph, tw_id("listed"), 0);
    VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                        state->pool, 1, &layout};
    bench_require(!vkAllocateDescriptorSets(run->gpu.device, &info, &state->set), "allocate a set");
    const VkBuffer buffers[] = {state->view.buffer, state->objects.buffer, state->materials.buffer};
    for (uint32_t i = 0; i < TW_COUNT(buffers); i++) {
        VkDescriptorBufferInfo range = {buffers[i], 0, VK_WHOLE_SIZE};
        VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                      .dstSet = state->set,
                                      .dstBinding = i,
                                      .descriptorCount = 1,
                                      .descriptorType = sizes[i > 0].type,
                                      .pBufferInfo = &range};
        vkUpdateDescriptorSets(run->gpu.device, 1, &write, 0, NULL);
    }
}

static void list_objects(bench *run) {
    instancing *state = run->instancing;
    uint32_t count = run->load->objects;
    state->x = TW_NEW(&run->arena, float, count + 3);
    state->y = TW_NEW(&run->arena, float, count + 3);
    state->z = TW_NEW(&run->arena, float, count + 3);
    state->radius = TW_NEW(&run->arena, float, count + 3);
    state->levels = TW_NEW(&run->arena, uint8_t, count + 3);
    for (uint32_t i = 0; i < count; i++) {
        const object *item = &run->objects[i];
        state->x[i] = item->bounds.center.x;
        state->y[i] = item->bounds.center.y;
        state->z[i] = item->bounds.center.z;
        state->radius[i] = item->bounds.radius;
        memcpy((char *)state->objects.bytes + i * sizeof item->constants, &item->constants,
               sizeof item->constants);
        if (!i || item->mesh != item[-1].mesh || item->material != item[-1].material)
            *TW_PUSH(&run->arena, &state->kinds) =
                (kind){i, i, item->material, bench_variant_of(run->load, item->material)};
        state->kinds.items[state->kinds.count - 1].end++;
    }
}

void bench_prepare_instancing(bench *run, tw_graph *graph) {
    instancing *state = run->instancing = TW_NEW(&run->arena, instancing, 1);
    const VkVertexInputBindingDescription bindings[] = {{0, 12},
                                                        {1, 4, VK_VERTEX_INPUT_RATE_INSTANCE}};
    const VkVertexInputAttributeDescription attributes[] = {{0, 0, VK_FORMAT_R32G32B32_SFLOAT},
                                                            {1, 1, VK_FORMAT_R32_UINT}};
    VkPipelineVertexInputStateCreateInfo input = {
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        NULL,
        0,
        2,
        bindings,
        2,
        attributes};
    bench_add_pipelines(graph, "instancing", "listed", &input, state->pipelines);
    VkDeviceSize count = run->load->objects, colors = (VkDeviceSize)run->load->materials * 4;
    VkBufferUsageFlags storage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    bench_require(
        tw_gpu_create_buffer(&run->gpu, sizeof(tw_mat4), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
                             &state->view) &&
            tw_gpu_create_buffer(&run->gpu, count * sizeof run->objects->constants, storage,
                                 &state->objects) &&
            tw_gpu_create_buffer(&run->gpu, colors * sizeof(float), storage, &state->materials) &&
            tw_gpu_create_buffer(&run->gpu, 2 * count * sizeof(uint32_t),
                                 VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, &state->lists),
        "create buffers");
    for (size_t i = 0; i < colors; i++)
        ((float *)state->materials.bytes)[i] = 1;
    list_objects(run);
    create_set(run, graph);
}

static tw_lanes add_square(tw_lanes sum, tw_lanes coordinates, float origin) {
    tw_lanes offset = tw_lanes_add(coordinates, tw_lanes_all(-origin));
    return tw_lanes_multiply_add(offset, offset, sum);
}

static void choose_levels(const bench *run, tw_frustum frustum) {
    static const uint8_t spread[16][4] = {{0, 0, 0, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}, {1, 1, 0, 0},
                                          {0, 0, 1, 0}, {1, 0, 1, 0}, {0, 1, 1, 0}, {1, 1, 1, 0},
                                          {0, 0, 0, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}, {1, 1, 0, 1},
                                          {0, 0, 1, 1}, {1, 0, 1, 1}, {0, 1, 1, 1}, {1, 1, 1, 1}};
    const instancing state = *run->instancing;
    const tw_vec3 eye = tw_vec3_at(run->view.position);
    const float slope = COARSE_BELOW * tanf(FIELD_OF_VIEW / 2);
    tw_lanes planes[6][4];
    for (int i = 0; i < 24; i++)
        planes[i / 4][i % 4] = tw_lanes_all(frustum.planes[i / 4][i % 4]);
    for (size_t i = 0, count = run->load->objects; i < count; i += 4) {
        tw_lanes x = tw_lanes_load(state.x + i), y = tw_lanes_load(state.y + i);
        tw_lanes z = tw_lanes_load(state.z + i), radius = tw_lanes_load(state.radius + i);
        tw_lanes inside = tw_lanes_all(INFINITY), zero = tw_lanes_all(0);
        for (int side = 0; side < 6; side++) {
            tw_lanes distance = tw_lanes_multiply_add(planes[side][0], x, planes[side][3]);
            distance = tw_lanes_multiply_add(planes[side][1], y, distance);
            inside = tw_lanes_least(inside, tw_lanes_multiply_add(planes[side][2], z, distance));
        }
        tw_lanes squared = add_square(add_square(add_square(zero, x, eye.x), y, eye.y), z, eye.z);
        uint32_t outside = tw_lanes_below(tw_lanes_add(inside, radius), zero), hidden, coarse;
        uint32_t small = tw_lanes_below(tw_lanes_multiply(radius, radius),
                                        tw_lanes_multiply(squared, tw_lanes_all(slope * slope)));
        memcpy(&hidden, spread[outside], 4);
        memcpy(&coarse, spread[small & ~outside], 4);
        coarse |= hidden << 1;
        memcpy(state.levels + i, &coarse, 4);
    }
}

void bench_draw_instances(bench *run, const tw_pass_context *context) {
    const instancing *state = run->instancing;
    VkCommandBuffer commands = context->commands;
    tw_mat4 view = bench_view_projection(run);
    memcpy(state->view.bytes, &view, sizeof view);
    choose_levels(run, tw_frustum_of(view));

    const VkBuffer buffers[] = {run->meshes[0].buffer, state->lists.buffer};
    const tw_pipeline_info *pipeline = NULL;
    run->vkCmdBindVertexBuffers(commands, 0, 2, buffers, (VkDeviceSize[]){0, 0});
    run->vkCmdBindIndexBuffer(commands, buffers[0], offsetof(geometry, indices),
                              VK_INDEX_TYPE_UINT32);
    run->vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                                 state->pipelines[0]->layout, 0, 1, &state->set, 0, NULL);
    uint32_t *lists = state->lists.bytes, ends[2] = {0, run->load->objects}, material = TW_NONE;
    const uint8_t *levels = state->levels;
    TW_EACH (const kind, group, state->kinds) {
        const uint32_t starts[2] = {ends[0], ends[1]};
        uint32_t fine = ends[0], coarse = ends[1];
        for (uint32_t i = group->first, end = group->end; i < end; i++) { // with no branch
            uint32_t level = levels[i];
            lists[fine] = lists[coarse] = i;
            fine += level == 0;
            coarse += level == 1;
        }
        ends[0] = fine;
        ends[1] = coarse;
        for (int level = 0; level < 2; level++) {
            if (ends[level] == starts[level])
                continue;
            if (!pipeline || pipeline != state->pipelines[group->variant]) {
                pipeline = state->pipelines[group->variant];
                run->vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                                       pipeline->pipeline);
            }
            if (material != group->material)
                run->vkCmdPushConstants(commands, pipeline->layout, pipeline->push_constant_stages,
                                        0, sizeof material, &group->material);
            material = group->material;
            run->vkCmdDrawIndexed(commands, level ? 3 : 6, ends[level] - starts[level], 0, 0,
                                  starts[level]);
        }
    }
    run->drawn_by_hand = ends[0] + ends[1] - run->load->objects;
}

void bench_end_instancing(bench *run) {
    instancing *state = run->instancing;
    tw_gpu_buffer *buffers[] = {&state->view, &state->objects, &state->materials, &state->lists};
    for (size_t i = 0; i < TW_COUNT(buffers); i++)
        tw_gpu_destroy_buffer(&run->gpu, buffers[i]);
    vkDestroyDescriptorPool(run->gpu.device, state->pool, NULL);
}
