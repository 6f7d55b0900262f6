// The arithmetic of `$(...)`: numbers, names, + - * / % ^ and parentheses.

#include "graph/read/arithmetic.h"

#include "graph/values.h"
#include "support/expression.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct calculator {
    const char *cursor, *fault;
    tw_lookup *lookup;
    void *context;
    uint32_t depth;
} calculator;

static bool accept(calculator *c, char symbol) {
    c->cursor += strspn(c->cursor, " ");
    bool found = !c->fault && *c->cursor == symbol;
    c->cursor += found;
    return found;
}

static double fail(calculator *c, const char *fault) {
    if (!c->fault)
        c->fault = fault;
    return 0;
}

static double sum(calculator *c);

static double atom(calculator *c) {
    double value = 0;
    if (accept(c, '(')) {
        value = sum(c);
        return accept(c, ')') ? value : fail(c, "expected an operator or ')'");
    }
    if (isdigit((unsigned char)*c->cursor)) {
        char *end = NULL;
        value = strtod(c->cursor, &end);
        c->cursor = end;
        return value;
    }
    accept(c, '$');
    char name[TW_MAX_NAME_LENGTH + 1] = "";
    size_t length = tw_identifier_length(c->cursor);
    if (!length || length > TW_MAX_NAME_LENGTH)
        return fail(c, "expected a number or a name");
    memcpy(name, c->cursor, length);
    c->cursor += length;
    return c->lookup(c->context, name, &value) ? value : fail(c, "a name in it is not a number");
}

static double power(calculator *c) {
    if (++c->depth > TW_MAX_EXPRESSION_DEPTH)
        return fail(c, "it is nested too deeply");
    double value = accept(c, '-') ? -power(c) : atom(c);
    if (accept(c, '^'))
        value = pow(value, power(c));
    c->depth--;
    return value;
}

static double product(calculator *c) {
    for (double value = power(c);;) {
        if (accept(c, '*'))
            value *= power(c);
        else if (accept(c, '/'))
            value /= power(c);
        else if (accept(c, '%'))
            value = fmod(value, power(c));
        else
            return value;
    }
}

static double sum(calculator *c) {
    for (double value = product(c);;) {
        if (accept(c, '+'))
            value += product(c);
        else if (accept(c, '-'))
            value -= product(c);
        else
            return value;
    }
}

const char *tw_calculate(const char **text, tw_lookup *lookup, void *context, double *result) {
    calculator c = {.cursor = *text, .lookup = lookup, .context = context};
    *result = atom(&c);
    *text = c.cursor;
    if (!(fabs(*result) < INFINITY))
        fail(&c, "it divides by zero, or is too large");
    return c.fault;
}
