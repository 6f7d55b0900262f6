// From a request to the units that the front end must compile.
#ifndef TW_VARIANTS_INPUTS_H
#define TW_VARIANTS_INPUTS_H

#include "variants/builder.h"

// Reads the request's files, and queues each unit that is new. False after an error.
bool tw_prepare_request(tw_builder *builder, tw_request *request);

// Queues a unit that is new.
const tw_unit *tw_queue_unit(tw_builder *builder, const tw_unit *wanted);

// The macros that a unit is compiled with.
tw_defines tw_unit_macros(tw_arena *arena, const tw_unit *unit);

// The text of <tw/pass.glsl> for a stage. It declares only what the stage mentions, so that
// passes which differ in the rest share their work. `interface` may be NULL.
const char *tw_generate_pass_glsl(tw_arena *arena, const tw_stage_input *input,
                                  const tw_pass_interface *interface);

// False only if neither the stage's files nor the values of its macros can use the name.
bool tw_input_mentions(const tw_stage_input *input, const char *name);

// Warns of conditions in the stage's files that can't mean what they say. False after an error.
bool tw_check_conditions(tw_builder *builder, const tw_stage_input *input);

// Warns of each TW_HAS whose name is nothing in the frame, and nearly one that the pass lists.
void tw_check_queries(tw_builder *builder, const tw_request *request, const tw_stage_input *input);

// How many vertices the built-in fullscreen stage draws.
uint32_t tw_fullscreen_vertices(const tw_pass_interface *interface);

// The 32 bits of a specialization keyword's value.
uint32_t tw_constant_bits(tw_keyword_kind kind, const char *value);

// Whether those bits, or the same number as a float, suit a constant that the keyword sets.
bool tw_takes_packed_value(const tw_global *constant, tw_keyword_kind kind);

#endif
