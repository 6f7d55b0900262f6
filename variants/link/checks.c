#include "variants/link/checks.h"

#include "variants/link/messages.h"

#include <string.h>

#define MAX_LOCATIONS 32

static const tw_link_failure *check_output(const tw_build_context *context,
                                           const tw_linkage *linkage, tw_stage stage,
                                           const tw_global *output) {
    tw_arena *arena = context->arena;
    const char *pass = linkage->pass->name, *name = output->descriptor.name;
    uint32_t attachments = linkage->interface->outputs.count;
    uint32_t first = tw_slot_of(linkage, TW_FRAGMENT, output);
    for (uint32_t location = first; location < first + output->locations; location++) {
        if (location >= attachments)
            return tw_link_fail(
                arena, stage, output,
                tw_format(arena,
                          "add an image to the pass's 'color', or guard this with #if "
                          "TW_COLOR_COUNT > %u",
                          location),
                TW_MESSAGE_NO_ATTACHMENT, name, location, pass, attachments,
                attachments == 1 ? "" : "s");
        const tw_color_output *attachment = &linkage->interface->outputs.items[location];
        tw_encoding encoding = attachment->format->encoding;
        tw_scalar wanted = encoding == TW_UINT   ? TW_SCALAR_UINT
                           : encoding == TW_SINT ? TW_SCALAR_INT
                                                 : TW_SCALAR_FLOAT;
        if (output->scalar != wanted)
            return tw_link_fail(arena, stage, output, NULL, TW_MESSAGE_OUTPUT_TYPE, name,
                                tw_type_name(arena, output->scalar, output->rows), attachment->name,
                                pass, attachment->format->name,
                                tw_type_name(arena, wanted, output->rows));
    }
    return NULL;
}

// glslang allows atomics on a `writeonly` buffer, and the plan would have no barrier for the read.
static const tw_link_failure *check_atomic(const tw_build_context *context,
                                           const tw_linkage *linkage, tw_stage stage,
                                           const tw_global *global) {
    const tw_binding *binding = &linkage->interface->bindings.items[global->slot];
    if (binding->readable)
        return NULL;
    tw_link_failure *failure =
        tw_link_fail(context->arena, stage, global, "list it under storage_read too",
                     TW_MESSAGE_ATOMIC_READS, binding->identifier, linkage->pass->name);
    failure->at_atomic = true;
    return failure;
}

static const tw_link_failure *check_global(const tw_build_context *context,
                                           const tw_linkage *linkage, tw_stage stage,
                                           const tw_global *global) {
    if (tw_is_in_pass_set(linkage, global) && !global->is_tied &&
        strncmp(tw_global_name(global), "tw_", 3) != 0)
        return tw_link_fail(context->arena, stage, global,
                            "use another set, or list it in the pass with `binds`; 'pass_set' "
                            "moves the pass's set",
                            TW_MESSAGE_BINDING_IN_PASS_SET, global->descriptor.name,
                            global->descriptor.set);
    if (tw_is_in_pass_set(linkage, global) && global->access & TW_ACCESS_ATOMIC &&
        global->slot < linkage->interface->bindings.count)
        return check_atomic(context, linkage, stage, global);
    bool is_output = stage == TW_FRAGMENT && global->kind == TW_GLOBAL_OUTPUT;
    // A pass with no colour attachments drops the outputs.
    if (is_output && linkage->interface && linkage->interface->outputs.count)
        return check_output(context, linkage, stage, global);
    bool in_mask = is_output || (stage == TW_VERTEX && global->kind == TW_GLOBAL_INPUT);
    if (in_mask && tw_slot_of(linkage, stage, global) + global->locations > MAX_LOCATIONS)
        return tw_link_fail(context->arena, stage, global, NULL, TW_MESSAGE_LOCATION_LIMIT,
                            global->descriptor.name);
    return NULL;
}

const tw_link_failure *tw_check_against_pass(const tw_build_context *context,
                                             const tw_linkage *linkage) {
    const tw_link_failure *failure = NULL;
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        const tw_reflection *reflection = linkage->reflections[stage];
        for (uint32_t i = 0; !failure && reflection && i < reflection->globals.count; i++)
            failure = check_global(context, linkage, stage, &reflection->globals.items[i]);
    }
    return failure;
}
