#include "compiler/pieces/subjects.h"

tw_subject_of_pieces *tw_subject_named(tw_pieces *pieces, tw_entry_kind kind, const char *name,
                                       tw_location at) {
    tw_hash key = tw_entry_key(kind, name);
    tw_subject_of_pieces *subject = tw_table_find(&pieces->subject_names, key);
    if (subject)
        return subject;
    subject = TW_NEW(pieces->arena, tw_subject_of_pieces, 1);
    *subject = (tw_subject_of_pieces){kind, tw_format(pieces->arena, "%s", name), at,
                                      pieces->subjects.count, .present = TW_ALWAYS};
    const tw_diagram_list own = tw_conditions_of(pieces->description, kind, name);
    TW_EACH (const tw_diagram, condition, own)
        tw_add_condition(pieces->arena, &subject->conditions, *condition);
    tw_table_add(pieces->arena, &pieces->subject_names, key, subject);
    return *TW_PUSH(pieces->arena, &pieces->subjects) = subject;
}

tw_subject_of_pieces *tw_resource_subject(tw_pieces *pieces, const tw_frame *frame,
                                          uint32_t index) {
    const tw_resource *resource = &frame->resources.items[index];
    return tw_subject_named(pieces, TW_RESOURCES, resource->name, resource->at);
}

tw_diagram_list tw_classes_of(tw_arena *arena, const tw_pieces *pieces,
                              const tw_subject_of_pieces *subject) {
    tw_diagram_list all = {0};
    TW_EACH (const tw_diagram, condition, subject->conditions)
        tw_add_condition(arena, &all, *condition);
    TW_EACH (const tw_diagram, condition, subject->derived)
        tw_add_condition(arena, &all, *condition);
    tw_diagram_list classes = tw_split_settings(arena, pieces->description, all, TW_MAX_FORMS);
    if (!classes.count)
        tw_report_too_many_forms(pieces->diagnostics, pieces->description, subject->at,
                                 subject->name, all);
    return classes;
}

bool tw_widen_condition(tw_arena *arena, tw_diagrams *all, tw_keyed_conditions *conditions,
                        tw_hash key, tw_diagram part) {
    TW_EACH (tw_keyed_condition, condition, *conditions) {
        if (!tw_same_hash(condition->key, key))
            continue;
        tw_diagram before = condition->holds;
        condition->holds = tw_either(all, before, part);
        return condition->holds != before;
    }
    if (part)
        *TW_PUSH(arena, conditions) = (tw_keyed_condition){key, part};
    return part;
}
