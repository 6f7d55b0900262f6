// What subcommands share: their flags as a table, from which parsing and --help both follow.
#ifndef TW_TOOLS_COMMON_COMMAND_H
#define TW_TOOLS_COMMON_COMMAND_H

#include "support/diagnostics.h"

typedef enum tw_exit { TW_EXIT_OK, TW_EXIT_FAILED, TW_EXIT_USAGE } tw_exit;

typedef struct tw_flag {
    const char *name;  // "--platform"
    const char *alias; // "-p", or NULL
    const char *value; // "PLATFORM"; "a|b|c" to allow only those, in any case; NULL for a switch
    const char *help;
    bool required;
} tw_flag;

typedef struct tw_invocation tw_invocation;

typedef struct tw_subcommand {
    const char *name, *summary;
    const char *operand;  // "FILE"; "[DIR]" if it may be left out; NULL if there is none
    const tw_flag *flags; // ended by a row of zeros
    const char *examples; // command lines, each ended by a newline
    tw_exit (*run)(tw_invocation *call);
} tw_subcommand;

// After `run`, the diagnostics are printed and the arena is freed.
struct tw_invocation {
    const tw_subcommand *subcommand;
    tw_arena *arena;
    tw_diagnostics *diagnostics;
    const char *operand;
    tw_strings *values;                      // for each flag
    const tw_subcommand *const *subcommands; // all of them, ended by NULL
};

// Fills in `operand` and `values`. False after a usage error.
bool tw_parse_arguments(tw_invocation *call, int count, char **arguments);
void tw_print_help(const tw_subcommand *subcommand, FILE *stream);

// A flag's last value ("" for a switch), or NULL if it wasn't given; and all of its values.
const char *tw_argument(const tw_invocation *call, const char *flag);
tw_strings tw_arguments(const tw_invocation *call, const char *flag);

// The index of the value in the flag's "a|b|c"; 0 if it wasn't given.
uint32_t tw_choice_argument(const tw_invocation *call, const char *flag);

// For a flag whose choices stand for the values of an enumeration. `LIST` is a macro of rows
// X(value, "word"), with the default first. TW_CHOICES gives the flag's "a|b|c", and TW_CHOSEN the
// value of the word that was given.
#define TW_CHOICES(LIST) (&LIST(TW_CHOICE_WORD)[1])
#define TW_CHOSEN(call, flag, LIST) \
    ((const uint32_t[]){LIST(TW_CHOICE_VALUE)}[tw_choice_argument(call, flag)])
#define TW_CHOICE_WORD(value, word) "|" word
#define TW_CHOICE_VALUE(value, word) value,

// These leave the result alone if the flag wasn't given, and are false after a usage error.
bool tw_number_argument(tw_invocation *call, const char *flag, uint32_t least, uint32_t most,
                        uint32_t *number);
bool tw_share_argument(tw_invocation *call, const char *flag, uint32_t most, uint32_t *number,
                       uint32_t *count); // as in 2/8
bool tw_extent_argument(tw_invocation *call, const char *flag, uint32_t extent[2]);
bool tw_parse_extent(tw_invocation *call, const char *flag, const char *text, uint32_t extent[2]);

// Reports bad usage and gives TW_EXIT_USAGE.
tw_exit tw_usage_error(tw_invocation *call, const char *format, ...) TW_PRINTF(2, 3);

// Writes to the file that --output names, atomically, or to standard output without it.
tw_exit tw_write_result(tw_invocation *call, const void *bytes, size_t size);

// Rows for the flags that several subcommands have.
#define TW_PLATFORM_FLAG \
    { "--platform", "-p", "PLATFORM", "a built-in profile, or a YAML file", true }
// clang-format off
#define TW_SCHEDULE_CHOICES(X)          \
    X(TW_SCHEDULE_BEST, "best")         \
    X(TW_SCHEDULE_DECLARED, "declared") \
    X(TW_SCHEDULE_NAIVE, "naive")
// clang-format on
#define TW_NO_REWRITES_FLAG \
    { "--no-rewrites", NULL, NULL, "plans the frame as it is written" }
#define TW_SCHEDULE_FLAG \
    { "--schedule", NULL, TW_CHOICES(TW_SCHEDULE_CHOICES), "how to order and merge passes" }
#define TW_EXTENT_FLAG \
    { "--extent", NULL, "WxH", "the output extent (default: the platform's)" }
#define TW_INCLUDE_FLAG \
    { "--include", "-I", "DIR", "a folder to search for shader includes; may be repeated" }

#endif
