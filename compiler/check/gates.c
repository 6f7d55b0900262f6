// What the other proofs take for granted about gates and fix-ups.
#include "compiler/check/proofs.h"

static bool has_gate(const tw_pass *pass, tw_gate wanted) {
    for (uint32_t i = 0; i < pass->gates.count; i++) {
        tw_gate gate = pass->gates.items[i];
        if (gate.kind == wanted.kind && gate.index == wanted.index && gate.number >= wanted.number)
            return true;
    }
    return false;
}

// No pass that runs may name a mip that its image lacks, and no render pass may attach one.
static void check_mips(tw_plan_checker *checker, const tw_step *step, const tw_pass *pass,
                       tw_part part) {
    const tw_plan_resource *image = tw_resource_of(checker, part);
    if (image->least_mips && part.mip >= image->least_mips &&
        !has_gate(pass, (tw_gate){TW_GATE_MIP, image->declared, part.mip}))
        TW_FAULT(checker, TW_MESSAGE_PLAN_MALFORMED,
                 "'%s' would %s mip %u of '%s' in a window that is too small for it", pass->name,
                 step->passes.count > 1 ? "share a render pass with" : "use", part.mip,
                 image->name);
}

static bool is_place(const tw_plan *plan, tw_pass_place place) {
    return place.step < plan->steps.count &&
           place.pass < plan->steps.items[place.step].passes.count;
}

static bool is_sound(const tw_plan_checker *checker, const tw_step *step, const tw_fixup *fixup) {
    const tw_part part = fixup->part;
    if (fixup->pass >= step->passes.count || part.resource >= checker->plan->resources.count ||
        (fixup->attachment != TW_NONE && fixup->attachment >= step->attachments.count))
        return false;
    const tw_plan_resource *resource = tw_resource_of(checker, part);
    bool sound = part.mip + part.mip_count <= resource->mips &&
                 part.layer + part.layer_count <= resource->layers;
    for (uint32_t i = 0; i < fixup->watchers.count; i++)
        sound &= is_place(checker->plan, fixup->watchers.items[i]);
    // Buffers and images give this bit the same value.
    return sound &&
           (fixup->kind != TW_FIXUP_FILL || resource->usage & VK_IMAGE_USAGE_TRANSFER_DST_BIT ||
            (fixup->attachment != TW_NONE &&
             step->attachments.items[fixup->attachment].store == TW_STORE_DONT_CARE));
}

void tw_check_gates(tw_plan_checker *checker) {
    for (uint32_t s = 0; s < checker->plan->steps.count; s++) {
        const tw_step *step = &checker->plan->steps.items[s];
        tw_checker_enter(checker, s);
        for (uint32_t p = 0; p < step->passes.count; p++) {
            const tw_plan_pass *pass = &step->passes.items[p];
            for (uint32_t u = 0; u < pass->uses.count; u++)
                check_mips(checker, step, pass->declared, pass->uses.items[u].part);
            for (uint32_t a = 0; a < step->attachments.count; a++)
                check_mips(checker, step, pass->declared, step->attachments.items[a].part);
        }
        for (uint32_t i = 0; i < step->fixups.count; i++)
            if (!is_sound(checker, step, &step->fixups.items[i]))
                TW_FAULT(checker, TW_MESSAGE_PLAN_MALFORMED, "fix-up %u can't be recorded", i);
    }
}
