#include "variants/model/failure.h"

#include "support/text.h"

const tw_failure *tw_fail(tw_arena *arena, tw_location at, const char *hint, tw_severity severity,
                          const char *id, const char *format, ...) {
    (void)severity;
    va_list arguments;
    va_start(arguments, format);
    tw_failure failure = {at, id, tw_format_list(arena, format, arguments),
                          hint ? tw_format(arena, "%s", hint) : NULL};
    va_end(arguments);
    return tw_copy(arena, &failure, sizeof failure);
}

tw_failure *tw_copy_failure(tw_arena *arena, const tw_failure *failure) {
    if (!failure)
        return NULL;
    tw_failure copy = {failure->at, failure->id, tw_format(arena, "%s", failure->text),
                       failure->hint ? tw_format(arena, "%s", failure->hint) : NULL};
    return tw_copy(arena, &copy, sizeof copy);
}
