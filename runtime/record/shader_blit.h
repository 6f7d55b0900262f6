// Recording a shader blit.
#ifndef TW_RUNTIME_RECORD_SHADER_BLIT_H
#define TW_RUNTIME_RECORD_SHADER_BLIT_H

#include "runtime/pipelines/blit_pipeline.h"
#include "runtime/record/surface.h"

#define TW_RT_SHADER_BLIT_READ \
    ((tw_packed_scope){VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT})
#define TW_RT_SHADER_BLIT_WRITE                                       \
    ((tw_packed_scope){VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT, \
                       VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT})

// The source is in the layout for shaders to read, and the target in that of a colour attachment.
tw_result tw_rt_shader_blit(const tw_rt_recorder *r, const tw_rt_surface *from,
                            const tw_rt_surface *to, tw_rt_blit_key key, bool linear);

#endif
