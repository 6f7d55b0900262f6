// The traffic model: the bytes that each step moves between chip and memory.
#include "compiler/model/area.h"
#include "compiler/model/node.h"
#include "compiler/model/size.h"
#include "compiler/plan/draft.h"

static bool fetches_own_pixels(const tw_work *work, const tw_pass_node *node,
                               const tw_plan_use *use) {
    if (use->kind != TW_USE_SAMPLE)
        return use->kind == TW_USE_READ;
    return node->pass->has_area && node->facts && !node->fusion &&
           node->facts->bindings[use->binding].pixel.verdict == TW_PIXEL_FETCHED &&
           !node->facts->bindings[use->binding].own_stages &&
           tw_same_size(tw_shape_of(work, use->part).size, node->shape.size);
}

static uint64_t *category(tw_traffic *traffic, tw_use_kind kind) {
    switch (kind) {
    case TW_USE_READ:
    case TW_USE_SHADING_RATE:
    case TW_USE_DENSITY_MAP:
        return &traffic->fetched;
    case TW_USE_SAMPLE:
        return &traffic->sampled;
    case TW_USE_STORAGE_READ:
    case TW_USE_STORAGE_WRITE:
        return &traffic->storage;
    case TW_USE_COPY_FROM:
    case TW_USE_COPY_TO:
        return &traffic->copied;
    default:
        return &traffic->buffers;
    }
}

static bool reaches_off_tile(const tw_plan_use *use, tw_part part) {
    return use->attachment == TW_NONE && tw_parts_overlap(use->part, part);
}

// A pass that samples one layer and the whole array, or one image in two ways, moves it once.
static uint64_t bytes_of_use(const tw_draft *draft, const tw_plan_pass *pass,
                             const tw_access *access, uint32_t index) {
    uint64_t bytes = 0;
    TW_EACH (const uint32_t, cell, access->cells) {
        tw_part part = draft->work->cells.items[*cell].part;
        bool counted = false;
        for (uint32_t i = 0; i < index; i++)
            counted |= pass->uses.items[i].kind == access->use.kind &&
                       reaches_off_tile(&pass->uses.items[i], part);
        const tw_use *declared = access->use.declared;
        if (!counted)
            bytes += declared && declared->has_traffic
                         ? declared->traffic
                         : tw_part_bytes(draft->work, draft->sizing, part);
    }
    return bytes;
}

static void count_step(tw_draft *draft, uint32_t s, tw_step *step) {
    tw_traffic *traffic = &step->traffic;
    TW_EACH (const tw_attachment, attachment, step->attachments) {
        uint64_t bytes = tw_bytes_within(
            tw_part_bytes(draft->work, draft->sizing, attachment->part),
            tw_whole_rectangle(tw_node_at(draft, s, 0), draft->sizing), step->render_area);
        uint64_t moved = attachment->load == TW_LOAD_LOAD ? bytes : 0;
        traffic->loaded += moved;
        if (attachment->store == TW_STORE_STORE) {
            *(attachment->resolve_target ? &traffic->resolved : &traffic->stored) += bytes;
            moved += bytes;
        }
        draft->plan.resources.items[attachment->part.resource].traffic_bytes += moved;
    }
    for (uint32_t p = 0; p < step->passes.count; p++) {
        const tw_plan_pass *pass = &step->passes.items[p];
        for (uint32_t i = 0; i < pass->uses.count; i++) {
            const tw_plan_use *use = &pass->uses.items[i];
            tw_plan_resource *resource = &draft->plan.resources.items[use->part.resource];
            if (use->attachment != TW_NONE || resource->role == TW_ROLE_CONSTANT)
                continue;
            const tw_pass_node *node = tw_node_at(draft, s, p);
            uint64_t bytes = bytes_of_use(draft, pass, &node->accesses.items[i], i);
            if (fetches_own_pixels(draft->work, node, use))
                bytes = tw_bytes_within(bytes, tw_whole_rectangle(node, draft->sizing),
                                        tw_drawn_rectangle(node, draft->sizing));
            *category(traffic, use->kind) += bytes;
            resource->traffic_bytes += bytes;
        }
    }
}

// The passes of a step have the same gates on mips.
static bool lacks_mips(const tw_plan *plan, const tw_step *step) {
    TW_EACH (const tw_gate, gate, step->passes.items[0].declared->gates)
        TW_EACH (const tw_plan_resource, image, plan->resources)
            if (gate->kind == TW_GATE_MIP && image->declared == gate->index && image->least_mips &&
                tw_mips_at(image, image->extent) <= gate->number)
                return true;
    return false;
}

void tw_count_traffic(tw_draft *draft) {
    for (uint32_t s = 0; s < draft->plan.steps.count; s++) {
        tw_step *step = &draft->plan.steps.items[s];
        step->lacks_mips = lacks_mips(&draft->plan, step);
        if (!step->lacks_mips)
            count_step(draft, s, step);
    }
    TW_EACH (const tw_plan_resource, resource, draft->plan.resources)
        draft->plan.traffic_bytes += resource->traffic_bytes;
}
