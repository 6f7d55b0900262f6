#include "tests/shaderlib/court.h"

#include <math.h>

const test_image *draw_each(render_job job, const char *const *keys) {
    tw_arena *arena = test_arena();
    for (uint32_t i = 0; keys[i]; i++) {
        job.captures[i] = tw_format(arena, "image%u", i);
        job.resources = tw_format(arena, "%s  image%u: {channels: 4, encoding: float}\n",
                                  job.resources ? job.resources : "", i);
        job.passes = tw_format(arena,
                               "%s  - {name: draw%u, color: [image%u], depth: depth,\n"
                               "     clear: [depth], draw: {shader: plain}, %s}\n",
                               job.passes ? job.passes : "", i, i, keys[i]);
    }
    job.resources = tw_format(arena, "%s  depth: {depth: 16}\n", job.resources);
    job.shaders =
        job.shaders ? job.shaders : "  plain: {vertex: <tw/lit.vert>, fragment: <tw/lit.frag>}\n";
    return render(job);
}

const char *court(const char *lighting, const char *lights) {
    return tw_format(test_arena(),
                     "scene: 1\n"
                     "cameras: {main: {position: [0, 9, 16], target: [0, 0, 0], near: 1}}\n"
                     "materials: {plain: {color: 0.7, roughness: 0.3}}\n"
                     "meshes: {ground: {shape: plane, size: [40, 1, 40]},\n"
                     "         ball: {shape: sphere, size: 5}}\n"
                     "objects: [{mesh: ground, material: plain},\n"
                     "          {mesh: ball, material: plain, position: [0, 2.5, 0]}]\n"
                     "lighting: {%s}\nlights: [%s]\n",
                     lighting, lights);
}

double worst_relative_difference(test_image image, test_image reference) {
    double worst = 0;
    for (uint32_t i = 0; i < image.width * image.height * 4; i++) {
        assert_true(isfinite(image.texels[i]));
        worst = fmax(worst,
                     fabsf(image.texels[i] - reference.texels[i]) / (reference.texels[i] + 0.01));
    }
    return worst;
}
