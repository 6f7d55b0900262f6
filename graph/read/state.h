// Reads samplers and pipeline state.
#ifndef TW_GRAPH_READ_STATE_H
#define TW_GRAPH_READ_STATE_H

#include "graph/frame.h"
#include "graph/values.h"

tw_sampler tw_read_sampler(const tw_reader *reader, const tw_node *node, tw_sampler sampler);
tw_state tw_read_state(const tw_reader *reader, const tw_node *node, tw_state state);

#endif
