// `report --registers` on Adreno, Mali and Apple.
#include "support/paths.h"
#include "tests/tools/registers/fixture.h"
#include "tools/drivers/mesa.h"

#include <stdlib.h>
#include <string.h>

static json_t *report_on(const char *pack, const char *gpu) {
    return report("", tw_format(test_arena(), "%s --registers %s", pack, gpu));
}

static void each_gpu_counts_in_its_own_units(void **state) {
    (void)state;
    static const struct {
        const char *gpu, *occupancy;
        int bits, register_count; // of a register; that one thread can have
    } gpus[] = {{"adreno-618", "waves", 128, 48}, {"adreno-640", "waves", 128, 48},
                {"adreno-750", "waves", 128, 48}, {"adreno-830", "waves", 128, 48},
                {"mali-g76", "threads", 32, 64},  {"mali-g610", "threads", 32, 64},
                {"apple-m1", "threads", 16, 256}};
    for (size_t i = 0; i < TW_COUNT(gpus); i++) {
        json_t *json = report_on("lit.pack", gpus[i].gpu);
        json_int_t light = figure(json, 0, "registers"), heavy = figure(json, 2, "registers");
        assert_in_range(light * gpus[i].bits / 32, 4, HELD - 1);
        assert_int_equal(figure(json, 0, "spills"), 0);
        // The values that are held, and a few more, fit in its registers or else spill.
        bool fits = gpus[i].register_count * gpus[i].bits / 32 > HELD;
        assert_int_equal(figure(json, 2, "spills") == 0, fits);
        assert_in_range(heavy, fits ? HELD * 32 / gpus[i].bits : HELD - 8, gpus[i].register_count);
        assert_true(figure(json, 2, gpus[i].occupancy) < figure(json, 0, gpus[i].occupancy));
        assert_true(figure(json, 2, "instructions") > 4 * HELD);
        assert_int_equal(number_at(json, "shaders.lit.keywords.WAY.registers.2.added_registers"),
                         heavy - light);
        assert_int_equal(
            number_at(json, tw_format(test_arena(), "registers.%s", gpus[i].occupancy)),
            figure(json, 2, gpus[i].occupancy));
        assert_null(json_object_get(json_object_get(json, "registers"), "vgprs"));
        json_decref(json);
    }
}

// What the driver logs of its shaders while the runtime draws the frame.
static const char *log_of_frame(const char *gpu, const char *pack) {
    setenv("TILEWRIGHT_DRIVERS", tw_path_beside(test_arena(), TW_COMMAND, "drivers"), false);
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    tw_mesa mesa;
    tw_find_mesa(test_arena(), &diagnostics, (tw_location){0}, tw_find_mesa_gpu(gpu), &mesa);
    assert_no_errors(&diagnostics);
    const char *arguments[] = {
        TW_COMMAND, "run", test_path(pack), "-o", test_path("none.png"), "--extent", "64x64", NULL};
    const char *variables[] = {"IR3_SHADER_DEBUG=fs", "MESA_LOG_LEVEL=debug",
                               "AGX_MESA_DEBUG=shaderdb", NULL};
    tw_child_result result = tw_run_on_mesa(test_arena(), &mesa, &(tw_child){arguments, variables});
    assert_int_equal(result.status, 0);
    return tw_format(test_arena(), "%s%s", result.output, result.errors);
}

static void figures_are_those_of_the_runtimes_own_pipelines(void **state) {
    (void)state;
    test_write("paint.frag",
               "#version 450\nlayout(location = 0) in vec2 uv;\n"
               "layout(location = 0) out vec4 one;\nlayout(location = 1) out vec4 two;\n"
               "void main() { one = sin(uv.xyxy * vec4(1, 2, 3, 4)); two = tan(one); }\n");
    test_write("mix.frag", "#version 450\n#include <tw/pass.glsl>\n"
                           "layout(location = 0) out vec4 color;\n"
                           "void main() {\n"
                           "    vec4 a = TW_READ(one), b = TW_READ(two);\n"
                           "    color = a;\n"
                           "    for (int i = 0; i < int(a.x * 9.0); i++) {\n"
                           "        color += sin(color * b); b += color * a; }\n"
                           "}\n");
    test_write("frame.yaml",
               "tilewright: 1\nresources: {out: {import: present}, one: {}, two: {}}\npasses:\n"
               "  - {name: paint, color: [one, two], fullscreen: paint.frag}\n"
               "  - {name: mix, read: [one, two], color: [out], fullscreen: mix.frag}\n");
    test_run_ok("tilewright compile frame.yaml -p android -o frame.pack --schedule declared");
    static const char *const gpus[] = {"adreno-640", "adreno-750", "apple-m1"};
    static const char *const shaders[] = {"paint.frag", "mix.frag"};
    for (size_t i = 0; i < TW_COUNT(gpus); i++) {
        const char *log = log_of_frame(gpus[i], "frame.pack");
        json_t *json = report_on("frame.pack", gpus[i]);
        for (size_t j = 0; j < TW_COUNT(shaders); j++) {
            json_t *shader = json_object_get(json_object_get(json, "shaders"), shaders[j]);
            bool is_apple = strstr(gpus[i], "apple");
            assert_contains(log, tw_format(test_arena(), ": %lld %s,",
                                           number_at(shader, "registers.instructions"),
                                           is_apple ? "instrs" : "instr"));
            assert_contains(log, tw_format(test_arena(), ", %lld %s,",
                                           number_at(shader, "registers.registers"),
                                           is_apple ? "gprs" : "full"));
        }
        json_decref(json);
    }
}

// The copy for binning on Adreno, and the first part on Mali, have only the position's code.
static void a_vertex_stage_counts_the_code_of_its_varyings(void **state) {
    (void)state;
    test_write("heavy.vert",
               "#version 450\nlayout(location = 0) in vec4 given;\n"
               "layout(location = 0) out vec4 position;\n"
               "#define F(v) sin(sin(sin(sin(v))))\n"
               "void main() { gl_Position = given; position = F(F(F(F(given)))); }\n");
    test_write("pair.yaml", "tilewright: 1\nshaders:\n"
                            "  lit: {vertex: heavy.vert, fragment: lit.frag, defines: {WAY: 0}}\n");
    test_run_ok("tilewright compile pair.yaml -p desktop -o pair.pack");
    static const char *const gpus[] = {"adreno-750", "mali-g610"};
    for (size_t i = 0; i < TW_COUNT(gpus); i++) {
        json_t *json = report_on("pair.pack", gpus[i]);
        assert_true(number_at(json, "shaders.lit.variant_list.0.registers.vertex.instructions") >
                    4 * 16);
        json_decref(json);
    }
}

// With one view or one sample in the trial's render pass, all the sines would be dead code.
static void views_and_samples_are_not_folded_away(void **state) {
    (void)state;
    test_write("index.frag", "#version 450\n#extension GL_EXT_multiview : require\n"
                             "layout(location = 0) out vec4 color;\n"
                             "#define F(v) sin(sin(sin(sin(v))))\n"
                             "void main() { color = F(F(F(F(gl_FragCoord * INDEX)))); }\n");
    test_write("index.yaml", "tilewright: 1\nshaders:\n"
                             "  view: {fragment: index.frag, defines: {INDEX: gl_ViewIndex}}\n"
                             "  each: {fragment: index.frag, defines: {INDEX: gl_SampleID}}\n");
    test_run_ok("tilewright compile index.yaml -p desktop -o index.pack");
    static const char *const gpus[] = {"navi21", "adreno-750", "mali-g610", "apple-m1"};
    for (size_t i = 0; i < TW_COUNT(gpus); i++) {
        json_t *json = report_on("index.pack", gpus[i]);
        assert_true(number_at(json, "shaders.view.registers.instructions") > 4 * 16);
        assert_true(number_at(json, "shaders.each.registers.instructions") > 4 * 16);
        json_decref(json);
    }
}

static void what_a_gpu_lacks_is_an_error(void **state) {
    (void)state;
    test_write("vote.frag", "#version 450\n#extension GL_KHR_shader_subgroup_arithmetic : require\n"
                            "layout(location = 0) out vec4 color;\n"
                            "void main() { color = subgroupAdd(gl_FragCoord); }\n");
    test_write("vote.yaml", "tilewright: 1\nshaders: {vote: {fragment: vote.frag}}\n");
    test_run_ok("tilewright compile vote.yaml -p desktop -o vote.pack");
    test_run_ok("tilewright report vote.pack --registers adreno-750");
    test_result result = test_run("tilewright report vote.pack --registers adreno-618");
    assert_int_equal(result.status, 1);
    assert_contains(result.errors, "it lacks subgroup operations in that stage [cannot-measure]");
}

static void every_format_has_the_figures(void **state) {
    (void)state;
    json_t *json = report_on("lit.pack", "adreno-640");
    const char *command = "tilewright report lit.pack --registers adreno-640 --format";
    const char *csv = test_run_ok("%s csv", command).output;
    assert_contains(csv, "stage,registers,spills,waves,threads,instructions\n");
    assert_contains(csv, tw_format(test_arena(), "WAY=2,fragment,%lld,0,%lld,,%lld\n",
                                   figure(json, 2, "registers"), figure(json, 2, "waves"),
                                   figure(json, 2, "instructions")));
    json_decref(json);
    for (int is_page = 0; is_page < 2; is_page++) {
        const char *text = test_run_ok("%s %s", command, is_page ? "html" : "text").output;
        assert_contains(text, "Registers on adreno-640");
        assert_contains(text, "not the vendor's driver");
        assert_null(strstr(text, "VGPRs"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_gpu_counts_in_its_own_units),
        cmocka_unit_test(figures_are_those_of_the_runtimes_own_pipelines),
        cmocka_unit_test(a_vertex_stage_counts_the_code_of_its_varyings),
        cmocka_unit_test(views_and_samples_are_not_folded_away),
        cmocka_unit_test(what_a_gpu_lacks_is_an_error),
        cmocka_unit_test(every_format_has_the_figures),
    };
    return cmocka_run_group_tests(tests, compile_pack, NULL);
}
