#include "support/diagnostics.h"

#include <string.h>

// Longer lines, as in generated files, are not quoted.
#define MAX_EXCERPT 400
#define MAX_TEXT 4096

void tw_diagnostics_free(tw_diagnostics *diagnostics) {
    tw_arena_free(&diagnostics->arena);
    *diagnostics = (tw_diagnostics)TW_DIAGNOSTICS_INIT;
}

tw_diagnostics *tw_errors_only(tw_arena *arena, tw_diagnostics *parent) {
    tw_diagnostics *filter = TW_NEW(arena, tw_diagnostics, 1);
    *filter = (tw_diagnostics){.lock = TW_LOCK_INIT, .errors_to = parent};
    return filter;
}

static const char *copy_string(tw_arena *arena, const char *text) {
    return text ? tw_copy(arena, text, strlen(text)) : NULL;
}

const char *tw_text_from_line(const tw_source *source, uint32_t number) {
    const char *line = source && source->text && number ? source->text : "";
    for (; *line && number > 1; number--) {
        line += strcspn(line, "\r\n");
        line += *line == '\r';
        line += *line == '\n';
    }
    return line;
}

static const char *copy_line(tw_arena *arena, tw_location at) {
    const char *line = tw_text_from_line(at.source, at.line);
    size_t size = strcspn(line, "\r\n");
    if (!size || size > MAX_EXCERPT)
        return NULL;
    char *copy = tw_copy(arena, line, size);
    for (char *c = copy; *c; c++)
        if ((unsigned char)*c < ' ')
            *c = ' ';
    return copy;
}

static bool is_listed(const tw_diagnostics *diagnostics, const tw_diagnostic *item) {
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        const tw_diagnostic *old = &diagnostics->list.items[i];
        if (old->line == item->line && old->column == item->column &&
            !strcmp(old->text, item->text) &&
            !strcmp(old->path ? old->path : "", item->path ? item->path : ""))
            return true;
    }
    return false;
}

// A message quotes users' text, which may be of any length and must not drive the terminal.
TW_PRINTF(2, 0)
static void format_text(char text[MAX_TEXT], const char *format, va_list arguments) {
    if (vsnprintf(text, MAX_TEXT, format, arguments) >=
        MAX_TEXT) { // NOLINT(*-valist.Uninitialized)
        size_t end = MAX_TEXT - sizeof "...";
        while (end && (text[end] & 0xC0) == 0x80)
            end--;
        memcpy(text + end, "...", sizeof "...");
    }
    for (char *c = text; *c; c++)
        if ((unsigned char)*c < ' ' && *c != '\n')
            *c = ' ';
}

static bool is_full(const tw_diagnostics *diagnostics, tw_severity severity) {
    // Warnings take at most half of the list, so that they never crowd out an error.
    return diagnostics->list.count >= TW_MAX_DIAGNOSTICS / (severity == TW_ERROR ? 1 : 2);
}

// Copies `item`. One with no excerpt gets that of `at`.
static void insert(tw_diagnostics *diagnostics, const tw_diagnostic *item, tw_location at) {
    tw_acquire(&diagnostics->lock);
    tw_arena *arena = &diagnostics->arena;
    diagnostics->errors += item->severity == TW_ERROR;
    if (diagnostics->errors_to) {
        if (item->severity == TW_ERROR)
            insert(diagnostics->errors_to, item, at);
    } else if (is_full(diagnostics, item->severity)) {
        diagnostics->overflowed = true;
    } else if (!is_listed(diagnostics, item)) {
        tw_diagnostic *copy = TW_PUSH(arena, &diagnostics->list);
        *copy = *item;
        copy->id = copy_string(arena, item->id);
        copy->text = copy_string(arena, item->text);
        copy->hint = copy_string(arena, item->hint);
        copy->path = copy_string(arena, item->path);
        copy->excerpt = item->excerpt ? copy_string(arena, item->excerpt) : copy_line(arena, at);
    }
    tw_release(&diagnostics->lock);
}

TW_PRINTF(6, 0)
static void add(tw_diagnostics *diagnostics, tw_location at, const char *hint, tw_severity severity,
                const char *id, const char *format, va_list arguments) {
    char text[MAX_TEXT];
    format_text(text, format, arguments);
    const tw_diagnostic item = {.severity = severity,
                                .id = id,
                                .text = text,
                                .hint = hint,
                                .path = at.source ? at.source->path : NULL,
                                .line = at.line,
                                .column = at.column,
                                .length = at.length};
    insert(diagnostics, &item, at);
}

void tw_diagnostics_take(tw_diagnostics *diagnostics, const tw_diagnostics *other) {
    TW_EACH (const tw_diagnostic, item, other->list)
        insert(diagnostics, item, (tw_location){0});
    diagnostics->overflowed |= other->overflowed;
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

static bool comes_after(const tw_diagnostic *a, const tw_diagnostic *b) {
    return a->path && b->path && !strcmp(a->path, b->path) &&
           (a->line > b->line || (a->line == b->line && a->column > b->column));
}

void tw_diagnostics_sort(tw_diagnostics *diagnostics, uint32_t first) {
    tw_diagnostic *items = diagnostics->list.items;
    for (uint32_t i = first; i < diagnostics->list.count; i++) {
        tw_diagnostic moved = items[i];
        uint32_t place = first;
        while (place < i && !comes_after(&items[place], &moved))
            place++;
        memmove(&items[place + 1], &items[place], (i - place) * sizeof moved);
        items[place] = moved;
    }
}

void tw_diagnostics_add_context(tw_diagnostics *diagnostics, uint32_t first, const char *context) {
    for (uint32_t i = first; i < diagnostics->list.count; i++) {
        const char **hint = &diagnostics->list.items[i].hint;
        *hint = tw_format(&diagnostics->arena, "%s%s(%s)", *hint ? *hint : "", *hint ? " " : "",
                          context);
    }
}

const tw_diagnostic *tw_diagnostics_find(const tw_diagnostics *diagnostics, const char *id) {
    for (uint32_t i = 0; i < diagnostics->list.count; i++)
        if (!strcmp(diagnostics->list.items[i].id, id))
            return &diagnostics->list.items[i];
    return NULL;
}

bool tw_use_colour(FILE *stream) {
    tw_arena scratch = {0};
    const bool is_refused = tw_get_variable(&scratch, "NO_COLOR");
    tw_arena_free(&scratch);
    return !is_refused && tw_is_terminal(stream);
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

static bool differ_only_in_numbers(const char *a, const char *b) {
    static const char digits[] = "0123456789";
    for (;; a++, b++) {
        a += strspn(a, digits);
        b += strspn(b, digits);
        if (*a != *b || !*a)
            return *a == *b;
    }
}

// The turns of a repeat, and the settings of the options, earn one warning many times over.
static bool is_echo(const tw_diagnostic *a, const tw_diagnostic *b) {
    return a->severity != TW_ERROR && a->line && a->line == b->line && a->column == b->column &&
           a->severity == b->severity && !strcmp(a->id, b->id) &&
           !strcmp(a->path ? a->path : "", b->path ? b->path : "") &&
           differ_only_in_numbers(a->text, b->text);
}

void tw_diagnostics_print(const tw_diagnostics *diagnostics, FILE *stream) {
    bool colour = tw_use_colour(stream);
    const tw_diagnostic *items = diagnostics->list.items;
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        uint32_t earlier = 0, later = 0;
        for (uint32_t other = 0; other < diagnostics->list.count; other++) {
            if (other != i && is_echo(&items[i], &items[other]))
                ++*(other < i ? &earlier : &later);
        }
        if (earlier)
            continue;
        print_one(&items[i], colour, stream);
        if (later)
            fprintf(stream, "      | and %u more like it, with other numbers\n", later);
    }
    if (diagnostics->overflowed)
        fputs("tilewright: note: further messages are left out [too-many-messages]\n", stream);
}
