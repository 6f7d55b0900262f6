#include "bench/variants/glslc.h"

#include "support/text.h"

#include <stdlib.h>

tw_defines bench_macros_of(tw_arena *arena, const tw_built_shader *shader,
                           const tw_variant *variant) {
    tw_defines macros = {0};
    for (uint32_t i = 0; i < shader->keywords.count; i++) {
        const tw_built_keyword *keyword = &shader->keywords.items[i];
        const char *value = keyword->values.items[variant->values[i]];
        if (keyword->kind == TW_KEYWORD_NAMED)
            *TW_PUSH(arena, &macros) =
                (tw_define){tw_format(arena, "%s_%s", keyword->name, value), "1"};
        else if (keyword->kind == TW_KEYWORD_INTEGER || variant->values[i])
            *TW_PUSH(arena, &macros) = (tw_define){keyword->name, value};
    }
    return macros;
}

bool bench_glslc(tw_arena *arena, const char *path, tw_defines macros, const char *output) {
    tw_text command = {arena};
    tw_append(&command, "exec glslc -O --target-env=vulkan1.1 '%s' -o %s", path, output);
    for (uint32_t i = 0; i < macros.count; i++)
        tw_append(&command, " -D%s=%s", macros.items[i].name, macros.items[i].value);
    return !system(command.data);
}
