#include "variants/unroll/names.h"

#include "support/suggest.h"
#include "variants/inputs.h"
#include "variants/unroll/messages.h"
#include "variants/unroll/unroll.h"

#include <string.h>

// "scene.lights" becomes "lights", and that NULL.
static const char *without_first_part(const char *name) {
    const char *dot = strchr(name, '.');
    return dot ? dot + 1 : NULL;
}

bool tw_name_matches(const char *full_name, const char *wanted) {
    for (const char *name = full_name; name; name = without_first_part(name))
        if (strcmp(name, wanted) == 0)
            return true;
    return false;
}

bool tw_name_holds(tw_arena *arena, const char *full_name, const char *wanted) {
    for (const char *dot = strchr(full_name, '.'); dot; dot = strchr(dot + 1, '.'))
        if (tw_name_matches(tw_copy(arena, full_name, (size_t)(dot - full_name)), wanted))
            return true;
    return false;
}

const char *tw_last_part(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

static void list_members(tw_arena *arena, const tw_block *block, const char *root,
                         tw_strings *names) {
    const char **prefixes = TW_NEW(arena, const char *, block->members.count + 1); // by depth
    prefixes[0] = root;
    for (uint32_t i = 0; i < block->members.count; i++) {
        const tw_member *member = &block->members.items[i];
        const char *name = tw_format(arena, "%s.%s", prefixes[member->depth], member->name);
        prefixes[member->depth + 1] = name;
        if (member->array_stride)
            *TW_PUSH(arena, names) = name;
    }
}

static void list_arrays(tw_arena *arena, const tw_reflection *reflection, tw_strings *names) {
    for (uint32_t i = 0; i < reflection->globals.count; i++) {
        const tw_global *global = &reflection->globals.items[i];
        const tw_descriptor *descriptor = &global->descriptor;
        if (global->kind != TW_GLOBAL_DESCRIPTOR && global->kind != TW_GLOBAL_PUSH_CONSTANTS)
            continue;
        if (global->kind == TW_GLOBAL_DESCRIPTOR && descriptor->count != 1)
            *TW_PUSH(arena, names) = descriptor->name;
        if (descriptor->block.name) {
            list_members(arena, &descriptor->block, descriptor->name, names);
            list_members(arena, &descriptor->block, descriptor->block.name, names);
        }
    }
}

static tw_strings list_all_arrays(tw_arena *arena, tw_requests requests) {
    tw_strings names = {0};
    tw_table seen = {0};
    for (uint32_t i = 0; i < requests.count; i++) {
        const tw_request *request = requests.items[i];
        for (uint32_t variant = 0; variant < request->selection->variants.count; variant++) {
            for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
                const tw_unit *unit = request->instances[variant].units[stage];
                if (unit && tw_table_add(arena, &seen, unit->parsed->declared, unit))
                    list_arrays(arena, unit->parsed->reflection, &names);
            }
        }
    }
    return names;
}

// The array may be declared only in variants that an override, a pass or a usage file took away.
static bool may_be_stripped(const tw_builder *builder, const tw_request *request,
                            const char *array) {
    const tw_shader *shader = request->selection->shader;
    bool strips = builder->options.usage || request->selection->pass_keeps;
    for (uint32_t i = 0; i < shader->keywords.count; i++)
        strips |= shader->keywords.items[i].stripped.count > 0;
    for (tw_stage stage = 0; strips && stage < TW_STAGE_COUNT; stage++)
        if (request->inputs[stage] &&
            tw_input_mentions(request->inputs[stage], tw_last_part(array)))
            return true;
    return false;
}

static bool check_name(tw_builder *builder, const tw_request *request, const tw_unroll *entry,
                       tw_strings names) {
    tw_suggestion nearest = {entry->array};
    for (uint32_t i = 0; i < names.count; i++) {
        if (tw_name_matches(names.items[i], entry->array) ||
            tw_name_holds(&builder->arena, names.items[i], entry->array))
            return true;
        for (const char *name = names.items[i]; name; name = without_first_part(name))
            tw_suggest(&nearest, name);
    }
    if (may_be_stripped(builder, request, entry->array))
        return true;
    tw_report_hint(builder->diagnostics, entry->at, tw_suggestion_hint(&builder->arena, &nearest),
                   TW_MESSAGE_UNKNOWN_UNROLL, request->selection->shader->name, entry->array);
    return false;
}

bool tw_check_unroll_names(tw_builder *builder, tw_requests requests) {
    tw_arena scratch = {0};
    tw_strings names = {0};
    bool known = true;
    for (uint32_t i = 0; i < requests.count; i++) {
        const tw_selection *selection = requests.items[i]->selection;
        for (uint32_t j = 0; selection->variants.count && j < selection->shader->unroll.count;
             j++) {
            if (!names.count)
                names = list_all_arrays(&scratch, requests);
            known &=
                check_name(builder, requests.items[i], &selection->shader->unroll.items[j], names);
        }
    }
    tw_arena_free(&scratch);
    return known;
}
