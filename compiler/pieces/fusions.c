// Each set of optional effects is another chain, and each chain another shader. So this fuses the
// passes of sampled settings, and keeps the defaults' chains and those that it met most often. Most
// samples leave links out, so that there are short chains from which the joiner can cover the rest.
#include "compiler/pieces/fusions.h"

#include "compiler/model/edit.h"
#include "compiler/model/size.h"
#include "compiler/model/tile.h"
#include "compiler/pieces/lowering.h"
#include "compiler/pieces/subjects.h"
#include "compiler/prepare/prepare.h"
#include "compiler/rewrite/rewrite.h"
#include "support/sort.h"

#include <string.h>

#define MOST_SAMPLES 192
#define PASS_BUDGET 4096 // over all samples
#define FUSIONS_FOR_EACH_PASS 8
#define MOST_FUSIONS 128
// Each link traces the whole frame, and each fusion keeps a copy of it. These count its passes.
#define PASSES_FOR_LINKS 65536 // of one sample
#define PASSES_FOR_FUSIONS 32768

typedef struct chain {
    const uint32_t *setting;
    tw_rewrites links;
    uint32_t seen, number;
} chain;

typedef struct finder {
    tw_pieces *pieces;
    tw_arena scratch;
    tw_diagnostics unheard;
    tw_table chains_by_key, members;
    TW_LIST(chain *) chains;
    uint32_t member_count; // of the forms that some chain has
    uint32_t passes;       // the most that a sample has
    uint64_t seed;
} finder;

// Where the tile has room for any fullscreen passes to share a render pass, they have little to
// gain.
static bool may_be_fused(const tw_work *work, const tw_pass_node *node) {
    return node->facts && node->facts->fusion.instructions && !node->facts->fusion.obstacle &&
           (node->pass->kind == TW_PASS_COMPUTE || !work->platform->merge_reads ||
            tw_tile_bit_limit(work->platform, 1));
}

// As the joiner has the setting before it fuses, but for fallbacks. NULL after an error. The arena
// must last if the pieces' scans say so.
static tw_work *prepare(finder *f, tw_arena *arena, const uint32_t *setting) {
    tw_pieces *pieces = f->pieces;
    tw_work *work = TW_NEW(arena, tw_work, 1);
    const uint64_t lowered = pieces->lowered_passes;
    pieces->lowered_passes = 0;
    const bool sound = tw_lower_setting(pieces, arena, setting, work);
    pieces->lowered_passes = lowered;
    if (!sound)
        return NULL;
    tw_diagnostics *heard = work->diagnostics;
    work->diagnostics = &f->unheard; // proving a setting reports what is wrong with it
    tw_cull(work);
    work->diagnostics = heard;
    tw_trace_dataflow(work);
    tw_rename_in_place(work);
    tw_remove_copies(work);
    const tw_rewrites copies = tw_from_source_rewriter.propose(arena, work);
    TW_EACH (const tw_rewrite, copy, copies)
        tw_from_source_rewriter.apply(work, copy);
    tw_add_snapshots(work);
    tw_trace_dataflow(work);
    return work;
}

// ---- Describing a chain ----

// The node that is the written pass, or has it as a member.
static const tw_pass_node *node_with(const tw_work *work, uint32_t pass) {
    TW_EACH (const tw_pass_node, node, work->nodes) {
        for (uint32_t m = 0; node->fusion && m < node->fusion->recipe.members.count; m++)
            if (node->fusion->passes[m].index == pass)
                return node;
        if (node->index == pass)
            return node;
    }
    return NULL;
}

static const tw_form *form_of(tw_pieces *pieces, const tw_work *work, const tw_pass *pass) {
    const tw_subject_of_pieces *subject = tw_subject_named(pieces, TW_PASSES, pass->name, pass->at);
    for (uint32_t i = 0; i < subject->forms.count; i++)
        if (tw_diagram_at(pieces->description->diagrams, subject->forms.items[i]->where,
                          work->frame->values))
            return subject->forms.items[i];
    return NULL;
}

// A fusion's members, as nodes of the work in which they are apart.
typedef struct members {
    const tw_work *apart;
    const tw_pass_node *nodes[TW_MOST_MEMBERS]; // the riders, and then the carrier
    uint32_t count;
} members;

static members members_of(const tw_work *apart, const tw_fusion *fusion) {
    members all = {apart};
    for (uint32_t m = 0; m < fusion->recipe.members.count; m++)
        if (m != fusion->recipe.carrier)
            all.nodes[all.count++] = node_with(apart, fusion->passes[m].index);
    all.nodes[all.count++] = node_with(apart, fusion->passes[fusion->recipe.carrier].index);
    return all;
}

static uint32_t image_number(const members *all, tw_part part) {
    for (uint32_t m = 0, number = 1; m < all->count; m++) {
        TW_EACH (const tw_access, other, all->nodes[m]->accesses) {
            if ((other->writes || tw_is_attachment(other->use.kind)) &&
                tw_parts_overlap(other->use.part, part))
                return number;
            number++;
        }
    }
    return 0;
}

static tw_member_flow flow_of(const members *all, const tw_pass_node *node,
                              const tw_access *access) {
    const tw_work *work = all->apart;
    const tw_plan_resource *image = &work->resources.items[access->use.part.resource];
    const tw_dispatch *dispatch = &node->pass->dispatch;
    tw_member_flow flow = {image_number(all, access->use.part), TW_NONE};
    flow.lines_up = access->writes || (node->pass->kind == TW_PASS_COMPUTE &&
                                       access->use.declared->resource == dispatch->resource &&
                                       access->use.part.mip == dispatch->mip);
    if (!flow.image)
        return flow;
    flow.reads = access->reads;
    flow.writes = access->writes;
    flow.replaces = access->replaces;
    flow.restarts = access->restarts;
    flow.like_screen = image->like_screen;
    if (!access->reads)
        return flow;
    uint32_t writer = work->versions.items[access->seen[0]].writer;
    flow.has_contents = access->has_contents;
    flow.is_fresh = image->role == TW_ROLE_TEMPORARY || image->role == TW_ROLE_EXPORTED;
    for (uint32_t i = 0; i < access->cells.count; i++) {
        flow.is_fresh &= work->versions.items[access->seen[i]].writer == TW_NONE;
        writer = work->versions.items[access->seen[i]].writer == writer ? writer : TW_NONE;
    }
    for (uint32_t m = 0; m < all->count; m++)
        flow.writer = all->nodes[m] - work->nodes.items == writer ? m : flow.writer;
    return flow;
}

static tw_fused_form describe(finder *f, tw_arena *arena, const tw_work *apart,
                              const tw_fusion *fusion) {
    const members all = members_of(apart, fusion);
    tw_fused_form made = {0};
    for (uint32_t m = 0; m < all.count; m++) {
        const tw_pass_node *node = all.nodes[m];
        tw_member_flow *uses = TW_NEW(arena, tw_member_flow, node->accesses.count);
        for (uint32_t u = 0; u < node->accesses.count; u++)
            uses[u] = flow_of(&all, node, &node->accesses.items[u]);
        *TW_PUSH(arena, &made.members) =
            (tw_fused_member){form_of(f->pieces, apart, node->pass), uses};
    }
    return made;
}

static tw_hash key_of(const tw_fused_form *described, const tw_fusion *fusion) {
    tw_hash key = {0};
    TW_EACH (const tw_fused_member, member, described->members) {
        const tw_form *form = member->form;
        tw_mix_hash(&key, form->key);
        for (uint32_t u = 0; u < form->work->nodes.items[form->index].pass->uses.count; u++) {
            const tw_member_flow *flow = &member->uses[u];
            const uint32_t fields[] = {flow->image,       flow->writer,      flow->reads,
                                       flow->restarts,    flow->like_screen, flow->is_fresh,
                                       flow->has_contents};
            tw_mix_bytes(&key, fields, sizeof fields);
        }
    }
    for (uint32_t m = 0; m < fusion->recipe.members.count; m++) {
        const tw_fusion_member *member = &fusion->recipe.members.items[m];
        tw_mix_bytes(&key, member->locations, sizeof member->locations);
        TW_EACH (const tw_plan_use, use, fusion->passes[m].uses)
            if (tw_use_is_written(use->kind))
                tw_mix_bytes(&key, use->clear.channels, sizeof use->clear.channels);
    }
    return key;
}

// ---- Sampling ----

// Whether an output's format may be another at run time depends on which copies a setting has.
static bool suits_any_setting(const tw_fusion *fusion) {
    for (uint32_t m = 0; m + 1 < fusion->recipe.members.count; m++)
        for (uint32_t i = 0; i < fusion->passes[m].interface.outputs.count; i++)
            if (fusion->passes[m].facts->fusion.tells_formats &&
                fusion->recipe.members.items[m].locations[i] != TW_NONE)
                return false;
    return true;
}

static tw_indices copy_indices(tw_arena *arena, tw_indices list) {
    return (tw_indices){tw_copy(arena, list.items, list.count * sizeof *list.items), list.count,
                        list.count};
}

// Of a node that some of the links have made.
static void note_chain(finder *f, const tw_work *apart, tw_work *work, tw_rewrites links,
                       const tw_pass_node *node, uint32_t weight) {
    const tw_fused_form described = describe(f, work->arena, apart, node->fusion);
    TW_EACH (const tw_fused_member, member, described.members)
        if (!member->form)
            return;
    const tw_hash key = key_of(&described, node->fusion);
    chain *known = tw_table_find(&f->chains_by_key, key);
    if (!known && suits_any_setting(node->fusion)) {
        known = TW_NEW(&f->scratch, chain, 1);
        known->number = f->chains.count;
        known->setting = tw_copy(&f->scratch, work->frame->values,
                                 f->pieces->description->options.count * sizeof(uint32_t));
        TW_EACH (const tw_rewrite, link, links)
            if (node_with(work, *link->passes.items) == node)
                *TW_PUSH(f->pieces->arena, &known->links) =
                    (tw_rewrite){TW_FUSED, copy_indices(f->pieces->arena, link->passes),
                                 copy_indices(f->pieces->arena, link->subjects)};
        TW_EACH (const tw_fused_member, member, described.members)
            f->member_count += tw_table_add(&f->scratch, &f->members, member->form->key, known);
        tw_table_add(&f->scratch, &f->chains_by_key, key, known);
        *TW_PUSH(&f->scratch, &f->chains) = known;
    }
    if (known)
        known->seen += weight;
}

// The first that is not in `tried`, which then has it and those passed over; or NULL.
static const tw_rewrite *next_link(finder *f, tw_work *work, tw_table *tried, bool leaves_some) {
    const tw_rewrites proposed = tw_fused_rewriter.propose(work->arena, work);
    TW_EACH (const tw_rewrite, link, proposed) {
        const uint32_t *passes = link->passes.items;
        if (!tw_table_add(work->arena, tried, tw_hash_bytes(passes, 2 * sizeof *passes), link))
            continue;
        f->seed = f->seed * UINT64_C(6364136223846793005) + 1;
        if (may_be_fused(work, node_with(work, *passes)) && (!leaves_some || f->seed >> 62))
            return link;
    }
    return NULL;
}

// With `is_sure`, its whole chains come before any others.
static void fuse_all(finder *f, tw_arena *arena, const tw_work *apart, bool leaves_some,
                     bool is_sure) {
    tw_work *work = tw_copy_work(arena, apart);
    const tw_rewrites reads = tw_own_pixel_rewriter.propose(arena, work);
    TW_EACH (const tw_rewrite, read, reads)
        tw_own_pixel_rewriter.apply(work, read);
    tw_trace_dataflow(work);
    tw_table tried = {0};
    tw_rewrites links = {0};
    for (const tw_rewrite *link; links.count * apart->nodes.count < PASSES_FOR_LINKS &&
                                 (link = next_link(f, work, &tried, leaves_some));) {
        if (!tw_fused_rewriter.apply(work, link))
            continue;
        tw_trace_dataflow(work);
        *TW_PUSH(arena, &links) = *link;
        note_chain(f, apart, work, links, node_with(work, *link->passes.items), 1);
    }
    TW_EACH (const tw_pass_node, node, work->nodes)
        if (is_sure && node->fusion)
            note_chain(f, apart, work, links, node, MOST_SAMPLES + 1);
}

static bool sample(finder *f, const uint32_t *setting, bool leaves_some, bool is_sure) {
    tw_arena own = {0};
    const tw_work *apart = prepare(f, &own, setting);
    if (apart) {
        f->passes = apart->nodes.count > f->passes ? apart->nodes.count : f->passes;
        fuse_all(f, &own, apart, leaves_some, is_sure);
    }
    if (f->pieces->scans.has_scanned)
        tw_arena_adopt(f->pieces->arena, &own);
    tw_arena_free(&own);
    return apart;
}

// ---- Making the chains that are kept ----

static bool has_pass(const chain *kept, uint32_t pass) {
    TW_EACH (const tw_rewrite, link, kept->links)
        if (link->passes.items[0] == pass || link->passes.items[1] == pass)
            return true;
    return false;
}

// What the chain takes from outside may have any size in another setting, so it stays a `sample`.
static void read_own_pixels(tw_work *work, const tw_work *apart, const chain *kept) {
    const tw_rewrites reads = tw_own_pixel_rewriter.propose(work->arena, apart);
    TW_EACH (tw_rewrite, read, reads) {
        const tw_pass_node *node = node_with(apart, *read->passes.items);
        const tw_indices uses = read->subjects;
        read->subjects.count = 0;
        for (uint32_t i = 0; has_pass(kept, node->index) && i < uses.count; i++) {
            const uint32_t writer =
                apart->versions.items[node->accesses.items[uses.items[i]].seen[0]].writer;
            if (writer != TW_NONE && has_pass(kept, apart->nodes.items[writer].index))
                read->subjects.items[read->subjects.count++] = uses.items[i];
        }
        tw_own_pixel_rewriter.apply(work, read);
    }
}

static void make(finder *f, const tw_work *apart, const chain *kept) {
    tw_arena *arena = f->pieces->arena, traces = {0};
    tw_work *work = tw_copy_work(&traces, apart);
    read_own_pixels(work, apart, kept);
    bool fused = true;
    TW_EACH (const tw_rewrite, link, kept->links) {
        work = tw_copy_work(&traces, work);
        tw_trace_dataflow(work);
        work->arena = arena;
        fused = fused && tw_fused_rewriter.apply(work, link);
    }
    work = tw_copy_work(arena, work);
    tw_arena_free(&traces);
    if (!fused)
        return;
    const tw_pass_node *node = node_with(work, *kept->links.items->passes.items);
    const tw_fusion *fusion = node->fusion;
    for (uint32_t m = 0; m < fusion->recipe.members.count; m++)
        for (uint32_t i = 0; i < fusion->passes[m].interface.bindings.count; i++)
            fusion->passes[m].interface.bindings.items[i].may_be_texel &=
                fusion->recipe.members.items[m].bindings[i].binding != TW_NONE;
    tw_fused_form made = describe(f, arena, apart, fusion);
    made.work = work;
    made.index = (uint32_t)(node - work->nodes.items);
    made.links = kept->links;
    *TW_PUSH(arena, &f->pieces->fusions) = made;
}

static int commonest_first(const void *a, const void *b) {
    const chain *first = *(chain *const *)a, *second = *(chain *const *)b;
    if (first->seen != second->seen)
        return first->seen > second->seen ? -1 : 1;
    return first->number < second->number ? -1 : 1;
}

static int by_number(const void *a, const void *b) {
    return (*(chain *const *)a)->number < (*(chain *const *)b)->number ? -1 : 1;
}

// Of two with the same members, one may make an image that the other does without.
static bool saves_more(const tw_fused_form *a, const tw_fused_form *b) {
    return a->members.count != b->members.count ? a->members.count > b->members.count
                                                : a->work->nodes.items[a->index].accesses.count <
                                                      b->work->nodes.items[b->index].accesses.count;
}

static bool make_commonest(finder *f, uint32_t most) {
    tw_pieces *pieces = f->pieces;
    chain **all = f->chains.items;
    if (!f->chains.count)
        return true;
    tw_stable_sort((void *)all, f->chains.count, sizeof *all, commonest_first);
    uint32_t count = 0;
    while (count < f->chains.count && count * f->passes < PASSES_FOR_FUSIONS &&
           (count < most || all[count]->seen > MOST_SAMPLES))
        count++;
    tw_stable_sort((void *)all, count, sizeof *all, by_number);
    const size_t size = pieces->description->options.count * sizeof(uint32_t);
    const tw_work *apart = NULL;
    for (uint32_t i = 0; i < count; i++) {
        if (!apart || memcmp(all[i]->setting, all[i - 1]->setting, size) != 0)
            apart = prepare(f, pieces->arena, all[i]->setting);
        if (!apart)
            return false;
        make(f, apart, all[i]);
    }
    for (uint32_t i = 1; i < pieces->fusions.count; i++) {
        for (tw_fused_form *at = &pieces->fusions.items[i];
             at > pieces->fusions.items && saves_more(at, at - 1); at--) {
            const tw_fused_form moved = *at;
            *at = at[-1];
            at[-1] = moved;
        }
    }
    return true;
}

static bool has_two_to_fuse(const tw_pieces *pieces) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < pieces->subjects.count; i++) {
        const tw_subject_of_pieces *subject = pieces->subjects.items[i];
        bool may = false;
        for (uint32_t k = 0; subject->kind == TW_PASSES && k < subject->forms.count; k++) {
            const tw_form *form = subject->forms.items[k];
            may |= may_be_fused(form->work, &form->work->nodes.items[form->index]);
        }
        count += may;
    }
    return count > 1;
}

bool tw_find_fusions(tw_pieces *pieces, const uint32_t *only) {
    if (!has_two_to_fuse(pieces))
        return true;
    finder f = {pieces, .unheard = TW_DIAGNOSTICS_INIT};
    uint64_t seed = pieces->seed;
    bool sound = sample(&f, only ? only : (tw_setting){0}.values, false, true);
    for (uint32_t i = 0;
         sound && !only && i < MOST_SAMPLES && i * pieces->written.count < PASS_BUDGET; i++)
        sound = sample(&f, tw_random_setting(pieces->description, &seed).values, i % 8, false);
    const uint32_t most = FUSIONS_FOR_EACH_PASS * f.member_count;
    sound = sound && make_commonest(&f, most < MOST_FUSIONS ? most : MOST_FUSIONS);
    tw_diagnostics_free(&f.unheard);
    tw_arena_free(&f.scratch);
    return sound;
}
