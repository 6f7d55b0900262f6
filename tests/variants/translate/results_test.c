// What is rewritten for GLSL ES still means the same: Mesa runs it, against figures worked out
// here.
#include "tests/variants/translate/fixture.h"

#include "support/text.h"

#include <string.h>

#define WORDS 64
#define EXTENSION(name) "#extension GL_" name " : require\n"
#define ONE_INVOCATION "layout(local_size_x = 1) in;\n"
#define RESULTS "layout(binding = 7) buffer Results { int results[]; };\n"
#define TRIANGLE "gl_Position = vec4(gl_VertexIndex / 2 * 4 - 1, gl_VertexIndex % 2 * 4 - 1, 0, 1);"

// Each test runs once with each of these.
static const char *flags;

static GLuint bind_buffer(GLenum target, GLuint binding, const void *words) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBufferBase(target, binding, buffer);
    glBufferData(target, WORDS * 4, words, GL_DYNAMIC_READ);
    return buffer;
}

// Word i is first + i.
static GLuint bind_counting(GLenum target, GLuint binding, int32_t first) {
    int32_t words[WORDS];
    for (int32_t i = 0; i < WORDS; i++)
        words[i] = first + i;
    return bind_buffer(target, binding, words);
}

static const int32_t *read_buffer(GLuint buffer) {
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    glBindBuffer(GL_COPY_READ_BUFFER, buffer);
    const void *mapped = glMapBufferRange(GL_COPY_READ_BUFFER, 0, WORDS * 4, GL_MAP_READ_BIT);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    const int32_t *words = tw_copy(test_arena(), mapped, WORDS * 4);
    glUnmapBuffer(GL_COPY_READ_BUFFER);
    return words;
}

static void assert_words(const int32_t *got, const int32_t *wanted, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (got[i] != wanted[i])
            fail_msg("word %zu is %d, not %d, with '%s'", i, got[i], wanted[i], flags);
}

#define ASSERT_WORDS(got, ...) \
    assert_words(got, (int32_t[]){__VA_ARGS__}, TW_COUNT(((int32_t[]){__VA_ARGS__})))

static const int32_t *dispatch(const char *source) {
    use_program((program){{[COMPUTE] = source}}, flags);
    GLuint results = bind_counting(GL_SHADER_STORAGE_BUFFER, 7, 0);
    glDispatchCompute(1, 1, 1);
    return read_buffer(results);
}

static GLuint make_texture(GLuint unit, GLenum format, GLsizei levels, GLsizei width) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, levels, format, width, 1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

static GLuint make_texel(GLuint unit, int32_t value) {
    GLuint texture = make_texture(unit, GL_R32I, 1, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RED_INTEGER, GL_INT, &value);
    return texture;
}

// Draws a triangle over two pixels that are cleared to -1, and gives their four channels each.
static const int32_t *draw(void) {
    GLuint target = make_texture(31, GL_RGBA32I, 1, 2), framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target, 0);
    glClearBufferiv(GL_COLOR, 0, (GLint[]){-1, -1, -1, -1});
    glViewport(0, 0, 2, 1);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    int32_t *pixels = TW_NEW(test_arena(), int32_t, 8);
    glReadPixels(0, 0, 2, 1, GL_RGBA_INTEGER, GL_INT, pixels);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return pixels;
}

static void members_keep_their_offsets(void **state) {
    (void)state;
    bind_counting(GL_UNIFORM_BUFFER, 0, 100);
    bind_counting(GL_SHADER_STORAGE_BUFFER, 0, 200);
    bind_counting(GL_SHADER_STORAGE_BUFFER, 1, 300);
    float reals[WORDS] = {[4] = 7};
    bind_buffer(GL_SHADER_STORAGE_BUFFER, 2, reals);
    ASSERT_WORDS(dispatch(ONE_INVOCATION RESULTS
                          "struct Pair { int a; ivec2 b; };\n"
                          "layout(set = 1) uniform U { layout(offset = 100) int late;\n"
                          "  layout(offset = 8) int early; layout(offset = 48) Pair pair; };\n"
                          "layout(binding = 0) readonly buffer S {\n"
                          "  layout(offset = 12) int one; layout(offset = 64) int rest[]; } s[2];\n"
                          "layout(binding = 2, std140) buffer M { mat2 m; };\n"
                          "void main() {\n"
                          "  results[0] = late; results[1] = early; results[2] = pair.b.y;\n"
                          "  results[3] = s[0].one; results[4] = s[1].rest[2];\n"
                          "  results[5] = s[1].rest.length(); results[6] = int(m[1].x);\n"
                          "}\n"),
                 125, 102, 115, 203, 318, WORDS - 16, 7);
}

static void the_scalar_layout_is_read_and_written(void **state) {
    (void)state;
    float reals[WORDS];
    for (int i = 0; i < WORDS; i++)
        reals[i] = (float)i;
    bind_buffer(GL_UNIFORM_BUFFER, 0, reals);
    GLuint written = bind_counting(GL_SHADER_STORAGE_BUFFER, 1, 0);
    ASSERT_WORDS(
        dispatch(EXTENSION("EXT_scalar_block_layout") ONE_INVOCATION RESULTS
                 "struct Item { int a; ivec3 b; uint c; };\n"
                 "layout(binding = 0, scalar) uniform U { float f; vec3 v[2]; mat3x2 m;\n"
                 "  layout(row_major) mat3x2 r; float last; };\n"
                 "layout(binding = 1, scalar) buffer S { int count; Item items[]; };\n"
                 "void main() {\n"
                 "  int one = results[1], two = results[2];\n"
                 "  results[0] = int(v[one].z); results[1] = int(m[two].y);\n"
                 "  results[2] = int(r[two][one]); results[3] = int((r * vec3(0, 1, 0)).y);\n"
                 "  results[4] = int(last); results[5] = items.length();\n"
                 "  items[0] = items[two]; items[1].b.y = -5; results[6] = atomicAdd(count, -9);\n"
                 "}\n"),
        6, 12, 18, 17, 19, (WORDS - 1) / 5, 0);
    ASSERT_WORDS(read_buffer(written), -9, 11, 12, 13, 14, 15, 6, 7, -5, 9);
}

static void narrow_types_keep_their_bits_and_wrap(void **state) {
    (void)state;
    // 1.5 and -2 as halves; -3 and 40000; the bytes 250, 2, 3 and 4.
    uint32_t words[WORDS] = {0xC0003E00, 0x9C40FFFD, 0x040302FA, 0xAAAAAAAA};
    GLuint buffer = bind_buffer(GL_SHADER_STORAGE_BUFFER, 0, words);
    ASSERT_WORDS(
        dispatch(EXTENSION("EXT_shader_explicit_arithmetic_types") ONE_INVOCATION RESULTS
                 "layout(binding = 0) buffer S { f16vec2 h; int16_t s; uint16_t u;\n"
                 "  uint8_t bytes[4]; float16_t low, high; };\n"
                 "void main() {\n"
                 "  int two = results[2];\n"
                 "  results[0] = int(h.x * h.y); results[1] = s; results[2] = u + u;\n"
                 "  results[3] = bytes[0] + uint8_t(10); results[4] = int8_t(bytes[0]);\n"
                 "  results[5] = int(packFloat2x16(h.yx)); results[6] = int(uint16_t(s) >> 1);\n"
                 "  results[7] = int(uint(s) >> 20); results[8] = int(~bytes[1]);\n"
                 "  results[9] = unpack8(results[5]).y; results[10] = int(int16_t(u) < s);\n"
                 "  bytes[two] = uint8_t(0x155); high = h.x + h.x;\n"
                 "}\n"),
        -3, -3, 80000 - 65536, 4, -6, 0x3E00C000, 0x7FFE, 0xFFF, 253, -64, 1);
    ASSERT_WORDS(read_buffer(buffer) + 2, 0x045502FA, 0x4200AAAA);
}

static void a_specialized_group_has_its_size(void **state) {
    (void)state;
    ASSERT_WORDS(dispatch("layout(local_size_x = 3, local_size_x_id = 0) in;\n" RESULTS
                          "void main() { results[gl_LocalInvocationID.x] = "
                          "int(gl_WorkGroupSize.x * 2u); }\n"),
                 6, 6, 6, 3);
}

// What holds for subgroups of any size.
static void subgroup_operations_agree_with_each_other(void **state) {
    (void)state;
    const int32_t *results = dispatch(
        EXTENSION("KHR_shader_subgroup_arithmetic") EXTENSION("KHR_shader_subgroup_ballot")
            EXTENSION(
                "KHR_shader_subgroup_vote") "layout(local_size_x = 8) in;\n" RESULTS
                                            "void main() {\n"
                                            "  bool keep = gl_LocalInvocationID.x % 2 == 1;\n"
                                            "  uvec4 kept = subgroupBallot(keep);\n"
                                            "  int first = 0, sum = subgroupAdd(3);\n"
                                            "  if (subgroupElect()) {\n"
                                            "    first = atomicAdd(results[0], "
                                            "int(subgroupBallotBitCount(kept)));\n"
                                            "    atomicAdd(results[1], sum + "
                                            "subgroupExclusiveAdd(5) * subgroupExclusiveMul(2));\n"
                                            "    atomicAdd(results[2], int(gl_SubgroupSize) * "
                                            "int(subgroupAllEqual(sum)));\n"
                                            "  }\n"
                                            "  uint place = subgroupBroadcastFirst(first) + "
                                            "subgroupBallotExclusiveBitCount(kept);\n"
                                            "  if (keep) results[3 + place] = subgroupAny(keep) ? "
                                            "50 : 0;\n"
                                            "}\n");
    ASSERT_WORDS(results, 4, 1 + 8 * 3, 2 + 8, 50, 50, 50, 50, 7);
}

static void arrays_of_buffers_and_images_take_any_index(void **state) {
    (void)state;
    GLuint buffers[3];
    for (GLuint i = 0; i < 3; i++) {
        buffers[i] = bind_counting(GL_SHADER_STORAGE_BUFFER, i, 100 * (int32_t)i);
        glBindImageTexture(i, make_texel(0, 10 + (int32_t)i), 0, GL_FALSE, 0, GL_READ_WRITE,
                           GL_R32I);
    }
    ASSERT_WORDS(dispatch(ONE_INVOCATION RESULTS
                          "layout(binding = 0) buffer S { int v[]; } s[3];\n"
                          "layout(set = 1, binding = 0, r32i) uniform iimage2D images[3];\n"
                          "void main() {\n"
                          "  int one = results[1], two = results[2];\n"
                          "  s[one].v[two] = s[two].v[one]; atomicAdd(s[one].v[0], two);\n"
                          "  imageAtomicAdd(images[two], ivec2(0), 30);\n"
                          "  imageStore(images[one], ivec2(0), ivec4(77));\n"
                          "  for (int i = 0; i <= two; i++)\n"
                          "    results[i] = imageLoad(images[i], ivec2(0)).x;\n"
                          "}\n"),
                 10, 77, 42);
    ASSERT_WORDS(read_buffer(buffers[1]), 102, 101, 201);
}

static void an_image_of_any_format_is_read_and_written(void **state) {
    (void)state;
    GLuint texture = make_texture(0, GL_RG16I, 1, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RG_INTEGER, GL_SHORT, (int16_t[]){-3, 500});
    glBindImageTexture(2, texture, 0, GL_FALSE, 0, GL_READ_WRITE, GL_RG16I);
    ASSERT_WORDS(dispatch(ONE_INVOCATION RESULTS
                          "layout(binding = 2, rg16i) uniform iimage2D image;\n"
                          "void main() {\n"
                          "  imageStore(image, ivec2(0), imageLoad(image, ivec2(0)).yxzw * 2);\n"
                          "  ivec4 texel = imageLoad(image, ivec2(0));\n"
                          "  results[0] = texel.x; results[1] = texel.y;\n"
                          "}\n"),
                 1000, -6);
}

static void levels_are_all_or_as_stated(void **state) {
    (void)state;
    make_texture(0, GL_RGBA8, 5, 20);
    ASSERT_WORDS(dispatch(ONE_INVOCATION RESULTS
                          "layout(binding = 0) uniform sampler2D map;\n"
                          "void main() { results[0] = textureQueryLevels(map); }\n"),
                 5);
    GLint current = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &current);
    glUniform1i(glGetUniformLocation(current, "map_levels"), 2);
    GLuint results = bind_counting(GL_SHADER_STORAGE_BUFFER, 7, 0);
    glDispatchCompute(1, 1, 1);
    ASSERT_WORDS(read_buffer(results), 2);
}

static void stages_read_their_own_declarations_of_a_block(void **state) {
    (void)state;
    bind_counting(GL_UNIFORM_BUFFER, 0, 100);
    bind_counting(GL_UNIFORM_BUFFER, 1, 200);
    bind_counting(GL_UNIFORM_BUFFER, 2, 300);
    use_program((program){{"layout(binding = 0) uniform A { int first; } a;\n"
                           "layout(binding = 1) uniform B { int first; } b;\n"
                           "layout(location = 0) out ivec2 seen;\n"
                           "void main() { seen = ivec2(a.first, b.first); " TRIANGLE " }\n",
                           "layout(binding = 0) uniform A { int first, second; } a;\n"
                           "layout(binding = 2) uniform B { int first; } b;\n"
                           "layout(location = 0) flat in ivec2 seen;\nout ivec4 o;\n"
                           "void main() { o = ivec4(seen, a.second, b.first); }\n"}},
                flags);
    ASSERT_WORDS(draw(), 100, 200, 101, 300);
}

#define VARYINGS(way)                                     \
    "struct Stop { int at; ivec2 range[2]; };\n"          \
    "layout(location = 0) flat " way " Stop stops[2];\n"  \
    "layout(location = 6) flat " way " int grid[2][2];\n" \
    "layout(location = 10) flat " way " int low;\n"       \
    "layout(location = 10, component = 2) flat " way " ivec2 high;\n"

static void nested_and_packed_interfaces_carry_their_values(void **state) {
    (void)state;
    use_program(
        (program){
            {VARYINGS("out") "layout(location = 0) in ivec2 given[2];\n"
                             "layout(location = 2, component = 3) in int last;\n"
                             "void main() {\n  " TRIANGLE "\n"
                             "  stops[1].range[1] = given[1]; grid[1][0] = last; low = 5;\n"
                             "  high = ivec2(6, 7);\n  if (last > 0) return;\n  low = 0;\n}\n",
             VARYINGS("in") "layout(location = 0) out ivec3 o;\n"
                            "layout(location = 0, component = 3) out int w;\n"
                            "void main() { o = ivec3(stops[1].range[1].y, grid[1][0], low);\n"
                            "  w = high.y; }\n"}},
        flags);
    for (GLuint i = 0; i < 3; i++)
        glVertexAttribI4i(i, 10 * i + 1, 10 * i + 2, 10 * i + 3, 10 * i + 4);
    ASSERT_WORDS(draw(), 12, 24, 5, 7);
}

static GLint unit_of(GLuint linked, const char *name) {
    GLint unit = -1;
    glGetUniformiv(linked, glGetUniformLocation(linked, name), &unit);
    return unit;
}

static void each_pairing_of_image_and_sampler_has_a_unit(void **state) {
    (void)state;
#define PAIRS                                         \
    "layout(binding = 0) uniform itexture2D image;\n" \
    "layout(binding = 2) uniform sampler one;\n"
    GLuint linked = use_program(
        (program){{PAIRS
                   "flat out int seen;\n"
                   "void main() { seen = texture(isampler2D(image, one), vec2(0)).x; " TRIANGLE
                   " }\n",
                   EXTENSION("EXT_nonuniform_qualifier") PAIRS
                   "layout(binding = 1) uniform itexture2D images[2];\n"
                   "layout(binding = 3) uniform sampler many[2];\nflat in int seen;\nout ivec4 o;\n"
                   "void main() {\n  int x = int(gl_FragCoord.x);\n"
                   "  o = ivec4(seen, texture(isampler2D(image, many[1]), vec2(0)).x,\n"
                   "    texture(isampler2D(images[nonuniformEXT(x)], one), vec2(0)).x,\n"
                   "    texture(nonuniformEXT(isampler2D(images[1], many[x])), vec2(0)).x);\n}\n"}},
        flags);
    for (GLuint unit = 0; unit < 8; unit++)
        make_texel(unit, (int32_t)unit);
    assert_int_equal(unit_of(linked, "image_many_1"), 3);
    assert_int_equal(unit_of(linked, "images_many[0]"), 4);
    ASSERT_WORDS(draw(), 0, 3, 1, 6, 0, 3, 2, 7);
}

static void a_demoted_pixel_still_helps_its_neighbour(void **state) {
    (void)state;
    use_program(
        (program){
            {"void main() { " TRIANGLE " }\n",
             EXTENSION(
                 "EXT_demote_to_helper_invocation") "out ivec4 o;\n"
                                                    "void main() { if (gl_FragCoord.x < 1) "
                                                    "demote;\n"
                                                    "  o = ivec4(dFdx(gl_FragCoord.x * 9)); }\n"}},
        flags);
    ASSERT_WORDS(draw(), -1, -1, -1, -1, 9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(members_keep_their_offsets),
        cmocka_unit_test(the_scalar_layout_is_read_and_written),
        cmocka_unit_test(narrow_types_keep_their_bits_and_wrap),
        cmocka_unit_test(a_specialized_group_has_its_size),
        cmocka_unit_test(subgroup_operations_agree_with_each_other),
        cmocka_unit_test(arrays_of_buffers_and_images_take_any_index),
        cmocka_unit_test(an_image_of_any_format_is_read_and_written),
        cmocka_unit_test(levels_are_all_or_as_stated),
        cmocka_unit_test(stages_read_their_own_declarations_of_a_block),
        cmocka_unit_test(nested_and_packed_interfaces_carry_their_values),
        cmocka_unit_test(each_pairing_of_image_and_sampler_has_a_unit),
        cmocka_unit_test(a_demoted_pixel_still_helps_its_neighbour),
    };
    flags = "";
    int failures = cmocka_run_group_tests_name("optimised", tests, open_gles, close_gles);
    flags = "--debug";
    return failures + cmocka_run_group_tests_name("debug", tests, open_gles, close_gles);
}
