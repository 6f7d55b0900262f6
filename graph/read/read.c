// Reads a description, and selects a setting of its options. The readers run in this order:
//
//     sources.c     loads the file and all that it uses
//     options.c     reads what is the same in every frame
//     settings.c    chooses settings of the options, with survey.c; for each of them, in frame.c,
//     compose.c     flattens uses, repeats and overrides into tables of declarations, with each
//                   `$name` replaced by parameters.c and each turn counted by repeat.c;
//     resource.c, shader.c and pass.c turn the declarations into a frame, which check.c checks.
#include "graph/read/read.h"

#include "graph/read/frame.h"
#include "graph/read/limits.h"
#include "graph/read/messages.h"
#include "graph/read/misspellings.h"
#include "graph/read/options.h"
#include "graph/read/settings.h"
#include "graph/read/sources.h"
#include "support/files.h"
#include "support/suggest.h"

#include <string.h>

static const tw_description *read_source(tw_arena *arena, tw_diagnostics *diagnostics,
                                         const tw_source *source, const tw_platform *platform,
                                         uint32_t most_frames) {
    uint32_t errors = diagnostics->errors, listed = diagnostics->list.count;
    tw_description *description = TW_NEW(arena, tw_description, 1);
    tw_description_files *sources = TW_NEW(arena, tw_description_files, 1);
    *description = (tw_description){source->path, platform, .read_frame = tw_read_one_frame,
                                    .read_context = sources};
    *sources = (tw_description_files){.reader = {arena, diagnostics}, .description = description};
    if (tw_load_sources(sources, source)) {
        tw_read_globals(sources);
        tw_check_added_globals(sources);
        tw_read_frames(sources, most_frames);
    }
    tw_diagnostics_sort(diagnostics, listed);
    return diagnostics->errors == errors ? description : NULL;
}

const tw_description *tw_description_read(tw_arena *arena, tw_diagnostics *diagnostics,
                                          const tw_source *source, const tw_platform *platform) {
    return read_source(arena, diagnostics, source, platform, TW_MAX_WHOLE_FRAMES);
}

const tw_description *tw_description_load(tw_arena *arena, tw_diagnostics *diagnostics,
                                          const char *path, const tw_platform *platform) {
    const tw_source *source = tw_load_source(arena, diagnostics, (tw_location){0}, path);
    return source ? tw_description_read(arena, diagnostics, source, platform) : NULL;
}

const tw_description *tw_description_sample(tw_arena *arena, tw_diagnostics *diagnostics,
                                            const char *path, const tw_platform *platform) {
    const tw_source *source = tw_load_source(arena, diagnostics, (tw_location){0}, path);
    return source ? read_source(arena, diagnostics, source, platform, TW_FEW_FRAMES) : NULL;
}

static bool apply_setting(const tw_reader *reader, const tw_description *description,
                          const char *text, uint32_t *setting) {
    size_t length = strcspn(text, "=");
    const char *name = tw_copy(reader->arena, text, length);
    const char *value = text[length] ? text + length + 1 : "";
    uint32_t index = tw_find_option(description, name);
    if (index == TW_NONE) {
        tw_suggestion nearest = {name};
        for (uint32_t i = 0; i < description->options.count; i++)
            tw_suggest(&nearest, description->options.items[i].name);
        tw_report_hint(reader->diagnostics, (tw_location){0},
                       tw_suggestion_hint(reader->arena, &nearest), TW_MESSAGE_UNKNOWN_OPTION,
                       name);
        return false;
    }
    const tw_option *option = &description->options.items[index];
    setting[index] = tw_find_option_value(option, value);
    if (setting[index] == TW_NONE)
        tw_report(reader->diagnostics, (tw_location){0}, TW_MESSAGE_BAD_SETTING, value, name,
                  tw_strings_join(reader->arena, option->values));
    return setting[index] != TW_NONE;
}

bool tw_description_select(const tw_description *description, tw_diagnostics *diagnostics,
                           tw_strings changes, tw_setting *setting) {
    tw_arena arena = {0};
    bool valid = true;
    *setting = (tw_setting){0};
    for (uint32_t i = 0; i < changes.count; i++)
        valid &= apply_setting(&(tw_reader){&arena, diagnostics}, description, changes.items[i],
                               setting->values);
    uint32_t broken = valid ? tw_broken_rule(description, setting->values) : TW_NONE;
    if (broken != TW_NONE)
        tw_report(diagnostics, (tw_location){0}, TW_MESSAGE_BROKEN_RULE,
                  tw_name_setting(&arena, description, setting->values, NULL),
                  description->rules.items[broken].text);
    tw_arena_free(&arena);
    return valid && broken == TW_NONE;
}
