// Packs laid open, so that tests can change their records.
#ifndef TW_TESTS_PACK_REWRITE_H
#define TW_TESTS_PACK_REWRITE_H

#include "pack/reader.h"
#include "support/text.h"

// With no table compressed, and with `growth` bytes added to each record.
tw_text rewrite_pack(const tw_packed *pack, size_t growth);

tw_packed_section *section_of(tw_text file, tw_packed_table table);

// Tries a rewritten pack with each word of each record changed, behind a correct checksum.
void change_every_word(tw_text file, bool (*is_refused)(tw_text file));

#endif
