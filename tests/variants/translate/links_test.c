// Each program in links/ links as GLSL ES. Each file in refused/ gets the error on its second line.
#include "tests/variants/translate/fixture.h"

#include "support/names.h"
#include "support/text.h"

#include <string.h>

typedef struct folder {
    tw_strings names;
    TW_LIST(program) files;
} folder;

// Files that differ only by their extensions are one shader, of FOLDER.pack.
static folder compile_folder(const char *name, const char *flags) {
    tw_arena *arena = test_arena();
    folder found = {0};
    tw_text yaml = {arena};
    tw_append(&yaml, "tilewright: 1\nshaders:\n");
    const char *list =
        test_run_ok("cp -r \"$SOURCE/tests/variants/translate/%s\" . && LC_ALL=C ls %s", name, name)
            .output;
    for (const char *at = list; *at; at += strcspn(at, "\n") + 1) {
        const char *shader = tw_copy(arena, at, strcspn(at, "."));
        if (!found.files.count || tw_strings_find(found.names, shader) == TW_NONE) {
            *TW_PUSH(arena, &found.names) = shader;
            *TW_PUSH(arena, &found.files) = (program){0};
            tw_append(&yaml, "  %s:\n", shader);
        }
        const char *file = tw_format(arena, "%s/%.*s", name, (int)strcspn(at, "\n"), at);
        for (int stage = 0; stage < STAGES; stage++) {
            if (strncmp(stage_names[stage], at + strlen(shader) + 1, 4) != 0)
                continue;
            found.files.items[found.files.count - 1].stages[stage] = file;
            tw_append(&yaml, "    %s: %s\n", stage_names[stage], file);
        }
    }
    assert_true(found.names.count > 10);
    test_write("all.yaml", yaml.data);
    test_run_ok("tilewright compile all.yaml -p desktop -o all.pack -q --no-cache %s", flags);
    return found;
}

static void link_all(const char *flags) {
    folder all = compile_folder("links", flags);
    for (uint32_t i = 0; i < all.names.count; i++) {
        const char *choice = tw_format(test_arena(), "all.pack --shader %s", all.names.items[i]);
        program texts = {0};
        for (int stage = 0; stage < STAGES; stage++)
            if (all.files.items[i].stages[stage])
                texts.stages[stage] = extract(choice, stage, "glsl-es");
        glDeleteProgram(link_program(all.names.items[i], texts));
    }
}

static void optimised_programs_link(void **state) {
    (void)state;
    link_all("");
}

static void programs_with_their_own_names_link(void **state) {
    (void)state;
    link_all("--debug");
}

static void a_refusal_names_the_shader_and_the_cause(void **state) {
    (void)state;
    tw_arena *arena = test_arena();
    folder all = compile_folder("refused", "");
    for (uint32_t i = 0; i < all.names.count; i++) {
        int stage = 0;
        while (stage < COMPUTE && !all.files.items[i].stages[stage])
            stage++;
        const char *source = test_read(test_path(all.files.items[i].stages[stage]), NULL);
        const char *cause = strstr(source, "// ") + 3, *name = all.names.items[i];
        test_result result =
            try_extract(tw_format(arena, "all.pack --shader %s", name), stage, "glsl-es");
        assert_contains(result.errors, tw_copy(arena, cause, strcspn(cause, "\n")));
        assert_contains(result.errors,
                        tw_format(arena, "the %s stage of shader '%s'", stage_names[stage], name));
        assert_contains(result.errors, "[cannot-translate]");
        assert_int_equal(result.status, 1);
    }
}

static void what_the_application_must_set_is_said(void **state) {
    (void)state;
    compile_program((program){{"void main() { gl_Position = vec4(gl_DrawID); }"}}, "", "");
    test_result result = try_extract("s.pack --shader s", VERTEX, "glsl-es");
    assert_contains(result.errors, "'tw_draw_index' set to each draw's gl_DrawID");
    assert_contains(result.errors, "[translation-needs]");
    GLuint linked = link_program("s", (program){{result.output}});
    assert_true(glGetUniformLocation(linked, "tw_draw_index") >= 0);
}

static void precise_arithmetic_stays_precise(void **state) {
    (void)state;
    compile_program(
        (program){
            {"in vec4 at;\nvoid main() { precise vec4 sum = at * at + at; gl_Position = sum; }"}},
        "", "");
    assert_contains(extract("s.pack --shader s", VERTEX, "glsl-es"), "precise vec4");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(optimised_programs_link),
        cmocka_unit_test(programs_with_their_own_names_link),
        cmocka_unit_test(a_refusal_names_the_shader_and_the_cause),
        cmocka_unit_test(precise_arithmetic_stays_precise),
        cmocka_unit_test(what_the_application_must_set_is_said),
    };
    return cmocka_run_group_tests(tests, open_gles, close_gles);
}
