// A block or struct of varyings becomes a variable for each member, so that linking can remove them
// one by one. Both stages are split alike, so they still match.
#include "variants/spirv/rewrite.h"

#include "support/text.h"

#include <string.h>

typedef struct member {
    uint32_t type, pointer, variable;
} member;

typedef struct splitter {
    tw_arena *arena;
    const tw_spirv *module;
    const tw_instruction *variable, *structure;
    member *members;
    uint32_t member_count;
    uint32_t *replacements; // by id: the variable that stands for a pointer to a whole member
    tw_words out;
} splitter;

static bool can_split(const tw_spirv *module, const tw_instruction *variable,
                      SpvStorageClass storage) {
    const tw_instruction *type = tw_spirv_pointee(module, variable);
    // A struct that transform feedback captures has no offsets for its members.
    return variable->words[3] == storage && type->opcode == SpvOpTypeStruct &&
           !tw_spirv_member_decoration(module, type->result, 0, SpvDecorationBuiltIn) &&
           !tw_spirv_decoration(module, variable->result, SpvDecorationOffset);
}

static uint32_t new_id(splitter *split) {
    return split->out.items[TW_SPIRV_BOUND_WORD]++;
}

static void append(splitter *split, const uint32_t *words, uint32_t count) {
    tw_words_append(split->arena, &split->out, words, count);
}

// Ends the instruction that was begun at `start` with its bare opcode.
static void end_instruction(splitter *split, uint32_t start) {
    split->out.items[start] =
        tw_spirv_first_word((SpvOp)split->out.items[start], split->out.count - start);
}

#define APPEND(split, ...) \
    append(split, (uint32_t[]){__VA_ARGS__}, TW_COUNT(((uint32_t[]){__VA_ARGS__})))

static void declare_members(splitter *split) {
    uint32_t storage = split->variable->words[3];
    for (member *part = split->members; part < split->members + split->member_count; part++) {
        part->pointer = tw_spirv_find_type(split->module, SpvOpTypePointer, storage, part->type);
        for (const member *earlier = split->members; earlier < part; earlier++)
            part->pointer = earlier->type == part->type ? earlier->pointer : part->pointer;
        if (!part->pointer) {
            part->pointer = new_id(split);
            APPEND(split, tw_spirv_first_word(SpvOpTypePointer, 4), part->pointer, storage,
                   part->type);
        }
        APPEND(split, tw_spirv_first_word(SpvOpVariable, 4), part->pointer, part->variable,
               storage);
    }
}

// Stages know a block by the block's name, and a struct by the variable's.
static void name_members(splitter *split) {
    uint32_t type = split->structure->result;
    bool is_block = tw_spirv_decoration(split->module, type, SpvDecorationBlock);
    const char *whole =
        tw_spirv_name(split->module, is_block ? type : split->variable->result, TW_NONE);
    for (uint32_t i = 0; i < split->member_count; i++) {
        const char *name =
            tw_format(split->arena, "%s.%s", whole, tw_spirv_name(split->module, type, i));
        uint32_t count = (uint32_t)strlen(name) / 4 + 1;
        APPEND(split, tw_spirv_first_word(SpvOpName, count + 2), split->members[i].variable);
        append(split, memcpy(TW_NEW(split->arena, uint32_t, count), name, strlen(name)), count);
    }
}

// A member has its own decorations and the whole variable's.
static void decorate_member(splitter *split, uint32_t index) {
    const tw_spirv *module = split->module;
    uint32_t type = split->structure->result;
    for (uint32_t i = 0; i < module->first_function; i++) {
        const tw_instruction *at = &module->instructions.items[i];
        bool is_own =
            at->opcode == SpvOpMemberDecorate && at->words[1] == type && at->words[2] == index;
        bool is_inherited = at->opcode == SpvOpDecorate &&
                            at->words[1] == split->variable->result &&
                            !tw_spirv_member_decoration(module, type, index, at->words[2]);
        uint32_t first = is_own ? 3 : 2;
        if ((!is_own && !is_inherited) || at->words[first] == SpvDecorationLocation)
            continue;
        APPEND(split, tw_spirv_first_word(SpvOpDecorate, at->count - first + 2),
               split->members[index].variable);
        append(split, at->words + first, at->count - first);
    }
}

static void decorate_members(splitter *split) {
    const uint32_t *stated =
        tw_spirv_decoration(split->module, split->variable->result, SpvDecorationLocation);
    uint32_t location = stated ? *stated : 0;
    for (uint32_t i = 0; i < split->member_count; i++) {
        stated = tw_spirv_member_decoration(split->module, split->structure->result, i,
                                            SpvDecorationLocation);
        location = stated ? *stated : location;
        APPEND(split, tw_spirv_first_word(SpvOpDecorate, 4), split->members[i].variable,
               SpvDecorationLocation, location);
        location += tw_spirv_locations(split->module, split->members[i].type);
        decorate_member(split, i);
    }
}

static void load_members(splitter *split, const tw_instruction *load) {
    uint32_t first = split->out.items[TW_SPIRV_BOUND_WORD];
    for (uint32_t i = 0; i < split->member_count; i++)
        APPEND(split, tw_spirv_first_word(SpvOpLoad, 4), split->members[i].type, new_id(split),
               split->members[i].variable);
    APPEND(split, tw_spirv_first_word(SpvOpCompositeConstruct, split->member_count + 3), load->type,
           load->result);
    for (uint32_t i = 0; i < split->member_count; i++)
        APPEND(split, first + i);
}

static void store_members(splitter *split, uint32_t value) {
    for (uint32_t i = 0; i < split->member_count; i++) {
        uint32_t part = new_id(split);
        APPEND(split, tw_spirv_first_word(SpvOpCompositeExtract, 5), split->members[i].type, part,
               value, i);
        APPEND(split, tw_spirv_first_word(SpvOpStore, 3), split->members[i].variable, part);
    }
}

// The member's variable that an instruction points into, or 0.
static uint32_t member_reached(const splitter *split, const tw_instruction *at) {
    if (at->opcode != SpvOpAccessChain || at->words[3] != split->variable->result)
        return 0;
    return split->members[tw_spirv_definition(split->module, at->words[4])->words[3]].variable;
}

static void copy_instruction(splitter *split, const tw_instruction *at) {
    uint32_t start = split->out.count, reached = member_reached(split, at);
    APPEND(split, at->opcode);
    for (uint32_t i = 1; i < at->count; i++) {
        uint32_t word = at->words[i];
        if (!at->is_id[i] || word != split->variable->result) {
            APPEND(split,
                   at->is_id[i] && split->replacements[word] ? split->replacements[word] : word);
        } else if (reached) {
            APPEND(split, reached);
            i++; // the member's index
        } else {
            for (uint32_t part = 0; part < split->member_count; part++) // the entry point's list
                APPEND(split, split->members[part].variable);
        }
    }
    end_instruction(split, start);
}

static void write_instruction(splitter *split, const tw_instruction *at) {
    uint32_t whole = split->variable->result;
    uint32_t subject = tw_spirv_is_annotation(at->opcode) ? at->words[1] : at->result;
    if (at->opcode == SpvOpName && subject == whole)
        name_members(split);
    else if (at->opcode == SpvOpLoad && at->words[3] == whole)
        load_members(split, at);
    else if (at->opcode == SpvOpStore && at->words[1] == whole)
        store_members(split, at->words[2]);
    else if (subject != whole && !split->replacements[subject])
        copy_instruction(split, at);
}

static tw_words split_variable(tw_arena *arena, const tw_spirv *module,
                               const tw_instruction *variable) {
    const tw_instruction *structure = tw_spirv_pointee(module, variable);
    splitter split = {arena,
                      module,
                      variable,
                      structure,
                      TW_NEW(arena, member, structure->count),
                      structure->count - 2,
                      TW_NEW(arena, uint32_t, module->bound)};
    append(&split, module->header, TW_SPIRV_HEADER_WORDS);
    for (uint32_t i = 0; i < split.member_count; i++)
        split.members[i] = (member){structure->words[i + 2], .variable = new_id(&split)};
    const tw_instruction *all = module->instructions.items;
    for (uint32_t i = module->first_function; i < module->instructions.count; i++)
        if (all[i].count == 5 && member_reached(&split, &all[i]))
            split.replacements[all[i].result] = member_reached(&split, &all[i]);
    bool decorated = false;
    for (uint32_t i = 0; i < module->instructions.count; i++) {
        if (!decorated &&
            (all[i].opcode == SpvOpDecorate || all[i].opcode == SpvOpMemberDecorate)) {
            decorate_members(&split);
            decorated = true;
        }
        if (i == module->first_function)
            declare_members(&split);
        write_instruction(&split, &all[i]);
    }
    return split.out;
}

bool tw_split_varyings(tw_arena *arena, SpvStorageClass storage, tw_spirv *module) {
    for (uint32_t i = 0; i < module->globals.count;) {
        const tw_instruction *variable = tw_spirv_definition(module, module->globals.items[i]);
        // The members go last among the globals, so a struct among them is split in its turn.
        if (!can_split(module, variable, storage))
            i++;
        else if (!tw_spirv_parse(arena, split_variable(arena, module, variable), module))
            return false;
    }
    return true;
}
