#include "graph/read/stages.h"

#include "graph/read/messages.h"
#include "graph/read/sources.h"
#include "support/text.h"

#define VERTEX_STAGES \
    (VK_SHADER_STAGE_VERTEX_BIT | TW_TESSELLATION_STAGES | VK_SHADER_STAGE_GEOMETRY_BIT)

void tw_check_shader_suits(tw_frame_builder *builder, const tw_pass *pass, const tw_shader *shader,
                           tw_stage usual, tw_location at) {
    tw_diagnostics *diagnostics = builder->reader.diagnostics;
    const VkShaderStageFlags stages = tw_stages_of_shader(shader);
    // The application makes its own pipelines there, and may bring the other stages.
    if (pass->action == TW_ACTION_CALLBACK && stages & tw_possible_stages(pass))
        return;
    if (shader->paths[TW_MESH] && pass->kind == TW_PASS_RASTER) {
        tw_report_hint(diagnostics, at,
                       "list it under the 'shaders' of a pass that your callback records",
                       TW_MESSAGE_MESH_NOT_DRAWN, pass->name, shader->name);
    } else if (!shader->paths[usual]) {
        const char *hint = stages & TW_RAY_STAGES ? "ray-tracing stages run in a pass that has "
                                                    "'kind: compute' and lists them under 'shaders'"
                                                  : NULL;
        tw_report_hint(diagnostics, at, hint, TW_MESSAGE_MISSING_STAGE, shader->name,
                       tw_format(&builder->scratch, "a '%s' stage for pass '%s'",
                                 tw_stages[usual].key, pass->name));
    }
}

static void check_combination(tw_frame_builder *builder, const tw_shader *shader) {
    static const tw_stage pairs[][2] = {{TW_TESS_CONTROL, TW_TESS_EVALUATION},
                                        {TW_TESS_EVALUATION, TW_TESS_CONTROL},
                                        {TW_TASK, TW_MESH}};
    tw_diagnostics *diagnostics = builder->reader.diagnostics;
    const VkShaderStageFlags stages = tw_stages_of_shader(shader);
    if (stages & VERTEX_STAGES && stages & TW_MESH_STAGES) {
        const tw_stage mesh = shader->paths[TW_MESH] ? TW_MESH : TW_TASK;
        tw_report_hint(diagnostics, shader->paths_at[mesh],
                       "make two shaders of it, which may share the fragment stage's file",
                       TW_MESSAGE_STAGE_CONFLICT, shader->name,
                       tw_stages[tw_earliest_stage(stages)].key, tw_stages[mesh].key);
        return;
    }
    for (size_t i = 0; i < TW_COUNT(pairs); i++)
        if (shader->paths[pairs[i][0]] && !shader->paths[pairs[i][1]])
            tw_report(diagnostics, shader->paths_at[pairs[i][0]], TW_MESSAGE_MISSING_STAGE,
                      shader->name,
                      tw_format(&builder->scratch, "a '%s' stage to go with its '%s'",
                                tw_stages[pairs[i][1]].key, tw_stages[pairs[i][0]].key));
}

static void report_lack(tw_frame_builder *builder, const char *noun, const char *name,
                        tw_stage stage, tw_location at) {
    const tw_platform *platform = builder->sources->description->platform;
    const tw_stage_family *family = tw_stage_families;
    while (!(family->stages & tw_stages[stage].shader_bit))
        family++;
    const char *hint = tw_format(
        &builder->scratch,
        "leave it out there with 'when' or an override; for devices that have it, extend the "
        "platform with '%s' under 'stages'%s",
        family->word,
        tw_stages_of_version(platform->vulkan_version) & family->stages ? ""
                                                                        : ", and 'vulkan: 1.2'");
    tw_report_hint(builder->reader.diagnostics, at, hint, TW_MESSAGE_PLATFORM_STAGE, noun, name,
                   tw_stages[stage].key, platform->name);
}

void tw_check_stages(tw_frame_builder *builder) {
    const tw_frame *frame = builder->frame;
    const VkShaderStageFlags lacked = ~builder->sources->description->platform->stages;
    TW_EACH (const tw_shader, shader, frame->shaders) {
        const uint32_t errors = builder->reader.diagnostics->errors;
        check_combination(builder, shader);
        const tw_stage stage = tw_earliest_stage(tw_stages_of_shader(shader) & lacked);
        if (stage != TW_STAGE_COUNT && builder->reader.diagnostics->errors == errors)
            report_lack(builder, "shader", shader->name, stage, shader->paths_at[stage]);
    }
    TW_EACH (const tw_pass, pass, frame->passes)
        TW_EACH (const tw_use, use, pass->uses)
            if (use->stages & lacked)
                report_lack(builder, "pass", pass->name, tw_earliest_stage(use->stages & lacked),
                            use->at);
}
