#include "tests/pixels/recipe.h"

static uint32_t at_mip(uint32_t size, uint32_t mip) {
    return size >> mip ? size >> mip : 1;
}

static uint32_t power_below(uint32_t length) {
    while (length & (length - 1))
        length--;
    return length;
}

VkExtent3D recipe_extent(const recipe_resource *resource, uint32_t mip, VkExtent2D output,
                         bool lowered) {
    static const uint32_t quarters[] = {[RECIPE_FULL] = 4, [RECIPE_HALF] = 2, [RECIPE_SCALED] = 3};
    if (resource->format == RECIPE_BUFFER)
        return (VkExtent3D){RECIPE_BUFFER_WORDS, 1, 1};
    VkExtent2D size = {RECIPE_FIXED_SIDE, RECIPE_FIXED_SIDE};
    if (resource->size == RECIPE_ROUNDED)
        size = (VkExtent2D){power_below(output.width), power_below(output.height)};
    else if (resource->size != RECIPE_FIXED)
        size = (VkExtent2D){(output.width * quarters[resource->size] + 3) / 4,
                            (output.height * quarters[resource->size] + 3) / 4};
    return (VkExtent3D){at_mip(recipe_lower(resource, size.width, lowered), mip),
                        at_mip(recipe_lower(resource, size.height, lowered), mip),
                        resource->type == TW_IMAGE_3D ? RECIPE_3D_DEPTH : 1};
}

recipe_part recipe_part_of(const recipe *frame, const recipe_use *use) {
    const recipe_resource *resource = &frame->resources[use->resource];
    recipe_part part = {0, use->kind == TW_USE_SAMPLE ? resource->mips : 1, 0, resource->layers};
    if (use->mip != TW_NONE)
        part = (recipe_part){use->mip, 1, 0, resource->layers};
    if (use->layer != TW_NONE)
        part = (recipe_part){part.mip, part.mip_count, use->layer, 1};
    return part;
}

bool recipe_writes(const recipe_pass *pass, const recipe_use *use) {
    if (use->kind == TW_USE_DEPTH_TEST)
        return use->clear || pass->stencil == RECIPE_STENCIL_REPLACE ||
               pass->stencil == RECIPE_STENCIL_INCREMENT;
    return use->kind == TW_USE_COLOR || use->kind == TW_USE_DEPTH ||
           use->kind == TW_USE_STORAGE_WRITE || use->kind == TW_USE_COPY_TO;
}

bool recipe_is_input(const recipe_use *use) {
    return use->kind == TW_USE_READ || use->kind == TW_USE_SAMPLE ||
           use->kind == TW_USE_STORAGE_READ || use->kind == TW_USE_UNIFORMS;
}

const recipe_use *recipe_target(const recipe_pass *pass) {
    for (const recipe_use *use = pass->uses; use < pass->uses + pass->use_count; use++)
        if (!recipe_is_input(use) && use->kind != TW_USE_COPY_FROM)
            return use;
    return NULL;
}

bool recipe_reads_own_place(const recipe_pass *pass, const recipe_use *use) {
    const recipe_use *target = recipe_target(pass);
    return use->kind == TW_USE_READ ||
           (use->kind == TW_USE_STORAGE_READ && target->kind == TW_USE_STORAGE_WRITE &&
            use->resource == target->resource && use->mip == target->mip &&
            use->layer == target->layer && !use->previous);
}

uint32_t recipe_cells(const recipe *frame, const recipe_use *use) {
    recipe_part part = recipe_part_of(frame, use);
    uint32_t cells = 0;
    for (uint32_t mip = part.mip; mip < part.mip + part.mip_count; mip++)
        for (uint32_t layer = part.layer; layer < part.layer + part.layer_count; layer++)
            cells |= recipe_cell(mip, layer);
    return cells;
}
