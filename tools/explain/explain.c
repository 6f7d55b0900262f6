// tilewright explain: compiles a frame's plan and says why it is as it is.
#include "tools/explain/explain.h"

#include "compiler/budget.h"
#include "graph/read/read.h"
#include "support/journal.h"
#include "tools/compilers/compilers.h"
#include "tools/joining/joining.h"
#include "variants/variants.h"

enum { AS_TEXT, AS_JSON, AS_DOT, AS_HTML };
#define FORMATS(X) X(AS_TEXT, "text") X(AS_JSON, "json") X(AS_DOT, "dot") X(AS_HTML, "html")

// A builder warns once for all the frames that it scans, so the frame that is shown has its own.
typedef struct scanners {
    const tw_frame *shown; // NULL if it is in pieces
    tw_builder *own, *others;
} scanners;

static bool scan(void *context, const tw_frame *frame, const tw_pass *pass,
                 const tw_pass_interface *interface, tw_pass_facts *facts) {
    const scanners *both = context;
    return tw_builder_scan(!both->shown || frame == both->shown ? both->own : both->others, frame,
                           pass, interface, facts);
}

static const tw_program *compile_whole(tw_invocation *call, const tw_description *description,
                                       tw_compile_options options, const tw_program **naive) {
    const tw_program *program = tw_compile(call->arena, call->diagnostics, description, &options);
    options.schedule = TW_SCHEDULE_NAIVE;
    options.price_only = true;
    *naive = program ? tw_compile(call->arena, call->diagnostics, description, &options) : NULL;
    return *naive ? program : NULL;
}

static bool compile_plans(tw_invocation *call, const tw_description *description,
                          tw_compile_options options, scanners *both, tw_explanation *shown) {
    tw_setting setting;
    if (!tw_description_select(description, call->diagnostics, tw_arguments(call, "--set"),
                               &setting))
        return false;
    options.scan = scan;
    options.scan_context = both;
    const tw_program *program = NULL, *naive = NULL;
    if (description->in_pieces)
        program = tw_compile_joined_setting(call->arena, call->diagnostics, description, &options,
                                            setting.values, &naive);
    else if ((options.only = both->shown =
                  tw_frame_for(call->arena, call->diagnostics, description, setting.values)))
        program = compile_whole(call, description, options, &naive);
    if (!program)
        return false;
    const char **values = TW_NEW(call->arena, const char *, description->options.count);
    for (uint32_t i = 0; i < description->options.count; i++)
        values[i] = description->options.items[i].values.items[setting.values[i]];
    *shown = (tw_explanation){call->arena,
                              program,
                              program->plans,
                              naive->plans,
                              values,
                              tw_advise(call->arena, program, program->plans),
                              call->diagnostics,
                              tw_argument(call, "--barriers") != NULL};
    return true;
}

static tw_exit show(tw_invocation *call, const tw_explanation *shown) {
    tw_text out = {call->arena};
    switch (TW_CHOSEN(call, "--format", FORMATS)) {
    case AS_TEXT:
        tw_explain_as_text(shown, &out, !tw_argument(call, "--output") && tw_use_colour(stdout));
        break;
    case AS_JSON:
        tw_explain_as_json(shown, &out);
        break;
    case AS_DOT:
        tw_explain_as_dot(shown, &out);
        break;
    case AS_HTML:
        tw_explain_as_html(shown, &out);
        break;
    }
    return tw_write_result(call, out.data, out.size);
}

// Shaders that no pass names are never read here, and are still nothing to write over.
static void note_shader_files(const tw_description *description) {
    TW_EACH (const tw_frame, frame, description->frames)
        TW_EACH (const tw_shader, shader, frame->shaders)
            for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
                if (shader->paths[stage])
                    tw_note_input(shader->paths[stage]);
}

static tw_exit explain(tw_invocation *call) {
    tw_compile_options options = {TW_CHOSEN(call, "--schedule", TW_SCHEDULE_CHOICES),
                                  .no_rewrites = tw_argument(call, "--no-rewrites") != NULL,
                                  .prices_rewrites = true};
    tw_build_options shaders = {.keeps_lines = true};
    if (!tw_extent_argument(call, "--extent", options.extent) ||
        !tw_choose_compilers(call, &shaders))
        return TW_EXIT_USAGE;
    const tw_platform *platform =
        tw_platform_load(call->arena, call->diagnostics, tw_argument(call, "--platform"));
    const tw_description *description =
        platform ? tw_description_sample(call->arena, call->diagnostics, call->operand, platform)
                 : NULL;
    if (description && !description->in_pieces && !description->frame_of_setting &&
        tw_budget_chooses_scales(description))
        description = tw_description_load(call->arena, call->diagnostics, call->operand, platform);
    if (!description)
        return TW_EXIT_FAILED;

    note_shader_files(description);
    shaders.platform = platform;
    scanners both = {
        .own = tw_builder_create(call->diagnostics, &shaders),
        .others = tw_builder_create(tw_errors_only(call->arena, call->diagnostics), &shaders)};
    tw_explanation shown;
    bool compiled = compile_plans(call, description, options, &both, &shown);
    tw_builder_destroy(both.own);
    tw_builder_destroy(both.others);
    return compiled ? show(call, &shown) : TW_EXIT_FAILED;
}

static const tw_flag flags[] = {
    TW_PLATFORM_FLAG,
    {"--set", NULL, "OPTION=V", "the plan to show (default: each option's default)"},
    TW_SCHEDULE_FLAG,
    TW_NO_REWRITES_FLAG,
    TW_EXTENT_FLAG,
    TW_INCLUDE_FLAG,
    TW_COMPILER_FLAG,
    {"--format", NULL, TW_CHOICES(FORMATS), "the form of the output"},
    {"--barriers", NULL, NULL, "adds each barrier and subpass dependency to the text form"},
    {"--output", "-o", "FILE", "where to write it (default: standard output)"},
    {0},
};

const tw_subcommand tw_explain_subcommand = {
    "explain",
    "Shows a frame's plan, the reason for each decision, and what would save more.",
    "FILE",
    flags,
    "tilewright explain frame.yaml -p mali-g76\n"
    "tilewright explain frame.yaml -p mali-g71 --set ssao=true --format html -o plan.html\n"
    "tilewright explain frame.yaml -p desktop --format dot | dot -Tsvg > plan.svg\n",
    explain,
};
