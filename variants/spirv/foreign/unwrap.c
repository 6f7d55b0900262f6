#include "variants/spirv/foreign/unwrap.h"

#include <string.h>

typedef struct wrapper {
    uint32_t variable, block;
    const tw_instruction *inner;
} wrapper;

typedef struct unwrapper {
    tw_arena *arena;
    TW_LIST(wrapper) all;
    const wrapper **behind; // by id: the wrapper that it is the block or the variable of
    const wrapper **whole;  // by id: the wrapper whose struct it points to
    const char **names;     // by id: the name that the source has for it
    tw_words out;
} unwrapper;

static void find_wrappers(unwrapper *u, const tw_spirv *module) {
    TW_EACH (const uint32_t, id, module->globals) {
        const tw_instruction *block = tw_spirv_pointee(module, tw_spirv_definition(module, *id));
        const char *name = tw_spirv_name(module, block->result, TW_NONE);
        if (strncmp(name, TW_WRAPPER_PREFIX, strlen(TW_WRAPPER_PREFIX)) != 0 || block->count != 3)
            continue;
        const tw_instruction *inner = tw_spirv_definition(module, block->words[2]);
        u->names[*id] = u->names[block->result] = name + strlen(TW_WRAPPER_PREFIX);
        if (inner->opcode == SpvOpTypeStruct)
            *TW_PUSH(u->arena, &u->all) = (wrapper){*id, block->result, inner};
    }
    TW_EACH (const wrapper, each, u->all)
        u->behind[each->variable] = u->behind[each->block] = each;
}

static uint32_t *copy(unwrapper *u, const tw_instruction *at) {
    return tw_words_append(u->arena, &u->out, at->words, at->count);
}

// `head` has a bare opcode.
static void put(unwrapper *u, const uint32_t *head, uint32_t count, const uint32_t *rest,
                uint32_t rest_count) {
    *tw_words_append(u->arena, &u->out, head, count) =
        tw_spirv_first_word((SpvOp)*head, count + rest_count);
    tw_words_append(u->arena, &u->out, rest, rest_count);
}

static void put_name(unwrapper *u, uint32_t id, const char *name) {
    const uint32_t count = (uint32_t)strlen(name) / 4 + 1;
    put(u, (const uint32_t[]){SpvOpName, id}, 2,
        memcpy(TW_NEW(u->arena, uint32_t, count), name, strlen(name)), count);
}

static void put_member_annotation(unwrapper *u, const tw_instruction *at) {
    if (!u->behind[at->words[1]])
        copy(u, at);
    TW_EACH (const wrapper, each, u->all)
        if (each->inner->result == at->words[1])
            copy(u, at)[1] = each->block;
}

static void load_whole(unwrapper *u, const wrapper *from, const tw_instruction *load) {
    const uint32_t count = from->inner->count - 2, block = u->out.items[TW_SPIRV_BOUND_WORD];
    uint32_t *members = TW_NEW(u->arena, uint32_t, count + 1);
    u->out.items[TW_SPIRV_BOUND_WORD] += 1 + count;
    put(u, (const uint32_t[]){SpvOpLoad, from->block, block}, 3, &from->variable, 1);
    for (uint32_t i = 0; i < count; i++) {
        members[i] = block + 1 + i;
        put(u,
            (const uint32_t[]){SpvOpCompositeExtract, from->inner->words[2 + i], members[i], block},
            4, &i, 1);
    }
    put(u, (const uint32_t[]){SpvOpCompositeConstruct, load->type, load->result}, 3, members,
        count);
}

// A method gets its struct by address.
static void copy_with_variables(unwrapper *u, const tw_instruction *at) {
    uint32_t *words = copy(u, at);
    for (uint32_t i = 1; i < at->count; i++)
        if (at->is_id[i] && u->whole[words[i]])
            words[i] = u->whole[words[i]]->variable;
}

static void rewrite(unwrapper *u, const tw_instruction *at) {
    const uint32_t *words = at->words;
    const wrapper *chained = at->opcode == SpvOpAccessChain ? u->behind[words[3]] : NULL;
    if (at->opcode == SpvOpName && u->names[words[1]])
        put_name(u, words[1], u->names[words[1]]);
    else if (at->opcode == SpvOpMemberName || at->opcode == SpvOpMemberDecorate)
        put_member_annotation(u, at);
    else if (at->opcode == SpvOpTypeStruct && u->behind[at->result])
        put(u, (const uint32_t[]){SpvOpTypeStruct, at->result}, 2,
            u->behind[at->result]->inner->words + 2, u->behind[at->result]->inner->count - 2);
    else if (chained && at->count == 5)
        u->whole[at->result] = chained;
    else if (chained)
        put(u, (const uint32_t[]){SpvOpAccessChain, at->type, at->result, words[3]}, 4, words + 5,
            at->count - 5);
    else if (at->opcode == SpvOpLoad && u->whole[words[3]])
        load_whole(u, u->whole[words[3]], at);
    else
        copy_with_variables(u, at);
}

tw_words tw_unwrap_blocks(tw_arena *arena, const tw_spirv *module) {
    unwrapper u = {arena, .behind = TW_NEW(arena, const wrapper *, module->bound),
                   .whole = TW_NEW(arena, const wrapper *, module->bound),
                   .names = TW_NEW(arena, const char *, module->bound)};
    find_wrappers(&u, module);
    tw_words_append(arena, &u.out, module->header, TW_SPIRV_HEADER_WORDS);
    TW_EACH (const tw_instruction, at, module->instructions)
        rewrite(&u, at);
    return u.out;
}
