#include "tools/help/man_page.h"

static const char opening[] =
    ".TH TILEWRIGHT 1 \"\" \"Tilewright " TW_VERSION "\"\n"
    ".nh\n"
    ".ad l\n"
    ".SH NAME\n"
    "tilewright \\- compile a frame's render graph and shaders for Vulkan\n"
    ".SH SYNOPSIS\n"
    "\\fBtilewright\\fR \\fICOMMAND\\fR [\\fIARGUMENT\\fR]...\n"
    ".br\n"
    "\\fBtilewright \\-\\-help\\fR | \\fB\\-\\-version\\fR\n"
    ".SH DESCRIPTION\n"
    "A YAML file describes a frame's images and passes.\n"
    "For one platform, \\fBtilewright\\fR decides which passes share a render pass,\n"
    "what is loaded and stored, and which shader variants to keep.\n"
    "It writes the result as a \\fIpack\\fR, which a small runtime library records.\n"
    "\\fBtilewright init\\fR writes a project to start from.\n"
    ".SH COMMANDS\n";

static const char closing[] =
    ".SH EXIT STATUS\n"
    ".TP\n0\nSuccess.\n"
    ".TP\n1\nBad input, or a failed check.\n"
    ".TP\n2\nBad usage.\n"
    ".TP\n3\n\\fBaudit\\fR could not audit.\n"
    ".SH ENVIRONMENT\n"
    ".TP\n.B NO_COLOR\nTurns off the colours of diagnostics.\n"
    ".TP\n.B TILEWRIGHT_DEVICE\nThe default of \\fB\\-\\-device\\fR.\n"
    ".TP\n.B TILEWRIGHT_DRIVERS\n"
    "The folder of the phones' drivers, which \\fBtilewright\\-drivers\\fR downloads.\n"
    ".TP\n.B XDG_CACHE_HOME\n"
    "The shader cache is its folder \\fItilewright\\fR. The default is \\fI\\(ti/.cache\\fR.\n"
    ".SH SEE ALSO\n"
    "The manual and the examples are in \\fIshare/doc/tilewright\\fR under the installed prefix,\n"
    "such as \\fI/usr\\fR. Start at \\fIdocs/tutorial.md\\fR.\n";

// Characters are spelt so that they can be copied into a shell. `Code` becomes bold.
static void print_text(FILE *stream, const char *text) {
    bool is_code = false;
    for (const char *at = text; *at; at++) {
        if (*at == '.' && (at == text || at[-1] == '\n'))
            fputs("\\&", stream); // or it would start a request
        is_code ^= *at == '`';
        const char *spelling = *at == '`'    ? (is_code ? "\\fB" : "\\fP")
                               : *at == '\\' ? "\\e"
                               : *at == '-'  ? "\\-"
                               : *at == '\'' ? "\\(aq"
                               : *at == '~'  ? "\\(ti"
                               : *at == '|'  ? "|\\:" // a long list of choices may break here
                                             : NULL;
        if (spelling)
            fputs(spelling, stream);
        else
            fputc(*at, stream);
    }
}

// `font` is B for bold or I for italic.
static void print_word(FILE *stream, const char *before, char font, const char *word) {
    fprintf(stream, "%s\\f%c", before, font);
    print_text(stream, word);
    fputs("\\fR", stream);
}

static void print_flag(FILE *stream, const tw_flag *flag) {
    fputs(".TP\n", stream);
    if (flag->alias)
        print_word(stream, "", 'B', flag->alias);
    print_word(stream, flag->alias ? ", " : "", 'B', flag->name);
    if (flag->value)
        print_word(stream, " ", 'I', flag->value);
    fputc('\n', stream);
    print_text(stream, flag->help);
    fputs(flag->required ? " (required)\n" : "\n", stream);
}

static void print_subcommand(FILE *stream, const tw_subcommand *subcommand) {
    fprintf(stream, ".SS tilewright %s", subcommand->name);
    if (subcommand->operand)
        print_word(stream, " ", 'I', subcommand->operand);
    fputc('\n', stream);
    print_text(stream, subcommand->summary);
    fputc('\n', stream);
    for (const tw_flag *flag = subcommand->flags; flag->name; flag++)
        print_flag(stream, flag);
    fputs(".PP\nExamples:\n.RS 2\n.nf\n", stream);
    print_text(stream, subcommand->examples);
    fputs(".fi\n.RE\n", stream);
}

void tw_print_man_page(const tw_subcommand *const *subcommands, FILE *stream) {
    fputs(opening, stream);
    for (const tw_subcommand *const *each = subcommands; *each; each++)
        print_subcommand(stream, *each);
    fputs(closing, stream);
}
