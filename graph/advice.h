// The kinds of advice that `explain` gives, which a description can dismiss.
#ifndef TW_GRAPH_ADVICE_H
#define TW_GRAPH_ADVICE_H

#include <stdbool.h>
#include <stdint.h>

// X(NAME, id)
#define TW_ADVICE_KINDS(X)                          \
    X(TW_ADVICE_READ_WOULD_DO, "read-would-do")     \
    X(TW_ADVICE_READ_INSTEAD, "read-instead")       \
    X(TW_ADVICE_FEWER_TILE_BITS, "fewer-tile-bits") \
    X(TW_ADVICE_ALLOW_MERGE, "allow-merge")         \
    X(TW_ADVICE_NARROWER_FORMAT, "narrower-format") \
    X(TW_ADVICE_ALLOW_RESOLVE, "allow-resolve")     \
    X(TW_ADVICE_GO_ASYNC, "go-async")

#define TW_ADVICE_NAME(name, id) name,
typedef enum tw_advice_kind { TW_ADVICE_KINDS(TW_ADVICE_NAME) } tw_advice_kind;
#undef TW_ADVICE_NAME

// By kind; NULL ends them.
extern const char *const tw_advice_ids[];

// `dismissed` has a bit for each kind.
static inline bool tw_is_dismissed(uint32_t dismissed, tw_advice_kind kind) {
    return dismissed >> kind & 1;
}

#endif
