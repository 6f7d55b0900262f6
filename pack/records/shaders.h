// The records of shaders, their variants and their code.
#ifndef TW_PACK_RECORDS_SHADERS_H
#define TW_PACK_RECORDS_SHADERS_H

#include "pack/records/common.h"

typedef enum tw_packed_scalar {
    TW_PACKED_SCALAR_NONE, // a struct
    TW_PACKED_SCALAR_FLOAT,
    TW_PACKED_SCALAR_INT,
    TW_PACKED_SCALAR_UINT,
} tw_packed_scalar;

// A member of a uniform, storage or push constant block. A block's members are listed depth first:
// a struct is followed by its own.
typedef struct tw_packed_member {
    tw_packed_string name, type_name;
    uint32_t depth, offset, size;
    uint32_t scalar; // a tw_packed_scalar
    uint32_t bits, rows, columns;
    uint32_t matrix_stride, row_major;
    uint32_t array_length, array_stride;
} tw_packed_member;

typedef struct tw_packed_structure {
    tw_packed_string name; // "" where there is no block
    tw_packed_range members;
} tw_packed_structure;

// Sorted by id. One layout serves all of its variants, in every pass.
typedef struct tw_packed_shader {
    uint32_t id;
    tw_packed_string name;
    tw_packed_range keywords, descriptors, inputs; // owned
    uint32_t push_constant_bytes, push_constant_stages;
    uint32_t program; // in `programs`: as compiled against no pass; or none
    tw_packed_structure push_constants;
} tw_packed_shader;

typedef enum tw_packed_keyword_kind {
    TW_PACKED_KEYWORD_FLAG,
    TW_PACKED_KEYWORD_INTEGER,
    TW_PACKED_KEYWORD_NAMED,
} tw_packed_keyword_kind;

typedef struct tw_packed_keyword {
    uint32_t id;
    tw_packed_string name;
    uint32_t kind;
    tw_packed_range values; // owned; at least one, and stripped ones are here too
    uint32_t fallback;      // among its values, or none
    uint32_t constant_id;   // of a specialization constant, or none
} tw_packed_keyword;

// A keyword in one program. Both are among the keyword's values.
typedef struct tw_packed_preset {
    uint32_t usual; // for a look-up that leaves it out
    uint32_t fixed; // what the pass imposes, whatever is asked for; or none
} tw_packed_preset;

typedef enum tw_packed_operator {
    TW_PACKED_FALSE,
    TW_PACKED_IS, // keyword `keyword` of the shader has its value number `value`
    TW_PACKED_NOT,
    TW_PACKED_AND,
    TW_PACKED_OR,
} tw_packed_operator;

typedef struct tw_packed_term {
    uint32_t op, keyword, value;
} tw_packed_term;

typedef enum tw_packed_cause {
    TW_PACKED_BY_OVERRIDE, // `text` is the override's key
    TW_PACKED_BY_RULE,     // the rule
    TW_PACKED_BY_PASS,     // the pass, whose draw fixes keywords
    TW_PACKED_BY_USAGE,    // the usage file
} tw_packed_cause;

// A variant is missing because of its program's first exclusion whose condition is false for it.
typedef struct tw_packed_exclusion {
    uint32_t cause;
    tw_packed_string text;
    tw_packed_range terms; // owned; the condition, in postfix order
} tw_packed_exclusion;

// Variants are found through a decision diagram with a level for each keyword. From the root,
// follow the edge of each keyword's value: the sum of the `skip`s is the variant's number.
typedef struct tw_packed_node {
    tw_packed_range edges;  // owned; none at the last level
    uint32_t variant_count; // that it leads to: at least 1
} tw_packed_node;

typedef struct tw_packed_edge {
    uint32_t node; // an earlier one; or none, where no variant has the values so far
    uint32_t skip; // the variants that the node's earlier edges lead to
} tw_packed_edge;

// One binding of the application's sets.
typedef struct tw_packed_descriptor {
    tw_packed_string name;
    uint32_t set, binding; // sorted by these; the set is below 32
    uint32_t type;         // VkDescriptorType
    uint32_t count;        // 0 for an array without a length
    uint32_t stages;
    uint32_t bytes; // of a block, without an array that has no length
    // Of an image. `encoding` is float, uint or sint; `format` is a storage image's, or 0.
    uint32_t view_type, encoding, shadow, multisampled, format;
    tw_packed_structure block;
} tw_packed_descriptor;

typedef struct tw_packed_input {
    tw_packed_string name;
    uint32_t location, columns; // it takes `columns` locations, all below 32
    uint32_t format;            // the VkFormat of one, as the shader declares it
} tw_packed_input;

// An entry in a list of modules, which has at most one of each stage.
typedef struct tw_packed_listed_module {
    uint32_t module; // in `modules`; or none, which is passed over
} tw_packed_listed_module;

// It has some module. A program's variants have the same stages, but for the fragment stage.
typedef struct tw_packed_variant {
    // Its list of modules starts here, and goes on in `more_modules`.
    tw_packed_listed_module first_modules[TW_PACKED_FIRST_MODULES];
    uint32_t inputs;              // bit i: it reads vertex location i
    uint32_t outputs;             // bit i: it writes colour location i; mask the other attachments
    tw_packed_range more_modules; // of `listed_modules`
    // In a pass without colour attachments, alpha matters only to alpha-to-coverage. A variant that
    // writes alpha there comes both with and without it. The other of the two has the same stages,
    // and its `outputs` differs in bit 0.
    tw_packed_range other_alpha_modules; // of `listed_modules`; empty if there is no other
    uint32_t other_alpha_inputs;
} tw_packed_variant;

// A shader as compiled against one interface. Passes and plans that compile alike share one.
typedef struct tw_packed_program {
    uint32_t shader;
    tw_packed_range presets;              // owned; one for each of the shader's keywords
    tw_packed_range exclusions, variants; // owned
    uint32_t root;                        // in `nodes`, or none if it has no variants
    // For a fullscreen pass: draw this many as a triangle list, with no inputs and no culling.
    uint32_t fullscreen_vertices;
} tw_packed_program;

typedef struct tw_packed_module {
    // One VkShaderStageFlagBits. A pack without TW_PACKED_STAGE_BITS has 0, 1 and 2 for the vertex,
    // fragment and compute stages, which the reader converts.
    uint32_t stage;
    uint32_t block;
    uint32_t offset, size; // in the decoded block
    uint32_t word_count;   // of its SPIR-V
    uint32_t workgroup[3]; // none is 0
} tw_packed_module;

// One zstd frame in `code`, of modules in the word code below.
typedef struct tw_packed_block {
    tw_packed_range code;
    uint32_t size; // decoded
    // The block whose decoded bytes are the frame's prefix, and which has no base itself; or none.
    uint32_t base;
} tw_packed_block;

// The word code. A module is a list of numbers: the five words of its header, then for each
// instruction its opcode, its word count and its operands. A number's first byte is below one of:
#define TW_PACKED_CODE_SMALL 112u // it is the number
#define TW_PACKED_CODE_NEAR 128u  // the number is `recent` + 1 - (byte - SMALL)
#define TW_PACKED_CODE_SHORT 255u // the number is (byte - NEAR) * 256 + the next byte
// After 255 come the number's four bytes. `recent` starts at 0, and is the third word of the last
// instruction that had more than three. That is most often its result's id, so code that is the
// same but for its ids' base has the same bytes.

#endif
