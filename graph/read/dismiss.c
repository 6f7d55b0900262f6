#include "graph/read/dismiss.h"

#include "graph/advice.h"

uint32_t tw_read_dismissed(const tw_reader *reader, const tw_node *entry, bool is_resource) {
    const tw_node *list = tw_node_get(entry, "dismiss");
    uint32_t dismissed = 0;
    for (uint32_t i = 0; i < tw_node_count(list); i++) {
        const tw_node *id = tw_node_item(list, i);
        uint32_t kind = tw_read_word(reader, id, tw_advice_ids, TW_NONE);
        if (kind == TW_NONE)
            continue;
        if (is_resource != (kind == TW_ADVICE_NARROWER_FORMAT))
            tw_report_expected(reader, id,
                               is_resource ? "advice about a resource (dismiss this in its pass)"
                                           : "advice about a pass (dismiss this in its resource)");
        dismissed |= 1u << kind;
    }
    return dismissed;
}
