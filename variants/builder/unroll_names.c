#include "variants/builder/unroll_names.h"

#include "support/suggest.h"
#include "variants/spirv/unroll/messages.h"
#include "variants/spirv/unroll/names.h"

static tw_strings list_all_arrays(tw_arena *arena, tw_requests requests) {
    tw_strings names = {0};
    tw_table seen = {0};
    for (uint32_t i = 0; i < requests.count; i++) {
        const tw_request *request = requests.items[i];
        for (uint32_t variant = 0; variant < request->selection->variants.count; variant++) {
            for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
                const tw_unit *unit = request->instances[variant].units[stage];
                if (unit && tw_table_add(arena, &seen, unit->parsed->declared, unit))
                    tw_list_arrays(arena, unit->parsed->reflection, &names);
            }
        }
    }
    return names;
}

// The array may be declared only in variants that an override, a pass or a usage file took away.
static bool may_be_stripped(const tw_build_context *context, const tw_request *request,
                            const char *array) {
    const tw_shader *shader = request->selection->shader;
    bool strips = context->options->usage || request->selection->pass_keeps;
    for (uint32_t i = 0; i < shader->keywords.count; i++)
        strips |= shader->keywords.items[i].stripped.count > 0;
    for (tw_stage stage = 0; strips && stage < TW_STAGE_COUNT; stage++)
        if (request->inputs[stage] &&
            tw_input_mentions(request->inputs[stage], tw_last_part(array)))
            return true;
    return false;
}

static bool check_name(const tw_build_context *context, const tw_request *request,
                       const tw_unroll *entry, tw_strings names) {
    tw_suggestion nearest = {entry->array};
    for (uint32_t i = 0; i < names.count; i++) {
        if (tw_name_matches(names.items[i], entry->array) ||
            tw_name_holds(context->arena, names.items[i], entry->array))
            return true;
        for (const char *name = names.items[i]; name; name = tw_without_first_part(name))
            tw_suggest(&nearest, name);
    }
    if (may_be_stripped(context, request, entry->array))
        return true;
    tw_report_hint(context->diagnostics, entry->at, tw_suggestion_hint(context->arena, &nearest),
                   TW_MESSAGE_UNKNOWN_UNROLL, request->selection->shader->name, entry->array);
    return false;
}

bool tw_check_unroll_names(const tw_build_context *context, tw_requests requests) {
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
                check_name(context, requests.items[i], &selection->shader->unroll.items[j], names);
        }
    }
    tw_arena_free(&scratch);
    return known;
}
