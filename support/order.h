// Whether a list of names, such as an option's values, runs from least to greatest. A plain list
// starts with its default, so it may well run the other way.
#ifndef TW_SUPPORT_ORDER_H
#define TW_SUPPORT_ORDER_H

#include "support/expression.h"

typedef enum tw_order {
    TW_ORDER_RISES, // as stated, or by the usual meaning of every name
    TW_ORDER_UNSURE,
    TW_ORDER_WRONG, // some name usually means less than one before it
} tw_order;

tw_order tw_order_of(const tw_variable *variable);

// For `<` and the like on a variable's names. False after an error.
bool tw_check_order(tw_arena *arena, tw_diagnostics *diagnostics, tw_location at,
                    const tw_variable *variable);

#endif
