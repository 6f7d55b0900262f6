#include "tools/common/command.h"

#include "support/any_case.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/suggest.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define MAX_EXTENT 32768
#define HELP_WIDTH 100
#define HELP_COLUMN 28

tw_exit tw_usage_error(tw_invocation *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = tw_format_list(call->arena, format, arguments);
    va_end(arguments);
    const char *hint = tw_format(call->arena, "see 'tilewright %s --help'", call->subcommand->name);
    tw_report_hint(call->diagnostics, (tw_location){0}, hint, TW_ERROR, "usage", "%s", text);
    return TW_EXIT_USAGE;
}

static uint32_t find_choice(const char *choices, const char *value) {
    for (uint32_t index = 0; *choices; index++) {
        size_t length = strcspn(choices, "|");
        if (length == strlen(value) && !tw_compare_start_any_case(choices, value, length))
            return index;
        choices += length + (choices[length] == '|');
    }
    return TW_NONE;
}

// The flag that `argument` starts with. `value` is what it carries, as in --flag=value and -j4.
static const tw_flag *match_flag(const tw_flag *flags, const char *argument, const char **value) {
    size_t length = strcspn(argument, "=");
    for (const tw_flag *flag = flags; flag->name; flag++) {
        if (length == strlen(flag->name) && !strncmp(argument, flag->name, length)) {
            *value = argument[length] ? argument + length + 1 : NULL;
            return flag;
        }
        if (flag->alias && !strncmp(argument, flag->alias, 2)) {
            *value = argument[2] ? argument + 2 : NULL;
            return flag;
        }
    }
    return NULL;
}

static void report_unknown_flag(tw_invocation *call, const char *argument) {
    tw_suggestion nearest = {argument};
    for (const tw_flag *flag = call->subcommand->flags; flag->name; flag++)
        tw_suggest(&nearest, flag->name);
    const char *hint = tw_suggestion_hint(call->arena, &nearest);
    tw_usage_error(call, "unknown flag '%s'%s%s", argument, hint ? "; " : "", hint ? hint : "");
}

// Takes one flag and its value, and gives how many arguments that was.
static int take_flag(tw_invocation *call, int count, char **arguments) {
    const char *value = NULL;
    const tw_flag *flag = match_flag(call->subcommand->flags, arguments[0], &value);
    if (!flag) {
        report_unknown_flag(call, arguments[0]);
        return count;
    }
    int taken = 1;
    if (flag->value && !value && count > 1)
        value = arguments[taken++];
    if (!flag->value && value)
        tw_usage_error(call, "%s takes no value", flag->name);
    else if (flag->value && (!value || !*value))
        tw_usage_error(call, "%s needs a value: %s", flag->name, flag->value);
    else if (value && strchr(flag->value, '|') && find_choice(flag->value, value) == TW_NONE)
        tw_usage_error(call, "%s takes %s, not '%s'", flag->name, flag->value, value);
    // A command's arguments are its own program's to read.
    if (value && flag->value && !strstr(flag->value, "COMMAND"))
        value = tw_path_from_user(call->arena, value);
    *TW_PUSH(call->arena, &call->values[flag - call->subcommand->flags]) = value ? value : "";
    return taken;
}

bool tw_parse_arguments(tw_invocation *call, int count, char **arguments) {
    const tw_subcommand *subcommand = call->subcommand;
    size_t flag_count = 0;
    while (subcommand->flags[flag_count].name)
        flag_count++;
    call->values = TW_NEW(call->arena, tw_strings, flag_count);

    bool flags_ended = false;
    for (int i = 0; i < count;) {
        if (!flags_ended && !strcmp(arguments[i], "--")) {
            flags_ended = true;
            i++;
        } else if (!flags_ended && arguments[i][0] == '-') {
            i += take_flag(call, count - i, arguments + i);
        } else if (subcommand->operand && !call->operand) {
            call->operand = tw_path_from_user(call->arena, arguments[i++]);
        } else {
            tw_usage_error(call, "unexpected argument '%s'", arguments[i++]);
        }
    }
    if (call->diagnostics->errors)
        return false;
    if (subcommand->operand && subcommand->operand[0] != '[' && !call->operand)
        tw_usage_error(call, "%s is missing", subcommand->operand);
    for (size_t i = 0; i < flag_count; i++) {
        const tw_flag *flag = &subcommand->flags[i];
        if (flag->required && !call->values[i].count)
            tw_usage_error(call, "%s %s is missing", flag->alias ? flag->alias : flag->name,
                           flag->value);
    }
    return !call->diagnostics->errors;
}

// A long list of choices goes on in the lines below. Gives the column after it.
static int print_value(FILE *stream, const char *value, int indent) {
    int column = indent;
    for (int length; *value; value += length) {
        length = (int)strcspn(value, "|") + (strchr(value, '|') != NULL);
        if (column + length > HELP_WIDTH)
            column = fprintf(stream, "\n%*s", indent, "") - 1;
        column += fprintf(stream, "%.*s", length, value);
    }
    return column;
}

void tw_print_help(const tw_subcommand *subcommand, FILE *stream) {
    fprintf(stream, "Usage: tilewright %s", subcommand->name);
    if (subcommand->operand)
        fprintf(stream, " %s", subcommand->operand);
    for (const tw_flag *flag = subcommand->flags; flag->name; flag++)
        if (flag->required) // a long list of choices is left for the flag's own line
            fprintf(stream, " %s %s", flag->alias ? flag->alias : flag->name,
                    strlen(flag->value) < HELP_COLUMN ? flag->value : "NAME");
    fprintf(stream, "%s\n%s\n\n", subcommand->flags->name ? " [FLAG]..." : "", subcommand->summary);
    for (const tw_flag *flag = subcommand->flags; flag->name; flag++) {
        int width = fprintf(stream, "  %s%s %s ", flag->alias ? flag->alias : "  ",
                            flag->alias ? "," : " ", flag->name);
        width = print_value(stream, flag->value ? flag->value : "", width);
        if (width >= HELP_COLUMN) {
            fputc('\n', stream);
            width = 0;
        }
        fprintf(stream, "%*s%s\n", HELP_COLUMN - width, "", flag->help);
    }
    fprintf(stream, "%sExamples:\n", subcommand->flags->name ? "\n" : "");
    for (const char *line = subcommand->examples; *line; line = strchr(line, '\n') + 1)
        fprintf(stream, "  %.*s\n", (int)strcspn(line, "\n"), line);
}

static size_t flag_index(const tw_invocation *call, const char *name) {
    for (size_t index = 0;; index++) {
        const tw_flag *flag = &call->subcommand->flags[index];
        assert(flag->name);
        if (!strcmp(flag->name, name))
            return index;
    }
}

tw_strings tw_arguments(const tw_invocation *call, const char *flag) {
    return call->values[flag_index(call, flag)];
}

const char *tw_argument(const tw_invocation *call, const char *flag) {
    tw_strings values = tw_arguments(call, flag);
    return values.count ? values.items[values.count - 1] : NULL;
}

uint32_t tw_choice_argument(const tw_invocation *call, const char *flag) {
    const char *value = tw_argument(call, flag);
    return value ? find_choice(call->subcommand->flags[flag_index(call, flag)].value, value) : 0;
}

// The text after a number in the range, or NULL.
static const char *take_number(const char *text, uint32_t least, uint32_t most, uint32_t *number) {
    char *end;
    unsigned long long value = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || value < least || value > most)
        return NULL;
    *number = (uint32_t)value;
    return end;
}

bool tw_number_argument(tw_invocation *call, const char *flag, uint32_t least, uint32_t most,
                        uint32_t *number) {
    const char *text = tw_argument(call, flag);
    const char *rest = text ? take_number(text, least, most, number) : "";
    if (!rest || *rest)
        tw_usage_error(call, "%s takes a number from %u to %u, not '%s'", flag, least, most, text);
    return rest && !*rest;
}

bool tw_share_argument(tw_invocation *call, const char *flag, uint32_t most, uint32_t *number,
                       uint32_t *count) {
    const char *text = tw_argument(call, flag);
    if (!text)
        return true;
    const char *rest = take_number(text, 1, most, number);
    rest = rest && *rest == '/' ? take_number(rest + 1, *number, most, count) : NULL;
    if (!rest || *rest)
        tw_usage_error(call, "%s takes K/N, with K from 1 to N and N up to %u, not '%s'", flag,
                       most, text);
    return rest && !*rest;
}

bool tw_extent_argument(tw_invocation *call, const char *flag, uint32_t extent[2]) {
    const char *text = tw_argument(call, flag);
    return !text || tw_parse_extent(call, flag, text, extent);
}

bool tw_parse_extent(tw_invocation *call, const char *flag, const char *text, uint32_t extent[2]) {
    const char *rest = take_number(text, 1, MAX_EXTENT, &extent[0]);
    rest = rest && tolower((unsigned char)*rest) == 'x'
               ? take_number(rest + 1, 1, MAX_EXTENT, &extent[1])
               : NULL;
    if (!rest || *rest)
        tw_usage_error(call, "%s takes WxH, each from 1 to %u, not '%s'", flag, MAX_EXTENT, text);
    return rest && !*rest;
}

tw_exit tw_write_result(tw_invocation *call, const void *bytes, size_t size) {
    const char *path = tw_argument(call, "--output");
    if (path)
        return tw_write_file(call->diagnostics, path, bytes, size) ? TW_EXIT_OK : TW_EXIT_FAILED;
    fwrite(bytes, 1, size, stdout);
    return TW_EXIT_OK;
}
