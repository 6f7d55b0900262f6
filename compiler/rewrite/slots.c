// Proves that two images can be one attachment, and makes them so.
#include "compiler/rewrite/slots.h"

#include "compiler/model/size.h"
#include "compiler/model/texels.h"
#include "compiler/rewrite/screen_formats.h"

// How an image is used from some node on, in the order written.
typedef struct life {
    tw_access *first; // NULL if it isn't
    uint32_t first_node, last_node;
    uint32_t first_resolve; // the node that first resolves it, or TW_NONE
    bool on_tile;           // an attachment or an input attachment could serve each access
    bool starts_on_tile;    // the same, for those of the first node
    bool whole;             // each is of all of the image
    bool is_resolved_to;
    bool with_first; // no frame that leaves out the first node runs another
    bool pinned;     // some use names an image with a pinned format
} life;

static uint32_t resolved_by(const tw_pass_node *node, const tw_access *access) {
    return access->use.kind == TW_USE_RESOLVE
               ? node->accesses.items[access->resolves].use.part.resource
               : TW_NONE;
}

static void add_access(const tw_work *work, life *found, uint32_t n, tw_access *access) {
    const tw_plan_resource *image = &work->resources.items[access->use.part.resource];
    const tw_use *declared = access->use.declared;
    if (!found->first) {
        found->first = access;
        found->first_node = n;
    }
    found->last_node = n;
    found->on_tile &= access->on_tile;
    found->starts_on_tile &= access->on_tile || n != found->first_node;
    found->whole &= access->use.part.layer_count == image->layers;
    found->is_resolved_to |= access->use.kind == TW_USE_RESOLVE;
    found->with_first &= tw_opens_gates(&work->nodes.items[n].pass->gates,
                                        &work->nodes.items[found->first_node].pass->gates);
    found->pinned |= declared && work->frame->resources.items[declared->resource].need.pinned;
}

static life life_from(const tw_work *work, uint32_t image, uint32_t first_node) {
    life found = {.first_resolve = TW_NONE};
    found.on_tile = found.starts_on_tile = found.whole = found.with_first = true;
    for (uint32_t n = first_node; n < work->nodes.count; n++) {
        const tw_pass_node *node = &work->nodes.items[n];
        TW_EACH (tw_access, access, node->accesses) {
            if (access->use.part.resource == image)
                add_access(work, &found, n, access);
            if (resolved_by(node, access) == image && found.first_resolve == TW_NONE)
                found.first_resolve = n;
        }
    }
    return found;
}

static bool starts_by_drawing(const life *used) {
    return used->starts_on_tile &&
           (used->first->use.kind == TW_USE_COLOR || used->first->use.kind == TW_USE_DEPTH);
}

static bool is_plain(const tw_plan_resource *image) {
    return image->format && image->type == TW_IMAGE_2D && image->mips == 1 && !image->least_mips;
}

// A fix-up can't give an attachment its value in mid-pass, so a guest's passes need its first one.
static bool suits_guest(const tw_plan_resource *image, const life *used) {
    return image->role == TW_ROLE_TEMPORARY && !image->like_screen && is_plain(image) &&
           used->first && used->on_tile && used->whole && used->with_first &&
           used->first_resolve == TW_NONE && starts_by_drawing(used);
}

bool tw_may_be_guest(const tw_work *work, uint32_t image) {
    const life used = life_from(work, image, 0);
    return suits_guest(&work->resources.items[image], &used);
}

bool tw_follows_screen(const tw_work *work, uint32_t image) {
    const tw_plan_resource *resources = work->resources.items;
    for (uint32_t n = 0; resources[image].samples > 1 && n < work->nodes.count; n++)
        TW_EACH (const tw_access, access, work->nodes.items[n].accesses)
            if (resolved_by(&work->nodes.items[n], access) == image &&
                resources[access->use.part.resource].like_screen)
                return true;
    return resources[image].like_screen;
}

// ---- Formats ----

static bool same_substitutes(const tw_plan_resource *a, const tw_plan_resource *b) {
    bool same = a->other_formats.count == b->other_formats.count;
    for (uint32_t i = 0; same && i < a->other_formats.count; i++)
        same = a->other_formats.items[i] == b->other_formats.items[i];
    return same;
}

// On every device, too: either both keep their formats, or both have the same substitutes.
bool tw_format_serves(const tw_platform *platform, const tw_plan_resource *guest,
                      const tw_plan_resource *host, bool pinned, bool on_screen) {
    // Adreno loses early depth after a clear inside a render pass.
    if (tw_is_depth(guest->format) && platform->lrz)
        return false;
    const bool same = guest->format == host->format;
    if (!same && (pinned || !tw_rounds_alike(guest->format, host->format)))
        return false;
    if (on_screen)
        return !tw_may_be_replaced(guest);
    if (tw_is_depth(guest->format) || tw_may_be_replaced(guest) || tw_may_be_replaced(host))
        return same && same_substitutes(guest, host);
    return true;
}

// ---- Lives ----

// What the application or an earlier frame left in an image may be wanted at any time.
static bool suits_host(const tw_plan_resource *host, const tw_plan_resource *guest) {
    return (host->role == TW_ROLE_TEMPORARY || host->role == TW_ROLE_PRESENT ||
            host->role == TW_ROLE_EXPORTED || host->role == TW_ROLE_HISTORY) &&
           is_plain(host) && host->samples == guest->samples && host->layers == guest->layers &&
           tw_same_size(host->size, guest->size);
}

// A pass's own clear stays within its area.
static bool can_restart(const tw_work *work, const life *used) {
    return starts_by_drawing(used) && !work->nodes.items[used->first_node].pass->has_area;
}

// Whether no frame's host, as used `after` the guest has begun, wants what it held before. A render
// pass resolves, and a result outlives the frame, whichever passes run.
static bool starts_afresh(const tw_work *work, const tw_plan_resource *host, const life *all,
                          const life *after) {
    if (!after->first)
        return host->role == TW_ROLE_TEMPORARY;
    const bool always_wanted = host->role != TW_ROLE_TEMPORARY || after->first_resolve != TW_NONE;
    if (!after->with_first ||
        (always_wanted && work->nodes.items[after->first_node].pass->gates.count))
        return false;
    return can_restart(work, after) && (after->first->replaces || after->first == all->first);
}

// It then starts from its `clear` value, as it did in an image of its own.
static void restart(tw_work *work, const life *used) {
    if (used->first->replaces)
        return;
    used->first->restarts = used->first->replaces = true;
    TW_EACH (tw_access, access, work->nodes.items[used->first_node].accesses)
        access->reads &= access->use.part.resource != used->first->use.part.resource;
}

static void move_in(tw_work *work, uint32_t guest, uint32_t host) {
    const tw_plan_resource *from = &work->resources.items[guest];
    tw_plan_resource *to = &work->resources.items[host];
    to->features |= from->features;
    if (!same_substitutes(from, to))
        to->other_formats.count = 0;
    TW_EACH (tw_pass_node, node, work->nodes) {
        TW_EACH (tw_access, access, node->accesses) {
            tw_plan_use *use = &access->use;
            if (use->part.resource != guest)
                continue;
            use->part.resource = host;
            if (!use->guest_format) {
                use->guest_format = from->format;
                use->guest_channels = from->channels;
            }
            if (!use->guest_channels && use->guest_format->channels < to->format->channels)
                use->guest_channels = use->guest_format->channels;
        }
    }
}

bool tw_share_slot(tw_work *work, uint32_t guest, uint32_t host) {
    const tw_plan_resource *from = &work->resources.items[guest],
                           *to = &work->resources.items[host];
    if (guest == host || !is_plain(from) || !suits_host(to, from))
        return false;
    const life stay = life_from(work, guest, 0);
    const bool on_screen = tw_follows_screen(work, host);
    if (!suits_guest(from, &stay) ||
        !tw_format_serves(work->platform, from, to, stay.pinned, on_screen))
        return false;
    const life all = life_from(work, host, 0), after = life_from(work, host, stay.first_node);
    const bool comes_second = all.first != after.first;
    // Turnip sends a resolve in mid-pass through memory.
    if (!all.first || !all.whole || all.is_resolved_to || all.first_resolve <= stay.last_node ||
        (after.first && after.first_node <= stay.last_node) ||
        !starts_afresh(work, to, &all, &after) || (comes_second && !can_restart(work, &stay)))
        return false;
    if (comes_second)
        restart(work, &stay);
    if (after.first)
        restart(work, &after);
    if (on_screen)
        tw_count_on_screen(work, to->format, stay.pinned);
    move_in(work, guest, host);
    return true;
}
