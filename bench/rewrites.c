// What the rewrites save on random frames that are written as engines write them.
#include "compiler/compile.h"
#include "graph/read/read.h"
#include "support/files.h"
#include "tests/pixels/recipe.h"
#include "variants/variants.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FRAMES 100

static void save(tw_diagnostics *diagnostics, const char *path, const char *text) {
    tw_write_file(diagnostics, path, text, strlen(text));
}

static double traffic(const recipe *frame, const char *platform_name, bool no_rewrites) {
    tw_arena arena = {0};
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    save(&diagnostics, "frame.yaml", recipe_yaml(&arena, frame));
    for (uint32_t i = 0; i < frame->passes.count; i++)
        if (frame->passes.items[i].kind != TW_PASS_COPY)
            save(&diagnostics, recipe_shader_name(&arena, frame, i),
                 recipe_shader(&arena, frame, i));
    const tw_platform *platform = tw_platform_load(&arena, &diagnostics, platform_name);
    const tw_description *description =
        tw_description_load(&arena, &diagnostics, "frame.yaml", platform);
    tw_builder *builder = tw_builder_create(&diagnostics, &(tw_build_options){platform});
    const tw_compile_options options = {
        TW_SCHEDULE_BEST, {2400, 1080}, tw_builder_scan, builder, no_rewrites};
    const tw_program *program =
        description ? tw_compile(&arena, &diagnostics, description, &options) : NULL;
    if (!program) {
        tw_diagnostics_print(&diagnostics, stderr);
        exit(1);
    }
    const double bytes = (double)program->plans->traffic_bytes;
    tw_builder_destroy(builder);
    tw_diagnostics_free(&diagnostics);
    tw_arena_free(&arena);
    return bytes;
}

int main(void) {
    static const char *const platforms[] = {"mali-g76", "android", "adreno-640", "desktop"};
    printf("Modelled traffic of %d random frames that sample everything (geometric mean; worst)\n"
           "%-12s%24s%28s\n",
           FRAMES, "platform", "of --no-rewrites", "of the frame with `read`");
    // While one of these lasts, glslang keeps its built-ins from one build to the next.
    tw_diagnostics unused = TW_DIAGNOSTICS_INIT;
    tw_arena lasting = {0};
    tw_builder *keeper = tw_builder_create(
        &unused, &(tw_build_options){tw_platform_load(&lasting, &unused, "desktop")});
    for (size_t p = 0; p < TW_COUNT(platforms); p++) {
        double sums[2] = {0}, worst[2] = {0};
        for (uint64_t seed = 0; seed < FRAMES; seed++) {
            tw_arena arena = {0};
            recipe *frame = recipe_generate(&arena, seed, true);
            const double with_read = traffic(frame, platforms[p], true);
            recipe_sample_reads(frame, seed, false);
            const double best = traffic(frame, platforms[p], false);
            const double ratios[] = {best / traffic(frame, platforms[p], true), best / with_read};
            for (int i = 0; i < 2; i++) {
                sums[i] += log(ratios[i]);
                worst[i] = fmax(worst[i], ratios[i]);
            }
            tw_arena_free(&arena);
        }
        printf("%-12s%17.2fx; %.2fx%21.2fx; %.2fx\n", platforms[p], exp(sums[0] / FRAMES), worst[0],
               exp(sums[1] / FRAMES), worst[1]);
    }
    tw_builder_destroy(keeper);
    tw_arena_free(&lasting);
    return 0;
}
