// Predicts the bins that Mesa's Turnip driver chooses. The rules and figures are those of
// Mesa 26.1: tu_pass.cc, tu_util.cc and tu_clear_blit.cc in src/freedreno/vulkan, and
// freedreno_devices.py.
#include "graph/gmem.h"

#include <stddef.h>

#define KIB 1024u
#define OBLONG_PENALTY 1000u  // in bins
#define LAYER_ALIGNMENT 4096u // in bytes

static const struct {
    uint32_t model;
    tw_gmem gmem;
} adrenos[] = {
    {618, {512 * KIB, 0, 16 * KIB, {32, 32}, {1024, 1024}, 32}},
    {630, {1024 * KIB, 0, 32 * KIB, {32, 16}, {1024, 1024}, 32}},
    {640, {1024 * KIB, 0, 32 * KIB, {32, 16}, {1024, 1024}, 32}},
    {650, {1152 * KIB, 0, 48 * KIB, {96, 16}, {1024, 1024}, 32}},
    {660, {1536 * KIB, 0, 48 * KIB, {96, 16}, {1024, 1024}, 32}},
    {730, {2048 * KIB, 0, 32 * KIB, {64, 32}, {1024, 1024}, 32}},
    {740, {3072 * KIB, 0, 48 * KIB, {96, 32}, {2016, 2032}, 32}},
    {750, {3072 * KIB, 288 * KIB, 336 * KIB, {96, 32}, {2016, 2032}, 32}},
    {810, {576 * KIB, 320 * KIB, 64 * KIB, {32, 16}, {16384, 16384}, 32}},
    {830, {12288 * KIB, 2256 * KIB, 720 * KIB, {96, 32}, {16416, 16384}, 32}},
};

const tw_gmem *tw_adreno_gmem(uint32_t model) {
    for (size_t i = 0; i < sizeof adrenos / sizeof *adrenos; i++)
        if (adrenos[i].model == model)
            return &adrenos[i].gmem;
    return NULL;
}

// The last two digits rank a model within its series, and the 702 belongs to the series before.
uint32_t tw_nearest_adreno(uint32_t model) {
    uint32_t series = model == 702 ? 0 : model / 100, nearest = adrenos[0].model;
    for (size_t i = 0; i < sizeof adrenos / sizeof *adrenos; i++) {
        uint32_t each = adrenos[i].model;
        if (each / 100 <= series && (each <= model || each / 100 > nearest / 100))
            nearest = each;
    }
    return nearest;
}

static uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static uint64_t divide_up(uint64_t amount, uint64_t unit) {
    return (amount + unit - 1) / unit;
}

static uint64_t round_up(uint64_t amount, uint64_t unit) {
    return divide_up(amount, unit) * unit;
}

// A share of every bin, which attachments take turns in.
typedef struct region {
    uint32_t pixel_bytes;
    uint32_t first, last; // subpasses; it is busy between its attachments too
} region;

typedef struct regions {
    region items[2 * TW_MAX_GMEM_IMAGES];
    uint32_t count;
    uint32_t narrowest; // the fewest bytes a pixel that any attachment has
} regions;

// Takes the narrowest free region that is wide enough, or else makes one.
static void place(regions *all, const tw_gmem_image *image, uint32_t pixel_bytes) {
    region *best = NULL;
    for (region *each = all->items; each < all->items + all->count; each++) {
        bool is_free = each->last < image->first || image->last < each->first;
        if (is_free && each->pixel_bytes >= pixel_bytes &&
            (!best || each->pixel_bytes < best->pixel_bytes))
            best = each;
    }
    if (!best)
        all->items[all->count++] = (region){pixel_bytes, image->first, image->last};
    else if (best->last < image->first)
        best->last = image->last;
    else
        best->first = image->first;
    all->narrowest = (uint32_t)least(all->narrowest, pixel_bytes);
}

static void place_images(regions *all, const tw_gmem_request *request) {
    all->count = 0;
    all->narrowest = UINT32_MAX;
    for (uint32_t i = 0; i < request->image_count; i++) {
        const tw_gmem_image *image = &request->images[i];
        uint32_t apart = image->format->format == VK_FORMAT_D32_SFLOAT_S8_UINT; // the stencil byte
        place(all, image, (image->format->bytes - apart) * request->samples);
        if (apart)
            place(all, image, request->samples);
    }
}

// The copy engine averages only unsigned channels of up to 10 bits, and cannot store stencil alone.
static bool is_drawn_out(const tw_gmem_image *image) {
    const tw_format_info *format = image->format;
    if (!format->channels)
        return !format->depth_bits && image->stored;
    bool is_float = format->encoding == TW_FLOAT || format->encoding == TW_UFLOAT;
    return image->resolved && (is_float || format->encoding == TW_SNORM || format->bits[0] > 10 ||
                               (format->channels == 2 && format->bytes == 2));
}

// Nor can it store to an area whose edges cut through its blocks of 16x4 pixels, or enlarge a bin
// that was drawn at a lower density.
static bool is_ragged(const tw_gmem_request *request) {
    bool ragged = request->has_densities;
    for (int edge = 0; edge < 4; edge++)
        ragged |= request->area[edge] % (edge % 2 ? 4 : 16) &&
                  (edge < 2 || request->area[edge] != request->extent[edge - 2]);
    return ragged;
}

static uint32_t usable_bytes(const tw_gmem *gmem, const tw_gmem_request *request) {
    uint32_t reserved = gmem->reserved;
    for (uint32_t i = 0; i < request->image_count; i++)
        if (is_drawn_out(&request->images[i]) || (request->images[i].stored && is_ragged(request)))
            reserved = gmem->reserved_to_resolve;
    return gmem->bytes - (uint32_t)least(gmem->bytes, reserved);
}

// GMEM is dealt out in blocks, to one region after another by its share of what is left. Each gets
// a whole number of the smallest bins, which hold `unit` pixels.
static uint64_t pixels_held(const regions *all, uint32_t bytes, uint64_t block, uint64_t unit) {
    uint64_t blocks_left = bytes / block, width_left = 0, pixels = UINT64_MAX;
    for (uint32_t i = 0; i < all->count; i++)
        width_left += all->items[i].pixel_bytes;
    for (uint32_t i = 0; i < all->count; i++) {
        uint64_t width = all->items[i].pixel_bytes;
        uint64_t step = width * unit > block ? width * unit / block : 1;
        uint64_t blocks = blocks_left * width / width_left / step * step;
        blocks = blocks ? blocks : step;
        if (blocks > blocks_left)
            return 0;
        pixels = least(pixels, blocks * block / width);
        blocks_left -= blocks;
        width_left -= width;
    }
    return pixels;
}

// Each layer of a bin starts on a page, so a bin's height may have to be rounder.
static uint32_t layered_row_step(const regions *all, uint32_t column_step, uint32_t row_step) {
    uint64_t narrowest = UINT32_MAX;
    for (uint32_t i = 0; i < all->count; i++)
        narrowest = least(narrowest, all->items[i].pixel_bytes);
    while (narrowest * column_step * row_step % LAYER_ALIGNMENT)
        row_step *= 2;
    return row_step;
}

static uint32_t oblongness(tw_bins bins) {
    uint32_t width = bins.extent[0], height = bins.extent[1];
    return width > height ? width - height : height - width;
}

// Of every width, the one that gives the fewest bins, and then the squarest. Under a density map,
// one side should be at most twice the other, before the rows are evened out.
static tw_bins fewest_bins(const tw_gmem *gmem, const tw_gmem_request *request,
                           const uint32_t step[2], uint64_t pixels) {
    const uint32_t *extent = request->extent;
    uint64_t widest = least(gmem->max_extent[0], round_up(extent[0], step[0]));
    uint64_t tallest = least(gmem->max_extent[1], round_up(extent[1], step[1]));
    tw_bins best = {0};
    uint64_t to_beat = UINT64_MAX;
    for (uint32_t width = step[0]; width <= widest; width += step[0]) {
        uint64_t height = least(pixels / width, tallest) / step[1] * step[1];
        if (!height)
            break;
        uint32_t rows = (uint32_t)divide_up(extent[1], height);
        tw_bins bins = {{(uint32_t)divide_up(extent[0], width), rows},
                        {width, (uint32_t)round_up(divide_up(extent[1], rows), step[1])}};
        bool is_oblong = width > 2 * height || height > 2 * (uint64_t)width;
        uint64_t count =
            tw_bin_count(bins) + (request->has_densities && is_oblong ? OBLONG_PENALTY : 0);
        if (count < to_beat || (count == to_beat && oblongness(bins) < oblongness(best))) {
            best = bins;
            to_beat = count;
        }
    }
    return best;
}

tw_bins tw_lay_out_bins(const tw_gmem *gmem, const tw_gmem_request *request) {
    regions all;
    place_images(&all, request);
    uint32_t step[2] = {gmem->alignment[0], gmem->alignment[1]};
    uint64_t block = (uint64_t)8 * step[0] * step[1];
    // An input attachment's rows are a multiple of 64 bytes long.
    if (all.narrowest == 1 && step[0] % 64)
        step[0] *= 2;
    uint64_t pixels =
        pixels_held(&all, usable_bytes(gmem, request), block, (uint64_t)step[0] * step[1]);
    if (request->layers > 1)
        step[1] = layered_row_step(&all, step[0], step[1]);
    return fewest_bins(gmem, request, step, pixels / request->layers);
}

// The bins are split among the pipes in rectangles, which are kept as square as can be.
tw_tiling tw_tiling_of(const tw_gmem *gmem, tw_bins bins) {
    if (!tw_bin_count(bins))
        return TW_TILING_NO_ROOM;
    for (uint32_t width = 1, height = 1; width * height <= TW_BINS_IN_PIPE;
         width < height ? width++ : height++)
        if (divide_up(bins.count[0], width) * divide_up(bins.count[1], height) <= gmem->pipes)
            return TW_TILING_ON_TILE;
    return TW_TILING_TOO_MANY_BINS;
}
