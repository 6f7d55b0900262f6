#include "support/order.h"

#include "support/any_case.h"
#include "support/messages.h"
#include "support/names.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// Words for amounts, from least to greatest, without '_' and '-'. Those of one row have no order.
static const char *const amounts[] = {
    " off none no false never disabled ",
    " lowest min minimum minimal potato worst fastest smallest ",
    " verylow ultralow tiny ",
    " low lo less few small fast cheap simple basic lite coarse short weak quarter performance ",
    " medium med mid middle moderate normal standard balanced half ",
    " high hi more many large big good fine fancy long strong full quality ",
    " veryhigh higher better huge ",
    " ultra ultrahigh epic extreme cinematic insane best highest largest max maximum ",
};

// Ranks of one family can be compared. The least of all, as `off`, belongs to every family.
typedef struct rank {
    char family[32]; // "" if the name says nothing
    double amount;
    bool least;
} rank;

static rank rank_of(const char *name) {
    rank result = {0};
    char word[sizeof result.family] = " ";
    size_t length = 1;
    if (strlen(name) + 3 > sizeof word)
        return result;
    // Names such as "x4" and "720p" compare with those that differ only in the number.
    const char *digits = strpbrk(name, "0123456789");
    if (digits) {
        result.amount = (double)strtoull(digits, NULL, 10);
        snprintf(result.family, sizeof result.family, "%.*s#%s", (int)(digits - name), name,
                 digits + strspn(digits, "0123456789"));
        result.least = !strcmp(name, "0");
        return result;
    }
    for (; *name; name++)
        if (*name != '_' && *name != '-')
            word[length++] = (char)tolower((unsigned char)*name);
    word[length] = ' ';
    for (size_t i = 0; i < TW_COUNT(amounts); i++)
        if (strstr(amounts[i], word))
            result = (rank){"words", (double)i, i == 0};
    return result;
}

static tw_order order_of_pair(const rank *first, const rank *second) {
    if (first->least != second->least)
        return first->least ? TW_ORDER_RISES : TW_ORDER_WRONG;
    if (!*first->family || tw_compare_any_case(first->family, second->family) != 0 ||
        first->amount == second->amount)
        return TW_ORDER_UNSURE;
    return first->amount < second->amount ? TW_ORDER_RISES : TW_ORDER_WRONG;
}

// Sorts the names by their usual meaning, as far as it is known.
static tw_order sort_names(tw_arena *arena, const tw_variable *variable, tw_strings *sorted) {
    tw_strings names = tw_declared_values(variable);
    rank *ranks = TW_NEW(arena, rank, names.count);
    tw_order worst = TW_ORDER_RISES;
    for (uint32_t i = 0; i < names.count; i++) {
        rank added = rank_of(names.items[i]);
        uint32_t place = i;
        for (uint32_t k = i; k-- > 0;) {
            tw_order order = order_of_pair(&ranks[k], &added);
            worst = order > worst ? order : worst;
            place = order == TW_ORDER_WRONG ? k : place;
        }
        *TW_PUSH(arena, sorted) = NULL;
        memmove(&ranks[place + 1], &ranks[place], (i - place) * sizeof *ranks);
        memmove(&sorted->items[place + 1], &sorted->items[place], (i - place) * sizeof(char *));
        ranks[place] = added;
        sorted->items[place] = names.items[i];
    }
    return worst;
}

tw_order tw_order_of(const tw_variable *variable) {
    tw_arena scratch = {0};
    tw_order order =
        variable->ordered ? TW_ORDER_RISES : sort_names(&scratch, variable, &(tw_strings){0});
    tw_arena_free(&scratch);
    return order;
}

bool tw_check_order(tw_arena *arena, tw_diagnostics *diagnostics, tw_location at,
                    const tw_variable *variable) {
    tw_order order = tw_order_of(variable);
    if (order == TW_ORDER_RISES)
        return true;
    tw_strings sorted = {0};
    sort_names(arena, variable, &sorted);
    const char *listed = tw_strings_join(arena, tw_declared_values(variable));
    const char *hint = tw_format(
        arena, "list them from least to greatest, as in %s: {values: [%s], default: %s}",
        variable->name, tw_strings_join(arena, sorted), tw_declared_values(variable).items[0]);
    if (order == TW_ORDER_WRONG)
        tw_report_hint(diagnostics, at, hint, TW_MESSAGE_WRONG_ORDER, variable->name, listed);
    else
        tw_report_hint(diagnostics, at, hint, TW_MESSAGE_UNSURE_ORDER, variable->name, listed);
    return order != TW_ORDER_WRONG;
}
