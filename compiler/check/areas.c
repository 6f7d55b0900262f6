// The other proofs take every render pass to be as large as its attachments, and every attachment
// that is `within_area` to be loaded. This one shows that the smaller render area gives the same.
#include "compiler/check/meaning.h"
#include "compiler/check/proofs.h"
#include "compiler/check/uses.h"

#include <math.h>

static uint32_t length_of(const tw_plan_checker *checker, const tw_step *step, uint32_t axis) {
    tw_part part = step->attachments.items[0].part;
    uint32_t length = tw_resource_of(checker, part)->extent[axis] >> part.mip;
    return length ? length : 1;
}

// A run of pixels along one axis.
typedef struct interval {
    double first, end;
} interval;

static interval drawn_by(const tw_pass *pass, uint32_t axis, uint32_t length) {
    const float *fractions = pass->area_fractions;
    interval run = {0, length};
    if (fractions[2] > 0)
        run = (interval){
            floor((double)fractions[axis] * length + 65.0 / 128),
            floor(((double)fractions[axis] + fractions[axis + 2]) * length + 65.0 / 128)};
    else if (pass->has_area)
        run = (interval){pass->area[axis], pass->area[axis] + pass->area[axis + 2]};
    return (interval){fmin(run.first, length), fmin(run.end, length)};
}

static interval rendered_by(const tw_step *step, uint32_t axis) {
    const tw_rectangle *area = &step->render_area;
    return axis ? (interval){area->top, area->bottom} : (interval){area->left, area->right};
}

static bool contains(interval outer, interval inner) {
    return outer.first <= inner.first && inner.end <= outer.end;
}

typedef struct overlap {
    bool is_empty, is_inside, fills;
} overlap;

// How what a pass draws lies in the render area.
static overlap overlap_of(const tw_plan_checker *checker, const tw_step *step,
                          const tw_pass *pass) {
    overlap found = {false, true, true};
    for (uint32_t axis = 0; axis < 2; axis++) {
        interval drawn = drawn_by(pass, axis, length_of(checker, step, axis));
        found.is_empty |= drawn.first == drawn.end;
        found.is_inside &= contains(rendered_by(step, axis), drawn);
        found.fills &= contains(drawn, rendered_by(step, axis));
    }
    return found;
}

static bool is_whole(const tw_plan_checker *checker, const tw_step *step) {
    return contains(rendered_by(step, 0), (interval){0, length_of(checker, step, 0)}) &&
           contains(rendered_by(step, 1), (interval){0, length_of(checker, step, 1)});
}

static bool reads_attachment(const tw_plan_pass *pass, uint32_t attachment) {
    bool found = false;
    for (uint32_t u = 0; u < pass->uses.count; u++)
        found |=
            pass->uses.items[u].kind == TW_USE_READ && pass->uses.items[u].attachment == attachment;
    return found;
}

// Whether the first pass to use the attachment leaves nothing in the render area of what it held.
static bool is_replaced(const tw_plan_checker *checker, const tw_step *step, uint32_t index) {
    const tw_attachment *attachment = &step->attachments.items[index];
    for (uint32_t p = 0; p < step->passes.count; p++) {
        const tw_plan_pass *pass = &step->passes.items[p];
        for (uint32_t u = 0; u < pass->uses.count; u++) {
            const tw_plan_use *use = &pass->uses.items[u];
            if (use->attachment != index)
                continue;
            if (!use->declared || !overlap_of(checker, step, pass->declared).fills)
                return false;
            if (attachment->load == TW_LOAD_CLEAR)
                return use->clears && tw_symbols_equal(tw_value_symbol(&attachment->clear),
                                                       tw_value_symbol(&use->clear));
            return !use->clears && tw_covers_its_area(pass, u) && !reads_attachment(pass, index);
        }
    }
    return false;
}

static void check_step(tw_plan_checker *checker, const tw_step *step) {
    for (uint32_t p = 0; p < step->passes.count; p++) {
        const tw_pass *pass = step->passes.items[p].declared;
        overlap drawn = overlap_of(checker, step, pass);
        if (!drawn.is_empty && !drawn.is_inside)
            TW_FAULT(checker, TW_MESSAGE_PLAN_CONTENTS, "'%s' draws outside the render area",
                     pass->name);
    }
    for (uint32_t a = 0; a < step->attachments.count; a++) {
        const tw_attachment *attachment = &step->attachments.items[a];
        const char *name = tw_resource_of(checker, attachment->part)->name;
        if (!tw_may_load(attachment) && attachment->store != TW_STORE_DONT_CARE &&
            !is_whole(checker, step))
            TW_FAULT(checker, TW_MESSAGE_PLAN_CONTENTS,
                     "'%s' is left undefined outside the render area", name);
        if (attachment->within_area && !is_replaced(checker, step, a))
            TW_FAULT(checker, TW_MESSAGE_PLAN_CONTENTS,
                     "'%s' isn't loaded, and isn't replaced in all of the render area", name);
    }
}

void tw_check_areas(tw_plan_checker *checker) {
    for (uint32_t s = 0; s < checker->plan->steps.count; s++) {
        tw_checker_enter(checker, s);
        if (checker->plan->steps.items[s].kind == TW_PASS_RASTER)
            check_step(checker, &checker->plan->steps.items[s]);
    }
}
