// What a pass's shaders see of it.
#include "compiler/model/interface.h"

#include "compiler/model/texels.h"

#include <string.h>

static bool binding_kind(const tw_work *work, const tw_plan_use *use, tw_binding_kind *kind) {
    const tw_plan_resource *resource = &work->resources.items[use->part.resource];
    switch (use->kind) {
    case TW_USE_READ:
        *kind = resource->role == TW_ROLE_CONSTANT ? TW_BINDING_CONSTANT : TW_BINDING_FETCHED;
        return true;
    case TW_USE_SAMPLE:
        *kind = TW_BINDING_SAMPLED;
        return true;
    case TW_USE_STORAGE_READ:
    case TW_USE_STORAGE_WRITE:
        *kind = resource->buffer_bytes ? TW_BINDING_STORAGE_BUFFER : TW_BINDING_STORAGE_IMAGE;
        return !use->declared->by_address;
    case TW_USE_TRACE:
        *kind = TW_BINDING_ACCELERATION_STRUCTURE;
        return resource->level == TW_LEVEL_TOP;
    case TW_USE_UNIFORMS:
        *kind = TW_BINDING_UNIFORM_BUFFER;
        return true;
    default:
        return false;
    }
}

static VkImageViewType view_type(const tw_plan_resource *resource, const tw_plan_use *use) {
    if (resource->type == TW_IMAGE_3D)
        return VK_IMAGE_VIEW_TYPE_3D;
    if (use->part.layer_count == 1)
        return VK_IMAGE_VIEW_TYPE_2D;
    if (resource->type != TW_IMAGE_CUBE || use->kind == TW_USE_READ)
        return VK_IMAGE_VIEW_TYPE_2D_ARRAY;
    return resource->layers == 6 ? VK_IMAGE_VIEW_TYPE_CUBE : VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
}

// A resource under both `storage_read` and `storage_write` has one binding.
static uint32_t find_binding(const tw_pass_interface *interface, tw_binding_kind kind,
                             const char *identifier) {
    for (uint32_t i = 0; i < interface->bindings.count; i++)
        if (interface->bindings.items[i].kind == kind &&
            !strcmp(interface->bindings.items[i].identifier, identifier))
            return i;
    return TW_NONE;
}

static const tw_format_info *format_seen(const tw_work *work, const tw_plan_use *use) {
    return use->guest_format ? use->guest_format : work->resources.items[use->part.resource].format;
}

static uint32_t bind(tw_arena *arena, const tw_work *work, const tw_pass_node *node,
                     const tw_access *access, tw_binding_kind kind, tw_pass_interface *interface) {
    const tw_plan_resource *resource = &work->resources.items[access->use.part.resource];
    const tw_use *declared = access->use.declared;
    uint32_t index = find_binding(interface, kind, declared->identifier);
    if (index == TW_NONE) {
        index = interface->bindings.count;
        *TW_PUSH(arena, &interface->bindings) = (tw_binding){
            .kind = kind,
            .identifier = declared->identifier,
            .at = declared->at,
            .format = format_seen(work, &access->use),
            .view_type = view_type(resource, &access->use),
            .samples = resource->samples,
            .sampler = tw_access_sampler(work, access),
            .constant = kind == TW_BINDING_CONSTANT ? resource->clear : (tw_value){{0}},
            .rules = tw_rules_of_use(work, node, access),
            .was_sampled = access->use.kind != declared->kind,
            .may_be_texel = kind == TW_BINDING_FETCHED && tw_may_fall_back(work, access),
        };
    }
    tw_binding *binding = &interface->bindings.items[index];
    if (declared->binds) {
        binding->binds = declared->binds;
        binding->binds_at = declared->binds_at;
    }
    binding->stages |= declared->stages;
    binding->readable |= !access->writes;
    binding->writable |= access->writes;
    return index;
}

tw_pass_interface tw_describe_interface(tw_arena *arena, const tw_work *work,
                                        const tw_pass_node *node, tw_plan_use *uses) {
    bool raster = node->pass->kind == TW_PASS_RASTER;
    tw_pass_interface interface = {.set = work->frame->pass_set,
                                   .samples = raster ? node->shape.samples : 1,
                                   .views = raster ? node->shape.layers : 1,
                                   .is_widened = node->is_widened};
    for (uint32_t i = 0; i < node->accesses.count; i++) {
        const tw_access *access = &node->accesses.items[i];
        tw_binding_kind kind;
        uses[i] = access->use;
        if (access->use.kind == TW_USE_COLOR)
            *TW_PUSH(arena, &interface.outputs) =
                (tw_color_output){access->name, format_seen(work, &access->use),
                                  .range = tw_rules_of_use(work, node, access).written};
        else if (tw_is_attachment(access->use.kind))
            interface.has_depth = true;
        else if (binding_kind(work, &access->use, &kind))
            uses[i].binding = bind(arena, work, node, access, kind, &interface);
    }
    return interface;
}
