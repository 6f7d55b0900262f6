// Creating and destroying what an arena holds.
#include "runtime/device/arena.h"

#include <string.h>

#define HANDLE_MEMBER(name, type) Vk##name name;

// Every kind of handle is 64 bits wide.
typedef union any_handle {
    uint64_t bits;
    VkPipeline Pipeline;
    VkCommandPool CommandPool;
    VkDeviceMemory DeviceMemory;
    TW_RT_PLAIN_OBJECTS(HANDLE_MEMBER)
} any_handle;

// Its payload follows it: host memory, an any_handle or a tw_device_memory, as `type` says.
typedef struct tw_rt_arena_entry {
    struct tw_rt_arena_entry *older;
    VkObjectType type;
    uint64_t payload[];
} tw_rt_arena_entry;

tw_rt_arena *tw_rt_arena_create(tw_rt_device *device, uint64_t created) {
    tw_rt_arena *arena = tw_rt_allocate(&device->host, 1, sizeof *arena);
    if (arena)
        *arena = (tw_rt_arena){.device = device, .created = created};
    return arena;
}

static void free_memory(const tw_rt_device *device, const tw_device_memory *memory) {
    if (device->free_memory)
        device->free_memory(device->user, memory);
    else
        device->FreeMemory(device->handle, memory->memory, device->allocator);
}

#define DESTROY_CASE(name, type)                                                \
    case VK_OBJECT_TYPE_##type:                                                 \
        device->Destroy##name(device->handle, handle->name, device->allocator); \
        break;

static void destroy(const tw_rt_device *device, const tw_rt_arena_entry *entry) {
    const any_handle *handle = (const void *)entry->payload;
    switch (entry->type) {
        TW_RT_PLAIN_OBJECTS(DESTROY_CASE)
        DESTROY_CASE(Pipeline, PIPELINE)
        DESTROY_CASE(CommandPool, COMMAND_POOL)
    case VK_OBJECT_TYPE_DEVICE_MEMORY:
        free_memory(device, (const void *)entry->payload);
        break;
    default:
        break;
    }
}

void tw_rt_arena_destroy(tw_rt_arena *arena) {
    if (!arena)
        return;
    const tw_rt_device *device = arena->device;
    while (arena->newest) {
        tw_rt_arena_entry *entry = arena->newest;
        arena->newest = entry->older;
        destroy(device, entry);
        tw_rt_free(&device->host, entry);
    }
    tw_rt_free(&device->host, arena);
}

static tw_rt_arena_entry *allocate_entry(const tw_rt_arena *arena, size_t size) {
    return tw_rt_allocate(&arena->device->host, 1, sizeof(tw_rt_arena_entry) + size);
}

static tw_rt_arena_entry *keep(tw_rt_arena *arena, tw_rt_arena_entry *entry) {
    if (!entry)
        return NULL;
    tw_rt_acquire(&arena->device->lock);
    entry->older = arena->newest;
    arena->newest = entry;
    tw_rt_release(&arena->device->lock);
    return entry;
}

// It counts as host memory until its type is set, which is done once the object exists.
static tw_rt_arena_entry *add(tw_rt_arena *arena, size_t size) {
    return keep(arena, allocate_entry(arena, size));
}

void *tw_rt_new(tw_rt_arena *arena, size_t count, size_t size) {
    if (size && count > SIZE_MAX / 2 / size) {
        tw_rt_fail(&arena->device->host, TW_RT_NO_HOST_MEMORY);
        return NULL;
    }
    tw_rt_arena_entry *entry = add(arena, count * size);
    return entry ? entry->payload : NULL;
}

static void name_object(const tw_rt_device *device, VkObjectType type, any_handle handle,
                        const char *name) {
    const VkDebugUtilsObjectNameInfoEXT info = {VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
                                                NULL, type, handle.bits, name};
    if (device->SetDebugUtilsObjectNameEXT)
        device->SetDebugUtilsObjectNameEXT(device->handle, &info);
}

typedef struct creation {
    const char *call;
    VkObjectType type;
    VkResult result;
} creation;

#define CREATE_CASE(name, type)                      \
    case VK_STRUCTURE_TYPE_##type##_CREATE_INFO:     \
        return (creation){                           \
            "vkCreate" #name, VK_OBJECT_TYPE_##type, \
            device->Create##name(device->handle, info, device->allocator, &handle->name)};

static creation create(const tw_rt_device *device, const void *info, any_handle *handle) {
    switch (*(const VkStructureType *)info) {
        TW_RT_PLAIN_OBJECTS(CREATE_CASE)
        CREATE_CASE(CommandPool, COMMAND_POOL)
    case VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO_2:
        return (creation){"vkCreateRenderPass2", VK_OBJECT_TYPE_RENDER_PASS,
                          device->CreateRenderPass2(device->handle, info, device->allocator,
                                                    &handle->RenderPass)};
    case VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO:
        return (creation){"vkCreateComputePipelines", VK_OBJECT_TYPE_PIPELINE,
                          device->CreateComputePipelines(device->handle, device->pipeline_cache, 1,
                                                         info, device->allocator,
                                                         &handle->Pipeline)};
    default:
        return (creation){"vkCreateGraphicsPipelines", VK_OBJECT_TYPE_PIPELINE,
                          device->CreateGraphicsPipelines(device->handle, device->pipeline_cache, 1,
                                                          info, device->allocator,
                                                          &handle->Pipeline)};
    }
}

tw_result tw_rt_create(tw_rt_arena *arena, const void *info, const char *name, void *handle) {
    const tw_rt_device *device = arena->device;
    any_handle made = {0};
    tw_rt_arena_entry *entry = allocate_entry(arena, sizeof made);
    if (!entry)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    const creation outcome = create(device, info, &made);
    const tw_result result = tw_rt_check(&device->host, outcome.result, outcome.call, name);
    if (result != TW_RESULT_OK) {
        tw_rt_free(&device->host, entry);
        return result;
    }
    keep(arena, entry)->type = outcome.type;
    memcpy(entry->payload, &made, sizeof made);
    memcpy(handle, &made, sizeof made);
    name_object(device, outcome.type, made, name);
    return TW_RESULT_OK;
}

tw_result tw_rt_allocate_from_heap(tw_rt_arena *arena, VkMemoryRequirements requirements,
                                   uint32_t type, bool map, bool addressed, bool has_other_heap,
                                   const char *name, tw_device_memory *memory) {
    const tw_rt_device *device = arena->device;
    *memory = (tw_device_memory){.flags = addressed ? VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT : 0};
    tw_rt_arena_entry *entry = add(arena, sizeof *memory);
    if (!entry)
        return TW_RESULT_OUT_OF_HOST_MEMORY;

    VkResult result;
    if (device->allocate_memory) {
        const VkDeviceSize page = device->adapter.properties.limits.bufferImageGranularity;
        requirements.size = tw_rt_round_up(requirements.size, page);
        requirements.alignment = tw_rt_round_up(requirements.alignment, page);
        requirements.memoryTypeBits = 1u << type;
        result = device->allocate_memory(device->user, &requirements, type, map, memory);
    } else {
        const VkMemoryAllocateFlagsInfo flags = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                                 .flags = memory->flags};
        const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                           addressed ? &flags : NULL, requirements.size, type};
        result = device->AllocateMemory(device->handle, &info, device->allocator, &memory->memory);
    }
    if (has_other_heap && result == VK_ERROR_OUT_OF_DEVICE_MEMORY)
        return TW_RESULT_NOT_READY;
    TW_RT_TRY(tw_rt_check(&device->host, result, "vkAllocateMemory", name));
    entry->type = VK_OBJECT_TYPE_DEVICE_MEMORY;
    memcpy(entry->payload, memory, sizeof *memory);
    if (device->allocate_memory)
        return TW_RESULT_OK;

    name_object(device, entry->type, (any_handle){.DeviceMemory = memory->memory}, name);
    if (map)
        result =
            device->MapMemory(device->handle, memory->memory, 0, VK_WHOLE_SIZE, 0, &memory->mapped);
    return tw_rt_check(&device->host, result, "vkMapMemory", name);
}
