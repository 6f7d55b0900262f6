// Engines have no `read`: they sample everything.
#include "tests/pixels/recipe.h"
#include "tests/testing.h"

// A sampler sees neither the pass's own writes nor single samples, and a name is listed once.
static bool may_be_sampled(const recipe *frame, const recipe_pass *pass, const recipe_use *use) {
    const recipe_resource *image = &frame->resources[use->resource];
    if (use->kind != TW_USE_READ || pass->kind != TW_PASS_RASTER ||
        frame->resources[recipe_target(pass)->resource].samples > 1 ||
        (image->type == TW_IMAGE_CUBE && use->layer == TW_NONE))
        return false;
    for (const recipe_use *other = pass->uses; other < pass->uses + pass->use_count; other++)
        if (other != use && other->resource == use->resource &&
            (recipe_writes(pass, other) || other->kind != TW_USE_DEPTH_TEST))
            return false;
    return true;
}

void recipe_sample_reads(recipe *frame, uint64_t seed, bool strays) {
    TW_EACH (recipe_pass, pass, frame->passes) {
        for (recipe_use *use = pass->uses; use < pass->uses + pass->use_count; use++) {
            if (!may_be_sampled(frame, pass, use))
                continue;
            use->sampling = strays && !test_random(&seed, 4) ? RECIPE_STRAYING
                            : test_random(&seed, 2)          ? RECIPE_AT_UV
                                                             : RECIPE_FETCHED;
            if (frame->resources[use->resource].mips > 1 && use->mip == TW_NONE)
                use->mip = 0;
        }
    }
}
