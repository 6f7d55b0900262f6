// Making a build: what a pack needs on a device, whatever the output's extent.
#ifndef TW_RUNTIME_BUILD_H
#define TW_RUNTIME_BUILD_H

#include "runtime/state.h"

// Carries over what the application has said to `old`, which may be NULL, then applies `options`.
tw_result tw_rt_create_build(tw_graph *graph, const tw_pack *pack, const tw_output_desc *output,
                             const tw_rt_build *old, const char *options, tw_rt_build **made);

// Frees what its owner doesn't hold, and gives the owner, to be destroyed or retired.
tw_rt_owner *tw_rt_close_build(tw_rt_build *build);

// settings.c
tw_result tw_rt_start_settings(tw_rt_build *build, const tw_rt_build *old, const char *options);
tw_rt_plan *tw_rt_wanted_plan(const tw_rt_build *build);

// passes.c: fills in a step's passes, after its render pass is made.
tw_result tw_rt_prepare_passes(tw_rt_build *build, tw_rt_plan *plan, uint32_t index,
                               VkRenderPass render_pass_class);
void tw_rt_describe_state(const tw_rt_pass *pass, const tw_packed_state *state,
                          tw_rt_fixed_state *fixed);
// Switches off what the pass's attachments can't have.
void tw_rt_limit_state(const tw_rt_pass *pass, tw_rt_fixed_state *fixed);

// render_pass.c. A class is the first render pass made of those that are compatible.
bool tw_rt_needs_render_pass(const tw_rt_build *build, const tw_packed_step *step);
tw_result tw_rt_create_render_pass(tw_rt_build *build, const tw_rt_plan *plan, tw_rt_step *step,
                                   VkRenderPass *render_pass_class);
VkAttachmentLoadOp tw_rt_load_op(const tw_graph *graph, const tw_packed_attachment *attachment);
VkAttachmentStoreOp tw_rt_store_op(const tw_graph *graph, const tw_packed_attachment *attachment);

// descriptors.c
tw_result tw_rt_create_pass_sets(tw_rt_build *build);
tw_result tw_rt_intern_set_layout(tw_rt_build *build, const VkDescriptorSetLayoutBinding *bindings,
                                  uint32_t count, const char *name, VkDescriptorSetLayout *layout);
// Brings the pass's set for the current frame up to date.
void tw_rt_update_pass_set(const tw_graph *graph, tw_rt_pass *pass);

// forms.c. The second gives NULL if the pass has no such form.
tw_result tw_rt_find_forms(tw_rt_build *build);
// Gives new numbers to the forms of passes that turn with the screen.
void tw_rt_renew_turned_forms(tw_rt_build *build);
const tw_rt_plan *tw_rt_plan_of_form(const tw_rt_build *build, tw_pass_id id, uint32_t form);

// imports.c: keeps the old build's bindings that still fit.
void tw_rt_carry_imports(tw_rt_build *build, const tw_rt_build *old);
// What all plans need of an import, or of the present image.
VkFlags tw_rt_import_usage(const tw_rt_build *build, uint32_t name);

// stretch.c: adds the usage that painted copies and resamples need, and compiles for them.
tw_result tw_rt_prepare_transfers(tw_rt_build *build);

// layouts.c
tw_result tw_rt_prepare_shaders(tw_rt_build *build);
// `pass` may be NULL. The caller holds the pipeline lock.
tw_result tw_rt_pipeline_layout(tw_rt_build *build, uint32_t index, const tw_rt_pass *pass,
                                VkPipelineLayout *layout);

#endif
