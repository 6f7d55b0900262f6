#include "tests/compiler/plans.h"

#include "graph/read/read.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

tw_diagnostics reported = TW_DIAGNOSTICS_INIT;

const tw_program *try_compile(const char *platform, tw_schedule schedule, const char *text) {
    tw_arena *arena = test_arena();
    tw_diagnostics_free(&reported);
    const tw_platform *profile = tw_platform_load(
        arena, &reported, strchr(platform, ':') ? test_write("profile.yaml", platform) : platform);
    assert_no_errors(&reported);
    const char *path = test_write(
        "frame.yaml",
        tw_format(arena, "%s%s", strstr(text, "tilewright:") ? "" : "tilewright: 1\n", text));
    const tw_description *description = tw_description_load(arena, &reported, path, profile);
    assert_no_errors(&reported);
    return tw_compile(arena, &reported, description, &(tw_compile_options){schedule, {2400, 1080}});
}

const tw_plan *plan_for(const char *platform, const char *text) {
    const tw_program *program = try_compile(platform, TW_SCHEDULE_BEST, text);
    assert_no_errors(&reported);
    return program->plans;
}

const tw_diagnostic *diagnostic_for(const char *platform, const char *id, const char *text) {
    const tw_program *program = try_compile(platform, TW_SCHEDULE_BEST, text);
    const tw_diagnostic *found = assert_reported(&reported, id);
    assert_true(found->line > 0);
    assert_int_equal(program == NULL, found->severity == TW_ERROR);
    return found;
}

const char *steps_of(const tw_plan *plan) {
    tw_text text = {test_arena()};
    TW_EACH (const tw_step, step, plan->steps)
        TW_EACH (const tw_plan_pass, pass, step->passes)
            tw_append(&text, "%s%s",
                      !text.size                   ? ""
                      : pass == step->passes.items ? " | "
                                                   : " ",
                      pass->declared->name);
    return tw_text_string(&text);
}

static _Noreturn void missing(const char *what, const char *name) {
    fail_msg("the plan has no %s '%s'", what, name);
    abort();
}

const tw_step *step_with(const tw_plan *plan, const char *pass) {
    TW_EACH (const tw_step, step, plan->steps)
        TW_EACH (const tw_plan_pass, each, step->passes)
            if (!strcmp(each->declared->name, pass))
                return step;
    missing("pass", pass);
}

const tw_plan_resource *resource_named(const tw_plan *plan, const char *name) {
    TW_EACH (const tw_plan_resource, resource, plan->resources)
        if (!strcmp(resource->name, name))
            return resource;
    missing("resource", name);
}

static bool is_named(const tw_plan *plan, tw_part part, const char *name) {
    return !strcmp(tw_part_name(test_arena(), plan->resources.items, part), name);
}

const tw_attachment *attachment_in(const tw_plan *plan, const char *pass, const char *part) {
    const tw_step *step = step_with(plan, pass);
    TW_EACH (const tw_attachment, attachment, step->attachments)
        if (is_named(plan, attachment->part, part))
            return attachment;
    missing("attachment", part);
}

const tw_command *barrier_before(const tw_plan *plan, const char *pass, const char *part) {
    const tw_commands *commands = &step_with(plan, pass)->synchronization[TW_AS_PLANNED].commands;
    TW_EACH (const tw_command, command, *commands)
        if (command->kind == TW_COMMAND_BARRIER && is_named(plan, command->part, part))
            return command;
    return NULL;
}
