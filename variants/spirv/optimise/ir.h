// A module as the optimiser changes it: its declarations, and one function of linked instructions.
#ifndef TW_VARIANTS_SPIRV_OPTIMISE_IR_H
#define TW_VARIANTS_SPIRV_OPTIMISE_IR_H

#include "variants/spirv/module.h"

typedef enum tw_ir_flag {
    // Decorations that an instruction of a function carries with it.
    TW_IR_RELAXED = 1,
    TW_IR_PRECISE = 2,
    TW_IR_NON_UNIFORM = 4,
    TW_IR_RESTRICT = 8,
    // A block's type or a variable that may change, though its storage class is for reading.
    TW_IR_CHANGES = 16,
} tw_ir_flag;

typedef struct tw_ir_op {
    uint16_t opcode;
    uint16_t count, ids; // of operands; of those at the start that are ids, if `is_id` is NULL
    uint8_t flags;
    uint8_t live; // while dead code is sought: a bit for each component that is needed
    uint32_t type, id;
    uint32_t *in; // the operands after those two
    const bool *is_id;
    const tw_instruction *line, *name; // or NULL
    struct tw_ir_op *previous, *next;
    struct tw_ir_block *block; // NULL for a declaration
    union {                    // for one pass's own use
        void *note;
        struct tw_ir_op *next_store;
    };
} tw_ir_op;

typedef TW_LIST(struct tw_ir_block *) tw_ir_blocks;
typedef TW_LIST(tw_ir_op *) tw_ir_ops;

typedef struct tw_ir_block {
    uint32_t id;
    tw_ir_op *first, *last; // the last is its terminator
    tw_ir_op *merge;        // OpLoopMerge or OpSelectionMerge, which is not in that list; or NULL

    // From tw_find_flow:
    uint32_t index, visit;
    bool is_reached, is_merge, is_continue;
    tw_ir_blocks predecessors;     // each once
    struct tw_ir_block *header;    // of the innermost construct that it is in, besides its own
    struct tw_ir_block *dominator; // the nearest
    uint32_t rank, dominated;      // it dominates the blocks with that many ranks from its own on
} tw_ir_block;

typedef struct tw_ir_value {
    tw_ir_op *op;
    uint32_t replacement; // or 0
} tw_ir_value;

// Of instructions, by what they compute.
typedef struct tw_ir_set {
    tw_ir_op **slots;
    uint32_t count, capacity;
} tw_ir_set;

typedef struct tw_ir {
    tw_arena *arena;
    const tw_spirv *module;
    const tw_instruction *entry; // its OpFunction
    uint32_t glsl;               // the id of GLSL.std.450, or 0
    bool has_volatile;
    TW_LIST(tw_ir_value) values; // by id
    tw_ir_ops declarations;      // the module's, and then new ones
    tw_ir_set declared;
    uint64_t *relaxed_members; // by a struct's id: a bit for each of its first members
    tw_ir_blocks blocks;       // after tw_find_flow, each construct's are together and in order
    uint32_t visit;
} tw_ir;

// More than this many ids are not worth making.
#define TW_IR_MOST_IDS 2000000u

// NOLINTBEGIN(*-macro-parentheses)
#define TW_EACH_BLOCK(block, ir)                                                        \
    for (tw_ir_block **block##_at = (ir)->blocks.items, *block;                         \
         block##_at < (ir)->blocks.items + (ir)->blocks.count && (block = *block##_at); \
         block##_at++)
// The instruction in hand may be removed.
#define TW_EACH_OP(op, block) \
    for (tw_ir_op *op = (block)->first, *op##_next; op && (op##_next = op->next, 1); op = op##_next)
// NOLINTEND(*-macro-parentheses)

// A count, and that many operands.
#define TW_OPERANDS(...)                                                             \
    sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t), (const uint32_t[]) { \
        __VA_ARGS__                                                                  \
    }

static inline bool tw_operand_is_id(const tw_ir_op *op, uint32_t index) {
    return op->is_id ? op->is_id[index] : index < op->ids;
}

// What stands for an id now.
static inline uint32_t tw_current(const tw_ir *ir, uint32_t id) {
    uint32_t found = id;
    while (ir->values.items[found].replacement)
        found = ir->values.items[found].replacement;
    if (found != id)
        ir->values.items[id].replacement = found;
    return found;
}

static inline tw_ir_op *tw_op_of(const tw_ir *ir, uint32_t id) {
    return ir->values.items[tw_current(ir, id)].op;
}

static inline tw_ir_block *tw_block_of(const tw_ir *ir, uint32_t label) {
    return tw_op_of(ir, label)->block;
}

static inline bool tw_dominates(const tw_ir_block *a, const tw_ir_block *b) {
    return !a || b->rank - a->rank < a->dominated;
}

static inline bool tw_is_loop(const tw_ir_block *block) {
    return block->merge && block->merge->opcode == SpvOpLoopMerge;
}

static inline bool tw_is_chain_op(const tw_ir_op *op) {
    return op->opcode == SpvOpAccessChain || op->opcode == SpvOpInBoundsAccessChain;
}

uint32_t tw_ir_fresh_id(tw_ir *ir);

// It is in no block yet. With a type it gets an id. `in` may be NULL.
tw_ir_op *tw_new_op(tw_ir *ir, SpvOp opcode, uint32_t type, uint32_t count, const uint32_t *in);

// The same, put before another instruction, whose line it takes.
tw_ir_op *tw_emit_op(tw_ir *ir, tw_ir_op *before, SpvOp opcode, uint32_t type, uint32_t count,
                     const uint32_t *in);

// Makes it another instruction with the same result.
void tw_rewrite_op(tw_ir *ir, tw_ir_op *op, SpvOp opcode, uint32_t count, const uint32_t *in);

// `id` is 0 for a new one.
tw_ir_block *tw_new_block(tw_ir *ir, uint32_t id);

// At the end if `before` is NULL.
void tw_insert_op(tw_ir_block *block, tw_ir_op *before, tw_ir_op *op);
void tw_remove_op(tw_ir_op *op);

// Removes it, and has another value serve for it.
void tw_replace_op(tw_ir *ir, tw_ir_op *op, uint32_t value);

// Brings its operands up to date with the replacements.
void tw_refresh_op(const tw_ir *ir, tw_ir_op *op);

// The slot that has an equal instruction, or else an empty one that the caller must fill.
tw_ir_op **tw_find_equal(tw_ir *ir, tw_ir_set *set, const tw_ir_op *op);

// The id of a type, a constant or an OpUndef, which is declared if it is new.
uint32_t tw_declare_op(tw_ir *ir, SpvOp opcode, uint32_t type, uint32_t count, const uint32_t *in);

static inline uint32_t tw_undefined(tw_ir *ir, uint32_t type) {
    return tw_declare_op(ir, SpvOpUndef, type, 0, NULL);
}

// Of a vector type; else 1.
static inline uint32_t tw_components(const tw_ir *ir, uint32_t type) {
    const tw_ir_op *op = tw_op_of(ir, type);
    return op->opcode == SpvOpTypeVector ? op->in[1] : 1;
}

static inline uint32_t tw_member_type(const tw_ir *ir, uint32_t type, uint32_t index) {
    const tw_ir_op *op = tw_op_of(ir, type);
    return op->in[op->opcode == SpvOpTypeStruct ? index : 0];
}

// How many members or elements a type has; 0 if it has none, or if that is not yet decided.
uint32_t tw_member_count(const tw_ir *ir, uint32_t type);

// What an instruction may do.
tw_op_effect tw_effect_of(const tw_ir *ir, const tw_ir_op *op);

// The instruction that a pointer is derived from by access chains.
tw_ir_op *tw_root_of(const tw_ir *ir, uint32_t pointer);

#endif
