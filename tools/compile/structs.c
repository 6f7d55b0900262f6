#include "tools/compile/structs.h"

#include "pack/messages.h"
#include "support/sort.h"
#include "tools/compile/c_names.h"

#include <string.h>

// What GLSL allows as a member's name but C, C++ or a usual system header has taken.
static const char reserved[] =
    " alignas alignof and and_eq asm assert auto bitand bitor catch char class compl complex "
    "concept"
    " const_cast consteval constexpr constinit co_await co_return co_yield decltype delete"
    " dynamic_cast enum errno explicit export extern far friend goto i386 inline linux long mutable"
    " namespace near new noexcept noreturn not not_eq nullptr offsetof operator or or_eq private"
    " protected public register reinterpret_cast requires restrict short signed sizeof small static"
    " static_assert static_cast stderr stdin stdout template this thread_local throw try typedef"
    " typeid typename typeof typeof_unqual union unix unsigned using virtual xor xor_eq EOF I "
    "NULL ";

// A struct as it is written.
typedef struct c_struct {
    const char *name;
    tw_text members, assertions;
    tw_names taken;
    uint32_t size, alignment;
} c_struct;

typedef struct c_type {
    const char *name; // NULL for a struct with nothing in it
    uint32_t size, alignment;
} c_type;

static c_type append_struct(tw_header *header, const char *name, const tw_member *first,
                            const tw_member *end, uint32_t least_size);

static bool ends_with(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && !strcmp(text + strlen(text) - strlen(end), end);
}

static const char *take_member_name(tw_header *header, c_struct *target, const char *given) {
    tw_arena *arena = header->text.arena;
    const char *name = tw_c_name(arena, given);
    // <stdint.h> has types that end in _t, and limits.
    bool is_reserved = !*name || strstr(reserved, tw_format(arena, " %s ", name)) ||
                       (ends_with(name, "_t") && (strstr(name, "int") || strstr(name, "char"))) ||
                       (ends_with(name, "_MAX") || ends_with(name, "_MIN")) ||
                       tw_names_find(&header->taken, name) != TW_NONE;
    return tw_take_name(arena, &target->taken, is_reserved ? tw_format(arena, "%s_", name) : name);
}

static void pad_to(tw_arena *arena, c_struct *target, uint32_t offset) {
    if (offset <= target->size)
        return;
    const char *name =
        tw_take_name(arena, &target->taken, tw_format(arena, "padding_at_%u", target->size));
    tw_append(&target->members, "    uint8_t %s[%u];\n", name, offset - target->size);
    target->size = offset;
}

// A 16-bit float is given as its bits.
static c_type scalar_type(tw_arena *arena, const tw_member *member) {
    const char *name =
        tw_format(arena, "%sint%u_t", member->scalar == TW_SCALAR_INT ? "" : "u", member->bits);
    if (member->scalar == TW_SCALAR_FLOAT && member->bits >= 32)
        name = member->bits == 32 ? "float" : "double";
    return (c_type){name, member->bits / 8, member->bits / 8};
}

// Appends the "[4][4]" of one element of a member that isn't a struct, and gives its scalars. A
// vector in a matrix or an array is as long as their stride.
static uint32_t append_shape(tw_text *shape, const tw_member *member) {
    uint32_t scalar_size = member->bits / 8, vectors = 1, length = member->rows;
    if (member->columns > 1) {
        vectors = member->row_major ? member->rows : member->columns;
        length = member->matrix_stride / scalar_size;
        tw_append(shape, "[%u]", vectors);
    } else if (member->array_stride) {
        length = member->array_stride / scalar_size;
    }
    if (length > 1)
        tw_append(shape, "[%u]", length);
    return vectors * length;
}

// `end` is past the block's last member.
static void append_member(tw_header *header, c_struct *target, const tw_member *member,
                          const tw_member *end) {
    tw_arena *arena = header->text.arena;
    const char *name = take_member_name(header, target, member->name);
    tw_text shape = {arena};
    c_type type;
    if (member->scalar == TW_SCALAR_NONE) {
        type = append_struct(header, tw_format(arena, "%s_%s", target->name, member->name),
                             member + 1, end, member->array_stride);
    } else {
        type = scalar_type(arena, member);
        type.size *= append_shape(&shape, member);
    }
    if (!type.name)
        return;
    pad_to(arena, target, member->offset);
    if (member->array_stride && !member->array_length) {
        tw_append(&target->members, "    // Then, at offset %u: %s %s[]%s\n", member->offset,
                  type.name, name, tw_text_string(&shape));
        return;
    }
    const char *length = member->array_stride ? tw_format(arena, "[%u]", member->array_length) : "";
    tw_append(&target->members, "    %s %s%s%s;\n", type.name, name, length,
              tw_text_string(&shape));
    tw_append(&target->assertions, "static_assert(offsetof(%s, %s) == %u, \"%s\");\n", target->name,
              name, member->offset, name);
    target->size += type.size * (member->array_stride ? member->array_length : 1);
    target->alignment = type.alignment > target->alignment ? type.alignment : target->alignment;
}

static int compare_offsets(const void *left, const void *right) {
    uint32_t a = (*(const tw_member *const *)left)->offset,
             b = (*(const tw_member *const *)right)->offset;
    return (a > b) - (a < b);
}

// The struct of `first` and the members after it at its depth. Those that it holds come before it.
static c_type append_struct(tw_header *header, const char *name, const tw_member *first,
                            const tw_member *end, uint32_t least_size) {
    tw_arena *arena = header->text.arena;
    TW_LIST(const tw_member *) members = {0};
    for (const tw_member *member = first; member < end && member->depth >= first->depth; member++)
        if (member->depth == first->depth)
            *TW_PUSH(arena, &members) = member;
    if (!members.count)
        return (c_type){0};
    tw_stable_sort(members.items, members.count, sizeof *members.items, compare_offsets);

    c_struct result = {tw_take_name(arena, &header->taken, tw_c_name(arena, name)),
                       {arena},
                       {arena},
                       .alignment = 1};
    for (uint32_t i = 0; i < members.count; i++)
        append_member(header, &result, members.items[i], end);
    pad_to(arena, &result, least_size);
    if (!result.size)
        return (c_type){0};
    pad_to(arena, &result,
           (result.size + result.alignment - 1) / result.alignment * result.alignment);
    tw_append(&header->text, "\ntypedef struct %s {\n%s} %s;\n%s", result.name, result.members.data,
              result.name, tw_text_string(&result.assertions));
    tw_append(&header->text, "static_assert(sizeof(%s) == %u, \"its size\");\n", result.name,
              result.size);
    return (c_type){result.name, result.size, result.alignment};
}

static void append_block(tw_header *header, const tw_built_shader *shader, const tw_block *block) {
    if (!block->name || !block->members.count)
        return;
    tw_arena *arena = header->text.arena;
    const char *name =
        tw_c_name(arena, tw_format(arena, "%s_%s_%s", header->prefix, shader->name, block->name));
    if (!block->varies) {
        append_struct(header, name, block->members.items,
                      block->members.items + block->members.count, block->size);
        return;
    }
    tw_append(&header->text, "\n// There is no %s: the variants lay it out differently.\n", name);
    tw_report_hint(header->diagnostics, shader->declaration->at,
                   "give each member one offset and one type, outside any #if",
                   TW_MESSAGE_NO_STRUCT, block->name, shader->name);
}

void tw_append_block_structs(tw_header *header, const tw_built_shader *shader) {
    for (uint32_t i = 0; i < shader->layout.descriptors.count; i++)
        append_block(header, shader, &shader->layout.descriptors.items[i].block);
    append_block(header, shader, &shader->layout.push_constants);
}
