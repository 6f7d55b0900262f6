// The values that each field of each record may have, as a table, and the walk that checks them.
#include "pack/validate.h"

#include <stdio.h>
#include <vulkan/vulkan_core.h>

typedef enum field_kind {
    FIELD_TABLE,   // no field: the rows after it are for table `argument`
    FIELD_NUMBER,  // from `least` to `argument`
    FIELD_BITS,    // none outside `argument`
    FIELD_LAYOUT,  // the application's too if `argument`
    FIELD_INDEX,   // into table `argument`
    FIELD_ORDINAL, // one more than such an index, or 0
    FIELD_LOCAL,   // into the range of that table that the nearest owner has
    FIELD_RANGE,   // of that table, with at least `least` records
    FIELD_OWNED,   // the same, following the last owned range of it
} field_kind;

typedef struct field {
    uint8_t kind;
    uint8_t word;  // its place in the record
    uint8_t least; // for an index, MAY_BE_NONE or not
    uint32_t argument;
} field;

#define MAY_BE_NONE 1
#define ROW(kind, record, member, least, argument) \
    { kind, offsetof(tw_packed_##record, member) / 4, least, argument }
#define TABLE(table) \
    { FIELD_TABLE, 0, 0, TW_PACKED_##table }
#define NUMBER(record, member, least, most) ROW(FIELD_NUMBER, record, member, least, most)
#define UP_TO(record, member, most) NUMBER(record, member, 0, most)
#define BOOLEAN(record, member) UP_TO(record, member, 1)
#define BITS(record, member, mask) ROW(FIELD_BITS, record, member, 0, mask)
#define LAYOUT(record, member) ROW(FIELD_LAYOUT, record, member, 0, false)
#define INDEX(record, member, table, none) ROW(FIELD_INDEX, record, member, none, TW_PACKED_##table)
#define LOCAL(record, member, table, none) ROW(FIELD_LOCAL, record, member, none, TW_PACKED_##table)
#define RANGE(record, member, table) ROW(FIELD_RANGE, record, member, 0, TW_PACKED_##table)
#define OWNED(record, member, table, least) \
    ROW(FIELD_OWNED, record, member, least, TW_PACKED_##table)
#define STRING(record, member) INDEX(record, member, STRINGS, 0)
#define FRACTION(record, member) UP_TO(record, member, 0x3F800000) // the bits of 1.0f
#define CLEAR_SOURCE(record) ROW(FIELD_ORDINAL, record, clear_source, 0, TW_PACKED_CLEAR_SOURCES)

// Vulkan 1.1's bits with those of addresses, acceleration structures, rate maps, and mesh and
// ray-tracing stages, and the last of its formats that isn't compressed.
#define PIPELINE_STAGES                                                              \
    (0x1FFFFu | VK_PIPELINE_STAGE_ACCELERATION_STRUCTURE_BUILD_BIT_KHR |             \
     VK_PIPELINE_STAGE_TASK_SHADER_BIT_EXT | VK_PIPELINE_STAGE_MESH_SHADER_BIT_EXT | \
     VK_PIPELINE_STAGE_FRAGMENT_SHADING_RATE_ATTACHMENT_BIT_KHR |                    \
     VK_PIPELINE_STAGE_FRAGMENT_DENSITY_PROCESS_BIT_EXT |                            \
     VK_PIPELINE_STAGE_RAY_TRACING_SHADER_BIT_KHR)
#define ACCESSES                                                \
    (0x1FFFFu | VK_ACCESS_ACCELERATION_STRUCTURE_READ_BIT_KHR | \
     VK_ACCESS_FRAGMENT_SHADING_RATE_ATTACHMENT_READ_BIT_KHR |  \
     VK_ACCESS_FRAGMENT_DENSITY_MAP_READ_BIT_EXT | VK_ACCESS_ACCELERATION_STRUCTURE_WRITE_BIT_KHR)
#define USAGES (0x1FFu | TW_PACKED_ADDRESS_USAGE | TW_PACKED_RATE_MAP_USAGE)
#define SHADER_STAGES VK_SHADER_STAGE_ALL
#define LAST_FORMAT VK_FORMAT_D32_SFLOAT_S8_UINT

// Structs that several records hold. A member's name can't be put in parentheses.
// NOLINTBEGIN(*-macro-parentheses)
#define SCOPE(record, member) \
    BITS(record, member.stages, PIPELINE_STAGES), BITS(record, member.access, ACCESSES)
#define INNER_BARRIER(record, member) SCOPE(record, member.before), SCOPE(record, member.after)
#define RATIO(record, member)                        \
    NUMBER(record, member.numerator, 1, UINT32_MAX), \
        NUMBER(record, member.denominator, 1, UINT32_MAX)
#define SIZE(record, member)                                          \
    UP_TO(record, member.halvings, 31), RATIO(record, member.factor), \
        INDEX(record, member.scale, SCALES, MAY_BE_NONE),             \
        NUMBER(record, member.pixels[0], 1, UINT32_MAX),              \
        NUMBER(record, member.pixels[1], 1, TW_PACKED_MAX_EXTENT),    \
        NUMBER(record, member.pixels[2], 1, TW_PACKED_MAX_EXTENT)
#define ROUNDING(i)                                                        \
    UP_TO(size_rule, roundings[i].kind, TW_PACKED_ROUND_POW2_DOWN),        \
        NUMBER(size_rule, roundings[i].multiple, 1, TW_PACKED_MAX_EXTENT), \
        RATIO(size_rule, roundings[i].then)
#define REFERENCE(record, member) \
    LOCAL(record, member.attachment, ATTACHMENTS, MAY_BE_NONE), LAYOUT(record, member.layout)
#define COLOR(i) REFERENCE(subpass, colors[i]), REFERENCE(subpass, resolves[i])
#define EQUATION(member)                                               \
    UP_TO(state, member[0], VK_BLEND_FACTOR_ONE_MINUS_SRC1_ALPHA),     \
        UP_TO(state, member[1], VK_BLEND_FACTOR_ONE_MINUS_SRC1_ALPHA), \
        UP_TO(state, member[2], VK_BLEND_OP_MAX)
#define COLOR_STATE(i)                                                                      \
    BOOLEAN(state, colors[i].blends), EQUATION(colors[i].color), EQUATION(colors[i].alpha), \
        BITS(state, colors[i].masked, 0xFu)
#define REQUIREMENT                                            \
    STRING(requirement, name), STRING(requirement, extension), \
        UP_TO(requirement, structure, INT32_MAX), UP_TO(requirement, member_count, 64)
#define DEMAND STRING(demand, name), BOOLEAN(demand, bindless)
// NOLINTEND(*-macro-parentheses)

// clang-format off
static const field fields[] = {
    TABLE(SUMMARY),
    STRING(summary, platform),
    BOOLEAN(summary, tiler),
    NUMBER(summary, extent[0], 1, TW_PACKED_MAX_EXTENT),
    NUMBER(summary, extent[1], 1, TW_PACKED_MAX_EXTENT),
    BOOLEAN(summary, share_memory),
    UP_TO(summary, pass_set, 31),

    TABLE(REQUIREMENTS), REQUIREMENT,
    TABLE(PLAN_REQUIREMENTS), REQUIREMENT,
    TABLE(DEMANDS), DEMAND,
    TABLE(PLAN_DEMANDS), DEMAND,
    TABLE(NEEDS), RANGE(needs, requirements, PLAN_REQUIREMENTS), RANGE(needs, demands, PLAN_DEMANDS),

    TABLE(OPTIONS),
    STRING(option, name),
    OWNED(option, values, VALUES, 1),

    TABLE(VALUES), STRING(value, name),
    TABLE(SETTINGS), INDEX(setting, plan, PLANS, 0),
    TABLE(BRANCHES), INDEX(branch, option, OPTIONS, 0), OWNED(branch, outcomes, OUTCOMES, 1),
    TABLE(RULES), STRING(rule, text),
    TABLE(SCALES), STRING(scale, name), RATIO(scale, value),
    TABLE(PASS_NAMES), STRING(name, name),
    TABLE(RESOURCE_NAMES), STRING(name, name),
    TABLE(LAYERS), STRING(name, name),
    TABLE(REPEATS), STRING(repeat, name),
    TABLE(SKIP_GROUPS), RANGE(skip_group, names, SKIP_NAMES),
    TABLE(SKIP_NAMES), INDEX(skip_name, name, PASS_NAMES, 0),
    TABLE(GATES), UP_TO(gate, kind, TW_PACKED_GATE_MIP),
    TABLE(COUNTERS), STRING(counter, name),
    TABLE(WATCHERS), LOCAL(watcher, step, STEPS, 0),

    TABLE(JOINING), UP_TO(joining, schedule, TW_PACKED_SCHEDULE_NAIVE),
    TABLE(PASS_TRAITS), UP_TO(pass_traits, choices, 256), UP_TO(pass_traits, widenings, 256),

    TABLE(RESOURCE_TRAITS),
    UP_TO(resource_traits, purpose, TW_PACKED_PURPOSES - 1),
    INDEX(resource_traits, version_name, RESOURCE_NAMES, 0),
    INDEX(resource_traits, copy_name, RESOURCE_NAMES, 0),
    UP_TO(resource_traits, kind, 32),
    UP_TO(resource_traits, format_channels, 4),

    TABLE(USE_TRAITS),
    BITS(use_traits, flags, TW_PACKED_USE_FLAGS),
    SCOPE(use_traits, scope),
    BITS(use_traits, usage, USAGES),
    BITS(use_traits, cleared_aspect, VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT),
    INDEX(use_traits, copy_name, PASS_NAMES, MAY_BE_NONE),
    INDEX(use_traits, samples_name, RESOURCE_NAMES, 0),

    TABLE(PLANS),
    STRING(plan, setting),
    OWNED(plan, resources, RESOURCES, 0),
    OWNED(plan, steps, STEPS, 0),
    OWNED(plan, end[0], COMMANDS, 0),
    OWNED(plan, end[1], COMMANDS, 0),
    RANGE(plan, needs, NEEDS),

    TABLE(FORMATS),
    NUMBER(format, format, 1, LAST_FORMAT),
    NUMBER(format, aspects, 1, VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT),
    NUMBER(format, bytes, 1, 32),
    UP_TO(format, encoding, TW_PACKED_SINT),
    STRING(format, name),

    TABLE(SIZE_RULES),
    INDEX(size_rule, source, RESOURCE_NAMES, MAY_BE_NONE),
    UP_TO(size_rule, planned[1], TW_PACKED_MAX_EXTENT),
    ROUNDING(0), ROUNDING(1), ROUNDING(2),
    BOOLEAN(size_rule, follows_depth),
    NUMBER(size_rule, tile[0], 1, TW_PACKED_MAX_EXTENT),
    NUMBER(size_rule, tile[1], 1, TW_PACKED_MAX_EXTENT),
    UP_TO(size_rule, unit_bytes, 1u << 24),
    UP_TO(size_rule, rate_map, TW_PACKED_DENSITY_MAP),

    TABLE(RESOURCES),
    INDEX(resource, name, RESOURCE_NAMES, 0),
    INDEX(resource, declared, RESOURCE_NAMES, 0),
    UP_TO(resource, role, TW_PACKED_ROLE_CONSTANT),
    UP_TO(resource, exported, TW_PACKED_EXPORT_HOST),
    LOCAL(resource, partner, RESOURCES, MAY_BE_NONE),
    BOOLEAN(resource, resolved),
    UP_TO(resource, buffer_bytes.high, 0x10000),
    RANGE(resource, formats, FORMATS),
    SIZE(resource, size),
    UP_TO(resource, size.pixels[0], TW_PACKED_MAX_EXTENT),
    UP_TO(resource, type, TW_PACKED_IMAGE_3D),
    NUMBER(resource, samples, 1, 64),
    NUMBER(resource, mips, 1, 17),
    UP_TO(resource, least_mips, 17),
    NUMBER(resource, layers, 1, 2048),
    BITS(resource, usage, USAGES),
    BOOLEAN(resource, transient),
    LAYOUT(resource, resting_layout),
    SCOPE(resource, release),
    BOOLEAN(resource, by_uv),
    BOOLEAN(resource, like_screen),
    BOOLEAN(resource, must_filter),
    UP_TO(resource, channels, 3),
    UP_TO(resource, level, TW_PACKED_LEVEL_BOTTOM),
    CLEAR_SOURCE(resource),

    TABLE(CLEAR_SOURCES),
    INDEX(clear_source, name, RESOURCE_NAMES, 0),
    UP_TO(clear_source, kind, TW_PACKED_CLEAR_DEPTH),

    TABLE(STEPS),
    UP_TO(step, kind, TW_PACKED_STEP_TRANSFER),
    OWNED(step, passes, PASSES, 1),
    OWNED(step, attachments, ATTACHMENTS, 0),
    OWNED(step, subpasses, SUBPASSES, 0),
    NUMBER(step, samples, 1, 64),
    NUMBER(step, views, 1, 32),
    UP_TO(step, tiling, TW_PACKED_TESSELLATED),
    OWNED(step, synchronization[0].commands, COMMANDS, 0),
    OWNED(step, synchronization[0].dependencies, DEPENDENCIES, 0),
    OWNED(step, synchronization[1].commands, COMMANDS, 0),
    OWNED(step, synchronization[1].dependencies, DEPENDENCIES, 0),
    OWNED(step, fixups, FIXUPS, 0),

    TABLE(FIXUPS),
    UP_TO(fixup, kind, TW_PACKED_FIXUP_RESOLVE),
    LOCAL(fixup, pass, PASSES, 0),
    LOCAL(fixup, part.resource, RESOURCES, 0),
    LOCAL(fixup, attachment, ATTACHMENTS, MAY_BE_NONE),
    CLEAR_SOURCE(fixup),
    OWNED(fixup, watchers, WATCHERS, 0),
    SCOPE(fixup, scope),
    LAYOUT(fixup, layout),

    TABLE(COMMANDS),
    UP_TO(command, kind, TW_PACKED_READ_BACK),
    LOCAL(command, part.resource, RESOURCES, 0),
    SCOPE(command, before),
    SCOPE(command, after),
    ROW(FIELD_LAYOUT, command, old_layout, 0, true),
    ROW(FIELD_LAYOUT, command, new_layout, 0, true),
    BOOLEAN(command, acquires),
    CLEAR_SOURCE(command),

    TABLE(DEPENDENCIES),
    LOCAL(dependency, from, SUBPASSES, 0),
    LOCAL(dependency, to, SUBPASSES, 0),
    SCOPE(dependency, before),
    SCOPE(dependency, after),

    TABLE(ATTACHMENTS),
    LOCAL(attachment, part.resource, RESOURCES, 0),
    UP_TO(attachment, load, TW_PACKED_LOAD),
    UP_TO(attachment, store, TW_PACKED_STORE_NONE),
    LAYOUT(attachment, first_layout),
    LAYOUT(attachment, last_layout),
    BOOLEAN(attachment, resolve_target),
    BITS(attachment, cleared_aspect, VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT),
    CLEAR_SOURCE(attachment),
    UP_TO(attachment, area_load, TW_PACKED_LOAD_CLEAR),

    TABLE(SUBPASSES),
    UP_TO(subpass, color_count, TW_PACKED_MAX_COLORS),
    COLOR(0), COLOR(1), COLOR(2), COLOR(3), COLOR(4), COLOR(5), COLOR(6), COLOR(7),
    REFERENCE(subpass, depth),
    REFERENCE(subpass, depth_resolve),
    OWNED(subpass, inputs, REFERENCES, 0),
    OWNED(subpass, preserved, REFERENCES, 0),
    INNER_BARRIER(subpass, feedback),
    INNER_BARRIER(subpass, closing[0]),
    INNER_BARRIER(subpass, closing[1]),

    TABLE(REFERENCES),
    LOCAL(reference, attachment, ATTACHMENTS, MAY_BE_NONE),
    LAYOUT(reference, layout),

    TABLE(PASSES),
    INDEX(pass, name, PASS_NAMES, 0),
    UP_TO(pass, action, TW_PACKED_ACTION_DRAW),
    BOOLEAN(pass, skippable),
    BOOLEAN(pass, covers),
    BOOLEAN(pass, async),
    OWNED(pass, uses, USES, 0),
    OWNED(pass, bindings, BINDINGS, 0),
    OWNED(pass, programs, PASS_PROGRAMS, 0),
    INDEX(pass, state, STATES, 0),
    BOOLEAN(pass, has_area),
    UP_TO(pass, area[0], TW_PACKED_MAX_EXTENT), UP_TO(pass, area[1], TW_PACKED_MAX_EXTENT),
    UP_TO(pass, area[2], TW_PACKED_MAX_EXTENT), UP_TO(pass, area[3], TW_PACKED_MAX_EXTENT),
    RANGE(pass, layers, LAYERS),
    STRING(pass, view.name),
    UP_TO(pass, sort, TW_PACKED_SORT_BACK_TO_FRONT),
    OWNED(pass, sweeps, SWEEPS, 0),
    OWNED(pass, gates, GATES, 0),
    OWNED(pass, counters, COUNTERS, 0),
    UP_TO(pass, dispatch, TW_PACKED_DISPATCH_INDIRECT),
    SIZE(pass, cover),
    UP_TO(pass, cover_mip, 16),
    FRACTION(pass, area_fractions[0]), FRACTION(pass, area_fractions[1]),
    FRACTION(pass, area_fractions[2]), FRACTION(pass, area_fractions[3]),
    BOOLEAN(pass, takes_area),
    BOOLEAN(pass, secondary),
    UP_TO(pass, fusion, TW_PACKED_CARRIER),
    UP_TO(pass, first_row, TW_PACKED_MAX_ROWS),
    UP_TO(pass, capture, TW_PACKED_MAX_CAPTURES),
    OWNED(pass, member_uses, MEMBER_USES, 0),

    TABLE(MEMBER_USES),
    UP_TO(member_use, kind, TW_PACKED_USE_TRACE),
    STRING(member_use, name),
    INDEX(member_use, resource_name, RESOURCE_NAMES, 0),
    UP_TO(member_use, format, LAST_FORMAT),
    CLEAR_SOURCE(member_use),
    UP_TO(member_use, clear_row, TW_PACKED_MAX_ROWS - 1),

    TABLE(USES),
    UP_TO(use, kind, TW_PACKED_USE_DENSITY_MAP),
    STRING(use, name),
    LOCAL(use, part.resource, RESOURCES, MAY_BE_NONE),
    LAYOUT(use, layout),
    LOCAL(use, binding, BINDINGS, MAY_BE_NONE),
    LOCAL(use, attachment, ATTACHMENTS, MAY_BE_NONE),
    BOOLEAN(use, clears),
    BOOLEAN(use, was_sampled),
    BITS(use, cleared_aspect, VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT),
    SCOPE(use, after_clear),
    CLEAR_SOURCE(use),
    ROW(FIELD_ORDINAL, use, guest, 0, TW_PACKED_RESOURCE_NAMES),
    UP_TO(use, guest_channels, 3),

    TABLE(BINDINGS),
    UP_TO(binding, kind, TW_PACKED_BINDING_ACCELERATION_STRUCTURE),
    LOCAL(binding, use, USES, 0),
    BITS(binding, stages, SHADER_STAGES),
    UP_TO(binding, view_type, VK_IMAGE_VIEW_TYPE_CUBE_ARRAY),
    BOOLEAN(binding, sampler.linear),
    UP_TO(binding, sampler.wrap, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER),
    BOOLEAN(binding, sampler.compare),
    UP_TO(binding, sampler.compare_op, VK_COMPARE_OP_ALWAYS),
    UP_TO(binding, reduction, VK_SAMPLER_REDUCTION_MODE_MAX),
    BOOLEAN(binding, stays_upright),

    TABLE(STATES),
    UP_TO(state, blend, TW_PACKED_BLEND_MULTIPLY),
    BOOLEAN(state, depth_test),
    BOOLEAN(state, depth_write),
    UP_TO(state, depth_compare, VK_COMPARE_OP_ALWAYS),
    UP_TO(state, cull, VK_CULL_MODE_FRONT_AND_BACK),
    UP_TO(state, front_face, VK_FRONT_FACE_CLOCKWISE),
    BOOLEAN(state, stencil_test),
    UP_TO(state, stencil_fail, VK_STENCIL_OP_DECREMENT_AND_WRAP),
    UP_TO(state, stencil_pass, VK_STENCIL_OP_DECREMENT_AND_WRAP),
    UP_TO(state, stencil_depth_fail, VK_STENCIL_OP_DECREMENT_AND_WRAP),
    UP_TO(state, stencil_compare, VK_COMPARE_OP_ALWAYS),
    COLOR_STATE(0), COLOR_STATE(1), COLOR_STATE(2), COLOR_STATE(3),
    COLOR_STATE(4), COLOR_STATE(5), COLOR_STATE(6), COLOR_STATE(7),
    BOOLEAN(state, depth_clamp),

    TABLE(SWEEPS),
    INDEX(sweep, shader, SHADERS, MAY_BE_NONE),
    RANGE(sweep, choices, CHOICES),
    INDEX(sweep, state, STATES, 0),

    TABLE(PASS_PROGRAMS),
    INDEX(pass_program, program, PROGRAMS, 0),
    RANGE(pass_program, alternatives, ALTERNATIVES),
    UP_TO(pass_program, alternatives.count, TW_PACKED_MAX_ALTERNATIVES),

    TABLE(ALTERNATIVES), INDEX(alternative, program, PROGRAMS, MAY_BE_NONE),

    TABLE(SHADERS),
    STRING(shader, name),
    OWNED(shader, keywords, KEYWORDS, 0),
    UP_TO(shader, keywords.count, TW_PACKED_MAX_KEYWORDS),
    OWNED(shader, descriptors, DESCRIPTORS, 0),
    OWNED(shader, inputs, INPUTS, 0),
    UP_TO(shader, push_constant_bytes, 65536),
    BITS(shader, push_constant_stages, SHADER_STAGES),
    INDEX(shader, program, PROGRAMS, MAY_BE_NONE),
    STRING(shader, push_constants.name),
    RANGE(shader, push_constants.members, MEMBERS),

    TABLE(KEYWORDS),
    STRING(keyword, name),
    UP_TO(keyword, kind, TW_PACKED_KEYWORD_NAMED),
    OWNED(keyword, values, VALUES, 1),
    LOCAL(keyword, fallback, VALUES, MAY_BE_NONE),

    TABLE(DESCRIPTORS),
    STRING(descriptor, name),
    UP_TO(descriptor, set, 31),
    UP_TO(descriptor, type, INT32_MAX),
    BITS(descriptor, stages, SHADER_STAGES),
    UP_TO(descriptor, view_type, VK_IMAGE_VIEW_TYPE_CUBE_ARRAY),
    UP_TO(descriptor, encoding, TW_PACKED_SINT),
    BOOLEAN(descriptor, shadow),
    BOOLEAN(descriptor, multisampled),
    UP_TO(descriptor, format, LAST_FORMAT),
    STRING(descriptor, block.name),
    RANGE(descriptor, block.members, MEMBERS),

    TABLE(MEMBERS),
    STRING(member, name),
    STRING(member, type_name),
    UP_TO(member, scalar, TW_PACKED_SCALAR_UINT),
    BOOLEAN(member, row_major),

    TABLE(INPUTS),
    STRING(input, name),
    UP_TO(input, format, LAST_FORMAT),

    TABLE(PROGRAMS),
    INDEX(program, shader, SHADERS, 0),
    OWNED(program, presets, PRESETS, 0),
    OWNED(program, exclusions, EXCLUSIONS, 0),
    OWNED(program, variants, VARIANTS, 0),
    INDEX(program, root, NODES, MAY_BE_NONE),
    UP_TO(program, fullscreen_vertices, 6),

    TABLE(EXCLUSIONS),
    UP_TO(exclusion, cause, TW_PACKED_BY_USAGE),
    STRING(exclusion, text),
    OWNED(exclusion, terms, TERMS, 1),

    TABLE(TERMS), UP_TO(term, op, TW_PACKED_OR),
    TABLE(NODES), OWNED(node, edges, EDGES, 0), NUMBER(node, variant_count, 1, INT32_MAX),
    TABLE(EDGES), INDEX(edge, node, NODES, MAY_BE_NONE),

    TABLE(VARIANTS),
    INDEX(variant, first_modules[0].module, MODULES, MAY_BE_NONE),
    INDEX(variant, first_modules[1].module, MODULES, MAY_BE_NONE),
    INDEX(variant, first_modules[2].module, MODULES, MAY_BE_NONE),
    RANGE(variant, more_modules, LISTED_MODULES),
    UP_TO(variant, more_modules.count, TW_PACKED_MAX_MODULES - TW_PACKED_FIRST_MODULES),
    RANGE(variant, other_alpha_modules, LISTED_MODULES),
    UP_TO(variant, other_alpha_modules.count, TW_PACKED_MAX_MODULES),

    TABLE(LISTED_MODULES), INDEX(listed_module, module, MODULES, MAY_BE_NONE),

    TABLE(MODULES),
    INDEX(module, block, BLOCKS, 0),
    NUMBER(module, word_count, 5, TW_PACKED_MAX_BLOCK_BYTES / 4),
    NUMBER(module, workgroup[0], 1, TW_PACKED_MAX_EXTENT),
    NUMBER(module, workgroup[1], 1, TW_PACKED_MAX_EXTENT),
    NUMBER(module, workgroup[2], 1, TW_PACKED_MAX_EXTENT),

    TABLE(BLOCKS),
    RANGE(block, code, CODE),
    INDEX(block, base, BLOCKS, MAY_BE_NONE),
    NUMBER(block, size, 1, TW_PACKED_MAX_BLOCK_BYTES),

    TABLE(TABLE_COUNT), // the end
};
// clang-format on

#define FIELD_COUNT (sizeof fields / sizeof fields[0])

typedef struct walk {
    const tw_packed_rows *tables;
    const field *fields[TW_PACKED_TABLE_COUNT + 1]; // each table's first, or NULL
    bool owned[TW_PACKED_TABLE_COUNT];
    uint32_t next[TW_PACKED_TABLE_COUNT];        // where its next owned range must start
    uint32_t local_count[TW_PACKED_TABLE_COUNT]; // of the nearest owner's range
    char *message;
} walk;

static bool is_layout(uint32_t layout) {
    return layout <= VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL ||
           layout == VK_IMAGE_LAYOUT_FRAGMENT_SHADING_RATE_ATTACHMENT_OPTIMAL_KHR ||
           layout == VK_IMAGE_LAYOUT_FRAGMENT_DENSITY_MAP_OPTIMAL_EXT ||
           layout == VK_IMAGE_LAYOUT_DEPTH_READ_ONLY_STENCIL_ATTACHMENT_OPTIMAL ||
           layout == VK_IMAGE_LAYOUT_DEPTH_ATTACHMENT_STENCIL_READ_ONLY_OPTIMAL;
}

static bool field_holds(const walk *state, const field *row, const uint32_t *word) {
    bool none = row->least == MAY_BE_NONE && *word == TW_PACKED_NONE;
    switch (row->kind) {
    case FIELD_NUMBER:
        return *word >= row->least && *word <= row->argument;
    case FIELD_BITS:
        return !(*word & ~row->argument);
    case FIELD_LAYOUT:
        return is_layout(*word) || (row->argument && *word == TW_PACKED_LAYOUT_OF_APPLICATION);
    case FIELD_INDEX:
        return none || *word < state->tables[row->argument].count;
    case FIELD_ORDINAL:
        return *word <= state->tables[row->argument].count;
    case FIELD_LOCAL:
        return none || *word < state->local_count[row->argument];
    default:
        return word[1] >= row->least &&
               tw_packed_fits(word[0], word[1], state->tables[row->argument].count);
    }
}

static bool fail(const walk *state, uint32_t table, uint32_t index, const field *row) {
    snprintf(state->message, TW_PACKED_MESSAGE_SIZE,
             "the pack is damaged: word %d of record %u of its %s is out of range", row->word,
             (unsigned)index, tw_packed_table_types[table].name);
    return false;
}

// Checks a record and then those that it owns. No table owns itself, so this nests a few deep.
static bool check_record(walk *state, uint32_t table, uint32_t index) {
    const field *first = state->fields[table];
    if (!first)
        return true;
    const uint32_t *record = (const uint32_t *)state->tables[table].bytes +
                             (size_t)index * (tw_packed_table_types[table].record_size / 4);
    for (const field *row = first; row->kind != FIELD_TABLE; row++) {
        if (!field_holds(state, row, record + row->word))
            return fail(state, table, index, row);
        if (row->kind == FIELD_OWNED)
            state->local_count[row->argument] = record[row->word + 1];
    }
    for (const field *row = first; row->kind != FIELD_TABLE; row++) {
        if (row->kind != FIELD_OWNED || !record[row->word + 1])
            continue;
        if (record[row->word] != state->next[row->argument])
            return fail(state, table, index, row);
        for (uint32_t i = 0; i < record[row->word + 1]; i++)
            if (!check_record(state, row->argument, state->next[row->argument]++))
                return false;
    }
    return true;
}

bool tw_packed_check_fields(const tw_packed_rows *tables, char message[TW_PACKED_MESSAGE_SIZE]) {
    walk state = {.tables = tables, .message = message};
    for (const field *row = fields; row < fields + FIELD_COUNT; row++) {
        if (row->kind == FIELD_TABLE)
            state.fields[row->argument] = row + 1;
        else if (row->kind == FIELD_OWNED)
            state.owned[row->argument] = true;
    }
    for (uint32_t table = 0; table < TW_PACKED_TABLE_COUNT; table++)
        for (uint32_t i = 0; !state.owned[table] && i < tables[table].count; i++)
            if (!check_record(&state, table, i))
                return false;
    for (uint32_t table = 0; table < TW_PACKED_TABLE_COUNT; table++) {
        if (state.owned[table] && state.next[table] != tables[table].count) {
            snprintf(message, TW_PACKED_MESSAGE_SIZE,
                     "the pack is damaged: some of its %s belong to nothing",
                     tw_packed_table_types[table].name);
            return false;
        }
    }
    return true;
}
