// Finding Mesa's drivers for phones, and running programs on them.
#include "support/paths.h"
#include "tests/testing.h"
#include "tools/registers/driver.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static tw_mesa find(const char *gpu) {
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    tw_mesa mesa;
    tw_find_mesa(test_arena(), &diagnostics, (tw_location){0}, tw_find_mesa_gpu(gpu), &mesa);
    assert_no_errors(&diagnostics);
    return mesa;
}

static tw_child_result run_shell(const char *script, tw_child child) {
    tw_mesa mesa = find("adreno-750");
    child.arguments = (const char *[]){"/bin/sh", "-c", script, NULL};
    return tw_run_on_mesa(test_arena(), &mesa, &child);
}

static int compile_pack(void **state) {
    (void)state;
    setenv("TILEWRIGHT_DRIVERS", tw_path_beside(test_arena(), TW_COMMAND, "drivers"), false);
    test_write("s.comp",
               "#version 450\nlayout(binding = 0) buffer B { float v[]; };\n"
               "void main() { v[gl_GlobalInvocationID.x] *= WAY == 1 ? sin(v[0]) : WAY + 2; }\n");
    test_write("s.yaml",
               "tilewright: 1\nshaders: {s: {compute: s.comp, keywords: {WAY: [0, 1, 2]}}}\n");
    return test_run("tilewright compile s.yaml -p desktop -o s.pack").status;
}

static void each_gpu_is_the_model_that_it_is_named_for(void **state) {
    (void)state;
    for (const tw_mesa_gpu *gpu = tw_mesa_gpus; gpu->name; gpu++) {
        tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
        tw_mesa mesa = find(gpu->name);
        const char *device =
            tw_measure_on_mesa(test_arena(), &diagnostics, (tw_location){0}, &mesa, NULL, 0, NULL);
        assert_no_errors(&diagnostics);
        char *model = tw_format(test_arena(), "%s ", strchr(gpu->name, '-') + 1);
        *model = (char)toupper(*model);
        assert_contains(tw_format(test_arena(), "%s ", device), model);
    }
}

static void a_child_gets_its_input_and_only_its_own_variables(void **state) {
    (void)state;
    setenv("TU_DEBUG", "sysmem", true);
    tw_child_result result =
        run_shell("read -r line; echo \"$line $GIVEN $TU_DEBUG$HOME.\"; echo why >&2; exit 3",
                  (tw_child){NULL, (const char *[]){"GIVEN=a b", NULL}, "in\n", 3});
    unsetenv("TU_DEBUG");
    assert_string_equal(result.output, "in a b .\n");
    assert_null(result.failure);
    assert_string_equal(tw_describe_failure(test_arena(), &result), "failed with status 3: why");
}

static void a_crash_and_a_hang_are_told(void **state) {
    (void)state;
    tw_child_result result =
        run_shell("echo first >&2; echo last >&2; kill -SEGV $$", (tw_child){0});
    assert_string_equal(tw_describe_failure(test_arena(), &result),
                        "crashed (Segmentation fault): last");
    assert_string_equal(run_shell("while :; do :; done", (tw_child){.seconds = 1}).failure,
                        "did not finish in 1 s");
}

static void the_users_environment_changes_nothing(void **state) {
    (void)state;
    const char *command = "tilewright report s.pack --registers adreno-750 --format json";
    assert_string_equal(test_run_ok("%s", command).output,
                        test_run_ok("FD_GPU_ID=618 IR3_SHADER_DEBUG=spillall VK_DRIVER_FILES=none "
                                    "VK_LOADER_DRIVERS_SELECT=none TILEWRIGHT_DEVICE=llvmpipe %s",
                                    command)
                            .output);
}

static void missing_and_stale_drivers_say_what_to_run(void **state) {
    (void)state;
    const char *command = "TILEWRIGHT_DRIVERS=none tilewright report s.pack --registers mali-g610";
    test_result result = test_run("%s", command);
    assert_int_equal(result.status, 1);
    assert_contains(result.errors, "[no-drivers]");
    assert_contains(result.errors, "scripts/drivers 'none'");
    result = test_run("mkdir none && ln -s \"$TILEWRIGHT_DRIVERS/mesa\" none && %s", command);
    assert_int_equal(result.status, 1);
    assert_contains(result.errors, "[stale-drivers]");
}

// Mesa is there already, so the script only builds the programs.
static void the_script_cures_stale_drivers_in_a_folder_with_spaces(void **state) {
    (void)state;
    test_run_ok("mkdir 'my drivers' && ln -s \"$TILEWRIGHT_DRIVERS/mesa\" 'my drivers' && "
                "export TILEWRIGHT_DRIVERS='my drivers' TILEWRIGHT_MIRROR=file:/nonexistent && "
                "\"$SOURCE/scripts/drivers\" && tilewright report s.pack --registers adreno-640");
}

// A fake of the program on the driver, which crashes on the second trial that it is given.
static void a_crash_costs_only_its_own_pipeline(void **state) {
    (void)state;
    test_write("fake.c", "#include <stdio.h>\n#include <stdlib.h>\n"
                         "int main(void) {\n"
                         "    unsigned size;\n"
                         "    puts(\"DFake\\nE32 CS\\nS7 Registers used\\n.\");\n"
                         "    fflush(stdout);\n"
                         "    if (fread(&size, 4, 1, stdin) && !fseek(stdin, size, SEEK_SET) &&\n"
                         "        getchar() != EOF)\n"
                         "        fputs(\"out of luck\\n\", stderr), abort();\n"
                         "}\n");
    tw_mesa mesa = find("apple-m1");
    const char *guest = tw_format(test_arena(), "fake%s", mesa.guest + strlen(mesa.folder));
    const char *command =
        "TILEWRIGHT_DRIVERS=fake tilewright report s.pack --registers apple-m1 --format csv";
    test_result result = test_run(
        "mkdir -p %s && ln -s \"$TILEWRIGHT_DRIVERS/mesa\" fake && cc fake.c -o %s/compiler && %s",
        guest, guest, command);
    assert_int_equal(result.status, 1);
    assert_contains(result.errors, "(with WAY=1): its driver crashed (Aborted): out of luck");
    assert_contains(result.output, "(defaults),compute,7,");
    assert_contains(result.output, "WAY=2,compute,7,");
    assert_null(strstr(result.output, "WAY=1"));

    result = test_run("rm %s/compiler && %s", guest, command);
    assert_int_equal(result.status, 1);
    assert_contains(result.errors, "[driver-failed]");
    assert_string_equal(result.output, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_gpu_is_the_model_that_it_is_named_for),
        cmocka_unit_test(a_child_gets_its_input_and_only_its_own_variables),
        cmocka_unit_test(a_crash_and_a_hang_are_told),
        cmocka_unit_test(the_users_environment_changes_nothing),
        cmocka_unit_test(missing_and_stale_drivers_say_what_to_run),
        cmocka_unit_test(the_script_cures_stale_drivers_in_a_folder_with_spaces),
        cmocka_unit_test(a_crash_costs_only_its_own_pipeline),
    };
    return cmocka_run_group_tests(tests, compile_pack, NULL);
}
