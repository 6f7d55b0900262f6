// The plan for Graphviz: passes in boxes by step, and an arrow for each use of what another wrote.
#include "graph/read/keys.h"
#include "tools/explain/explain.h"

#include <string.h>

// In a label, a backslash starts an escape and an ampersand an entity.
static const char *quoted(tw_arena *arena, const char *text) {
    tw_text out = {arena};
    tw_append(&out, "\"");
    for (; *text; text++) {
        if (*text == '&')
            tw_append(&out, "&amp;");
        else
            tw_append(&out, "%s%c", strchr("\"\\", *text) ? "\\" : "", *text);
    }
    tw_append(&out, "\"");
    return out.data;
}

typedef struct writer {
    uint32_t step, pass;
    tw_part part;
} writer;
typedef TW_LIST(writer) writers;

static void draw_sources(const tw_explanation *shown, tw_text *out, const writers *earlier,
                         uint32_t s, const tw_plan_pass *pass, const tw_plan_use *use) {
    const tw_plan_resource *resources = shown->plan->resources.items;
    const char *name = tw_part_name(shown->arena, resources, use->part);
    const char *key = use->kind == TW_USE_RESOLVE
                          ? "resolve"
                          : tw_use_key(use->kind, pass->declared->kind == TW_PASS_COPY);
    const char *label = quoted(shown->arena, tw_format(shown->arena, "%s (%s)", name, key));
    bool found = false;
    TW_EACH (const writer, from, *earlier) {
        if (!tw_parts_overlap(from->part, use->part))
            continue;
        found = true;
        tw_append(out, "  pass%u -> pass%u [label=%s, %s];\n", from->pass, pass->index, label,
                  from->step == s ? "color=\"#2a9d6f\"" : "color=\"#d1603d\", penwidth=2");
    }
    if (!found && !tw_use_is_written(use->kind))
        tw_append(out, "  start%u [label=%s, shape=plaintext, style=\"\"];\n  start%u -> pass%u;\n",
                  use->part.resource, quoted(shown->arena, resources[use->part.resource].name),
                  use->part.resource, pass->index);
}

static void note_write(tw_arena *arena, writers *earlier, writer now) {
    writer *same = NULL;
    TW_EACH (writer, each, *earlier)
        same = tw_same_part(each->part, now.part) ? each : same;
    *(same ? same : TW_PUSH(arena, earlier)) = now;
}

static void draw_step(const tw_explanation *shown, tw_text *out, uint32_t s, writers *by_resource) {
    tw_arena *arena = shown->arena;
    const tw_step *step = &shown->plan->steps.items[s];
    tw_append(out, "  subgraph cluster%u {\n    label=\"%u: %s pass, %s\";\n    tooltip=%s;\n", s,
              s + 1, tw_step_kind_word(step), tw_format_bytes(arena, tw_step_bytes(step)),
              quoted(arena, step->end_reason));
    TW_EACH (const tw_plan_pass, pass, step->passes)
        tw_append(out, "    pass%u [label=%s];\n", pass->index,
                  quoted(arena, tw_pass_title(arena, pass)));
    tw_append(out, "  }\n");
    TW_EACH (const tw_plan_pass, pass, step->passes) {
        TW_EACH (const tw_plan_use, use, pass->uses)
            draw_sources(shown, out, &by_resource[use->part.resource], s, pass, use);
        TW_EACH (const tw_plan_use, use, pass->uses)
            if (tw_use_is_written(use->kind))
                note_write(arena, &by_resource[use->part.resource],
                           (writer){s, pass->index, use->part});
    }
}

void tw_explain_as_dot(const tw_explanation *shown, tw_text *out) {
    const tw_plan *plan = shown->plan;
    const char *title =
        tw_format(shown->arena, "%s: green stays on tile, orange goes through memory",
                  tw_explanation_title(shown));
    tw_append(
        out,
        "digraph plan {\n  label=%s;\n"
        "  graph [fontname=Helvetica, fontsize=11, style=rounded, color=gray60, labeljust=l];\n"
        "  node [fontname=Helvetica, shape=box, style=filled, fillcolor=\"#e8eef7\"];\n"
        "  edge [fontname=Helvetica, fontsize=9];\n",
        quoted(shown->arena, title));
    writers *by_resource = TW_NEW(shown->arena, writers, plan->resources.count);
    for (uint32_t s = 0; s < plan->steps.count; s++)
        draw_step(shown, out, s, by_resource);
    TW_EACH (const tw_culled_pass, culled, plan->culled)
        tw_append(out, "  pass%u [label=%s, tooltip=%s, style=dashed, fontcolor=gray50];\n",
                  culled->index,
                  quoted(shown->arena, plan->frame->passes.items[culled->index].name),
                  quoted(shown->arena, culled->reason));
    tw_append(out, "}\n");
}
