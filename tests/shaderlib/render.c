#include "tests/shaderlib/render.h"

#include "support/text.h"

static const char capture_shader[] =
    "#version 450\n"
    "#include <tw/pass.glsl>\n"
    "layout(location = 0) in vec2 uv;\n"
    "layout(location = 0) out vec4 color;\n"
    "void main() { color = textureLod(TW_TEXTURE(source), uv, 0.0); }\n";

static void add_capture(tw_text *passes, const char *source, const char *target) {
    tw_append(passes,
              "  - {name: to_%s, color: [%s], fullscreen: capture.frag,\n"
              "     sample: [{resource: %s, as: source, sampler: {filter: nearest}}]}\n",
              target, target, source);
}

const test_image *render(render_job job) {
    tw_arena *arena = test_arena();
    tw_text resources = {arena}, passes = {arena}, flags = {arena};
    uint32_t count = 0;
    for (; count < TW_COUNT(job.captures) && job.captures[count]; count++) {
        tw_append(&resources, "  capture%u: {format: R32G32B32A32_SFLOAT, export: true}\n", count);
        add_capture(&passes, job.captures[count], tw_format(arena, "capture%u", count));
        tw_append(&flags, " --save capture%u=capture%u.bin", count, count);
    }
    add_capture(&passes, job.captures[0], "backbuffer");
    if (job.scene)
        tw_append(&flags, " --scene '%s'", test_write("scene.yaml", job.scene));

    test_write("capture.frag", capture_shader);
    test_write("frame.yaml",
               tw_format(arena,
                         "tilewright: 1\nuse: [<tw/lit.yaml>]\nresources:\n"
                         "  backbuffer: {import: present}\n%s%spasses:\n%s%sshaders:\n%s",
                         job.resources, resources.data, job.passes, passes.data,
                         job.shaders ? job.shaders : ""));
    test_run_ok("tilewright compile frame.yaml -p %s -o frame.pack",
                job.platform ? job.platform : "desktop");
    test_run_ok("tilewright run frame.pack -o frame.png --validate --extent %ux%u --frames %u%s",
                RENDER_WIDTH, RENDER_HEIGHT, job.frames ? job.frames : 1, flags.data);

    test_image *images = TW_NEW(arena, test_image, count);
    for (uint32_t i = 0; i < count; i++) {
        size_t size = 0;
        void *texels = test_read(test_path(tw_format(arena, "capture%u.bin", i)), &size);
        assert_int_equal(size, sizeof(float) * 4 * RENDER_WIDTH * RENDER_HEIGHT);
        images[i] = (test_image){RENDER_WIDTH, RENDER_HEIGHT, texels};
    }
    return images;
}
