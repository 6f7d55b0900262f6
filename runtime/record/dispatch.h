// A compute pass's dispatch.
#ifndef TW_RUNTIME_RECORD_DISPATCH_H
#define TW_RUNTIME_RECORD_DISPATCH_H

#include "runtime/record/recorder.h"

tw_result tw_rt_dispatch(const tw_rt_recorder *r, const tw_rt_pass *pass,
                         const uint32_t local_size[3]);

// Sets the `area_rows` of a fused compute pass's member.
void tw_rt_count_invocations(const tw_graph *graph, tw_rt_pass *member,
                             const uint32_t local_size[3]);

#endif
