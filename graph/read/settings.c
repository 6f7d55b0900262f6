#include "graph/read/settings.h"

#include "graph/read/frame.h"
#include "graph/read/limits.h"
#include "graph/read/messages.h"
#include "graph/read/reversed_depth.h"
#include "graph/read/survey.h"

#define MAX_FAULTY_FRAMES 32

// The settings that give the same frame as the builder's.
static tw_diagram class_of(const tw_frame_builder *builder) {
    tw_diagrams *all = builder->sources->description->diagrams;
    tw_diagram same = TW_ALWAYS;
    TW_EACH (const tw_question, question, builder->questions)
        same = (tw_diagram_at(all, question->condition, builder->frame->values)
                    ? tw_both
                    : tw_without)(all, same, question->condition);
    return same;
}

// The first one, if settings are counted with the first option changing fastest.
static bool find_first(const tw_description *description, tw_diagram settings, const bool *named,
                       tw_setting *first) {
    tw_diagrams *all = description->diagrams;
    settings = tw_within_rules(description, settings);
    for (uint32_t option = description->options.count; option--;) {
        tw_diagram narrowed = named[option] ? TW_NEVER : settings;
        for (uint32_t value = 0; !narrowed && value < all->value_counts[option]; value++) {
            bool accepts[TW_MAX_VALUES] = {0};
            accepts[value] = true;
            narrowed = tw_both(all, settings, tw_test_variable(all, option, accepts));
        }
        settings = narrowed;
    }
    *first = (tw_setting){0};
    return tw_move_setting(description, settings, first);
}

// A fault alone doesn't stop it, since other settings may have others.
static void read_every_frame(const tw_survey_of_settings *survey, tw_diagram defaults) {
    tw_description_files *sources = survey->sources;
    tw_description *description = sources->description;
    const tw_reader *reader = &sources->reader;
    tw_diagrams *all = description->diagrams;
    bool named[TW_MAX_OPTIONS] = {0};
    TW_EACH (const tw_diagram, question, survey->questions)
        tw_mark_variables(all, *question, named);
    tw_setting setting = {0};
    description->frames.items->setting =
        tw_name_setting(reader->arena, description, setting.values, named);
    description->frame_of_setting = defaults;
    tw_diagram rest = tw_without(all, TW_ALWAYS, defaults);
    uint32_t faulty = 0;
    for (bool stopped = false; !stopped && find_first(description, rest, named, &setting);) {
        uint32_t errors = reader->diagnostics->errors, listed = reader->diagnostics->list.count;
        tw_frame_builder builder = tw_build_frame(sources, *reader, setting.values);
        tw_frame *frame = builder.frame;
        frame->setting = tw_name_setting(reader->arena, description, setting.values, named);
        tw_diagnostics_add_context(reader->diagnostics, listed,
                                   tw_format(&builder.scratch, "with %s", frame->setting));
        *TW_PUSH(reader->arena, &description->frames) = *frame;
        tw_diagram class = class_of(&builder);
        description->frame_of_setting =
            tw_choose(all, class, description->frames.count, description->frame_of_setting);
        rest = tw_without(all, rest, class);
        faulty += reader->diagnostics->errors > errors;
        stopped = builder.stopped || faulty == MAX_FAULTY_FRAMES;
        tw_arena_free(&builder.scratch);
    }
}

static bool has_error(void *context, const uint32_t *setting) {
    tw_arena scratch = {0};
    tw_diagnostics unheard = TW_DIAGNOSTICS_INIT;
    bool fails = !tw_read_one_frame(context, &scratch, &unheard, setting);
    tw_diagnostics_free(&unheard);
    tw_arena_free(&scratch);
    return fails;
}

// Frames that drew a message are read again aloud, in the plainest setting that has the error.
static void keep_samples(tw_survey_of_settings *survey) {
    tw_description_files *sources = survey->sources;
    tw_description *description = sources->description;
    if (sources->nodes > TW_MAX_TOTAL_NODES) {
        tw_report(sources->reader.diagnostics, description->frames.items->at, TW_MESSAGE_OVER_LIMIT,
                  TW_MAX_TOTAL_NODES, TW_ALL_VALUES);
        return;
    }
    TW_EACH (const uint32_t, index, survey->remarked) {
        tw_arena scratch = {0};
        tw_setting setting = tw_setting_of(description, survey->frames.items[*index]->values);
        if (has_error(sources, setting.values))
            tw_simplify_setting(description, &setting, has_error, sources);
        tw_read_one_frame(sources, &scratch, sources->reader.diagnostics, setting.values);
        tw_arena_free(&scratch);
    }
    for (uint32_t i = 1; i < survey->frames.count; i++)
        *TW_PUSH(sources->reader.arena, &description->frames) = *survey->frames.items[i];
    tw_arena_adopt(sources->reader.arena, &survey->frames_arena);
}

static void read_other_frames(tw_survey_of_settings *survey, const tw_frame_builder *defaults,
                              uint32_t most) {
    tw_description_files *sources = survey->sources;
    tw_description *description = sources->description;
    size_t nodes = sources->nodes;
    if (!tw_survey_settings(survey, defaults))
        return;
    uint32_t count =
        tw_split_settings(&survey->scratch, description, survey->questions, TW_MAX_WHOLE_FRAMES)
            .count;
    uint32_t passes = count * survey->most_passes;
    bool has_no_choice = count <= TW_FEW_FRAMES || survey->most_passes > TW_MAX_PASSES_IN_PIECES;
    description->in_pieces =
        !count || passes > (has_no_choice ? TW_MAX_PASSES_IN_FEW_FRAMES : TW_MAX_WHOLE_PASSES);
    if (description->in_pieces || count > most || sources->nodes > TW_MAX_TOTAL_NODES) {
        keep_samples(survey);
        return;
    }
    sources->nodes = nodes;
    read_every_frame(survey, class_of(defaults));
}

void tw_read_frames(tw_description_files *sources, uint32_t most) {
    tw_description *description = sources->description;
    tw_diagnostics *diagnostics = sources->reader.diagnostics;
    uint32_t errors = diagnostics->errors;
    tw_frame_builder defaults = tw_build_frame(sources, sources->reader, (tw_setting){0}.values);
    *TW_PUSH(sources->reader.arena, &description->frames) = *defaults.frame;
    tw_survey_of_settings survey = {sources};
    if (!defaults.stopped)
        read_other_frames(&survey, &defaults, most);
    if (!description->diagrams->fuel)
        tw_report_too_many_forms(diagnostics, description, defaults.frame->at, "",
                                 survey.questions);
    tw_arena_free(&survey.scratch);
    tw_arena_free(&survey.frames_arena);
    tw_arena_free(&defaults.scratch);
    if (diagnostics->errors > errors)
        return;
    TW_EACH (const tw_frame, frame, description->frames)
        tw_note_reversed_depth(sources, frame);
    TW_EACH (tw_frame, frame, description->frames)
        tw_follow_reversed_depth(sources, frame);
}
