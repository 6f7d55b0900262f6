#include "pack/write/tables.h"

#include "pack/messages.h"
#include "pack/table_types.h"
#include "support/sort.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#define TABLE_COMPRESSION_LEVEL 9

void tw_tables_start(tw_tables *tables) {
    for (uint32_t table = 0; table < TW_PACKED_TABLE_COUNT; table++)
        tables->bytes[table] = (tw_text){tables->arena};
    tw_put_string(tables, "");
}

tw_packed_range tw_next_range(const tw_tables *tables, tw_packed_table table, uint32_t count) {
    size_t first = tables->bytes[table].size / tw_packed_table_types[table].record_size;
    return (tw_packed_range){(uint32_t)first, count};
}

uint32_t tw_put(tw_tables *tables, tw_packed_table table, const void *record) {
    uint32_t index = tw_next_range(tables, table, 1).first;
    tw_append_bytes(&tables->bytes[table], record, tw_packed_table_types[table].record_size);
    return index;
}

tw_packed_range tw_put_shared(tw_tables *tables, tw_packed_table table, const void *records,
                              uint32_t count) {
    if (!count)
        return (tw_packed_range){0};
    size_t size = (size_t)count * tw_packed_table_types[table].record_size;
    tw_hash key = tw_hash_bytes(records, size);
    tw_mix_number(&key, table);
    const tw_packed_range *known = tw_table_find(&tables->shared, key);
    if (known)
        return *known;
    tw_packed_range range = tw_next_range(tables, table, count);
    tw_append_bytes(&tables->bytes[table], records, size);
    tw_table_add(tables->arena, &tables->shared, key, tw_copy(tables->arena, &range, sizeof range));
    return range;
}

tw_packed_string tw_put_string(tw_tables *tables, const char *text) {
    return text ? tw_put_shared(tables, TW_PACKED_STRINGS, text, (uint32_t)strlen(text) + 1).first
                : 0;
}

tw_packed_name tw_put_name(tw_tables *tables, const char *name) {
    return (tw_packed_name){tw_packed_hash(name), tw_put_string(tables, name)};
}

tw_packed_range tw_put_values(tw_tables *tables, tw_strings values, const uint32_t *constants) {
    tw_packed_range range = tw_next_range(tables, TW_PACKED_VALUES, values.count);
    tw_table by_id = {0};
    for (uint32_t i = 0; i < values.count; i++) {
        const char *name = values.items[i];
        tw_packed_value value = {tw_packed_hash_value(name), tw_put_string(tables, name),
                                 constants ? constants[i] : 0};
        tw_hash key = tw_hash_bytes(&value.id, sizeof value.id);
        if (!tw_table_add(tables->arena, &by_id, key, name))
            tw_report(tables->diagnostics, (tw_location){0}, TW_MESSAGE_ID_COLLISION,
                      (const char *)tw_table_find(&by_id, key), name);
        tw_put(tables, TW_PACKED_VALUES, &value);
    }
    return range;
}

static int compare_ids(const void *left, const void *right) {
    uint32_t a = tw_packed_hash(*(const char *const *)left),
             b = tw_packed_hash(*(const char *const *)right);
    return (a > b) - (a < b);
}

tw_strings tw_sort_by_id(tw_tables *tables, tw_strings names) {
    tw_strings sorted = {0};
    tw_table seen = {0};
    for (uint32_t i = 0; i < names.count; i++)
        if (tw_table_add(tables->arena, &seen, tw_hash_string(names.items[i]), names.items[i]))
            *TW_PUSH(tables->arena, &sorted) = names.items[i];
    tw_stable_sort(sorted.items, sorted.count, sizeof *sorted.items, compare_ids);
    for (uint32_t i = 1; i < sorted.count; i++)
        if (!compare_ids(&sorted.items[i - 1], &sorted.items[i]))
            tw_report(tables->diagnostics, (tw_location){0}, TW_MESSAGE_ID_COLLISION,
                      sorted.items[i - 1], sorted.items[i]);
    return sorted;
}

uint32_t tw_index_by_id(tw_strings sorted, const char *name) {
    const char **found =
        sorted.count ? bsearch(&name, sorted.items, sorted.count, sizeof name, compare_ids) : NULL;
    return found ? (uint32_t)(found - sorted.items) : TW_PACKED_NONE;
}

// A table is compressed where that makes it smaller. Code is compressed already.
static tw_packed_section append_section(tw_tables *tables, ZSTD_CCtx *context,
                                        tw_packed_table table, tw_text *file) {
    const tw_text *bytes = &tables->bytes[table];
    uint32_t stride = tw_packed_table_types[table].record_size;
    tw_packed_section section = {table, stride, (uint32_t)(bytes->size / stride),
                                 (uint32_t)file->size};
    size_t size = SIZE_MAX;
    if (table != TW_PACKED_CODE) {
        size_t capacity = ZSTD_compressBound(bytes->size);
        void *frame = tw_allocate(tables->arena, capacity, 1);
        size = ZSTD_compressCCtx(context, frame, capacity, bytes->data, bytes->size,
                                 TABLE_COMPRESSION_LEVEL);
        if (size < bytes->size)
            tw_append_bytes(file, frame, size);
    }
    if (size >= bytes->size)
        tw_append_bytes(file, bytes->data, bytes->size);
    section.size = (uint32_t)file->size - section.offset;
    return section;
}

void *tw_tables_finish(tw_tables *tables, size_t *size) {
    tw_packed_header header = {
        .version = TW_PACKED_VERSION,
        .features = TW_PACKED_STAGE_BITS | tables->features |
                    (tables->bytes[TW_PACKED_SCALES].size ? TW_PACKED_REAL_SCALES : 0)};
    memcpy(header.magic, TW_PACKED_MAGIC, sizeof header.magic);
    for (uint32_t table = 0; table < TW_PACKED_TABLE_COUNT; table++)
        header.section_count += tables->bytes[table].size != 0;

    tw_packed_section sections[TW_PACKED_TABLE_COUNT] = {0}, *next = sections;
    size_t sections_size = header.section_count * sizeof *sections;
    tw_text file = {tables->arena};
    tw_append_bytes(&file, &header, sizeof header);
    tw_append_bytes(&file, sections, sections_size);
    ZSTD_CCtx *context = ZSTD_createCCtx();
    for (uint32_t table = 0; table < TW_PACKED_TABLE_COUNT; table++)
        if (tables->bytes[table].size)
            *next++ = append_section(tables, context, table, &file);
    ZSTD_freeCCtx(context);
    if (file.size > UINT32_MAX) {
        tw_report(tables->diagnostics, (tw_location){0}, TW_MESSAGE_PACK_LIMIT, "it is over 4 GiB");
        return NULL;
    }

    header.size = (uint32_t)file.size;
    memcpy(file.data + sizeof header, sections, sections_size);
    memcpy(file.data, &header, sizeof header);
    header.checksum = tw_wide(tw_packed_checksum(file.data, file.size));
    memcpy(file.data, &header, sizeof header);
    *size = file.size;
    return file.data;
}
