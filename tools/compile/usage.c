// Reads usage files for the variant builder.
#include "pack/usage.h"
#include "support/any_case.h"

#include "pack/messages.h"
#include "support/files.h"
#include "support/names.h"
#include "support/text.h"
#include "tools/compile/usage.h"

#include <ctype.h>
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

// What a description has, over all settings of its options.
typedef struct matcher {
    tw_arena *arena;
    tw_names running, switched_off, recorded; // passes; the last are those that the file names
    tw_names drawn;                           // shaders that some pass lists
    tw_names pairs;                           // of a shader and a pass that lists it
    TW_LIST(tw_used_variant) listed;          // the same
} matcher;

static const char *pair_of(tw_arena *arena, const char *shader, const char *pass) {
    char *pair = tw_format(arena, "%s\n%s", shader, pass);
    for (char *at = pair; *at != '\n'; at++)
        *at = (char)tolower((unsigned char)*at);
    return pair;
}

static void survey(matcher *m, const tw_frame *frame) {
    for (uint32_t i = 0; i < frame->disabled.count; i++)
        tw_names_set(m->arena, &m->switched_off, frame->disabled.items[i].name, 0);
    TW_EACH (const tw_pass, pass, frame->passes) {
        tw_names_set(m->arena, &m->running, pass->name, 0);
        for (uint32_t i = 0; i < pass->shaders.count; i++) {
            const char *shader = frame->shaders.items[pass->shaders.items[i]].name;
            const char *pair = pair_of(m->arena, shader, pass->name);
            tw_names_set(m->arena, &m->drawn, shader, 0);
            if (tw_names_find(&m->pairs, pair) != TW_NONE)
                continue;
            tw_names_set(m->arena, &m->pairs, pair, m->listed.count);
            *TW_PUSH(m->arena, &m->listed) =
                (tw_used_variant){shader, pass->name, .stands_for_all = true};
        }
    }
}

// A pass that this platform switches off is no fault of a file that was recorded on another.
static bool is_stale(const matcher *m, const tw_used_variant *used) {
    return used->pass && tw_names_find(&m->drawn, used->shader) != TW_NONE &&
           tw_names_find(&m->pairs, pair_of(m->arena, used->shader, used->pass)) == TW_NONE &&
           (tw_names_find(&m->running, used->pass) != TW_NONE ||
            tw_names_find(&m->switched_off, used->pass) == TW_NONE);
}

// Any pass that the file never names may be the stale one under a new name.
static void spare_heirs(const matcher *m, tw_diagnostics *diagnostics, const tw_used_variant *stale,
                        tw_usage *usage) {
    tw_strings heirs = {0};
    for (uint32_t i = 0; i < m->listed.count; i++) {
        const tw_used_variant *listed = &m->listed.items[i];
        if (tw_compare_any_case(listed->shader, stale->shader) != 0 ||
            tw_names_find(&m->recorded, listed->pass) != TW_NONE)
            continue;
        *TW_PUSH(m->arena, &heirs) = tw_format(m->arena, "'%s'", listed->pass);
        *TW_PUSH(m->arena, &usage->variants) = *listed;
    }
    const char *hint = "its lines count for every pass until it is recorded again";
    if (heirs.count)
        hint = tw_format(
            m->arena,
            "until the file is corrected, it strips nothing in %s, as far as budgets allow",
            tw_strings_join(m->arena, heirs));
    tw_report_hint(diagnostics, stale->at, hint, TW_MESSAGE_STALE_PASS, stale->pass, stale->shader);
}

const tw_usage *tw_match_usage(tw_arena *arena, tw_diagnostics *diagnostics,
                               const tw_description *description, const tw_usage *usage) {
    matcher m = {arena, .drawn.any_case = true};
    for (uint32_t i = 0; i < description->frames.count; i++)
        survey(&m, &description->frames.items[i]);
    for (uint32_t i = 0; i < usage->variants.count; i++)
        if (usage->variants.items[i].pass)
            tw_names_set(arena, &m.recorded, usage->variants.items[i].pass, 0);
    tw_usage *matched = TW_NEW(arena, tw_usage, 1);
    matched->name = usage->name;
    tw_names reported = {0};
    for (uint32_t i = 0; i < usage->variants.count; i++) {
        tw_used_variant used = usage->variants.items[i];
        if (is_stale(&m, &used)) {
            const char *pair = pair_of(arena, used.shader, used.pass);
            if (tw_names_find(&reported, pair) == TW_NONE)
                spare_heirs(&m, diagnostics, &used, matched);
            tw_names_set(arena, &reported, pair, 0);
            used.pass = NULL;
        }
        *TW_PUSH(arena, &matched->variants) = used;
    }
    return matched;
}
