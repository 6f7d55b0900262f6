// It works both as a file on the fpath, and when it is sourced.
#include "tools/completion/offers.h"
#include "tools/completion/scripts.h"

#include <string.h>

static const char opening[] = "#compdef tilewright\n"
                              "# Written by `tilewright completion zsh`.\n"
                              "_tilewright() {\n"
                              "    local -a specs\n"
                              "    if ((CURRENT == 2)); then\n"
                              "        specs=(\n";

static const char middle[] =
    "        )\n"
    "        [[ $PREFIX != -* ]] || specs=('--help:lists the commands' '--version:the versions')\n"
    "        _describe command specs\n"
    "        return\n"
    "    fi\n"
    "    case $words[2] in\n";

static const char closing[] = "    esac\n"
                              "    shift words\n"
                              "    ((CURRENT--))\n"
                              "    _arguments -S : $specs '--help[shows the flags and examples]'\n"
                              "}\n"
                              "if [[ $funcstack[1] == _tilewright ]]; then\n"
                              "    _tilewright \"$@\"\n"
                              "else\n"
                              "    compdef _tilewright tilewright\n"
                              "fi\n";

// For the inside of single quotes, with a backslash before the characters that mean something to
// the completion function.
static const char *quoted(tw_arena *arena, const char *text, const char *special) {
    return tw_escaped(arena, tw_escaped(arena, text, special, "\\"), "'", "'\\'");
}

static void print_value(const tw_invocation *call, const char *value, FILE *stream) {
    tw_offer offer = tw_offer_for(call, value);
    const char *files = offer.paths == TW_OFFER_FOLDERS ? "_files -/" : "_files";
    fprintf(stream, ":%s:", strchr(value, '|') ? "choice" : quoted(call->arena, value, "\\:"));
    if (*offer.words && offer.paths)
        fprintf(stream, "_alternative \"names\\:name\\:(%s)\" \"files\\:file\\:%s\"", offer.words,
                files);
    else if (*offer.words)
        fprintf(stream, "(%s)", offer.words);
    else
        fputs(offer.paths ? files : " ", stream);
}

// `joint` says how a value may be joined to the name, as in --flag=value and -j4.
static void print_flag(const tw_invocation *call, const tw_flag *flag, const char *name,
                       const char *joint, FILE *stream) {
    fprintf(stream, "        '*%s%s[%s]", name, flag->value ? joint : "",
            quoted(call->arena, flag->help, "\\[]:"));
    if (flag->value)
        print_value(call, flag->value, stream);
    fputs("'\n", stream);
}

static void print_subcommand(const tw_invocation *call, const tw_subcommand *subcommand,
                             FILE *stream) {
    fprintf(stream, "    %s) specs=(\n", subcommand->name);
    for (const tw_flag *flag = subcommand->flags; flag->name; flag++) {
        print_flag(call, flag, flag->name, "=", stream);
        if (flag->alias)
            print_flag(call, flag, flag->alias, "+", stream);
    }
    if (subcommand->operand) {
        fputs("        '1", stream);
        print_value(call, subcommand->operand, stream);
        fputs("'\n", stream);
    }
    fputs("        ) ;;\n", stream);
}

void tw_print_zsh_completion(const tw_invocation *call, FILE *stream) {
    fputs(opening, stream);
    for (const tw_subcommand *const *each = call->subcommands; *each; each++)
        fprintf(stream, "            '%s:%s'\n", (*each)->name,
                quoted(call->arena, (*each)->summary, "\\"));
    fputs(middle, stream);
    for (const tw_subcommand *const *each = call->subcommands; *each; each++)
        print_subcommand(call, *each, stream);
    fputs(closing, stream);
}
