#include "tools/explain/explain.h"

const char *const tw_load_words[] = {"dont_care", "clear", "load"};
const char *const tw_store_words[] = {"dont_care", "store", "none"};
const char *const tw_schedule_words[] = {"best", "declared", "naive"};
const char *const tw_role_words[] = {"temporary",  "present", "imported", "exported",
                                     "persistent", "history", "previous", "constant"};
const char *const tw_use_words[] = {
    "color",    "depth",    "depth_test", "read",     "sample",    "storage_read", "storage_write",
    "indirect", "vertices", "indices",    "uniforms", "copy_from", "copy_to",      "resolve"};

const char *tw_step_kind_word(const tw_step *step) {
    return step->kind == TW_PASS_RASTER ? "render"
           : step->kind == TW_PASS_COPY ? "copy"
                                        : "compute";
}

const char *tw_explanation_title(const tw_explanation *shown) {
    const tw_description *description = shown->program->description;
    tw_text text = {shown->arena};
    tw_append(&text, "%s for %s at %ux%u", description->path, description->platform->name,
              shown->program->extent[0], shown->program->extent[1]);
    for (uint32_t i = 0; i < description->options.count; i++)
        tw_append(&text, ", %s=%s", description->options.items[i].name, shown->option_values[i]);
    return text.data;
}

const char *tw_schedule_summary(const tw_explanation *shown) {
    if (shown->program->schedule == TW_SCHEDULE_NAIVE)
        return "a render pass for each pass, everything stored, nothing aliased";
    if (shown->program->schedule == TW_SCHEDULE_DECLARED)
        return "the order written, merging neighbours";
    return shown->plan->proven ? "proven to have the least traffic"
                               : "the least traffic that a bounded search found; not proven";
}

const char *tw_resource_summary(tw_arena *arena, const tw_plan_resource *resource) {
    if (!resource->format)
        return tw_format(arena, "buffer of %s", tw_format_bytes(arena, resource->buffer_bytes));
    tw_text text = {arena};
    tw_append(&text, "%s %ux%u", resource->format->name, resource->extent[0], resource->extent[1]);
    if (resource->type == TW_IMAGE_3D)
        tw_append(&text, "x%u", resource->extent[2]);
    if (resource->layers > 1)
        tw_append(&text, ", %u %s", resource->layers,
                  resource->type == TW_IMAGE_CUBE ? "faces" : "layers");
    if (resource->mips > 1)
        tw_append(&text, ", %u mips", resource->mips);
    if (resource->samples > 1)
        tw_append(&text, ", %u samples", resource->samples);
    return text.data;
}

const tw_traffic_share *tw_traffic_shares(tw_arena *arena, const tw_step *step) {
    const tw_traffic *traffic = &step->traffic;
    const tw_traffic_share shares[] = {{"loaded", traffic->loaded},
                                       {"stored", traffic->stored},
                                       {"resolved", traffic->resolved},
                                       {"sampled", traffic->sampled},
                                       {"fetched", traffic->fetched},
                                       {"storage", traffic->storage},
                                       {"buffers", traffic->buffers},
                                       {"copied", traffic->copied},
                                       {0}};
    return tw_copy(arena, shares, sizeof shares);
}

uint64_t tw_step_bytes(const tw_step *step) {
    const tw_traffic *traffic = &step->traffic;
    return traffic->loaded + traffic->stored + traffic->resolved + traffic->sampled +
           traffic->fetched + traffic->storage + traffic->buffers + traffic->copied;
}

uint32_t tw_resolve_target(const tw_step *step, uint32_t attachment) {
    TW_EACH (const tw_subpass, subpass, step->subpasses) {
        for (uint32_t i = 0; i < subpass->color_count; i++)
            if (subpass->colors[i].attachment == attachment &&
                subpass->resolves[i].attachment != TW_NONE)
                return subpass->resolves[i].attachment;
        if (subpass->depth.attachment == attachment && subpass->depth_resolve.attachment != TW_NONE)
            return subpass->depth_resolve.attachment;
    }
    return TW_NONE;
}
