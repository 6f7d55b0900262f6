#include "variants/checks.h"

#include "variants/glslang.h"
#include "variants/messages.h"
#include "variants/slots.h"
#include "variants/tokens.h"

#include <string.h>

#define MAX_LOCATIONS 32

bool tw_is_in_pass_set(const tw_request *request, const tw_global *global) {
    return global->kind == TW_GLOBAL_DESCRIPTOR && request->interface &&
           global->descriptor.set == request->interface->set;
}

bool tw_varyings_overlap(const tw_request *request, const tw_global *output,
                         const tw_global *input) {
    uint32_t written = tw_slot_of(request, TW_VERTEX, output),
             read = tw_slot_of(request, TW_FRAGMENT, input);
    return written < read + input->locations && read < written + output->locations;
}

bool tw_is_live(const tw_instance *instance, tw_stage stage, const tw_global *global,
                tw_global_kind kind) {
    return global->kind == kind && global->ordinal != TW_NONE &&
           instance->jobs[stage]->live[global->ordinal];
}

static const char *type_name(tw_arena *arena, tw_scalar scalar, uint32_t rows) {
    static const char *const scalars[] = {"a block", "float", "int", "uint"};
    static const char *const vectors[] = {"", "vec", "ivec", "uvec"};
    return rows > 1 ? tw_format(arena, "%s%u", vectors[scalar], rows) : scalars[scalar];
}

static const tw_failure *check_output(tw_builder *builder, const tw_request *request,
                                      const tw_unit *unit, const tw_global *output) {
    tw_arena *arena = &builder->arena;
    const char *pass = request->selection->pass->name, *name = output->descriptor.name;
    uint32_t attachments = request->interface->outputs.count;
    uint32_t first = tw_slot_of(request, TW_FRAGMENT, output);
    for (uint32_t location = first; location < first + output->locations; location++) {
        if (location >= attachments)
            return tw_fail(arena, tw_locate_global(builder, unit, output),
                           tw_format(arena,
                                     "add an image to the pass's 'color', or guard this with #if "
                                     "TW_COLOR_COUNT > %u",
                                     location),
                           TW_MESSAGE_NO_ATTACHMENT, name, location, pass, attachments,
                           attachments == 1 ? "" : "s");
        const tw_color_output *attachment = &request->interface->outputs.items[location];
        tw_encoding encoding = attachment->format->encoding;
        tw_scalar wanted = encoding == TW_UINT   ? TW_SCALAR_UINT
                           : encoding == TW_SINT ? TW_SCALAR_INT
                                                 : TW_SCALAR_FLOAT;
        if (output->scalar != wanted)
            return tw_fail(arena, tw_locate_global(builder, unit, output), NULL,
                           TW_MESSAGE_OUTPUT_TYPE, name,
                           type_name(arena, output->scalar, output->rows), attachment->name, pass,
                           attachment->format->name, type_name(arena, wanted, output->rows));
    }
    return NULL;
}

static bool names_member(tw_token token, const tw_block *block) {
    for (uint32_t i = 0; i < block->members.count; i++)
        if (!block->members.items[i].depth && tw_token_is(token, block->members.items[i].name))
            return true;
    return false;
}

// Modules have no lines, so this looks for a call whose first argument names a member.
static tw_location locate_atomic(tw_builder *builder, const tw_unit *unit,
                                 const tw_global *global) {
    for (uint32_t i = 0; i < unit->input->tree->files.count; i++) {
        const tw_source *source = &unit->input->tree->files.items[i].file->source;
        tw_lexer lexer = {source->text};
        for (tw_token token, call = {0}; (token = tw_next_token(&lexer)).kind;) {
            if (!strncmp(token.text, "atomic", 6))
                call = token;
            else if (tw_token_is(token, ",") || tw_token_is(token, ";"))
                call = (tw_token){0};
            else if (call.kind && names_member(token, &global->descriptor.block))
                return tw_token_location(source, call);
        }
    }
    return tw_locate_global(builder, unit, global);
}

// glslang allows atomics on a `writeonly` buffer, and the plan would have no barrier for the read.
static const tw_failure *check_atomic(tw_builder *builder, const tw_request *request,
                                      const tw_unit *unit, const tw_global *global) {
    const tw_binding *binding = &request->interface->bindings.items[global->slot];
    if (binding->readable)
        return NULL;
    return tw_fail(&builder->arena, locate_atomic(builder, unit, global),
                   "list it under storage_read too", TW_MESSAGE_ATOMIC_READS, binding->identifier,
                   request->selection->pass->name);
}

static const tw_failure *check_global(tw_builder *builder, const tw_request *request,
                                      const tw_unit *unit, const tw_global *global) {
    tw_stage stage = unit->input->stage;
    if (tw_is_in_pass_set(request, global) && strncmp(tw_global_name(global), "tw_", 3) != 0)
        return tw_fail(&builder->arena, tw_locate_global(builder, unit, global),
                       "use another set, or list it in the pass and reach it through "
                       "<tw/pass.glsl>; 'pass_set' moves the pass's set",
                       TW_MESSAGE_BINDING_IN_PASS_SET, global->descriptor.name,
                       global->descriptor.set);
    if (tw_is_in_pass_set(request, global) && global->access & TW_ACCESS_ATOMIC &&
        global->slot < request->interface->bindings.count)
        return check_atomic(builder, request, unit, global);
    bool is_output = stage == TW_FRAGMENT && global->kind == TW_GLOBAL_OUTPUT;
    // A pass with no colour attachments drops the outputs.
    if (is_output && request->interface && request->interface->outputs.count)
        return check_output(builder, request, unit, global);
    bool in_mask = is_output || (stage == TW_VERTEX && global->kind == TW_GLOBAL_INPUT);
    if (in_mask && tw_slot_of(request, stage, global) + global->locations > MAX_LOCATIONS)
        return tw_fail(&builder->arena, tw_locate_global(builder, unit, global), NULL,
                       TW_MESSAGE_LOCATION_LIMIT, global->descriptor.name);
    return NULL;
}

const tw_failure *tw_check_against_pass(tw_builder *builder, const tw_request *request,
                                        const tw_instance *instance) {
    const tw_failure *failure = NULL;
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        const tw_reflection *reflection = tw_instance_reflection(instance, stage);
        for (uint32_t i = 0; !failure && reflection && i < reflection->globals.count; i++)
            failure = check_global(builder, request, instance->units[stage],
                                   &reflection->globals.items[i]);
    }
    return failure;
}

static const tw_failure *check_varying(tw_builder *builder, const tw_request *request,
                                       const tw_instance *instance, const tw_global *input) {
    tw_arena *arena = &builder->arena;
    const tw_reflection *vertex = tw_instance_reflection(instance, TW_VERTEX);
    const tw_global *mismatch = NULL;
    for (uint32_t i = 0; i < vertex->globals.count; i++) {
        const tw_global *output = &vertex->globals.items[i];
        if (output->kind != TW_GLOBAL_OUTPUT || !tw_varyings_overlap(request, output, input))
            continue;
        if (output->scalar == TW_SCALAR_NONE || input->scalar == TW_SCALAR_NONE ||
            (output->scalar == input->scalar && output->component <= input->component &&
             output->component + output->rows >= input->component + input->rows))
            return NULL;
        mismatch = output;
    }
    tw_location at = tw_locate_global(builder, instance->units[TW_FRAGMENT], input);
    uint32_t location = tw_slot_of(request, TW_FRAGMENT, input);
    const char *hint = request->inputs[TW_VERTEX]->built_in
                           ? "a fullscreen pass gives only layout(location = 0) in vec2 uv"
                       : input->automatic ? "with no location, it takes the output of the same name"
                                          : NULL;
    if (!mismatch)
        return tw_fail(arena, at, hint, TW_MESSAGE_NO_VARYING, input->descriptor.name, location);
    return tw_fail(arena, at, hint, TW_MESSAGE_VARYING_TYPE, input->descriptor.name,
                   type_name(arena, input->scalar, input->rows), mismatch->descriptor.name,
                   location, type_name(arena, mismatch->scalar, mismatch->rows));
}

const tw_failure *tw_check_varyings(tw_builder *builder, const tw_request *request,
                                    const tw_instance *instance) {
    const tw_reflection *fragment = tw_instance_reflection(instance, TW_FRAGMENT);
    const tw_failure *failure = NULL;
    for (uint32_t i = 0;
         !failure && fragment && instance->units[TW_VERTEX] && i < fragment->globals.count; i++)
        if (tw_is_live(instance, TW_FRAGMENT, &fragment->globals.items[i], TW_GLOBAL_INPUT))
            failure = check_varying(builder, request, instance, &fragment->globals.items[i]);
    return failure;
}
