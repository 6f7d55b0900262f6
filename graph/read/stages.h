// Which stages go together in a shader, in a pass and on a platform.
#ifndef TW_GRAPH_READ_STAGES_H
#define TW_GRAPH_READ_STAGES_H

#include "graph/read/builder.h"

// Reports, at `at`, a shader that the pass cannot run. `usual` is the stage that it asks for.
void tw_check_shader_suits(tw_frame_builder *builder, const tw_pass *pass, const tw_shader *shader,
                           tw_stage usual, tw_location at);

// Reports shaders whose stages make no pipeline, and stages that the platform lacks.
void tw_check_stages(tw_frame_builder *builder);

#endif
