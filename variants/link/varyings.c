#include "variants/link/varyings.h"

#include "variants/link/messages.h"

// Other stages read an array of vertices, and a mesh stage writes one, which tw_split_varyings
// would leave whole.
static bool is_split(tw_stage writer, tw_stage reader) {
    return writer != TW_STAGE_COUNT && writer != TW_MESH && reader == TW_FRAGMENT;
}

// tw_narrow_output needs a stage whose outputs are one vertex, which is taken when it returns.
static bool can_narrow(tw_stage writer) {
    return writer == TW_VERTEX || writer == TW_TESS_EVALUATION;
}

tw_varying_split tw_choose_split(tw_stage stage, VkShaderStageFlags own) {
    if (!(own & tw_stages[stage].shader_bit))
        return (tw_varying_split){0};
    return (tw_varying_split){is_split(tw_previous_stage(stage, own), stage),
                              is_split(stage, tw_next_stage(stage, own))};
}

static bool overlap(const tw_linkage *linkage, tw_stage writer, const tw_global *output,
                    tw_stage reader, const tw_global *input) {
    uint32_t written = tw_slot_of(linkage, writer, output),
             read = tw_slot_of(linkage, reader, input);
    return written < read + input->locations && read < written + output->locations;
}

static bool reads(const tw_linkage *linkage, tw_stage reader, const tw_global *input,
                  tw_stage writer, const tw_global *output) {
    return tw_is_live(linkage, reader, input, TW_GLOBAL_INPUT) &&
           overlap(linkage, writer, output, reader, input);
}

bool tw_keeps_varying(const tw_linkage *linkage, tw_stage writer, const tw_global *output) {
    tw_stage reader = tw_next_stage(writer, linkage->stages);
    if (output->access & TW_ACCESS_CAPTURED)
        return true;
    // A fused shader needs `uv` to tell where each member draws.
    if (linkage->interface && linkage->interface->is_fused)
        return true;
    // Its invocations share their outputs, so a private variable would not do in place of one.
    if (output->access & TW_ACCESS_READ_BACK && (writer == TW_TESS_CONTROL || writer == TW_MESH))
        return true;
    // The application may add a fragment stage that we never see.
    if (reader == TW_STAGE_COUNT)
        return !linkage->interface || linkage->interface->outputs.count;
    const tw_reflection *next = linkage->reflections[reader];
    for (uint32_t i = 0; i < next->globals.count; i++)
        if (reads(linkage, reader, &next->globals.items[i], writer, output))
            return true;
    return false;
}

uint32_t tw_narrower_rows(const tw_linkage *linkage, tw_stage writer, const tw_global *output) {
    tw_stage reader = tw_next_stage(writer, linkage->stages);
    if (!can_narrow(writer) || reader == TW_STAGE_COUNT || output->kind != TW_GLOBAL_OUTPUT ||
        output->access & TW_ACCESS_CAPTURED)
        return 0;
    const tw_reflection *next = linkage->reflections[reader];
    uint32_t rows = 0;
    for (uint32_t i = 0; i < next->globals.count; i++) {
        const tw_global *input = &next->globals.items[i];
        if (!reads(linkage, reader, input, writer, output))
            continue;
        if (input->scalar == TW_SCALAR_NONE || input->component != output->component)
            return 0;
        rows = input->rows;
    }
    return rows < output->rows ? rows : 0;
}

static bool serves(tw_stage writer, const tw_global *output, const tw_global *input) {
    if (output->scalar == TW_SCALAR_NONE || input->scalar == TW_SCALAR_NONE)
        return true;
    return output->scalar == input->scalar && output->component <= input->component &&
           output->component + output->rows >= input->component + input->rows &&
           (can_narrow(writer) || output->rows == input->rows);
}

static const char *rate_of(const tw_global *varying, tw_stage reader) {
    return !varying->per_primitive ? "vertex" : reader == TW_FRAGMENT ? "primitive" : "patch";
}

static const tw_link_failure *check_varying(const tw_build_context *context,
                                            const tw_linkage *linkage, tw_stage writer,
                                            tw_stage reader, const tw_global *input) {
    tw_arena *arena = context->arena;
    const tw_reflection *written = linkage->reflections[writer];
    const tw_global *mismatch = NULL;
    for (uint32_t i = 0; i < written->globals.count; i++) {
        const tw_global *output = &written->globals.items[i];
        if (output->kind != TW_GLOBAL_OUTPUT || !overlap(linkage, writer, output, reader, input))
            continue;
        if (output->per_primitive != input->per_primitive)
            return tw_link_fail(arena, reader, input, NULL, TW_MESSAGE_VARYING_RATE,
                                input->descriptor.name, rate_of(input, reader),
                                tw_stages[writer].key, output->descriptor.name,
                                rate_of(output, reader));
        if (serves(writer, output, input))
            return NULL;
        mismatch = output;
    }
    uint32_t location = tw_slot_of(linkage, reader, input);
    const char *hint = linkage->built_in & tw_stages[writer].shader_bit
                           ? "a fullscreen pass gives only layout(location = 0) in vec2 uv"
                       : input->automatic ? "with no location, it takes the output of the same name"
                                          : NULL;
    if (!mismatch)
        return tw_link_fail(arena, reader, input, hint, TW_MESSAGE_NO_VARYING,
                            input->descriptor.name, location, tw_stages[writer].key);
    return tw_link_fail(arena, reader, input, hint, TW_MESSAGE_VARYING_TYPE, input->descriptor.name,
                        tw_type_name(arena, input->scalar, input->rows), tw_stages[writer].key,
                        mismatch->descriptor.name, location,
                        tw_type_name(arena, mismatch->scalar, mismatch->rows));
}

const tw_link_failure *tw_check_varyings(const tw_build_context *context,
                                         const tw_linkage *linkage) {
    const tw_link_failure *failure = NULL;
    for (tw_stage reader = 0; reader < TW_STAGE_COUNT; reader++) {
        tw_stage writer = tw_previous_stage(reader, linkage->stages);
        if (!linkage->live[reader] || writer == TW_STAGE_COUNT || linkage->live[writer])
            continue;
        const tw_reflection *reflection = linkage->reflections[reader];
        for (uint32_t i = 0; !failure && i < reflection->globals.count; i++)
            if (tw_is_live(linkage, reader, &reflection->globals.items[i], TW_GLOBAL_INPUT))
                failure =
                    check_varying(context, linkage, writer, reader, &reflection->globals.items[i]);
    }
    return failure;
}
