// The language of `when`, override keys and keyword rules: and or not implies == != < <= > >= ( )
#ifndef TW_SUPPORT_EXPRESSION_H
#define TW_SUPPORT_EXPRESSION_H

#include "support/diagnostics.h"

#define TW_MAX_EXPRESSION_DEPTH 64
#define TW_MAX_EXPRESSION_TERMS 8192

// Something that an expression can name: an option, a tag, a keyword.
typedef struct tw_variable {
    const char *name;
    tw_strings values; // as written: "true" and "false", numbers, or names
    // Optional: every value in its declared order, where some have been taken out of `values`. An
    // expression may still name those.
    tw_strings declared;
    bool open;     // it may be compared with any word, not only with its values
    bool any_case; // its name is a fixed word
    bool ordered;  // its declared values are stated to run from least to greatest
} tw_variable;

static inline tw_strings tw_declared_values(const tw_variable *variable) {
    return variable->declared.count ? variable->declared : variable->values;
}

typedef enum tw_operator {
    TW_CONSTANT,
    TW_TEST, // of one variable, as in `map` and `LIGHTS > 0`
    TW_NOT,
    TW_AND,
    TW_OR,
} tw_operator;

// Parsing lowers `implies` and comparisons to these five, so users never compare values.
typedef struct tw_expression {
    tw_operator op;
    bool constant;
    uint32_t variable;
    const bool *accepts;                      // TW_TEST: one for each of the variable's values
    const struct tw_expression *left, *right; // TW_NOT has only `left`
} tw_expression;

typedef enum tw_truth { TW_FALSE, TW_TRUE, TW_UNKNOWN } tw_truth;

// Whether a variable of this name could never be named: an operator, a number, true or false.
// A variable hides the other spellings of those, such as `on`.
bool tw_expression_reserves(const char *name);

// `at` is where `text` starts. NULL after an error.
const tw_expression *tw_expression_parse(tw_arena *arena, tw_diagnostics *diagnostics,
                                         tw_location at, const char *text,
                                         const tw_variable *variables, uint32_t variable_count);

// Whether the variable is in the expression, which may be NULL.
bool tw_expression_tests(const tw_expression *expression, uint32_t variable);

// `choices` has the index of each variable's value, or TW_NONE where it is still open.
tw_truth tw_expression_evaluate(const tw_expression *expression, const uint32_t *choices);

#endif
