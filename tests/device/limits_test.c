// What is past a limit is refused by the compiler for a platform, and by the runtime for a device.
#include "tests/device/modest.h"
#include "tests/testing.h"

#include <string.h>

#define SCREEN "resources: {back: {import: present}, a: {size: [8, 8]}}\n"
#define DRAWN(keywords)                                                                   \
    SCREEN "shaders: {m: {vertex: m.vert, fragment: m.frag, keywords: {" keywords "}}}\n" \
           "passes: [{name: fill, color: [a]}, "                                          \
           "{name: main, sample: [a], color: [back], shaders: [m]}]"
#define COMPUTED(keywords)                                        \
    "resources: {v: {bytes: 64, export: true}}\n"                 \
    "shaders: {m: {compute: m.comp, keywords: {" keywords "}}}\n" \
    "passes: [{name: main, kind: compute, shaders: [m], storage_write: [v]}]"
#define VERTEX "void main() { gl_Position = vec4(0); }"
#define OUTPUT "layout(location = 0) out vec4 c;\n"
#define SINK "layout(binding = 9) buffer Sink { vec4 c; };\n"

// With N defined as `most` it just fits on `android`, and with one more it doesn't.
typedef struct subject {
    const char *key, *limit; // in a profile, and in Vulkan
    uint32_t most;
    const char *description, *code, *vertex;
} subject;

static const subject subjects[] = {
    // No variant uses more than ten, but one layout serves both. The pass has one more.
    {"sampled_images", "maxPerStageDescriptorSampledImages", 5, DRAWN("KIND: [TERRAIN, SKIN]"),
     OUTPUT "#include <tw/pass.glsl>\n#if KIND_TERRAIN\n"
            "layout(set = 1, binding = 0) uniform sampler2D t[10];\n#else\n"
            "layout(set = 1, binding = 1) uniform sampler2D t[N];\n#endif\n"
            "void main() { c = texture(t[4], vec2(0)) + texture(TW_TEXTURE(a), vec2(0)); }"},
    {"samplers", "maxPerStageDescriptorSamplers", 15, DRAWN(""),
     OUTPUT
     "#include <tw/pass.glsl>\nlayout(binding = 0) uniform sampler s[N];\n"
     "layout(binding = 1) uniform texture2D t;\n"
     "void main() { c = texture(sampler2D(t, s[1]), vec2(0)) + texture(TW_TEXTURE(a), vec2(0)); }"},
    {"varyings", "maxVertexOutputComponents", 15, DRAWN(""),
     OUTPUT "layout(location = N) in vec4 v;\nvoid main() { c = v; }",
     "layout(location = N) out vec4 v;\nvoid main() { gl_Position = v = vec4(gl_VertexIndex); }"},
    {"vertex_inputs", "maxVertexInputAttributes", 15, DRAWN(""),
     OUTPUT "void main() { c = vec4(1); }",
     "layout(location = N) in vec4 v;\nvoid main() { gl_Position = v; }"},
    {"storage_images", "maxPerStageDescriptorStorageImages", 4, COMPUTED(""),
     "layout(binding = 0, rgba8) uniform image2D i[N];\n"
     "void main() { imageStore(i[0], ivec2(0), vec4(1)); }"},
    {"uniform_buffers", "maxPerStageDescriptorUniformBuffers", 12, COMPUTED(""),
     SINK "layout(binding = 0) uniform U { vec4 v; } u[N];\nvoid main() { c = u[0].v; }"},
    {"uniform_bytes", "maxUniformBufferRange", 1024, COMPUTED(""),
     SINK "layout(binding = 0) uniform U { vec4 v[N]; };\nvoid main() { c = v[int(c.x)]; }"},
    {"push_constant_bytes", "maxPushConstantsSize", 8, COMPUTED(""),
     SINK "layout(push_constant) uniform U { vec4 v[N]; };\nvoid main() { c = v[int(c.x)]; }"},
    {"group_invocations", "maxComputeWorkGroupInvocations", 8, COMPUTED(""),
     "layout(local_size_x = 16, local_size_y = N) in;\nvoid main() {}"},
    {"group_invocations", "maxComputeWorkGroupInvocations", 2,
     COMPUTED("WIDTH: {values: [8, 64], specialization: true}"),
     "layout(local_size_x_id = 0, local_size_y = N) in;\n"
     "layout(constant_id = 0) const int WIDTH = 8;\n" SINK "void main() { c.x = WIDTH; }"},
    {"shared_bytes", "maxComputeSharedMemorySize", 1024, COMPUTED(""),
     SINK "shared vec4 s[N];\nvoid main() { s[int(c.y)] = c; barrier(); c = s[int(c.x)]; }"},
};

static test_result compile(const subject *it, uint32_t number, const char *platform) {
    tw_arena *arena = test_arena();
    const char *head = tw_format(arena, "#version 450\n#define N %u\n", number);
    test_write("frame.yaml", tw_format(arena, "tilewright: 1\n%s\n", it->description));
    test_write("m.vert", tw_format(arena, "%s%s\n", head, it->vertex ? it->vertex : VERTEX));
    test_write(strstr(it->description, "m.comp") ? "m.comp" : "m.frag",
               tw_format(arena, "%s%s\n", head, it->code));
    return test_run("tilewright compile frame.yaml -p %s -o frame.pack", platform);
}

static void assert_quiet(test_result result) {
    assert_string_equal(result.errors, "");
    assert_int_equal(result.status, 0);
}

static test_result run(void) {
    return test_run("tilewright run frame.pack --validate --extent 8x8 --dump dump");
}

static void each_limit_holds_for_the_platform_and_for_the_device(void **state) {
    (void)state;
    test_use_device("android");
    for (const subject *it = subjects; it < subjects + TW_COUNT(subjects); it++) {
        assert_quiet(compile(it, it->most, "android"));
        assert_quiet(run());

        test_result refused = compile(it, it->most + 1, "android");
        assert_int_equal(refused.status, 1);
        assert_contains(refused.errors, "frame.yaml:3:");
        assert_contains(refused.errors, "[device-limit]");
        assert_contains(refused.errors, tw_format(test_arena(), "limits: {%s: ", it->key));

        // The hint's cure, and then a device that is not as good as that.
        const char *cure = strstr(refused.errors, "limits: {");
        test_write("better.yaml", tw_format(test_arena(), "extends: android\n%.*s\n",
                                            (int)strcspn(cure, "'"), cure));
        assert_quiet(compile(it, it->most + 1, "better.yaml"));
        refused = run();
        assert_int_equal(refused.status, 1);
        assert_contains(refused.errors, it->limit);
        assert_contains(refused.errors, "[over-device-limit]");
    }
    test_use_device(NULL);
}

static void apple_has_fewer_samplers_than_images(void **state) {
    (void)state;
    assert_quiet(compile(&subjects[0], 6, "desktop"));
    assert_contains(compile(&subjects[0], 6, "apple-m1").errors, "needs 17 samplers in one stage");
}

static void a_pass_without_shaders_is_held_to_them_too(void **state) {
    (void)state;
    subject it = {.description =
                      "resources: {back: {import: present}, u: {bytes: 16400, import: keep}}\n"
                      "passes: [{name: main, uniforms: [u], color: [back]}]",
                  .code = ""};
    assert_contains(compile(&it, 0, "android").errors,
                    "pass 'main' needs 16400 bytes in one uniform buffer");
}

static void images_and_attachments_keep_to_the_baseline(void **state) {
    (void)state;
    static const char *const frames[][2] = {
        {"resources: {v: {size: [4, 4], layers: 257, export: true}}\n"
         "passes: [{name: a, kind: compute, storage_write: [v]}]",
         "257 layers"},
        {"resources: {v: {type: 3d, size: [4, 4, 513], export: true}}\n"
         "passes: [{name: a, kind: compute, storage_write: [v]}]",
         "513 pixels a side"},
        {"resources: {a: &r {export: true}, b: *r, c: *r, d: *r, e: *r}\n"
         "passes: [{name: p, color: [a, b, c, d, e]}]",
         "5 colour attachments"},
    };
    for (size_t i = 0; i < TW_COUNT(frames); i++) {
        subject it = {.description = frames[i][0], .code = ""};
        assert_int_equal(compile(&it, 0, "desktop").status, 0);
        test_result refused = compile(&it, 0, "android");
        assert_int_equal(refused.status, 1);
        assert_contains(refused.errors, frames[i][1]);
    }
}

static void storage_buffers_and_lone_shaders_only_warn(void **state) {
    (void)state;
    subject it = {.description = COMPUTED(""),
                  .code =
                      "layout(binding = 0) buffer B { uint u; } b[N];\nvoid main() { b[0].u++; }"};
    test_result result = compile(&it, 5, "android");
    assert_int_equal(result.status, 0);
    assert_contains(result.errors, "[storage-buffer-limit]");

    it = (subject){.description = "shaders: {m: {compute: m.comp}}",
                   .code = "layout(local_size_x = N) in;\nvoid main() {}"};
    result = compile(&it, 256, "android");
    assert_int_equal(result.status, 0);
    assert_contains(result.errors, "[lone-shader-limit]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_limit_holds_for_the_platform_and_for_the_device),
        cmocka_unit_test(apple_has_fewer_samplers_than_images),
        cmocka_unit_test(a_pass_without_shaders_is_held_to_them_too),
        cmocka_unit_test(images_and_attachments_keep_to_the_baseline),
        cmocka_unit_test(storage_buffers_and_lone_shaders_only_warn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
