// Turning a shader with the screen. The last stage before the rasterizer turns its position: as it
// returns, as it emits a vertex or, in a mesh stage, which cannot read its outputs, as it stores
// one. A fragment stage turns back all that tells it of the framebuffer's axes: gl_FragCoord,
// gl_PointCoord, gl_SamplePosition, derivatives and interpolation offsets.
#include "runtime/pipelines/turn_code.h"

#include <string.h>

#define MAX_BOUND 0x3FFFFFu

// A turn or its inverse: x and y change places if it is odd, and are then multiplied by `signs`.
typedef struct mapping {
    uint32_t type, length, signs, offsets; // ids, but for `length`; `offsets` may be 0
} mapping;

// What the survey has found of an id.
typedef struct note {
    uint32_t at; // where it is defined, for a constant and for a chain into one of the inputs below
    // A variable that is the position or holds it, a pointer into one, or the type of one.
    bool has_position, is_member;
    uint8_t depth;   // of such a pointer: its indices so far
    uint32_t member; // the position's
} note;

typedef struct rewriter {
    tw_rt_turn turn;
    tw_rt_code code;
    note *notes; // by id, and a spare one for ids that are out of bounds
    uint32_t model;

    // The module's own ids, or 0.
    uint32_t entry, glsl, real, integer, vector2, vector4;
    uint32_t position; // the output that is the position, or holds it
    uint32_t frag_coord, point_coord, sample_position;

    uint32_t *out; // NULL while the words are only counted
    uint32_t count, next_id;
    uint32_t position_pointer, member_index;
    uint32_t stored_components; // for a mesh stage: a vector of where each of a position's goes
    mapping clip, offset, pixel, unit;
} rewriter;

// For each number of quarter turns: the signs from upright to stored. Those back are the same, in
// the other order.
static const int signs_to_stored[4][2] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

static void put(rewriter *w, const uint32_t *words, uint32_t count) {
    if (w->out)
        memcpy(w->out + w->count, words, count * sizeof *words);
    w->count += count;
}

static void put_instruction(rewriter *w, const uint32_t *words) {
    put(w, words, words[0] >> 16);
}

#define PUT(w, ...) put_instruction(w, (const uint32_t[]){SPV_OP(__VA_ARGS__)})

static note *note_of(const rewriter *w, uint32_t id) {
    return &w->notes[tw_rt_min(id, w->code.words[SPV_BOUND_WORD])];
}

static void note_built_in(rewriter *w, uint32_t id, uint32_t built_in) {
    if (built_in == SPV_POSITION)
        note_of(w, id)->has_position = true;
    else if (built_in == SPV_FRAG_COORD)
        w->frag_coord = id;
    else if (built_in == SPV_POINT_COORD)
        w->point_coord = id;
    else if (built_in == SPV_SAMPLE_POSITION)
        w->sample_position = id;
}

static const mapping *mapping_of(const rewriter *w, uint32_t variable) {
    if (variable == w->frag_coord)
        return &w->pixel;
    return variable == w->point_coord || variable == w->sample_position ? &w->unit : NULL;
}

// The positions of a mesh stage are an array, of vectors or of blocks.
static void note_chain(const rewriter *w, const uint32_t word[6]) {
    const note *base = note_of(w, word[3]);
    const uint32_t indices = (word[0] >> 16) - 4;
    if (!base->has_position || indices > 3 || base->depth > 2)
        return;
    if (base->is_member && base->depth < 2 && base->depth + indices >= 2) {
        const uint32_t constant = note_of(w, word[5 - base->depth])->at;
        if (!constant || w->code.words[constant + 3] != base->member)
            return;
    }
    *note_of(w, word[2]) =
        (note){0, true, base->is_member, (uint8_t)(base->depth + indices), base->member};
}

// Stages that take vertices have a position among their inputs too.
static void note_variable(rewriter *w, const uint32_t word[6]) {
    note *variable = note_of(w, word[2]);
    if (note_of(w, word[1])->has_position)
        *variable = *note_of(w, word[1]);
    variable->has_position &= word[3] == SPV_OUTPUT;
    if (variable->has_position)
        w->position = word[2];
}

// `word` is the start of the instruction at `at`, padded with zeros.
static void survey(rewriter *w, const uint32_t word[6], uint32_t at) {
    static const uint32_t glsl[] = {SPV_GLSL_NAME};
    const uint32_t opcode = word[0] & 0xFFFF;
    if (opcode == SPV_ENTRY_POINT) {
        w->model = word[1];
        w->entry = word[2];
    } else if (opcode == SPV_EXT_INST_IMPORT && memcmp(word + 2, glsl, sizeof glsl) == 0) {
        w->glsl = word[1];
    } else if (opcode == SPV_DECORATE && word[2] == SPV_BUILT_IN) {
        note_built_in(w, word[1], word[3]);
    } else if (opcode == SPV_MEMBER_DECORATE && word[3] == SPV_BUILT_IN &&
               word[4] == SPV_POSITION) {
        *note_of(w, word[1]) = (note){.has_position = true, .is_member = true, .member = word[2]};
    } else if (opcode == SPV_TYPE_FLOAT && word[2] == 32) {
        w->real = word[1];
    } else if (opcode == SPV_TYPE_INT && word[2] == 32) {
        w->integer = word[1];
    } else if (opcode == SPV_TYPE_VECTOR && word[2] == w->real && word[3] != 3) {
        *(word[3] == 2 ? &w->vector2 : &w->vector4) = word[1];
    } else if (opcode == SPV_TYPE_ARRAY || opcode == SPV_TYPE_POINTER) {
        *note_of(w, word[1]) = *note_of(w, word[opcode == SPV_TYPE_ARRAY ? 2 : 3]);
    } else if (opcode == SPV_CONSTANT && word[0] >> 16 == 4) {
        note_of(w, word[2])->at = at;
    } else if (opcode == SPV_VARIABLE) {
        note_variable(w, word);
    } else if ((opcode == SPV_ACCESS_CHAIN || opcode == SPV_IN_BOUNDS_ACCESS_CHAIN) &&
               word[0] >> 16 >= 5) {
        if (w->model == SPV_MESH)
            note_chain(w, word);
        if (word[0] >> 16 == 5 && mapping_of(w, word[3]))
            note_of(w, word[2])->at = at;
    }
}

static uint32_t put_vector(rewriter *w, uint32_t type, uint32_t length, const float values[4]) {
    uint32_t words[] = {
        (3 + length) << 16 | SPV_CONSTANT_COMPOSITE, type, w->next_id++, 0, 0, 0, 0};
    for (uint32_t i = 0; i < length; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        words[3 + i] = w->next_id++;
        PUT(w, SPV_CONSTANT, w->real, words[3 + i], bits);
    }
    put_instruction(w, words);
    return words[2];
}

static mapping to_stored(rewriter *w, uint32_t type, uint32_t length) {
    const int *signs = signs_to_stored[w->turn.quarters];
    const float values[] = {(float)signs[0], (float)signs[1], 1, 1};
    return (mapping){type, length, put_vector(w, type, length, values)};
}

// For coordinates that run from 0 to `stored`.
static mapping to_upright(rewriter *w, uint32_t type, uint32_t length, VkExtent2D stored) {
    const int *signs = signs_to_stored[w->turn.quarters];
    const bool odd = w->turn.quarters % 2;
    const float values[] = {(float)signs[1], (float)signs[0], 1, 1};
    const float offsets[4] = {signs[1] < 0 ? (float)(odd ? stored.height : stored.width) : 0,
                              signs[0] < 0 ? (float)(odd ? stored.width : stored.height) : 0};
    const uint32_t sign_id = put_vector(w, type, length, values);
    return (mapping){type, length, sign_id, put_vector(w, type, length, offsets)};
}

// A scalar or vector type may be declared only once.
static void declare(rewriter *w) {
    if (!w->real)
        PUT(w, SPV_TYPE_FLOAT, w->real = w->next_id++, 32);
    if (!w->integer)
        PUT(w, SPV_TYPE_INT, w->integer = w->next_id++, 32, 1);
    if (!w->vector2)
        PUT(w, SPV_TYPE_VECTOR, w->vector2 = w->next_id++, w->real, 2);
    if (!w->vector4)
        PUT(w, SPV_TYPE_VECTOR, w->vector4 = w->next_id++, w->real, 4);
    PUT(w, SPV_TYPE_POINTER, w->position_pointer = w->next_id++, SPV_OUTPUT, w->vector4);
    PUT(w, SPV_CONSTANT, w->integer, w->member_index = w->next_id++,
        note_of(w, w->position)->member);
    w->clip = to_stored(w, w->vector4, 4);
    w->offset = to_stored(w, w->vector2, 2);
    w->pixel = to_upright(w, w->vector4, 4, w->turn.stored);
    w->unit = to_upright(w, w->vector2, 2, (VkExtent2D){1, 1});
    if (w->model == SPV_MESH) {
        const float odd = (float)(w->turn.quarters % 2);
        w->stored_components = put_vector(w, w->vector4, 4, (const float[]){odd, 1 - odd, 2, 3});
    }
}

static uint32_t apply(rewriter *w, const mapping *map, uint32_t value) {
    const uint32_t odd = w->turn.quarters % 2, swapped = w->next_id++, product = w->next_id++;
    put_instruction(w, (const uint32_t[]){(5 + map->length) << 16 | SPV_VECTOR_SHUFFLE, map->type,
                                          swapped, value, value, odd, !odd, 2, 3});
    PUT(w, SPV_F_MUL, map->type, product, swapped, map->signs);
    if (!map->offsets)
        return product;
    const uint32_t sum = w->next_id++;
    PUT(w, SPV_F_ADD, map->type, sum, product, map->offsets);
    return sum;
}

static uint32_t load(rewriter *w, const mapping *map, uint32_t pointer) {
    const uint32_t value = w->next_id++;
    PUT(w, SPV_LOAD, map->type, value, pointer);
    return apply(w, map, value);
}

// Gives the pointer to it.
static uint32_t turn_position(rewriter *w, uint32_t *upright) {
    const bool is_member = note_of(w, w->position)->is_member;
    const uint32_t pointer = is_member ? w->next_id++ : w->position;
    if (is_member)
        PUT(w, SPV_ACCESS_CHAIN, w->position_pointer, pointer, w->position, w->member_index);
    *upright = w->next_id++;
    PUT(w, SPV_LOAD, w->vector4, *upright, pointer);
    const uint32_t turned = apply(w, &w->clip, *upright);
    PUT(w, SPV_STORE, pointer, turned);
    return pointer;
}

// Shaders count on their outputs lasting from one vertex to the next, though Vulkan doesn't say so.
static void emit_turned(rewriter *w, const uint32_t *emit) {
    uint32_t upright;
    const uint32_t pointer = turn_position(w, &upright);
    put_instruction(w, emit);
    PUT(w, SPV_STORE, pointer, upright);
}

// How far a mesh stage's pointer goes past one vertex's position: 0 for all of it, and 1 for a
// component. Negative if it is to anything else.
static int depth_in_position(const rewriter *w, uint32_t pointer) {
    const note *found = note_of(w, pointer);
    return w->model == SPV_MESH && found->has_position ? found->depth - 1 - found->is_member : -1;
}

// Leads a pointer to a component of a position to the one where that is stored, and notes its sign.
static void redirect_component(rewriter *w, const uint32_t *chain) {
    const uint32_t length = chain[0] >> 16, place = w->next_id++, index = w->next_id++;
    const uint32_t sign = note_of(w, chain[2])->member = w->next_id++;
    PUT(w, SPV_VECTOR_EXTRACT_DYNAMIC, w->real, place, w->stored_components, chain[length - 1]);
    PUT(w, SPV_CONVERT_F_TO_S, w->integer, index, place);
    PUT(w, SPV_VECTOR_EXTRACT_DYNAMIC, w->real, sign, w->clip.signs, index);
    put(w, chain, length - 1);
    put(w, &index, 1);
}

static void store_turned(rewriter *w, const uint32_t *store) {
    const bool is_whole = depth_in_position(w, store[1]) == 0;
    const uint32_t turned = is_whole ? apply(w, &w->clip, store[2]) : w->next_id++;
    if (!is_whole)
        PUT(w, SPV_F_MUL, w->real, turned, store[2], note_of(w, store[1])->member);
    PUT(w, SPV_STORE, store[1], turned);
}

// False if the instruction has nothing to do with the position that leaves the stage.
static bool replace_output(rewriter *w, const uint32_t *word) {
    const uint32_t opcode = word[0] & 0xFFFF, length = word[0] >> 16;
    const bool is_chain = opcode == SPV_ACCESS_CHAIN || opcode == SPV_IN_BOUNDS_ACCESS_CHAIN;
    if (opcode == SPV_EMIT_VERTEX || opcode == SPV_EMIT_STREAM_VERTEX)
        emit_turned(w, word);
    else if (is_chain && length >= 5 && depth_in_position(w, word[2]) == 1)
        redirect_component(w, word);
    else if (opcode == SPV_STORE && length >= 3 && depth_in_position(w, word[1]) >= 0)
        store_turned(w, word);
    else
        return false;
    return true;
}

// False if it loads something else.
static bool replace_load(rewriter *w, const uint32_t *word) {
    const uint32_t at = note_of(w, word[3])->at;
    const uint32_t variable = at ? w->code.words[at + 3] : word[3];
    const mapping *map = mapping_of(w, variable);
    if (!map)
        return false;
    const uint32_t upright = load(w, map, variable);
    if (at)
        PUT(w, SPV_VECTOR_EXTRACT_DYNAMIC, word[1], word[2], upright, w->code.words[at + 4]);
    else
        PUT(w, SPV_COPY_OBJECT, word[1], word[2], upright);
    return true;
}

static void replace_derivative(rewriter *w, const uint32_t *word, uint32_t axis) {
    const uint32_t opcode = (word[0] & 0xFFFF) - axis + (axis ^ w->turn.quarters % 2);
    const bool negated = signs_to_stored[w->turn.quarters][!axis] < 0;
    const uint32_t result = negated ? w->next_id++ : word[2];
    PUT(w, opcode, word[1], result, word[3]);
    if (negated)
        PUT(w, SPV_F_NEGATE, word[1], word[2], result);
}

// False if the instruction stays as it is.
static bool replace(rewriter *w, const uint32_t *word) {
    const uint32_t opcode = word[0] & 0xFFFF, length = word[0] >> 16;
    if (w->position && replace_output(w, word))
        return true;
    if (opcode == SPV_LOAD && length >= 4)
        return replace_load(w, word);
    if (opcode >= SPV_DPDX && opcode <= SPV_DPDY_COARSE && (opcode - SPV_DPDX) % 3 < 2 &&
        length == 4) {
        replace_derivative(w, word, (opcode - SPV_DPDX) % 3);
        return true;
    }
    if (opcode != SPV_EXT_INST || length != 7 || word[3] != w->glsl ||
        word[4] != SPV_GLSL_INTERPOLATE_AT_OFFSET)
        return false;
    const uint32_t offset = apply(w, &w->offset, word[6]);
    PUT(w, SPV_EXT_INST, word[1], word[2], word[3], word[4], word[5], offset);
    return true;
}

// It works on a copy, so that it can run once to count and once to write. Gives the word count.
static uint32_t rewrite(rewriter w, uint32_t *out) {
    const uint32_t *words = w.code.words;
    uint32_t function = 0;
    w.out = out;
    w.next_id = words[SPV_BOUND_WORD];
    put(&w, words, SPV_HEADER_WORDS);
    for (const uint32_t *word = words + SPV_HEADER_WORDS; word < words + w.code.count;
         word += *word >> 16) {
        const uint32_t opcode = *word & 0xFFFF;
        if (opcode == SPV_FUNCTION && *word >> 16 == 5) {
            if (!w.position_pointer)
                declare(&w);
            function = word[2];
        }
        if (opcode == SPV_RETURN && function == w.entry && w.position && w.model != SPV_GEOMETRY &&
            w.model != SPV_MESH)
            turn_position(&w, &(uint32_t){0});
        if (!function || !replace(&w, word))
            put_instruction(&w, word);
    }
    if (out)
        out[SPV_BOUND_WORD] = w.next_id;
    return w.count;
}

static tw_result survey_and_rewrite(const tw_rt_host *host, rewriter *w, tw_rt_code *turned) {
    for (uint32_t at = SPV_HEADER_WORDS, length; at < w->code.count; at += length) {
        length = w->code.words[at] >> 16;
        if (length == 0 || length > w->code.count - at)
            return tw_rt_fail(host, TW_RT_BAD_CODE);
        uint32_t word[6] = {0};
        memcpy(word, w->code.words + at, tw_rt_min(length, TW_RT_COUNT(word)) * sizeof *word);
        survey(w, word, at);
        if ((word[0] & 0xFFFF) == SPV_STORE && note_of(w, word[1])->has_position &&
            w->model == SPV_MESH && depth_in_position(w, word[1]) < 0)
            return tw_rt_fail(host, TW_RT_CANNOT_TURN);
    }
    uint32_t *out = tw_rt_allocate(host, rewrite(*w, NULL), sizeof *out);
    if (!out)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    *turned = (tw_rt_code){out, rewrite(*w, out)};
    return TW_RESULT_OK;
}

tw_rt_turn tw_rt_turn_of_stage(tw_rt_turn turn, VkShaderStageFlagBits stage,
                               VkShaderStageFlags stages) {
    const VkShaderStageFlags last = stages & VK_SHADER_STAGE_GEOMETRY_BIT
                                        ? VK_SHADER_STAGE_GEOMETRY_BIT
                                    : stages & VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT
                                        ? VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT
                                        : VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_MESH_BIT_EXT;
    return stage & (last | VK_SHADER_STAGE_FRAGMENT_BIT) ? turn : (tw_rt_turn){0};
}

tw_result tw_rt_turn_code(const tw_rt_host *host, tw_rt_turn turn, tw_rt_code code,
                          tw_rt_code *turned) {
    if (code.count < SPV_HEADER_WORDS || code.words[SPV_BOUND_WORD] > MAX_BOUND)
        return tw_rt_fail(host, TW_RT_BAD_CODE);
    rewriter w = {turn, code};
    w.notes = tw_rt_allocate(host, code.words[SPV_BOUND_WORD] + 1, sizeof *w.notes);
    if (!w.notes)
        return TW_RESULT_OUT_OF_HOST_MEMORY;
    const tw_result result = survey_and_rewrite(host, &w, turned);
    tw_rt_free(host, w.notes);
    return result;
}
