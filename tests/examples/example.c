#include "tests/examples/example.h"

#include <string.h>

static const char *or_else(const char *text, const char *usual) {
    return text ? text : usual;
}

// A number for `key`, and whether this is the first time that it was asked for.
static bool is_new(const char *key, uint32_t *number) {
    static const char *keys[1024];
    for (*number = 0; keys[*number]; ++*number)
        if (strcmp(keys[*number], key) == 0)
            return false;
    assert_true(*number + 1 < TW_COUNT(keys));
    keys[*number] = key;
    return true;
}

// The path of one of the example's files, in an edited copy of its folder.
static const char *edited(const char *name, const char *file, const char *script) {
    const char *original = tw_format(test_arena(), "\"$SOURCE\"/examples/%s/%s", name, file);
    if (!script)
        return original;
    uint32_t copy = 0;
    if (is_new(tw_format(test_arena(), "%s %s", original, script), &copy)) {
        test_run_ok("cp -R \"$SOURCE\"/examples/%s copy%u && sed -E '%s' %s > copy%u/%s", name,
                    copy, script, original, copy, file);
        if (test_run("cmp -s %s copy%u/%s", original, copy, file).status == 0)
            fail_msg("'%s' changes nothing in %s", script, file);
    }
    return tw_format(test_arena(), "copy%u/%s", copy, file);
}

// What `compile` and `explain` both take.
static const char *description(example shown) {
    return tw_format(test_arena(), "%s -p %s --schedule %s",
                     edited(shown.name, "frame.yaml", shown.edit_frame),
                     or_else(shown.platform, "desktop"), or_else(shown.schedule, "best"));
}

static const char *scene_flag(example shown) {
    const char *own = tw_format(test_arena(), "\"$SOURCE\"/examples/%s/scene.yaml", shown.name);
    if (shown.built_in_scene || test_run("test -f %s", own).status != 0)
        return "";
    return tw_format(test_arena(), "--scene %s",
                     edited(shown.name, "scene.yaml", shown.edit_scene));
}

const char *example_pack(example shown) {
    const char *arguments = description(shown);
    uint32_t pack = 0;
    if (is_new(arguments, &pack))
        test_run_ok("tilewright compile %s -o %u.pack " EXAMPLE_CACHE, arguments, pack);
    return tw_format(test_arena(), "%u.pack", pack);
}

test_image example_draw(example shown, const char *flags) {
    const char *arguments = tw_format(test_arena(), "%s --extent %s --frames %u %s %s",
                                      example_pack(shown), or_else(shown.extent, "240x108"),
                                      shown.frames ? shown.frames : 1, scene_flag(shown), flags);
    uint32_t picture = 0;
    if (is_new(arguments, &picture))
        test_run_ok("tilewright run %s -o %u.png", arguments, picture);
    return test_read_png(tw_format(test_arena(), "%u.png", picture));
}

json_t *example_plan(example shown, const char *flags) {
    test_result result =
        test_run_ok("tilewright explain %s --format json %s", description(shown), flags);
    json_t *plan = json_loads(result.output, 0, NULL);
    assert_non_null(plan);
    return plan;
}

static bool step_has(const json_t *step, const char *pass) {
    const json_t *passes = json_object_get(step, "passes");
    for (size_t i = 0; i < json_array_size(passes); i++)
        if (strcmp(json_string_value(json_array_get(passes, i)), pass) == 0)
            return true;
    return false;
}

bool example_merges(const json_t *plan, const char *pass, const char *other) {
    const json_t *steps = json_object_get(plan, "steps");
    for (size_t i = 0; i < json_array_size(steps); i++)
        if (step_has(json_array_get(steps, i), pass))
            return step_has(json_array_get(steps, i), other);
    return false;
}

void example_check_plan(example shown, const char *setting) {
    example naive = shown;
    naive.schedule = "naive";
    test_image reference = example_draw(naive, setting);
    // Two black pictures would be equal too.
    assert_between(test_mean_luminance(reference), 0.02, 0.98);

    // Poisoning adds barriers of its own, which could hide a missing one.
    const char *const checks[] = {"--validate", "--validate --poison"};
    for (size_t i = 0; i < TW_COUNT(checks); i++) {
        const char *flags = tw_format(test_arena(), "%s %s", setting, checks[i]);
        float difference = test_greatest_difference(reference, example_draw(shown, flags));
        if (difference > 0)
            fail_msg("%s on %s with %s differs from its naive plan by %g", shown.name,
                     or_else(shown.platform, "desktop"), flags, (double)difference);
    }
}

void example_check_every_plan(example shown, const char *const *settings) {
    const char *const platforms[] = {"mali-g71", "mali-g76", "desktop"};
    for (size_t i = 0; i < TW_COUNT(platforms); i++) {
        shown.platform = platforms[i];
        for (const char *const *setting = settings; *setting; setting++)
            example_check_plan(shown, *setting);
    }
}
