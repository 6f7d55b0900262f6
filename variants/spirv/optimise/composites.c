#include "variants/spirv/optimise/composites.h"

#include "variants/spirv/optimise/constants.h"

#include <string.h>

#define MOST_INDICES 16
// A chain of insertions is followed this far, so that a long one takes no quadratic time.
#define MOST_STEPS 256

// Where one component of a vector comes from. It has either or both.
typedef struct origin {
    uint32_t scalar;        // an id with its value
    uint32_t vector, index; // a vector that isn't put together from others
} origin;

static bool is_blank(const tw_ir_op *op) {
    return op->opcode == SpvOpUndef || op->opcode == SpvOpConstantNull;
}

static origin origin_of_scalar(const tw_ir *ir, uint32_t id) {
    const tw_ir_op *op = tw_op_of(ir, id);
    if (op->opcode != SpvOpCompositeExtract || op->count != 2 || op->flags & TW_IR_NON_UNIFORM ||
        tw_components(ir, tw_op_of(ir, op->in[0])->type) == 1)
        return (origin){op->id};
    return (origin){op->id, tw_current(ir, op->in[0]), op->in[1]};
}

// The operand of a vector's OpCompositeConstruct that has the component, and its place in that.
static const tw_ir_op *part_with(const tw_ir *ir, const tw_ir_op *op, uint32_t *index) {
    for (uint32_t i = 0;; i++) {
        const tw_ir_op *part = tw_op_of(ir, op->in[i]);
        if (*index < tw_components(ir, part->type) || i + 1 == op->count)
            return part;
        *index -= tw_components(ir, part->type);
    }
}

static origin origin_of(tw_ir *ir, const tw_ir_op *op, uint32_t index) {
    const uint32_t scalar = tw_member_type(ir, op->type, 0);
    for (int step = 0; step < MOST_STEPS && !(op->flags & TW_IR_NON_UNIFORM); step++) {
        if (is_blank(op) || index >= tw_components(ir, op->type))
            return (origin){
                tw_declare_op(ir, is_blank(op) ? (SpvOp)op->opcode : SpvOpUndef, scalar, 0, NULL)};
        if (op->opcode == SpvOpConstantComposite)
            return (origin){op->in[index], op->id, index};
        if (op->opcode == SpvOpCompositeInsert) {
            if (op->in[2] == index)
                return origin_of_scalar(ir, op->in[0]);
            op = tw_op_of(ir, op->in[1]);
        } else if (op->opcode == SpvOpVectorShuffle) {
            const uint32_t in_first = tw_components(ir, tw_op_of(ir, op->in[0])->type);
            index = op->in[2 + index];
            op = tw_op_of(ir, op->in[index >= in_first]);
            index -= index >= in_first ? in_first : 0;
        } else if (op->opcode == SpvOpCompositeConstruct) {
            op = part_with(ir, op, &index);
            if (op->type == scalar)
                return origin_of_scalar(ir, op->id);
        } else {
            break;
        }
    }
    return (origin){0, op->id, index};
}

// With one operand for each whole vector among the components, and one for each other component.
static bool rewrite_as_list(tw_ir *ir, tw_ir_op *op, const origin *from, uint32_t count) {
    uint32_t parts[4], part_count = 0;
    for (uint32_t c = 0, run; c < count; c += run) {
        const uint32_t size =
            from[c].vector ? tw_components(ir, tw_op_of(ir, from[c].vector)->type) : 0;
        for (run = 0; c + run < count && run < size && from[c + run].vector == from[c].vector &&
                      from[c + run].index == run;)
            run++;
        parts[part_count++] = size && run == size ? from[c].vector : from[c].scalar;
        run = size && run == size ? run : 1;
        if (!parts[part_count - 1])
            return false;
    }
    tw_rewrite_op(ir, op, SpvOpCompositeConstruct, part_count, parts);
    return true;
}

// If all the components come from two vectors.
static bool as_shuffle(const tw_ir *ir, const origin *from, uint32_t count, uint32_t in[6]) {
    in[0] = in[1] = from[0].vector;
    for (uint32_t c = 0; c < count; c++) {
        in[1] = in[1] == in[0] ? from[c].vector : in[1];
        if (!from[c].vector || (from[c].vector != in[0] && from[c].vector != in[1]))
            return false;
        in[2 + c] = from[c].index +
                    (from[c].vector == in[0] ? 0 : tw_components(ir, tw_op_of(ir, in[0])->type));
    }
    return true;
}

static uint32_t fold_vector(tw_ir *ir, tw_ir_op *op, uint32_t count) {
    origin from[4] = {0};
    uint32_t in[6] = {0};
    bool is_constant = true, is_whole = true;
    for (uint32_t c = 0; c < count; c++) {
        from[c] = origin_of(ir, op, c);
        in[c] = from[c].scalar;
        is_constant &= in[c] && tw_is_constant(tw_op_of(ir, in[c]));
        is_whole &= from[c].vector && from[c].vector == from[0].vector && from[c].index == c;
    }
    if (is_constant)
        return tw_declare_op(ir, SpvOpConstantComposite, op->type, count, in);
    if (is_whole && tw_op_of(ir, from[0].vector)->type == op->type)
        return from[0].vector;
    // One scalar several times over is no larger as a list.
    const bool is_splat = in[0] && in[0] == in[1] && in[0] == in[count - 1];
    if (!is_splat && as_shuffle(ir, from, count, in))
        tw_rewrite_op(ir, op, SpvOpVectorShuffle, 2 + count, in);
    else
        rewrite_as_list(ir, op, from, count);
    return 0;
}

// A composite, and the indices into it.
typedef struct path {
    uint32_t words[2 * MOST_INDICES];
    uint32_t *start, *end;
    const tw_ir_op *from;
} path;

// Steps to a value that is nearer what the path leads to. False if there is none.
static bool follow(tw_ir *ir, path *way) {
    const tw_ir_op *from = way->from;
    const uint32_t left = (uint32_t)(way->end - way->start);
    if (from->flags & TW_IR_NON_UNIFORM)
        return false;
    if (from->opcode == SpvOpCompositeConstruct || from->opcode == SpvOpConstantComposite) {
        if (*way->start >= from->count)
            return false;
        way->from = tw_op_of(ir, from->in[*way->start++]);
    } else if (from->opcode == SpvOpCompositeInsert) {
        const uint32_t depth = from->count - 2u, shared = depth < left ? depth : left;
        const bool overlaps = !memcmp(from->in + 2, way->start, shared * sizeof(uint32_t));
        if (overlaps && depth > left)
            return false;
        way->start += overlaps ? depth : 0;
        way->from = tw_op_of(ir, from->in[!overlaps]);
    } else if (from->opcode == SpvOpCompositeExtract && way->start - way->words >= from->count) {
        way->start -= from->count - 1;
        memcpy(way->start, from->in + 1, (from->count - 1u) * sizeof(uint32_t));
        way->from = tw_op_of(ir, from->in[0]);
    } else {
        return false;
    }
    return true;
}

static uint32_t fold_extract(tw_ir *ir, tw_ir_op *op) {
    if (op->count > MOST_INDICES)
        return 0;
    path way;
    way.from = tw_op_of(ir, op->in[0]);
    way.end = way.words + TW_COUNT(way.words);
    way.start = memcpy(way.end - (op->count - 1), op->in + 1, (op->count - 1u) * sizeof(uint32_t));
    for (int step = 0; step < MOST_STEPS && way.start < way.end; step++) {
        if (is_blank(way.from))
            return tw_declare_op(ir, (SpvOp)way.from->opcode, op->type, 0, NULL);
        if (tw_components(ir, way.from->type) > 1) {
            const origin found = origin_of(ir, way.from, *way.start);
            if (found.scalar)
                return found.scalar;
            way.from = tw_op_of(ir, found.vector);
            *way.start = found.index;
            break;
        }
        if (!follow(ir, &way))
            break;
    }
    if (way.start == way.end)
        return way.from->id;
    *--way.start = way.from->id;
    tw_rewrite_op(ir, op, SpvOpCompositeExtract, (uint32_t)(way.end - way.start), way.start);
    return 0;
}

// A struct, an array or a matrix that is made of constants, or of all the parts of another.
static uint32_t fold_aggregate(tw_ir *ir, tw_ir_op *op) {
    if (!op->count)
        return 0;
    const tw_ir_op *first = tw_op_of(ir, op->in[0]);
    bool is_constant = true, is_copy = true, is_undefined = true;
    for (uint32_t i = 0; i < op->count; i++) {
        const tw_ir_op *part = tw_op_of(ir, op->in[i]);
        is_constant &= tw_is_constant(part);
        is_undefined &= part->opcode == SpvOpUndef;
        is_copy = is_copy && part->opcode == SpvOpCompositeExtract && part->count == first->count &&
                  part->in[part->count - 1] == i &&
                  !memcmp(part->in, first->in, (part->count - 1u) * sizeof(uint32_t));
    }
    if (is_undefined)
        return tw_undefined(ir, op->type);
    if (is_constant)
        return tw_declare_op(ir, SpvOpConstantComposite, op->type, op->count, op->in);
    if (!is_copy)
        return 0;
    uint32_t type = tw_op_of(ir, first->in[0])->type;
    for (uint32_t i = 1; i + 1 < first->count; i++)
        type = tw_member_type(ir, type, first->in[i]);
    if (type == op->type && first->count == 2)
        return first->in[0];
    if (type == op->type)
        tw_rewrite_op(ir, op, SpvOpCompositeExtract, first->count - 1u, first->in);
    return 0;
}

uint32_t tw_fold_composite(tw_ir *ir, tw_ir_op *op) {
    if (op->opcode == SpvOpCompositeExtract)
        return fold_extract(ir, op);
    const uint32_t components = tw_components(ir, op->type);
    if (components > 1)
        return components <= 4 ? fold_vector(ir, op, components) : 0;
    return op->opcode == SpvOpCompositeConstruct ? fold_aggregate(ir, op) : 0;
}
