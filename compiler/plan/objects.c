// What outlives a frame is one Vulkan object in every plan that agrees on what it is, so that its
// contents survive a change of options.
#include "compiler/model/size.h"
#include "compiler/plan/draft.h"
#include "support/sort.h"

#include <string.h>

static bool same_value(tw_value a, tw_value b) {
    for (int i = 0; i < 4; i++)
        if (a.channels[i] != b.channels[i])
            return false;
    return true;
}

static bool same_object(const tw_plan_resource *a, const tw_plan_resource *b) {
    return a->role == b->role && a->exported == b->exported && a->buffer_bytes == b->buffer_bytes &&
           a->format == b->format &&
           ((a->buffer_bytes && !a->size.rule && !b->size.rule) ||
            tw_same_size(a->size, b->size)) &&
           a->type == b->type && a->samples == b->samples && a->mips == b->mips &&
           a->layers == b->layers &&
           (a->role != TW_ROLE_CONSTANT || same_value(a->clear, b->clear));
}

static VkImageLayout resting_layout(const tw_plan_resource *resource) {
    bool depth = tw_is_depth(resource->format);
    if (!resource->format || resource->role < TW_ROLE_EXPORTED)
        return VK_IMAGE_LAYOUT_UNDEFINED;
    if (resource->usage & VK_IMAGE_USAGE_SAMPLED_BIT)
        return depth ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL
                     : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    if (resource->usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT)
        return VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
    if (resource->usage & VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT)
        return VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    return VK_IMAGE_LAYOUT_GENERAL;
}

// For an import that no plan uses: Vulkan has no image or buffer without a usage.
static VkFlags least_usage(const tw_plan_resource *resource) {
    if (resource->role == TW_ROLE_PRESENT)
        return VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    if (resource->format)
        return VK_IMAGE_USAGE_SAMPLED_BIT;
    return VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
}

typedef struct member {
    tw_plan_resource *resource;
    const char *name;
    uint32_t place; // keeps the sort stable
} member;

static int by_name(const void *a, const void *b) {
    const member *left = a, *right = b;
    int order = strcmp(left->name, right->name);
    return order ? order : left->place < right->place ? -1 : 1;
}

// Makes one object of the first member and of those among its namesakes that match it.
static void unite(const member *members, uint32_t count, uint32_t object) {
    tw_plan_resource *model = members[0].resource;
    uint32_t end = 0;
    for (; end < count && !strcmp(members[end].name, members[0].name); end++) {
        tw_plan_resource *other = members[end].resource;
        if (other->object != TW_NONE || !same_object(model, other))
            continue;
        other->object = object;
        model->usage |= other->usage;
        model->features |= other->features;
        if (other->other_formats.count < model->other_formats.count)
            model->other_formats = other->other_formats;
    }
    if (!model->usage)
        model->usage = least_usage(model);
    for (uint32_t i = 0; i < end; i++) {
        tw_plan_resource *other = members[i].resource;
        if (other->object != object)
            continue;
        other->usage = model->usage;
        other->features = model->features;
        other->other_formats = model->other_formats;
        other->resting_layout = resting_layout(model);
    }
}

// History swaps objects with its partner, so each must serve the other's uses.
static void match_partners(tw_plan *plan) {
    TW_EACH (tw_plan_resource, resource, plan->resources) {
        if (resource->role != TW_ROLE_HISTORY)
            continue;
        tw_plan_resource *previous = &plan->resources.items[resource->partner];
        previous->usage = resource->usage |= previous->usage;
        previous->features = resource->features;
        previous->other_formats = resource->other_formats;
    }
}

// History is of the resolved image where there is one, and outlasts a change in the sample count.
static const char *name_across_plans(const tw_draft *draft, const tw_plan_resource *resource) {
    bool is_history = resource->role == TW_ROLE_HISTORY || resource->role == TW_ROLE_PREVIOUS;
    return is_history ? draft->work->frame->resources.items[resource->declared].name
                      : resource->name;
}

uint32_t tw_share_objects(tw_draft *drafts, uint32_t count) {
    TW_LIST(member) members = {0};
    for (tw_draft *draft = drafts; count && draft < drafts + count; draft++) {
        match_partners(&draft->plan);
        TW_EACH (tw_plan_resource, resource, draft->plan.resources) {
            member added = {resource, name_across_plans(draft, resource), members.count};
            if (resource->role != TW_ROLE_TEMPORARY)
                *TW_PUSH(draft->arena, &members) = added;
        }
    }
    tw_stable_sort(members.items, members.count, sizeof(member), by_name);
    uint32_t objects = 0;
    for (uint32_t i = 0; i < members.count; i++)
        if (members.items[i].resource->object == TW_NONE)
            unite(members.items + i, members.count - i, objects++);
    return objects;
}
