// An input or output that GLSL ES cannot declare becomes private. A vector of four is declared at
// each of its locations, and `main` copies between the two.
#include "variants/translate/es/es.h"

#include "variants/translate/names.h"

#define LOCATIONS 64

typedef uint64_t locations; // a bit for each

static const SpvDecoration interpolations[] = {SpvDecorationFlat, SpvDecorationNoPerspective,
                                               SpvDecorationCentroid, SpvDecorationSample};

typedef struct flattener {
    tw_translator *translate;
    const tw_spirv *module;
    tw_editor edit;
    SpvStorageClass storage;
    uint32_t vectors[LOCATIONS];
    uint32_t location; // the next one
} flattener;

// What a part of a variable takes from the variable and from the members around it.
typedef struct qualifiers {
    uint32_t component;
    uint32_t interpolation; // a bit for each of `interpolations`
} qualifiers;

// A block's members may each have one instead.
static const uint32_t *first_location(const tw_spirv *module, const tw_instruction *variable) {
    const uint32_t *own = tw_spirv_decoration(module, variable->result, SpvDecorationLocation);
    return own ? own
               : tw_spirv_member_decoration(module, tw_held_type(module, variable)->result, 0,
                                            SpvDecorationLocation);
}

static locations locations_of(const tw_spirv *module, const tw_instruction *variable,
                              SpvStorageClass storage) {
    const uint32_t *first = first_location(module, variable);
    if (variable->words[3] != (uint32_t)storage || !first || *first >= LOCATIONS)
        return 0;
    uint32_t count = tw_spirv_locations(module, tw_spirv_pointee(module, variable)->result);
    return (count < LOCATIONS ? ((locations)1 << count) - 1 : UINT64_MAX) << *first;
}

static bool is_indexed_by_variable(const tw_spirv *module, const tw_instruction *variable) {
    TW_EACH_INSTRUCTION (at, module)
        if (tw_is_chain(at) && at->words[3] == variable->result &&
            tw_spirv_definition(module, at->words[4])->opcode != SpvOpConstant)
            return true;
    return false;
}

static bool can_declare(const tw_translator *stage, const tw_instruction *variable) {
    const tw_spirv *module = &stage->module;
    const tw_instruction *type = tw_spirv_pointee(module, variable);
    if (tw_spirv_decoration(module, variable->result, SpvDecorationComponent) ||
        tw_held_type(module, variable)->opcode == SpvOpTypeStruct)
        return false;
    if (type->opcode != SpvOpTypeArray)
        return true;
    bool is_input = variable->words[3] == SpvStorageClassInput;
    bool is_vertex = stage->model == SpvExecutionModelVertex;
    return tw_spirv_definition(module, type->words[2])->opcode != SpvOpTypeArray &&
           !(is_vertex && is_input) &&
           !(!is_vertex && !is_input && is_indexed_by_variable(module, variable));
}

// Adds the locations of each variable that cannot be declared, or that has one of them already.
static locations spread(const tw_translator *stage, SpvStorageClass storage, locations found) {
    for (uint32_t i = 0; stage && i < stage->module.globals.count; i++) {
        const tw_instruction *variable = tw_global_variable(&stage->module, i);
        locations own = locations_of(&stage->module, variable, storage);
        if (own && (own & found || !can_declare(stage, variable)))
            found |= own;
    }
    return found;
}

// Among the outputs of one stage and the inputs of another. Either may be NULL.
static locations find_irregular(const tw_translator *writer, const tw_translator *reader,
                                locations found) {
    locations more =
        spread(reader, SpvStorageClassInput, spread(writer, SpvStorageClassOutput, found));
    return more == found ? found : find_irregular(writer, reader, more);
}

static qualifiers qualify(const tw_spirv *module, qualifiers outer, uint32_t target,
                          uint32_t member) {
    for (size_t i = 0; i <= TW_COUNT(interpolations); i++) {
        SpvDecoration which = i ? interpolations[i - 1] : SpvDecorationComponent;
        const uint32_t *operand = member == TW_NONE
                                      ? tw_spirv_decoration(module, target, which)
                                      : tw_spirv_member_decoration(module, target, member, which);
        if (operand && i)
            outer.interpolation |= 1u << (i - 1);
        else if (operand)
            outer.component = *operand;
    }
    return outer;
}

static void interpolate(tw_editor *edit, uint32_t variable, uint32_t interpolation) {
    for (size_t i = 0; i < TW_COUNT(interpolations); i++)
        if (interpolation >> i & 1)
            TW_DECORATE(edit, variable, interpolations[i]);
}

static uint32_t vector_at(flattener *flatten, uint32_t scalar, qualifiers how) {
    tw_editor *edit = &flatten->edit;
    uint32_t location = flatten->location++ % LOCATIONS, *vector = &flatten->vectors[location];
    if (*vector)
        return *vector;
    *vector = tw_add_variable(
        edit, TW_TYPE(edit, SpvOpTypeVector, scalar, 4), flatten->storage,
        tw_location_name(flatten->translate, flatten->storage == SpvStorageClassInput, location));
    TW_DECORATE(edit, *vector, SpvDecorationLocation, location);
    interpolate(edit, *vector, how.interpolation);
    return *vector;
}

static uint32_t copy(flattener *flatten, uint32_t type_id, qualifiers how, uint32_t value);

static uint32_t copy_scalar(flattener *flatten, uint32_t type, uint32_t vector, uint32_t component,
                            uint32_t value) {
    tw_editor *edit = &flatten->edit;
    uint32_t pointer =
        TW_VALUE(edit, SpvOpAccessChain, TW_TYPE(edit, SpvOpTypePointer, flatten->storage, type),
                 vector, tw_uint_constant(edit, component));
    if (!value)
        return TW_VALUE(edit, SpvOpLoad, type, pointer);
    TW_EMIT(edit, SpvOpStore, pointer, value);
    return value;
}

static uint32_t copy_member(flattener *flatten, const tw_instruction *type, uint32_t member,
                            qualifiers how, uint32_t value) {
    const uint32_t *location =
        tw_spirv_member_decoration(flatten->module, type->result, member, SpvDecorationLocation);
    if (location)
        flatten->location = *location;
    return copy(flatten, type->words[member + 2],
                qualify(flatten->module, how, type->result, member), value);
}

// Writes `value` to the next locations; or, where that is 0, reads one from them.
static uint32_t copy(flattener *flatten, uint32_t type_id, qualifiers how, uint32_t value) {
    tw_editor *edit = &flatten->edit;
    const tw_instruction *type = tw_spirv_definition(flatten->module, type_id);
    if (type->opcode == SpvOpTypeFloat || type->opcode == SpvOpTypeInt)
        return copy_scalar(flatten, type_id, vector_at(flatten, type_id, how), how.component,
                           value);
    bool is_struct = type->opcode == SpvOpTypeStruct;
    uint32_t count = is_struct                        ? type->count - 2
                     : type->opcode == SpvOpTypeArray ? tw_spirv_array_length(flatten->module, type)
                                                      : type->words[3];
    uint32_t vector = type->opcode == SpvOpTypeVector ? vector_at(flatten, type->words[2], how) : 0;
    tw_indices parts = {TW_NEW(edit->arena, uint32_t, count), count};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t inner = type->words[is_struct ? i + 2 : 2];
        uint32_t part = value ? TW_VALUE(edit, SpvOpCompositeExtract, inner, value, i) : 0;
        parts.items[i] = is_struct ? copy_member(flatten, type, i, how, part)
                         : vector  ? copy_scalar(flatten, inner, vector, how.component + i, part)
                                   : copy(flatten, inner, how, part);
    }
    return value ? value : tw_construct(edit, type_id, parts);
}

static void refuse_interpolation(flattener *flatten, const tw_instruction *variable) {
    TW_EACH_INSTRUCTION (at, flatten->module)
        if (at->opcode == SpvOpExtInst && at->words[4] >= GLSLstd450InterpolateAtCentroid &&
            at->words[4] <= GLSLstd450InterpolateAtOffset &&
            tw_root_variable(flatten->module, at->words[5]) == variable)
            tw_refuse(flatten->translate, "give it a plain vector at a location of its own",
                      "interpolateAt needs the input itself, and OpenGL ES cannot declare the one "
                      "at location %u",
                      *first_location(flatten->module, variable));
}

static void flatten_variable(flattener *flatten, const tw_instruction *variable) {
    const tw_spirv *module = flatten->module;
    tw_editor *edit = &flatten->edit;
    uint32_t id = variable->result, type = tw_spirv_pointee(module, variable)->result;
    qualifiers how = qualify(module, (qualifiers){0}, id, TW_NONE);
    bool is_input = flatten->storage == SpvStorageClassInput;
    const tw_instruction *start = tw_first_statement(module);
    TW_EACH_INSTRUCTION (at, module) {
        if (is_input ? at != start : !tw_is_last_statement(module, at))
            continue;
        flatten->location = *first_location(module, variable);
        tw_insert_before(edit, at);
        if (is_input)
            TW_EMIT(edit, SpvOpStore, id, copy(flatten, type, how, 0));
        else
            copy(flatten, type, how, TW_VALUE(edit, SpvOpLoad, type, id));
    }
    refuse_interpolation(flatten, variable);
}

static void make_private(tw_editor *edit, const tw_instruction *variable) {
    const tw_spirv *module = edit->module;
    tw_undecorate(edit, variable->result, SpvDecorationMax);
    if (tw_spirv_decoration(module, tw_held_type(module, variable)->result, SpvDecorationBlock))
        tw_undecorate(edit, tw_held_type(module, variable)->result, SpvDecorationMax);
    tw_redeclare(edit, variable, tw_spirv_pointee(module, variable)->result, SpvStorageClassPrivate,
                 0);
    tw_set_name(edit, variable->result, TW_NONE,
                tw_format(edit->arena, "tw_%s", tw_given_name(module, variable->result, TW_NONE)));
}

static void flatten_locations(tw_translator *stage, SpvStorageClass storage, locations which) {
    if (!stage || !which)
        return;
    const tw_spirv *module = &stage->module;
    flattener flatten = {stage, module, tw_begin_edits(stage->arena, &stage->module), storage};
    // The copies come first, since the first statement may be one that the second loop replaces.
    for (uint32_t i = 0; i < module->globals.count; i++)
        if (locations_of(module, tw_global_variable(module, i), storage) & which)
            flatten_variable(&flatten, tw_global_variable(module, i));
    for (uint32_t i = 0; i < module->globals.count; i++)
        if (locations_of(module, tw_global_variable(module, i), storage) & which)
            make_private(&flatten.edit, tw_global_variable(module, i));
    tw_end_edits(&flatten.edit);
}

static const tw_instruction *input_at(const tw_translator *fragment, locations where) {
    for (uint32_t i = 0; fragment && i < fragment->module.globals.count; i++) {
        const tw_instruction *variable = tw_global_variable(&fragment->module, i);
        if (locations_of(&fragment->module, variable, SpvStorageClassInput) & where)
            return variable;
    }
    return NULL;
}

static bool is_same_type(const tw_spirv *a, uint32_t a_id, const tw_spirv *b, uint32_t b_id) {
    const tw_instruction *x = tw_spirv_definition(a, a_id), *y = tw_spirv_definition(b, b_id);
    if (x->opcode != y->opcode || x->opcode == SpvOpTypeStruct)
        return false;
    if (x->opcode == SpvOpTypeFloat || x->opcode == SpvOpTypeInt)
        return true;
    return (x->opcode == SpvOpTypeArray ? tw_spirv_array_length(a, x) == tw_spirv_array_length(b, y)
                                        : x->words[3] == y->words[3]) &&
           is_same_type(a, x->words[2], b, y->words[2]);
}

// Vulkan matches the stages location by location, and GLSL ES variable by variable.
static locations find_mismatches(const tw_translator *vertex, const tw_translator *fragment) {
    locations found = 0;
    for (uint32_t i = 0; vertex && i < vertex->module.globals.count; i++) {
        const tw_instruction *output = tw_global_variable(&vertex->module, i);
        locations own = locations_of(&vertex->module, output, SpvStorageClassOutput);
        const tw_instruction *input = input_at(fragment, own);
        if (input &&
            (locations_of(&fragment->module, input, SpvStorageClassInput) != own ||
             !is_same_type(&vertex->module, tw_spirv_pointee(&vertex->module, output)->result,
                           &fragment->module, tw_spirv_pointee(&fragment->module, input)->result)))
            found |= own;
    }
    return found;
}

// In Vulkan the input's qualifiers count. GLSL ES wants the same on the output.
static void match_interpolation(tw_editor *edit, const tw_instruction *output,
                                const tw_translator *fragment) {
    const tw_spirv *module = edit->module;
    locations own = locations_of(module, output, SpvStorageClassOutput);
    const tw_instruction *input = input_at(fragment, own);
    if (own && tw_scalar_type(module, tw_held_type(module, output))->opcode == SpvOpTypeInt)
        TW_DECORATE(edit, output->result, SpvDecorationFlat);
    if (!input)
        return;
    for (size_t i = 0; i < TW_COUNT(interpolations); i++)
        tw_undecorate(edit, output->result, interpolations[i]);
    interpolate(edit, output->result,
                qualify(&fragment->module, (qualifiers){0}, input->result, TW_NONE).interpolation);
}

static void adjust_qualifiers(tw_translator *stage, const tw_translator *fragment) {
    // Transform feedback is set up by calls.
    static const SpvDecoration of_capture[] = {SpvDecorationXfbBuffer, SpvDecorationXfbStride,
                                               SpvDecorationOffset};
    tw_editor edit = tw_begin_edits(stage->arena, &stage->module);
    for (uint32_t i = 0; i < stage->module.globals.count; i++) {
        const tw_instruction *variable = tw_global_variable(&stage->module, i);
        if (variable->words[3] == SpvStorageClassInput)
            tw_undecorate(&edit, variable->result, SpvDecorationInvariant);
        if (variable->words[3] != SpvStorageClassOutput)
            continue;
        if (tw_spirv_decoration(&stage->module, variable->result, SpvDecorationIndex))
            tw_require_extension(stage, "GL_EXT_blend_func_extended");
        if (stage == fragment)
            continue;
        match_interpolation(&edit, variable, fragment);
        for (size_t d = 0; d < TW_COUNT(of_capture); d++) {
            tw_undecorate(&edit, variable->result, of_capture[d]);
            tw_undecorate(&edit, tw_held_type(&stage->module, variable)->result, of_capture[d]);
        }
    }
    tw_end_edits(&edit);
}

void tw_match_interfaces(tw_translator *first) {
    tw_translator *vertex = first->model == SpvExecutionModelVertex ? first : NULL;
    tw_translator *fragment = first->model == SpvExecutionModelFragment ? first : first->partner;
    flatten_locations(vertex, SpvStorageClassInput, find_irregular(NULL, vertex, 0));
    flatten_locations(fragment, SpvStorageClassOutput, find_irregular(fragment, NULL, 0));
    locations varyings = find_irregular(vertex, fragment, find_mismatches(vertex, fragment));
    flatten_locations(vertex, SpvStorageClassOutput, varyings);
    flatten_locations(fragment, SpvStorageClassInput, varyings);
    if (vertex)
        adjust_qualifiers(vertex, fragment);
    if (fragment)
        adjust_qualifiers(fragment, fragment);
}
