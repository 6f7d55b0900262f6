// Passes whose callbacks record transfers, hand over addresses and build acceleration structures.
#include "tests/pixels/rig.h"
#include "tests/testing.h"
#include "tools/gpu/structures.h"

#include <stdlib.h>
#include <string.h>

#define SIDE 4

static rig *start(const char *platform, tw_backend backend, const char *text) {
    const char *path =
        test_write("frame.yaml", tw_format(test_arena(),
                                           "tilewright: 1\nresources:\n"
                                           "  out: {import: present, format: R8G8B8A8_UNORM}\n%s",
                                           text));
    return rig_start(path, &(rig_options){platform, .backend = backend, .poison = true},
                     (VkExtent2D){SIDE, SIDE});
}

static void set_callback(rig *playing, const char *pass, tw_pass_callback *callback, void *user) {
    assert_int_equal(tw_graph_set_callback(rig_graph(playing), tw_id(pass), callback, user), 0);
}

static tw_resource_info use_named(const tw_pass_context *context, const char *name) {
    tw_resource_info use = {sizeof use};
    assert_int_equal(tw_pass_find_use(context, name, &use), TW_RESULT_OK);
    return use;
}

// ---- Transfers ----

// Only the left half, so that the rest must hold the image's `clear`.
static tw_result upload(void *user, const tw_pass_context *context) {
    (void)user;
    const tw_resource_info image = use_named(context, "chain.mip0");
    tw_constants staging;
    assert_int_equal(tw_graph_allocate_constants(context->graph, 2 * SIDE * SIDE, &staging), 0);
    memset(staging.data, 0x80, 2 * SIDE * SIDE);
    const VkBufferImageCopy region = {staging.offset,
                                      .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                      .imageExtent = {SIDE / 2, SIDE, 1}};
    assert_int_equal(image.layout, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    vkCmdCopyBufferToImage(context->commands, staging.buffer, image.image, image.layout, 1,
                           &region);
    return TW_RESULT_OK;
}

static tw_result make_mips(void *user, const tw_pass_context *context) {
    (void)user;
    const tw_resource_info image = use_named(context, "chain");
    const VkImageLayout source = use_named(context, "chain.mip0").layout;
    VkImageSubresourceRange range = image.range;
    assert_true(range.baseMipLevel == 1 && range.levelCount == 2);
    for (uint32_t mip = 1; mip <= 2; mip++) {
        const int32_t side = SIDE >> mip;
        const VkImageBlit blit = {{VK_IMAGE_ASPECT_COLOR_BIT, mip - 1, 0, 1},
                                  {{0}, {2 * side, 2 * side, 1}},
                                  {VK_IMAGE_ASPECT_COLOR_BIT, mip, 0, 1},
                                  {{0}, {side, side, 1}}};
        vkCmdBlitImage(context->commands, image.image, source, image.image, image.layout, 1, &blit,
                       VK_FILTER_LINEAR);
        range = (VkImageSubresourceRange){range.aspectMask, mip, 1, 0, 1};
        tw_gpu_transition(context->commands, image.image, range, image.layout, source);
    }
    tw_gpu_transition(context->commands, image.image, image.range, source, image.layout);
    return TW_RESULT_OK;
}

static tw_result download(void *user, const tw_pass_context *context) {
    (void)user;
    const tw_resource_info image = use_named(context, "chain.mip2");
    const VkBufferImageCopy region = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 2, 0, 1},
                                      .imageExtent = image.extent};
    vkCmdCopyImageToBuffer(context->commands, image.image, image.layout,
                           use_named(context, "mean").buffer, 1, &region);
    return TW_RESULT_OK;
}

static void an_upload_is_reduced_and_read_back(void **state) {
    (void)state;
    for (tw_backend backend = TW_BACKEND_RENDER_PASS; backend <= TW_BACKEND_DYNAMIC; backend++) {
        rig *playing = start(
            "mali-g76", backend,
            "  chain: {format: R8G8B8A8_UNORM, size: [4, 4], mips: 3, clear: [0.25098, 0, 0, 0]}\n"
            "  mean: {bytes: 4, export: host}\n"
            "passes:\n  - {name: screen, color: out}\n"
            "  - {name: upload, transfer_write: chain.mip0}\n"
            "  - {name: mips, transfer_read: chain.mip0, transfer_write: chain, covers: true}\n"
            "  - {name: download, transfer_read: chain.mip2, transfer_write: mean, covers: "
            "true}\n");
        set_callback(playing, "upload", upload, NULL);
        set_callback(playing, "mips", make_mips, NULL);
        set_callback(playing, "download", download, NULL);
        rig_record(playing);
        rig_record(playing);
        rig_finish(playing);
        assert_int_equal(rig_look(playing, "mean")[0], 0x40404060);
        const uint32_t step = tw_graph_pass(rig_graph(playing), tw_id("mips"))->step;
        assert_int_equal(rig_program(playing)->plans->steps.items[step].traffic.copied,
                         64 + 16 + 4);
        rig_stop(playing);
    }
}

static void a_chain_of_one_mip_needs_no_transfer(void **state) {
    (void)state;
    rig *playing =
        start("mali-g76", TW_BACKEND_DEFAULT,
              "  chain: {format: R8G8B8A8_UNORM, mips: full, export: true}\n"
              "passes:\n  - {name: screen, color: [out, chain]}\n"
              "  - {name: mips, transfer_read: chain.mip0, transfer_write: chain, covers: true}\n");
    set_callback(playing, "mips", make_mips, NULL);
    rig_record(playing);
    rig_finish(playing);
    rig_resize(playing, (VkExtent2D){1, 1}, (rig_screen){0});
    rig_record(playing);
    rig_finish(playing);
    rig_stop(playing);
}

// ---- Addresses ----

#define WORDS                                                      \
    "#version 450\n#extension GL_EXT_buffer_reference : require\n" \
    "layout(buffer_reference) buffer Words { uint words[]; };\n"   \
    "layout(push_constant) uniform Addresses { Words first, second; };\n"

static tw_result push_addresses(void *user, const tw_pass_context *context) {
    (void)user;
    VkDeviceAddress addresses[2] = {0};
    for (uint32_t i = 0, count = 0; i < context->pass->use_count; i++) {
        tw_resource_info use = {sizeof use};
        tw_pass_use(context, i, &use);
        if (use.address)
            addresses[count++] = use.address;
    }
    vkCmdPushConstants(context->commands, context->pipeline->layout,
                       context->pipeline->push_constant_stages, 0, sizeof addresses, addresses);
    return TW_RESULT_OK;
}

static void shaders_reach_temporaries_and_history_by_address(void **state) {
    (void)state;
    test_write("add.comp", WORDS "void main() { second.words[3] = first.words[3] + 1; }\n");
    test_write("show.frag", WORDS "layout(location = 0) out vec4 color;\n"
                                  "void main() { color = unpackUnorm4x8(first.words[3]); }\n");
#define ADD(from, to)                                                                   \
    "  - {name: " to ", compute: add.comp, dispatch: 1, storage_read: {resource: " from \
    ", address: true}, storage_write: {resource: " to ", address: true}}\n"
    rig *playing =
        start("android", TW_BACKEND_DEFAULT,
              "  a: {bytes: 16}\n  b: {bytes: 16}\n  c: {bytes: 16}\n  sum: {bytes: 16}\n"
              "passes:\n" ADD("sum.previous", "a") ADD("a", "b") ADD("b", "c")
                  ADD("c", "sum") "  - {name: show, fullscreen: show.frag, color: out,\n"
                                  "     storage_read: {resource: sum, address: true}}\n");
    const char *const passes[] = {"a", "b", "c", "sum", "show"};
    for (size_t i = 0; i < TW_COUNT(passes); i++)
        set_callback(playing, passes[i], push_addresses, NULL);
    for (int frame = 0; frame < 3; frame++)
        rig_record(playing);
    rig_finish(playing);
    assert_int_equal(rig_look(playing, "out")[0], 12);
    assert_null(tw_graph_pass(rig_graph(playing), tw_id("show"))->set_layout);
    rig_stop(playing);
}

// ---- Rays ----

static VkAccelerationStructureGeometryKHR triangle_at(VkDeviceAddress vertices) {
    return (VkAccelerationStructureGeometryKHR){
        VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
        .geometryType = VK_GEOMETRY_TYPE_TRIANGLES_KHR,
        .geometry.triangles = {VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
                               .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
                               .vertexData.deviceAddress = vertices, .vertexStride = 16,
                               .maxVertex = 2, .indexType = VK_INDEX_TYPE_NONE_KHR},
        .flags = VK_GEOMETRY_OPAQUE_BIT_KHR};
}

static VkAccelerationStructureGeometryKHR instance_at(VkDeviceAddress instance) {
    return (VkAccelerationStructureGeometryKHR){
        VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
        .geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR,
        .geometry.instances = {VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
                               .data.deviceAddress = instance}};
}

static tw_result build_mesh(void *mesh, const tw_pass_context *context) {
    const VkAccelerationStructureGeometryKHR geometry =
        triangle_at(use_named(context, "corners").address);
    tw_gpu_build_structure(rig_gpu(), context->commands, ((tw_gpu_structure *)mesh)->handle,
                           &geometry, 1, use_named(context, "work").address,
                           context->frame->number > 0);
    return TW_RESULT_OK;
}

static tw_result place_mesh(void *mesh, const tw_pass_context *context) {
    const VkAccelerationStructureInstanceKHR instance = {
        {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}},
        .mask = 0xFF,
        .accelerationStructureReference = ((tw_gpu_structure *)mesh)->address};
    vkCmdUpdateBuffer(context->commands, use_named(context, "instances").buffer, 0, sizeof instance,
                      &instance);
    return TW_RESULT_OK;
}

static tw_result build_world(void *user, const tw_pass_context *context) {
    (void)user;
    const VkAccelerationStructureGeometryKHR geometry =
        instance_at(use_named(context, "instances").address);
    tw_gpu_build_structure(rig_gpu(), context->commands,
                           use_named(context, "world").acceleration_structure, &geometry, 1,
                           use_named(context, "work").address, false);
    return TW_RESULT_OK;
}

// The triangle hides the pixels with x + y < 3, and moves away by 1 in each frame.
static void a_ray_hits_what_the_frame_built(void **state) {
    (void)state;
    assert_true(tw_gpu_offers_extension(rig_gpu(), VK_KHR_RAY_QUERY_EXTENSION_NAME));
    test_write("move.comp",
               "#version 450\n#include <tw/pass.glsl>\n"
               "TW_BUFFER(corners) { vec4 at[3]; };\nTW_BUFFER(count) { uint frames; };\n"
               "void main() { float z = ++frames;\n"
               "    at = vec4[](vec4(0, 0, z, 0), vec4(3.5, 0, z, 0), vec4(0, 3.5, z, 0)); }\n");
    test_write("trace.frag",
               "#version 460\n#extension GL_EXT_ray_query : require\n#include <tw/pass.glsl>\n"
               "layout(location = 0) out vec4 color;\n"
               "void main() {\n    rayQueryEXT query;\n"
               "    rayQueryInitializeEXT(query, TW_ACCELERATION_STRUCTURE(world), 0, 0xFF,\n"
               "                          vec3(gl_FragCoord.xy, 0), 0, vec3(0, 0, 1), 99);\n"
               "    while (rayQueryProceedEXT(query));\n"
               "    bool hit = rayQueryGetIntersectionTypeEXT(query, true) != 0;\n"
               "    color = vec4(hit ? rayQueryGetIntersectionTEXT(query, true) / 255 : 0, 0, 0, "
               "0);\n}\n");
    for (tw_backend backend = TW_BACKEND_RENDER_PASS; backend <= TW_BACKEND_DYNAMIC; backend++) {
        rig *playing = start(
            "desktop", backend,
            "  world: {acceleration_structure: top}\n  meshes: {acceleration_structure: bottom}\n"
            "  corners: {bytes: 48}\n  instances: {bytes: 64}\n  work: {bytes: 1MiB}\n"
            "  count: {bytes: 4, persistent: true}\n"
            "passes:\n"
            "  - {name: move, compute: move.comp, dispatch: 1, storage_read: count,\n"
            "     storage_write: [corners, count]}\n"
            "  - {name: mesh, build: meshes, build_from: corners, scratch: work}\n"
            "  - {name: place, transfer_write: instances, covers: true}\n"
            "  - {name: world, build: world, build_from: [instances, meshes], scratch: work}\n"
            "  - {name: trace, trace: world, color: out, fullscreen: trace.frag}\n");
        const VkAccelerationStructureGeometryKHR shapes[] = {triangle_at(0), instance_at(0)};
        tw_gpu_structure mesh, world;
        assert_true(tw_gpu_create_structure(rig_gpu(), &shapes[0], 1, &mesh));
        assert_true(tw_gpu_create_structure(rig_gpu(), &shapes[1], 1, &world));
        const tw_import_desc import = {sizeof import, .acceleration_structure = world.handle};
        assert_int_equal(tw_graph_import(rig_graph(playing), tw_id("world"), &import), 0);
        set_callback(playing, "mesh", build_mesh, &mesh);
        set_callback(playing, "place", place_mesh, &mesh);
        set_callback(playing, "world", build_world, NULL);
        for (int frame = 0; frame < 3; frame++)
            rig_record(playing);
        rig_finish(playing);
        const uint32_t *picture = rig_look(playing, "out");
        for (uint32_t i = 0; i < SIDE * SIDE; i++)
            assert_int_equal(picture[i], i % SIDE + i / SIDE < 3 ? 3 : 0);
        tw_gpu_destroy_structure(rig_gpu(), &world);
        tw_gpu_destroy_structure(rig_gpu(), &mesh);
        rig_stop(playing);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_upload_is_reduced_and_read_back),
        cmocka_unit_test(a_chain_of_one_mip_needs_no_transfer),
        cmocka_unit_test(shaders_reach_temporaries_and_history_by_address),
    };
    const struct CMUnitTest ray_tests[] = {cmocka_unit_test(a_ray_hits_what_the_frame_built)};
    int failures = cmocka_run_group_tests(tests, rig_open_device, rig_close_device);
    // scripts/test-sdk sets this. Debian 12's lavapipe has no ray queries.
    if (getenv("TILEWRIGHT_TEST_RAYS"))
        failures += cmocka_run_group_tests(ray_tests, rig_open_device, rig_close_device);
    return failures;
}
