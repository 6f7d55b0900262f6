#include "variants/builder/binds.h"

#include "support/suggest.h"
#include "variants/builder/messages.h"

#include <string.h>

// The name may be in variants that an override, the pass or a usage file has taken away.
static bool may_be_stripped(const tw_request *request, const char *name) {
    const tw_selection *selection = request->selection;
    bool is_stripped = selection->variants.count < selection->after_rules, is_named = false;
    TW_EACH (const tw_keyword, keyword, selection->shader->keywords)
        is_stripped |= keyword->stripped.count != 0;
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
        is_named |= request->inputs[stage] &&
                    tw_table_find(&request->inputs[stage]->tree->names, tw_hash_string(name));
    return is_stripped && is_named;
}

static bool declares(const tw_reflection *reflection, uint32_t binding, tw_suggestion *nearest) {
    TW_EACH (const tw_global, global, reflection->globals) {
        const char *block = global->descriptor.block.name;
        if (global->is_tied && global->slot == binding &&
            (!strcmp(global->descriptor.name, nearest->unknown) ||
             (block && !strcmp(block, nearest->unknown))))
            return true;
        if (global->kind == TW_GLOBAL_DESCRIPTOR && !global->is_tied) {
            tw_suggest(nearest, global->descriptor.name);
            tw_suggest(nearest, tw_global_name(global));
        }
    }
    return false;
}

static bool some_variant_declares(const tw_request *request, uint32_t binding,
                                  tw_suggestion *nearest) {
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        const tw_reflection *last = NULL;
        for (uint32_t i = 0; i < request->selection->variants.count; i++) {
            const tw_reflection *own = tw_instance_reflection(&request->instances[i], stage);
            if (own && own != last && declares(own, binding, nearest))
                return true;
            last = own;
        }
    }
    return may_be_stripped(request, nearest->unknown);
}

bool tw_check_binds(const tw_build_context *context, tw_requests requests,
                    const tw_pass_interface *interface) {
    bool valid = true;
    for (uint32_t i = 0; i < interface->bindings.count; i++) {
        const tw_binding *binding = &interface->bindings.items[i];
        tw_suggestion nearest = {binding->binds};
        bool found = !binding->binds;
        for (uint32_t r = 0; r < requests.count && !found; r++)
            found = some_variant_declares(requests.items[r], i, &nearest);
        if (!found)
            tw_report_hint(context->diagnostics, binding->binds_at,
                           tw_suggestion_hint(context->arena, &nearest), TW_MESSAGE_NOTHING_TO_BIND,
                           requests.items[0]->selection->pass->name, binding->binds);
        valid &= found;
    }
    return valid;
}
