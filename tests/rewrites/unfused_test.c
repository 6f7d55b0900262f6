// Passes that only look as if they could be fused, and wrong fusions that the checker must catch.
#include "compiler/check/check.h"
#include "compiler/compile.h"
#include "graph/read/read.h"
#include "support/text.h"
#include "tests/rewrites/fused_frames.h"
#include "tests/testing.h"
#include "variants/variants.h"

#include <string.h>

static tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
static const tw_platform *platform;
static tw_builder *keeper; // while it lasts, glslang keeps its built-ins

static int start(void **state) {
    (void)state;
    platform = tw_platform_load(test_arena(), &diagnostics, "desktop");
    keeper = tw_builder_create(&diagnostics, &(tw_build_options){platform});
    return 0;
}

static int stop(void **state) {
    (void)state;
    tw_builder_destroy(keeper);
    tw_diagnostics_free(&diagnostics);
    return 0;
}

// The program lasts as long as the builder that is left in `builder`.
static tw_program *compile(const char *frame, tw_builder **builder) {
    const tw_description *description =
        tw_description_load(test_arena(), &diagnostics, write_frame(frame), platform);
    assert_no_errors(&diagnostics);
    *builder = tw_builder_create(&diagnostics, &(tw_build_options){platform});
    tw_program *program =
        tw_compile(test_arena(), &diagnostics, description,
                   &(tw_compile_options){
                       .scan = tw_builder_scan, .scan_context = *builder, .prices_rewrites = true});
    assert_no_errors(&diagnostics);
    return program;
}

// Pass 'a' draws 'x', and 'b' reads it. What is NULL is as in a pair that can be fused.
typedef struct pair {
    const char *reason; // NULL where 'b' is not even seen to take its own pixel
    const char *a_keys, *a_declarations, *a_body;
    const char *b_keys, *b_declarations, *b_body;
    const char *between, *after; // passes
} pair;

#define PUSH "layout(push_constant) uniform Push { vec4 k; };"
#define READ_X "color = TW_READ(x)"

static const pair pairs[] = {
    {NULL, .b_keys = "sample: x", .b_body = "color = texture(TW_TEXTURE(x), uv + 0.01);"},
    {"'a' has descriptors of its own that are not single uniform blocks and 'b' has an array", NULL,
     "layout(set = 0, binding = 0) uniform sampler2D own;", "color = texture(own, uv);", NULL,
     "layout(set = 0, binding = 0) uniform U { vec4 u[2]; };", READ_X " * u[1];"},
    {"'x' may be in a descriptor set of the application's",
     .b_declarations = "layout(set = 0, binding = 0) uniform sampler2D own;",
     .b_body = READ_X " + texture(own, uv);"},
    {"might spill registers",
     .a_body = "vec4 t[12], s = vec4(0); [[unroll]] for (int i = 0; i < 12; i++) s += t[i] = "
               "sin(uv.xyxy * i);"
               "color = s; [[unroll]] for (int i = 0; i < 12; i++) color *= t[i] + s;",
     .a_declarations = "#extension GL_EXT_control_flow_attributes : require"},
    {"'a' blends or masks over", "blend: add", .between = "  - {name: again, color: x}\n"},
    {"a shader cannot repeat", "blend: {color: [dst_alpha, one, add]}"},
    {"'a' has a depth attachment", "depth: z"},
    {"'b' may be left out of a frame", .b_keys = "read: x, skippable: true"},
    {"'b' has `merge: false`", .b_keys = "read: x, merge: false"},
    {"'a' has a shader that writes to memory", "storage_write: counts",
     "TW_BUFFER(counts) { uint n; };", "n = 1u; color = uv.xyxy;"},
    {"'a' has a shader that uses a built-in",
     .a_body = "color = uv.xyxy; gl_SampleMask[0] = int(uv.x * 2.0);"},
    {"'a' may leave pixels as an earlier pass drew them",
     .a_body = "if (uv.x > 0.5) discard; color = uv.xyxy;",
     .between = "  - {name: again, color: x, fullscreen: a.frag}\n"},
    {"'wide' must run between them", .b_keys = "read: x, sample: half",
     .b_body = READ_X " + texture(TW_TEXTURE(half), uv);",
     .between = "  - {name: wide, sample: x, color: half}\n"},
    {"'x' is needed later", .b_keys = "read: x, blend: add",
     .after = "  - {name: wide, sample: x, color: half, keep: true}\n"},
};

static const char *or_else(const char *text, const char *usual) {
    return text ? text : usual;
}

static const char *write_pair(const pair *tried) {
    write_stage("a.frag", or_else(tried->a_declarations, ""),
                or_else(tried->a_body, "color = uv.xyxy;"));
    write_stage("b.frag", or_else(tried->b_declarations, ""), or_else(tried->b_body, READ_X ";"));
    const bool draws_first = tried->between && strstr(tried->between, "again");
    const char *between = or_else(tried->between, "");
    return tw_format(test_arena(),
                     "resources:\n"
                     "  {out: {persistent: true}, x: {}, half: {size: 0.5}, z: {depth: 16},\n"
                     "   counts: {bytes: 4, export: true}}\n"
                     "passes:\n%s"
                     "  - {name: a, color: x, fullscreen: a.frag, %s}\n%s"
                     "  - {name: b, color: out, fullscreen: b.frag, %s}\n%s",
                     draws_first ? between : "", or_else(tried->a_keys, "keep: false"),
                     draws_first ? "" : between, or_else(tried->b_keys, "read: x"),
                     or_else(tried->after, ""));
}

static void each_obstacle_is_named(void **state) {
    (void)state;
    for (const pair *tried = pairs; tried < pairs + TW_COUNT(pairs); tried++) {
        tw_builder *builder;
        const tw_plan *plan = compile(write_pair(tried), &builder)->plans;
        assert_null(strchr(planned_passes(plan), '+'));
        assert_contains(plan->unfused.count ? plan->unfused.items->reason : "none",
                        or_else(tried->reason, "none"));
        tw_builder_destroy(builder);
    }
}

// Compute pass 'a' stores to 'x', and 'b' loads it.
#define STORE_X "imageStore(TW_IMAGE(x), at, vec4(at, 0, 1));"
#define LOAD_X(place) "imageStore(TW_IMAGE(out), at, imageLoad(TW_IMAGE(x), " place "));"

static const pair kernels[] = {
    {NULL, .b_body = LOAD_X("at + 1")},
    {NULL, .b_body = LOAD_X("at.yx")},
    {NULL, .b_body = "for (int i = 0; i < 64; i++, at.x++) " LOAD_X("at")},
    {NULL, .b_body = LOAD_X("ivec2(gl_GlobalInvocationID.xx)")},
    {"'a' uses other texels", .a_body = "at /= 2;" STORE_X},
    {"'b' uses other texels",
     .b_body = "imageStore(TW_IMAGE(out), at * 2, imageLoad(TW_IMAGE(x), at));"},
    {"uses shared memory", .a_declarations = "shared int s;",
     .a_body = "s = at.x; if (s > 0) " STORE_X},
    {"has a barrier", .a_body = "barrier();" STORE_X},
    {"built-in", .a_body = "if (gl_LocalInvocationIndex > 0u) " STORE_X},
    {"built-in", .a_body = "if (gl_NumWorkGroups.x > 1u) " STORE_X},
    {"gl_GlobalInvocationID.z", .a_body = "if (ivec3(gl_GlobalInvocationID).z == 1) " STORE_X},
    {"may write to more", "storage_write: [x, counts]", "TW_BUFFER(counts) { uint n; };",
     "n = 1u;" STORE_X},
    {"'a' has `queue: async`", "storage_write: x, queue: async"},
    {"'a' has a `dispatch`", "storage_write: x, dispatch: [4, 4]"},
    {"'a' writes more than", "storage_write: [x, half]"},
    {"'out' is used at other texels", "storage_write: x, storage_read: out",
     .a_body = "imageStore(TW_IMAGE(x), at, imageLoad(TW_IMAGE(out), at + 1));"},
    {"'x' may be in a descriptor set",
     .b_declarations = "layout(set = 0, binding = 0, rgba8) readonly uniform image2D own;",
     .b_body = "if (imageLoad(own, at + 1).x > 0.0) " LOAD_X("at")},
};

static const char *write_kernels(const pair *tried) {
    write_kernel("a.comp", "local_size_x = 8", or_else(tried->a_declarations, ""),
                 or_else(tried->a_body, STORE_X));
    write_kernel("b.comp", "local_size_x = 8", or_else(tried->b_declarations, ""),
                 or_else(tried->b_body, LOAD_X("at")));
    return tw_format(
        test_arena(),
        "resources: {out: {persistent: true}, x: {}, half: {size: 0.5}, counts: {bytes: 4}}\n"
        "passes:\n"
        "  - {name: a, compute: a.comp, %s}\n"
        "  - {name: b, compute: b.comp, storage_read: x, storage_write: out}\n",
        or_else(tried->a_keys, "storage_write: x"));
}

static void each_obstacle_to_compute_passes_is_named(void **state) {
    (void)state;
    for (const pair *tried = kernels; tried < kernels + TW_COUNT(kernels); tried++) {
        tw_builder *builder;
        const tw_plan *plan = compile(write_kernels(tried), &builder)->plans;
        assert_string_equal(planned_passes(plan), "a b");
        assert_contains(plan->unfused.count ? plan->unfused.items->reason : "none",
                        or_else(tried->reason, "none"));
        tw_builder_destroy(builder);
    }
}

static void a_long_chain_is_cut_into_short_shaders(void **state) {
    (void)state;
    tw_text resources = {test_arena()}, passes = {test_arena()};
    write_stage("a.frag", "", "color = uv.xyxy;");
    write_stage("b.frag", "", "color = TW_READ(FROM).yzwx;");
    for (uint32_t i = 1; i < 12; i++) {
        tw_append(&resources, "  i%u: {export: %s}\n", i, i == 11 ? "true" : "false");
        tw_append(
            &passes,
            "  - {name: p%u, read: i%u, color: i%u, fullscreen: b.frag, defines: {FROM: i%u}}\n", i,
            i - 1, i, i - 1);
    }
    tw_builder *builder;
    const tw_plan *plan = compile(tw_format(test_arena(),
                                            "resources:\n  i0: {}\n%spasses:\n  - {name: p0, "
                                            "color: i0, fullscreen: a.frag}\n%s",
                                            resources.data, passes.data),
                                  &builder)
                              ->plans;
    assert_string_equal(planned_passes(plan), "p0+p1+p2+p3+p4+p5+p6+p7 p8+p9+p10+p11");
    assert_contains(plan->unfused.items->reason, "spill");
    tw_builder_destroy(builder);
}

// ---- The checker ----

static bool passes_check(const tw_program *program) {
    tw_diagnostics faults = TW_DIAGNOSTICS_INIT;
    const bool passed = tw_check_plan(&faults, program, program->plans);
    tw_diagnostics_free(&faults);
    return passed;
}

// NOLINTBEGIN(*-macro-parentheses)
#define ASSERT_CAUGHT(type, place, wrong)    \
    do {                                     \
        type *changed = (type *)&(place);    \
        type right = *changed;               \
        *changed = (wrong);                  \
        assert_false(passes_check(program)); \
        *changed = right;                    \
    } while (0)
// NOLINTEND(*-macro-parentheses)

static void the_checker_catches_wrong_fusions(void **state) {
    (void)state;
    write_stage("a.frag", PUSH "layout(location = 1) out vec4 more;",
                "if (uv.x > k.x) discard; color = more = k;");
    write_stage("b.frag", "",
                "color = TW_READ(x) + texture(TW_TEXTURE(y), uv) + TW_READ(w) - TW_READ(v);");
    tw_builder *builder;
    tw_program *program = compile(
        "resources: {out: {import: present}, x: {clear: 0.5}, y: {export: true}, v: {}, w: {}}\n"
        "passes:\n"
        "  - {name: scene, color: [v, w]}\n"
        "  - {name: a, color: [x, y], fullscreen: a.frag}\n"
        "  - {name: b, read: [x, v, w], sample: y, color: out, fullscreen: b.frag}\n",
        &builder);
    assert_string_equal(planned_passes(program->plans), "scene a+b");
    const tw_step *step = &program->plans->steps.items[1];
    const tw_fusion *fusion = step->passes.items->fusion;
    const tw_fusion_member *a = &fusion->recipe.members.items[0], *b = a + 1;
    const tw_pass_facts *reader = fusion->passes[1].facts;
    ASSERT_CAUGHT(uint32_t, b->bindings[0].color, 1);
    ASSERT_CAUGHT(uint32_t, b->bindings[0].member, 1);
    ASSERT_CAUGHT(uint32_t, b->bindings[1].binding, b->bindings[2].binding);
    ASSERT_CAUGHT(uint32_t, a->locations[1], TW_NONE);
    ASSERT_CAUGHT(uint32_t, a->locations[1], 0);
    ASSERT_CAUGHT(uint32_t, b->first_row, 0);
    ASSERT_CAUGHT(uint32_t, fusion->recipe.carrier, 1);
    ASSERT_CAUGHT(bool, fusion->recipe.draws_over, true);
    ASSERT_CAUGHT(bool, fusion->passes[0].declared->state.colors[0].blends, true);
    ASSERT_CAUGHT(bool, fusion->passes[1].takes_area, true);
    ASSERT_CAUGHT(double, fusion->passes[0].uses.items[0].clear.channels[0], 1);
    ASSERT_CAUGHT(const tw_format_info *, a->interface->outputs.items[0].format,
                  tw_format_named("R8_UNORM"));
    ASSERT_CAUGHT(tw_pixel_verdict, reader->bindings[3].pixel.verdict, TW_PIXEL_OFFSET);
    assert_true(passes_check(program));
    tw_builder_destroy(builder);
}

static void the_checker_catches_wrong_blends_and_captures(void **state) {
    (void)state;
    write_stage("a.frag", PUSH "layout(location = 1) out vec4 more;", "color = more = k;");
    write_stage("b.frag", PUSH, "color = TW_READ(y) * k;");
    tw_builder *builder;
    tw_program *program =
        compile("resources: {x: {export: true}, y: {}}\n"
                "passes:\n"
                "  - {name: a, color: [x, y], fullscreen: a.frag}\n"
                "  - {name: b, read: y, color: x, blend: add, fullscreen: b.frag}\n",
                &builder);
    assert_string_equal(planned_passes(program->plans), "a+b");
    const tw_plan_pass *fused = program->plans->steps.items->passes.items;
    const tw_fusion_member *a = fused->fusion->recipe.members.items, *b = a + 1;
    ASSERT_CAUGHT(bool, a->is_captured, false);
    ASSERT_CAUGHT(bool, b->is_captured, true);
    ASSERT_CAUGHT(const char *, fused->fusion->passes->facts->fusion.claim, "textures");
    ASSERT_CAUGHT(uint32_t, b->colors[0].member, TW_NONE);
    ASSERT_CAUGHT(uint32_t, b->colors[0].color, 1);
    ASSERT_CAUGHT(bool, b->colors[0].state.blends, false);
    ASSERT_CAUGHT(bool, fused->declared->state.colors[0].blends, true);
    assert_true(passes_check(program));
    tw_builder_destroy(builder);
}

// 'b' hands nothing on: it changes 'y' in place.
static void the_checker_catches_wrong_compute_fusions(void **state) {
    (void)state;
    write_kernel("a.comp", "local_size_x = 8", "", STORE_X "imageStore(TW_IMAGE(y), at, vec4(1));");
    write_kernel(
        "b.comp", "local_size_x = 8", "",
        "imageStore(TW_IMAGE(y), at, imageLoad(TW_IMAGE(x), at) * imageLoad(TW_IMAGE(y), at));");
    tw_builder *builder;
    tw_program *program =
        compile("resources: {x: {clear: 0.5}, y: {export: true}, half: {size: 0.5, export: true}}\n"
                "passes:\n"
                "  - {name: a, storage_write: [x, y], compute: a.comp}\n"
                "  - {name: b, storage_read: [x, y], storage_write: y, compute: b.comp}\n"
                "  - {name: other, color: half}\n",
                &builder);
    assert_string_equal(planned_passes(program->plans), "a+b other");
    const tw_fusion *fusion = program->plans->steps.items->passes.items->fusion;
    const tw_fusion_member *a = fusion->recipe.members.items, *b = a + 1;
    for (uint32_t i = 0; i < 4; i++)
        ASSERT_CAUGHT(bool, fusion->passes[i / 2].facts->bindings[i % 2].strays, true);
    ASSERT_CAUGHT(uint32_t, b->bindings[0].color, 1);
    ASSERT_CAUGHT(uint32_t, b->bindings[0].binding, b->bindings[1].binding);
    ASSERT_CAUGHT(uint32_t, a->bindings[0].color, 1);
    ASSERT_CAUGHT(uint32_t, a->bindings[1].binding, TW_NONE);
    ASSERT_CAUGHT(double, fusion->passes[0].uses.items[0].clear.channels[0], 1);
    ASSERT_CAUGHT(bool, fusion->passes[0].declared->dispatch.indirect, true);
    ASSERT_CAUGHT(uint32_t, fusion->passes[0].declared->dispatch.resource, 2);
    ASSERT_CAUGHT(bool, fusion->passes[1].declared->uses.items[2].clear, true);
    ASSERT_CAUGHT(bool, fusion->recipe.is_compute, false);
    ASSERT_CAUGHT(const tw_format_info *, a->interface->bindings.items[0].format,
                  tw_format_named("R8_UNORM"));
    assert_true(passes_check(program));
    tw_builder_destroy(builder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_obstacle_is_named),
        cmocka_unit_test(each_obstacle_to_compute_passes_is_named),
        cmocka_unit_test(a_long_chain_is_cut_into_short_shaders),
        cmocka_unit_test(the_checker_catches_wrong_fusions),
        cmocka_unit_test(the_checker_catches_wrong_blends_and_captures),
        cmocka_unit_test(the_checker_catches_wrong_compute_fusions),
    };
    return cmocka_run_group_tests(tests, start, stop);
}
