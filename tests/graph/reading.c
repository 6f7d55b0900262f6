#include "tests/graph/reading.h"

#include "graph/read/keys.h"
#include "graph/read/read.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

const char *write_description(const char *name, const char *text) {
    return test_write(name, tw_format(test_arena(), "tilewright: 1\n%s\n", text));
}

const tw_platform *load_platform(const char *name) {
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    const tw_platform *platform = tw_platform_load(test_arena(), &diagnostics, name);
    assert_no_errors(&diagnostics);
    return platform;
}

const tw_description *load_description(const char *platform, const char *path) {
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    const tw_description *description =
        tw_description_load(test_arena(), &diagnostics, path, load_platform(platform));
    assert_no_errors(&diagnostics);
    return description;
}

const tw_description *read_description(const char *platform, const char *text) {
    return load_description(platform, write_description("frame.yaml", text));
}

const tw_frame *frame_for(const tw_description *description, const char *setting) {
    tw_strings settings = {0};
    for (size_t length; (length = strcspn(setting, " ")); setting += length + !!setting[length])
        *TW_PUSH(test_arena(), &settings) = tw_copy(test_arena(), setting, length);
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    tw_setting chosen;
    tw_description_select(description, &diagnostics, settings, &chosen);
    const tw_frame *frame = tw_frame_for(test_arena(), &diagnostics, description, chosen.values);
    assert_no_errors(&diagnostics);
    return frame;
}

const tw_frame *read_frame(const char *text) {
    return frame_for(read_description("mali-g76", text), "");
}

// Resources, passes and shaders all start with their names.
static const void *find_named(const void *items, uint32_t count, size_t size, const char *name) {
    for (const char *item = items; count--; item += size)
        if (!strcmp(*(const char *const *)item, name))
            return item;
    fail_msg("nothing is named '%s'", name);
    abort();
}

const tw_resource *resource_named(const tw_frame *frame, const char *name) {
    return find_named(frame->resources.items, frame->resources.count, sizeof(tw_resource), name);
}

const tw_pass *pass_named(const tw_frame *frame, const char *name) {
    return find_named(frame->passes.items, frame->passes.count, sizeof(tw_pass), name);
}

const tw_shader *shader_named(const tw_frame *frame, const char *name) {
    return find_named(frame->shaders.items, frame->shaders.count, sizeof(tw_shader), name);
}

const char *spell_passes(const tw_frame *frame) {
    tw_text text = {test_arena()};
    for (uint32_t i = 0; i < frame->passes.count; i++)
        tw_append(&text, "%s%s", i ? " " : "", frame->passes.items[i].name);
    return tw_text_string(&text);
}

const char *spell_uses(const tw_pass *pass) {
    tw_text text = {test_arena()};
    for (uint32_t i = 0; i < pass->uses.count; i++) {
        const tw_use *use = &pass->uses.items[i];
        tw_append(&text, "%s%s:%s", i ? " " : "", tw_use_key(use->kind, pass->kind == TW_PASS_COPY),
                  use->name);
    }
    return tw_text_string(&text);
}

const char *spell_defines(tw_defines defines) {
    tw_text text = {test_arena()};
    for (uint32_t i = 0; i < defines.count; i++)
        tw_append(&text, "%s%s=%s", i ? " " : "", defines.items[i].name, defines.items[i].value);
    return tw_text_string(&text);
}

const char *spell_size(const tw_frame *frame, const char *resource) {
    tw_size size = resource_named(frame, resource)->size;
    if (size.kind == TW_SIZE_INHERITED)
        return "inherited";
    if (size.kind == TW_SIZE_PIXELS)
        return tw_format(test_arena(), "%ux%ux%u", size.pixels[0], size.pixels[1], size.pixels[2]);
    return tw_format(test_arena(), "%u/%u of %s", size.factor.numerator, size.factor.denominator,
                     size.scale == TW_NONE ? "output" : frame->scales.items[size.scale].name);
}

// Takes the marks out of `text`, and gives each as "id line:column".
static const char *take_marks(char *text, const char *ids) {
    tw_text marks = {test_arena()};
    uint32_t line = 2, column = 1;
    char *kept = text;
    for (; *text; text++) {
        if (*text == '@') {
            int length = (int)strcspn(ids, " ");
            tw_append(&marks, "%.*s %u:%u\n", length, ids, line, column);
            ids += length + !!ids[length];
            continue;
        }
        line += *text == '\n';
        column = *text == '\n' ? 1 : column + ((*text & 0xC0) != 0x80);
        *kept++ = *text;
    }
    *kept = '\0';
    return tw_text_string(&marks);
}

static bool is_as_marked(fault_case wanted, bool is_profile) {
    tw_arena *arena = test_arena();
    char *unmarked = tw_format(arena, "%s", wanted.text);
    const char *expected = take_marks(unmarked, wanted.ids);
    const char *path = write_description("frame.yaml", unmarked);
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    bool accepted =
        is_profile ? !!tw_platform_load(arena, &diagnostics, path)
                   : !!tw_description_load(arena, &diagnostics, path, load_platform("mali-g76"));
    tw_text found = {arena}, said = {arena};
    for (uint32_t i = 0; i < diagnostics.list.count; i++) {
        const tw_diagnostic *item = &diagnostics.list.items[i];
        tw_append(&found, "%s %u:%u\n", item->id, item->line, item->column);
        if (!i)
            tw_append(&said, "%s %s", item->text, item->hint ? item->hint : "");
    }
    bool as_marked = !accepted && !strcmp(tw_text_string(&found), expected) &&
                     strstr(tw_text_string(&said), wanted.words);
    if (!as_marked) {
        fprintf(stderr, "\n%s\nshould give \"%s\" and\n%s", wanted.text, wanted.words, expected);
        tw_diagnostics_print(&diagnostics, stderr);
    }
    tw_diagnostics_free(&diagnostics);
    return as_marked;
}

void assert_fault_cases(const fault_case *cases, size_t count, bool are_profiles) {
    size_t as_marked = 0;
    for (size_t i = 0; i < count; i++)
        as_marked += is_as_marked(cases[i], are_profiles);
    assert_int_equal(as_marked, count);
}

void save_examples(const char *page, const char *folder) {
    static const char fence[] = "```yaml\n";
    tw_arena *arena = test_arena();
    const char *block = test_read(tw_format(arena, "%s/docs/%s.md", TW_SOURCE_DIR, page), NULL);
    for (uint32_t number = 0; (block = strstr(block, fence)); number++) {
        block += strlen(fence);
        const char *text = tw_copy(arena, block, (size_t)(strstr(block, "```") - block));
        int length = (int)strcspn(text, "\n");
        if (!strncmp(text, "tilewright: 1", strlen("tilewright: 1")))
            test_write(tw_format(arena, "%s/%s%u.yaml", folder, page, number), text);
        else if (text[0] == '#' && !strncmp(text + length - 5, ".yaml", 5))
            test_write(tw_format(arena, "%s/%.*s", folder, length - 2, text + 2), text);
    }
}
