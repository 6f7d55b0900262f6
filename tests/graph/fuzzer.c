// libFuzzer's entry point. An input is tried as an expression, and as a description that is then
// planned. What follows a line "---" is saved as "other.yaml", to be used or to be the profile.
#include "graph/read/read.h"
#include "support/files.h"
#include "support/text.h"
#include "tools/joining/joining.h"

#include <stdlib.h>
#include <string.h>

// The search for a schedule is bounded, but takes too long here for large frames.
#define MAX_PLANNED_PASSES 64
#define MAX_JOINED_PASSES 16

// A result that is known with a variable open must be the result for each of its values.
static void try_expression(tw_arena *arena, tw_diagnostics *diagnostics, const char *text) {
    static const char *truths[] = {"true", "false"}, *numbers[] = {"0", "2", "4"};
    static const char *names[] = {"none", "low", "high"};
    const tw_variable variables[] = {
        {"ssao", {truths, 2}}, {"lights", {numbers, 3}}, {"quality", {names, 2}, {names, 3}}};
    const tw_expression *expression =
        tw_expression_parse(arena, diagnostics, (tw_location){0}, text, variables, 3);
    for (uint32_t lights = 0; expression && lights < 3; lights++) {
        tw_truth open = tw_expression_evaluate(expression, (uint32_t[]){0, TW_NONE, 1});
        tw_truth known = tw_expression_evaluate(expression, (uint32_t[]){0, lights, 1});
        if (known == TW_UNKNOWN || (open != TW_UNKNOWN && open != known))
            abort();
    }
}

static void plan(tw_arena *arena, tw_diagnostics *diagnostics, const tw_description *description) {
    uint32_t passes = 0;
    for (uint32_t i = 0; i < description->frames.count; i++)
        passes += description->frames.items[i].passes.count;
    if (passes > MAX_PLANNED_PASSES)
        return;
    // What can be planned whole must also hold in pieces.
    if (description->in_pieces ||
        (tw_compile(arena, diagnostics, description, &(tw_compile_options){0}) &&
         passes <= MAX_JOINED_PASSES))
        tw_compile_in_pieces(arena, diagnostics, description, &(tw_compile_options){0});
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        if (!strncmp(diagnostics->list.items[i].id, "plan-", 5)) { // the plan checker's
            tw_diagnostics_print(diagnostics, stderr);
            abort();
        }
    }
}

// Changing bytes seldom leaves a description valid, so few such inputs reach the planner. These are
// put at the start of a map instead, with a word of the input for each '@'.
static const char *const entries[] = {
    "size: 0.5",
    "size: @",
    "size: [8, 8]",
    "size: [4, 4, 4]",
    "mips: 3",
    "layers: 2",
    "samples: 4",
    "type: cube",
    "type: 3d",
    "fallback: 1",
    "clear: 1",
    "export: true",
    "export: host",
    "import: keep",
    "persistent: true",
    "stencil: true",
    "bytes: 64",
    "encoding: uint",
    "shared: true",
    "sampler: nearest",
    "color: @",
    "depth: @",
    "depth_test: @",
    "read: @",
    "sample: @",
    "storage_read: @",
    "storage_write: @",
    "indirect: @",
    "vertices: @",
    "uniforms: @",
    "sample: @.previous",
    "read: @.previous",
    "sample: @.mip1",
    "read: @.layer1",
    "covers: true",
    "clear: true",
    "blend: add",
    "keep: true",
    "merge: false",
    "skippable: true",
    "when: @",
    "when: false",
    "before: @",
    "after: @",
    "kind: compute",
    "repeat: {i: 2}",
    "area: [0, 0, 4, 4]",
    "name: x, copy: {from: @, to: @}}\n  - {",
};

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room) __attribute__((weak));

// A word that starts after one of `signs`, at or after a random place. It may be empty.
static size_t find_word(const char *text, const char *signs, uint64_t *seed, size_t *start) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    *start = (*seed >> 33) % (strlen(text) + 1);
    *start += strcspn(text + *start, signs);
    *start += text[*start] != '\0';
    return strspn(text + *start, "abcdefghijklmnopqrstuvwxyz_0123456789");
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned random) {
    if (random % 4 == 0)
        return LLVMFuzzerMutate(data, size, room);
    tw_arena arena = {0};
    const char *text = tw_copy(&arena, data, size);
    bool inserts = random % 4 > 1; // or else it replaces the first item of a list
    const char *pattern = inserts ? entries[random / 4 % TW_COUNT(entries)] : "@";
    uint64_t seed = random;
    size_t place = 0, start = 0, replaced = find_word(text, inserts ? "{" : "[", &seed, &place);
    tw_text changed = {&arena};
    tw_append_bytes(&changed, text, place);
    for (; *pattern; pattern++) {
        size_t length = *pattern == '@' ? find_word(text, "[", &seed, &start) : 1;
        tw_append_bytes(&changed, *pattern == '@' ? text + start : pattern, length);
    }
    if (inserts && pattern[-1] != '{')
        tw_append(&changed, ", ");
    tw_append(&changed, "%s", text + place + (inserts ? 0 : replaced));
    if (changed.size <= room)
        memcpy(data, changed.data, size = changed.size);
    tw_arena_free(&arena);
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static tw_arena lasting;
    static const tw_platform *phone;
    tw_arena arena = {0};
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    if (!phone)
        phone = tw_platform_load(&lasting, &diagnostics, "mali-g76");
    char *text = tw_copy(&arena, data, size), *rest = strstr(text, "\n---\n");
    try_expression(&arena, &diagnostics, text);

    const tw_platform *platform = NULL;
    if (rest) {
        size = (size_t)(rest - text);
        *rest = '\0';
        tw_write_file(&diagnostics, "other.yaml", rest + 5, strlen(rest + 5));
        platform = tw_platform_load(&arena, &diagnostics, "other.yaml");
    }
    const tw_description *description = tw_description_read(
        &arena, &diagnostics, &(tw_source){"frame.yaml", text, size}, platform ? platform : phone);
    if (description)
        plan(&arena, &diagnostics, description);
    remove("other.yaml");
    tw_diagnostics_free(&diagnostics);
    tw_arena_free(&arena);
    return 0;
}
