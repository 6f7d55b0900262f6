#include "graph/settings.h"

#include "graph/messages.h"
#include "support/names.h"
#include "support/text.h"

#include <string.h>

bool tw_add_condition(tw_arena *arena, tw_diagram_list *conditions, tw_diagram condition) {
    TW_EACH (const tw_diagram, known, *conditions)
        if (*known == condition)
            return false;
    if (condition & TW_BRANCH)
        *TW_PUSH(arena, conditions) = condition;
    return condition & TW_BRANCH;
}

tw_diagram tw_within_rules(const tw_description *description, tw_diagram condition) {
    tw_diagrams *all = description->diagrams;
    const tw_diagram alone = condition;
    TW_EACH (const tw_diagram, constraint, description->constraints)
        if (tw_share_variables(all, alone, *constraint))
            condition = tw_both(all, condition, *constraint);
    return condition;
}

uint32_t tw_broken_rule(const tw_description *description, const uint32_t *setting) {
    for (uint32_t i = 0; i < description->rules.count; i++)
        if (!tw_diagram_at(description->diagrams, description->rules.items[i].holds, setting))
            return i;
    return TW_NONE;
}

static tw_setting open_setting(void) {
    tw_setting setting;
    memset(&setting, 0xFF, sizeof setting);
    return setting;
}

// As tw_satisfy, and the rules that share options with the condition hold too. Its diagram together
// with all of those could be huge, so one joins it only once it has stood in the way.
static bool satisfy_within_rules(const tw_description *description, tw_diagram condition,
                                 const tw_setting *preferred, tw_setting *partial) {
    tw_diagrams *all = description->diagrams;
    for (tw_diagram narrowed = condition; narrowed && all->fuel;) {
        tw_setting tried = *partial;
        if (!tw_satisfy(all, narrowed, preferred->values, tried.values))
            break;
        const tw_diagram *broken = NULL;
        TW_EACH (const tw_diagram, constraint, description->constraints)
            if (!broken && tw_share_variables(all, condition, *constraint) &&
                !tw_satisfy(all, *constraint, preferred->values, tried.values))
                broken = constraint;
        if (!broken) {
            *partial = tried;
            return true;
        }
        narrowed = tw_both(all, narrowed, *broken);
    }
    return false;
}

bool tw_can_hold(const tw_description *description, tw_diagram condition) {
    if (!(condition & TW_BRANCH) || !description->constraints.count)
        return condition;
    tw_setting partial = open_setting();
    return satisfy_within_rules(description, condition, &(tw_setting){0}, &partial);
}

tw_diagram_list tw_split_settings(tw_arena *arena, const tw_description *description,
                                  tw_diagram_list conditions, uint32_t most) {
    tw_diagrams *all = description->diagrams;
    tw_diagram_list classes = {0};
    *TW_PUSH(arena, &classes) = TW_ALWAYS;
    TW_EACH (const tw_diagram, condition, conditions) {
        for (uint32_t i = classes.count; i--;) {
            tw_diagram inside = tw_both(all, classes.items[i], *condition);
            if (inside == classes.items[i] || !tw_can_hold(description, inside))
                continue;
            tw_diagram outside = tw_without(all, classes.items[i], *condition);
            if (!tw_can_hold(description, outside))
                continue;
            classes.items[i] = inside;
            *TW_PUSH(arena, &classes) = outside;
        }
        if (classes.count > most || !all->fuel)
            return (tw_diagram_list){0};
    }
    return classes;
}

tw_setting tw_setting_of(const tw_description *description, const uint32_t *values) {
    tw_setting setting = {0};
    memcpy(setting.values, values, description->options.count * sizeof(uint32_t));
    return setting;
}

static tw_setting completed(const tw_description *description, tw_setting partial,
                            const tw_setting *preferred) {
    TW_EACH (const tw_diagram, constraint, description->constraints)
        tw_satisfy(description->diagrams, *constraint, preferred->values, partial.values);
    for (uint32_t i = 0; i < TW_MAX_OPTIONS; i++)
        if (partial.values[i] == TW_NONE)
            partial.values[i] = preferred->values[i];
    return partial;
}

bool tw_move_setting(const tw_description *description, tw_diagram condition, tw_setting *setting) {
    tw_setting partial = open_setting();
    if (!satisfy_within_rules(description, condition, setting, &partial))
        return false;
    *setting = completed(description, partial, setting);
    return true;
}

// Settings with few or with many options changed are as likely as those with half of them.
static tw_setting draw_values(const tw_description *description, uint64_t *seed) {
    tw_setting setting = {0};
    tw_hash random = tw_hash_bytes(seed, sizeof *seed);
    uint64_t share = 1 + random.high % 7;
    for (uint32_t i = 0; i < description->options.count; i++) {
        uint32_t others = description->options.items[i].values.count - 1;
        tw_mix_number(&random, i);
        if (others && random.high % 8 < share)
            setting.values[i] = 1 + (uint32_t)(random.low % others);
    }
    ++*seed;
    return setting;
}

tw_setting tw_random_setting(const tw_description *description, uint64_t *seed) {
    const tw_setting preferred = draw_values(description, seed);
    return completed(description, open_setting(), &preferred);
}

tw_setting tw_cover_classes(const tw_description *description, tw_diagram_list *classes,
                            uint64_t *seed) {
    const tw_setting preferred = draw_values(description, seed);
    tw_setting partial = open_setting();
    uint32_t kept = 0;
    for (uint32_t i = 0; i < classes->count; i++)
        if (!satisfy_within_rules(description, classes->items[i], &preferred, &partial) && i &&
            description->diagrams->fuel)
            classes->items[kept++] = classes->items[i];
    classes->count = kept;
    return completed(description, partial, &preferred);
}

void tw_simplify_setting(const tw_description *description, tw_setting *setting,
                         tw_setting_test *fails, void *context) {
    // A rule may hold one option in place until another has gone back.
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = 0; i < description->options.count; i++) {
            uint32_t value = setting->values[i];
            setting->values[i] = 0;
            if (value && tw_broken_rule(description, setting->values) == TW_NONE &&
                fails(context, setting->values))
                changed = description->rules.count != 0;
            else
                setting->values[i] = value;
        }
    }
}

const char *tw_name_setting(tw_arena *arena, const tw_description *description,
                            const uint32_t *setting, const bool *named) {
    tw_text text = {arena};
    for (uint32_t i = 0; i < description->options.count; i++) {
        const tw_option *option = &description->options.items[i];
        if (named ? named[i] : setting[i] != 0)
            tw_append(&text, "%s%s=%s", text.size ? ", " : "", option->name,
                      option->values.items[setting[i]]);
    }
    return tw_text_string(&text);
}

void tw_report_too_many_forms(tw_diagnostics *diagnostics, const tw_description *description,
                              tw_location at, const char *name, tw_diagram_list conditions) {
    if (!description->diagrams->fuel) {
        tw_report_hint(diagnostics, description->options.items->at,
                       "list options that are tested together next to each other",
                       TW_MESSAGE_TANGLED_OPTIONS);
        return;
    }
    tw_arena scratch = {0};
    bool tested[TW_MAX_OPTIONS] = {0};
    tw_strings names = {0};
    TW_EACH (const tw_diagram, condition, conditions)
        tw_mark_variables(description->diagrams, *condition, tested);
    for (uint32_t i = 0; i < description->options.count; i++)
        if (tested[i])
            *TW_PUSH(&scratch, &names) = description->options.items[i].name;
    tw_report_hint(diagnostics, at,
                   "join options that change together, add `rules`, or set shader keywords at run "
                   "time",
                   TW_MESSAGE_TOO_MANY_FORMS, name, TW_MAX_FORMS, tw_strings_join(&scratch, names));
    tw_arena_free(&scratch);
}
