// Which variants of a shader a pass gets: what the rules, the pass and the usage file leave.
#ifndef TW_VARIANTS_SELECT_H
#define TW_VARIANTS_SELECT_H

#include "variants/builder.h"

// `pass` may be NULL. Equal arguments give the same selection, and its errors are reported once.
const tw_selection *tw_select(tw_builder *builder, const tw_frame *frame, uint32_t shader,
                              const tw_pass *pass);

// Warns of shaders in the usage file that nothing requested.
void tw_check_used_shaders(tw_builder *builder);

// Whether the runtime itself runs the pass's shader, in its default variant.
bool tw_pass_runs_shader(const tw_pass *pass);

void tw_mix_defines(tw_hash *key, tw_defines defines);

#endif
