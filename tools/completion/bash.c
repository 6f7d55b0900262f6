// It needs only bash 4, and not the bash-completion package.
#include "tools/completion/offers.h"
#include "tools/completion/scripts.h"

static const char opening[] =
    "# Written by `tilewright completion bash`.\n"
    "_tilewright() {\n"
    "    local word=$2 before=$3 command=${COMP_WORDS[1]} flags='' words='' paths=''\n"
    "    # Bash cuts --flag=value into three words.\n"
    "    [[ $before != = ]] || before=${COMP_WORDS[COMP_CWORD - 2]}\n"
    "    ((COMP_CWORD > 1)) || command=''\n"
    "    case $command in\n";

static const char closing[] =
    "    esac\n"
    "    if [[ $word == -* ]]; then\n"
    "        words=$flags paths=''\n"
    "    elif [[ $before != -* && ($3 == = || ${COMP_WORDS[COMP_CWORD]} == =) ]]; then\n"
    "        words='' paths=''\n"
    "    fi\n"
    "    local each\n"
    "    COMPREPLY=()\n"
    "    for each in $words; do\n"
    "        [[ $each != \"$word\"* ]] || COMPREPLY+=(\"$each\")\n"
    "    done\n"
    "    if [[ -n $paths && ${#COMPREPLY[@]} == 0 ]]; then\n"
    "        compopt -o \"$paths\" # which leaves the quoting to readline\n"
    "    elif [[ -n $paths ]]; then\n"
    "        # Beside the built-in platforms, those in files.\n"
    "        while IFS= read -r each; do\n"
    "            COMPREPLY+=(\"$each\")\n"
    "            compopt -o filenames\n"
    "        done < <(compgen -f -X '!*.yaml' -- \"$word\")\n"
    "    fi\n"
    "}\n"
    "complete -F _tilewright tilewright\n";

static void print_offer(FILE *stream, tw_offer offer) {
    static const char *const paths[] = {
        [TW_OFFER_NO_PATHS] = "", [TW_OFFER_FILES] = "default", [TW_OFFER_FOLDERS] = "dirnames"};
    fprintf(stream, ") words='%s' paths='%s' ;;\n", offer.words, paths[offer.paths]);
}

static void print_subcommand(const tw_invocation *call, const tw_subcommand *subcommand,
                             FILE *stream) {
    fprintf(stream, "    %s)\n        flags='--help", subcommand->name);
    for (const tw_flag *flag = subcommand->flags; flag->name; flag++)
        fprintf(stream, " %s", flag->name);
    fputs("'\n        case $before in\n", stream);
    for (const tw_flag *flag = subcommand->flags; flag->name; flag++) {
        if (!flag->value)
            continue;
        fprintf(stream, "        %s%s%s", flag->name, flag->alias ? " | " : "",
                flag->alias ? flag->alias : "");
        print_offer(stream, tw_offer_for(call, flag->value));
    }
    fputs("        *", stream);
    print_offer(stream, tw_offer_for(call, subcommand->operand));
    fputs("        esac\n        ;;\n", stream);
}

void tw_print_bash_completion(const tw_invocation *call, FILE *stream) {
    fputs(opening, stream);
    fprintf(stream, "    '') flags='--help --version' words='%s' ;;\n",
            tw_offer_for(call, "COMMAND").words);
    for (const tw_subcommand *const *each = call->subcommands; *each; each++)
        print_subcommand(call, *each, stream);
    fputs(closing, stream);
}
