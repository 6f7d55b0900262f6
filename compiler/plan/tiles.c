// Each render pass's bins, and warnings about the passes that overfill a tile in any plan.
#include "compiler/model/messages.h"
#include "compiler/model/size.h"
#include "compiler/model/tile.h"
#include "compiler/plan/draft.h"
#include "support/text.h"

// Bins are worth a warning if they are smaller than this and there are more than that.
#define SMALL_BIN_PIXELS (96 * 96)
#define MANY_BINS 32

void tw_price_bins(tw_draft *draft) {
    for (uint32_t s = 0; s < draft->plan.steps.count; s++) {
        uint64_t price =
            tw_price_of_merging(draft->work, draft->sizing, &draft->partition.items[s]);
        draft->plan.steps.items[s].bin_price = price;
        draft->plan.bin_price += price;
    }
}

static uint32_t resolve_target_in(const tw_subpass *subpass, uint32_t attachment) {
    for (uint32_t i = 0; i < subpass->color_count; i++)
        if (subpass->colors[i].attachment == attachment)
            return subpass->resolves[i].attachment;
    return subpass->depth.attachment == attachment ? subpass->depth_resolve.attachment : TW_NONE;
}

static tw_gmem_image image_of(const tw_draft *draft, const tw_step *step, uint32_t a) {
    const tw_attachment *attachments = step->attachments.items;
    tw_gmem_image image = {draft->plan.resources.items[attachments[a].part.resource].format,
                           .first = TW_NONE, .stored = attachments[a].store == TW_STORE_STORE};
    for (uint32_t i = 0; i < step->subpasses.count; i++) {
        if (!tw_subpass_layout(&step->subpasses.items[i], a))
            continue;
        image.first = image.first == TW_NONE ? i : image.first;
        image.last = i;
        uint32_t target = resolve_target_in(&step->subpasses.items[i], a);
        image.resolved |= target != TW_NONE;
        image.stored |= target != TW_NONE && attachments[target].store == TW_STORE_STORE;
    }
    return image;
}

// Turnip reads a density map on the host, so the runtime gives it only one that the frame leaves
// alone.
static bool has_densities(const tw_plan *plan, const tw_step *step) {
    TW_EACH (const tw_plan_use, use, step->passes.items[0].uses)
        if (use->kind == TW_USE_DENSITY_MAP)
            return plan->resources.items[use->part.resource].role == TW_ROLE_IMPORTED &&
                   plan->resources.items[use->part.resource].usage ==
                       VK_IMAGE_USAGE_FRAGMENT_DENSITY_MAP_BIT_EXT;
    return false;
}

tw_bins tw_step_bins(const tw_draft *draft, const tw_step *step) {
    tw_gmem_image *images = TW_NEW(draft->arena, tw_gmem_image, step->attachments.count);
    tw_part part = step->attachments.items[0].part;
    tw_rectangle area = step->render_area;
    tw_gmem_request request = {images,
                               0,
                               step->samples,
                               part.layer_count,
                               .area = {area.left, area.top, area.right, area.bottom},
                               .has_densities = has_densities(&draft->plan, step)};
    for (uint32_t a = 0; a < step->attachments.count; a++)
        if (!step->attachments.items[a].resolve_target)
            images[request.image_count++] = image_of(draft, step, a);
    for (int axis = 0; axis < 2; axis++) {
        uint32_t length = draft->plan.resources.items[part.resource].extent[axis] >> part.mip;
        request.extent[axis] = length ? length : 1;
    }
    return tw_lay_out_bins(&draft->work->platform->gmem, &request);
}

void tw_predict_bins(tw_draft *draft) {
    const tw_gmem *gmem = &draft->work->platform->gmem;
    TW_EACH (tw_step, step, draft->plan.steps) {
        if (gmem->bytes && step->kind == TW_PASS_RASTER) {
            const bool tessellates = step->passes.items[0].declared->leaves_gmem;
            step->bins = tessellates ? (tw_bins){0} : tw_step_bins(draft, step);
            step->tiling = tessellates ? TW_TILING_TESSELLATED : tw_tiling_of(gmem, step->bins);
        }
    }
}

static void check_bits(const tw_draft *draft, const tw_step *step) {
    const tw_platform *platform = draft->work->platform;
    uint32_t limit = tw_tile_bit_limit(platform, step->samples);
    if (!limit || step->tile_bits <= limit)
        return;
    uint64_t bytes = 0;
    TW_EACH (const tw_plan_use, use, step->passes.items[0].uses)
        if (use->kind == TW_USE_COLOR)
            bytes += tw_part_bytes(draft->work, draft->sizing, use->part);
    const tw_pass *pass = step->passes.items[0].declared;
    bool by_samples = limit != tw_tile_bit_limit(platform, 1);
    tw_report_hint(draft->work->diagnostics, pass->at,
                   tw_format(draft->arena, "take %u bits off its formats, %sor split the pass",
                             step->tile_bits - limit, by_samples ? "use fewer samples, " : ""),
                   TW_MESSAGE_OVER_TILE_BUDGET, pass->name, step->tile_bits, platform->name, limit,
                   by_samples ? tw_format(draft->arena, " at %u samples", step->samples) : "",
                   tw_format_bytes(draft->arena, bytes));
}

// "256 bits a pixel at 4 samples in 2 layers".
static const char *attached_text(const tw_draft *draft, const tw_step *step) {
    uint32_t bits = 0, layers = step->attachments.items[0].part.layer_count;
    TW_EACH (const tw_attachment, attachment, step->attachments)
        if (!attachment->resolve_target)
            bits += 8u * draft->plan.resources.items[attachment->part.resource].format->bytes;
    tw_text text = {draft->arena};
    tw_append(&text, "%u bits a pixel", bits);
    if (step->samples > 1)
        tw_append(&text, " at %u samples", step->samples);
    if (layers > 1)
        tw_append(&text, " in %u %s", layers, step->views > 1 ? "views" : "layers");
    return text.data;
}

static const char *cure_text(const tw_draft *draft, const tw_step *step) {
    bool layered = step->attachments.items[0].part.layer_count > 1;
    return tw_format(draft->arena, "use %s%snarrower formats or fewer attachments%s",
                     layered ? "a pass for each layer, " : "",
                     step->samples > 1 ? "fewer samples, " : "",
                     step->tiling == TW_TILING_TOO_MANY_BINS ? ", or draw at a smaller size" : "");
}

static void check_bins(const tw_draft *draft, const tw_step *step) {
    tw_arena *arena = draft->arena;
    const tw_pass *pass = step->passes.items[0].declared;
    const uint32_t *extent = step->bins.extent;
    unsigned long long count = tw_bin_count(step->bins);
    if (step->tiling == TW_TILING_TESSELLATED)
        tw_report_hint(draft->work->diagnostics, pass->at,
                       "draw all that needs no tessellation in another pass",
                       TW_MESSAGE_TESSELLATED_OFF_TILE, pass->name);
    else if (step->tiling != TW_TILING_ON_TILE)
        tw_report_hint(draft->work->diagnostics, pass->at, cure_text(draft, step),
                       TW_MESSAGE_TILE_MEMORY_LOST, pass->name, attached_text(draft, step),
                       count ? tw_format(arena,
                                         "it would take %llu bins, too many to sort "
                                         "triangles into",
                                         count)
                             : "not even the smallest bin fits in tile memory");
    else if (count > MANY_BINS && extent[0] * extent[1] < SMALL_BIN_PIXELS)
        tw_report_hint(draft->work->diagnostics, pass->at, cure_text(draft, step),
                       TW_MESSAGE_SMALL_BINS,
                       step->passes.count > 1 ? "the render pass that starts with" : "pass",
                       pass->name, attached_text(draft, step), count, extent[0], extent[1]);
}

void tw_warn_about_tiles(const tw_draft *draft) {
    TW_EACH (const tw_step, step, draft->plan.steps) {
        if (step->kind == TW_PASS_RASTER)
            check_bits(draft, step);
        if (step->tiling)
            check_bins(draft, step);
    }
}
