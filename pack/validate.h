// The checks on a pack's records.
#ifndef TW_PACK_VALIDATE_H
#define TW_PACK_VALIDATE_H

#include "pack/reader.h"
#include "pack/table_types.h"

// Each field by itself: every string, index, range, enumeration and mask.
bool tw_packed_check_fields(const tw_packed_rows *tables, char message[TW_PACKED_MESSAGE_SIZE]);

// Rules between records whose fields have passed. Each gives the rule that is broken, or NULL.
// `latest` is an array of zeros, one for each object.
const char *tw_packed_check_plans(const tw_packed *pack, uint32_t *latest);
const char *tw_packed_check_plan(const tw_packed *pack, const tw_packed_plan *plan,
                                 uint32_t *latest);
const char *tw_packed_check_settings(const tw_packed *pack);
const char *tw_packed_check_shaders(const tw_packed *pack);

#define TW_REQUIRE(condition, rule) \
    do {                            \
        if (!(condition))           \
            return rule;            \
    } while (0)

// Passes on the broken rule that `check` gives, if any.
#define TW_CHECK(check)               \
    do {                              \
        const char *broken = (check); \
        if (broken)                   \
            return broken;            \
    } while (0)

static inline bool tw_packed_fits(uint32_t first, uint32_t count, uint32_t total) {
    return first <= total && count <= total - first;
}

#endif
