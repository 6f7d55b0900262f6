// Each way of changing a description is put under a condition that holds in one setting of
// hundreds, so that no sample meets it by chance. In settings that meet several of those, the
// pieces that the selectors give must be what the setting has when it is read by itself.
#include "compiler/pieces/witnesses.h"
#include "support/text.h"
#include "tests/graph/reading.h"
#include "tools/joining/prove.h"

#include <string.h>

#define OPTIONS 120
#define TERMS 8
#define CONDITIONS (OPTIONS / TERMS)
#define SETTINGS 40

// Each '?' becomes a condition. Lines that start with '~' are kept or dropped at random.
static const char *const files[][2] = {
    {"pipeline.yaml",
     "parameters: {shadow_size: 256, tint: 0, blurs: 1}\n"
     "inputs: {extra: null}\n"
     "resources:\n"
     "  target: {import: present}\n"
     "  depth: {depth: 24}\n"
     "  hdr: {encoding: float}\n"
     "  half: {size: hdr / 2, fallback: 0}\n"
     "  mask: {channels: 1, fallback: 1}\n"
     "  shadow: {depth: 16, size: [$shadow_size, 256], shared: true, fallback: 1}\n"
     "passes:\n"
     "  - {name: shadow, depth: shadow, shared: true}\n"
     "  - {name: opaque, color: [hdr], depth: depth, sample: [shadow, $extra], defines: {T: "
     "$tint}}\n"
     "  - {name: mask, color: [mask], depth_test: depth, when: ?}\n"
     "  - {name: particles, color: [hdr], depth_test: depth, blend: add}\n"
     "  - {name: blur$i, repeat: {i: $blurs}, sample: [hdr], color: [half], blend: add}\n"
     "  - {name: tonemap, read: [hdr, mask], sample: [half], color: [target], covers: true}\n"
     "overrides:\n"
     "~  ? and 1: {resources: {hdr: {channels: 3, encoding: ufloat, bits: 5}}}\n"
     "~  ? and 2: {parameters: {blurs: 3}}\n"},
    {"outline.yaml",
     "parameters: {side: 1}\n"
     "resources: {edges: {channels: 1, size: $side}}\n"
     "passes: [{name: find_edges, after: opaque, sample: [depth], color: [edges], covers: true}]\n"
     "extend: {tonemap: {sample: [edges], defines: {OUTLINE: 1}}}\n"},
    {"frame.yaml",
     "parameters: {tint: 0, side: 1, mirror_size: 0.5, given: null}\n"
     "resources:\n"
     "  reflection: {size: $mirror_size, fallback: 0}\n"
     "  noise: {size: [8, 8], persistent: true}\n"
     "  trail: {}\n"
     "passes:\n"
     "  - {use: pipeline.yaml, view: mirror, size: $mirror_size, with: {target: reflection},\n"
     "     without: [particles], when: ?}\n"
     "  - {use: pipeline.yaml, with: {tint: $tint, extra: $given}}\n"
     "  - {name: water, after: opaque, sample: [reflection], color: [hdr], depth: depth}\n"
     "~  - {use: outline.yaml, when: ?, with: {side: $side}}\n"
     "~  - {when: ?, passes: [{name: trail, sample: [trail.previous], color: [trail], when: ?}]}\n"
     "~  - {name: smear, when: ?, sample: [hdr.previous], color: [target], blend: add}\n"
     "  - {name: hud, color: [target], fullscreen: hud}\n"
     "shaders: {hud: {fragment: hud.frag}}\n"
     "overrides:\n"
     "~  ? and 1: {parameters: {tint: 1}}\n"
     "~  ? and 2: {parameters: {side: 0.5}}\n"
     "~  ? and 3: {parameters: {mirror_size: 0.25}}\n"
     "~  ? and 4: {parameters: {given: noise}}\n"
     "~  ? and 5: {passes: {particles: null}}\n"
     "~  ? and 6: {passes: {water: {after: particles}}}\n"
     "~  ? and 7: {passes: {decals: {before: water, color: [hdr], depth_test: depth}}}\n"
     "~  ? and 8: {resources: {hdr: {samples: 4}, depth: {samples: 4}, mask: {samples: 4}}}\n"
     "~  ? and 9: {resources: {hdr: {size: 0.5}, target: {}}, passes: {tonemap: {read: null, "
     "sample: [hdr]}}}\n"
     "~  ? and 10: {shaders: {hud: {defines: {BIG: 1}}}}\n"
     "~  ? and 11: {extend: {hud: {sample: [depth]}}}\n"
     "~  ? and 12: {passes: {opaque: {state: {depth_compare: greater}}}}\n"
     "~  ? and 13: {resources: {half: {export: true}}}\n"
     "~  ? and 14: {passes: {hud: {skippable: true, keep: true}}}\n"
     "~  ? and 15: {passes: {water: {state: {stencil: {compare: equal}}}}, resources: {depth: "
     "{stencil: true}}}\n"
     "~  ? and 16: {resources: {shadow: {size: [64, 64]}}}\n"},
};

// Options from `TERMS * which` on must all be true.
static void append_condition(tw_text *text, uint32_t which) {
    for (uint32_t i = 0; i < TERMS; i++)
        tw_append(text, "%so%u", i ? " and " : "", TERMS * which + i);
}

static const tw_description *describe(uint64_t *seed) {
    const char *path = NULL;
    for (size_t f = 0; f < TW_COUNT(files); f++) {
        tw_text text = {test_arena()};
        for (uint32_t i = 0; i < OPTIONS; i++)
            tw_append(&text, "%s  o%u: [false, true]\n", i ? "" : "options:\n", i);
        for (const char *c = files[f][1]; *c; c++) {
            if (*c == '?')
                append_condition(&text, test_random(seed, CONDITIONS));
            else if (*c != '~')
                tw_append_bytes(&text, c, 1);
            else if (test_random(seed, 5) < 2)
                c = strchr(c, '\n');
        }
        path = write_description(files[f][0], text.data);
    }
    return load_description("mali-g76", path);
}

static void compare_forms(tw_pieces *pieces, const uint32_t *setting) {
    tw_witness witness;
    assert_true(tw_witness_setting(pieces, setting, &witness));
    for (uint32_t i = 0; i < pieces->subjects.count; i++) {
        const tw_subject_of_pieces *subject = pieces->subjects.items[i];
        for (uint32_t f = 0; f < subject->forms.count; f++) {
            const tw_form *form = subject->forms.items[f];
            if (tw_diagram_at(pieces->description->diagrams, form->where, setting) !=
                (form == tw_form_in(&witness, subject)))
                fail_msg("'%s' has another form than its selector gives", subject->name);
        }
    }
}

static void rare_settings_get_their_own_pieces(void **state) {
    (void)state;
    const test_seeds seeds = test_seed_range(12);
    test_write("hud.frag", "");
    for (uint32_t number = seeds.first; number < seeds.end; number++) {
        uint64_t seed = number;
        tw_arena arena = {0};
        tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
        const tw_description *description = describe(&seed);
        tw_pieces *pieces =
            tw_find_pieces(&arena, &diagnostics, description, NULL, NULL, NULL, true);
        assert_no_errors(&diagnostics);
        const tw_pieces_view view = tw_view_pieces(
            &arena, pieces, tw_start_program(&arena, description, &(tw_compile_options){0}));
        for (uint32_t i = 0; i < SETTINGS; i++) {
            tw_setting setting = {0};
            for (uint32_t option = 0, holds = 0; option < OPTIONS; option++) {
                holds = option % TERMS ? holds : test_random(&seed, 4) <= i % 3;
                setting.values[option] = holds || test_random(&seed, 2);
            }
            compare_forms(pieces, setting.values);
            tw_setting_is_sound(&view, setting.values);
            assert_no_errors(&diagnostics);
        }
        tw_diagnostics_free(&diagnostics);
        tw_arena_free(&arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(rare_settings_get_their_own_pieces)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
