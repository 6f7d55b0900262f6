// Opening a pack, finding a variant in it, and decoding its modules. An open pack is never changed,
// so any number of threads may read it. Nothing here aborts, or allocates but through the
// allocator.
#ifndef TW_PACK_READER_H
#define TW_PACK_READER_H

#include "pack/format.h"

#include <stdbool.h>
#include <stddef.h>

// Zero is malloc and free. Memory must be aligned to 8 bytes.
typedef struct tw_pack_allocator {
    void *(*allocate)(void *context, size_t size); // may return NULL
    void (*release)(void *context, void *memory);  // never given NULL
    void *context;
} tw_pack_allocator;

typedef enum tw_pack_status {
    TW_PACK_OK,
    TW_PACK_NOT_A_PACK,
    TW_PACK_TOO_NEW, // its version, or a feature that it requires
    TW_PACK_DAMAGED,
    TW_PACK_NO_MEMORY,
} tw_pack_status;

#define TW_PACK_MESSAGE_SIZE 256

// Each table as `pack->steps.items` and `pack->steps.count`. `items` is never NULL.
#define TW_PACK_TABLE_MEMBER(number, name, record)             \
    struct {                                                   \
        const record *items; /* NOLINT(*-macro-parentheses) */ \
        uint32_t count;                                        \
    } name; /* NOLINT(*-macro-parentheses) */

typedef struct tw_pack_tables {
    TW_PACK_TABLES(TW_PACK_TABLE_MEMBER)
    tw_pack_allocator allocator;
    void *memory;
    uint64_t checksum; // tells one pack from another
} tw_pack_tables;
#undef TW_PACK_TABLE_MEMBER

// The first record of a range: `TW_PACK_AT(pack, steps, plan->steps)[i]`.
#define TW_PACK_AT(pack, table, range) ((pack)->table.items + (range).first)

typedef struct tw_pack_open_options {
    tw_pack_allocator allocator;
    bool with_notes;
} tw_pack_open_options;

// Checks every record, and copies what it needs: `bytes` may be freed afterwards. `options` may be
// NULL. After a failure `message` says why, and the pack needs no closing.
tw_pack_status tw_pack_open(tw_pack_tables *pack, const void *bytes, size_t size,
                            const tw_pack_open_options *options,
                            char message[TW_PACK_MESSAGE_SIZE]);
// Does nothing to a pack that is zero.
void tw_pack_close(tw_pack_tables *pack);

static inline const char *tw_pack_text(const tw_pack_tables *pack, tw_pack_string string) {
    return pack->strings.items + string;
}

static inline uint64_t tw_pack_number(tw_pack_wide wide) {
    return (uint64_t)wide.high << 32 | wide.low;
}

// ---- Ids ----

// 32-bit FNV-1a of the name, without its top bit. The compiler refuses names whose ids collide.
uint32_t tw_pack_id(const char *name);
// An integer is its own id, "false" is 0 and "true" is 1; any other value has its name's id.
uint32_t tw_pack_value_id(const char *value);

// Each gives an index, or TW_PACK_NONE. The first three bisect.
uint32_t tw_pack_find_pass_name(const tw_pack_tables *pack, uint32_t id);
uint32_t tw_pack_find_resource_name(const tw_pack_tables *pack, uint32_t id);
uint32_t tw_pack_find_shader(const tw_pack_tables *pack, uint32_t id);
uint32_t tw_pack_find_value(const tw_pack_tables *pack, tw_pack_range values, uint32_t id);
uint32_t tw_pack_find_keyword(const tw_pack_tables *pack, const tw_pack_program *program,
                              uint32_t id);
// In `programs`: the pass's program for `shader`, an index into `shaders`.
uint32_t tw_pack_find_program(const tw_pack_tables *pack, const tw_pack_pass *pass,
                              uint32_t shader);

// ---- Variants ----
//
// `values` has, for each of a program's keywords, an index among that keyword's values. All zero
// asks for the defaults. TW_PACK_MAX_KEYWORDS entries are always enough.

typedef enum tw_pack_outcome {
    TW_PACK_FOUND,
    TW_PACK_UNKNOWN_KEYWORD,
    TW_PACK_UNKNOWN_VALUE,
    TW_PACK_REMOVED_BY_OVERRIDE,
    TW_PACK_REMOVED_BY_RULE,
    TW_PACK_REMOVED_BY_USAGE,
} tw_pack_outcome;

// Sets one keyword in `values`: found, unknown keyword or unknown value.
tw_pack_outcome tw_pack_choose(const tw_pack_tables *pack, const tw_pack_program *program,
                               tw_pack_choice choice, uint32_t *values);

// Puts the pass's fixed keywords into `values`, and gives their variant's index in `variants`, or
// TW_PACK_NONE for a miss. It takes one step for each keyword, however many variants there are.
uint32_t tw_pack_find_variant(const tw_pack_tables *pack, const tw_pack_program *program,
                              uint32_t *values);

// After a miss: the override, rule or usage file that removed the variant, as a sentence.
tw_pack_outcome tw_pack_explain_miss(const tw_pack_tables *pack, const tw_pack_program *program,
                                     const uint32_t *values, char message[TW_PACK_MESSAGE_SIZE]);

// After a miss: the variant that the keywords' declared fallbacks lead to, with `values` changed to
// match. Or TW_PACK_NONE, with `values` as they were.
uint32_t tw_pack_find_fallback(const tw_pack_tables *pack, const tw_pack_program *program,
                               uint32_t *values);

// The values of variant `number` of the program, which counts from `program->variants.first`.
void tw_pack_variant_values(const tw_pack_tables *pack, const tw_pack_program *program,
                            uint32_t number, uint32_t *values);

// What a specialization constant is set to, as 32 bits: a flag's 0 or 1, the integer, or a named
// value's place in the list.
uint32_t tw_pack_constant(const tw_pack_tables *pack, const tw_pack_keyword *keyword,
                          uint32_t value);

// ---- Modules ----

// Start with `tw_pack_decoder decoder = {pack};`. It keeps the last block that it decoded. Use one
// from one thread at a time.
typedef struct tw_pack_decoder {
    const tw_pack_tables *pack;
    struct tw_pack_workspace *workspace;
} tw_pack_decoder;

// `*words` is the module's `word_count` words of SPIR-V, valid until the decoder's next use.
tw_pack_status tw_pack_decode(tw_pack_decoder *decoder, uint32_t module, const uint32_t **words);
// The decoder may be used again afterwards.
void tw_pack_decoder_free(tw_pack_decoder *decoder);

#endif
