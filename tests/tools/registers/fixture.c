#include "tests/tools/registers/fixture.h"

#include <string.h>

static const char lit_shader[] =
    "#version 450\n"
    "layout(binding = 0) uniform Scene { vec4 lights[4]; int count; };\n"
    "layout(binding = 1) readonly buffer List { int list[]; };\n"
    "layout(location = 0) in vec4 position;\n"
    "layout(location = 0) out vec4 color;\n"
    "void main() {\n"
    "    color = position;\n"
    "#if WAY == 2\n"
    "    #define EACH(held) held(0) held(1) held(2) held(3) held(4) held(5) held(6) held(7) \\\n"
    "        held(8) held(9) held(10) held(11) held(12) held(13) held(14) held(15)\n"
    "    #define START(n) vec4 v##n = sin(position * (n + 2));\n"
    "    #define STEP(n) color = sin(color + v##n); v##n += color;\n"
    "    EACH(START)\n"
    "    for (int i = 0; i < count; i++) { EACH(STEP) }\n"
    "#else\n"
    "    for (int i = 0; i < count; i++)\n"
    "        color += sin(color) * lights[WAY == 0 ? i : list[int(position.x) + i]];\n"
    "#endif\n"
    "}\n";

void describe(const char *top_level, const char *keys) {
    test_write("lit.yaml", tw_format(test_arena(),
                                     "tilewright: 1\n%s\nshaders:\n  lit:\n    fragment: lit.frag\n"
                                     "    keywords: {WAY: [0, 1, 2]}\n    %s\n",
                                     top_level, keys));
}

int compile_pack(void **state) {
    (void)state;
    test_write("lit.frag", lit_shader);
    describe("", "");
    return test_run("tilewright compile lit.yaml -p desktop -o lit.pack").status;
}

json_t *report(const char *environment, const char *arguments) {
    return json_loads(
        test_run_ok("%s tilewright report %s --format json", environment, arguments).output, 0,
        NULL);
}

json_int_t number_at(const json_t *json, const char *path) {
    for (const char *part = path; *part; part += *part == '.') {
        const char *key = tw_copy(test_arena(), part, strcspn(part, "."));
        json = json_is_array(json) ? json_array_get(json, (size_t)(*key - '0'))
                                   : json_object_get(json, key);
        part += strlen(key);
    }
    if (!json_is_number(json))
        fail_msg("the report has no number at %s", path);
    return (json_int_t)json_number_value(json);
}

json_int_t figure(const json_t *json, int way, const char *name) {
    return number_at(
        json,
        tw_format(test_arena(), "shaders.lit.variant_list.%d.registers.fragment.%s", way, name));
}
