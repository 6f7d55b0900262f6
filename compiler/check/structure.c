// The plan's tables agree with each other and with the frame, so the other proofs can trust them.
#include "compiler/check/proofs.h"
#include "compiler/check/uses.h"

#include <string.h>

static void require(tw_plan_checker *checker, bool condition, const char *fault) {
    if (!condition)
        TW_FAULT(checker, TW_MESSAGE_PLAN_MALFORMED, "%s", fault);
}

static bool check_part(tw_plan_checker *checker, tw_part part) {
    bool inside = part.resource < checker->plan->resources.count && tw_cells_in(part) &&
                  part.mip + part.mip_count <= tw_resource_of(checker, part)->mips &&
                  part.layer + part.layer_count <= tw_resource_of(checker, part)->layers;
    require(checker, inside, "a part lies outside its resource");
    return inside;
}

static VkFlags usage_needed(const tw_plan_use *use, bool buffer, bool depth) {
    switch (use->kind) {
    case TW_USE_COLOR:
    case TW_USE_DEPTH:
    case TW_USE_DEPTH_TEST:
    case TW_USE_RESOLVE:
        return depth ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                     : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    case TW_USE_READ:
    case TW_USE_SAMPLE:
        return use->kind == TW_USE_READ && use->attachment != TW_NONE
                   ? VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT
                   : VK_IMAGE_USAGE_SAMPLED_BIT;
    case TW_USE_STORAGE_READ:
    case TW_USE_STORAGE_WRITE:
        if (buffer)
            return VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
        return VK_IMAGE_USAGE_STORAGE_BIT;
    case TW_USE_INDIRECT:
        return VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
    case TW_USE_VERTICES:
        return VK_BUFFER_USAGE_VERTEX_BUFFER_BIT;
    case TW_USE_INDICES:
        return VK_BUFFER_USAGE_INDEX_BUFFER_BIT;
    case TW_USE_UNIFORMS:
        return VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
    case TW_USE_COPY_FROM:
        return VK_IMAGE_USAGE_TRANSFER_SRC_BIT; // buffers have the same bit
    case TW_USE_COPY_TO:
        return VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    case TW_USE_BUILD_FROM:
        return VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR;
    case TW_USE_SCRATCH:
        return VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    case TW_USE_SHADING_RATE:
        return VK_IMAGE_USAGE_FRAGMENT_SHADING_RATE_ATTACHMENT_BIT_KHR;
    case TW_USE_DENSITY_MAP:
        return VK_IMAGE_USAGE_FRAGMENT_DENSITY_MAP_BIT_EXT;
    case TW_USE_BUILD:
    case TW_USE_TRACE:
        break;
    }
    return 0;
}

static void check_usage(tw_plan_checker *checker, tw_part part, VkFlags needed) {
    const tw_plan_resource *resource = tw_resource_of(checker, part);
    if (!(resource->usage & needed))
        TW_FAULT(checker, TW_MESSAGE_PLAN_MALFORMED, "'%s' lacks usage 0x%x", resource->name,
                 needed);
}

// The resource that serves a use may be another than the one named, but must be as good.
static void check_serving_resource(tw_plan_checker *checker, const tw_step *step,
                                   const tw_plan_pass *pass, const tw_plan_use *use) {
    const tw_plan_resource *resource = tw_resource_of(checker, use->part);
    const tw_resource *named = &checker->plan->written->resources.items[use->declared->resource];
    // An image with no size of its own inherits one, and a constant may be a single texel.
    bool has_own_size = named->bytes || (named->size.kind != TW_SIZE_INHERITED &&
                                         resource->role != TW_ROLE_CONSTANT);
    if (has_own_size && !tw_same_size_rule(resource->size.rule, named->size.rule))
        TW_FAULT(checker, TW_MESSAGE_PLAN_MALFORMED, "'%s' is not sized as '%s' is", resource->name,
                 named->name);
    if (resource->role == TW_ROLE_CONSTANT || named->bytes)
        return;
    bool keeps_samples =
        tw_is_attaching(use->kind) || use->kind == TW_USE_STORAGE_READ ||
        use->kind == TW_USE_STORAGE_WRITE ||
        (use->kind == TW_USE_READ && named->samples == step->samples && !use->declared->previous);
    bool is_proved_apart = // in widened.c
        pass->interface.is_widened && (use->kind == TW_USE_COLOR || use->kind == TW_USE_READ);
    if (!is_proved_apart && resource->samples != (keeps_samples ? named->samples : 1))
        TW_FAULT(checker, TW_MESSAGE_PLAN_MALFORMED, "'%s' has the wrong sample count for '%s'",
                 resource->name, use->declared->name);
    if (named->need.pinned && (!resource->format || resource->format->format != named->need.pinned))
        TW_FAULT(checker, TW_MESSAGE_PLAN_MALFORMED, "'%s' lacks the format of '%s'",
                 resource->name, named->name);
}

static void check_use(tw_plan_checker *checker, const tw_step *step, const tw_plan_pass *pass,
                      uint32_t index) {
    const tw_plan_use *use = &pass->uses.items[index];
    const tw_use *declared =
        index < pass->declared->uses.count ? &pass->declared->uses.items[index] : NULL;
    require(checker,
            use->declared == declared &&
                (use->kind == (declared ? declared->kind : TW_USE_RESOLVE) ||
                 (declared && declared->kind == TW_USE_SAMPLE && use->kind == TW_USE_READ)),
            "its uses are not those declared");
    if (checker->failed || tw_inlined_value(pass, use) || !check_part(checker, use->part))
        return;
    const tw_plan_resource *resource = tw_resource_of(checker, use->part);
    bool depth = resource->format && !resource->format->channels;
    if (checker->plan->frame->resources.items[resource->declared].level)
        return;
    if (use->kind == TW_USE_BUILD_FROM || use->kind == TW_USE_SCRATCH ||
        (declared && declared->by_address))
        check_usage(checker, use->part, VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT);
    check_usage(checker, use->part, usage_needed(use, resource->buffer_bytes != 0, depth));
    if (declared)
        check_serving_resource(checker, step, pass, use);
    if (use->attachment != TW_NONE)
        require(checker,
                use->attachment < step->attachments.count &&
                    !memcmp(&step->attachments.items[use->attachment].part, &use->part,
                            sizeof use->part),
                "a use names an attachment of another part");
}

static bool refers(tw_reference reference, const tw_plan_use *use) {
    return use->attachment != TW_NONE && reference.attachment == use->attachment &&
           reference.layout == use->layout;
}

static bool is_input_of(const tw_subpass *subpass, const tw_plan_pass *pass,
                        const tw_plan_use *use) {
    if (use->binding >= pass->interface.bindings.count)
        return false;
    const tw_binding *binding = &pass->interface.bindings.items[use->binding];
    if (binding->kind != TW_BINDING_INPUT)
        return use->attachment == TW_NONE;
    return binding->input_index < subpass->inputs.count &&
           refers(subpass->inputs.items[binding->input_index], use);
}

static void check_pass_in_subpass(tw_plan_checker *checker, const tw_subpass *subpass,
                                  const tw_plan_pass *pass) {
    uint32_t colors = 0;
    bool has_depth = false;
    checker->pass = pass->declared;
    for (uint32_t i = 0; i < pass->uses.count; i++) {
        const tw_plan_use *use = &pass->uses.items[i];
        if (use->kind == TW_USE_COLOR) {
            require(checker, colors < subpass->color_count && refers(subpass->colors[colors], use),
                    "its subpass has other colour attachments");
            colors++;
        } else if (tw_is_attaching(use->kind)) {
            require(checker, refers(subpass->depth, use), "its subpass has other depth");
            has_depth = true;
        } else if (use->kind == TW_USE_READ) {
            require(checker, is_input_of(subpass, pass, use), "a `read` is bound to another image");
        }
    }
    // In its own pipelines the runtime masks the depth, or all the colours, that a pass leaves out.
    bool exact =
        colors == subpass->color_count && has_depth == (subpass->depth.attachment != TW_NONE);
    bool masked =
        pass->declared->action != TW_ACTION_CALLBACK && (!colors || colors == subpass->color_count);
    require(checker, exact || masked, "its subpass attaches more than it does");
}

static void check_resolve(tw_plan_checker *checker, const tw_step *step, tw_reference source,
                          tw_reference target) {
    if (target.attachment == TW_NONE)
        return;
    require(checker,
            source.attachment < step->attachments.count &&
                target.attachment < step->attachments.count &&
                step->attachments.items[target.attachment].resolve_target,
            "a resolve lacks its source or its target");
}

static void check_subpasses(tw_plan_checker *checker, const tw_step *step) {
    uint32_t next = 0;
    for (uint32_t s = 0; s < step->subpasses.count; s++) {
        const tw_subpass *subpass = &step->subpasses.items[s];
        require(checker,
                subpass->first_pass == next && subpass->pass_count <= step->passes.count - next,
                "subpasses don't follow the passes");
        if (checker->failed)
            return;
        for (uint32_t i = 0; i < subpass->pass_count; i++)
            check_pass_in_subpass(checker, subpass, &step->passes.items[next++]);
        for (uint32_t i = 0; i < subpass->color_count; i++)
            check_resolve(checker, step, subpass->colors[i], subpass->resolves[i]);
        check_resolve(checker, step, subpass->depth, subpass->depth_resolve);
    }
    require(checker, next == step->passes.count, "a pass is in no subpass");
}

static void check_render_pass(tw_plan_checker *checker, const tw_step *step) {
    check_subpasses(checker, step);
    const tw_span *spans = tw_attachment_spans(checker, step);
    for (uint32_t a = 0; a < step->attachments.count; a++) {
        check_part(checker, step->attachments.items[a].part);
        require(checker, spans[a].first != TW_NONE, "no subpass uses an attachment");
    }
    for (size_t support = 0; support < TW_COUNT(step->synchronization); support++) {
        const tw_synchronization *synchronization = &step->synchronization[support];
        for (uint32_t i = 0; i < synchronization->dependencies.count; i++) {
            const tw_dependency *dependency = &synchronization->dependencies.items[i];
            require(checker,
                    dependency->from <= dependency->to && dependency->to < step->subpasses.count,
                    "a dependency joins no two subpasses");
        }
    }
}

static void check_step(tw_plan_checker *checker, const tw_step *step, uint32_t *mentions) {
    const tw_frame *frame = checker->plan->frame;
    require(checker, step->passes.count, "a step is empty");
    for (uint32_t p = 0; p < step->passes.count; p++) {
        const tw_plan_pass *pass = &step->passes.items[p];
        require(checker,
                pass->index < frame->passes.count &&
                    pass->declared == &frame->passes.items[pass->index] &&
                    pass->declared->kind == step->kind &&
                    pass->uses.count >= pass->declared->uses.count,
                "a pass is not the frame's");
        if (checker->failed)
            return;
        checker->pass = pass->declared;
        for (uint32_t m = 0; m < tw_members_of(pass).count; m++)
            mentions[tw_members_of(pass).items[m].index]++;
        for (uint32_t i = 0; i < pass->uses.count; i++)
            check_use(checker, step, pass, i);
    }
    if (step->kind == TW_PASS_RASTER && !checker->failed)
        check_render_pass(checker, step);
}

static void check_commands(tw_plan_checker *checker, const tw_commands *commands) {
    for (uint32_t i = 0; i < commands->count; i++) {
        const tw_command *command = &commands->items[i];
        if (check_part(checker, command->part) && command->kind != TW_COMMAND_BARRIER)
            check_usage(checker, command->part,
                        command->kind == TW_COMMAND_FILL ? VK_IMAGE_USAGE_TRANSFER_DST_BIT
                                                         : VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
    }
}

static void check_history(tw_plan_checker *checker, uint32_t index) {
    const tw_plan *plan = checker->plan;
    const tw_plan_resource *resource = &plan->resources.items[index];
    if (resource->role != TW_ROLE_HISTORY && resource->role != TW_ROLE_PREVIOUS)
        return;
    const tw_plan_resource *partner = resource->partner < plan->resources.count
                                          ? &plan->resources.items[resource->partner]
                                          : NULL;
    require(checker,
            partner && partner->partner == index && partner->role != resource->role &&
                partner->declared == resource->declared && partner->mips == resource->mips &&
                partner->layers == resource->layers && partner->usage == resource->usage,
            "history and its partner can't be swapped");
}

void tw_check_structure(tw_plan_checker *checker) {
    const tw_plan *plan = checker->plan;
    const tw_frame *frame = plan->frame;
    uint32_t *mentions = TW_NEW(checker->arena, uint32_t, frame->passes.count);
    for (uint32_t s = 0; s <= plan->steps.count && !checker->failed; s++) {
        tw_checker_enter(checker, s);
        check_commands(checker, tw_commands_before(plan, s, TW_AS_PLANNED));
        check_commands(checker, tw_commands_before(plan, s, TW_WITHOUT_STORE_NONE));
        if (s < plan->steps.count)
            check_step(checker, &plan->steps.items[s], mentions);
    }
    for (uint32_t i = 0; i < plan->resources.count; i++)
        check_history(checker, i);
    for (uint32_t i = 0; i < plan->culled.count; i++) {
        uint32_t index = plan->culled.items[i].index;
        checker->pass = &frame->passes.items[index];
        require(checker, !checker->pass->keep, "it is marked `keep`, and culled");
        mentions[index]++;
    }
    for (uint32_t i = 0; i < frame->passes.count; i++) {
        checker->pass = &frame->passes.items[i];
        require(checker, mentions[i] == 1, "it must run once, or be culled");
    }
}
