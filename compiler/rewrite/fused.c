// Runs a fullscreen or compute pass inside the shader of one that reads its output at its own
// pixel. A rewrite's passes are the writer and the reader, and its subject is the writer's use of
// that output. A chain takes one rewrite for each link.
#include "compiler/rewrite/fuse_nodes.h"
#include "compiler/rewrite/fusion_obstacles.h"
#include "compiler/rewrite/rewrite.h"
#include "support/text.h"

// The written pass that makes one of a node's accesses: the last that writes, or the first that
// reads. The number of its own use goes to `use`.
static uint32_t maker_of(const tw_pass_node *node, const tw_access *access, uint32_t *use) {
    uint32_t maker = node->index;
    *use = tw_index_of(node, access);
    for (uint32_t m = 0; node->fusion && m < node->fusion->recipe.members.count; m++) {
        const tw_fusion_member *member = &node->fusion->recipe.members.items[m];
        const tw_plan_pass *pass = &node->fusion->passes[m];
        for (uint32_t u = 0; u < pass->uses.count; u++) {
            const tw_plan_use *own = &pass->uses.items[u];
            if (own->kind != access->use.kind ||
                (own->kind == TW_USE_COLOR
                     ? member->locations[u] != tw_index_of(node, access)
                     : member->bindings[own->binding].binding != access->use.binding))
                continue;
            *use = u;
            maker = pass->index;
            if (!access->writes)
                return maker;
        }
    }
    return maker;
}

typedef struct link {
    tw_fusion_pair pair;
    uint32_t writer, use, reader;
} link;
typedef TW_LIST(link) links;

static bool runs_one_shader(const tw_pass *pass) {
    return pass->action == TW_ACTION_FULLSCREEN || pass->action == TW_ACTION_COMPUTE;
}

static bool is_known_to_stray(const tw_pass_node *node, const tw_access *read) {
    return node->facts && read->use.binding != TW_NONE &&
           node->facts->bindings[read->use.binding].strays;
}

// Drawing over a colour takes it at the pass's own pixel too, if `over_counts`.
static const tw_access *output_taken(tw_fusion_pair pair, const tw_access *access,
                                     bool over_counts) {
    const tw_access *under = over_counts ? tw_color_under(pair, access) : NULL;
    return under ? under : tw_source_of(pair, access);
}

// One for each pair of nodes.
static links find_links(tw_arena *arena, const tw_work *work, bool over_counts) {
    links all = {0};
    TW_EACH (const tw_pass_node, node, work->nodes) {
        const uint32_t start = all.count;
        TW_EACH (const tw_access, read, node->accesses) {
            const uint32_t writer =
                runs_one_shader(node->pass) ? work->versions.items[read->seen[0]].writer : TW_NONE;
            if (writer == TW_NONE || !runs_one_shader(work->nodes.items[writer].pass))
                continue;
            link found = {{work, &work->nodes.items[writer], node}};
            const tw_pass_node *first = found.pair.first;
            const tw_access *output = output_taken(found.pair, read, over_counts);
            bool is_new = output && !is_known_to_stray(node, read);
            for (uint32_t i = start; i < all.count; i++)
                is_new &= all.items[i].pair.first != first;
            if (!is_new)
                continue;
            found.reader = maker_of(node, read, &found.use);
            found.writer = maker_of(first, output, &found.use);
            *TW_PUSH(arena, &all) = found;
        }
    }
    return all;
}

static tw_rewrites propose(tw_arena *arena, const tw_work *work) {
    tw_rewrites all = {0};
    const links found = find_links(arena, work, true);
    TW_EACH (const link, each, found) {
        if (tw_fusion_obstacle(arena, each->pair))
            continue;
        tw_rewrite *rewrite = TW_PUSH(arena, &all);
        rewrite->kind = TW_FUSED;
        *TW_PUSH(arena, &rewrite->passes) = each->writer;
        *TW_PUSH(arena, &rewrite->passes) = each->reader;
        *TW_PUSH(arena, &rewrite->subjects) = each->use;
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
        reads |= output_taken(pair, access, true) != NULL;
    if (!reads || tw_fusion_obstacle(work->arena, pair))
        return false;
    tw_fuse_nodes(work, pair);
    return true;
}

static bool is_made(const tw_plan *plan, uint32_t writer, uint32_t use) {
    const uint32_t image = plan->written->passes.items[writer].uses.items[use].resource;
    TW_EACH (const tw_step, step, plan->steps)
        TW_EACH (const tw_plan_pass, pass, step->passes)
            TW_EACH (const tw_plan_use, each, pass->uses)
                if (each->declared && each->declared->resource == image)
                    return true;
    return false;
}

static bool settle(tw_arena *arena, const tw_plan *plan, tw_rewrite *rewrite) {
    const tw_pass *writer = &plan->written->passes.items[rewrite->passes.items[0]];
    const tw_pass *reader = &plan->written->passes.items[rewrite->passes.items[1]];
    const uint32_t use = rewrite->subjects.items[0];
    rewrite->text =
        tw_format(arena, "'%s' and '%s' are one shader, so '%s' is %s", writer->name, reader->name,
                  writer->uses.items[use].name,
                  is_made(plan, rewrite->passes.items[0], use) ? "not read back from memory there"
                                                               : "never made");
    return true;
}

const tw_rewriter tw_fused_rewriter = {"fused", propose, apply, settle};

tw_unfused_list tw_find_unfused(tw_arena *arena, const tw_work *work) {
    tw_unfused_list all = {0};
    const links found = find_links(arena, work, false);
    TW_EACH (const link, each, found)
        *TW_PUSH(arena, &all) =
            (tw_unfused){each->writer, each->reader, tw_fusion_obstacle(arena, each->pair)};
    return all;
}
