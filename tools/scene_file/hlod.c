// Groups are the cells of a grid on the ground. Each further level joins four cells into one.
#include "tools/scene_file/hlod.h"

#include "support/sort.h"
#include "tools/scene_file/content.h"
#include "tools/scene_file/messages.h"
#include "tools/scene_file/simplify.h"
#include "tools/scene_file/stand_ins.h"
#include "tools/scene_file/values.h"

#include <string.h>

#define MAX_LEVELS 6
#define DEFAULT_SIZE_SHARE 0.5f    // of the distance
#define DEFAULT_ERROR_SHARE 0.002f // about two pixels of 1080, in a view of 60 degrees

struct tw_hlod_scope {
    const tw_node *node;
    float distance, size, error;
    uint32_t levels;
    tw_arena scratch;
    TW_LIST(tw_hlod_member) members;
};

tw_hlod_scope *tw_enter_hlod(tw_scene_file *scene_file, const tw_node *object) {
    tw_hlod_scope *outer = scene_file->hlod;
    const tw_node *node = tw_node_get(object, "hlod");
    bool wanted = true;
    if (!node)
        return outer;
    scene_file->hlod = NULL;
    if (tw_parse_bool(node->text, &wanted) && !wanted)
        return outer;
    if (!tw_node_is(node, TW_NODE_MAP) || !tw_node_get(node, "distance")) {
        tw_report(scene_file->reader.diagnostics, node->at, TW_MESSAGE_SCENE_NEEDS, "`hlod`",
                  "to be `false`, or a map with a `distance`");
        return outer;
    }
    tw_check_keys(&scene_file->reader, node,
                  (const char *[]){"distance", "size", "error", "levels", NULL}, "`hlod`");
    if (!tw_can_simplify())
        tw_report(scene_file->reader.diagnostics, node->at, TW_MESSAGE_NO_SIMPLIFIER);
    float distance = tw_get_positive(scene_file, node, "distance", 1);
    scene_file->hlod = TW_NEW(&scene_file->arena, tw_hlod_scope, 1);
    *scene_file->hlod = (tw_hlod_scope){
        node, distance, tw_get_positive(scene_file, node, "size", distance * DEFAULT_SIZE_SHARE),
        tw_get_positive(scene_file, node, "error", distance * DEFAULT_ERROR_SHARE),
        tw_read_integer(&scene_file->reader, tw_node_get(node, "levels"), 1, MAX_LEVELS, 1)};
    return outer;
}

// What is blended must be sorted by itself, and what a shader moves must keep its own origin.
void tw_offer_to_hlod(tw_scene_file *scene_file, tw_object_id id, const tw_object_desc *desc,
                      bool has_user) {
    tw_hlod_scope *scope = scene_file->hlod;
    if (!scope || desc->clip || desc->tint[3] < 1 || strstr(desc->layers, "transparent") ||
        tw_recall_material(scene_file, desc->material)->base_color[3] < 1 ||
        tw_recall_mesh(scene_file, desc->mesh)->margin > 0)
        return;
    *TW_PUSH(&scope->scratch, &scope->members) = (tw_hlod_member){id, *desc, has_user};
}

// Interleaving the bits of a cell's column and row puts the four cells of a parent together.
static void find_cells(tw_hlod_scope *scope) {
    float least[2] = {INFINITY, INFINITY};
    TW_EACH (tw_hlod_member, member, scope->members)
        for (size_t i = 0; i < 2; i++)
            least[i] = fminf(least[i], member->desc.transform.rows[2 * i][3]);
    TW_EACH (tw_hlod_member, member, scope->members) {
        for (size_t i = 0; i < 2; i++) {
            float place = (member->desc.transform.rows[2 * i][3] - least[i]) / scope->size;
            uint64_t cell = (uint64_t)tw_clamp(place, 0, 1e9f);
            for (size_t bit = 0; bit < 32; bit++)
                member->cell |= (cell >> bit & 1) << (2 * bit + i);
        }
    }
}

static int by_cell(const void *one, const void *other) {
    const tw_hlod_member *a = one, *b = other;
    if (a->cell != b->cell)
        return a->cell < b->cell ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

// Makes a group of each cell at this level, and gives their ids.
static tw_indices add_groups(tw_scene_file *scene_file, tw_hlod_scope *scope,
                             const tw_hlod_member *members, uint32_t count, uint32_t level) {
    tw_indices groups = {0};
    float factor = (float)(1u << level);
    for (uint32_t first = 0, end = 0; first < count && !tw_has_errors(scene_file); first = end) {
        while (end < count && !((members[end].cell ^ members[first].cell) >> 2 * level))
            end++;
        tw_indices objects = {0}, children = {0};
        for (uint32_t i = first; !level && i < end; i++)
            *TW_PUSH(&scope->scratch, &objects) = members[i].id;
        if (level)
            children = add_groups(scene_file, scope, members + first, end - first, level - 1);
        tw_stand_in_order order = {scope->node, members + first, end - first,
                                   scope->distance * factor, scope->error * factor};
        tw_indices stand_ins = tw_add_stand_ins(scene_file, &scope->scratch, &order);
        tw_hlod_desc desc = {sizeof desc,    order.distance, objects.count,   stand_ins.count,
                             children.count, objects.items,  stand_ins.items, children.items};
        if (!tw_has_errors(scene_file))
            *TW_PUSH(&scope->scratch, &groups) = tw_put_hlod(scene_file, &desc);
    }
    return groups;
}

void tw_leave_hlod(tw_scene_file *scene_file, tw_hlod_scope *outer) {
    tw_hlod_scope *scope = scene_file->hlod;
    scene_file->hlod = outer;
    if (!scope || scope == outer || !scope->members.count)
        return;
    scene_file->at = scope->node->at;
    find_cells(scope);
    tw_stable_sort(scope->members.items, scope->members.count, sizeof *scope->members.items,
                   by_cell);
    add_groups(scene_file, scope, scope->members.items, scope->members.count, scope->levels - 1);
    tw_arena_free(&scope->scratch);
}
