// Counts the values that reading expands, and stops it at the limits.
#include "graph/read/limits.h"

#include "graph/read/messages.h"

#include <string.h>

bool tw_has_enough_errors(const tw_frame_builder *builder) {
    return builder->reader.diagnostics->errors > TW_MAX_ERRORS;
}

bool tw_spend(tw_frame_builder *builder, tw_location at, size_t nodes) {
    builder->stopped |= tw_has_enough_errors(builder);
    builder->nodes += nodes;
    builder->sources->nodes += nodes;
    bool frame_over = builder->nodes > TW_MAX_FRAME_NODES;
    if (!builder->stopped && (frame_over || builder->sources->nodes > TW_MAX_TOTAL_NODES)) {
        builder->stopped = true;
        tw_report(builder->reader.diagnostics, at.source ? at : builder->frame->at,
                  TW_MESSAGE_OVER_LIMIT, frame_over ? TW_MAX_FRAME_NODES : TW_MAX_TOTAL_NODES,
                  frame_over ? "values, with uses and repeats expanded" : TW_ALL_VALUES);
    }
    return !builder->stopped;
}

bool tw_pay_for(tw_frame_builder *builder, tw_location at, const tw_node *node) {
    if (!node || !tw_spend(builder, at, 1 + strlen(node->text) / TW_BYTES_A_VALUE))
        return !builder->stopped;
    for (uint32_t i = 0; i < node->entries.count; i++)
        if (!tw_pay_for(builder, at, node->entries.items[i].value))
            return false;
    return true;
}
