#include "variants/link/linkage.h"

#include "support/text.h"

tw_link_failure *tw_link_fail(tw_arena *arena, tw_stage stage, const tw_global *global,
                              const char *hint, tw_severity severity, const char *id,
                              const char *format, ...) {
    (void)severity;
    va_list arguments;
    va_start(arguments, format);
    tw_link_failure failure = {
        {.id = id, .text = tw_format_list(arena, format, arguments), .hint = hint}, stage, global};
    va_end(arguments);
    return tw_copy(arena, &failure, sizeof failure);
}

uint32_t tw_slot_of(const tw_linkage *linkage, tw_stage stage, const tw_global *global) {
    return global->automatic ? tw_assigned_slot(linkage->slots, linkage->stages, stage, global)
                             : global->slot;
}

bool tw_is_in_pass_set(const tw_linkage *linkage, const tw_global *global) {
    return global->kind == TW_GLOBAL_DESCRIPTOR && linkage->interface &&
           global->descriptor.set == linkage->interface->set;
}

bool tw_is_live(const tw_linkage *linkage, tw_stage stage, const tw_global *global,
                tw_global_kind kind) {
    return global->kind == kind && global->ordinal != TW_NONE &&
           linkage->live[stage][global->ordinal];
}

const char *tw_type_name(tw_arena *arena, tw_scalar scalar, uint32_t rows) {
    static const char *const scalars[] = {"a block", "float", "int", "uint"};
    static const char *const vectors[] = {"", "vec", "ivec", "uvec"};
    return rows > 1 ? tw_format(arena, "%s%u", vectors[scalar], rows) : scalars[scalar];
}
