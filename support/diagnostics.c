#include "support/diagnostics.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Longer lines, as in generated files, are not quoted.
#define MAX_EXCERPT 400

void tw_diagnostics_free(tw_diagnostics *diagnostics) {
    tw_arena_free(&diagnostics->arena);
    *diagnostics = (tw_diagnostics)TW_DIAGNOSTICS_INIT;
}

static const char *copy_string(tw_arena *arena, const char *text) {
    return text ? tw_copy(arena, text, strlen(text)) : NULL;
}

static const char *copy_line(tw_arena *arena, tw_location at) {
    const char *line = at.source && at.line ? at.source->text : NULL;
    for (uint32_t number = 1; line && number < at.line; number++) {
        line = strchr(line, '\n');
        line = line ? line + 1 : NULL;
    }
    size_t size = line ? strcspn(line, "\r\n") : 0;
    if (!size || size > MAX_EXCERPT)
        return NULL;
    char *copy = tw_copy(arena, line, size);
    for (char *c = copy; *c; c++)
        if ((unsigned char)*c < ' ')
            *c = ' ';
    return copy;
}

static bool is_listed(const tw_diagnostics *diagnostics, tw_location at, const char *text) {
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        const tw_diagnostic *old = &diagnostics->list.items[i];
        if (old->line == at.line && old->column == at.column && !strcmp(old->text, text) &&
            !strcmp(old->path ? old->path : "", at.source ? at.source->path : ""))
            return true;
    }
    return false;
}

TW_PRINTF(6, 0)
static void add(tw_diagnostics *diagnostics, tw_location at, const char *hint, tw_severity severity,
                const char *id, const char *format, va_list arguments) {
    pthread_mutex_lock(&diagnostics->lock);
    tw_arena *arena = &diagnostics->arena;
    diagnostics->errors += severity == TW_ERROR;
    // Warnings take at most half of the list, so that they never crowd out an error.
    if (diagnostics->list.count >= TW_MAX_DIAGNOSTICS / (severity == TW_ERROR ? 1 : 2)) {
        diagnostics->overflowed = true;
    } else {
        const char *text = tw_format_list(arena, format, arguments);
        if (!is_listed(diagnostics, at, text))
            *TW_PUSH(arena, &diagnostics->list) = (tw_diagnostic){
                .severity = severity,
                .id = copy_string(arena, id),
                .text = text,
                .hint = copy_string(arena, hint),
                .path = copy_string(arena, at.source ? at.source->path : NULL),
                .excerpt = copy_line(arena, at),
                .line = at.line,
                .column = at.column,
                .length = at.length,
            };
    }
    pthread_mutex_unlock(&diagnostics->lock);
}

void tw_report(tw_diagnostics *diagnostics, tw_location at, tw_severity severity, const char *id,
               const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add(diagnostics, at, NULL, severity, id, format, arguments);
    va_end(arguments);
}

void tw_report_hint(tw_diagnostics *diagnostics, tw_location at, const char *hint,
                    tw_severity severity, const char *id, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add(diagnostics, at, hint, severity, id, format, arguments);
    va_end(arguments);
}

const tw_diagnostic *tw_diagnostics_find(const tw_diagnostics *diagnostics, const char *id) {
    for (uint32_t i = 0; i < diagnostics->list.count; i++)
        if (!strcmp(diagnostics->list.items[i].id, id))
            return &diagnostics->list.items[i];
    return NULL;
}

bool tw_use_colour(FILE *stream) {
    const char *refused = getenv("NO_COLOR");
    return isatty(fileno(stream)) && !(refused && *refused);
}

static void print_one(const tw_diagnostic *item, bool colour, FILE *stream) {
    static const char *const words[] = {"note", "warning", "error"};
    static const char *const colours[] = {"\033[1;36m", "\033[1;35m", "\033[1;31m"};
    uint32_t column = item->column ? item->column : 1;
    fputs(item->path ? item->path : "tilewright", stream);
    if (item->line)
        fprintf(stream, ":%u:%u", item->line, column);
    fprintf(stream, ": %s%s:%s %s [%s]\n", colour ? colours[item->severity] : "",
            words[item->severity], colour ? "\033[0m" : "", item->text, item->id);
    if (item->excerpt) {
        fprintf(stream, "%5u | %s\n      | %*s^", item->line, item->excerpt, (int)column - 1, "");
        for (size_t i = 1; i < item->length && column + i <= strlen(item->excerpt); i++)
            fputc('~', stream);
        fprintf(stream, "%s%s\n", item->hint ? " " : "", item->hint ? item->hint : "");
    } else if (item->hint) {
        fprintf(stream, "      | %s\n", item->hint);
    }
}

void tw_diagnostics_print(const tw_diagnostics *diagnostics, FILE *stream) {
    bool colour = tw_use_colour(stream);
    for (uint32_t i = 0; i < diagnostics->list.count; i++)
        print_one(&diagnostics->list.items[i], colour, stream);
    if (diagnostics->overflowed)
        fputs("tilewright: note: further messages are left out [too-many-messages]\n", stream);
}
