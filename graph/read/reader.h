// What the parts of the description reader share. In the order that they run:
//
//     sources.c     loads the file and all that it uses
//     options.c     reads what is the same in every frame, and evaluates conditions
//     settings.c    finds the distinct settings of the options; for each of them,
//     compose.c     flattens uses, repeats and overrides into tables of entries,
//     parameters.c  with each `$name` replaced, and
//     read_*.c      turn the entries into a frame, which check.c checks.
#ifndef TW_GRAPH_READ_READER_H
#define TW_GRAPH_READ_READER_H

#include "graph/description.h"
#include "graph/values.h"
#include "support/names.h"

#define TW_MAX_ENTRIES 16384 // passes, resources or shaders of one frame, each
#define TW_MAX_FILES 1024
#define TW_MAX_OPTIONS 256
#define TW_MAX_VALUES 256 // of an option, a scale or a keyword
#define TW_MAX_SCALES 16
#define TW_MAX_KEYWORDS 256
#define TW_MAX_USES 256    // of one pass
#define TW_MAX_ERRORS 1000 // repeats included; reading then stops
#define TW_MAX_SETTINGS 4096
#define TW_MAX_FRAMES 1024
#define TW_MAX_TOTAL_PASSES 100000  // over all frames
#define TW_MAX_FRAME_NODES 1500000  // values of one frame, with uses and repeats expanded
#define TW_MAX_TOTAL_NODES 12000000 // the same, over all frames

// The whole description, before any option is set.
typedef struct tw_sources {
    tw_reader reader;
    tw_description *description;
    TW_LIST(const tw_node *) roots; // each after those that it uses, so the main file is last
    tw_names root_of_path;
    TW_LIST(tw_variable) variables; // the options, in order, and then facts about the platform
    uint32_t *choices;              // for each variable; the options are open
    tw_frame common;                // what every frame starts as
    size_t nodes;                   // expanded so far
} tw_sources;

// A parameter, a counter, or a name that a used file has for a resource of its user's.
typedef struct tw_parameter {
    const char *name;
    const tw_node *value;
    bool binds_resource;
    bool replaces; // that resource is one that the file declares, not an input
    const struct tw_parameter *next;
} tw_parameter;

// One use of a file, or one turn of a repeat in it. Each node of an entry points to its scope.
typedef struct tw_scope {
    const struct tw_scope *parent;
    const tw_node *inclusion; // the `use` entry that opened it, if one did
    const tw_node *placement; // the nearest such entry that has `before` or `after`
    const char *prefix;       // of the names that it declares
    const tw_parameter *parameters;
    const uint32_t *choices; // the sources', with the options that `with` fixes
    const char *off;         // the condition that switches it off, or NULL
    uint32_t depth;
} tw_scope;

// A question about the options that reading asked, and its answer.
typedef struct tw_decision {
    const tw_expression *expression;
    const uint32_t *choices; // TW_NONE for the options that it is about
    uint32_t choice_count;
    bool holds;
    size_t cost; // of asking it again, in values
} tw_decision;

typedef enum tw_table_kind { TW_RESOURCES, TW_PASSES, TW_SHADERS, TW_TABLE_COUNT } tw_table_kind;

// One of the maps that were merged to make an entry.
typedef struct tw_layer {
    const tw_node *node;
    const char *override; // its key, or NULL
} tw_layer;

typedef struct tw_entry {
    const char *name; // with its scope's prefix
    tw_location at;
    const tw_node *node;
    TW_LIST(tw_layer) layers;
    const tw_scope *scope;
    const char *off; // the condition or override that takes it away, or NULL
    bool shared;     // views have it in common
    uint32_t twin;   // the next copy of a shared pass, or TW_NONE
    uint32_t index;  // in the frame's list, or TW_NONE
    bool used, used_when_off;
} tw_entry;

typedef struct tw_entry_list {
    TW_LIST(tw_entry) entries;
    tw_names names;
} tw_entry_list;

// The making of one frame.
typedef struct tw_builder {
    tw_reader reader; // its arena holds the frame
    tw_arena scratch;
    tw_sources *sources;
    const uint32_t *setting; // the index of each option's value
    TW_LIST(tw_decision) decisions;
    size_t nodes;
    bool stopped; // by a limit
    tw_entry_list tables[TW_TABLE_COUNT];
    const tw_node *budget;
    tw_indices pass_order; // of entries
    tw_frame *frame;
    TW_LIST(const tw_entry *) resource_entries; // for each of the frame's resources
    tw_names implicit_shaders, implicit_names;  // by stage and path; by name
} tw_builder;

// sources.c
bool tw_load_sources(tw_sources *sources, const tw_source *main_file);
// NULL if the file could not be loaded.
const tw_node *tw_included_root(const tw_sources *sources, const tw_node *inclusion);

// options.c
void tw_read_globals(tw_sources *sources);
uint32_t tw_find_option(const tw_description *description, const char *name);
// The index of one of the option's values, or TW_NONE.
uint32_t tw_find_option_value(const tw_option *option, const char *value);
// These record what they ask in the builder's decisions. No condition holds; a faulty one doesn't.
bool tw_holds(tw_builder *builder, const tw_node *condition);
const char *tw_option_value(tw_builder *builder, const tw_scope *scope, uint32_t option);
// It may also test the options and the platform, which are settled here.
tw_rule tw_read_rule(tw_builder *builder, const tw_node *node, const tw_variable *keywords,
                     uint32_t keyword_count);
bool tw_decide(const tw_decision *decision, const uint32_t *setting, uint32_t option_count);

// slips.c
void tw_check_added_globals(const tw_sources *sources);

// settings.c
void tw_read_frames(tw_sources *sources);

// parameters.c
bool tw_has_enough_errors(const tw_builder *builder);
// Counts toward the limits on expansion. False once one is passed, or reading has stopped.
bool tw_spend(tw_builder *builder, tw_location at, size_t nodes);
// The same for a whole tree, or NULL. One that is shared is paid for each time that it is walked.
bool tw_pay_for(tw_builder *builder, tw_location at, const tw_node *node);
const tw_parameter *tw_find_parameter(const tw_scope *scope, const char *name);
void tw_add_parameter(tw_builder *builder, tw_scope *scope, tw_parameter parameter);
// A copy that belongs to `scope`, with its parameters replaced. NULL for NULL.
const tw_node *tw_expand(tw_builder *builder, const tw_scope *scope, const tw_node *node);
// A scope for each turn of the node's `repeat`; just `scope` if it has none.
typedef TW_LIST(const tw_scope *) tw_scopes;
tw_scopes tw_repeat(tw_builder *builder, const tw_scope *scope, const tw_node *node);

// arithmetic.c
// Works out the "(...)" that `*text` starts with, and moves past it. Gives a fault, or NULL.
typedef bool tw_lookup(void *context, const char *name, double *value);
const char *tw_calculate(const char **text, tw_lookup *lookup, void *context, double *result);

// entries.c
void tw_declare(tw_builder *builder, tw_table_kind kind, const tw_node *name, const tw_node *node,
                const char *override);
void tw_patch(tw_builder *builder, tw_table_kind kind, tw_entry *entry, tw_layer layer,
              bool append);
// What a name means in a scope, or NULL.
tw_entry *tw_find_entry(tw_builder *builder, tw_table_kind kind, const tw_scope *scope,
                        const char *name);
const char *tw_entry_hint(tw_builder *builder, tw_table_kind kind, const tw_node *name);
// A resource and its parts, as in "bloom.mip2", once bindings have been followed out of the scope.
typedef struct tw_reference {
    tw_entry *entry;   // NULL if it is unknown or absent
    const char *parts; // "" or as in ".mip2"
    bool absent;       // an optional input that is not bound
} tw_reference;
tw_reference tw_find_resource(tw_builder *builder, const tw_scope *scope, const char *text);

// compose.c, placement.c
void tw_compose(tw_builder *builder);
void tw_place_passes(tw_builder *builder);

// read_resource.c, read_size.c
void tw_read_resources(tw_builder *builder);
// What depends on how the passes use them.
void tw_finish_resources(tw_builder *builder);
void tw_follow_reversed_depth(tw_builder *builder);
void tw_read_sizes(tw_builder *builder);
void tw_read_scales(const tw_reader *reader, const tw_node *scales, tw_frame *frame);

// read_state.c
tw_sampler tw_read_sampler(const tw_reader *reader, const tw_node *node, tw_sampler sampler);
tw_state tw_read_state(const tw_reader *reader, const tw_node *node, tw_state state);

// read_defines.c
void tw_read_defines(const tw_reader *reader, const tw_node *node, tw_defines *defines);
// Written like macros; but a value stays as it is, since a keyword may have one called ON.
void tw_read_keyword_settings(const tw_reader *reader, const tw_node *node, tw_defines *settings);
void tw_check_shader_macros(tw_builder *builder, const tw_shader *shader);
void tw_check_pass_macros(tw_builder *builder, const tw_pass *pass);

// read_shader.c
void tw_read_shaders(tw_builder *builder);
tw_shader_budget tw_read_shader_budget(const tw_reader *reader, const tw_node *node);
// A keyword's value as tw_keyword spells it.
const char *tw_keyword_spelling(const tw_reader *reader, tw_keyword_kind kind, const char *value);

// read_pass.c, read_uses.c, read_action.c
void tw_read_passes(tw_builder *builder);
bool tw_read_use(tw_builder *builder, const tw_pass *pass, const char *verb, const tw_node *node,
                 tw_use *use);
void tw_read_uses(tw_builder *builder, const tw_node *node, tw_pass *pass);
void tw_note_disabled_uses(tw_builder *builder, const tw_entry *pass);
void tw_note_shader_uses(tw_builder *builder, const tw_entry *pass);
void tw_read_action(tw_builder *builder, const tw_entry *entry, tw_pass *pass);

// check.c
void tw_check_frame(tw_builder *builder);
bool tw_tests_stencil(const tw_pass *pass);

#endif
