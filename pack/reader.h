// Opening a pack, finding a variant in it, and decoding its modules. An open pack is never changed,
// so any number of threads may read it. Nothing here aborts, or allocates but through the
// allocator.
#ifndef TW_PACK_READER_H
#define TW_PACK_READER_H

#include "pack/format.h"

#include <stdbool.h>
#include <stddef.h>

// Zero is malloc and free. Memory must be aligned to 8 bytes.
typedef struct tw_packed_allocator {
    void *(*allocate)(void *context, size_t size); // may return NULL
    void (*release)(void *context, void *memory);  // never given NULL
    void *context;
} tw_packed_allocator;

typedef enum tw_packed_status {
    TW_PACKED_OK,
    TW_PACKED_NOT_A_PACK,
    TW_PACKED_TOO_NEW, // its version, or a feature that it requires
    TW_PACKED_DAMAGED,
    TW_PACKED_NO_MEMORY,
} tw_packed_status;

#define TW_PACKED_MESSAGE_SIZE 256

// Each table as `pack->steps.items` and `pack->steps.count`. `items` is never NULL.
#define TW_PACKED_TABLE_MEMBER(number, name, record)           \
    struct {                                                   \
        const record *items; /* NOLINT(*-macro-parentheses) */ \
        uint32_t count;                                        \
    } name; /* NOLINT(*-macro-parentheses) */

typedef struct tw_packed {
    TW_PACKED_TABLES(TW_PACKED_TABLE_MEMBER)
    tw_packed_allocator allocator;
    void *memory, *converted;
    uint64_t checksum; // tells one pack from another
    uint32_t file_size;
} tw_packed;
#undef TW_PACKED_TABLE_MEMBER

// The first record of a range: `TW_PACKED_AT(pack, steps, plan->steps)[i]`.
#define TW_PACKED_AT(pack, table, range) ((pack)->table.items + (range).first)

typedef struct tw_packed_open_options {
    tw_packed_allocator allocator;
    bool with_notes;
} tw_packed_open_options;

// Checks every record, and copies what it needs: `bytes` may be freed afterwards. `options` may be
// NULL. After a failure `message` says why, and the pack needs no closing.
tw_packed_status tw_packed_open(tw_packed *pack, const void *bytes, size_t size,
                                const tw_packed_open_options *options,
                                char message[TW_PACKED_MESSAGE_SIZE]);
// Does nothing to a pack that is zero.
void tw_packed_close(tw_packed *pack);

// What the header of this file must hold. `size` is at least that of a header.
uint64_t tw_packed_checksum(const void *file, size_t size);

static inline const char *tw_packed_text(const tw_packed *pack, tw_packed_string string) {
    return pack->strings.items + string;
}

// NULL if the size has none.
static inline const tw_packed_size_rule *tw_packed_rule_of(const tw_packed *pack,
                                                           const tw_packed_size *size) {
    return size->relative < TW_PACKED_FIRST_RULE
               ? NULL
               : &pack->size_rules.items[size->relative - TW_PACKED_FIRST_RULE];
}

static inline uint64_t tw_packed_number(tw_packed_wide wide) {
    return (uint64_t)wide.high << 32 | wide.low;
}

// ---- Ids ----

// 32-bit FNV-1a of the name, without its top bit; 1 in place of 0. The compiler refuses names whose
// ids collide.
uint32_t tw_packed_hash(const char *name);
// An integer is its own id, "false" is 0 and "true" is 1; any other value has its name's id.
uint32_t tw_packed_hash_value(const char *value);

// Each gives an index, or TW_PACKED_NONE. The first three bisect.
uint32_t tw_packed_find_pass_name(const tw_packed *pack, uint32_t id);
uint32_t tw_packed_find_resource_name(const tw_packed *pack, uint32_t id);
uint32_t tw_packed_find_shader(const tw_packed *pack, uint32_t id);
uint32_t tw_packed_find_value(const tw_packed *pack, tw_packed_range values, uint32_t id);
uint32_t tw_packed_find_keyword(const tw_packed *pack, const tw_packed_shader *shader, uint32_t id);
// In `programs`: the pass's program for `shader`, an index into `shaders`.
uint32_t tw_packed_find_program(const tw_packed *pack, const tw_packed_pass *pass, uint32_t shader);

// ---- Variants ----
//
// `values` has, for each of the shader's keywords, an index among that keyword's values, or
// TW_PACKED_NONE for its default. TW_PACKED_MAX_KEYWORDS entries are always enough.

// Puts defaults and the pass's fixed keywords into `values`, and gives their variant's index in
// `variants`, or TW_PACKED_NONE for a miss. It takes one step for each keyword, however many
// variants there are.
uint32_t tw_packed_find_variant(const tw_packed *pack, const tw_packed_program *program,
                                uint32_t *values);

// After a miss: a sentence that names the override, rule or usage file that removed the variant.
tw_packed_cause tw_packed_explain_miss(const tw_packed *pack, const tw_packed_program *program,
                                       const uint32_t *values,
                                       char message[TW_PACKED_MESSAGE_SIZE]);

// After a miss: the variant that the keywords' declared fallbacks lead to, with `values` changed to
// match. Or TW_PACKED_NONE, with `values` as they were.
uint32_t tw_packed_find_fallback(const tw_packed *pack, const tw_packed_program *program,
                                 uint32_t *values);

// The values of variant `number` of the program, which counts from `program->variants.first`.
void tw_packed_variant_values(const tw_packed *pack, const tw_packed_program *program,
                              uint32_t number, uint32_t *values);

// A variant's modules, and what they read and write together.
typedef struct tw_packed_linked {
    uint32_t modules[TW_PACKED_MAX_MODULES], count;
    uint32_t stages; // VkShaderStageFlags
    uint32_t inputs, outputs;
} tw_packed_linked;

tw_packed_linked tw_packed_link(const tw_packed *pack, const tw_packed_variant *variant);
// Of a variant that comes both with and without alpha, the one that is asked for. Any other variant
// is given as it is.
tw_packed_linked tw_packed_link_for_alpha(const tw_packed *pack, const tw_packed_variant *variant,
                                          bool with_alpha);
// In `modules`: the one of a VkShaderStageFlagBits, or TW_PACKED_NONE.
uint32_t tw_packed_find_module(const tw_packed *pack, const tw_packed_linked *linked,
                               uint32_t stage);
// Those of its first variant; 0 if it has none.
uint32_t tw_packed_program_stages(const tw_packed *pack, const tw_packed_program *program);

// ---- Modules ----

// Start with `tw_packed_decoder decoder = {pack};`. It keeps the last block that it decoded, and
// its base. Use one from one thread at a time.
typedef struct tw_packed_decoder {
    const tw_packed *pack;
    struct tw_packed_workspace *workspace;
} tw_packed_decoder;

// `*words` is the module's `word_count` words of SPIR-V, valid until the decoder's next use.
tw_packed_status tw_packed_decode(tw_packed_decoder *decoder, uint32_t module,
                                  const uint32_t **words);
// The decoder may be used again afterwards.
void tw_packed_decoder_free(tw_packed_decoder *decoder);

#endif
