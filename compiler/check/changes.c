// The compiler's copy of the frame differs from the frame as written only in ways that the other
// proofs follow. They take a written pass at its word, and an added pass as a plain copy; a pass
// that is removed shows in the contents that it would have left. A rewrite of another kind needs
// its own proof here.
#include "compiler/check/fusions.h"
#include "compiler/check/proofs.h"

#include <string.h>

// Bytes are compared, so that no field is missed. What is left alone is a copy byte for byte.
static bool same_bytes(const void *a, const void *b, size_t size) {
    return !size || !memcmp(a, b, size);
}

// A copy of a part to itself changes no result. The plan gives its two ends different resources.
static bool is_snapshot(const tw_pass *pass) {
    if (pass->kind != TW_PASS_COPY || pass->uses.count != 2)
        return false;
    const tw_use *from = &pass->uses.items[0], *to = &pass->uses.items[1];
    return from->resource == to->resource && from->mip == to->mip && from->layer == to->layer &&
           !from->previous;
}

void tw_check_changes(tw_plan_checker *checker) {
    const tw_frame *written = checker->plan->written, *frame = checker->plan->frame;
    if (frame->passes.count < written->passes.count ||
        frame->resources.count != written->resources.count ||
        !same_bytes(frame->resources.items, written->resources.items,
                    written->resources.count * sizeof(tw_resource)))
        TW_FAULT(checker, TW_MESSAGE_PLAN_MALFORMED, "its frame is not the one written");
    for (uint32_t i = 0; i < frame->passes.count; i++) {
        const tw_pass *pass = checker->pass = &frame->passes.items[i];
        if (i >= written->passes.count) {
            if (!is_snapshot(pass))
                TW_FAULT(checker, TW_MESSAGE_PLAN_CONTENTS,
                         "it was added, and nothing proves that it changes no result");
        } else if (!same_bytes(pass, &written->passes.items[i], sizeof *pass) &&
                   !tw_is_fused_pass(checker->plan, i)) {
            TW_FAULT(checker, TW_MESSAGE_PLAN_CONTENTS,
                     "it was replaced, and nothing proves that it does what was written");
        }
    }
}
