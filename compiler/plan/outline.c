// Plans a schedule as far as it takes to price it.
#include "compiler/plan/draft.h"

tw_draft tw_draft_schedule(tw_draft draft, tw_partition partition) {
    draft.partition = partition;
    tw_build_steps(&draft);
    tw_infer_load_store(&draft);
    tw_fit_render_areas(&draft);
    tw_add_fixups(&draft);
    tw_settle_resources(&draft);
    tw_count_traffic(&draft);
    tw_price_bins(&draft);
    return draft;
}
