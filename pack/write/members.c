#include "pack/write/members.h"

#include "pack/format.h"

#include <assert.h>

static_assert(TW_ROWS_BEFORE_CLEARS == TW_PACKED_OWN_ROWS &&
                  TW_ROW_OF_VARIANT == TW_PACKED_AREA_ROWS &&
                  TW_MOST_MEMBERS == TW_PACKED_MAX_CAPTURES &&
                  TW_CAPTURED_ROWS == TW_PACKED_CAPTURED_ROWS &&
                  TW_MOST_FUSION_ROWS == TW_PACKED_MAX_ROWS,
              "shaders and the runtime agree on the block");

uint32_t tw_pass_records(const tw_step *step, uint32_t passes) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < passes; i++)
        count += tw_members_of(&step->passes.items[i]).count;
    return count;
}
