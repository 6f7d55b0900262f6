// A pack names all that its shaders need, and a device with just that is valid for them, whatever
// structs the application has in its chain. The validation layer is the judge.
#include "tests/testing.h"
#include "tools/gpu/gpu.h"

#include <string.h>
#include <tilewright/tilewright.h>

#define TYPE(name) VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##name##_FEATURES
#define USE(extension) "#extension GL_" extension " : require\n"
#define TYPES USE("EXT_shader_explicit_arithmetic_types")
// Naming this extension makes the compiler write SPIR-V 1.5, where the platform has Vulkan 1.2.
#define SPIRV_1_5 "#extension GL_EXT_shared_memory_block : enable\n"

typedef struct subject {
    const char *needs; // features that the pack must name
    const char *shuns; // one that it must not
    const char *declarations, *body;
    const char *only; // the one platform, where its SPIR-V version matters
    bool beyond_lavapipe;
} subject;

// Compute shaders. Each has `b`, a buffer of floats `f` and of words `u`.
static const subject subjects[] = {
    {"shaderBufferFloat32AtomicAdd", "shaderSharedFloat32AtomicAdd", USE("EXT_shader_atomic_float"),
     "atomicAdd(b.f[0], 1.0);"},
    {"shaderSharedFloat32AtomicAdd shaderBufferFloat32Atomics", "shaderBufferFloat32AtomicAdd",
     USE("EXT_shader_atomic_float") "shared float s;",
     "atomicExchange(b.f[0], atomicAdd(s, 1.0));"},
    {"shaderImageFloat32AtomicAdd", "shaderBufferFloat32AtomicAdd",
     USE("EXT_shader_atomic_float") "layout(binding = 1, r32f) uniform image2D i;",
     "imageAtomicAdd(i, ivec2(0), 1.0);"},
    {"shaderBufferFloat32AtomicMinMax", NULL, USE("EXT_shader_atomic_float2"),
     "atomicMax(b.f[0], 1.0);"},
    {"shaderSharedInt64Atomics", "shaderBufferInt64Atomics",
     TYPES USE("EXT_shader_atomic_int64") "shared uint64_t s;",
     "b.u[0] = uint(atomicAdd(s, 1ul));"},
    {"shaderSubgroupClock", "shaderDeviceClock", USE("ARB_shader_clock"),
     "b.u[0] = clock2x32ARB().x;"},
    {"shaderDeviceClock", "shaderSubgroupClock", USE("EXT_shader_realtime_clock"),
     "b.u[0] = clockRealtime2x32EXT().x;"},
    {"shaderSubgroupExtendedTypes shaderFloat16", NULL,
     TYPES USE("KHR_shader_subgroup_arithmetic") USE("EXT_shader_subgroup_extended_types_float16"),
     "b.f[0] = float(subgroupAdd(float16_t(b.f[1])));"},
    {"subgroupBroadcastDynamicId shaderInt8", NULL,
     SPIRV_1_5 TYPES USE("KHR_shader_subgroup_ballot"),
     "b.u[0] = subgroupBroadcast(uint(uint8_t(b.u[1]) * uint8_t(3)), b.u[2]);", "desktop"},
    {"vulkanMemoryModel vulkanMemoryModelDeviceScope", NULL,
     "#pragma use_vulkan_memory_model\n" USE("KHR_memory_scope_semantics"),
     "atomicAdd(b.u[0], 1, gl_ScopeDevice, 0, 0);"},
    {"scalarBlockLayout", NULL,
     USE("EXT_scalar_block_layout") "layout(binding = 1, scalar) buffer P { vec3 v[4]; } p;",
     "b.f[0] = p.v[1].x;"},
    {"scalarBlockLayout bufferDeviceAddress", NULL,
     USE("EXT_scalar_block_layout")
         USE("EXT_buffer_reference") "layout(buffer_reference, scalar) buffer R { vec3 v[]; };"
                                     "layout(push_constant) uniform P { R r; } p;",
     "b.f[0] = p.r.v[1].x;"},
    {"uniformBufferStandardLayout", "scalarBlockLayout",
     USE("EXT_scalar_block_layout") "layout(binding = 1, std430) uniform P { float v[4]; } p;",
     "b.f[0] = p.v[1];"},
    {"shaderZeroInitializeWorkgroupMemory", NULL, USE("EXT_null_initializer") "shared uint s = {};",
     "b.u[0] = atomicAdd(s, 1);"},
    {"shaderUniformBufferArrayDynamicIndexing", "shaderStorageBufferArrayDynamicIndexing",
     "layout(binding = 1) uniform P { vec4 v; } p[2];", "b.f[b.u[1]] = p[b.u[0]].v.x;"},
    {"shaderSampledImageArrayDynamicIndexing", "shaderStorageImageArrayDynamicIndexing",
     "layout(binding = 1) uniform sampler2D t[2]; layout(binding = 2, r32f) uniform image2D i[2];",
     "imageStore(i[1], ivec2(0), textureLod(t[b.u[0]], vec2(0), 0));"},
    {"workgroupMemoryExplicitLayout", "workgroupMemoryExplicitLayoutScalarBlockLayout",
     USE("EXT_shared_memory_block") "shared S { float x[8]; } s;",
     "s.x[gl_LocalInvocationIndex] = 1; barrier(); b.f[0] = s.x[3];", "desktop", true},
    {"computeDerivativeGroupLinear", NULL,
     USE("NV_compute_shader_derivatives") "layout(local_size_x = 8, derivative_group_linearNV) in;",
     "b.f[0] = dFdx(b.f[gl_LocalInvocationIndex]);", NULL, true},
};

static tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
static tw_gpu gpu;

static void on_message(void *user, tw_result result, const char *text) {
    (void)user;
    tw_report(&diagnostics, (tw_location){0}, TW_ERROR, tw_result_name(result), "%s", text);
}

static tw_pack *compile(const char *description, const char *platform) {
    test_write("frame.yaml", tw_format(test_arena(), "tilewright: 1\n%s\n", description));
    test_run_ok("tilewright compile frame.yaml -p %s -o frame.pack", platform);
    tw_pack_desc desc = {sizeof desc, .on_message = on_message};
    desc.data = test_read(test_path("frame.pack"), &desc.size);
    tw_pack *pack = NULL;
    assert_int_equal(tw_pack_open(&desc, &pack), TW_RESULT_OK);
    return pack;
}

static tw_pack *compile_subject(const subject *it, const char *platform) {
    test_write("s.comp", tw_format(test_arena(),
                                   "#version 450\n%s\nlayout(local_size_x = 8) in;\n"
                                   "layout(binding = 0) buffer B { float f[8]; uint u[8]; } b;\n"
                                   "void main() { %s }\n",
                                   it->declarations, it->body));
    return compile("shaders: {s: {compute: s.comp}}", platform);
}

static bool names(const tw_pack *pack, const char *name, size_t length) {
    const tw_feature_requirement *feature;
    for (uint32_t i = 0; (feature = tw_pack_feature(pack, i)); i++)
        if (strlen(feature->name) == length && !strncmp(feature->name, name, length))
            return true;
    return false;
}

// What an engine may have in its chain already.
typedef enum chain { NO_STRUCTS, CORE_STRUCTS, OWN_STRUCTS, CHAIN_COUNT } chain;

// Creates a device for the packs, and on it the pipeline of each one's shader `s`.
static void make_pipelines(tw_pack *const *packs, uint32_t count, chain kind, uint32_t version) {
    VkPhysicalDeviceVulkan13Features core_13 = {TYPE(VULKAN_1_3)};
    VkPhysicalDeviceVulkan12Features core_12 = {TYPE(VULKAN_1_2), &core_13};
    VkPhysicalDeviceTimelineSemaphoreFeatures timeline = {TYPE(TIMELINE_SEMAPHORE), NULL, VK_TRUE};
    VkPhysicalDeviceShaderClockFeaturesKHR clock = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CLOCK_FEATURES_KHR, &timeline};
    const char *own[] = {"VK_KHR_swapchain", "VK_KHR_shader_clock", "VK_KHR_timeline_semaphore",
                         "VK_KHR_draw_indirect_count"};
    const void *chains[] = {NULL, &core_12, &clock};
    VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               chains[kind],
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = gpu.device_info.pQueueCreateInfos,
                               .enabledExtensionCount = kind == OWN_STRUCTS ? TW_COUNT(own) : 1,
                               .ppEnabledExtensionNames = own};
    tw_adapter_desc adapter = {sizeof adapter, vkGetInstanceProcAddr, gpu.instance,
                               gpu.physical_device, version};
    for (uint32_t i = 0; i < count; i++)
        tw_pack_prepare_device(packs[i], &adapter, &info,
                               TW_NEW(test_arena(), tw_device_additions, 1));
    assert_no_errors(&diagnostics);
    VkDevice device;
    assert_int_equal(vkCreateDevice(gpu.physical_device, &info, NULL, &device), VK_SUCCESS);
    if (kind == OWN_STRUCTS) { // the engine's own feature is still on
        VkSemaphoreTypeCreateInfo type = {VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO, NULL,
                                          VK_SEMAPHORE_TYPE_TIMELINE};
        VkSemaphoreCreateInfo counted = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type};
        VkSemaphore semaphore = VK_NULL_HANDLE;
        vkCreateSemaphore(device, &counted, NULL, &semaphore);
        vkDestroySemaphore(device, semaphore, NULL);
    }
    for (uint32_t i = 0; i < count; i++) {
        tw_output_desc output = {sizeof output, {8, 8}};
        tw_graph_desc desc = {
            sizeof desc, packs[i], vkGetInstanceProcAddr, gpu.instance,     gpu.physical_device,
            device,      version,  .device_info = &info,  .output = &output};
        tw_pipeline_desc pipeline = {sizeof pipeline, .shader = tw_id("s"),
                                     .pass = tw_pack_find(packs[i], TW_ID_PASS, "p")};
        tw_graph *graph = NULL;
        tw_pipeline_id id;
        if (tw_graph_create(&desc, &graph) == TW_RESULT_OK)
            tw_graph_add_pipeline(graph, &pipeline, &id);
        tw_graph_destroy(graph);
    }
    vkDestroyDevice(device, NULL);
    assert_no_errors(&diagnostics);
}

// A phone's pack runs on Vulkan 1.1, with extensions, and on later versions without them.
static void try_chains(tw_pack *pack) {
    for (chain kind = 0; kind < CHAIN_COUNT; kind++)
        make_pipelines(&pack, 1, kind, gpu.api_version);
    if (tw_pack_requirements(pack)->api_version == VK_API_VERSION_1_1)
        make_pipelines(&pack, 1, NO_STRUCTS, VK_API_VERSION_1_1);
}

static void what_a_shader_does_is_named_and_switched_on(void **state) {
    (void)state;
    for (const subject *it = subjects; it < subjects + TW_COUNT(subjects); it++) {
        tw_pack *pack = compile_subject(it, it->only ? it->only : "android");
        for (const char *name = it->needs; *name; name += strspn(name, " ")) {
            size_t length = strcspn(name, " ");
            if (!names(pack, name, length))
                fail_msg("the pack does not name %.*s", (int)length, name);
            name += length;
        }
        if (it->shuns && names(pack, it->shuns, strlen(it->shuns)))
            fail_msg("the pack for %s names %s", it->needs, it->shuns);
        if (!it->beyond_lavapipe)
            try_chains(pack);
        tw_pack_close(pack);
    }
}

static void a_second_pack_adds_to_the_first_ones_structs(void **state) {
    (void)state;
    tw_pack *packs[TW_COUNT(subjects)];
    uint32_t count = 0;
    for (const subject *it = subjects; it < subjects + TW_COUNT(subjects); it++)
        if (!it->beyond_lavapipe)
            packs[count++] = compile_subject(it, "desktop");
    make_pipelines(packs, count, NO_STRUCTS, gpu.api_version);
    while (count)
        tw_pack_close(packs[--count]);
}

// It is an extension in SPIR-V 1.3, and in 1.5 a feature that only Vulkan 1.2's struct has.
static void a_vertex_stage_may_choose_its_layer(void **state) {
    (void)state;
    test_write("s.frag", "#version 450\nlayout(location = 0) out vec4 c;\n"
                         "void main() { c = vec4(1); }\n");
    const char *platforms[] = {"android", "desktop", "desktop"};
    for (size_t i = 0; i < TW_COUNT(platforms); i++) {
        const char *code = "void main() { gl_Position = vec4(0); gl_Layer = 0; }";
        test_write("s.vert",
                   tw_format(test_arena(), "#version 450\n%s%s%s\n", i == 2 ? SPIRV_1_5 : "",
                             USE("ARB_shader_viewport_layer_array"), code));
        tw_pack *pack = compile("resources: {b: {import: present}}\n"
                                "shaders: {s: {vertex: s.vert, fragment: s.frag}}\n"
                                "passes: [{name: p, color: [b], shaders: [s]}]",
                                platforms[i]);
        assert_int_equal(names(pack, "shaderOutputLayer", strlen("shaderOutputLayer")), i == 2);
        try_chains(pack);
        tw_pack_close(pack);
    }
}

static void a_feature_that_is_off_is_named(void **state) {
    (void)state;
    tw_pack *pack = compile_subject(&subjects[0], "android");
    const char *extension = "VK_EXT_shader_atomic_float";
    VkDeviceCreateInfo info = {.enabledExtensionCount = 1, .ppEnabledExtensionNames = &extension};
    tw_graph_desc desc = {
        sizeof desc,         pack,       vkGetInstanceProcAddr, gpu.instance,
        gpu.physical_device, gpu.device, gpu.api_version,       .device_info = &info};
    tw_graph *graph = NULL;
    assert_int_equal(tw_graph_create(&desc, &graph), TW_RESULT_MISSING_FEATURE);
    assert_contains(assert_reported(&diagnostics, "missing-feature")->text,
                    "created without shaderBufferFloat32AtomicAdd");
    tw_diagnostics_free(&diagnostics);
    diagnostics = (tw_diagnostics)TW_DIAGNOSTICS_INIT;
    tw_pack_close(pack);
}

static void a_capability_that_cannot_be_checked_is_refused(void **state) {
    (void)state;
    test_write("r.comp",
               "#version 450\n" USE("EXT_spirv_intrinsics") "spirv_execution_mode(extensions = "
                                                            "[\"SPV_KHR_float_controls\"], "
                                                            "capabilities = [4464], 4459, 32);\n"
                                                            "layout(binding = 0) buffer B { float "
                                                            "f; };\nvoid main() { f *= 2; }\n");
    test_write("r.yaml", "tilewright: 1\nshaders: {r: {compute: r.comp}}\n");
    test_result result = test_run("tilewright compile r.yaml -p android -o r.pack");
    assert_int_equal(result.status, 1);
    assert_contains(result.errors, "r.yaml:2:24: error: shader 'r' uses SPV_KHR_float_controls");
    assert_contains(result.errors, "[unsupported-spirv]");
}

static int open_gpu(void **state) {
    (void)state;
    return !tw_gpu_open(&gpu, &(tw_gpu_options){.validate = true}, &diagnostics);
}

static int close_gpu(void **state) {
    (void)state;
    bool quiet = tw_gpu_close(&gpu);
    tw_diagnostics_print(&diagnostics, stderr);
    tw_diagnostics_free(&diagnostics);
    return !quiet;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_a_shader_does_is_named_and_switched_on),
        cmocka_unit_test(a_second_pack_adds_to_the_first_ones_structs),
        cmocka_unit_test(a_vertex_stage_may_choose_its_layer),
        cmocka_unit_test(a_feature_that_is_off_is_named),
        cmocka_unit_test(a_capability_that_cannot_be_checked_is_refused),
    };
    return cmocka_run_group_tests(tests, open_gpu, close_gpu);
}
