#include "variants/bindings.h"

#include "variants/checks.h"
#include "variants/glslang.h"
#include "variants/messages.h"

static const tw_failure *check_size(tw_builder *builder, const tw_request *request,
                                    const tw_unit *unit, const tw_global *global) {
    if (!tw_is_in_pass_set(request, global) || global->slot >= request->interface->bindings.count)
        return NULL;
    const tw_binding *binding = &request->interface->bindings.items[global->slot];
    if (global->reach <= binding->bytes)
        return NULL;
    tw_arena *arena = &builder->arena;
    unsigned long long reach = global->reach, bytes = binding->bytes;
    return tw_fail(
        arena, tw_locate_global(builder, unit, global),
        tw_format(arena, "give the resource `bytes: %llu`, or make the block smaller", reach),
        TW_MESSAGE_BUFFER_TOO_SMALL, request->selection->pass->name, reach, binding->identifier,
        bytes);
}

const tw_failure *tw_check_buffer_sizes(tw_builder *builder, const tw_request *request,
                                        const tw_instance *instance) {
    const tw_failure *failure = NULL;
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        const tw_reflection *reflection = tw_instance_reflection(instance, stage);
        for (uint32_t i = 0; !failure && reflection && i < reflection->globals.count; i++)
            failure =
                check_size(builder, request, instance->units[stage], &reflection->globals.items[i]);
    }
    return failure;
}

bool tw_check_indirect_size(tw_builder *builder, const tw_frame *frame, const tw_pass *pass) {
    if (!pass->dispatch.indirect)
        return true;
    const tw_use *use = pass->uses.items;
    while (use->kind != TW_USE_INDIRECT)
        use++;
    unsigned long long needed = sizeof(VkDispatchIndirectCommand),
                       bytes = frame->resources.items[use->resource].bytes;
    if (bytes < needed)
        tw_report_hint(builder->diagnostics, use->at, "give it room for three 32-bit group counts",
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

static const tw_failure *check_input(tw_builder *builder, const tw_request *request,
                                     const tw_unit *unit, const tw_global *input, uint32_t index) {
    tw_arena *arena = &builder->arena;
    const tw_binding *read = read_at(request->interface, index);
    const char *why = NULL;
    if (!read)
        why = "its `read` has no such entry";
    else if (read->kind != TW_BINDING_INPUT || read->input_index != index)
        why = tw_format(arena, "the plan for platform '%s' does not attach '%s' there",
                        builder->options.platform->name, read->identifier);
    else if ((read->samples > 1) != input->descriptor.multisampled)
        why = tw_format(arena, "'%s' is %smultisampled", read->identifier,
                        read->samples > 1 ? "" : "not ");
    else
        return NULL;
    const char *hint =
        read ? tw_format(arena, "include <tw/pass.glsl> and write TW_READ(%s), which fits any plan",
                         read->identifier)
             : "list the image under `read`, include <tw/pass.glsl> and write TW_READ(name)";
    return tw_fail(arena, tw_locate_global(builder, unit, input), hint,
                   TW_MESSAGE_INPUT_NOT_ATTACHED, input->descriptor.name, index,
                   request->selection->pass->name, why);
}

const tw_failure *tw_check_subpass_inputs(tw_builder *builder, const tw_request *request,
                                          const tw_instance *instance) {
    const tw_reflection *fragment = tw_instance_reflection(instance, TW_FRAGMENT);
    const tw_failure *failure = NULL;
    for (uint32_t i = 0; request->interface && fragment && i < fragment->globals.count; i++) {
        const tw_global *global = &fragment->globals.items[i];
        if (global->descriptor.type != VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT ||
            !tw_is_live(instance, TW_FRAGMENT, global, TW_GLOBAL_DESCRIPTOR) ||
            tw_is_in_pass_set(request, global))
            continue;
        for (uint32_t element = 0; !failure && element < global->descriptor.count; element++)
            failure = check_input(builder, request, instance->units[TW_FRAGMENT], global,
                                  global->input_index + element);
    }
    return failure;
}
