// The files of a description, loaded.
#ifndef TW_GRAPH_READ_SOURCES_H
#define TW_GRAPH_READ_SOURCES_H

#include "graph/description.h"
#include "graph/values.h"
#include "support/names.h"

// The whole description, before any option is set.
typedef struct tw_description_files {
    tw_reader reader;
    tw_description *description;
    TW_LIST(const tw_node *) roots; // each after those that it uses, so the main file is last
    tw_names root_of_path;
    TW_LIST(tw_variable) variables; // the options, in order, and then facts about the platform
    uint32_t *choices;              // for each variable; the options are open
    tw_frame common;                // what every frame starts as
    size_t nodes;                   // expanded so far
    tw_names reversed_depths;       // persistent images that some frame gives reversed Z
} tw_description_files;

bool tw_load_sources(tw_description_files *sources, const tw_source *main_file);

// NULL if the file could not be loaded.
const tw_node *tw_included_root(const tw_description_files *sources, const tw_node *inclusion);

#endif
