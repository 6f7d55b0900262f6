// Sets of settings of a description's options, and settings that stand for them.
#ifndef TW_GRAPH_SETTINGS_H
#define TW_GRAPH_SETTINGS_H

#include "graph/description.h"

#define TW_MAX_OPTIONS TW_MAX_VARIABLES
#define TW_MAX_PASSES_IN_PIECES 4096 // in one setting
#define TW_MAX_FORMS 1024            // of one pass, resource or shader

typedef struct tw_setting {
    uint32_t values[TW_MAX_OPTIONS];
} tw_setting;

// Leaves out one that the list has, or that never changes. True if it was added.
bool tw_add_condition(tw_arena *arena, tw_diagram_list *conditions, tw_diagram condition);

// The condition, and the rules that have a bearing on it.
tw_diagram tw_within_rules(const tw_description *description, tw_diagram condition);

// Whether it holds in some setting that the rules allow.
bool tw_can_hold(const tw_description *description, tw_diagram condition);

// In `rules`: the first that the setting breaks, or TW_NONE.
uint32_t tw_broken_rule(const tw_description *description, const uint32_t *setting);

// The classes of settings that agree in every condition, but for those that the rules empty. None
// if there are more than `most`.
tw_diagram_list tw_split_settings(tw_arena *arena, const tw_description *description,
                                  tw_diagram_list conditions, uint32_t most);

// Changes the setting, in few options, so that it meets the condition and the rules. False if none
// does.
bool tw_move_setting(const tw_description *description, tw_diagram condition, tw_setting *setting);

tw_setting tw_setting_of(const tw_description *description, const uint32_t *values);

// One that meets the rules.
tw_setting tw_random_setting(const tw_description *description, uint64_t *seed);

// A setting that lies in the first of these classes, which the rules must allow, and in as many
// more as are easily found. Those are taken off the list. The other options are random.
tw_setting tw_cover_classes(const tw_description *description, tw_diagram_list *classes,
                            uint64_t *seed);

// Returns to its default each option with which the setting still fails.
typedef bool tw_setting_test(void *context, const uint32_t *setting);
void tw_simplify_setting(const tw_description *description, tw_setting *setting,
                         tw_setting_test *fails, void *context);

// As in "ssao=true, msaa=4": the options marked in `named` or, without it, all but the defaults.
const char *tw_name_setting(tw_arena *arena, const tw_description *description,
                            const uint32_t *setting, const bool *named);

// Reports that an entry has too many forms, or that the diagrams' fuel has run out if it has.
void tw_report_too_many_forms(tw_diagnostics *diagnostics, const tw_description *description,
                              tw_location at, const char *name, tw_diagram_list conditions);

#endif
