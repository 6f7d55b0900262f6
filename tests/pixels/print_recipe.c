// Writes the random frame of a seed that failed into the current folder, to look into by hand.
#include "support/files.h"
#include "tests/pixels/recipe.h"

#include <stdlib.h>
#include <string.h>

static void save(tw_diagnostics *diagnostics, const char *path, const char *text) {
    tw_write_file(diagnostics, path, text, strlen(text));
}

int main(int count, char **arguments) {
    if (count < 2) {
        fputs("usage: print_recipe SEED [plain|wide|sampled]\n", stderr);
        return 2;
    }
    tw_arena arena = {0};
    tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
    uint64_t seed = strtoul(arguments[1], NULL, 10);
    const char *kind = count > 2 ? arguments[2] : "";
    recipe *frame = !strcmp(kind, "wide") ? recipe_generate_wide(&arena, seed)
                                          : recipe_generate(&arena, seed, !strcmp(kind, "plain"));
    if (!strcmp(kind, "sampled"))
        recipe_sample_reads(frame, seed, true);
    save(&diagnostics, "frame.yaml", recipe_yaml(&arena, frame));
    for (uint32_t i = 0; i < frame->passes.count; i++)
        if (frame->passes.items[i].kind != TW_PASS_COPY)
            save(&diagnostics, recipe_shader_name(&arena, frame, i),
                 recipe_shader(&arena, frame, i));
    tw_diagnostics_print(&diagnostics, stderr);
    int status = diagnostics.errors != 0;
    tw_diagnostics_free(&diagnostics);
    tw_arena_free(&arena);
    return status;
}
