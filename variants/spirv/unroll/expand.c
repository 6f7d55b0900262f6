// A loop becomes a switch with one case, which `break` can leave as it did the loop:
//
//     switch (0) { default:
//         if (!(0 < count)) break;  ...lights[0]...
//         if (!(1 < count)) break;  ...lights[1]...
//     }
//
// A body that uses `continue` gets a second such switch, its scope, in each copy. SPIR-V leaves
// only one switch at a time, so a jump through several is noted in a variable and relayed at the
// end of each.
#include "variants/spirv/unroll/expand.h"

#include "variants/spirv/unroll/copy.h"

typedef enum jump { NO_JUMP, CONTINUE, BREAK } jump;

typedef struct expander {
    tw_copier copier;
    tw_body_writer *writer;
    const tw_flow *flow;
    const tw_basic_block *blocks;
    tw_survey survey;
    tw_indices *settled;
    uint32_t jump_variable;
    bool *relays; // by block: a jump may arrive here on its way further out
    // While a piece is written:
    const tw_counted_loop *loop; // else NULL
    uint32_t scope;              // the first block in the scope, or TW_NONE
    bool loops;
    uint32_t break_label, again_label;
} expander;

static uint32_t label_of(const expander *expand, uint32_t block) {
    return expand->copier.names[expand->blocks[block].label->result];
}

static uint32_t integer(expander *expand, int64_t value) {
    return tw_integer_constant(expand->writer, tw_integer_type(expand->writer), value);
}

// Ends the open block with a branch, and opens the next.
static void branch_then_open(expander *expand, uint32_t target, uint32_t label) {
    TW_EMIT(expand->writer, SpvOpBranch, target);
    TW_EMIT(expand->writer, SpvOpLabel, label);
}

// Opens the body of an `if`, and gives the label of what follows it.
static uint32_t open_if(expander *expand, uint32_t condition) {
    uint32_t body = tw_new_id(expand->writer), after = tw_new_id(expand->writer);
    TW_EMIT(expand->writer, SpvOpSelectionMerge, after, SpvSelectionControlMaskNone);
    TW_EMIT(expand->writer, SpvOpBranchConditional, condition, body, after);
    TW_EMIT(expand->writer, SpvOpLabel, body);
    return after;
}

static void open_switch(expander *expand, uint32_t merge) {
    uint32_t body = tw_new_id(expand->writer);
    TW_EMIT(expand->writer, SpvOpSelectionMerge, merge, SpvSelectionControlMaskNone);
    TW_EMIT(expand->writer, SpvOpSwitch, integer(expand, 0), body);
    TW_EMIT(expand->writer, SpvOpLabel, body);
}

static uint32_t compare_variable(expander *expand, SpvOp comparison, uint32_t type,
                                 uint32_t variable, int64_t value) {
    tw_body_writer *writer = expand->writer;
    uint32_t result = tw_new_id(writer), loaded = tw_emit_load(&expand->copier, type, variable);
    TW_EMIT(writer, comparison, tw_boolean_type(writer), result, loaded,
            tw_integer_constant(writer, type, value));
    return result;
}

static uint32_t compare_jump(expander *expand, SpvOp comparison, jump kind) {
    return compare_variable(expand, comparison, tw_integer_type(expand->writer),
                            expand->jump_variable, kind);
}

static void note_jump(expander *expand, jump kind) {
    TW_EMIT(expand->writer, SpvOpStore, expand->jump_variable, integer(expand, kind));
}

// The block that ends the innermost switch or scope around the start of `block`; else TW_NONE.
static uint32_t next_stop(const expander *expand, uint32_t block) {
    const tw_basic_block *blocks = expand->blocks;
    uint32_t header = expand->loop->header;
    for (uint32_t at = block; at != header; at = blocks[at].parent)
        if (at != block && blocks[at].terminator->opcode == SpvOpSwitch)
            return blocks[at].merge;
    return block >= expand->scope && block < blocks[header].continues ? blocks[header].continues
                                                                      : TW_NONE;
}

// The label to branch to for a jump whose next stop is `stop`, once it is noted if need be.
static uint32_t start_jump(expander *expand, jump kind, uint32_t stop) {
    uint32_t continues = expand->blocks[expand->loop->header].continues;
    if (expand->loops || stop == TW_NONE || (kind == CONTINUE && stop == continues))
        return kind == BREAK ? expand->break_label : label_of(expand, continues);
    note_jump(expand, kind);
    expand->relays[stop] = true;
    return label_of(expand, stop);
}

static void relay_jump(expander *expand, uint32_t block) {
    bool ends_scope = block == expand->blocks[expand->loop->header].continues;
    uint32_t stop = next_stop(expand, block);
    uint32_t after = open_if(expand, ends_scope ? compare_jump(expand, SpvOpIEqual, BREAK)
                                                : compare_jump(expand, SpvOpINotEqual, NO_JUMP));
    branch_then_open(expand, stop == TW_NONE ? expand->break_label : label_of(expand, stop), after);
    expand->relays[block] = false;
    if (stop != TW_NONE)
        expand->relays[stop] = true;
}

// Leaves before a read past the array's end. The optimiser drops what follows.
static void leave_before_overrun(expander *expand, uint32_t block) {
    uint32_t innermost = expand->blocks[block].loop;
    uint32_t after = open_if(expand, tw_true_constant(expand->writer));
    uint32_t target = innermost == expand->loop->header
                          ? start_jump(expand, BREAK, next_stop(expand, block))
                          : label_of(expand, expand->blocks[innermost].merge);
    branch_then_open(expand, target, after);
}

static jump kind_of_edge(const expander *expand, uint32_t target) {
    if (!expand->loop)
        return NO_JUMP;
    const tw_basic_block *header = &expand->blocks[expand->loop->header];
    return target == header->merge ? BREAK : target == header->continues ? CONTINUE : NO_JUMP;
}

static uint32_t follow_edge(expander *expand, uint32_t from, uint32_t to) {
    const tw_basic_block *block = &expand->blocks[from];
    jump kind = kind_of_edge(expand, to);
    if (kind != NO_JUMP)
        return start_jump(expand, kind,
                          block->terminator->opcode == SpvOpSwitch ? block->merge
                                                                   : next_stop(expand, from));
    return expand->loop && to == expand->loop->header ? expand->again_label : label_of(expand, to);
}

static void write_merge(expander *expand, uint32_t index) {
    const tw_basic_block *block = &expand->blocks[index];
    if (block->merge == TW_NONE || (expand->loop && index == expand->loop->header))
        return;
    const tw_instruction *merge = block->terminator;
    while (merge->opcode != SpvOpLoopMerge && merge->opcode != SpvOpSelectionMerge)
        merge--;
    uint32_t *words =
        tw_words_append(expand->writer->arena, &expand->writer->code, merge->words, merge->count);
    words[1] = label_of(expand, block->merge);
    if (block->continues != TW_NONE)
        words[2] = label_of(expand, block->continues);
}

// Writes a branch that chooses between blocks. In a copy that no longer loops, each jump gets a
// block of its own, as glslang would give `if (done) break;`.
static void write_choice(expander *expand, uint32_t index) {
    tw_body_writer *writer = expand->writer;
    const tw_basic_block *block = &expand->blocks[index];
    const tw_instruction *branch = block->terminator;
    uint32_t *words = tw_copy(writer->arena, branch->words, branch->count * sizeof *words);
    words[1] = tw_copy_operand(&expand->copier, branch->words[1], index);
    uint32_t *detours = TW_NEW(writer->arena, uint32_t, block->successors.count);
    for (uint32_t i = 2, edge = 0; i < branch->count; i++) {
        if (!branch->is_id[i])
            continue;
        uint32_t target = block->successors.items[edge];
        if (!expand->loops && kind_of_edge(expand, target) != NO_JUMP)
            detours[edge] = tw_new_id(writer);
        words[i] = detours[edge] ? detours[edge] : follow_edge(expand, index, target);
        edge++;
    }
    write_merge(expand, index);
    tw_words_append(writer->arena, &writer->code, words, branch->count);
    for (uint32_t edge = 0; edge < block->successors.count; edge++) {
        if (detours[edge]) {
            TW_EMIT(writer, SpvOpLabel, detours[edge]);
            TW_EMIT(writer, SpvOpBranch, follow_edge(expand, index, block->successors.items[edge]));
        }
    }
}

// A loop's test has no merge instruction, so where the loop is gone it becomes an `if`.
static void write_test(expander *expand, uint32_t index) {
    tw_body_writer *writer = expand->writer;
    const tw_basic_block *block = &expand->blocks[index];
    const uint32_t *targets = block->successors.items;
    uint32_t condition = tw_copy_operand(&expand->copier, block->terminator->words[1], index);
    uint32_t leaving = kind_of_edge(expand, targets[0]) == NO_JUMP ? 1 : 0;
    uint32_t labels[2] = {tw_new_id(writer), tw_new_id(writer)};
    TW_EMIT(writer, SpvOpSelectionMerge, labels[1 - leaving], SpvSelectionControlMaskNone);
    TW_EMIT(writer, SpvOpBranchConditional, condition, labels[0], labels[1]);
    TW_EMIT(writer, SpvOpLabel, labels[leaving]);
    branch_then_open(expand, follow_edge(expand, index, targets[leaving]), labels[1 - leaving]);
    TW_EMIT(writer, SpvOpBranch, follow_edge(expand, index, targets[1 - leaving]));
}

static bool is_loop_test(const expander *expand, uint32_t index) {
    const tw_basic_block *block = &expand->blocks[index];
    return expand->loop && !expand->loops &&
           (block->merge == TW_NONE || index == expand->loop->header) &&
           (kind_of_edge(expand, block->successors.items[0]) != NO_JUMP ||
            kind_of_edge(expand, block->successors.items[1]) != NO_JUMP);
}

// A task stage ends with an instruction that has operands. Getting one may write a load.
static void write_ending(expander *expand, uint32_t index) {
    const tw_instruction *last = expand->blocks[index].terminator;
    tw_arena *arena = expand->writer->arena;
    uint32_t *words = tw_copy(arena, last->words, last->count * sizeof *words);
    for (uint32_t i = 1; i < last->count; i++)
        if (last->is_id[i])
            words[i] = tw_copy_operand(&expand->copier, words[i], index);
    tw_words_append(arena, &expand->writer->code, words, last->count);
}

static void write_terminator(expander *expand, uint32_t index) {
    const tw_basic_block *block = &expand->blocks[index];
    const tw_instruction *last = block->terminator;
    if (last->opcode == SpvOpBranch) {
        uint32_t target = follow_edge(expand, index, block->successors.items[0]);
        write_merge(expand, index);
        TW_EMIT(expand->writer, SpvOpBranch, target);
    } else if (!block->successors.count) {
        write_ending(expand, index);
    } else if (last->opcode == SpvOpBranchConditional && is_loop_test(expand, index)) {
        write_test(expand, index);
    } else {
        write_choice(expand, index);
    }
}

// The first block of the body's own sequence from which a `continue` skips ahead, or TW_NONE.
// Whatever jumps before it, such as the loop's test, then needs no relay.
static uint32_t find_scope(const expander *expand, uint32_t header) {
    const tw_basic_block *blocks = expand->blocks;
    uint32_t continues = blocks[header].continues, outermost = header + 1;
    for (uint32_t block = header + 1; block < continues; block++) {
        if (blocks[block].parent == header && blocks[block].continues == TW_NONE)
            outermost = block;
        bool ends_body =
            blocks[block].parent == header && blocks[block].terminator->opcode == SpvOpBranch;
        for (uint32_t edge = 0; edge < blocks[block].successors.count; edge++)
            if (blocks[block].successors.items[edge] == continues && !ends_body)
                return outermost;
    }
    return TW_NONE;
}

// Writes a copy of the loop's blocks, starting in the open block and leaving none open.
static void write_body(expander *expand) {
    const tw_basic_block *header = &expand->blocks[expand->loop->header];
    for (uint32_t block = expand->loop->header; block < header->merge; block++) {
        if (block != expand->loop->header)
            TW_EMIT(expand->writer, SpvOpLabel, label_of(expand, block));
        if (block == expand->scope)
            open_switch(expand, label_of(expand, header->continues));
        if (expand->relays[block])
            relay_jump(expand, block);
        if (expand->survey.overruns[block])
            leave_before_overrun(expand, block);
        tw_copy_block_body(&expand->copier, block, expand->survey.ranges);
        write_terminator(expand, block);
    }
}

// Whether the counter is among a guarded piece's values; or with `inside` false, has passed them.
static uint32_t test_counter(expander *expand, tw_range values, bool inside) {
    tw_loop_counter counter = expand->loop->counter;
    uint32_t type = tw_spirv_definition(expand->flow->module, counter.id)->type;
    uint32_t variable = expand->copier.incoming[counter.id];
    if (values.low == values.high)
        return compare_variable(expand, SpvOpIEqual, type, variable, values.low);
    if (counter.step > 0)
        return compare_variable(expand, inside ? SpvOpSLessThanEqual : SpvOpSGreaterThan, type,
                                variable, values.high);
    return compare_variable(expand, inside ? SpvOpSGreaterThanEqual : SpvOpSLessThan, type,
                            variable, values.low);
}

static void write_straight_piece(expander *expand, const tw_piece *piece, uint32_t end_label) {
    uint32_t after =
        piece->guarded ? open_if(expand, test_counter(expand, piece->values, true)) : 0;
    expand->scope = find_scope(expand, expand->loop->header);
    expand->break_label = end_label;
    expand->again_label = tw_new_id(expand->writer);
    note_jump(expand, NO_JUMP);
    write_body(expand);
    TW_EMIT(expand->writer, SpvOpLabel, expand->again_label);
    if (after)
        branch_then_open(expand, after, after);
}

static void write_looping_piece(expander *expand, const tw_piece *piece, uint32_t end_label) {
    tw_body_writer *writer = expand->writer;
    expand->scope = TW_NONE;
    expand->break_label = tw_new_id(writer);
    expand->again_label = tw_new_id(writer);
    *TW_PUSH(writer->arena, expand->settled) = expand->again_label;
    note_jump(expand, BREAK);
    branch_then_open(expand, expand->again_label, expand->again_label);
    uint32_t continues = label_of(expand, expand->blocks[expand->loop->header].continues);
    uint32_t body = label_of(expand, expand->loop->header);
    TW_EMIT(writer, SpvOpLoopMerge, expand->break_label, continues, SpvLoopControlDontUnrollMask);
    branch_then_open(expand, body, body);
    if (piece->guarded) {
        uint32_t after = open_if(expand, test_counter(expand, piece->values, false));
        note_jump(expand, NO_JUMP);
        branch_then_open(expand, expand->break_label, after);
    }
    write_body(expand);
    TW_EMIT(writer, SpvOpLabel, expand->break_label);
    if (piece->guarded)
        branch_then_open(expand, end_label,
                         open_if(expand, compare_jump(expand, SpvOpIEqual, BREAK)));
}

static void write_loop(expander *expand, const tw_loop_plan *plan) {
    uint32_t header = plan->loop.header, merge = expand->blocks[header].merge;
    uint32_t end_label = tw_new_id(expand->writer);
    open_switch(expand, end_label);
    expand->loop = &plan->loop;
    for (uint32_t i = 0; i < plan->pieces.count; i++) {
        const tw_piece *piece = &plan->pieces.items[i];
        tw_survey_loop(&expand->survey, &plan->loop, piece->values);
        tw_rename_blocks(&expand->copier, header, merge);
        expand->loops = piece->loops;
        if (piece->loops)
            write_looping_piece(expand, piece, end_label);
        else
            write_straight_piece(expand, piece, end_label);
    }
    expand->loop = NULL;
    branch_then_open(expand, end_label, end_label);
    TW_EMIT(expand->writer, SpvOpBranch, label_of(expand, merge));
    // What follows must not see the ranges of the last piece alone.
    expand->survey = tw_start_survey(expand->writer->arena, expand->flow);
}

tw_words tw_expand_loops(tw_arena *arena, const tw_flow *flow, tw_loop_plans plans,
                         tw_indices *settled) {
    expander expand = {.copier = tw_start_copying(arena, flow, plans),
                       .flow = flow,
                       .blocks = flow->blocks.items,
                       .survey = tw_start_survey(arena, flow),
                       .settled = settled,
                       .relays = TW_NEW(arena, bool, flow->blocks.count)};
    expand.writer = &expand.copier.writer;
    expand.jump_variable = tw_new_variable(expand.writer, tw_integer_type(expand.writer));
    tw_rename_blocks(&expand.copier, 0, flow->blocks.count);
    for (uint32_t i = 0; i < settled->count; i++)
        settled->items[i] = expand.copier.names[settled->items[i]];
    for (uint32_t block = 0, next_plan = 0; block < flow->blocks.count; block++) {
        if (block != 0)
            TW_EMIT(expand.writer, SpvOpLabel, label_of(&expand, block));
        if (next_plan < plans.count && plans.items[next_plan].loop.header == block) {
            write_loop(&expand, &plans.items[next_plan++]);
            block = expand.blocks[block].merge - 1;
        } else {
            tw_copy_block_body(&expand.copier, block, NULL);
            write_terminator(&expand, block);
        }
    }
    return tw_finish_body(expand.writer);
}
