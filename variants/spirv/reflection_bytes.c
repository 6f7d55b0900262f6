// One description of a reflection's fields serves both directions, so that they can't disagree.
// The cache's checksum and key vouch for the bytes: they come from this same code.
#include "variants/spirv/reflection.h"

#include <string.h>

typedef struct codec {
    tw_text *written; // NULL while reading
    const char *next;
    tw_arena *arena;
} codec;

static void transfer_bytes(codec *code, void *field, size_t size) {
    if (code->written) {
        tw_append_bytes(code->written, field, size);
    } else {
        memcpy(field, code->next, size);
        code->next += size;
    }
}
#define TRANSFER(code, field) transfer_bytes(code, &(field), sizeof(field))

static void transfer_string(codec *code, const char **text) {
    uint32_t size = *text ? (uint32_t)strlen(*text) + 1 : 0;
    TRANSFER(code, size);
    if (size && code->written) {
        tw_append_bytes(code->written, *text, size);
    } else if (size) {
        *text = code->next;
        code->next += size;
    }
}

static void transfer_member(codec *code, tw_member *member) {
    transfer_string(code, &member->name);
    transfer_string(code, &member->type_name);
    TRANSFER(code, member->depth);
    TRANSFER(code, member->offset);
    TRANSFER(code, member->size);
    TRANSFER(code, member->scalar);
    TRANSFER(code, member->bits);
    TRANSFER(code, member->rows);
    TRANSFER(code, member->columns);
    TRANSFER(code, member->matrix_stride);
    TRANSFER(code, member->row_major);
    TRANSFER(code, member->array_length);
    TRANSFER(code, member->array_stride);
}

static void transfer_descriptor(codec *code, tw_descriptor *descriptor) {
    transfer_string(code, &descriptor->name);
    TRANSFER(code, descriptor->set);
    TRANSFER(code, descriptor->type);
    TRANSFER(code, descriptor->count);
    TRANSFER(code, descriptor->view_type);
    TRANSFER(code, descriptor->scalar);
    TRANSFER(code, descriptor->shadow);
    TRANSFER(code, descriptor->multisampled);
    TRANSFER(code, descriptor->format);
    tw_block *block = &descriptor->block;
    transfer_string(code, &block->name);
    TRANSFER(code, block->size);
    TRANSFER(code, block->members.count);
    if (!code->written)
        block->members.items = TW_NEW(code->arena, tw_member, block->members.count);
    for (uint32_t i = 0; i < block->members.count; i++)
        transfer_member(code, &block->members.items[i]);
}

static void transfer_global(codec *code, tw_global *global) {
    TRANSFER(code, global->kind);
    transfer_descriptor(code, &global->descriptor);
    TRANSFER(code, global->ordinal);
    TRANSFER(code, global->slot);
    TRANSFER(code, global->automatic);
    TRANSFER(code, global->register_class);
    TRANSFER(code, global->is_tied);
    TRANSFER(code, global->access);
    TRANSFER(code, global->reach);
    TRANSFER(code, global->input_index);
    TRANSFER(code, global->pixel.verdict);
    transfer_string(code, &global->pixel.file);
    TRANSFER(code, global->pixel.line);
    TRANSFER(code, global->pixel_varying);
    TRANSFER(code, global->sizing);
    TRANSFER(code, global->scalar);
    TRANSFER(code, global->bits);
    TRANSFER(code, global->rows);
    TRANSFER(code, global->component);
    TRANSFER(code, global->locations);
    TRANSFER(code, global->per_primitive);
}

static void transfer_reflection(codec *code, tw_reflection *reflection) {
    TRANSFER(code, reflection->may_skip_pixels);
    TRANSFER(code, reflection->writes_depth);
    TRANSFER(code, reflection->writes_layer);
    TRANSFER(code, reflection->sees_samples);
    transfer_string(code, &reflection->samples_place.file);
    TRANSFER(code, reflection->samples_place.line);
    TRANSFER(code, reflection->effects);
    TRANSFER(code, reflection->uses_addresses);
    TRANSFER(code, reflection->primitive_vertices);
    TRANSFER(code, reflection->local_size);
    TRANSFER(code, reflection->shared_bytes);
    TRANSFER(code, reflection->can_fuse);
    TRANSFER(code, reflection->globals.count);
    if (!code->written)
        reflection->globals.items = TW_NEW(code->arena, tw_global, reflection->globals.count);
    for (uint32_t i = 0; i < reflection->globals.count; i++)
        transfer_global(code, &reflection->globals.items[i]);
}

void tw_reflection_write(tw_text *bytes, const tw_reflection *reflection) {
    transfer_reflection(&(codec){.written = bytes}, (tw_reflection *)reflection);
}

const tw_reflection *tw_reflection_read(tw_arena *arena, const char *bytes) {
    tw_reflection *reflection = TW_NEW(arena, tw_reflection, 1);
    transfer_reflection(&(codec){.next = bytes, .arena = arena}, reflection);
    return reflection;
}
