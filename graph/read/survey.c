// An entry depends on the options only through the questions that bear on it. Some are asked, or
// bear on it, only when others have a certain answer. So frames are read until, for each entry and
// each question, every possible set of answers to those that bear on it has been seen.
#include "graph/read/survey.h"

#include "graph/read/frame.h"

// An entry, the budget, or a question with those that lead to it.
typedef struct tw_subject {
    const char *name;
    tw_location at;
    tw_diagram_list *conditions;
    bool changed;
} subject;

static void note(tw_survey_of_settings *survey, subject *about, const tw_influence *influence) {
    for (; influence; influence = influence->rest) {
        if (!tw_add_condition(survey->sources->reader.arena, about->conditions,
                              influence->condition) ||
            about->changed)
            continue;
        about->changed = true;
        *TW_PUSH(&survey->scratch, &survey->changed) = about;
    }
}

static subject *subject_for(tw_survey_of_settings *survey, tw_hash key, const char *name,
                            tw_location at) {
    subject *found = tw_table_find(&survey->subjects, key);
    if (found)
        return found;
    found = TW_NEW(&survey->scratch, subject, 1);
    *found = (subject){tw_format(&survey->scratch, "%s", name), at,
                       TW_NEW(survey->sources->reader.arena, tw_diagram_list, 1)};
    tw_table_add(&survey->scratch, &survey->subjects, key, found);
    return found;
}

static void note_question(tw_survey_of_settings *survey, const tw_question *question) {
    tw_diagrams *all = survey->sources->description->diagrams;
    tw_hash key = {0};
    for (const tw_influence *each = question->influence; each; each = each->rest)
        tw_mix_number(&key, each->condition);
    note(survey, subject_for(survey, key, "this condition", question->at), question->influence);
    tw_diagram holds = tw_both(all, tw_same_answers(all, question->context), question->condition);
    if (tw_table_add(&survey->scratch, &survey->known_questions,
                     tw_hash_bytes(&holds, sizeof holds), survey))
        *TW_PUSH(&survey->scratch, &survey->questions) = holds;
}

static void note_frame(tw_survey_of_settings *survey, const tw_frame_builder *builder) {
    tw_description *description = survey->sources->description;
    for (tw_entry_kind kind = 0; kind < TW_ENTRY_KINDS; kind++) {
        TW_EACH (const tw_declared_entry, entry, builder->tables[kind].entries) {
            if (!entry->influence)
                continue;
            tw_hash key = tw_entry_key(kind, entry->name);
            subject *about = subject_for(survey, key, entry->name, entry->at);
            tw_table_add(survey->sources->reader.arena, &description->conditions, key,
                         about->conditions);
            note(survey, about, entry->influence);
        }
    }
    subject *budget = subject_for(survey, tw_hash_string("budget"), "budget", builder->frame->at);
    budget->conditions = &description->budget_conditions;
    note(survey, budget, builder->budget_influence);
    TW_EACH (const tw_question, question, builder->questions)
        note_question(survey, question);
    *TW_PUSH(&survey->scratch, &survey->frames) = builder->frame;
    if (builder->frame->passes.count > survey->most_passes)
        survey->most_passes = builder->frame->passes.count;
}

static bool is_covered(const tw_survey_of_settings *survey, tw_diagram class) {
    for (uint32_t i = 0; i < survey->frames.count; i++)
        if (tw_diagram_at(survey->sources->description->diagrams, class,
                          survey->frames.items[i]->values))
            return true;
    return false;
}

static bool find_uncovered(tw_survey_of_settings *survey, tw_diagram_list *uncovered) {
    const tw_description *description = survey->sources->description;
    tw_table listed = {0};
    for (uint32_t i = 0; i < survey->changed.count; i++) {
        subject *about = survey->changed.items[i];
        about->changed = false;
        // The passes of a group or a used file mostly have the same conditions.
        tw_hash key =
            tw_hash_bytes(about->conditions->items, about->conditions->count * sizeof(tw_diagram));
        if (!tw_table_add(&survey->scratch, &listed, key, about))
            continue;
        tw_diagram_list classes =
            tw_split_settings(&survey->scratch, description, *about->conditions, TW_MAX_FORMS);
        if (!classes.count) {
            tw_report_too_many_forms(survey->sources->reader.diagnostics, description, about->at,
                                     about->name, *about->conditions);
            return false;
        }
        TW_EACH (const tw_diagram, class, classes)
            if (!is_covered(survey, *class))
                *TW_PUSH(&survey->scratch, uncovered) = *class;
    }
    survey->changed.count = 0;
    return true;
}

// False if the frame has an error.
static bool sample(tw_survey_of_settings *survey, const uint32_t *setting) {
    tw_diagnostics unheard = TW_DIAGNOSTICS_INIT;
    tw_reader reader = survey->sources->reader;
    reader.arena = &survey->frames_arena;
    reader.diagnostics = &unheard;
    tw_frame_builder builder = tw_build_frame(survey->sources, reader, setting);
    if (unheard.list.count)
        *TW_PUSH(&survey->scratch, &survey->remarked) = survey->frames.count;
    note_frame(survey, &builder);
    bool sound = !unheard.errors;
    tw_arena_free(&builder.scratch);
    tw_diagnostics_free(&unheard);
    return sound;
}

bool tw_survey_settings(tw_survey_of_settings *survey, const tw_frame_builder *defaults) {
    uint64_t seed = 0;
    note_frame(survey, defaults);
    while (survey->changed.count) {
        tw_diagram_list uncovered = {0};
        if (!find_uncovered(survey, &uncovered))
            return false;
        while (uncovered.count) {
            tw_setting setting = tw_cover_classes(survey->sources->description, &uncovered, &seed);
            if (!sample(survey, setting.values))
                return true;
        }
    }
    return true;
}
