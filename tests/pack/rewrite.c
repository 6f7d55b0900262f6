#include "tests/pack/rewrite.h"

#include "pack/table_types.h"
#include "tests/pack/exercise.h"
#include "tests/testing.h"

#include <string.h>

tw_text rewrite_pack(const tw_packed *pack, size_t growth) {
#define ROWS(number, name, record) {(uint8_t *)pack->name.items, pack->name.count},
    const tw_packed_rows tables[] = {TW_PACKED_TABLES(ROWS)};
    tw_packed_header header = {TW_PACKED_MAGIC, .version = 1,
                               .features = TW_PACKED_STAGE_BITS | TW_PACKED_SELECTED,
                               .section_count = TW_PACKED_TABLE_COUNT + 1};
    // The last section is of a table from the future.
    tw_packed_section sections[TW_PACKED_TABLE_COUNT + 1] = {
        [TW_PACKED_TABLE_COUNT] = {1000, 3, 1, 0, 3}};
    tw_text file = {test_arena()};
    tw_append_bytes(&file, &header, sizeof header);
    tw_append_bytes(&file, sections, sizeof sections);
    for (uint32_t table = 0; table < TW_PACKED_TABLE_COUNT; table++) {
        size_t size = tw_packed_table_types[table].record_size, added = size > 1 ? growth : 0;
        uint32_t stride = (uint32_t)(size + added), count = tables[table].count;
        sections[table] =
            (tw_packed_section){table, stride, count, (uint32_t)file.size, stride * count};
        for (uint32_t i = 0; i < count; i++) {
            tw_append_bytes(&file, tables[table].bytes + i * size, size);
            tw_append_bytes(&file, "new field", added);
        }
    }
    memcpy(file.data + sizeof header, sections, sizeof sections);
    seal_pack(file.data, file.size);
    return file;
}

tw_packed_section *section_of(tw_text file, tw_packed_table table) {
    return (tw_packed_section *)(file.data + sizeof(tw_packed_header)) + table;
}

void change_every_word(tw_text file, bool (*is_refused)(tw_text file)) {
    assert_false(is_refused(file));
    uint32_t refused = 0, tried = 0;
    for (uint32_t table = 0; table < TW_PACKED_TABLE_COUNT; table++) {
        tw_packed_section section = *section_of(file, table);
        for (uint32_t at = section.offset; section.stride > 1 && at < section.offset + section.size;
             at += 4 * TEST_STRIDE) {
            uint32_t word;
            memcpy(&word, file.data + at, 4);
            const uint32_t changes[] = {word + 1, word - 1, word == UINT32_MAX ? 0 : 0x7FFFFFF0};
            for (size_t i = 0; i < TW_COUNT(changes); i++, tried++) {
                memcpy(file.data + at, &changes[i], 4);
                seal_pack(file.data, file.size);
                refused += is_refused(file);
            }
            memcpy(file.data + at, &word, 4);
        }
    }
    assert_in_range(refused, tried / 3, tried - 1);
}
