// From a file's bytes to checked tables.
#include "pack/allocator.h"
#include "pack/convert.h"
#include "pack/decode.h"
#include "pack/validate.h"

#include <stdio.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef struct opening {
    tw_packed *pack;
    const uint8_t *bytes;
    tw_packed_header header;
    tw_packed_section sections[TW_PACKED_TABLE_COUNT]; // zero for those that are absent or skipped
    tw_packed_rows tables[TW_PACKED_TABLE_COUNT];
    char *message;
} opening;

uint64_t tw_packed_checksum(const void *file, size_t size) {
    size_t skipped = offsetof(tw_packed_header, version);
    return XXH3_64bits((const uint8_t *)file + skipped, size - skipped);
}

static tw_packed_status fail(const opening *state, tw_packed_status status, const char *text) {
    snprintf(state->message, TW_PACKED_MESSAGE_SIZE, "%s", text);
    return status;
}

static tw_packed_status broken(const opening *state, const char *rule) {
    snprintf(state->message, TW_PACKED_MESSAGE_SIZE,
             "the pack is damaged: it breaks the rule that %s", rule);
    return TW_PACKED_DAMAGED;
}

static tw_packed_status no_memory(const opening *state) {
    return fail(state, TW_PACKED_NO_MEMORY, "there is not enough memory to open the pack");
}

static tw_packed_status read_header(opening *state, size_t size) {
    tw_packed_header *header = &state->header;
    if (size < sizeof header->magic ||
        memcmp(state->bytes, TW_PACKED_MAGIC, sizeof header->magic) != 0)
        return fail(state, TW_PACKED_NOT_A_PACK, "this is not a Tilewright pack");
    if (size >= sizeof *header)
        memcpy(header, state->bytes, sizeof *header);
    if (size < sizeof *header || size < header->size)
        return fail(state, TW_PACKED_DAMAGED, "the pack is cut short");
    state->pack->file_size = header->size;
    state->pack->checksum = tw_packed_number(header->checksum);
    if (header->size < sizeof *header ||
        tw_packed_checksum(state->bytes, header->size) != state->pack->checksum)
        return fail(state, TW_PACKED_DAMAGED, "the pack is damaged: its checksum is wrong");
    if (header->version > TW_PACKED_VERSION || header->features & ~TW_PACKED_KNOWN_FEATURES) {
        snprintf(state->message, TW_PACKED_MESSAGE_SIZE,
                 "the pack (format %u, features 0x%x) needs a newer Tilewright than this one "
                 "(format %u, features 0x%x)",
                 (unsigned)header->version, (unsigned)header->features, TW_PACKED_VERSION,
                 TW_PACKED_KNOWN_FEATURES);
        return TW_PACKED_TOO_NEW;
    }
    return header->version ? TW_PACKED_OK : broken(state, "versions count from 1");
}

static const char *read_sections(opening *state, bool with_notes) {
    const tw_packed_header *header = &state->header;
    TW_REQUIRE(header->section_count <= (header->size - sizeof *header) / sizeof(tw_packed_section),
               "the list of sections is in the file");
    for (uint32_t i = 0; i < header->section_count; i++) {
        tw_packed_section section;
        memcpy(&section, state->bytes + sizeof *header + i * sizeof section, sizeof section);
        if (section.table >= TW_PACKED_TABLE_COUNT ||
            (section.table == TW_PACKED_NOTES && !with_notes))
            continue;
        TW_REQUIRE(tw_packed_fits(section.offset, section.size, header->size),
                   "sections are in the file");
        TW_REQUIRE(!state->sections[section.table].stride, "a table has one section");
        TW_REQUIRE(tw_packed_table_types[section.table].record_size == 1
                       ? section.stride == 1
                       : section.stride && section.stride % 4 == 0,
                   "records are whole words");
        state->sections[section.table] = section;
    }
    return NULL;
}

// Enough to decode a section and then to fit its records to ours in place. A zero byte follows.
static uint64_t bytes_needed(const opening *state, uint32_t table) {
    const tw_packed_section *section = &state->sections[table];
    uint32_t record_size = tw_packed_table_types[table].record_size;
    uint64_t size =
        (uint64_t)section->count * (section->stride > record_size ? section->stride : record_size);
    return (size | 7) + 1;
}

// A newer pack's records lose the fields that we don't know; an older one's gain zeros.
static void fit_records(tw_packed_rows rows, size_t stride, size_t record_size) {
    for (size_t i = 0; stride > record_size && i < rows.count; i++)
        memmove(rows.bytes + i * record_size, rows.bytes + i * stride, record_size);
    for (size_t i = rows.count; stride < record_size && i-- > 0;) {
        memmove(rows.bytes + i * record_size, rows.bytes + i * stride, stride);
        memset(rows.bytes + i * record_size + stride, 0, record_size - stride);
    }
}

static tw_packed_status decode_tables(opening *state, tw_packed_decoder *decoder) {
    uint8_t *next = state->pack->memory;
    for (uint32_t table = 0; table < TW_PACKED_TABLE_COUNT; table++) {
        const tw_packed_section *section = &state->sections[table];
        const uint8_t *stored = state->bytes + section->offset;
        size_t size = (size_t)section->stride * section->count;
        tw_packed_status status = TW_PACKED_OK;
        if (section->size == size)
            memcpy(next, stored, size);
        else
            status = tw_packed_decompress(decoder, next, size, stored, section->size);
        if (status)
            return status == TW_PACKED_NO_MEMORY ? no_memory(state)
                                                 : broken(state, "tables decode");
        next[size] = 0;
        state->tables[table] = (tw_packed_rows){next, section->count};
        fit_records(state->tables[table], section->stride,
                    tw_packed_table_types[table].record_size);
        next += bytes_needed(state, table);
    }
    return TW_PACKED_OK;
}

static tw_packed_status read_tables(opening *state) {
    tw_packed *pack = state->pack;
    // Code is compressed already, so it takes what it takes in the file.
    uint64_t total = 0,
             limit = TW_PACKED_MAX_TABLE_BYTES + (uint64_t)state->sections[TW_PACKED_CODE].size;
    for (uint32_t table = 0; table < TW_PACKED_TABLE_COUNT; table++) {
        if (bytes_needed(state, table) > limit - total)
            return broken(state, "tables take at most 256 MiB");
        total += bytes_needed(state, table);
    }
    pack->memory =
        total == (size_t)total ? tw_packed_allocate(&pack->allocator, (size_t)total) : NULL;
    if (!pack->memory)
        return no_memory(state);

    tw_packed_decoder decoder = {pack, NULL};
    tw_packed_status status = decode_tables(state, &decoder);
    tw_packed_decoder_free(&decoder);
    if (!status)
        tw_packed_convert_fields(state->tables, state->header.features);
#define GIVE_TYPE(number, name, record)                           \
    pack->name.items = (const void *)state->tables[number].bytes; \
    pack->name.count = state->tables[number].count;
    TW_PACKED_TABLES(GIVE_TYPE)
    return status;
}

static tw_packed_status check_tables(const opening *state) {
    const tw_packed *pack = state->pack;
    if (pack->summary.count != 1 || pack->summary.items->object_count > pack->resources.count)
        return broken(state, "one summary counts the objects");
    if (pack->strings.items[0])
        return broken(state, "the first string is empty");
    if (!tw_packed_check_fields(state->tables, state->message))
        return TW_PACKED_DAMAGED;

    size_t size = (pack->summary.items->object_count + 1) * sizeof(uint32_t);
    uint32_t *latest = tw_packed_allocate(&pack->allocator, size);
    if (!latest)
        return no_memory(state);
    memset(latest, 0, size);
    const char *rule = tw_packed_check_shaders(pack);
    if (!rule)
        rule = tw_packed_check_settings(pack);
    if (!rule)
        rule = tw_packed_check_plans(pack, latest);
    tw_packed_release(&pack->allocator, latest);
    return rule ? broken(state, rule) : TW_PACKED_OK;
}

tw_packed_status tw_packed_open(tw_packed *pack, const void *bytes, size_t size,
                                const tw_packed_open_options *options,
                                char message[TW_PACKED_MESSAGE_SIZE]) {
    memset(pack, 0, sizeof *pack);
    if (options)
        pack->allocator = options->allocator;
    message[0] = '\0';
    opening state = {.pack = pack, .bytes = bytes, .message = message};
    tw_packed_status status = read_header(&state, size);
    if (!status) {
        const char *rule = read_sections(&state, options && options->with_notes);
        status = rule ? broken(&state, rule) : read_tables(&state);
    }
    if (!status)
        status = check_tables(&state);
    if (!status && !tw_packed_convert_settings(pack))
        status = no_memory(&state);
    if (status)
        tw_packed_close(pack);
    return status;
}

void tw_packed_close(tw_packed *pack) {
    tw_packed_release(&pack->allocator, pack->memory);
    tw_packed_release(&pack->allocator, pack->converted);
    memset(pack, 0, sizeof *pack);
}
