// Runs a fullscreen pass inside the shader of one that reads its output at its own pixel. A
// rewrite's passes are the writer and the reader, and its subject is the writer's colour
// attachment. A chain takes one rewrite for each link.
#include "compiler/rewrite/fuse_nodes.h"
#include "compiler/rewrite/rewrite.h"
#include "support/text.h"

// The written pass that makes one of a node's accesses. A colour attachment's number in that pass
// goes to `color`.
static uint32_t maker_of(const tw_pass_node *node, const tw_access *access, uint32_t *color) {
    const uint32_t index = *color = tw_index_of(node, access);
    for (uint32_t m = 0; node->fusion && m < node->fusion->recipe.members.count; m++) {
        const tw_fusion_member *member = &node->fusion->recipe.members.items[m];
        for (*color = 0; *color < member->interface->outputs.count; ++*color)
            if (member->locations[*color] == index)
                return node->fusion->passes[m].index;
        for (uint32_t i = 0;
             access->use.binding != TW_NONE && i < member->interface->bindings.count; i++)
            if (member->bindings[i].binding == access->use.binding)
                return node->fusion->passes[m].index;
    }
    return node->index;
}

typedef struct link {
    tw_fusion_pair pair;
    uint32_t writer, color, reader;
} link;
typedef TW_LIST(link) links;

static bool runs_one_shader(const tw_pass *pass) {
    return pass->action == TW_ACTION_FULLSCREEN || pass->action == TW_ACTION_COMPUTE;
}

// One for each pair of nodes.
static links find_links(tw_arena *arena, const tw_work *work) {
    links all = {0};
    TW_EACH (const tw_pass_node, node, work->nodes) {
        const uint32_t start = all.count;
        TW_EACH (const tw_access, read, node->accesses) {
            const uint32_t writer = read->use.kind == TW_USE_READ && runs_one_shader(node->pass)
                                        ? work->versions.items[read->seen[0]].writer
                                        : TW_NONE;
            if (writer == TW_NONE || !runs_one_shader(work->nodes.items[writer].pass))
                continue;
            link found = {{work, &work->nodes.items[writer], node}};
            const tw_pass_node *first = found.pair.first;
            const uint32_t color = tw_forwarded_color(found.pair, read);
            bool is_new = color != TW_NONE || first->pass->action == TW_ACTION_COMPUTE;
            for (uint32_t i = start; i < all.count; i++)
                is_new &= all.items[i].pair.first != first;
            if (!is_new)
                continue;
            found.reader = maker_of(node, read, &found.color);
            found.writer = color == TW_NONE
                               ? first->index
                               : maker_of(first, &first->accesses.items[color], &found.color);
            *TW_PUSH(arena, &all) = found;
        }
    }
    return all;
}

static tw_rewrites propose(tw_arena *arena, const tw_work *work) {
    tw_rewrites all = {0};
    const links found = find_links(arena, work);
    TW_EACH (const link, each, found) {
        if (tw_fusion_obstacle(arena, each->pair))
            continue;
        tw_rewrite *rewrite = TW_PUSH(arena, &all);
        rewrite->kind = TW_FUSED;
        *TW_PUSH(arena, &rewrite->passes) = each->writer;
        *TW_PUSH(arena, &rewrite->passes) = each->reader;
        *TW_PUSH(arena, &rewrite->subjects) = each->color;
    }
    return all;
}

static const tw_pass_node *node_running(const tw_work *work, uint32_t pass) {
    TW_EACH (const tw_pass_node, node, work->nodes) {
        bool found = node->index == pass;
        for (uint32_t m = 0; node->fusion && m < node->fusion->recipe.members.count; m++)
            found |= node->fusion->passes[m].index == pass;
        if (found)
            return node;
    }
    return NULL;
}

static bool apply(tw_work *work, const tw_rewrite *rewrite) {
    const tw_fusion_pair pair = {work, node_running(work, rewrite->passes.items[0]),
                                 node_running(work, rewrite->passes.items[1])};
    if (!pair.first || !pair.second || pair.first >= pair.second)
        return false;
    bool reads = false;
    TW_EACH (const tw_access, access, pair.second->accesses)
        reads |= tw_forwarded_color(pair, access) != TW_NONE;
    if (!reads || tw_fusion_obstacle(work->arena, pair))
        return false;
    tw_fuse_nodes(work, pair);
    return true;
}

static bool is_made(const tw_plan *plan, uint32_t writer, uint32_t color) {
    TW_EACH (const tw_step, step, plan->steps)
        TW_EACH (const tw_plan_pass, pass, step->passes)
            for (uint32_t m = 0; pass->fusion && m < pass->fusion->recipe.members.count; m++)
                if (pass->fusion->passes[m].index == writer)
                    return pass->fusion->recipe.members.items[m].locations[color] != TW_NONE;
    return true;
}

static bool settle(tw_arena *arena, const tw_plan *plan, tw_rewrite *rewrite) {
    const tw_pass *writer = &plan->written->passes.items[rewrite->passes.items[0]];
    const tw_pass *reader = &plan->written->passes.items[rewrite->passes.items[1]];
    const uint32_t color = rewrite->subjects.items[0];
    rewrite->text = tw_format(arena, "'%s' and '%s' are one shader, so '%s' is %s", writer->name,
                              reader->name, writer->uses.items[color].name,
                              is_made(plan, rewrite->passes.items[0], color) ? "not read back there"
                                                                             : "never made");
    return true;
}

const tw_rewriter tw_fused_rewriter = {"fused", propose, apply, settle};

tw_unfused_list tw_find_unfused(tw_arena *arena, const tw_work *work) {
    tw_unfused_list all = {0};
    const links found = find_links(arena, work);
    TW_EACH (const link, each, found)
        *TW_PUSH(arena, &all) =
            (tw_unfused){each->writer, each->reader, tw_fusion_obstacle(arena, each->pair)};
    return all;
}
