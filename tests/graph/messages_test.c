// Every message of the reader, at its line and column.
#include "tests/graph/reading.h"

#include <string.h>

#define RESOURCES                                                                        \
    "resources: {screen: {import: present}, hdr: {}, depth: {depth: 24}, data: {bytes: " \
    "64},\n  chain: {size: [8, 8], mips: 2, layers: 2}}\n"
#define PASS(keys) RESOURCES "passes: [{name: p, " keys "}]"
#define IMAGE(keys) "resources: {a: {" keys "}}"
#define SHADER(keys) "shaders: {lit: {vertex: v, " keys "}}"
#define WHEN(text)                                                                 \
    "options: {ssao: [true, false], tier: [low, high], mood: [high, low]}\n" PASS( \
        "color: hdr, when: " text)

static void faults_in_yaml(void **state) {
    (void)state;
    static const fault_case cases[] = {
        {"yaml-syntax", "brackets and commas from 2:9", "passes: [a, b@}"},
        {"yaml-syntax", "check the indentation", "resources:\n    a: {}\n  @b: {}"},
        {"yaml-syntax", "'/' between folders", "use: \"effects@\\sky.yaml\""},
        {"yaml-syntax", "plain text", "resources: {@[a]: {}}"},
        {"yaml-syntax", "merges only maps", IMAGE("<<: @4")},
        {"yaml-syntax", "Markdown", "x-a: {}\n@```"},
        {"yaml-syntax", "no-break space",
         "x-a: {} # a\npass_set:@\xC2\xA0"
         "1\npasses: []"},
        {"yaml-encoding", "save the file as UTF-8", "# café \xE9@ au lait"},
        {"tab-indentation", "indent with spaces", "resources:\n@\ta: {}"},
        {"tab-indentation", "indent with spaces", "passes:\n  - name: a\n@\tcolor: b"},
        {"yaml-tag", "write 'not'", WHEN("@!ssao ")},
        {"unknown-anchor", "&image", "resources: {a: @*image}"},
        {"unknown-anchor", "&self", "x-loop: &self [@*self]"},
        {"second-document", "second", "---\n@passes: []"},
        {"duplicate-key", "line 3", "resources:\n  a: {}\n  @a: {}"},
        {"duplicate-key", "'Bits'", IMAGE("bits: 8, @Bits: 8")},
        {"unknown-key", "did you mean 'resources'?", "@resorces: {}"},
        {"unknown-key", "did you mean 'color'?", PASS("@colour: [hdr]")},
        {"unknown-key", "space after the colon", IMAGE("@bits:8")},
        {"unknown-key", "no-break space", "@\xC2\xA0passes: []"},
        {"unknown-key", "an override", "overrides: {desktop: {@pases: {}}}"},
        {"unknown-key", "'size'", "overrides: {desktop: {resources: {a: {@szie: 1}}}}"},
        {"unknown-word", "did you mean 'srgb'?", IMAGE("encoding: @sgrb")},
        {"unknown-word", "one of: present, keep", IMAGE("import: @true")},
        {"bad-value", "a list of passes", "passes: @{a: {}}"},
        {"bad-value", "a map", "resources: @[a, b]"},
        {"bad-value", "true or false", IMAGE("persistent: @maybe")},
        {"bad-value", "64MiB", "budget: {traffic: @64 megs}"},
        {"bad-value", "did you mean '$n'?", "options: {n: [1, 4]}\n" IMAGE("samples: @n")},
        {"cannot-read", "No such file", "use: [@absent.yaml]"},
        // A column counts characters, not bytes.
        {"bad-value", "from 1 to 4", "resources: {größe: {channels: @5}}"},
    };
    assert_faults(cases);
}

static void a_decimal_comma_is_named_wherever_it_is(void **state) {
    (void)state;
    static const fault_case cases[] = {
        {"decimal-comma", "0.5", "resources:\n  a:\n    size: @0,5"},
        {"decimal-comma", "", IMAGE("size: @0,5")},
        {"decimal-comma", "", IMAGE("size: @1,5, bits: 8")},
        {"decimal-comma", "", IMAGE("size: '@0,5'")},
        {"decimal-comma", "", IMAGE("size: [@0,5]")},
        {"decimal-comma", "", "scales: {s: [1]}\n" IMAGE("size: @s * 0,5")},
        {"decimal-comma", "", IMAGE("clear: [0, @0,5, 1]")},
        {"decimal-comma", "", IMAGE("clear: [@0,5,0,5,0,5]")},
        {"decimal-comma", "", IMAGE("fallback: @0,5")},
        {"decimal-comma", "thousands", IMAGE("bytes: @1,024")},
        {"decimal-comma", "", "scales: {s: [@1,0, 0,85]}"},
        {"decimal-comma", "", "scales: {s: [1, @0,5]}"},
        {"decimal-comma", "", "scales:\n  s:\n    - @0,5"},
        {"decimal-comma", "", "options: {sharpness: [@0,5, 0,75]}"},
        {"decimal-comma", "", "budget: {traffic: @1,5MiB}"},
        {"decimal-comma", "", PASS("depth: depth, state: {depth_bias: [@1,5, 2]}")},
        {"decimal-comma", "", "options: {n: [1, 2]}\n" PASS("color: hdr, when: 'n > 1@,5'")},
    };
    assert_faults(cases);
}

static void faults_in_expressions(void **state) {
    (void)state;
    static const fault_case cases[] = {
        {"expression-syntax", "the operators are", WHEN("ssao @&& tiler")},
        {"expression-syntax", "'=='", WHEN("tier @= low")},
        {"expression-syntax", "')'", WHEN("'(ssao or tiler@'")},
        {"expression-syntax", "a name", WHEN("ssao and @or")},
        {"unknown-name", "did you mean 'ssao'?", WHEN("not @ssoa")},
        {"unknown-name", "did you mean 'mobile'?", "overrides: {@mobil: {}}"},
        {"unknown-value", "did you mean 'high'?", WHEN("\"tier == @hihg\"")},
        {"unknown-value", "'desktop'", WHEN("platform == @desktp")},
        {"unknown-value", "'mobile' is not a value", WHEN("platform == @mobile")},
        {"not-a-condition", "low, high", WHEN("@tier")},
        {"cannot-compare", "no order", WHEN("(ssao or tiler) @> 0")},
        {"cannot-compare", "no order", WHEN("@tier < mood")},
        {"unknown-name", "'MAP'", SHADER("keywords: {MAP: flag}, rules: [not @MAPS]")},
    };
    assert_faults(cases);
}

static void faults_in_resources(void **state) {
    (void)state;
    static const fault_case cases[] = {
        {"bad-name", "letters", "resources: {@a.b: {}}"},
        {"case-clash", "'hdr' and 'HDR'", "resources: {hdr: {}, @HDR: {}}"},
        {"case-clash", "", "scales: {s: [1], @S: [1]}"},
        {"unknown-format", "'R8G8B8A8_UNORM'", IMAGE("format: @R8G8B8A8_UNROM")},
        {"unknown-format", "'R16G16B16A16_SFLOAT'", IMAGE("format: @RGBA16F")},
        {"unknown-format", "'D24_UNORM_S8_UINT'", IMAGE("format: @D24S8")},
        {"unknown-scale", "did you mean 'scene'?", "scales: {scene: 1}\n" IMAGE("size: @scen / 2")},
        {"key-conflict", "'format'", IMAGE("format: R8_UNORM, @bits: 8")},
        {"key-conflict", "'depth' or 'stencil'", IMAGE("depth: 16, @channels: 1")},
        {"key-conflict", "a buffer", IMAGE("bytes: 4, @mips: 2")},
        {"key-conflict", "'import'", IMAGE("import: keep, @persistent: true")},
        {"key-conflict", "unless it has 'per'", IMAGE("bytes: 4, @size: 0.5")},
        {"key-conflict", "an image", IMAGE("@per: pixel")},
        {"key-conflict", "'resizable'", IMAGE("bytes: 4, resizable: true, @per: pixel")},
        {"key-conflict", "an image", PASS("color: [{resource: hdr, @traffic: 4}]")},
        {"bad-resource", "a buffer or an import", IMAGE("resizable: @true")},
        {"bad-value", "a multiple of 4", IMAGE("resizable: true, bytes: @6")},
        {"bad-value", "in pixels", IMAGE("resizable: true, import: keep, size: @0.5")},
        {"bad-value", "pow2_down", IMAGE("round: @up")},
        {"bad-value", "a tile's", IMAGE("bytes: 4, per: @tile")},
        {"bad-size", "once it is rounded", IMAGE("size: [65536, 1], round: @3")},
        {"bad-value", "1, 2, 4, 8", IMAGE("samples: @3")},
        {"bad-value", "factor over 0", IMAGE("size: @0")},
        {"bad-value", "[width, height]", IMAGE("size: @2048")},
        {"bad-value", "from 1 to 65536", IMAGE("size: [@-4, 4]")},
        {"bad-value", "size in bytes", IMAGE("bytes: @0")},
        {"bad-value", "a depth from 0 to 1", IMAGE("depth: 16, clear: @2")},
        {"bad-value", "whole number", IMAGE("encoding: uint, clear: @0.5")},
        {"bad-value", "true, false or host", IMAGE("export: @cpu")},
        {"bad-value", "multiple of 6", IMAGE("type: cube, size: [4, 4], layers: @2")},
        {"bad-size", "depends on itself", "resources: {a: {size: b}, b: {size: @a * 2}}"},
        {"bad-size", "comes from a mip",
         "resources: {chain: {mips: 3}, a: {}, b: {size: @a}}\n"
         "passes: [{name: p, color: [chain.mip2, a]}]"},
        {"bad-resource", "one sample", "resources: {@a: {import: present, samples: 4}}"},
        {"bad-resource", "output extent", "resources: {@a: {import: present, size: 0.5}}"},
        {"bad-resource", "one mip", "resources: {@a: {samples: 4, mips: 2}}"},
        {"bad-resource", "square", "resources: {@a: {type: cube, size: [4, 8]}}"},
        {"bad-resource", "3d", "resources: {@a: {type: 2d, size: [4, 4, 4]}}"},
        {"bad-resource", "not both", "resources: {@a: {size: [4, 4, 4], layers: 4}}"},
        {"second-present", "after 'a'", "resources: {a: {import: present}, @b: {import: present}}"},
    };
    assert_faults(cases);
}

static void faults_in_passes(void **state) {
    (void)state;
    static const fault_case cases[] = {
        {"missing-key", "'name'", RESOURCES "passes: [@{color: hdr}]"},
        {"missing-key", "'to'", PASS("copy: @{from: hdr}")},
        {"missing-key", "'resource'", PASS("color: hdr, sample: [@{chain: nearest}]")},
        {"missing-key", "'dispatch'", "passes: [{name: @p, compute: a.comp}]"},
        {"bad-name", "a pass", RESOURCES "passes: [{name: @<b>, color: hdr}]"},
        {"duplicate-name", "frame.yaml:4", PASS("color: hdr},\n {name: @p, color: hdr")},
        {"unknown-resource", "pass 'p' samples 'chian', which is not a resource did you mean",
         PASS("color: hdr, sample: [@chian]")},
        {"not-compute", "`queue: async`", PASS("color: [hdr], queue: @async")},
        {"unknown-resource", "did you mean 'hdr'?", PASS("color: [@HDR]")},
        {"bad-part", "2 mips", PASS("color: @chain.mip2")},
        {"bad-part", "1 layer,", PASS("color: @hdr.layer1")},
        {"bad-part", "'.previous'", PASS("color: hdr, sample: @hdr.prev")},
        {"bad-part", "no history", PASS("color: hdr, sample: @screen.previous")},
        {"bad-use", "cannot be written", PASS("color: @hdr.previous")},
        {"bad-use", "a depth image", PASS("color: @depth")},
        {"bad-use", "a colour image", PASS("depth: @screen")},
        {"bad-use", "a buffer", PASS("color: hdr, sample: @data")},
        {"bad-use", "an image", PASS("color: hdr, indirect: @chain")},
        {"bad-use", "two images or two buffers", PASS("copy: {from: hdr, to: @data}")},
        {"bad-use", "'stages'", PASS("color: hdr, read: {resource: @depth, stages: vertex}")},
        {"used-twice", "'color'", PASS("color: [hdr, @hdr]")},
        {"used-twice", "", PASS("color: [chain, @chain.layer1]")},
        {"identifier-clash", "'depth'",
         PASS("color: hdr, sample: [depth, {resource: @chain, as: depth}]")},
        {"no-attachment", "'kind: compute'", RESOURCES "passes: [{name: @p, sample: hdr}]"},
        {"too-many-colors", "more than 8",
         "resources: {c$i: {repeat: {i: 9}}}\n"
         "passes: [{name: p, color: [c0, c1, c2, c3, c4, c5, c6, c7, @c8]}]"},
        {"not-attached", "'depth'", PASS("color: hdr, depth_test: depth, clear: @depth")},
        {"not-attached", "under 'depth'",
         PASS("color: hdr, depth_test: depth, clear: @depth.depth")},
        {"not-attached", "'storage_write'",
         PASS("kind: compute, storage_read: data, clear: @data")},
        {"no-aspect", "stencil: true", PASS("depth: @depth, clear: depth.stencil")},
        {"not-skippable", "not persistent", PASS("color: @hdr, skippable: true")},
        {"not-skippable", "for 'q' to get",
         RESOURCES
         "passes: [{name: p, color: @hdr, skippable: true}, {name: q, read: hdr, color: screen}]"},
        {"not-skippable", "`copy`", PASS("color: @screen, skippable: true")},
        {"missing-key", "'repeat'", PASS("color: hdr, turns: @n")},
        {"bad-value", "a name", PASS("color: hdr, repeat: {i: 1}, turns: @2")},
        {"bad-value", "'n - 1'", PASS("color: hdr, repeat: {i: 1}, turns: @n + 1")},
        {"unknown-resource", "did you mean 'chain'?",
         RESOURCES "passes: [{name: p$i, color: hdr, repeat: {i: @chian.mips}}]"},
        {"bad-part", "last mip",
         "resources: {a: {size: [4, 4], mips: full}}\npasses: [{name: p, color: @a.mip3}]"},
        {"no-stencil", "'stencil: true'",
         RESOURCES "passes: [{name: @p, depth: depth, state: {stencil: {pass: zero}}}]"},
        {"key-conflict", "also tests", PASS("depth: depth, @depth_test: depth")},
        {"key-conflict", "a compute pass", PASS("kind: compute, @color: hdr")},
        {"key-conflict", "'fullscreen'", PASS("color: hdr, fullscreen: a.frag, @draw: {}")},
        {"bad-value", "[x, y, width, height]", PASS("color: hdr, area: @[0, 0, 4]")},
        {"bad-value", "all pixels or all fractions", PASS("color: hdr, area: [0, 0, 0.5, @512]")},
        {"bad-value", "a fraction over 0", PASS("color: hdr, area: [0, 0, @1/0, 1]")},
        {"area-outside", "reaches outside", PASS("color: hdr, area: @[0.5, 0, 1, 1]")},
        {"bad-value", "resource's own 'clear'", PASS("color: hdr, clear: @[0, 0, 0, 1]")},
        {"bad-value", "one resource", PASS("depth: @[depth, hdr]")},
        {"unknown-word", "none, add,", PASS("color: hdr, blend: @additive")},
        {"bad-value", "[source, destination]", PASS("color: hdr, blend: {color: @one}")},
        {"missing-key", "'color'", PASS("color: hdr, blend: @{alpha: [one, one]}")},
        {"bad-value", "letters of rgba", PASS("color: hdr, write_mask: @rgx")},
        {"key-conflict", "not under 'color'", PASS("depth: {resource: depth, @blend: add}")},
        {"not-attached", "a sweep", PASS("color: hdr, draw: {color: {resource: @chain}}")},
        {"dual-source", "not 2",
         RESOURCES "passes: [@{name: p, color: [hdr, chain], blend: {color: [one, src1_color]}}]"},
        {"bad-use", "'compare' and 'reduction'",
         PASS("color: hdr, sample: {resource: @depth, sampler: {compare: true, reduction: min}}")},
        {"key-conflict", "a transfer pass", PASS("transfer_write: hdr, @sample: depth")},
        {"key-conflict", "a raster pass",
         PASS("color: hdr, fullscreen: a.frag, @transfer_read: depth")},
        {"bad-use", "only a buffer",
         PASS("kind: compute, storage_write: {resource: @hdr, address: true}")},
        {"bad-use", "'acceleration_structure'", PASS("color: hdr, trace: @depth")},
        {"bad-use", "is an acceleration structure",
         "resources: {w: {acceleration_structure: top}}\npasses: [{name: p, scratch: @w}]"},
        {"key-conflict", "the application owns",
         "resources: {w: {acceleration_structure: top, @clear: 0}}"},
        {"unknown-pass", "did you mean 'ui'?",
         PASS("color: hdr, after: @UI}, {name: ui, color: hdr")},
        {"placement-cycle", "a cycle", RESOURCES "passes: [{name: @p, color: hdr, after: p}]"},
    };
    assert_faults(cases);
}

static void faults_in_shaders(void **state) {
    (void)state;
    static const fault_case cases[] = {
        {"unknown-shader", "did you mean 'lit'?",
         SHADER("") "\n" PASS("color: hdr, shaders: @lot")},
        {"missing-stage", "needs 'vertex', 'tess_control', ", "shaders: {@lit: {}}"},
        {"platform-stage", "'mali-g76' lacks", "shaders: {lit: {geometry: @lit.geom}}"},
        {"stage-conflict", "'vertex' and 'mesh'", "shaders: {lit: {vertex: a, mesh: @b}}"},
        {"missing-stage", "'fragment' stage", SHADER("") "\n" PASS("color: hdr, fullscreen: @lit")},
        {"unknown-keyword", "did you mean 'FOG'?",
         SHADER("keywords: {FOG: flag}") "\n" PASS("color: hdr, shaders: lit, keywords: [@FOGS]")},
        {"bad-setting", "0, 2",
         SHADER("keywords: {N: [0, 2]}") "\n" PASS("color: hdr, shaders: lit, keywords: {@N: 1}")},
        {"bad-name", "no digit first", SHADER("keywords: {@2D: flag}")},
        {"case-clash", "", SHADER("keywords: {FOG: flag, @fog: flag}")},
        {"duplicate-value", "'2'", SHADER("keywords: {N: [0, 2, @2.0]}")},
        {"bad-value", "'flag'", SHADER("keywords: {N: @bool}")},
        {"bad-value", "'flag'", SHADER("keywords: {N: @[]}")},
        {"bad-value", "an integer", SHADER("keywords: {N: [@0.5, 1]}")},
        {"bad-value", "one line", SHADER("defines: {A: \"@1\\n#error\"}")},
        {"macro-clash", "'defines'", SHADER("keywords: {@A: flag}, defines: [A]")},
        {"macro-clash", "'FOG_EXP'", SHADER("keywords: {FOG: [NONE, EXP], @FOG_EXP: flag}")},
        {"unknown-key", "'variants'", SHADER("budget: {@varients: 4}")},
    };
    assert_faults(cases);
}

static void faults_in_options_and_composition(void **state) {
    (void)state;
    write_description("blur.yaml", "inputs: [source]\nparameters: {radius: 2}");
    static const fault_case cases[] = {
        {"duplicate-value", "'true'", "options: {a: [true, @True]}"},
        {"bad-value", "[true, false]", "options: {a: @[]}"},
        {"bad-name", "no meaning in expressions", "options: {@not: [1, 2]}"},
        {"not-by-option", "'scales'", "options: {a: [1, 0]}\noverrides: {a: {@scales: {s: 1}}}"},
        {"unknown-pass", "did you mean 'ui'?",
         RESOURCES "passes: [{name: ui, color: hdr}]\noverrides: {tiler: {passes: {@iu: null}}}"},
        {"unknown-resource", "did you mean 'depth'?",
         RESOURCES "overrides: {tiler: {resources: {@dept: {size: 0.5}}}}"},
        {"unknown-resource", "'tiler' removes it",
         PASS("color: @hdr") "\noverrides: {tiler: {resources: {hdr: null}}}"},
        {"bad-value", "(with n=3)", "options: {n: [1, 3]}\n" IMAGE("samples: @$n")},
        {"unknown-parameter", "did you mean 'size'?",
         "parameters: {size: 1}\n" IMAGE("size: @$sise")},
        {"bad-arithmetic", "divides by zero", IMAGE("size: @$(1 / 0)")},
        {"bad-arithmetic", "$(name)", IMAGE("size: '@${n}'")},
        {"bad-value", "1..4", IMAGE("repeat: {i: @1-4}")},
        {"file-cycle", "frame.yaml", "use: [@./frame.yaml]"},
        {"cannot-read", "Letter case matters", "use: [@Blur.yaml]"},
        {"cannot-read", "'<tw/bloom.yaml>'", "use: [@<tw/blom.yaml>]"},
        {"unknown-argument", "did you mean 'radius'?",
         RESOURCES "use: {file: blur.yaml, with: {source: hdr, @raduis: 1}}"},
        {"unknown-resource", "add with: {source: NAME}", "use: [@blur.yaml]"},
    };
    assert_faults(cases);
}

static void one_run_reports_many_faults_in_order(void **state) {
    (void)state;
    static const fault_case cases[] = {
        {"unknown-resource unknown-word unknown-key unknown-format duplicate-key bad-value", "",
         "passes: [{name: p, color: [@albeda], blend: @over, @kep: true}]\n"
         "resources: {albedo: {format: @RGBA}, @albedo: {}}\n"
         "pass_set: @-1"},
        // A fault is listed once, however many settings have it.
        {"unknown-resource unknown-resource", "",
         "options: {a: [true, false], b: [false, true]}\n"
         "passes: [{name: p, color: @x}, {name: q, color: @y, when: b and not a}]"},
    };
    assert_faults(cases);
}

static void faults_that_have_no_line_of_their_own(void **state) {
    (void)state;
    test_write("empty.yaml", "");
    test_write("later.yaml", "# from the future\ntilewright: 2\nwarp: true\n");
    write_description("frame.yaml", "options: {ssao: [true, false]}");
    static const char *const cases[][2] = {
        {"empty.yaml -p desktop", "empty.yaml:1:1: error: a description starts with "
                                  "'tilewright: 1' [missing-version]"},
        {"later.yaml -p desktop",
         "later.yaml:2:13: error: this file is for version 2 of the "
         "language, and this release reads version 1 [unsupported-version]"},
        {"frame.yaml -p mali-g67", "[unknown-platform]\n      | did you mean 'mali-g76'?"},
        {"frame.yaml -p desktop --set ssoa=1", "[unknown-option]\n      | did you mean 'ssao'?"},
        {"frame.yaml -p desktop --set ssao=2", "which has: true, false [bad-setting]"},
        {"frame.yaml -p empty.yaml", "empty.yaml:1:1: error: expected a profile"},
        {". -p desktop", "Is a directory [cannot-read]"},
    };
    for (size_t i = 0; i < TW_COUNT(cases); i++) {
        test_result result = test_run("tilewright explain %s", cases[i][0]);
        assert_contains(result.errors, cases[i][1]);
        assert_null(strstr(result.errors, "warp"));
        assert_int_equal(result.status, 1);
    }
}

static void every_message_has_a_test(void **state) {
    (void)state;
    test_run_ok(
        "cd \"$SOURCE\"; ids=$(cat graph/messages.h graph/read/messages.h support/messages.h | "
        "tr -d '\\\\\\n' | "
        "grep -o 'TW_ERROR, *\"[a-z-]*' | cut -d '\"' -f 2); [ -n \"$ids\" ] || exit\n"
        "for id in $ids; do grep -rq \"[\\\"[]$id[]\\\"]\" tests/graph tests/support || "
        "{ echo $id; untested=1; }; done; [ -z \"$untested\" ]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faults_in_yaml),
        cmocka_unit_test(a_decimal_comma_is_named_wherever_it_is),
        cmocka_unit_test(faults_in_expressions),
        cmocka_unit_test(faults_in_resources),
        cmocka_unit_test(faults_in_passes),
        cmocka_unit_test(faults_in_shaders),
        cmocka_unit_test(faults_in_options_and_composition),
        cmocka_unit_test(one_run_reports_many_faults_in_order),
        cmocka_unit_test(faults_that_have_no_line_of_their_own),
        cmocka_unit_test(every_message_has_a_test),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
