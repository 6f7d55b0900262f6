// The pack format's one definition, with the records in records/. docs/pack-format.md describes the
// file around them.
//
// A pack is a set of tables. A record is a row of little-endian 32-bit words, with no padding.
// Records grow only at their end, where zero must mean what older packs meant; tables and
// enumerations grow only at their end too. What an older reader must not ignore also sets a bit of
// the header's `features`.
//
// Everything that a comment here states is checked when a pack is opened.
#ifndef TW_PACK_FORMAT_H
#define TW_PACK_FORMAT_H

#include "pack/records/settings.h"
#include "pack/records/shaders.h"

#define TW_PACKED_MAGIC "\x89TWP\r\n\x1a\n"
#define TW_PACKED_VERSION 1u
#define TW_PACKED_REAL_SCALES 1u // its shaders need images of the size that a lowered scale gives
#define TW_PACKED_STAGE_BITS 2u  // a module's `stage` is a Vulkan bit
#define TW_PACKED_AREA_FRACTIONS 4u // some pass has `area_fractions`
#define TW_PACKED_RULED_SIZES 8u    // it has `size_rules`
#define TW_PACKED_GATED 16u         // some pass has gates, or some image `least_mips`
#define TW_PACKED_MORE_CLEARS 32u   // a pass clears storage, or one aspect alone
#define TW_PACKED_FULL_STATE 64u    // it sets `colors`, `depth_clamp` or `reduction`
#define TW_PACKED_SELECTED 128u     // it has `selectors`, and no `settings`
#define TW_PACKED_MORE_STAGES 256u  // some module is not a vertex, fragment or compute one
#define TW_PACKED_GUESTS 512u       // some use has a `guest`, or some plan a `stand_in`
#define TW_PACKED_FUSED 1024u       // some passes run as one shader
#define TW_PACKED_REWRITTEN 2048u   // some pieces are of passes as a rewrite changes them
#define TW_PACKED_RATE_MAPS 4096u   // some size or use is a rate map's
#define TW_PACKED_KNOWN_FEATURES                                                              \
    (TW_PACKED_REAL_SCALES | TW_PACKED_STAGE_BITS | TW_PACKED_AREA_FRACTIONS |                \
     TW_PACKED_RULED_SIZES | TW_PACKED_GATED | TW_PACKED_MORE_CLEARS | TW_PACKED_FULL_STATE | \
     TW_PACKED_SELECTED | TW_PACKED_MORE_STAGES | TW_PACKED_GUESTS | TW_PACKED_FUSED |        \
     TW_PACKED_REWRITTEN | TW_PACKED_RATE_MAPS)

// ---- The file ----

typedef struct tw_packed_header {
    char magic[8];
    tw_packed_wide checksum; // XXH3, 64 bits, of every byte after this field
    uint32_t version, features;
    uint32_t size; // of the file
    uint32_t section_count;
} tw_packed_header;

// The header is followed by one of these for each table. A reader skips tables that it doesn't
// know.
typedef struct tw_packed_section {
    uint32_t table; // a tw_packed_table
    uint32_t stride, count;
    uint32_t offset, size; // in the file; one zstd frame unless `size` is `stride * count`
} tw_packed_section;

// ---- The tables, as X(NUMBER, name, record). Their order is their numbers in the file. ----

#define TW_PACKED_TABLES(X)                                                  \
    X(TW_PACKED_SUMMARY, summary, tw_packed_summary)                         \
    X(TW_PACKED_STRINGS, strings, char)                                      \
    X(TW_PACKED_REQUIREMENTS, requirements, tw_packed_requirement)           \
    X(TW_PACKED_VALUES, values, tw_packed_value)                             \
    X(TW_PACKED_OPTIONS, options, tw_packed_option)                          \
    X(TW_PACKED_SETTINGS, settings, tw_packed_setting)                       \
    X(TW_PACKED_SCALES, scales, tw_packed_scale)                             \
    /* Sorted by id. Culled and switched-off ones are here too. */           \
    X(TW_PACKED_PASS_NAMES, pass_names, tw_packed_name)                      \
    X(TW_PACKED_RESOURCE_NAMES, resource_names, tw_packed_name)              \
    X(TW_PACKED_PLANS, plans, tw_packed_plan)                                \
    X(TW_PACKED_RESOURCES, resources, tw_packed_resource)                    \
    X(TW_PACKED_FORMATS, formats, tw_packed_format)                          \
    X(TW_PACKED_STEPS, steps, tw_packed_step)                                \
    X(TW_PACKED_COMMANDS, commands, tw_packed_command)                       \
    X(TW_PACKED_DEPENDENCIES, dependencies, tw_packed_dependency)            \
    X(TW_PACKED_ATTACHMENTS, attachments, tw_packed_attachment)              \
    X(TW_PACKED_SUBPASSES, subpasses, tw_packed_subpass)                     \
    X(TW_PACKED_REFERENCES, references, tw_packed_reference)                 \
    X(TW_PACKED_PASSES, passes, tw_packed_pass)                              \
    X(TW_PACKED_USES, uses, tw_packed_use)                                   \
    X(TW_PACKED_BINDINGS, bindings, tw_packed_binding)                       \
    X(TW_PACKED_STATES, states, tw_packed_state)                             \
    X(TW_PACKED_LAYERS, layers, tw_packed_name)                              \
    X(TW_PACKED_SWEEPS, sweeps, tw_packed_sweep)                             \
    X(TW_PACKED_CHOICES, choices, tw_packed_choice)                          \
    X(TW_PACKED_PASS_PROGRAMS, pass_programs, tw_packed_pass_program)        \
    X(TW_PACKED_SHADERS, shaders, tw_packed_shader)                          \
    X(TW_PACKED_PROGRAMS, programs, tw_packed_program)                       \
    X(TW_PACKED_KEYWORDS, keywords, tw_packed_keyword)                       \
    X(TW_PACKED_PRESETS, presets, tw_packed_preset)                          \
    X(TW_PACKED_EXCLUSIONS, exclusions, tw_packed_exclusion)                 \
    X(TW_PACKED_TERMS, terms, tw_packed_term)                                \
    X(TW_PACKED_NODES, nodes, tw_packed_node)                                \
    X(TW_PACKED_EDGES, edges, tw_packed_edge)                                \
    X(TW_PACKED_DESCRIPTORS, descriptors, tw_packed_descriptor)              \
    X(TW_PACKED_MEMBERS, members, tw_packed_member)                          \
    X(TW_PACKED_VARIANTS, variants, tw_packed_variant)                       \
    X(TW_PACKED_INPUTS, inputs, tw_packed_input)                             \
    X(TW_PACKED_MODULES, modules, tw_packed_module)                          \
    X(TW_PACKED_BLOCKS, blocks, tw_packed_block)                             \
    X(TW_PACKED_CODE, code, uint8_t)                                         \
    /* JSON for `tilewright report`, which a runtime skips. */               \
    X(TW_PACKED_NOTES, notes, char)                                          \
    X(TW_PACKED_ALTERNATIVES, alternatives, tw_packed_alternative)           \
    X(TW_PACKED_DEMANDS, demands, tw_packed_demand)                          \
    X(TW_PACKED_LISTED_MODULES, listed_modules, tw_packed_listed_module)     \
    X(TW_PACKED_NEEDS, needs, tw_packed_needs)                               \
    X(TW_PACKED_PLAN_REQUIREMENTS, plan_requirements, tw_packed_requirement) \
    X(TW_PACKED_PLAN_DEMANDS, plan_demands, tw_packed_demand)                \
    X(TW_PACKED_CLEAR_SOURCES, clear_sources, tw_packed_clear_source)        \
    X(TW_PACKED_SIZE_RULES, size_rules, tw_packed_size_rule)                 \
    X(TW_PACKED_REPEATS, repeats, tw_packed_repeat)                          \
    X(TW_PACKED_SKIP_GROUPS, skip_groups, tw_packed_skip_group)              \
    X(TW_PACKED_SKIP_NAMES, skip_names, tw_packed_skip_name)                 \
    X(TW_PACKED_GATES, gates, tw_packed_gate)                                \
    X(TW_PACKED_COUNTERS, counters, tw_packed_counter)                       \
    X(TW_PACKED_FIXUPS, fixups, tw_packed_fixup)                             \
    X(TW_PACKED_WATCHERS, watchers, tw_packed_watcher)                       \
    X(TW_PACKED_BRANCHES, branches, tw_packed_branch)                        \
    X(TW_PACKED_OUTCOMES, outcomes, tw_packed_outcome)                       \
    X(TW_PACKED_SELECTORS, selectors, tw_packed_selector)                    \
    X(TW_PACKED_RULES, rules, tw_packed_rule)                                \
    X(TW_PACKED_JOINING, joining, tw_packed_joining)                         \
    X(TW_PACKED_RESOURCE_TRAITS, resource_traits, tw_packed_resource_traits) \
    X(TW_PACKED_PASS_TRAITS, pass_traits, tw_packed_pass_traits)             \
    X(TW_PACKED_USE_TRAITS, use_traits, tw_packed_use_traits)                \
    X(TW_PACKED_MEMBER_USES, member_uses, tw_packed_member_use)              \
    X(TW_PACKED_MEMBER_TRAITS, member_traits, tw_packed_member_traits)

#define TW_PACKED_TABLE_NUMBER(number, name, record) number,
typedef enum tw_packed_table {
    TW_PACKED_TABLES(TW_PACKED_TABLE_NUMBER) TW_PACKED_TABLE_COUNT
} tw_packed_table;
#undef TW_PACKED_TABLE_NUMBER

#endif
