// Flattens uses, repeats and overrides into the tables of declarations.
#ifndef TW_GRAPH_READ_COMPOSE_H
#define TW_GRAPH_READ_COMPOSE_H

#include "graph/read/builder.h"

void tw_compose(tw_frame_builder *builder);

#endif
