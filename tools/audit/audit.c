// `tilewright audit`: records a pack's frame on Turnip, and sets what that did beside the plan.
#include "tools/audit/audit.h"

#include "support/any_case.h"
#include "support/suggest.h"
#include "tools/audit/messages.h"
#include "tools/audit/record.h"
#include "tools/common/command.h"
#include "tools/common/pack_file.h"
#include "tools/run/messages.h"

#include <stdlib.h>
#include <string.h>

#define DISAGREES TW_EXIT_FAILED
#define CANNOT_AUDIT ((tw_exit)3)

// The command runs itself on the driver, with this set.
#define RECORDING "TILEWRIGHT_AUDIT_RECORDING"

enum { AS_TEXT, AS_JSON };
#define FORMATS(X) X(AS_TEXT, "text") X(AS_JSON, "json")
#define BACKENDS(X) X(TW_BACKEND_RENDER_PASS, "render-pass") X(TW_BACKEND_LOCAL_READ, "local-read")

static const tw_flag flags[] = {
    {"--gpu", NULL, "GPU", "the Adreno to record on, such as adreno-640 or adreno-750", true},
    {"--set", NULL, "OPTION=V", "an option's value; may be repeated (default: its first)"},
    {"--backend", NULL, TW_CHOICES(BACKENDS), "how to record render passes"},
    {"--format", NULL, TW_CHOICES(FORMATS), "the form of the output"},
    {0},
};

static const tw_mesa_gpu *find_adreno(tw_invocation *call) {
    const char *name = tw_argument(call, "--gpu");
    const tw_mesa_gpu *found = NULL;
    tw_text adrenos = {call->arena};
    for (const tw_mesa_gpu *gpu = tw_mesa_gpus; gpu->name; gpu++) {
        found = tw_compare_any_case(gpu->name, name) ? found : gpu;
        if (gpu->driver == &tw_turnip)
            tw_append(&adrenos, "%s%s", adrenos.size ? ", " : "", gpu->name);
    }
    if (found && found->driver == &tw_turnip)
        return found;
    if (found)
        tw_report_hint(call->diagnostics, (tw_location){0},
                       tw_format(call->arena, "`report --registers` works for it; `audit` takes %s",
                                 adrenos.data),
                       TW_MESSAGE_NOT_ADRENO, found->name, found->driver->name);
    else
        tw_usage_error(call, "--gpu takes one of %s, not '%s'", adrenos.data, name);
    return NULL;
}

// `values` has an index for each option.
static bool set_option(tw_invocation *call, const tw_packed *pack, const char *name,
                       const char *value, uint32_t *values) {
    tw_location at = {&(tw_source){call->operand}};
    tw_suggestion nearest = {name};
    for (uint32_t i = 0; i < pack->options.count; i++) {
        const tw_packed_option *option = &pack->options.items[i];
        if (strcmp(tw_packed_text(pack, option->name), name) != 0) {
            tw_suggest(&nearest, tw_packed_text(pack, option->name));
            continue;
        }
        values[i] = tw_packed_find_value(pack, option->values, tw_packed_hash_value(value));
        if (values[i] != TW_PACKED_NONE)
            return true;
        tw_text known = {call->arena};
        for (uint32_t v = 0; v < option->values.count; v++)
            tw_append(&known, "%s%s", v ? ", " : "its values are ",
                      tw_packed_text(pack, TW_PACKED_AT(pack, values, option->values)[v].name));
        tw_report_hint(call->diagnostics, at, known.data, TW_MESSAGE_UNKNOWN_OPTION_VALUE, name,
                       value);
        return false;
    }
    tw_report_hint(call->diagnostics, at, tw_suggestion_hint(call->arena, &nearest),
                   TW_MESSAGE_NOT_IN_PACK, "option", name);
    return false;
}

static bool choose_plan(tw_invocation *call, tw_audit *audit) {
    const tw_packed *pack = audit->pack;
    uint32_t *values = TW_NEW(call->arena, uint32_t, pack->options.count);
    tw_strings given = tw_arguments(call, "--set");
    for (uint32_t i = 0; i < given.count; i++) {
        const char *text = given.items[i], *equals = strchr(text, '=');
        if (!equals) {
            tw_usage_error(call, "--set takes OPTION=V, not '%s'", text);
            return false;
        }
        if (!set_option(call, pack, tw_copy(call->arena, text, (size_t)(equals - text)), equals + 1,
                        values))
            return false;
    }
    tw_text setting = {call->arena};
    for (uint32_t i = 0; i < pack->options.count; i++) {
        const tw_packed_option *option = &pack->options.items[i];

        tw_append(&setting, "%s%s=%s", i ? " " : "", tw_packed_text(pack, option->name),
                  tw_packed_text(pack, TW_PACKED_AT(pack, values, option->values)[values[i]].name));
    }
    audit->setting = tw_text_string(&setting);
    const tw_packed_found_plan *found =
        tw_load_plan(call->arena, call->diagnostics, call->operand, pack, values);
    if (!found)
        return false;
    audit->pack = &found->tables;
    audit->plan = found->plan;
    return true;
}

// False if the recording printed none.
static bool relay_errors(tw_invocation *call, const char *gpu, const char *output) {
    const char *line = strstr(output, "\n" TW_LINE_ERROR);
    bool any = line;
    for (; line; line = strstr(line, "\n" TW_LINE_ERROR)) {
        line += strlen("\n" TW_LINE_ERROR);
        int length = (int)strcspn(line, "\n");
        const char *id = tw_copy(call->arena, line, strcspn(line, " \n"));
        tw_report(call->diagnostics, (tw_location){&(tw_source){call->operand}}, TW_ERROR, id,
                  "on %s,%.*s", gpu, length - (int)strlen(id), line + strlen(id));
    }
    return any;
}

static bool ask_driver(tw_invocation *call, tw_audit *audit) {
    tw_strings arguments = {0}, settings = tw_arguments(call, "--set");
    const char *first[] = {tw_own_program(call->arena), "audit", call->operand, "--gpu",
                           audit->mesa.gpu->name};
    for (size_t i = 0; i < TW_COUNT(first); i++)
        *TW_PUSH(call->arena, &arguments) = first[i];
    for (uint32_t i = 0; i < 2 * settings.count; i++)
        *TW_PUSH(call->arena, &arguments) = i % 2 ? settings.items[i / 2] : "--set";
    if (tw_argument(call, "--backend")) {
        *TW_PUSH(call->arena, &arguments) = "--backend";
        *TW_PUSH(call->arena, &arguments) = tw_argument(call, "--backend");
    }
    *TW_PUSH(call->arena, &arguments) = NULL;
    // The shim counts no samples, so the driver's own choice between tiles and memory would mean
    // nothing. The events that are left out come once for each bin.
    const char *const variables[] = {
        RECORDING "=1",
        "TU_DEBUG=gmem,perf",
        "MESA_LOG_LEVEL=debug",
        "MESA_GPU_TRACES=print",
        "TU_GPU_TRACEPOINT=-draw_ib_gmem,-generic_clear,-gmem_clear,-gmem_load,-gmem_store,"
        "-sysmem_clear,-sysmem_clear_all,-sysmem_resolve",
        NULL};
    tw_child_result result =
        tw_run_on_mesa(call->arena, &audit->mesa, &(tw_child){arguments.items, variables});
    if (result.status != 0) {
        if (!relay_errors(call, audit->mesa.gpu->name, result.output))
            tw_report_failure(call->diagnostics, (tw_location){0}, &audit->mesa, &result);
        return false;
    }
    uint32_t missing = tw_read_trace(audit, result.output, result.errors);
    if (missing != TW_NONE)
        tw_report(call->diagnostics, (tw_location){0}, TW_MESSAGE_BAD_TRACE, audit->mesa.version,
                  missing + 1);
    return missing == TW_NONE;
}

static tw_exit compare(tw_invocation *call, tw_audit *audit, const tw_mesa_gpu *gpu) {
    if (!tw_find_mesa(call->arena, call->diagnostics, (tw_location){0}, gpu, &audit->mesa))
        return CANNOT_AUDIT;
    if (audit->mesa.emulated) {
        tw_report(call->diagnostics, (tw_location){0}, TW_MESSAGE_AUDIT_EMULATED,
                  audit->mesa.architecture);
        return CANNOT_AUDIT;
    }
    audit->steps = TW_NEW(call->arena, tw_audited_step, audit->plan->steps.count);
    for (uint32_t s = 0; s < audit->plan->steps.count; s++) {
        tw_audited_step *step = &audit->steps[s];
        step->packed = TW_PACKED_AT(audit->pack, steps, audit->plan->steps) + s;
        step->image_extents = TW_NEW(call->arena, VkExtent2D, step->packed->attachments.count);
    }
    if (!ask_driver(call, audit))
        return CANNOT_AUDIT;
    tw_read_expectations(audit);
    tw_compare_outcomes(audit);

    tw_text out = {call->arena};
    if (TW_CHOSEN(call, "--format", FORMATS) == AS_JSON)
        tw_audit_as_json(audit, &out);
    else
        tw_audit_as_text(audit, &out);
    fwrite(out.data, 1, out.size, stdout);
    return audit->disagreements ? DISAGREES : TW_EXIT_OK;
}

static tw_exit run(tw_invocation *call) {
    const tw_mesa_gpu *gpu = find_adreno(call);
    if (!gpu)
        return TW_EXIT_USAGE;
    tw_audit audit = {call->arena, tw_load_pack(call->arena, call->diagnostics, call->operand)};
    if (!audit.pack)
        return CANNOT_AUDIT;
    audit.backend = TW_CHOSEN(call, "--backend", BACKENDS);
    if (!choose_plan(call, &audit))
        return TW_EXIT_USAGE;
    if (!audit.plan->steps.count) {
        tw_report(call->diagnostics, (tw_location){&(tw_source){call->operand}},
                  TW_MESSAGE_NO_FRAME);
        return CANNOT_AUDIT;
    }
    if (!tw_get_variable(call->arena, RECORDING))
        return compare(call, &audit, gpu);
    return tw_record_for_audit(call->arena, call->operand, audit.pack, audit.plan, audit.setting,
                               audit.backend)
               ? TW_EXIT_OK
               : CANNOT_AUDIT;
}

const tw_subcommand tw_audit_subcommand = {
    .name = "audit",
    .summary = "Records a pack's frame on Adreno's Mesa driver, and compares that with the plan.",
    .operand = "PACK",
    .flags = flags,
    .examples = "tilewright audit frame.pack --gpu adreno-640\n"
                "tilewright audit frame.pack --gpu adreno-750 --set msaa=4 --format json\n",
    .run = run,
};
