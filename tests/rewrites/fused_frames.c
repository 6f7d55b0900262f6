#include "tests/rewrites/fused_frames.h"

#include "support/text.h"
#include "tests/testing.h"

void write_stage(const char *name, const char *declarations, const char *body) {
    test_write(name, tw_format(test_arena(),
                               "#version 450\n"
                               "#include <tw/pass.glsl>\n"
                               "layout(location = 0) in vec2 uv;\n"
                               "layout(location = 0) out vec4 color;\n"
                               "%s\nvoid main() { %s }\n",
                               declarations, body));
}

const char *write_frame(const char *text) {
    return test_write("frame.yaml", tw_format(test_arena(), "tilewright: 1\n%s", text));
}

const char *planned_passes(const tw_plan *plan) {
    tw_text text = {test_arena()};
    TW_EACH (const tw_step, step, plan->steps)
        TW_EACH (const tw_plan_pass, pass, step->passes)
            for (uint32_t m = 0; m < tw_members_of(pass).count; m++)
                tw_append(&text, "%s%s",
                          m           ? "+"
                          : text.size ? " "
                                      : "",
                          tw_members_of(pass).items[m].declared->name);
    return tw_text_string(&text);
}

void write_kernel(const char *name, const char *size, const char *declarations, const char *body) {
    test_write(name,
               tw_format(test_arena(),
                         "#version 450\n"
                         "#include <tw/pass.glsl>\n"
                         "layout(%s) in;\n"
                         "%s\nvoid main() { ivec2 at = ivec2(gl_GlobalInvocationID.xy); %s }\n",
                         size, declarations, body));
}
