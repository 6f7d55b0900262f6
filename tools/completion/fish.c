#include "tools/completion/offers.h"
#include "tools/completion/scripts.h"

// Fish's own test for a subcommand takes any word for it, even the name of a folder.
static const char opening[] =
    "# Written by `tilewright completion fish`.\n"
    "function __tilewright_in\n"
    "    set -l words (commandline -opc)\n"
    "    test \"$words[2]\" = \"$argv[1]\"\n"
    "end\n"
    "complete -c tilewright -e\n"
    "complete -c tilewright -f\n"
    "complete -c tilewright -l help -d 'shows the flags and examples'\n"
    "complete -c tilewright -n __tilewright_in -l version -d 'the versions'\n";

static void print_offer(FILE *stream, tw_offer offer) {
    if (offer.paths == TW_OFFER_FOLDERS)
        fputs(" -a '(__fish_complete_directories (commandline -ct | string replace -r -- "
              "\"^--[a-z-]+=\" \"\"))'",
              stream);
    else if (*offer.words)
        fprintf(stream, " -a '%s'", offer.words);
    fputs(offer.paths == TW_OFFER_FILES ? " -F\n" : " -f\n", stream);
}

static void print_subcommand(const tw_invocation *call, const tw_subcommand *subcommand,
                             FILE *stream) {
    fprintf(stream, "\ncomplete -c tilewright -n __tilewright_in -a %s -d '%s'\n", subcommand->name,
            tw_escaped(call->arena, subcommand->summary, "\\'", "\\"));
    const char *start =
        tw_format(call->arena, "complete -c tilewright -n '__tilewright_in %s'", subcommand->name);
    if (subcommand->operand) {
        fputs(start, stream);
        print_offer(stream, tw_offer_for(call, subcommand->operand));
    }
    for (const tw_flag *flag = subcommand->flags; flag->name; flag++) {
        fprintf(stream, "%s -l %s", start, flag->name + 2);
        if (flag->alias)
            fprintf(stream, " -s %s", flag->alias + 1);
        fprintf(stream, " -d '%s'", tw_escaped(call->arena, flag->help, "\\'", "\\"));
        if (flag->value) {
            fputs(" -r", stream);
            print_offer(stream, tw_offer_for(call, flag->value));
        } else {
            fputc('\n', stream);
        }
    }
}

void tw_print_fish_completion(const tw_invocation *call, FILE *stream) {
    fputs(opening, stream);
    for (const tw_subcommand *const *each = call->subcommands; *each; each++)
        print_subcommand(call, *each, stream);
}
