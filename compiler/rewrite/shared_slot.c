// `shared-slot`: where the tile has no room for the images of neighbouring render passes, those
// whose lives don't overlap become one attachment.
//
// A rewrite's first pass and subject are a pass and its use that attach the guest, and its second
// the same for the host.
#include "compiler/model/edit.h"
#include "compiler/model/merge.h"
#include "compiler/model/size.h"
#include "compiler/rewrite/rewrite.h"
#include "compiler/rewrite/slots.h"

enum { GUEST, HOST };

// ---- Where room is short ----

// A step's nodes, and the next step of their shape if only a lack of room keeps the two apart.
typedef struct neighbour {
    tw_indices nodes;
    uint32_t next; // or TW_NONE
    bool is_next;  // of some other
} neighbour;

static bool same_shape(const tw_shape *a, const tw_shape *b) {
    return tw_same_size(a->size, b->size) && a->layers == b->layers && a->samples == b->samples;
}

static bool lacks_room(const tw_work *work, tw_indices earlier, tw_indices later) {
    tw_arena scratch = {0};
    tw_group group = {0};
    bool lacks = false;
    TW_EACH (const uint32_t, n, earlier)
        tw_group_add(&scratch, work, &group, &work->nodes.items[*n]);
    TW_EACH (const uint32_t, n, later) {
        const tw_refusal_kind kind = tw_group_refusal(work, &group, &work->nodes.items[*n]).kind;
        lacks |= kind == TW_REFUSED_TILE_BITS || kind == TW_REFUSED_ATTACHMENTS ||
                 kind == TW_REFUSED_TWO_DEPTHS;
        if (kind == TW_MERGES)
            tw_group_add(&scratch, work, &group, &work->nodes.items[*n]);
    }
    tw_arena_free(&scratch);
    return lacks;
}

static neighbour *find_neighbours(tw_arena *arena, const tw_work *work, const tw_plan *plan) {
    uint32_t *node_of = TW_NEW(arena, uint32_t, work->frame->passes.count);
    for (uint32_t n = 0; n < work->nodes.count; n++)
        node_of[work->nodes.items[n].index] = n;
    neighbour *steps = TW_NEW(arena, neighbour, plan->steps.count);
    for (uint32_t s = 0; s < plan->steps.count; s++) {
        steps[s].next = TW_NONE;
        if (plan->steps.items[s].kind != TW_PASS_RASTER)
            continue;
        TW_EACH (const tw_plan_pass, pass, plan->steps.items[s].passes)
            *TW_PUSH(arena, &steps[s].nodes) = node_of[pass->index];
        const tw_shape *shape = &work->nodes.items[*steps[s].nodes.items].shape;
        uint32_t after = s;
        while (after &&
               !(steps[after - 1].nodes.count &&
                 same_shape(&work->nodes.items[*steps[after - 1].nodes.items].shape, shape)))
            after--;
        steps[s].is_next = after && lacks_room(work, steps[after - 1].nodes, steps[s].nodes);
        if (steps[s].is_next)
            steps[after - 1].next = s;
    }
    return steps;
}

// ---- Packing the images of some steps into few slots ----

typedef struct image {
    uint32_t resource;
    uint32_t pass, use; // that attach it
    bool may_be_guest, has_moved;
} image;
typedef TW_LIST(image) images;

// The shaders of a pass that resolves on tile count on its images' own formats.
static bool serves_widened_pass(const tw_work *work, uint32_t resource) {
    TW_EACH (const tw_pass_node, node, work->nodes)
        for (uint32_t i = 0; node->is_widened && i < node->accesses.count; i++)
            if (node->accesses.items[i].use.part.resource == resource)
                return true;
    return false;
}

static void add_images(tw_arena *arena, const tw_work *work, const tw_pass_node *node,
                       bool *is_listed, images *all) {
    TW_EACH (const tw_access, access, node->accesses) {
        const uint32_t resource = access->use.part.resource;
        if (!tw_is_attachment(access->use.kind) || access->use.guest_format ||
            is_listed[resource] || serves_widened_pass(work, resource))
            continue;
        is_listed[resource] = true;
        *TW_PUSH(arena, all) = (image){resource, node->index, tw_index_of(node, access),
                                       tw_may_be_guest(work, resource)};
    }
}

// One that other steps use would leave the tile anyway.
static void keep_guests_within(tw_arena *arena, const tw_work *work, const bool *is_within,
                               images all) {
    bool *leaves = TW_NEW(arena, bool, work->resources.count);
    for (uint32_t n = 0; n < work->nodes.count; n++)
        TW_EACH (const tw_access, access, work->nodes.items[n].accesses)
            leaves[access->use.part.resource] |= !is_within[n];
    TW_EACH (image, each, all)
        each->may_be_guest &= !leaves[each->resource];
}

// Of up to `count` steps from `first` on.
static images list_images(tw_arena *arena, const tw_work *work, const neighbour *steps,
                          uint32_t first, uint32_t count) {
    bool *is_listed = TW_NEW(arena, bool, work->resources.count);
    bool *is_within = TW_NEW(arena, bool, work->nodes.count);
    images all = {0};
    for (uint32_t s = first; s != TW_NONE && count--; s = steps[s].next) {
        TW_EACH (const uint32_t, n, steps[s].nodes) {
            is_within[*n] = true;
            add_images(arena, work, &work->nodes.items[*n], is_listed, &all);
        }
    }
    keep_guests_within(arena, work, is_within, all);
    return all;
}

// What can't move takes a slot in any case, and more channels serve more guests.
static uint32_t rank_as_host(const tw_work *work, const image *each) {
    return each->may_be_guest ? 5u - work->resources.items[each->resource].format->channels : 0;
}
#define RANKS 6

static tw_rewrite sharing(tw_arena *arena, const image *guest, const image *host) {
    tw_rewrite made = {TW_SHARED_SLOT};
    for (int side = GUEST; side <= HOST; side++) {
        *TW_PUSH(arena, &made.passes) = (side == GUEST ? guest : host)->pass;
        *TW_PUSH(arena, &made.subjects) = (side == GUEST ? guest : host)->use;
    }
    return made;
}

static void fill_slot(tw_arena *arena, tw_work *work, images all, const image *host,
                      tw_rewrites *made) {
    TW_EACH (image, guest, all) {
        if (!guest->may_be_guest || guest->has_moved ||
            !tw_share_slot(work, guest->resource, host->resource))
            continue;
        guest->has_moved = true;
        *TW_PUSH(arena, made) = sharing(arena, guest, host);
    }
}

// With `on_screen`, there are none unless the screen takes a guest.
static tw_rewrites pack_steps(tw_arena *arena, const tw_work *planned, const neighbour *steps,
                              uint32_t first, uint32_t count, bool on_screen) {
    tw_arena scratch = {0};
    tw_work *work = tw_copy_work(&scratch, planned);
    const images all = list_images(&scratch, work, steps, first, count);
    bool uses_screen = false;
    tw_rewrites made = {0};
    for (uint32_t rank = 0; rank < RANKS; rank++) {
        TW_EACH (const image, host, all) {
            if (host->has_moved || rank_as_host(work, host) != rank)
                continue;
            const bool is_screen = tw_follows_screen(work, host->resource);
            const uint32_t before = made.count;
            if (on_screen || !is_screen)
                fill_slot(arena, work, all, host, &made);
            uses_screen |= is_screen && made.count > before;
        }
    }
    tw_arena_free(&scratch);
    return uses_screen == on_screen ? made : (tw_rewrites){0};
}

tw_rewrite_sets tw_propose_slots(tw_arena *arena, const tw_work *work, const tw_plan *plan,
                                 bool on_screen, uint32_t most) {
    tw_arena scratch = {0};
    const neighbour *steps = find_neighbours(&scratch, work, plan);
    tw_rewrite_sets sets = {0};
    // First each whole run of such steps, and then each pair in the longer runs.
    for (int pairs = 0; pairs < 2; pairs++) {
        for (uint32_t s = 0; s < plan->steps.count && sets.count < most; s++) {
            if (steps[s].next == TW_NONE ||
                (pairs ? !steps[s].is_next && steps[steps[s].next].next == TW_NONE
                       : steps[s].is_next))
                continue;
            const tw_rewrites set =
                pack_steps(arena, work, steps, s, pairs ? 2 : plan->steps.count, on_screen);
            if (set.count)
                *TW_PUSH(arena, &sets) = set;
        }
    }
    tw_arena_free(&scratch);
    return sets;
}

// ---- The rewriter ----

static uint32_t image_of(const tw_work *work, const tw_rewrite *rewrite, int side) {
    TW_EACH (const tw_pass_node, node, work->nodes)
        if (node->index == rewrite->passes.items[side] &&
            rewrite->subjects.items[side] < node->accesses.count)
            return node->accesses.items[rewrite->subjects.items[side]].use.part.resource;
    return TW_NONE;
}

static bool apply(tw_work *work, const tw_rewrite *rewrite) {
    const uint32_t guest = image_of(work, rewrite, GUEST), host = image_of(work, rewrite, HOST);
    return guest != TW_NONE && host != TW_NONE && tw_share_slot(work, guest, host);
}

static const tw_use *use_of(const tw_plan *plan, const tw_rewrite *rewrite, int side) {
    return &plan->frame->passes.items[rewrite->passes.items[side]]
                .uses.items[rewrite->subjects.items[side]];
}

// To fetch a guest from a result would ask more of the swapchain, or of an export, than it's worth.
// An `own-pixel` that ends in a fetch is undone, and what is sampled can be no guest.
static bool is_out_of_place(const tw_plan *plan, const tw_plan_use *use) {
    return use->guest_format && use->attachment == TW_NONE &&
           (plan->resources.items[use->part.resource].role != TW_ROLE_TEMPORARY ||
            use->kind != use->declared->kind);
}

static bool settle(tw_arena *arena, const tw_plan *plan, tw_rewrite *rewrite) {
    const tw_use *guest = use_of(plan, rewrite, GUEST);
    rewrite->text = tw_format(arena, "'%s' lives in the attachment of '%s'", guest->name,
                              use_of(plan, rewrite, HOST)->name);
    TW_EACH (const tw_step, step, plan->steps)
        TW_EACH (const tw_plan_pass, pass, step->passes)
            TW_EACH (const tw_plan_use, use, pass->uses)
                if (is_out_of_place(plan, use))
                    return false;
    return true;
}

const tw_rewriter tw_shared_slot_rewriter = {"shared-slot", .apply = apply, .settle = settle};
