#include "runtime/owner.h"

#include <string.h>

#define HANDLE_MEMBER(name, type) Vk##name name;

// Every kind of handle is 64 bits wide.
typedef union any_handle {
    uint64_t bits;
    VkPipeline Pipeline;
    VkDeviceMemory DeviceMemory;
    TW_RT_PLAIN_OBJECTS(HANDLE_MEMBER)
} any_handle;

// Its payload follows it: host memory, an any_handle or a tw_device_memory, as `type` says.
typedef struct tw_rt_owned {
    struct tw_rt_owned *older;
    VkObjectType type;
    uint64_t payload[];
} tw_rt_owned;

tw_rt_owner *tw_rt_owner_create(tw_rt_device *device, uint64_t born) {
    tw_rt_owner *owner = tw_rt_allocate(&device->host, 1, sizeof *owner);
    if (owner)
        *owner = (tw_rt_owner){.device = device, .born = born};
    return owner;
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

static void destroy(const tw_rt_device *device, const tw_rt_owned *owned) {
    const any_handle *handle = (const void *)owned->payload;
    switch (owned->type) {
        TW_RT_PLAIN_OBJECTS(DESTROY_CASE)
        DESTROY_CASE(Pipeline, PIPELINE)
    case VK_OBJECT_TYPE_DEVICE_MEMORY:
        free_memory(device, (const void *)owned->payload);
        break;
    default:
        break;
    }
}

void tw_rt_owner_destroy(tw_rt_owner *owner) {
    if (!owner)
        return;
    const tw_rt_device *device = owner->device;
    while (owner->newest) {
        tw_rt_owned *owned = owner->newest;
        owner->newest = owned->older;
        destroy(device, owned);
        tw_rt_free(&device->host, owned);
    }
    tw_rt_free(&device->host, owner);
}

static tw_rt_owned *allocate_owned(const tw_rt_owner *owner, size_t size) {
    return tw_rt_allocate(&owner->device->host, 1, sizeof(tw_rt_owned) + size);
}

static tw_rt_owned *keep(tw_rt_owner *owner, tw_rt_owned *owned) {
    if (!owned)
        return NULL;
    tw_rt_acquire(&owner->device->lock);
    owned->older = owner->newest;
    owner->newest = owned;
    tw_rt_release(&owner->device->lock);
    return owned;
}

// It counts as host memory until its type is set, which is done once the object exists.
static tw_rt_owned *add(tw_rt_owner *owner, size_t size) {
    return keep(owner, allocate_owned(owner, size));
}

void *tw_rt_new(tw_rt_owner *owner, size_t count, size_t size) {
    if (size && count > SIZE_MAX / 2 / size) {
        tw_rt_fail(&owner->device->host, TW_RT_NO_HOST_MEMORY);
        return NULL;
    }
    tw_rt_owned *owned = add(owner, count * size);
    return owned ? owned->payload : NULL;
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

tw_result tw_rt_create(tw_rt_owner *owner, const void *info, const char *name, void *handle) {
    const tw_rt_device *device = owner->device;
    any_handle made = {0};
    tw_rt_owned *owned = allocate_owned(owner, sizeof made);
    if (!owned)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    const creation outcome = create(device, info, &made);
    const tw_result result = tw_rt_check(&device->host, outcome.result, outcome.call, name);
    if (result != TW_RESULT_OK) {
        tw_rt_free(&device->host, owned);
        return result;
    }
    keep(owner, owned)->type = outcome.type;
    memcpy(owned->payload, &made, sizeof made);
    memcpy(handle, &made, sizeof made);
    name_object(device, outcome.type, made, name);
    return TW_RESULT_OK;
}

#define LOCAL VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT
#define MAPPED (VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)

tw_result tw_rt_choose_memory(const tw_rt_device *device, uint32_t allowed_types,
                              tw_rt_memory_use use, const char *name, uint32_t *type) {
    static const VkMemoryPropertyFlags wishes[][3] = {
        [TW_RT_ON_DEVICE] = {LOCAL, LOCAL, 0},
        [TW_RT_ON_TILE] = {VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT, LOCAL, 0},
        [TW_RT_TO_DEVICE] = {MAPPED | LOCAL, MAPPED, MAPPED},
        [TW_RT_TO_HOST] = {MAPPED | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, MAPPED, MAPPED},
    };
    const VkPhysicalDeviceMemoryProperties *memory = &device->adapter.memory;
    for (uint32_t rank = 0; rank < TW_RT_COUNT(wishes[use]); rank++) {
        const VkMemoryPropertyFlags wish = wishes[use][rank];
        // Vulkan lists the plainest of the types that have some properties first.
        for (*type = 0; *type < memory->memoryTypeCount; ++*type) {
            if (allowed_types >> *type & 1 &&
                (memory->memoryTypes[*type].propertyFlags & wish) == wish)
                return TW_RESULT_OK;
        }
    }
    return tw_rt_fail(&device->host, TW_RT_NO_MEMORY_TYPE, name);
}

// If `has_other_heap`, a full heap is no fault: it gives TW_RESULT_NOT_READY, with no message.
static tw_result allocate(tw_rt_owner *owner, VkMemoryRequirements requirements, uint32_t type,
                          bool map, bool has_other_heap, const char *name,
                          tw_device_memory *memory) {
    const tw_rt_device *device = owner->device;
    *memory = (tw_device_memory){0};
    tw_rt_owned *owned = add(owner, sizeof *memory);
    if (!owned)
        return TW_RESULT_OUT_OF_HOST_MEMORY;

    VkResult result;
    if (device->allocate_memory) {
        const VkDeviceSize page = device->adapter.properties.limits.bufferImageGranularity;
        requirements.size = tw_rt_round_up(requirements.size, page);
        requirements.alignment = tw_rt_round_up(requirements.alignment, page);
        requirements.memoryTypeBits = 1u << type;
        result = device->allocate_memory(device->user, &requirements, type, map, memory);
    } else {
        const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL,
                                           requirements.size, type};
        result = device->AllocateMemory(device->handle, &info, device->allocator, &memory->memory);
    }
    if (has_other_heap && result == VK_ERROR_OUT_OF_DEVICE_MEMORY)
        return TW_RESULT_NOT_READY;
    TW_RT_TRY(tw_rt_check(&device->host, result, "vkAllocateMemory", name));
    owned->type = VK_OBJECT_TYPE_DEVICE_MEMORY;
    memcpy(owned->payload, memory, sizeof *memory);
    if (device->allocate_memory)
        return TW_RESULT_OK;

    name_object(device, owned->type, (any_handle){.DeviceMemory = memory->memory}, name);
    if (map)
        result =
            device->MapMemory(device->handle, memory->memory, 0, VK_WHOLE_SIZE, 0, &memory->mapped);
    return tw_rt_check(&device->host, result, "vkMapMemory", name);
}

tw_result tw_rt_allocate_memory(tw_rt_owner *owner, VkMemoryRequirements requirements,
                                uint32_t type, const char *name, tw_device_memory *memory) {
    return allocate(owner, requirements, type, false, false, name, memory);
}

// A graphics card may let the host map only 256 MiB of its own memory, which the engine can fill.
static tw_result allocate_mapped(tw_rt_owner *owner, VkMemoryRequirements requirements,
                                 tw_rt_memory_use use, const char *name, tw_device_memory *memory) {
    const VkPhysicalDeviceMemoryProperties *all = &owner->device->adapter.memory;
    tw_result result = TW_RESULT_NOT_READY;
    for (uint32_t allowed = requirements.memoryTypeBits, type; result == TW_RESULT_NOT_READY;) {
        TW_RT_TRY(tw_rt_choose_memory(owner->device, allowed, use, name, &type));
        uint32_t elsewhere = 0;
        for (uint32_t i = 0; i < all->memoryTypeCount; i++) {
            if (all->memoryTypes[i].heapIndex != all->memoryTypes[type].heapIndex &&
                (all->memoryTypes[i].propertyFlags & MAPPED) == MAPPED)
                elsewhere |= 1u << i;
        }
        allowed &= elsewhere;
        result = allocate(owner, requirements, type, true, allowed != 0, name, memory);
    }
    return result;
}

tw_result tw_rt_create_mapped_buffer(tw_rt_owner *owner, VkDeviceSize size,
                                     VkBufferUsageFlags usage, tw_rt_memory_use use,
                                     const char *name, tw_rt_mapped_buffer *mapped) {
    const tw_rt_device *device = owner->device;
    const VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size,
                                     .usage = usage};
    TW_RT_TRY(tw_rt_create(owner, &info, name, &mapped->buffer));
    VkMemoryRequirements requirements;
    device->GetBufferMemoryRequirements(device->handle, mapped->buffer, &requirements);
    tw_device_memory memory;
    TW_RT_TRY(allocate_mapped(owner, requirements, use, name, &memory));
    mapped->bytes = memory.mapped;
    const VkResult result =
        device->BindBufferMemory(device->handle, mapped->buffer, memory.memory, memory.offset);
    return tw_rt_check(&device->host, result, "vkBindBufferMemory", name);
}
