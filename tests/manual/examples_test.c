// The manual: its links, the examples' figures, and its fenced blocks, a page at a time and in
// order.
//
//     any          one that starts with a file's name, in a comment, is saved under that name
//     any PATH     is an excerpt: that file of the source tree has it, line for line
//     yaml         a whole description is compiled for a phone and for a desktop
//     c            one that starts with #include is compiled
//     sh           is run
//     text         after `sh`: each line starts a line of what that printed
#include "support/text.h"
#include "tests/testing.h"

#include <ctype.h>
#include <glob.h>
#include <jansson.h>
#include <string.h>
#include <unistd.h>

typedef struct page {
    const char *path, *folder;
    const char *printed;
    tw_strings descriptions; // waiting for the shaders that follow them
} page;

static uint32_t blocks_checked;

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static const char *line_at(const char *text) {
    return tw_format(test_arena(), "%.*s", (int)strcspn(text, "\n"), text);
}

static const char *named_file(const char *block) {
    const char *line = line_at(block), *name = strchr(line, ' ');
    bool is_comment = starts_with(line, "# ") || starts_with(line, "// ");
    return is_comment && !strchr(name + 1, ' ') && strchr(name, '.') ? name + 1 : NULL;
}

static const char *save(const page *at, const char *name, const char *block) {
    return test_write(tw_format(test_arena(), "%s/%s", at->folder, name), block);
}

static void expect_printed(const page *at, const char *lines) {
    for (const char *line = lines; *line; line = strchr(line, '\n') + 1)
        assert_contains(at->printed, tw_format(test_arena(), "\n%s", line_at(line)));
}

static void check_excerpt(const page *at, const char *file, const char *block) {
    const char *source = test_read(tw_format(test_arena(), TW_SOURCE_DIR "/%s", file), NULL);
    if (!strstr(tw_format(test_arena(), "\n%s", source), tw_format(test_arena(), "\n%s", block)))
        fail_msg("%s shows what %s lacks:\n%s", at->path, file, block);
}

static void check_block(page *at, const char *language, const char *block) {
    const char *name = named_file(block), *excerpted = strchr(language, ' ');
    if (excerpted) {
        check_excerpt(at, excerpted + 1, block);
    } else if (!strcmp(language, "sh")) {
        at->printed = test_run_ok("set -e; cd %s; echo\n%s", at->folder, block).output;
    } else if (!strcmp(language, "text") && at->printed) {
        expect_printed(at, block);
    } else if (!strcmp(language, "c") && starts_with(block, "#include")) {
        test_run_ok("cc -std=c11 -Wall -Werror -Wno-unused -fsyntax-only -I '%s' "
                    "-I \"$SOURCE/runtime/include\" -I \"$SOURCE/scene/include\" '%s'",
                    TW_VULKAN_INCLUDE_DIR, save(at, "example.c", block));
    } else if (name) {
        save(at, name, block);
    } else if (!strcmp(language, "yaml") && starts_with(block, "tilewright: 1")) {
        const char *file = tw_format(test_arena(), "example%u.yaml", at->descriptions.count);
        *TW_PUSH(test_arena(), &at->descriptions) = save(at, file, block);
    } else {
        return;
    }
    blocks_checked++;
}

static void check_blocks(page *at, const char *text) {
    // Descriptions may name these without showing them.
    save(at, "lit.vert", "#version 450\nvoid main() { gl_Position = vec4(0); }\n");
    save(at, "lit.frag", "#version 450\nvoid main() {}\n");
    for (const char *fence = strstr(text, "\n```"); fence; fence = strstr(fence + 1, "\n```")) {
        const char *language = line_at(fence + 4), *start = strchr(fence + 1, '\n') + 1;
        fence = strstr(start, "\n```");
        assert_non_null(fence);
        check_block(at, language, tw_format(test_arena(), "%.*s\n", (int)(fence - start), start));
    }
    for (uint32_t i = 0; i < at->descriptions.count; i++)
        test_run_ok("for platform in mali-g76 desktop; do "
                    "tilewright compile '%s' -p $platform -o example.pack || exit; done",
                    at->descriptions.items[i]);
}

// A heading's anchor is its letters, digits and `_` in lower case, with `-` between its words.
static bool has_anchor(const char *text, const char *anchor) {
    for (const char *heading = strstr(text, "\n##"); heading;
         heading = strstr(heading + 1, "\n##")) {
        const char *wanted = anchor, *letter = strchr(heading, ' ') + 1;
        for (; *letter != '\n'; letter++) {
            const int own = *letter == ' ' ? '-' : tolower((unsigned char)*letter);
            if ((isalnum(own) || own == '-' || own == '_') && *wanted++ != own)
                break;
        }
        if (*letter == '\n' && *wanted == ')')
            return true;
    }
    return false;
}

static void check_links(const char *path, const char *text) {
    int folder_length = (int)(strrchr(path, '/') - path);
    for (const char *link = strstr(text, "]("); link; link = strstr(link + 1, "](")) {
        if (starts_with(link + 2, "http"))
            continue;
        const int length = (int)strcspn(link + 2, "#)");
        const char *target =
            length ? tw_format(test_arena(), "%.*s/%.*s", folder_length, path, length, link + 2)
                   : path;
        const char *rest = link + 2 + length;
        if (access(target, F_OK) != 0 ||
            (*rest == '#' && !has_anchor(test_read(target, NULL), rest + 1)))
            fail_msg("%s links to %s%.*s", path, target, (int)strcspn(rest, ")"), rest);
    }
}

static glob_t pages;

static void the_examples_work(void **state) {
    (void)state;
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        print_message("%s\n", pages.gl_pathv[i]);
        page at = {pages.gl_pathv[i], tw_format(test_arena(), "page%zu", i)};
        check_blocks(&at, test_read(at.path, NULL));
    }
    assert_true(blocks_checked >= 20);
}

static void the_links_lead_somewhere(void **state) {
    (void)state;
    for (size_t i = 0; i < pages.gl_pathc; i++)
        check_links(pages.gl_pathv[i], test_read(pages.gl_pathv[i], NULL));
}

static double mebibytes(const json_t *plan, const char *field) {
    return json_number_value(json_object_get(plan, field)) / (1024 * 1024);
}

static json_t *explain(const char *example, const char *platform, const char *schedule) {
    return json_loads(test_run_ok("tilewright explain \"$SOURCE/examples/%s/frame.yaml\" -p %s "
                                  "--schedule %s --format json",
                                  example, platform, schedule)
                          .output,
                      0, NULL);
}

static void the_examples_figures_are_current(void **state) {
    (void)state;
    const char *figures = test_read(TW_SOURCE_DIR "/docs/benchmarks.md", NULL);
    const char *examples[] = {"dungeon", "harbor", "openworld"};
    const char *platforms[] = {"mali-g76", "desktop"};
    for (size_t e = 0; e < TW_COUNT(examples); e++) {
        for (size_t p = 0; p < TW_COUNT(platforms); p++) {
            json_t *best = explain(examples[e], platforms[p], "best");
            json_t *naive = explain(examples[e], platforms[p], "naive");
            const char *row = tw_format(test_arena(), "| %s | `%s` |", examples[e], platforms[p]);
            assert_contains(figures, row);
            const char *traffic = line_at(strstr(figures, row));
            assert_contains(traffic, tw_format(test_arena(), "%s %.1f |", row,
                                               mebibytes(naive, "traffic_bytes")));
            assert_contains(traffic,
                            tw_format(test_arena(), "**%.1f**", mebibytes(best, "traffic_bytes")));
            assert_contains(figures, tw_format(test_arena(), "%s %zu | %zu | %.1f | %.1f |", row,
                                               json_array_size(json_object_get(best, "steps")),
                                               json_array_size(json_object_get(naive, "steps")),
                                               mebibytes(best, "memory_bytes"),
                                               mebibytes(naive, "memory_bytes")));
            json_decref(best);
            json_decref(naive);
        }
    }
}

int main(void) {
    glob(TW_SOURCE_DIR "/*.md", 0, NULL, &pages);
    glob(TW_SOURCE_DIR "/docs/*.md", GLOB_APPEND, NULL, &pages);
    glob(TW_SOURCE_DIR "/docs/recipes/*.md", GLOB_APPEND, NULL, &pages);
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_examples_work),
                                       cmocka_unit_test(the_links_lead_somewhere),
                                       cmocka_unit_test(the_examples_figures_are_current)};
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    globfree(&pages);
    return failed;
}
