#include "variants/link/bindings.h"

#include "variants/link/messages.h"

static const tw_link_failure *check_size(const tw_build_context *context, const tw_linkage *linkage,
                                         tw_stage stage, const tw_global *global) {
    if (!tw_is_in_pass_set(linkage, global) || global->slot >= linkage->interface->bindings.count)
        return NULL;
    const tw_binding *binding = &linkage->interface->bindings.items[global->slot];
    if (global->reach <= binding->bytes)
        return NULL;
    tw_arena *arena = context->arena;
    unsigned long long reach = global->reach, bytes = binding->bytes;
    return tw_link_fail(
        arena, stage, global,
        tw_format(arena, "give the resource `bytes: %llu`, or make the block smaller", reach),
        TW_MESSAGE_BUFFER_TOO_SMALL, linkage->pass->name, reach, binding->identifier, bytes);
}

const tw_link_failure *tw_check_buffer_sizes(const tw_build_context *context,
                                             const tw_linkage *linkage) {
    const tw_link_failure *failure = NULL;
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        const tw_reflection *reflection = linkage->reflections[stage];
        for (uint32_t i = 0; !failure && reflection && i < reflection->globals.count; i++)
            failure = check_size(context, linkage, stage, &reflection->globals.items[i]);
    }
    return failure;
}

bool tw_check_indirect_size(const tw_build_context *context, const tw_frame *frame,
                            const tw_pass *pass) {
    if (!pass->dispatch.indirect)
        return true;
    const tw_use *use = pass->uses.items;
    while (use->kind != TW_USE_INDIRECT)
        use++;
    const tw_resource *buffer = &frame->resources.items[use->resource];
    if (buffer->size.rule && !buffer->resizable) // the runtime keeps it long enough
        return true;
    unsigned long long needed = sizeof(VkDispatchIndirectCommand), bytes = buffer->bytes;
    if (bytes < needed)
        tw_report_hint(context->diagnostics, use->at, "give it room for three 32-bit group counts",
                       TW_MESSAGE_BUFFER_TOO_SMALL, pass->name, needed, use->name, bytes);
    return bytes >= needed;
}

// The entry of the pass's `read` at this place, or NULL.
static const tw_binding *read_at(const tw_pass_interface *interface, uint32_t place) {
    for (uint32_t i = 0; i < interface->bindings.count; i++) {
        tw_binding_kind kind = interface->bindings.items[i].kind;
        if ((kind == TW_BINDING_INPUT || kind == TW_BINDING_FETCHED ||
             kind == TW_BINDING_CONSTANT) &&
            !place--)
            return &interface->bindings.items[i];
    }
    return NULL;
}

static const tw_link_failure *check_input(const tw_build_context *context,
                                          const tw_linkage *linkage, tw_stage stage,
                                          const tw_global *input, uint32_t index) {
    tw_arena *arena = context->arena;
    const tw_binding *read = read_at(linkage->interface, index);
    const char *why = NULL;
    if (!read)
        why = "its `read` has no such entry";
    else if (read->kind != TW_BINDING_INPUT || read->input_index != index)
        why = tw_format(arena, "the plan for platform '%s' does not attach '%s' there",
                        context->options->platform->name, read->identifier);
    else if ((read->samples > 1) != input->descriptor.multisampled)
        why = tw_format(arena, "'%s' is %smultisampled", read->identifier,
                        read->samples > 1 ? "" : "not ");
    else
        return NULL;
    const char *hint =
        tw_format(arena, "write {resource: %s, binds: %s} under `read`, which fits any plan",
                  read ? read->identifier : "NAME", input->descriptor.name);
    return tw_link_fail(arena, stage, input, hint, TW_MESSAGE_INPUT_NOT_ATTACHED,
                        input->descriptor.name, index, linkage->pass->name, why);
}

const tw_link_failure *tw_check_subpass_inputs(const tw_build_context *context,
                                               const tw_linkage *linkage) {
    const tw_reflection *fragment = linkage->reflections[TW_FRAGMENT];
    const tw_link_failure *failure = NULL;
    for (uint32_t i = 0; linkage->interface && fragment && i < fragment->globals.count; i++) {
        const tw_global *global = &fragment->globals.items[i];
        if (global->descriptor.type != VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT ||
            !tw_is_live(linkage, TW_FRAGMENT, global, TW_GLOBAL_DESCRIPTOR) ||
            tw_is_in_pass_set(linkage, global))
            continue;
        for (uint32_t element = 0; !failure && element < global->descriptor.count; element++)
            failure =
                check_input(context, linkage, TW_FRAGMENT, global, global->input_index + element);
    }
    return failure;
}
