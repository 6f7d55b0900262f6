// Where a plan serves a `sample` as a `read`, the sampler would have given that very texel.
#include "compiler/check/proofs.h"

// Why it might not, or NULL.
static const char *doubt(const tw_plan_checker *checker, const tw_plan_pass *pass,
                         const tw_plan_use *use) {
    const tw_resource *named = &checker->plan->written->resources.items[use->declared->resource];
    if (!pass->facts || pass->declared->kind != TW_PASS_RASTER)
        return "nothing shows where its shaders sample";
    const tw_binding_facts *facts = &pass->facts->bindings[use->binding];
    if (facts->pixel.verdict != TW_PIXEL_FETCHED && facts->pixel.verdict != TW_PIXEL_BY_UV)
        return "its shaders may want other texels";
    if (facts->own_stages && !use->declared->binds)
        return "a descriptor of the application's may hold it";
    if (facts->pixel.verdict == TW_PIXEL_BY_UV && (pass->declared->has_area || pass->takes_area))
        return "its `uv` may run over an area";
    if (named->mips > 1 && use->declared->mip == TW_NONE)
        return "it has several mips";
    const tw_part target = pass->uses.items[0].part;
    if (tw_resource_of(checker, target)->samples > 1 && !pass->interface.is_widened)
        return "the pass is multisampled";
    if (tw_resource_of(checker, use->part)->role == TW_ROLE_CONSTANT)
        return NULL;
    TW_EACH (const tw_plan_use, other, pass->uses)
        if (tw_use_is_written(other->kind) && other->part.resource == use->part.resource &&
            other->part.mip == use->part.mip && other->part.layer == use->part.layer)
            return "the pass draws over it";
    return tw_sizes_agree(checker, use->part, target) && use->part.layer_count == target.layer_count
               ? NULL
               : "it differs from the attachments in size or layers";
}

void tw_check_own_pixels(tw_plan_checker *checker) {
    TW_EACH (const tw_step, step, checker->plan->steps) {
        TW_EACH (const tw_plan_pass, pass, step->passes) {
            checker->pass = pass->declared;
            TW_EACH (const tw_plan_use, use, pass->uses) {
                const char *why = use->kind == TW_USE_READ && use->declared->kind == TW_USE_SAMPLE
                                      ? doubt(checker, pass, use)
                                      : NULL;
                if (why)
                    TW_FAULT(checker, TW_MESSAGE_PLAN_CONTENTS,
                             "it reads '%s' in place of sampling it, but %s", use->declared->name,
                             why);
            }
        }
    }
}
