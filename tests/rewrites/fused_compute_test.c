// Fused compute passes leave what they would one after another.
#include "support/text.h"
#include "tests/rewrites/fused_pictures.h"
#include "tests/testing.h"

#include <stdlib.h>
#include <string.h>

#define EIGHTS "local_size_x = 8, local_size_y = 8"
#define PUSH "layout(push_constant) uniform Push { vec4 k; };"

static void write_chain(void) {
    write_kernel("a.comp", "local_size_x = 5, local_size_y = 7", PUSH,
                 "ivec2 size = imageSize(TW_IMAGE(x));"
                 "if (at.x >= size.x || at.y >= size.y || at.x % 9 == 4) return;"
                 "imageStore(TW_IMAGE(x), at, vec4(vec2(at) / size * 3.0 - 0.5, k.xy));");
    write_kernel("b.comp", "local_size_x = 32",
                 PUSH "vec4 own(ivec2 p) { return texelFetch(TW_TEXTURE(x), p, 0); }",
                 "if (all(lessThan(at, textureSize(TW_TEXTURE(x), 0))))"
                 "    imageStore(TW_IMAGE(y), at, own(at).yxzw * k + gl_WorkGroupSize.x / 256.0);");
    write_kernel("c.comp", EIGHTS, PUSH,
                 "imageStore(TW_IMAGE(z), at, imageLoad(TW_IMAGE(y), at) * k.wzyx);");
    write_stage("show.frag", "", "color = texture(TW_TEXTURE(z), uv);");
}

#define CHAIN                                                             \
    "scales: {scene: [1]}\n"                                              \
    "resources:\n"                                                        \
    "  out: {import: present}\n"                                          \
    "  x: {size: scene, encoding: float, clear: [0.5, 0.25, 1, 1]}\n"     \
    "  y: {size: scene, clear: [0.2, 0.4, 0.6, 0.8]}\n"                   \
    "  z: {size: scene}\n"                                                \
    "passes:\n"                                                           \
    "  - {name: a, storage_write: x, compute: a.comp}\n"                  \
    "  - {name: b, sample: x, storage_write: y, compute: b.comp}\n"       \
    "  - {name: c, storage_read: y, storage_write: z, compute: c.comp}\n" \
    "  - {name: show, sample: z, color: out, fullscreen: show.frag}\n"

static tw_result look_and_push(void *unused, const tw_pass_context *context) {
    tw_resource_info image = {sizeof image};
    assert_ok(tw_pass_find_use(context, "x", &image));
    assert_int_equal(image.format, VK_FORMAT_R16G16B16A16_SFLOAT);
    assert_in_range(image.extent.width, WIDTH / 2, WIDTH);
    assert_int_equal(context->pipeline->local_size[1], 7);
    return push_numbers(unused, context);
}

static bool change_dispatches(rig *playing, uint32_t shot) {
    tw_graph *graph = rig_graph(playing);
    if (shot == 0) {
        assert_ok(tw_graph_set_callback(graph, tw_id("a"), look_and_push, NULL));
        assert_ok(tw_graph_set_callback(graph, tw_id("b"), push_numbers, NULL));
        assert_ok(tw_graph_set_callback(graph, tw_id("c"), push_numbers, NULL));
    }
    if (shot == 1)
        assert_ok(tw_graph_set_dispatch(graph, tw_id("a"), (uint32_t[]){6, 3, 1}));
    if (shot == 2) {
        assert_ok(tw_graph_set_dispatch(graph, tw_id("b"), (uint32_t[]){1, 100, 2}));
        assert_ok(tw_graph_set_clear(graph, tw_id("y"), (double[]){1, 0, 0.4, 1}, 4));
    }
    if (shot == 3)
        assert_ok(tw_graph_set_dispatch(graph, tw_id("c"), (uint32_t[]){5, 2, 1}));
    if (shot == 4)
        assert_ok(tw_graph_set_dispatch(graph, tw_id("a"), (uint32_t[]){9, 9, 0}));
    if (shot == 5) {
        assert_ok(tw_graph_set_dispatch(graph, tw_id("a"), NULL));
        rig_resize(playing, (VkExtent2D){WIDTH, HEIGHT}, (rig_screen){1, VK_FORMAT_B8G8R8A8_UNORM});
        assert_ok(tw_graph_set_scale(graph, tw_id("scene"), 0.6F));
    }
    return true;
}

static void a_chain_follows_dispatches_clears_constants_and_scales(void **state) {
    (void)state;
    write_chain();
    compare(CHAIN, (rig_options){0}, "a+b+c show", change_dispatches);
}

static void a_phone_and_a_debug_build_are_fused_too(void **state) {
    (void)state;
    write_chain();
    compare(CHAIN, (rig_options){"android", .debug = true}, "a+b+c show", change_dispatches);
}

static void hlsl_is_fused(void **state) {
    (void)state;
    test_write("a.hlsl", "RWTexture2D<float4> Target;\n"
                         "[numthreads(8, 4, 1)] void main(uint3 id : SV_DispatchThreadID) {\n"
                         "    Target[id.xy] = float4(id.xy / 30.0, 0.5, 1);\n"
                         "}\n");
    test_write("b.hlsl", "Texture2D<float4> Source;\nRWTexture2D<float4> Target;\n"
                         "[numthreads(16, 16, 1)] void main(uint3 id : SV_DispatchThreadID) {\n"
                         "    Target[id.xy] = Source[id.xy].yxzw * 0.75;\n"
                         "}\n");
    compare("resources: {out: {export: true}, x: {}}\n"
            "passes:\n"
            "  - {name: a, storage_write: [{resource: x, binds: Target}], compute: a.hlsl}\n"
            "  - {name: b, sample: [{resource: x, binds: Source}], compute: b.hlsl,\n"
            "     storage_write: [{resource: out, binds: Target}]}\n",
            (rig_options){.debug = true}, "a+b", leave_alone);
}

// ---- Clamping and rounding ----

// Each byte of the picture is a byte of the float that is read back.
static void a_value_is_clamped_and_rounded_as_a_store_would(void **state) {
    (void)state;
    static const char *const formats[] = {"R8G8B8A8_UNORM", "R8G8B8A8_SNORM", "R16G16B16A16_SFLOAT",
                                          "R32_SFLOAT"};
    write_kernel(
        "put.comp", EIGHTS, "",
        "uvec4 bits = (at.x + 48 * at.y + uvec4(1, 2000, 4000, 6000)) * 2654435761u;"
        "vec4 value = vec4(bits >> 12) / 786431.0 - 0.2;"
        "imageStore(TW_IMAGE(x), at, at.y < 20 ? value : ldexp(value, ivec4(at.x) - 27));");
    write_kernel("get.comp", EIGHTS, "",
                 "uint bits = floatBitsToUint(imageLoad(TW_IMAGE(x), at)[at.y % 4]);"
                 "uvec4 pairs = uvec4(bits + 0x80u) >> uvec4(24, 18, 12, 8);"
                 "imageStore(TW_IMAGE(out), at, vec4(pairs * uvec4(1, 4, 4, 16) & 255u) / 255.0);");
    for (size_t i = 0; i < TW_COUNT(formats); i++)
        compare(
            tw_format(test_arena(),
                      "resources: {out: {export: true}, x: {format: %s}}\n"
                      "passes:\n"
                      "  - {name: put, storage_write: x, compute: put.comp}\n"
                      "  - {name: get, storage_read: x, storage_write: out, compute: get.comp}\n",
                      formats[i]),
            (rig_options){0}, "put+get", leave_alone);
}

// ---- Random chains ----

#define IMAGES 4

typedef struct chain {
    uint64_t seed;
    bool written[IMAGES];
    uint32_t latest;
    tw_text passes;
} chain;

static bool chance(chain *c, uint32_t percent) {
    return test_random(&c->seed, 100) < percent;
}

// Some only look as if they were the invocation's own texel.
static const char *place(chain *c) {
    static const char *const others[] = {"at ^ 1", "at.yx % 32", "(hash & 3u) == 0u ? at ^ 2 : at",
                                         "ivec2(at.x, 0)", "ivec2(gl_LocalInvocationID.xy)"};
    return chance(c, 88) ? "at" : others[test_random(&c->seed, TW_COUNT(others))];
}

static void add_inputs(chain *c, const bool *writes, tw_text *body, tw_text *keys) {
    tw_text lists[2] = {{test_arena()}, {test_arena()}};
    for (uint32_t i = 0; i < IMAGES; i++) {
        if (!c->written[i] || !chance(c, i == c->latest ? 95 : 25))
            continue;
        const bool samples = !writes[i] && chance(c, 30);
        tw_append(&lists[samples], "%si%u", lists[samples].size ? ", " : "", i);
        tw_append(body, "hash = stir(hash + packUnorm4x8(%s(i%u), %s%s)));",
                  samples ? "texelFetch(TW_TEXTURE" : "imageLoad(TW_IMAGE", i,
                  writes[i] ? "at" : place(c), samples ? ", 0" : "");
    }
    tw_append(keys, "storage_read: [%s], sample: [%s], ", tw_text_string(&lists[0]),
              tw_text_string(&lists[1]));
}

#define STIR "uint stir(uint h) { h = h * 0x9E3779B1u + 0x7F4A7C15u; return h ^ h >> 15; }"

static void add_pass(chain *c, uint32_t number) {
    static const char *const sizes[] = {EIGHTS, "local_size_x = 16, local_size_y = 4",
                                        "local_size_x = 7, local_size_y = 3"};
    tw_text body = {test_arena()}, keys = {test_arena()}, cleared = {test_arena()};
    bool writes[IMAGES] = {0};
    for (uint32_t count = 1 + chance(c, 25); count; count--)
        writes[test_random(&c->seed, IMAGES)] = true;
    const bool covers = chance(c, 50), pushes = chance(c, 40);
    tw_append(
        &body,
        "if (at.x >= %d || at.y >= %d) return; uint hash = stir(at.x + 64 * at.y + %u * 4096);",
        WIDTH, HEIGHT, number);
    if (pushes)
        tw_append(&body, "hash += packUnorm4x8(k);");
    add_inputs(c, writes, &body, &keys);
    tw_append(&keys, "covers: %s, storage_write: [", covers ? "true" : "false");
    for (uint32_t i = 0; i < IMAGES; i++) {
        if (!writes[i])
            continue;
        tw_append(&keys, "i%u, ", i);
        if (chance(c, 12))
            tw_append(&cleared, "i%u, ", i);
        tw_append(&body,
                  "hash = stir(hash); %s imageStore(TW_IMAGE(i%u), at, unpackUnorm4x8(hash));",
                  covers ? "" : "if ((hash & 0x300u) != 0u)", i);
        c->written[c->latest = i] = true;
    }
    const char *name = tw_format(test_arena(), "p%u.comp", number);
    write_kernel(name, sizes[test_random(&c->seed, TW_COUNT(sizes))], pushes ? PUSH STIR : STIR,
                 body.data);
    tw_append(&c->passes, "  - {name: p%u, compute: %s, %s], clear: [%s]}\n", number, name,
              keys.data, tw_text_string(&cleared));
}

static bool push_everywhere(rig *playing, uint32_t shot) {
    const tw_program *program = rig_program(playing);
    for (uint32_t i = 0; i < program->plan_count; i++)
        TW_EACH (const tw_step, step, program->plans[i].steps)
            TW_EACH (const tw_plan_pass, member, tw_members_of(step->passes.items))
                if (member->declared->action == TW_ACTION_COMPUTE)
                    assert_ok(tw_graph_set_callback(
                        rig_graph(playing), tw_id(member->declared->name), push_numbers, NULL));
    return shot < 2;
}

static const char *random_chain(uint64_t seed) {
    chain c = {seed, .passes = {test_arena()}};
    for (uint32_t i = 0, count = 3 + test_random(&c.seed, 4); i < count; i++)
        add_pass(&c, i);
    const uint32_t other = test_random(&c.seed, IMAGES);
    const bool has_other = c.written[other] && other != c.latest;
    write_kernel(
        "last.comp", EIGHTS, "",
        tw_format(test_arena(),
                  "imageStore(TW_IMAGE(out), at, fract(imageLoad(TW_IMAGE(i%u), at) * 0.45 + "
                  "imageLoad(TW_IMAGE(i%u), at) * 0.45));",
                  c.latest, has_other ? other : c.latest));
    return tw_format(
        test_arena(),
        "resources:\n"
        "  {out: {export: true}, i0: {clear: [0.2, 0.4, 0.6, 0.8]}, i1: {},\n"
        "   i2: {clear: [1, 0, 0.2, 0.6]}, i3: {persistent: %s}}\n"
        "passes:\n%s"
        "  - {name: last, compute: last.comp, storage_write: out, storage_read: [i%u%s]}\n",
        chance(&c, 30) ? "true" : "false", c.passes.data, c.latest,
        has_other ? tw_format(test_arena(), ", i%u", other) : "");
}

static void random_chains_give_the_naive_picture(void **state) {
    (void)state;
    uint32_t fusions = 0, cuts = 0;
    const test_seeds seeds = test_seed_range(12);
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        for (const char *at = compare(random_chain(seed), (rig_options){0}, NULL, push_everywhere);
             *at; at++) {
            fusions += *at == '+';
            cuts += *at == ' ';
        }
    }
    assert_true(fusions >= seeds.end - seeds.first && cuts >= (seeds.end - seeds.first) / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_follows_dispatches_clears_constants_and_scales),
        cmocka_unit_test(a_phone_and_a_debug_build_are_fused_too),
        cmocka_unit_test(hlsl_is_fused),
        cmocka_unit_test(a_value_is_clamped_and_rounded_as_a_store_would),
        cmocka_unit_test(random_chains_give_the_naive_picture),
    };
    return cmocka_run_group_tests(tests, rig_open_device, rig_close_device);
}
