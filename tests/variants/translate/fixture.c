#include "tests/variants/translate/fixture.h"

#include "support/text.h"

const char *const stage_names[STAGES] = {"vertex", "fragment", "compute"};

void compile_program(program sources, const char *keys, const char *flags) {
    tw_text yaml = {test_arena()};
    tw_append(&yaml, "tilewright: 1\nshaders:\n  s:\n    %s\n", keys);
    for (int stage = 0; stage < STAGES; stage++) {
        if (!sources.stages[stage])
            continue;
        const char *file = tw_format(test_arena(), "s.%.4s", stage_names[stage]);
        test_write(file, tw_format(test_arena(), "#version 460\n%s", sources.stages[stage]));
        tw_append(&yaml, "    %s: %s\n", stage_names[stage], file);
    }
    test_write("s.yaml", yaml.data);
    test_run_ok("tilewright compile s.yaml -p desktop -o s.pack -q --no-cache %s", flags);
}

test_result try_extract(const char *choice, int stage, const char *language) {
    test_result result = test_run("tilewright extract %s --stage %s --as %s -o extracted", choice,
                                  stage_names[stage], language);
    if (!result.status)
        result.output = test_read(test_path("extracted"), NULL);
    return result;
}

const char *extract(const char *choice, int stage, const char *language) {
    test_result result = try_extract(choice, stage, language);
    if (result.status)
        fail_msg("extract %s exits with %d: %s", choice, result.status, result.errors);
    return result.output;
}

GLuint use_program(program sources, const char *flags) {
    compile_program(sources, "", flags);
    program texts = {0};
    for (int stage = 0; stage < STAGES; stage++)
        if (sources.stages[stage])
            texts.stages[stage] = extract("s.pack --shader s", stage, "glsl-es");
    GLuint linked = link_program("s", texts);
    glUseProgram(linked);
    return linked;
}
