#include "tests/tools/audit/auditing.h"

#include <stdlib.h>
#include <string.h>

const char depth_shaders[] = "shaders:\n"
                             "  plain: {vertex: mesh.vert, fragment: mesh.frag}\n"
                             "  odd:\n"
                             "    vertex: mesh.vert\n"
                             "    fragment: mesh.frag\n"
                             "    keywords: {HABIT: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]}\n"
                             "  bare: {fragment: mesh.frag, defines: {HABIT: 1}}\n";

// HABIT: 1 sets depth, 2 only raises it, 3 only lowers it, 4 stores, 5 stores after early tests,
// 6 writes only its first colour, 7 writes none, 8 discards, 9 has a store that never runs.
void write_shaders(void) {
    test_write("mesh.vert", "#version 450\n"
                            "layout(location = 0) in vec4 position;\n"
                            "void main() { gl_Position = position; }\n");
    test_write(
        "mesh.frag",
        "#version 450\n"
        "#ifndef HABIT\n#define HABIT 0\n#endif\n"
        "#if HABIT == 2\nlayout(depth_greater) out float gl_FragDepth;\n"
        "#elif HABIT == 3\nlayout(depth_less) out float gl_FragDepth;\n"
        "#elif HABIT == 5\nlayout(early_fragment_tests) in;\n#endif\n"
        "#if HABIT == 4 || HABIT == 5 || HABIT == 9\n"
        "layout(set = 0, binding = 0) buffer Counts { uint counts[]; };\n"
        "void count() { atomicAdd(counts[0], 1u); }\n#endif\n"
        "#if TW_COLOR_COUNT > 0 && HABIT != 7\nlayout(location = 0) out vec4 first;\n#endif\n"
        "#if TW_COLOR_COUNT > 1 && HABIT != 6 && HABIT != 7\n"
        "layout(location = 1) out vec4 second;\n#endif\n"
        "void main() {\n"
        "#if HABIT >= 1 && HABIT <= 3\n    gl_FragDepth = fract(gl_FragCoord.x * 0.1);\n"
        "#elif HABIT == 4 || HABIT == 5 || HABIT == 9\n    if (HABIT != 9) count();\n"
        "#elif HABIT == 8\n    if (gl_FragCoord.x < 5.0) discard;\n#endif\n"
        "#if TW_COLOR_COUNT > 0 && HABIT != 7\n    first = gl_FragCoord;\n#endif\n"
        "#if TW_COLOR_COUNT > 1 && HABIT != 6 && HABIT != 7\n    second = gl_FragCoord;\n#endif\n"
        "}\n");
}

const json_t *member(const json_t *object, const char *path) {
    size_t length = strcspn(path, ".");
    const json_t *found = json_object_get(object, tw_copy(test_arena(), path, length));
    return path[length] ? member(found, path + length + 1) : found;
}

const char *text_at(const json_t *object, const char *path) {
    const char *text = json_string_value(member(object, path));
    return text ? text : "";
}

static json_int_t number_at(const json_t *object, const char *path) {
    assert_true(json_is_integer(member(object, path)));
    return json_integer_value(member(object, path));
}

static bool is_about(const char *warning, uint32_t model) {
    const char *before = strstr(warning, "before the Adreno "),
               *from = strstr(warning, "from the Adreno ");
    if (before)
        return model < strtoul(before + strlen("before the Adreno "), NULL, 10);
    if (from)
        return model >= strtoul(from + strlen("from the Adreno "), NULL, 10);
    return strstr(warning, "on Adreno");
}

const json_t *find_warning(const json_t *plan, const char *id, const char *words, uint32_t model) {
    const json_t *warnings = member(plan, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++) {
        const json_t *each = json_array_get(warnings, i);
        if (!strcmp(text_at(each, "id"), id) && strstr(text_at(each, "text"), words) &&
            is_about(text_at(each, "text"), model))
            return each;
    }
    return NULL;
}

static const char *check_early_depth(const json_t *plan, const json_t *step, uint32_t model) {
    const json_t *passes = member(step, "passes"), *warning = NULL;
    for (size_t i = 0; !warning && i < json_array_size(passes); i++)
        warning = find_warning(
            plan, "early-depth-lost",
            tw_format(test_arena(), "pass '%s' ", json_string_value(json_array_get(passes, i))),
            model);
    bool lost = json_is_true(member(step, "driver.early_depth.matters"));
    if (lost && !warning)
        return "early depth is lost without a warning";
    // The GPU finds this one as it runs.
    if (!lost && warning && !strstr(text_at(warning, "text"), "the direction of an earlier"))
        return "early depth is warned of, and not lost";
    return NULL;
}

// `explain` doesn't list the target of a resolve, which is always stored.
static bool is_moved(const json_t *planned, const json_t *attachment) {
    const json_t *listed = member(planned, "attachments");
    for (size_t i = 0; i < json_array_size(listed); i++) {
        const json_t *each = json_array_get(listed, i);
        if (!strcmp(text_at(each, "resource"), text_at(attachment, "resource")) &&
            number_at(each, "mip") == number_at(attachment, "mip") &&
            number_at(each, "layer") == number_at(attachment, "layer"))
            return !strcmp(text_at(each, "load"), "load") ||
                   !strcmp(text_at(each, "store"), "store");
    }
    return true;
}

// `lost` gets the names of those that the driver doesn't compress.
static const char *check_compression(const json_t *plan, const json_t *planned, const json_t *step,
                                     uint32_t model, json_t *lost) {
    const json_t *attachments = member(step, "driver.compression");
    for (size_t a = 0; a < json_array_size(attachments); a++) {
        const json_t *attachment = json_array_get(attachments, a);
        const char *name = text_at(attachment, "resource");
        if (json_is_true(member(attachment, "compressed")))
            continue;
        json_object_set_new(lost, name, json_true());
        const json_t *extent = member(json_object_get(member(plan, "resources"), name), "extent");
        bool wide =
            json_integer_value(json_array_get(extent, 0)) >> number_at(attachment, "mip") >= 16;
        bool moves = is_moved(planned, attachment);
        if (wide && moves &&
            !find_warning(plan, "compression-lost", tw_format(test_arena(), "'%s' ", name), model))
            return "compression is lost without a warning";
    }
    return NULL;
}

static const char *check_render_pass(const json_t *planned, const json_t *step) {
    if (json_array_size(member(planned, "passes")) > 1 &&
        !json_is_true(member(step, "driver.on_tile")))
        return "merged passes leave the tile";
    if (number_at(planned, "traffic.loaded") - number_at(step, "plan.stencil_plane_loaded_bytes") !=
        number_at(step, "driver.loaded_bytes"))
        return "it loads other bytes than `explain` says";
    if (number_at(planned, "traffic.stored") + number_at(planned, "traffic.resolved") -
            number_at(step, "plan.spared_bytes") -
            number_at(step, "plan.stencil_plane_stored_bytes") !=
        number_at(step, "driver.stored_bytes"))
        return "it stores other bytes than `explain` says";
    return NULL;
}

static const char *check_steps(const audited *result, uint32_t model, json_t *lost) {
    const json_t *steps = member(result->audit, "steps");
    assert_int_equal(json_array_size(steps), json_array_size(member(result->plan, "steps")));
    for (size_t s = 0; s < json_array_size(steps); s++) {
        const json_t *step = json_array_get(steps, s);
        const json_t *planned = json_array_get(member(result->plan, "steps"), s);
        const char *fault = json_is_true(member(step, "local_read"))
                                ? NULL
                                : check_early_depth(result->plan, step, model);
        if (!fault && !strcmp(text_at(step, "kind"), "render"))
            fault = check_render_pass(planned, step);
        if (!fault)
            fault = check_compression(result->plan, planned, step, model, lost);
        const json_t *topic = json_array_get(member(step, "disagreements"), 0);
        if (fault || topic)
            return tw_format(test_arena(), "step %zu: %s", s + 1,
                             fault ? fault : json_string_value(topic));
    }
    return NULL;
}

static const char *find_fault(const audited *result, uint32_t model) {
    json_t *lost = json_object();
    const char *fault = check_steps(result, model, lost), *name;
    const json_t *resource;
    json_object_foreach(json_object_get(result->plan, "resources"), name, resource) {
        if (!fault && !json_object_get(lost, name) &&
            find_warning(result->plan, "compression-lost", tw_format(test_arena(), "'%s' ", name),
                         model))
            fault = tw_format(test_arena(), "'%s' is warned of, and compressed", name);
    }
    json_decref(lost);
    return fault;
}

// `explain` has no flag for its cache, so the usual folder leads to the one that tests share.
void compile_frame(const char *description, const char *flags) {
    test_run_ok("if [ -n \"$TILEWRIGHT_TEST_CACHE\" ] && [ ! -e .cache ]; then "
                "mkdir -p .cache \"$TILEWRIGHT_TEST_CACHE\" && "
                "ln -s \"$TILEWRIGHT_TEST_CACHE\" .cache/tilewright; fi; "
                "tilewright compile %s %s -o frame.pack",
                description, flags);
}

audited audit_backend(const char *description, const char *flags, const char *options,
                      uint32_t model, const char *backend) {
    test_result explained =
        test_run_ok("tilewright explain %s %s %s --format json", description, flags, options);
    test_result run =
        test_run("tilewright audit frame.pack --gpu adreno-%u %s --backend %s --format json", model,
                 options, backend);
    if (run.status != 0 && run.status != 1)
        return (audited){.fault = tw_format(test_arena(), "no audit: %s", run.errors)};
    audited result = {json_loads(explained.output, 0, NULL), json_loads(run.output, 0, NULL)};
    assert_int_equal(run.status, !json_is_true(member(result.audit, "agrees")));
    result.fault = find_fault(&result, model);
    assert_true(result.fault || !run.status);
    return result;
}

audited audit_frame(const char *description, const char *flags, const char *options,
                    uint32_t model) {
    return audit_backend(description, flags, options, model, "render-pass");
}

void free_audited(audited *result) {
    json_decref(result->plan);
    json_decref(result->audit);
}
