// From shaders to SPIR-V modules. Make a builder, let the compiler scan with it, request each
// shader for each pass of each plan, and build them all at once:
//
//     tw_builder *builder = tw_builder_create(diagnostics, &options);
//     uint32_t set = tw_builder_request(builder, frame, shader, pass, interface);
//     const tw_build *build = tw_builder_build(builder);
//     ... build->sets.items[set] ...
//     tw_builder_destroy(builder);
#ifndef TW_VARIANTS_VARIANTS_H
#define TW_VARIANTS_VARIANTS_H

#include "graph/fusion.h"
#include "variants/model/build.h"
#include "variants/model/options.h"
#include "variants/source/external/command.h"

typedef struct tw_builder tw_builder;

// Use a builder from one thread. It owns all that it returns.
tw_builder *tw_builder_create(tw_diagnostics *diagnostics, const tw_build_options *options);
void tw_builder_destroy(tw_builder *builder);

// A tw_scan_function whose context is a builder. It looks at the variants that will be built.
bool tw_builder_scan(void *context, const tw_frame *frame, const tw_pass *pass,
                     const tw_pass_interface *interface, tw_pass_facts *facts);

// Asks for the frame's shader number `shader`, and gives the index of its set. `pass` and
// `interface` are NULL for a shader built alone. Requests that must give the same result give the
// same index. The arguments must outlive the builder.
uint32_t tw_builder_request(tw_builder *builder, const tw_frame *frame, uint32_t shader,
                            const tw_pass *pass, const tw_pass_interface *interface);

// The same, and also for the outputs' possible formats. Gives an index into `pass_programs`.
uint32_t tw_builder_request_pass_program(tw_builder *builder, const tw_frame *frame,
                                         uint32_t shader, const tw_pass *pass,
                                         const tw_pass_interface *interface);

// Asks for one program that does the work of the members' `programs`. Gives an index into
// `fused_programs`, from which on that has the program of each member's pass. A failure is reported
// at `at`.
uint32_t tw_builder_request_fusion(tw_builder *builder, const tw_fusion_recipe *recipe,
                                   const uint32_t *programs, tw_location at);

// Builds all that was requested, and checks the shaders' and the frames' budgets, `vgprs` aside.
// Call it once. NULL after an error. A shard's build has only its statistics.
const tw_build *tw_builder_build(tw_builder *builder);

// The versions of the shader tools, on one line.
const char *tw_shader_tool_versions(tw_arena *arena);

#endif
