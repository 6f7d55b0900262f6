// Counts a render pass's bits and bins. docs/tiles.md has the rules.
#include "compiler/model/tile.h"

#include "compiler/model/size.h"

// Mali blends these in fixed point, in a slot with room to dither. It keeps the rest as they are.
static bool takes_slot(const tw_format_info *format) {
    return (format->encoding == TW_UNORM || format->encoding == TW_SRGB) && format->bits[0] <= 10;
}

// Apple's tile has few packed formats: others are widened to 16 bits a channel. All sRGB is RGBA.
static uint32_t unpacked_bits(const tw_format_info *format) {
    if (format->encoding == TW_SRGB)
        return 32;
    bool widened = format->bits[0] < 8 ? format->encoding == TW_UNORM
                                       : format->bits[0] == 10 && format->encoding == TW_UINT;
    return widened ? 16u * format->channels : 8u * format->bytes;
}

uint32_t tw_tile_bits(const tw_work *work, const tw_access *access) {
    if (access->use.kind != TW_USE_COLOR)
        return 0;
    const tw_platform *platform = work->platform;
    const tw_format_info *format = work->resources.items[access->use.part.resource].format;
    uint32_t bits = platform->tile_buffer_bytes ? unpacked_bits(format) : 8u * format->bytes;
    return takes_slot(format) && bits < platform->tile_slot_bits ? platform->tile_slot_bits : bits;
}

uint32_t tw_tile_bit_limit(const tw_platform *platform, uint32_t samples) {
    if (!platform->tile_buffer_bytes)
        return platform->tile_bits;
    // A sample takes a whole number of 64-bit words.
    uint32_t words = platform->tile_buffer_bytes / TW_SMALLEST_TILE_PIXELS / samples / 8;
    uint32_t bits = words ? 64 * words : 1;
    return platform->tile_bits && platform->tile_bits < bits ? platform->tile_bits : bits;
}

typedef struct attached {
    tw_gmem_image images[TW_MAX_GMEM_IMAGES];
    const tw_part *parts[TW_MAX_GMEM_IMAGES];
    uint32_t count;
} attached;

static tw_gmem_image *image_of(attached *all, tw_part part) {
    for (uint32_t i = 0; i < all->count; i++)
        if (tw_same_part(*all->parts[i], part))
            return &all->images[i];
    return NULL;
}

static void add_attachments(attached *all, const tw_work *work, const tw_pass_node *node) {
    TW_EACH (const tw_access, access, node->accesses) {
        const tw_part *part = &access->use.part;
        if (!tw_is_attachment(access->use.kind) || image_of(all, *part) ||
            all->count == TW_MAX_GMEM_IMAGES)
            continue;
        all->parts[all->count] = part;
        all->images[all->count++] =
            (tw_gmem_image){work->resources.items[part->resource].format, .first = TW_NONE};
    }
}

// Passes stand in for subpasses, since those that share one use the same attachments.
static void add_uses(attached *all, const tw_pass_node *node, uint32_t place) {
    TW_EACH (const tw_access, access, node->accesses) {
        bool resolves = access->use.kind == TW_USE_RESOLVE;
        const tw_access *source = resolves ? &node->accesses.items[access->resolves] : access;
        tw_gmem_image *image = source->on_tile ? image_of(all, source->use.part) : NULL;
        if (!image)
            continue;
        image->first = image->first == TW_NONE ? place : image->first;
        image->last = place;
        image->resolved |= resolves;
    }
}

// With an area, or with stencil alone, what is stored decides how much GMEM is reserved.
static bool depends_on_stores(const tw_work *work, const uint32_t *nodes, uint32_t count,
                              const attached *all) {
    bool confined = true;
    for (uint32_t i = 0; i < count; i++)
        confined &= work->nodes.items[nodes[i]].pass->has_area;
    for (uint32_t i = 0; i < all->count; i++)
        if (all->images[i].format->format == VK_FORMAT_S8_UINT)
            return true;
    return confined;
}

tw_bins tw_bins_of(const tw_work *work, const tw_sizing *sizing, const uint32_t *nodes,
                   uint32_t count) {
    attached all;
    all.count = 0;
    for (uint32_t i = 0; i < count; i++)
        add_attachments(&all, work, &work->nodes.items[nodes[i]]);
    if (!all.count)
        return (tw_bins){0};
    for (uint32_t i = 0; i < count; i++)
        add_uses(&all, &work->nodes.items[nodes[i]], i);
    const tw_shape *shape = &work->nodes.items[*nodes].shape;
    uint32_t extent[3];
    tw_size_extent(shape->size, sizing, extent);
    tw_gmem_request request = {
        all.images, all.count, shape->samples, shape->layers, {extent[0], extent[1]}};
    TW_EACH (const tw_access, access, work->nodes.items[*nodes].accesses)
        request.has_densities |=
            access->use.kind == TW_USE_DENSITY_MAP &&
            work->resources.items[access->use.part.resource].role == TW_ROLE_IMPORTED;
    tw_gmem gmem = work->platform->gmem;
    tw_bins bins = tw_lay_out_bins(&gmem, &request);
    if (count == 1 || !depends_on_stores(work, nodes, count, &all) ||
        tw_tiling_of(&gmem, bins) != TW_TILING_ON_TILE)
        return bins;
    gmem.reserved = gmem.reserved_to_resolve;
    tw_bins other = tw_lay_out_bins(&gmem, &request);
    return tw_tiling_of(&gmem, other) == TW_TILING_ON_TILE ? bins : other;
}

uint64_t tw_price_of_bins(const tw_platform *platform, uint64_t merged, uint64_t alone) {
    return merged > alone ? (merged - alone) * platform->bin_price : 0;
}

uint64_t tw_price_of_merging(const tw_work *work, const tw_sizing *sizing,
                             const tw_indices *nodes) {
    if (nodes->count < 2 || !tw_prices_bins(work->platform))
        return 0;
    uint64_t merged = tw_bin_count(tw_bins_of(work, sizing, nodes->items, nodes->count));
    uint64_t price = 0;
    TW_EACH (const uint32_t, node, *nodes)
        price += tw_price_of_bins(work->platform, merged,
                                  tw_bin_count(tw_bins_of(work, sizing, node, 1)));
    return price;
}
