// What linking and the optimiser make of each stage, and the stages that don't go together.
#include "tests/variants/fixture.h"

#include <string.h>

#define DATA TW_SOURCE_DIR "/tests/stages/data/"
#define MESH_EXTENSION "#extension GL_EXT_mesh_shader : require\n"
#define SCREEN "resources: {out: {import: present}, shape: {bytes: 32, import: keep}}\n"

static const tw_build *build_box(const char *stages) {
    return build_ok(
        tw_format(test_arena(),
                  SCREEN "shaders: {box: {%s}}\n"
                         "passes: [{name: box, shaders: box, storage_read: shape, color: out}]\n",
                  stages));
}

static void unread_varyings_go_from_every_stage(void **state) {
    (void)state;
    const tw_build *build =
        build_box("vertex: " DATA "corners.vert, tess_control: " DATA
                  "box.tesc, tess_evaluation: " DATA "box.tese, fragment: " DATA "box.frag");
    assert_lacks(disassemble(build, 0, 0, TW_VERTEX), "Tan");
    const char *control = disassemble(build, 0, 0, TW_TESS_CONTROL);
    assert_contains(control, "Location 1"); // which its invocations share
    assert_lacks(control, "Location 3");
    assert_lacks(disassemble(build, 0, 0, TW_TESS_EVALUATION), "Tan");
    build = build_box("vertex: " DATA "corners.vert, geometry: " DATA "box.geom, fragment: " DATA
                      "box.frag");
    assert_lacks(disassemble(build, 0, 0, TW_VERTEX), "Location");
    assert_lacks(disassemble(build, 0, 0, TW_GEOMETRY), "Tan");
    build = build_box("mesh: " DATA "box.mesh, fragment: " DATA "mesh.frag");
    assert_lacks(disassemble(build, 0, 0, TW_MESH), "Tan");
    assert_contains(disassemble(build, 0, 0, TW_MESH), "Location 1");
    assert_lacks(disassemble(build, 0, 0, TW_MESH), "ShadingRate");
}

static void a_shading_rate_that_is_written_stays(void **state) {
    (void)state;
    write_glsl("a.mesh", MESH_EXTENSION
               "#extension GL_EXT_fragment_shading_rate : require\n"
               "layout(points, max_vertices = 1, max_primitives = 1) out;\n"
               "void main() { gl_MeshPrimitivesEXT[0].gl_PrimitiveShadingRateEXT = 5; }");
    assert_contains(disassemble(build_ok("shaders: {a: {mesh: a.mesh}}"), 0, 0, TW_MESH),
                    "BuiltIn PrimitiveShadingRate");
}

static void varyings_without_locations_meet_by_name(void **state) {
    (void)state;
    write_glsl("a.mesh", MESH_EXTENSION
               "layout(triangles, max_vertices = 64, max_primitives = 9) out;\n"
               "out vec4 first[];\nout vec4 second[];\n"
               "void main() { SetMeshOutputsEXT(3, 1); first[0] = vec4(1); second[0] = vec4(2); }");
    write_glsl("a.frag", "in vec4 second;\nout vec4 color;\nvoid main() { color = second; }");
    const tw_build *build = build_ok("shaders: {a: {mesh: a.mesh, fragment: a.frag}}");
    assert_contains(disassemble(build, 0, 0, TW_MESH), "Location 1");
    assert_lacks(disassemble(build, 0, 0, TW_MESH), "Location 0");
    assert_contains(disassemble(build, 0, 0, TW_FRAGMENT), "Location 1");
}

static void ray_stages_are_optimised_and_see_the_ray_shorten(void **state) {
    (void)state;
    test_write("a.rint", "#version 460\n#extension GL_EXT_ray_tracing : require\n"
                         "void report() { reportIntersectionEXT(gl_RayTmaxEXT / 2, 0); }\n"
                         "void main() { report(); report(); }");
    const char *code =
        disassemble(build_ok("shaders: {a: {intersection: a.rint}}"), 0, 0, TW_INTERSECTION);
    assert_lacks(code, "OpFunctionCall");
    assert_contains(strstr(code, "OpReportIntersection"), "OpLoad");
}

// So many that a basic stage would be compiled one function at a time.
static void every_variant_of_a_task_stage_passes_its_payload(void **state) {
    (void)state;
    write_glsl(
        "a.task", MESH_EXTENSION
        "taskPayloadSharedEXT uint count;\n"
        "void fill() { count = A + B; }\nvoid main() { fill(); EmitMeshTasksEXT(7, 7, 7); }");
    write_glsl(
        "a.mesh", MESH_EXTENSION
        "layout(points, max_vertices = 64, max_primitives = 64) out;\n"
        "taskPayloadSharedEXT uint count;\nvoid main() { SetMeshOutputsEXT(count, count); }");
    const tw_build *build = build_ok("shaders: {a: {task: a.task, mesh: a.mesh, keywords: "
                                     "{A: [0, 1, 2, 3, 4, 5], B: [10, 20, 30, 40, 50, 60]}}}");
    const char *emit = strstr(disassemble(build, 0, 35, TW_TASK), "OpEmitMeshTasksEXT");
    uint32_t operands = 0;
    for (; *emit != '\n'; emit++)
        operands += *emit == '%';
    assert_int_equal(operands, 4);
}

static void a_task_stage_emits_what_an_unrolled_loop_counted(void **state) {
    (void)state;
    write_glsl("a.task",
               MESH_EXTENSION "uniform Lights { vec4 lights[4]; uint count; };\n"
                              "void main() {\n    uint lit = 0;\n"
                              "    for (uint i = 0; i < count; i++) lit += uint(lights[i].x);\n"
                              "    EmitMeshTasksEXT(lit, 1, 1);\n}");
    write_glsl("a.mesh", MESH_EXTENSION
               "layout(points, max_vertices = 1, max_primitives = 1) out;\nvoid main() {}");
    const char *code = disassemble(
        build_ok("shaders: {a: {task: a.task, mesh: a.mesh, unroll: [lights]}}"), 0, 0, TW_TASK);
    assert_lacks(code, "OpLoopMerge");
    assert_contains(code, "%uint_3");
    assert_lacks(code, "OpEmitMeshTasksEXT %uint");
}

static void stages_that_make_no_pipeline_are_refused(void **state) {
    (void)state;
    write_glsl("a.vert", "void main() {}");
    write_glsl("a.frag",
               "layout(location = 0) in vec2 v;\nout vec4 c;\nvoid main() { c = v.xyxy; }");
    write_glsl("a.tesc", "layout(vertices = 3) out;\nlayout(location = 0) patch out float p;\nvoid "
                         "main() { p = 1; }");
    write_glsl("rate.tese", "layout(triangles) in;\nlayout(location = 0) in float p[];\nvoid "
                            "main() { gl_Position = vec4(p[0]); }");
    write_glsl("lines.tese", "layout(isolines) in;\nvoid main() {}");
    write_glsl("a.geom",
               "layout(points) in;\nlayout(points, max_vertices = 1) out;\n"
               "layout(location = 0) out vec4 v;\nvoid main() { v = vec4(1); EmitVertex(); }");
    write_glsl("layer.geom", "layout(triangles) in;\nlayout(points, max_vertices = 1) out;\n"
                             "void main() { gl_Layer = 1; EmitVertex(); }");
    static const char *const cases[][4] = {
        {"vertex: a.vert, mesh: a.vert", "", "stage-conflict", "both 'vertex' and 'mesh'"},
        {"geometry: a.geom, task: a.vert", "", "stage-conflict", "both 'geometry' and 'task'"},
        {"vertex: a.vert, tess_control: a.tesc", "", "missing-stage", "a 'tess_evaluation' stage"},
        {"vertex: a.vert, tess_evaluation: a.tesc", "", "missing-stage", "a 'tess_control' stage"},
        {"task: a.vert", "", "missing-stage", "a 'mesh' stage"},
        {"mesh: a.vert", "color: out, draw: {shader: a}", "stage-conflict", "draws vertices"},
        {"mesh: a.vert, fragment: a.frag", "color: out, fullscreen: a", "stage-conflict",
         "draws vertices"},
        {"raygen: a.vert", "color: out, shaders: a", "missing-stage", "a 'vertex' stage"},
        {"raygen: a.vert", "compute: a, storage_write: out", "missing-stage", "a 'compute' stage"},
        {"vertex: a.vert", "color: out, sample: {resource: eyes, stages: miss}", "bad-use",
         "'stages'"},
        {"vertex: a.vert, tess_control: a.tesc, tess_evaluation: rate.tese", "", "varying-rate",
         "one for each patch"},
        {"geometry: a.geom, fragment: a.frag", "", "varying-type", "is vec4"},
        {"vertex: a.vert, geometry: a.geom", "color: out, draw: {shader: a}", "wrong-primitive",
         "takes points, and pass 'p' draws triangles"},
        {"vertex: a.vert, tess_control: a.tesc, tess_evaluation: lines.tese, geometry: a.geom", "",
         "wrong-primitive", "tessellation makes lines"},
        {"vertex: a.vert, geometry: layer.geom", "color: eyes, shaders: a", "layer-in-multiview",
         "gl_Layer"},
    };
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        const char *frame = tw_format(
            test_arena(),
            "resources: {out: {import: present}, eyes: {layers: 2, export: true}}\n"
            "passes: [{name: first, color: out}, {name: fill, color: eyes}, {name: p, %s}]",
            cases[i][1]);
        const char *text = tw_format(test_arena(), "shaders: {a: {%s}}\n%s", cases[i][0],
                                     *cases[i][1] ? frame : "");
        assert_contains(build_error(text, cases[i][2])->text, cases[i][3]);
    }
}

static void a_platform_says_which_stages_it_lacks(void **state) {
    (void)state;
    write_glsl("a.geom",
               "layout(points) in;\nlayout(points, max_vertices = 1) out;\nvoid main() {}");
    const char *own = test_write("own.yaml", "extends: mali-g76\nstages: [geometry, mesh]\n");
    const char *geometry = "shaders: {a: {geometry: a.geom}}";
    assert_non_null(build_with(own, (tw_build_options){0}, geometry).build);
    const char *const cases[][3] = {
        {"mali-g76", geometry, "with 'geometry' under 'stages'"},
        {"adreno-750", "shaders: {a: {miss: a.geom}}", "with 'ray_tracing' under 'stages'"},
        {own, "shaders: {a: {mesh: a.geom}}", "'vulkan: 1.2'"},
        {"android",
         SCREEN
         "passes: [{name: p, color: out, uniforms: {resource: shape, stages: tess_control}}]",
         "'tessellation'"},
    };
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        const built result = build_with(cases[i][0], (tw_build_options){0}, cases[i][1]);
        assert_contains(assert_reported(result.diagnostics, "platform-stage")->hint, cases[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unread_varyings_go_from_every_stage),
        cmocka_unit_test(a_shading_rate_that_is_written_stays),
        cmocka_unit_test(varyings_without_locations_meet_by_name),
        cmocka_unit_test(ray_stages_are_optimised_and_see_the_ray_shorten),
        cmocka_unit_test(every_variant_of_a_task_stage_passes_its_payload),
        cmocka_unit_test(a_task_stage_emits_what_an_unrolled_loop_counted),
        cmocka_unit_test(stages_that_make_no_pipeline_are_refused),
        cmocka_unit_test(a_platform_says_which_stages_it_lacks),
    };
    return cmocka_run_group_tests(tests, NULL, free_last_build);
}
