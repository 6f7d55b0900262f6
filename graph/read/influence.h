// Which of the questions about the options that reading has asked bear on what it has read.
#ifndef TW_GRAPH_READ_INFLUENCE_H
#define TW_GRAPH_READ_INFLUENCE_H

#include "support/diagram.h"
#include "support/yaml.h"

// A set of questions. NULL is empty, and a set never changes.
typedef struct tw_influence {
    const struct tw_influence *rest;
    tw_diagram condition;
    bool holds;    // in this frame
    bool switches; // it is a `when`, which moves no pass
} tw_influence;

const tw_influence *tw_unite(tw_arena *arena, const tw_influence *set, const tw_influence *more);

// The same, leaving out those of `more` that only switch.
const tw_influence *tw_unite_moves(tw_arena *arena, const tw_influence *set,
                                   const tw_influence *more);

// The settings that answer all of the questions as this frame's does.
tw_diagram tw_same_answers(tw_diagrams *all, const tw_influence *set);

// Of a tree's text, and of the file that each value is in.
tw_hash tw_hash_tree(const tw_node *node);

#endif
