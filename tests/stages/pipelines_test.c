// What the runtime asks of a device and of a pipeline's description, on the fake driver.
#include "tests/runtime/dry_run.h"

#include <string.h>

static void open_frame(const char *name) {
    const char *arguments =
        tw_format(test_arena(), "$SOURCE/tests/stages/data/%s.yaml -p desktop", name);
    assert_ok(try_open_pack(compile_pack(arguments), &dry.pack));
    dry.desc = fake_graph_desc(dry.pack);
}

static bool needs(const char *name) {
    const tw_feature_requirement *feature;
    for (uint32_t i = 0; (feature = tw_pack_feature(dry.pack, i)); i++)
        if (!strcmp(feature->name, name))
            return true;
    return false;
}

static void patches_go_with_tessellation_alone(void **state) {
    (void)state;
    open_frame("boxes");
    assert_true(needs("tessellationShader") && needs("geometryShader") && needs("taskShader") &&
                needs("meshShader") && !needs("multiviewMeshShader") &&
                !needs("rayTracingPipeline"));
    fake.properties.limits.maxTessellationPatchSize = 32;
    assert_ok(dry_create());
    // A pipeline is compiled for every setting, with tessellation and without.
    static const struct {
        VkPrimitiveTopology topology;
        uint32_t points;
        tw_result result;
        const char *text;
    } cases[] = {
        {VK_PRIMITIVE_TOPOLOGY_PATCH_LIST, 4, TW_RESULT_INVALID_ARGUMENT, "no tessellation stages"},
        {VK_PRIMITIVE_TOPOLOGY_POINT_LIST, 4, TW_RESULT_INVALID_ARGUMENT, "but a patch list"},
        {VK_PRIMITIVE_TOPOLOGY_MAX_ENUM, 0, TW_RESULT_INVALID_ARGUMENT, "no control points"},
        {VK_PRIMITIVE_TOPOLOGY_MAX_ENUM, 33, TW_RESULT_OVER_DEVICE_LIMIT,
         "maxTessellationPatchSize"},
        {VK_PRIMITIVE_TOPOLOGY_MAX_ENUM, 32},
    };
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        const VkPipelineInputAssemblyStateCreateInfo assembly = {.topology = cases[i].topology};
        const VkPipelineTessellationStateCreateInfo patches = {.patchControlPoints =
                                                                   cases[i].points};
        const tw_pipeline_desc desc = {
            sizeof desc, tw_id("box"), tw_id("box"),
            .input_assembly =
                assembly.topology == VK_PRIMITIVE_TOPOLOGY_MAX_ENUM ? NULL : &assembly,
            .tessellation = &patches};
        tw_pipeline_id id;
        const tw_result result = tw_graph_add_pipeline(dry.graph, &desc, &id);
        if (cases[i].result)
            assert_fails(result, cases[i].result, cases[i].text);
        else
            assert_ok(result);
    }
}

static void a_device_refuses_only_the_settings_that_it_cannot_run(void **state) {
    (void)state;
    open_frame("boxes");
    fake.properties.limits.maxGeometryOutputVertices = 3;
    dry.desc.options = "kind=both";
    assert_ok(dry_create());
    assert_fails(tw_graph_set_options(dry.graph, "kind=geometry"), TW_RESULT_OVER_DEVICE_LIMIT,
                 "maxGeometryOutputVertices");
    assert_fails(tw_graph_set_options(dry.graph, "kind=mesh"), TW_RESULT_MISSING_EXTENSION,
                 "VK_EXT_mesh_shader");
}

static void ray_pipelines_are_left_to_the_application(void **state) {
    (void)state;
    open_frame("rays");
    static const char *const extensions[] = {"VK_KHR_ray_tracing_pipeline", "VK_KHR_ray_query",
                                             "VK_KHR_acceleration_structure",
                                             "VK_KHR_deferred_host_operations"};
    memcpy(fake.extensions, extensions, sizeof extensions);
    assert_true(needs("rayTracingPipeline"));
    assert_ok(dry_create());
    const tw_pipeline_desc desc = {sizeof desc, tw_id("rays"), tw_id("rays")};
    tw_pipeline_id id;
    assert_fails(tw_graph_add_pipeline(dry.graph, &desc, &id), TW_RESULT_INVALID_ARGUMENT,
                 "tw_graph_load_code");
    tw_shader_code code = {sizeof code, VK_SHADER_STAGE_MISS_BIT_KHR};
    assert_ok(tw_graph_load_code(dry.graph, &desc, &code));
    tw_graph_free_code(dry.graph, &code);
    char usage[256];
    const size_t size = tw_graph_write_usage(dry.graph, usage, sizeof usage);
    assert_contains(usage, "rays rays");
    assert_ok(tw_graph_warm_up(dry.graph, usage, size));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRY_TEST(patches_go_with_tessellation_alone),
        DRY_TEST(a_device_refuses_only_the_settings_that_it_cannot_run),
        DRY_TEST(ray_pipelines_are_left_to_the_application),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
