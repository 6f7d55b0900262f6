// Reads usage files for the variant builder.
#include "pack/usage.h"

#include "pack/messages.h"
#include "pack/writer.h"
#include "support/files.h"
#include "support/text.h"

#include <string.h>

static const char *copy_string(tw_arena *arena, const char *text) {
    return tw_copy(arena, text, strlen(text));
}

static bool read_usage(tw_arena *arena, tw_diagnostics *diagnostics, const tw_source *source,
                       tw_usage *usage) {
    tw_usage_reader reader = {source->text, source->size};
    tw_used_variant *variant = NULL;
    for (tw_usage_item item; (item = tw_usage_next(&reader)) != TW_USAGE_END;) {
        tw_location at = {source, reader.line, reader.column, (uint32_t)strlen(reader.name)};
        if (item == TW_USAGE_ERROR) {
            tw_report(diagnostics, at, TW_MESSAGE_BAD_USAGE_FILE, reader.error);
            return false;
        }
        const char *name = copy_string(arena, reader.name),
                   *value = copy_string(arena, reader.value);
        if (item == TW_USAGE_VARIANT) {
            variant = TW_PUSH(arena, &usage->variants);
            *variant = (tw_used_variant){
                .shader = name, .pass = strcmp(value, "-") ? value : NULL, .at = at};
        } else if (variant) {
            *TW_PUSH(arena, &variant->keywords) = (tw_define){name, value, at};
        }
    }
    // An empty file is more likely a recording that failed than a game with no shaders.
    if (!reader.has_header)
        tw_report(diagnostics, (tw_location){source}, TW_MESSAGE_BAD_USAGE_FILE,
                  "the usage file is empty");
    return reader.has_header;
}

const tw_usage *tw_usage_load(tw_arena *arena, tw_diagnostics *diagnostics, tw_strings paths) {
    tw_usage *usage = TW_NEW(arena, tw_usage, 1);
    tw_text names = {arena};
    bool whole = true;
    for (uint32_t i = 0; i < paths.count; i++) {
        const char *slash = strrchr(paths.items[i], '/');
        tw_append(&names, "%s%s", i ? ", " : "", slash ? slash + 1 : paths.items[i]);
        const tw_source *source =
            tw_load_source(arena, diagnostics, (tw_location){0}, paths.items[i]);
        whole &= source && read_usage(arena, diagnostics, source, usage);
    }
    usage->name = tw_text_string(&names);
    return whole ? usage : NULL;
}
