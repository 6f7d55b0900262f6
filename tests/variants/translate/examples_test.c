// The examples' shaders, and so most of shaderlib's, link as GLSL ES. It takes the largest variant
// of each shader, or as many of them as $TILEWRIGHT_SEEDS says.
#include "tests/variants/translate/fixture.h"

#include "support/names.h"
#include "support/text.h"

#include <string.h>

enum { SHADER, PASSES, OPTIONS, SETTING, FIRST_STAGE };

// The start of a cell of the report's CSV, up to any of `ends`.
static const char *cell(const char *row, int column, const char *ends) {
    for (bool is_quoted = false; column; row++) {
        is_quoted ^= *row == '"';
        column -= *row == ',' && !is_quoted;
    }
    row += *row == '"';
    return tw_copy(test_arena(), row, strcspn(row, ends));
}

static void link_variant(const char *row) {
    tw_text choice = {test_arena()};
    tw_append(&choice, "frame.pack --shader '%s'", cell(row, SHADER, ","));
    if (*cell(row, PASSES, "\", "))
        tw_append(&choice, " --pass '%s'", cell(row, PASSES, "\", "));
    for (int column = OPTIONS; column <= SETTING; column++)
        for (const char *at = cell(row, column, ","); *at && *at != '('; at += strspn(at, " ")) {
            tw_append(&choice, " --set %.*s", (int)strcspn(at, " "), at);
            at += strcspn(at, " ");
        }
    program texts = {0};
    for (int stage = 0; stage < STAGES; stage++)
        if (*cell(row, FIRST_STAGE + stage, ","))
            texts.stages[stage] = extract(choice.data, stage, "glsl-es");
    glDeleteProgram(link_program(choice.data, texts));
}

static void link_example(const char *name, const char *platform) {
    const char *rows =
        test_run_ok("tilewright compile \"$SOURCE/examples/%s/frame.yaml\" -p %s -o frame.pack -q "
                    "--no-registers && tilewright report frame.pack --format csv --table variants",
                    name, platform)
            .output;
    tw_names linked = {0};
    for (const char *row = strchr(rows, '\n') + 1; *row; row = strchr(row, '\n') + 1) {
        const char *shader = cell(row, SHADER, ",");
        uint32_t count = tw_names_find(&linked, shader) + 1;
        tw_names_set(test_arena(), &linked, shader, count);
        if (count < test_seed_range(1).end)
            link_variant(row);
    }
    assert_true(linked.indices.count >= 4);
}

static void examples_for_a_phone_link(void **state) {
    (void)state;
    link_example("deferred", "mali-g76");
    link_example("dungeon", "android");
}

static void examples_for_a_desktop_link(void **state) {
    (void)state;
    link_example("openworld", "desktop");
    link_example("harbor", "desktop");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(examples_for_a_phone_link),
        cmocka_unit_test(examples_for_a_desktop_link),
    };
    return cmocka_run_group_tests(tests, open_gles, close_gles);
}
