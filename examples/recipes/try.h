#ifndef RECIPES_TRY_H
#define RECIPES_TRY_H

#include <tilewright/tilewright.h>

// Returns a failure to the caller. The pack's message callback has been told its cause.
#define TRY(call)                    \
    do {                             \
        tw_result failure = (call);  \
        if (failure != TW_RESULT_OK) \
            return failure;          \
    } while (0)

#endif
