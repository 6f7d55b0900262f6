// Packs shaders, their programs and their variants. Program i is the build's set i.
#include "pack/write/enumerations.h"
#include "pack/write/tables.h"

#include <assert.h>

static_assert(TW_STAGE_COUNT <= TW_PACKED_MAX_MODULES, "a variant's list holds every stage");

static tw_packed_range put_keywords(tw_tables *tables, const tw_built_shader *shader) {
    tw_packed_range range = tw_next_range(tables, TW_PACKED_KEYWORDS, shader->keywords.count);
    tw_strings names = {0};
    for (uint32_t i = 0; i < shader->keywords.count; i++) {
        const tw_built_keyword *keyword = &shader->keywords.items[i];
        tw_packed_name name = tw_put_name(tables, keyword->name);
        tw_packed_keyword record = {
            .id = name.id,
            .name = name.name,
            .kind = keyword->kind,
            .values = tw_put_values(tables, keyword->values, keyword->constants),
            .fallback = keyword->fallback,
            .constant_id = keyword->constant_id,
        };
        tw_put(tables, TW_PACKED_KEYWORDS, &record);
        *TW_PUSH(tables->arena, &names) = keyword->name;
    }
    tw_sort_by_id(tables, names);
    return range;
}

static tw_packed_structure put_block(tw_tables *tables, const tw_block *block) {
    tw_packed_member *members = TW_NEW(tables->arena, tw_packed_member, block->members.count);
    for (uint32_t i = 0; i < block->members.count; i++) {
        const tw_member *member = &block->members.items[i];
        members[i] = (tw_packed_member){
            .name = tw_put_string(tables, member->name),
            .depth = member->depth,
            .offset = member->offset,
            .size = member->size,
            .scalar = member->scalar,
            .bits = member->bits,
            .rows = member->rows,
            .columns = member->columns,
            .matrix_stride = member->matrix_stride,
            .row_major = member->row_major,
            .array_length = member->array_length,
            .array_stride = member->array_stride,
        };
        members[i].type_name = tw_put_string(tables, member->type_name);
    }
    return (tw_packed_structure){
        tw_put_string(tables, block->name),
        tw_put_shared(tables, TW_PACKED_MEMBERS, members, block->members.count)};
}

static void put_descriptor(tw_tables *tables, const tw_descriptor *descriptor) {
    tw_packed_descriptor record = {
        .name = tw_put_string(tables, descriptor->name),
        .set = descriptor->set,
        .binding = descriptor->binding,
        .type = descriptor->type,
        .count = descriptor->count,
        .stages = descriptor->stages,
        .bytes = descriptor->block.size,
        .view_type = descriptor->view_type,
        .encoding = descriptor->scalar == TW_SCALAR_INT    ? TW_PACKED_SINT
                    : descriptor->scalar == TW_SCALAR_UINT ? TW_PACKED_UINT
                                                           : TW_PACKED_FLOAT,
        .shadow = descriptor->shadow,
        .multisampled = descriptor->multisampled,
        .format = descriptor->format,
    };
    record.block = put_block(tables, &descriptor->block);
    tw_put(tables, TW_PACKED_DESCRIPTORS, &record);
}

static void put_shader(tw_tables *tables, const tw_built_shader *shader, uint32_t program) {
    const tw_layout *layout = &shader->layout;
    tw_packed_name name = tw_put_name(tables, shader->name);
    tw_packed_shader record = {
        .id = name.id,
        .name = name.name,
        .keywords = put_keywords(tables, shader),
        .descriptors = tw_next_range(tables, TW_PACKED_DESCRIPTORS, layout->descriptors.count),
        .inputs = tw_next_range(tables, TW_PACKED_INPUTS, layout->vertex_inputs.count),
        .push_constant_bytes = layout->push_constants.size,
        .push_constant_stages = layout->push_constant_stages,
        .program = program,
    };
    record.push_constants = put_block(tables, &layout->push_constants);
    for (uint32_t i = 0; i < layout->descriptors.count; i++)
        put_descriptor(tables, &layout->descriptors.items[i]);
    for (uint32_t i = 0; i < layout->vertex_inputs.count; i++) {
        const tw_vertex_input *input = &layout->vertex_inputs.items[i];
        tw_packed_input packed = {tw_put_string(tables, input->name), input->location,
                                  input->columns, input->format};
        tw_put(tables, TW_PACKED_INPUTS, &packed);
    }
    tw_put(tables, TW_PACKED_SHADERS, &record);
}

static void put_operator(tw_tables *tables, tw_packed_operator op) {
    tw_put(tables, TW_PACKED_TERMS, &(tw_packed_term){op});
}

static void put_terms(tw_tables *tables, const tw_built_shader *shader,
                      const tw_expression *expression) {
    if (expression->op == TW_CONSTANT) {
        put_operator(tables, TW_PACKED_FALSE);
        if (expression->constant)
            put_operator(tables, TW_PACKED_NOT);
    } else if (expression->op == TW_TEST) {
        put_operator(tables, TW_PACKED_FALSE);
        for (uint32_t i = 0; i < shader->keywords.items[expression->variable].values.count; i++) {
            if (!expression->accepts[i])
                continue;
            tw_put(tables, TW_PACKED_TERMS,
                   &(tw_packed_term){TW_PACKED_IS, expression->variable, i});
            put_operator(tables, TW_PACKED_OR);
        }
    } else if (expression->op == TW_NOT) {
        put_terms(tables, shader, expression->left);
        put_operator(tables, TW_PACKED_NOT);
    } else {
        put_terms(tables, shader, expression->left);
        put_terms(tables, shader, expression->right);
        put_operator(tables, expression->op == TW_AND ? TW_PACKED_AND : TW_PACKED_OR);
    }
}

static void put_exclusion(tw_tables *tables, const tw_built_shader *shader,
                          const tw_exclusion *exclusion) {
    tw_packed_exclusion record = {exclusion->kind, tw_put_string(tables, exclusion->text),
                                  tw_next_range(tables, TW_PACKED_TERMS, 0)};
    // A usage file comes last, and is to blame for whatever else is missing.
    if (exclusion->kind == TW_EXCLUDED_BY_USAGE)
        put_operator(tables, TW_PACKED_FALSE);
    else
        put_terms(tables, shader, exclusion->keeps);
    record.terms.count = tw_next_range(tables, TW_PACKED_TERMS, 0).first - record.terms.first;
    tw_put(tables, TW_PACKED_EXCLUSIONS, &record);
}

// Nodes with the same edges are one node, so free keywords take a node each, not a tree.
static uint32_t put_node(tw_tables *tables, const tw_packed_edge *edges, uint32_t edge_count,
                         uint32_t variant_count) {
    tw_hash key = tw_hash_bytes(edges, edge_count * sizeof *edges);
    tw_mix_number(&key, TW_PACKED_NODES);
    const uint32_t *known = tw_table_find(&tables->shared, key);
    if (known)
        return *known;
    tw_packed_node node = {tw_next_range(tables, TW_PACKED_EDGES, edge_count), variant_count};
    for (uint32_t i = 0; i < edge_count; i++)
        tw_put(tables, TW_PACKED_EDGES, &edges[i]);
    uint32_t index = tw_put(tables, TW_PACKED_NODES, &node);
    tw_table_add(tables->arena, &tables->shared, key, tw_copy(tables->arena, &index, sizeof index));
    return index;
}

// The decision diagram for sorted variants that agree in the keywords before `level`.
static uint32_t put_diagram(tw_tables *tables, const tw_built_shader *shader,
                            const tw_variant *variants, uint32_t count, uint32_t level) {
    if (!count)
        return TW_PACKED_NONE;
    uint32_t edge_count =
        level < shader->keywords.count ? variants[count - 1].values[level] + 1 : 0;
    tw_packed_edge *edges = TW_NEW(tables->arena, tw_packed_edge, edge_count);
    for (uint32_t value = 0, first = 0; value < edge_count; value++) {
        uint32_t end = first;
        while (end < count && variants[end].values[level] == value)
            end++;
        edges[value] = (tw_packed_edge){
            put_diagram(tables, shader, variants + first, end - first, level + 1), first};
        first = end;
    }
    return put_node(tables, edges, edge_count, count);
}

void tw_put_module_list(tw_tables *tables, const uint32_t *modules, uint32_t count,
                        tw_packed_variant *record) {
    uint32_t first = count < TW_PACKED_FIRST_MODULES ? count : TW_PACKED_FIRST_MODULES;
    for (uint32_t i = 0; i < TW_PACKED_FIRST_MODULES; i++)
        record->first_modules[i].module = i < first ? modules[i] : TW_PACKED_NONE;
    record->more_modules =
        tw_put_shared(tables, TW_PACKED_LISTED_MODULES, modules + first, count - first);
}

// The basic stages have the places in the record, even where the variant lacks one. The others
// follow. Gives the list's length.
static uint32_t list_modules(const tw_variant *variant, uint32_t list[TW_STAGE_COUNT]) {
    uint32_t basic = 0, count = TW_PACKED_FIRST_MODULES;
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
        if (tw_stages[stage].shader_bit & TW_BASIC_STAGES)
            list[basic++] = variant->modules[stage];
        else if (variant->modules[stage] != TW_NONE)
            list[count++] = variant->modules[stage];
    }
    return count;
}

static void put_variant(tw_tables *tables, const tw_variant *variant) {
    tw_packed_variant record = {.inputs = variant->vertex_inputs,
                                .outputs = variant->color_outputs};
    uint32_t list[TW_STAGE_COUNT], count = list_modules(variant, list);
    tw_put_module_list(tables, list, count, &record);
    if (variant->other_alpha) {
        count = list_modules(variant->other_alpha, list);
        record.other_alpha_modules = tw_put_shared(tables, TW_PACKED_LISTED_MODULES, list, count);
        record.other_alpha_inputs = variant->other_alpha->vertex_inputs;
    }
    tw_put(tables, TW_PACKED_VARIANTS, &record);
}

static void put_program(tw_tables *tables, const tw_built_shader *shader, uint32_t shader_index,
                        const tw_variant_set *set) {
    tw_packed_program record = {
        .shader = shader_index,
        .presets = tw_next_range(tables, TW_PACKED_PRESETS, shader->keywords.count),
        .exclusions = tw_next_range(tables, TW_PACKED_EXCLUSIONS, set->exclusions.count),
        .variants = tw_next_range(tables, TW_PACKED_VARIANTS, set->variants.count),
        .root = put_diagram(tables, shader, set->variants.items, set->variants.count, 0),
        .fullscreen_vertices = set->fullscreen_vertices,
    };
    for (uint32_t i = 0; i < shader->keywords.count; i++)
        tw_put(tables, TW_PACKED_PRESETS, &(tw_packed_preset){set->defaults[i], set->fixed[i]});
    for (uint32_t i = 0; i < set->exclusions.count; i++)
        put_exclusion(tables, shader, &set->exclusions.items[i]);
    for (uint32_t i = 0; i < set->variants.count; i++)
        put_variant(tables, &set->variants.items[i]);
    tw_put(tables, TW_PACKED_PROGRAMS, &record);
}

tw_strings tw_shader_order(tw_tables *tables, const tw_build *build) {
    tw_strings names = {0};
    for (uint32_t i = 0; i < build->shaders.count; i++)
        *TW_PUSH(tables->arena, &names) = build->shaders.items[i].name;
    return tw_sort_by_id(tables, names);
}

void tw_put_shaders(tw_tables *tables, const tw_built_passes *requests) {
    const tw_build *build = requests->build;
    tw_strings order = tw_shader_order(tables, build);
    uint32_t *built_index = TW_NEW(tables->arena, uint32_t, order.count);
    for (uint32_t i = 0; i < build->shaders.count; i++)
        built_index[tw_index_by_id(order, build->shaders.items[i].name)] = i;
    uint32_t *lone_program = TW_NEW(tables->arena, uint32_t, build->shaders.count);
    for (uint32_t i = 0; i < build->shaders.count; i++)
        lone_program[i] = TW_PACKED_NONE;
    for (uint32_t i = 0; i < requests->alone.count; i++)
        lone_program[build->sets.items[requests->alone.items[i]].shader] = requests->alone.items[i];

    for (uint32_t i = 0; i < order.count; i++)
        put_shader(tables, &build->shaders.items[built_index[i]], lone_program[built_index[i]]);
    for (uint32_t i = 0; i < build->sets.count; i++) {
        const tw_built_shader *shader = &build->shaders.items[build->sets.items[i].shader];
        put_program(tables, shader, tw_index_by_id(order, shader->name), &build->sets.items[i]);
    }
}
