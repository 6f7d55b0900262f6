#include "tests/tools/joining/against_alone.h"

#include "graph/read/read.h"
#include "tests/testing.h"
#include "tools/joining/joining.h"
#include "tools/joining/prove.h"
#include "variants/variants.h"

// Gives the ratio.
static double add_plan(const tw_program *joined, const tw_program *alone, comparison *sum) {
    const double ratio = (double)joined->plans->traffic_bytes / (double)alone->plans->traffic_bytes;
    bool has[TW_REWRITE_KIND_COUNT] = {0};
    TW_EACH (const tw_rewrite, rewrite, joined->plans->rewrites)
        has[rewrite->kind] = true;
    for (uint32_t kind = 0; kind < TW_REWRITE_KIND_COUNT; kind++)
        sum->having[kind] += has[kind];
    sum->settings++;
    sum->over += ratio > 1.05;
    sum->unfollowed += !joined->follows_joiner;
    sum->sum += ratio;
    sum->worst = ratio > sum->worst ? ratio : sum->worst;
    return ratio;
}

void compare_with_alone(const char *path, const char *platform, uint32_t settings,
                        comparison *sum) {
    tw_arena arena = {0};
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    const tw_build_options shaders = {.platform = tw_platform_load(&arena, &diagnostics, platform),
                                      .threads = 1};
    const tw_description *description =
        tw_description_load(&arena, &diagnostics, path, shaders.platform);
    assert_no_errors(&diagnostics);
    tw_builder *builder = tw_builder_create(&diagnostics, &shaders);
    const tw_pieces_view view =
        tw_view_for_pack(&arena, &diagnostics, description,
                         &(tw_compile_options){.scan = tw_builder_scan, .scan_context = builder});
    assert_no_errors(&diagnostics);
    uint64_t seed = UINT32_MAX;
    for (uint32_t i = 0; i <= settings; i++) {
        const tw_setting setting = i ? tw_random_setting(description, &seed) : (tw_setting){0};
        const tw_program *joined = tw_prove_setting(&arena, &view, setting.values, false);
        assert_no_errors(&diagnostics);
        const tw_compile_options options = {.scan = tw_scan_once,
                                            .scan_context = &view.pieces->scans,
                                            .price_only = true,
                                            .only = joined->plans->written};
        const tw_program *alone = tw_compile(&arena, &diagnostics, description, &options);
        assert_no_errors(&diagnostics);
        const double ratio = add_plan(joined, alone, sum);
        if (!i && ratio > sum->of_defaults)
            sum->of_defaults = ratio;
    }
    tw_builder_destroy(builder);
    tw_diagnostics_free(&diagnostics);
    tw_arena_free(&arena);
}

void print_comparison(const char *name, const comparison *sum) {
    print_message("%s: of %u settings, %u are over 1.05; mean %.3f, worst %.3f, defaults %.3f\n",
                  name, sum->settings, sum->over, sum->sum / sum->settings, sum->worst,
                  sum->of_defaults);
}
