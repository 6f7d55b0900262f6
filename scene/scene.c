// Creates and destroys a scene.
#include "scene/state/scene.h"
#include "scene/chunks/chunks.h"
#include "scene/content/clips.h"
#include "scene/content/textures.h"
#include "scene/draw/descriptors.h"
#include "scene/draw/passes.h"
#include "scene/probes/stream.h"
#include "scene/without_device.h"

#define MAX_TEXTURE_SIZE 4096
#define MAX_POSES 4096
#define KNOWN_FLAGS (2u * TW_SCENE_DEFAULT_VARIANTS - 1)

static tw_result check_desc(const tw_rt_host *host, tw_scene_desc *desc, bool draws) {
    desc->frames_in_flight = desc->frames_in_flight ? desc->frames_in_flight : 2;
    desc->texture_size = desc->texture_size ? desc->texture_size : 256;
    const char *fault = NULL;
    if (draws && (!desc->loader || !desc->instance || !desc->physical_device || !desc->device))
        fault = "needs a loader, an instance, a physical device and a device";
    else if (!desc->allocate_memory != !desc->free_memory)
        fault = "needs both allocate_memory and free_memory, or neither";
    else if (desc->flags & ~KNOWN_FLAGS)
        fault = "has a flag that is not a tw_scene_flag";
    else if (desc->frames_in_flight > TW_MAX_FRAMES_IN_FLIGHT)
        fault = "has too many frames in flight";
    else if (desc->texture_size > MAX_TEXTURE_SIZE || desc->texture_size & (desc->texture_size - 1))
        fault = "needs a texture_size that is a power of two, up to 4096";
    return fault ? tw_rt_fail(host, TW_RESULT_INVALID_ARGUMENT, "tw_scene_desc %s", fault)
                 : TW_RESULT_OK;
}

static void describe_buffers(tw_scene *scene) {
    tw_gpu_array *arrays = scene->arrays;
    VkBufferUsageFlags vertex = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT;
    VkBufferUsageFlags storage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    uint32_t range = scene->device.core.adapter.properties.limits.maxStorageBufferRange;
    uint32_t surface = scene->desc.flags & TW_SCENE_COMPACT_VERTICES ? sizeof(tw_compact_surface)
                                                                     : sizeof(tw_full_surface);
    arrays[TW_GPU_ARRAY_POSITIONS] =
        tw_gpu_array_in_buffer("vertices", sizeof(tw_vec3), INT32_MAX, vertex);
    arrays[TW_GPU_ARRAY_SURFACES] = tw_gpu_array_in_buffer("vertices", surface, INT32_MAX, vertex);
    arrays[TW_GPU_ARRAY_SKINS] =
        tw_gpu_array_in_buffer("vertices", sizeof(tw_skin_vertex), INT32_MAX, vertex);
    arrays[TW_GPU_ARRAY_INDICES] = tw_gpu_array_in_buffer("indices", sizeof(uint32_t), INT32_MAX,
                                                          VK_BUFFER_USAGE_INDEX_BUFFER_BIT);
    arrays[TW_GPU_ARRAY_MATERIALS] = tw_gpu_array_in_buffer(
        "materials", sizeof(tw_material_block), range / sizeof(tw_material_block), storage);
    arrays[TW_GPU_ARRAY_OBJECTS] = tw_gpu_array_in_buffer("objects", sizeof(tw_object_block),
                                                          range / sizeof(tw_object_block), storage);
}

static void describe_images(tw_scene *scene) {
    tw_gpu_array *arrays = scene->arrays;
    uint32_t size = scene->desc.texture_size,
             layers = scene->device.core.adapter.properties.limits.maxImageArrayLayers;
    tw_gpu_array_image texture = {VK_FORMAT_R8G8B8A8_SRGB, VK_IMAGE_VIEW_TYPE_2D_ARRAY, size, size,
                                  .texel_bytes = 4};
    while (size >> texture.mips)
        texture.mips++;
    arrays[TW_GPU_ARRAY_COLOR_TEXTURES] = tw_gpu_array_in_image("colour textures", texture, layers);
    texture.format = VK_FORMAT_R8G8B8A8_UNORM;
    arrays[TW_GPU_ARRAY_DATA_TEXTURES] = tw_gpu_array_in_image("data textures", texture, layers);

    tw_gpu_array_image sky = {VK_FORMAT_R16G16B16A16_SFLOAT, VK_IMAGE_VIEW_TYPE_CUBE,
                              TW_ENVIRONMENT_SIZE,           TW_ENVIRONMENT_SIZE,
                              TW_ENVIRONMENT_MIPS,           8};
    arrays[TW_GPU_ARRAY_ENVIRONMENT] = tw_gpu_array_in_image("faces", sky, 6);
    tw_gpu_array_image pose = {
        VK_FORMAT_R32G32B32A32_SFLOAT, VK_IMAGE_VIEW_TYPE_2D, TW_SCENE_MAX_JOINTS * 3, 1, 1, 16};
    arrays[TW_GPU_ARRAY_POSES] = tw_gpu_array_in_image("poses", pose, MAX_POSES);
}

static tw_result start(tw_scene *scene) {
    TW_RT_TRY(tw_scene_open_device(&scene->device, &scene->host, &scene->desc));
    // The bit of a stage that the device may lack can't be named.
    scene->device.reading_stages =
        scene->desc.more_stages
            ? VK_PIPELINE_STAGE_ALL_COMMANDS_BIT
            : VK_PIPELINE_STAGE_VERTEX_INPUT_BIT | VK_PIPELINE_STAGE_VERTEX_SHADER_BIT |
                  VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT | VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
    describe_buffers(scene);
    describe_images(scene);
    if (scene->desc.device)
        TW_RT_TRY(tw_scene_create_descriptors(scene));
    TW_RT_TRY(tw_scene_start_probes(scene));
    TW_RT_TRY(tw_scene_add_blank_textures(scene));
    TW_RT_TRY(tw_scene_add_rest_pose(scene));
    TW_RT_TRY(tw_scene_set_view(scene, "main", &(tw_view_desc){sizeof(tw_view_desc)}));
    return tw_scene_set_lighting(scene, &(tw_lighting_desc){sizeof(tw_lighting_desc)});
}

static tw_result create(const tw_scene_desc *desc, bool draws, tw_scene **scene) {
    tw_scene_desc ours;
    tw_rt_host host = {0};
    if (!scene)
        return TW_RESULT_INVALID_ARGUMENT;
    *scene = NULL;
    TW_RT_TRY(TW_READ_STRUCT(&host, &ours, desc));
    host = (tw_rt_host){.on_message = ours.on_message, .user = ours.user};
    if (ours.allocator)
        host.allocator = *ours.allocator;
    TW_RT_TRY(check_desc(&host, &ours, draws));
    tw_scene *made = tw_rt_allocate(&host, 1, sizeof *made);
    if (!made)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    made->host = host;
    made->desc = ours;
    tw_scene_open_chunks(made);
    tw_result result = start(made);
    if (result == TW_RESULT_OK)
        *scene = made;
    else
        tw_scene_destroy(made);
    return result;
}

tw_result tw_scene_create(const tw_scene_desc *desc, tw_scene **scene) {
    return create(desc, true, scene);
}

tw_result tw_scene_create_without_device(const tw_scene_desc *desc, tw_scene **scene) {
    return create(desc, false, scene);
}

static void free_arrays(tw_scene *scene) {
    tw_scene_frame *frame = &scene->frame;
    void *blocks[] = {
        scene->meshes.items,          scene->clips.items,      scene->variants.items,
        scene->materials.items,       scene->groups.items,     scene->group_limits.items,
        scene->group_order.items,     scene->objects.items,    scene->moved_objects.items,
        scene->removed_objects.items, scene->pass_views.items, scene->passes.items,
        frame->viewports.items,       frame->batches.items,    frame->draws.items,
        frame->words.items,           frame->binned.items,     frame->bin_ends.items,
        frame->sorted.items,          scene->bin_starts.items};
    for (size_t i = 0; i < TW_RT_COUNT(blocks); i++)
        tw_rt_free(&scene->host, blocks[i]);
}

static void free_world(tw_scene *scene) {
    tw_scene_world *world = &scene->world;
    tw_scene_close_chunks(scene);
    void *blocks[] = {
        scene->mesh_gaps.list.items, scene->clip_gaps.list.items, scene->group_gaps.list.items,
        world->hlods.items,          world->gates.items,          world->shut_gates.items,
        world->occluders.items,      world->depth_buffer,         world->spared_groups.items,
        world->chunks.items,         world->hlod_gaps.list.items, world->occluder_gaps.list.items,
        world->chunk_gaps.list.items};
    for (size_t i = 0; i < TW_RT_COUNT(blocks); i++)
        tw_rt_free(&scene->host, blocks[i]);
}

void tw_scene_destroy(tw_scene *scene) {
    if (!scene)
        return;
    tw_rt_host host = scene->host;
    tw_rt_arena_destroy(scene->arena);
    for (uint32_t i = 0; i < scene->desc.frames_in_flight; i++) {
        tw_uploader_free(&scene->host, &scene->slots[i].uploader);
        tw_scene_release(&scene->slots[i].stream);
    }
    for (uint32_t i = 0; i < TW_GPU_ARRAY_COUNT; i++)
        tw_gpu_array_free(&scene->host, &scene->arrays[i]);
    for (uint32_t i = 0; i < scene->variants.count; i += 2)
        tw_rt_free(&host, scene->variants.items[i].keywords);
    for (uint32_t i = 0; i < scene->layer_count; i++)
        tw_rt_free(&host, scene->layers[i]);
    for (uint32_t i = 0; i < scene->view_count; i++)
        tw_rt_free(&host, scene->views[i].name);
    for (uint32_t i = 0; i < scene->pass_views.count; i++)
        tw_rt_free(&host, scene->pass_views.items[i].view);
    tw_rt_free(&host, scene->volumes.places.items);
    tw_rt_free(&host, scene->volumes.values.items);
    tw_scene_free_probes(scene);
    tw_scene_forget_passes(scene);
    tw_tree_free(&host, &scene->tree);
    free_arrays(scene);
    free_world(scene);
    tw_scene_close_device(&scene->device);
    tw_rt_free(&host, scene);
}
