#include "tools/completion/offers.h"

#include "graph/platform.h"
#include "support/text.h"
#include "tools/drivers/gpus.h"
#include "tools/run/settings.h"

#include <string.h>

static void add_word(tw_text *words, const char *word, size_t length) {
    tw_append(words, "%s%.*s", words->size ? " " : "", (int)length, word);
}

static void add_name(tw_text *words, const char *name) {
    add_word(words, name, strlen(name));
}

static void add_choices(tw_text *words, const char *choices) {
    for (const char *at = choices; *(at += strspn(at, "|")); at += strcspn(at, "|"))
        add_word(words, at, strcspn(at, "|"));
}

// The names are those that --help shows.
static void add_words(const tw_invocation *call, const char *name, tw_text *words) {
    if (strchr(name, '|')) {
        add_choices(words, name);
    } else if (!strcmp(name, "GPU")) {
        add_choices(words, TW_ADRENO_GPUS(TW_GPU_CHOICE));
    } else if (!strcmp(name, "PLATFORM")) {
        tw_strings platforms = tw_platform_names(call->arena);
        for (uint32_t i = 0; i < platforms.count; i++)
            add_name(words, platforms.items[i]);
    } else if (!strcmp(name, "FORMAT")) {
        for (uint32_t i = 0; i < tw_format_count; i++)
            if (tw_suits_screen(&tw_formats[i]))
                add_name(words, tw_formats[i].name);
    } else if (!strcmp(name, "COMMAND")) {
        for (const tw_subcommand *const *each = call->subcommands; *each; each++)
            add_name(words, (*each)->name);
    }
}

static tw_offered_paths paths_for(const char *name) {
    static const char *const files[] = {"FILE", "IMAGE.png", "OLD_PACK",
                                        "PACK", "PLATFORM",  "SCENE"};
    for (size_t i = 0; i < TW_COUNT(files); i++)
        if (!strcmp(name, files[i]))
            return TW_OFFER_FILES;
    return strcmp(name, "DIR") ? TW_OFFER_NO_PATHS : TW_OFFER_FOLDERS;
}

tw_offer tw_offer_for(const tw_invocation *call, const char *value) {
    const char *name = value ? value : "";
    if (*name == '[')
        name = tw_copy(call->arena, name + 1, strlen(name) - 2);
    tw_text words = {call->arena};
    add_words(call, name, &words);
    return (tw_offer){tw_text_string(&words), paths_for(name)};
}

const char *tw_escaped(tw_arena *arena, const char *text, const char *special, const char *escape) {
    tw_text escaped = {arena};
    for (const char *at = text; *at; at++)
        tw_append(&escaped, "%s%c", strchr(special, *at) ? escape : "", *at);
    return tw_text_string(&escaped);
}
