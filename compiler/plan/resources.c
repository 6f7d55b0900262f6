// Settles each resource's size, usage and lifetime.
#include "compiler/model/size.h"
#include "compiler/plan/draft.h"

#define ATTACHMENT_USAGE                                                                 \
    (VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | \
     VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT)

// Buffers and images give these two bits the same values.
#define COPY_FROM_USAGE VK_IMAGE_USAGE_TRANSFER_SRC_BIT
#define COPY_TO_USAGE VK_IMAGE_USAGE_TRANSFER_DST_BIT

#define ADDRESS_USAGE VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT

VkFlags tw_usage_of(const tw_plan_resource *resource, const tw_plan_use *use) {
    switch (use->kind) {
    case TW_USE_READ:
    case TW_USE_SAMPLE:
        return use->attachment == TW_NONE ? VK_IMAGE_USAGE_SAMPLED_BIT
                                          : VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT;
    case TW_USE_STORAGE_READ:
    case TW_USE_STORAGE_WRITE:
        if (resource->format)
            return VK_IMAGE_USAGE_STORAGE_BIT;
        return VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | (use->declared->by_address ? ADDRESS_USAGE : 0);
    case TW_USE_SCRATCH:
        return VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | ADDRESS_USAGE;
    case TW_USE_BUILD_FROM:
        return TW_ADDRESS_USAGES;
    case TW_USE_INDIRECT:
        return VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
    case TW_USE_VERTICES:
        return VK_BUFFER_USAGE_VERTEX_BUFFER_BIT;
    case TW_USE_INDICES:
        return VK_BUFFER_USAGE_INDEX_BUFFER_BIT;
    case TW_USE_UNIFORMS:
        return VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
    case TW_USE_SHADING_RATE:
        return VK_IMAGE_USAGE_FRAGMENT_SHADING_RATE_ATTACHMENT_BIT_KHR;
    case TW_USE_DENSITY_MAP:
        return VK_IMAGE_USAGE_FRAGMENT_DENSITY_MAP_BIT_EXT;
    case TW_USE_COPY_FROM:
        return COPY_FROM_USAGE;
    case TW_USE_COPY_TO:
        return COPY_TO_USAGE;
    default:
        return tw_is_depth(resource->format) ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                             : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    }
}

// What the runtime and the application do with it, outside the passes.
static VkFlags usage_of_role(const tw_plan_resource *resource) {
    const VkFlags any_buffer = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                               VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                               VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
                               VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT;
    VkFlags usage = resource->role >= TW_ROLE_PERSISTENT ? COPY_TO_USAGE : 0;
    // Depth is read in DEPTH_STENCIL_READ_ONLY_OPTIMAL, which only an attachment may be in.
    if (resource->format && tw_is_depth(resource->format))
        usage |= VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    if (resource->exported)
        usage |= COPY_FROM_USAGE | (resource->format ? VK_IMAGE_USAGE_SAMPLED_BIT : any_buffer);
    return usage;
}

static void note_step(tw_plan *plan, uint32_t s, bool *leaves_tile) {
    const tw_step *step = &plan->steps.items[s];
    TW_EACH (const tw_plan_pass, pass, step->passes) {
        TW_EACH (const tw_plan_use, use, pass->uses) {
            tw_plan_resource *resource = &plan->resources.items[use->part.resource];
            if (!resource->level)
                resource->usage |= tw_usage_of(resource, use);
            if (use->clears && use->attachment == TW_NONE)
                resource->usage |= COPY_TO_USAGE;
            if (resource->role != TW_ROLE_TEMPORARY)
                continue;
            resource->first_step = s < resource->first_step ? s : resource->first_step;
            resource->last_step = s;
        }
    }
    TW_EACH (const tw_fixup, fixup, step->fixups)
        if (fixup->kind == TW_FIXUP_FILL &&
            (fixup->attachment == TW_NONE ||
             step->attachments.items[fixup->attachment].store != TW_STORE_DONT_CARE))
            plan->resources.items[fixup->part.resource].usage |= COPY_TO_USAGE;
    for (uint32_t a = 0; a < step->attachments.count; a++) {
        const tw_attachment *attachment = &step->attachments.items[a];
        leaves_tile[attachment->part.resource] |=
            tw_may_load(attachment) || attachment->store != TW_STORE_DONT_CARE;
    }
}

void tw_settle_resources(tw_draft *draft) {
    const tw_work *work = draft->work;
    tw_plan *plan = &draft->plan;
    for (uint32_t r = 0; r < work->resources.count; r++) {
        tw_plan_resource *resource = TW_PUSH(draft->arena, &plan->resources);
        *resource = work->resources.items[r];
        tw_size_extent(resource->size, draft->sizing, resource->extent);
        resource->size = tw_scaled_size(resource->size, draft->sizing);
        resource->bytes = tw_part_bytes(work, draft->sizing,
                                        (tw_part){r, 0, resource->mips, 0, resource->layers});
        if (resource->buffer_bytes)
            resource->buffer_bytes = resource->bytes;
        resource->usage = usage_of_role(resource);
        resource->first_step = resource->role == TW_ROLE_TEMPORARY ? plan->steps.count : 0;
        resource->last_step = plan->steps.count;
    }
    TW_EACH (const tw_cell, cell, work->cells)
        if (cell->filled)
            plan->resources.items[cell->part.resource].usage |= COPY_TO_USAGE;

    bool *leaves_tile = TW_NEW(draft->arena, bool, plan->resources.count);
    for (uint32_t s = 0; s < plan->steps.count; s++)
        note_step(plan, s, leaves_tile);
    for (uint32_t r = 0; r < plan->resources.count; r++) {
        tw_plan_resource *resource = &plan->resources.items[r];
        if (resource->role == TW_ROLE_TEMPORARY && resource->first_step == plan->steps.count)
            resource->usage |= COPY_TO_USAGE; // only a gate has it, and an image needs some usage
        resource->transient = resource->role == TW_ROLE_TEMPORARY && resource->format &&
                              !leaves_tile[r] && !(resource->usage & ~(VkFlags)ATTACHMENT_USAGE);
        if (resource->transient)
            resource->usage |= VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT;
    }
}
