#include "variants/link/primitives.h"

#include "support/text.h"
#include "variants/link/messages.h"

// By the number of vertices.
static const char *const names[] = {
    [1] = "points", "lines", "triangles", "lines_adjacency", [6] = "triangles_adjacency"};

// Either stage may say. Points go over the other's shape.
static uint32_t tessellated_vertices(const tw_linkage *linkage) {
    const uint32_t control = linkage->reflections[TW_TESS_CONTROL]->primitive_vertices;
    const uint32_t evaluation = linkage->reflections[TW_TESS_EVALUATION]->primitive_vertices;
    return control == 1 || !evaluation ? control : evaluation;
}

const tw_link_failure *tw_check_primitives(tw_arena *arena, const tw_linkage *linkage) {
    const tw_reflection *geometry = linkage->reflections[TW_GEOMETRY];
    const bool tessellates = linkage->stages & TW_TESSELLATION_STAGES;
    if (geometry && geometry->writes_layer && linkage->interface && linkage->interface->views > 1)
        return tw_link_fail(
            arena, TW_GEOMETRY, NULL,
            "it runs once for each layer: emit only the one that gl_ViewIndex gives",
            TW_MESSAGE_LAYER_IN_MULTIVIEW, linkage->pass->name);
    if (!geometry ||
        (!tessellates && (!linkage->pass || linkage->pass->action == TW_ACTION_CALLBACK)))
        return NULL;
    const uint32_t taken = geometry->primitive_vertices;
    const uint32_t given = tessellates ? tessellated_vertices(linkage) : 3;
    if (!taken || !given || taken == given)
        return NULL;
    return tw_link_fail(arena, TW_GEOMETRY, NULL,
                        tw_format(arena, "write 'layout(%s) in;'", names[given]),
                        TW_MESSAGE_WRONG_PRIMITIVE, names[taken],
                        tessellates ? "tessellation makes"
                                    : tw_format(arena, "pass '%s' draws", linkage->pass->name),
                        names[given]);
}
