#include "variants/source/glsl/parts/condition.h"

#include <stdlib.h>

#define MOST_DEPTH 128

typedef struct parser {
    tw_lexemes all;
    uint32_t next, depth;
    bool allows_names, failed;
} parser;

typedef enum operation {
    OR,
    AND,
    BIT_OR,
    BIT_XOR,
    BIT_AND,
    EQUAL,
    UNEQUAL,
    LESS,
    GREATER,
    AT_MOST,
    AT_LEAST,
    LEFT,
    RIGHT,
    PLUS,
    MINUS,
    TIMES,
    OVER,
    MODULO,
    OPERATIONS
} operation;

static const struct {
    const char *text;
    int precedence;
} operators[OPERATIONS] = {{"||", 1}, {"&&", 2}, {"|", 3}, {"^", 4},  {"&", 5},  {"==", 6},
                           {"!=", 6}, {"<", 7},  {">", 7}, {"<=", 7}, {">=", 7}, {"<<", 8},
                           {">>", 8}, {"+", 9},  {"-", 9}, {"*", 10}, {"/", 10}, {"%", 10}};

static int64_t apply(parser *parse, operation which, int64_t a, int64_t b) {
    const bool shifts = which == LEFT || which == RIGHT, divides = which == OVER || which == MODULO;
    parse->failed |= (shifts && (a < 0 || b < 0 || b > 31)) || (divides && !b);
    if (parse->failed)
        return 0;
    if (shifts)
        return which == LEFT ? a << b : a >> b;
    if (divides)
        return which == OVER ? a / b : a % b;
    const int64_t results[] = {a || b,  a && b, a | b,  a ^ b, a & b, a == b, a != b, (a < b),
                               (a > b), a <= b, a >= b, 0,     0,     a + b,  a - b,  a * b};
    return results[which];
}

static int64_t read_expression(parser *parse, int least);

static int64_t read_operand(parser *parse) {
    parse->failed |= parse->next == parse->all.count || parse->depth == MOST_DEPTH;
    if (parse->failed)
        return 0;
    const tw_lexeme *first = &parse->all.items[parse->next++];
    if (first->kind == TW_TOKEN_NUMBER) {
        char *end;
        const long long number = strtoll(first->text, &end, 0);
        parse->failed |= end != first->text + first->length || number > INT32_MAX;
        return parse->failed ? 0 : number;
    }
    if (!first->symbol || !strchr("(+-!~", first->symbol)) {
        parse->failed |= first->kind != TW_TOKEN_NAME || !parse->allows_names;
        return 0;
    }
    parse->depth++;
    const int64_t value = first->symbol == '(' ? read_expression(parse, 1) : read_operand(parse);
    parse->depth--;
    if (first->symbol == '(')
        parse->failed |=
            parse->next == parse->all.count || parse->all.items[parse->next++].symbol != ')';
    return first->symbol == '-'   ? -value
           : first->symbol == '!' ? !value
           : first->symbol == '~' ? ~value
                                  : value;
}

static int64_t read_expression(parser *parse, int least) {
    int64_t value = read_operand(parse);
    while (!parse->failed && parse->next < parse->all.count) {
        operation which = OR;
        while (which < OPERATIONS &&
               !tw_spells(&parse->all.items[parse->next], operators[which].text))
            which++;
        if (which == OPERATIONS || operators[which].precedence < least)
            break;
        parse->next++;
        value = apply(parse, which, value, read_expression(parse, operators[which].precedence + 1));
        parse->failed |= value > INT32_MAX || value < -INT32_MAX;
    }
    return parse->failed ? 0 : value;
}

bool tw_evaluate_condition(tw_lexemes condition, bool allows_names, bool *holds) {
    parser parse = {condition, .allows_names = allows_names};
    *holds = read_expression(&parse, 1);
    return !parse.failed && parse.next == condition.count;
}
