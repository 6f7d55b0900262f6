// What each keyword does to the finished modules.
#ifndef TW_VARIANTS_BUILDER_KEYWORD_COSTS_H
#define TW_VARIANTS_BUILDER_KEYWORD_COSTS_H

#include "variants/builder/request.h"
#include "variants/select/group.h"

// Fills in which stages each of the group's keywords changes, and the modules that it adds.
void tw_measure_keywords(const tw_build *build, tw_requests requests, tw_shader_group *group);

#endif
