// `shared-slot`: where the tile has no room for the images of neighbouring steps, those whose lives
// don't overlap become one attachment. The traits say which formats allow that.
#include "pack/join/attachments.h"
#include "pack/join/merge.h"
#include "pack/join/stages.h"
#include "pack/join/trials.h"

// ---- Lives ----

// How an image is used from some pass on, in the order written.
typedef struct life {
    tw_joined_use *first; // NULL if it isn't
    uint32_t first_pass, last_pass;
    uint32_t first_resolve; // the pass that first resolves it, or none
    uint32_t host_kinds, screen_kinds;
    bool leaves_tile, starts_off_tile, is_split, is_resolved_to, is_widened, follows_screen;
    bool outlasts_first; // some frame leaves out its first pass and runs another
    bool is_read, shows_channels, pinned;
} life;

static void add_use(const tw_joiner *joiner, life *found, uint32_t p, tw_joined_use *use) {
    const tw_joined_pass *passes = joiner->passes.items;
    const tw_packed_resource_traits *named =
        TW_PACKED_AT(joiner->pack, resource_traits, joiner->sources[use->source].piece->resources);
    if (!found->first) {
        found->first = use;
        found->first_pass = p;
    }
    found->last_pass = p;
    found->host_kinds &= named->host_kinds;
    found->screen_kinds &= named->screen_kinds;
    found->leaves_tile |= !use->on_tile;
    found->starts_off_tile |= !use->on_tile && p == found->first_pass;
    found->is_split |=
        use->record.part.layer_count != tw_record_of(joiner, use->record.part)->layers;
    found->is_resolved_to |= use->record.kind == TW_PACKED_USE_RESOLVE;
    found->is_widened |= passes[p].is_widened;
    found->outlasts_first |= !tw_join_implies(&passes[p], &passes[found->first_pass]);
    found->is_read |= !tw_use_attaches(use);
    found->shows_channels |= !tw_use_attaches(use) && !tw_use_has(use, TW_PACKED_HIDES_CHANNELS);
    found->pinned |= named->pinned;
}

static life life_from(tw_joiner *joiner, uint32_t image, uint32_t first_pass) {
    const tw_part whole = tw_join_whole(joiner, image);
    life found = {.first_resolve = TW_PACKED_NONE,
                  .host_kinds = tw_traits_of(joiner, whole)->host_kinds,
                  .screen_kinds = tw_traits_of(joiner, whole)->screen_kinds,
                  .follows_screen = tw_record_of(joiner, whole)->like_screen};
    for (uint32_t p = first_pass; p < joiner->passes.count; p++) {
        const tw_joined_pass *pass = &joiner->passes.items[p];
        tw_join_spend(joiner, pass->uses.count);
        TW_JOIN_EACH (tw_joined_use, use, pass->uses) {
            if (use->record.part.resource == image)
                add_use(joiner, &found, p, use);
            if (use->record.kind != TW_PACKED_USE_RESOLVE ||
                pass->uses.items[use->resolves].record.part.resource != image)
                continue;
            found.first_resolve = p < found.first_resolve ? p : found.first_resolve;
            found.follows_screen |= tw_record_of(joiner, use->record.part)->like_screen;
        }
    }
    return found;
}

static bool starts_by_drawing(const life *used) {
    return !used->starts_off_tile && used->first->record.kind <= TW_PACKED_USE_DEPTH;
}

// A pass's own clear stays within its area.
static bool can_restart(const tw_joiner *joiner, const life *used) {
    return starts_by_drawing(used) && !joiner->passes.items[used->first_pass].record.has_area;
}

// It then starts from its `clear` value, as it did in an image of its own.
static void restart(const tw_joiner *joiner, const life *used) {
    if (tw_use_has(used->first, TW_PACKED_REPLACES))
        return;
    used->first->traits.flags |= TW_PACKED_RESTARTS | TW_PACKED_REPLACES;
    TW_JOIN_EACH (tw_joined_use, use, joiner->passes.items[used->first_pass].uses)
        if (use->record.part.resource == used->first->record.part.resource)
            use->traits.flags &= ~(uint32_t)TW_PACKED_READS;
}

// ---- Sharing ----

typedef struct image {
    tw_part whole;
    life used;
    bool may_be_guest, has_moved;
} image;

// What the application or an earlier frame left in an image may be wanted at any time. What lasts
// has one usage and one choice of formats in all settings.
static bool suits_host(const tw_joiner *joiner, const image *host, const image *guest) {
    const tw_packed_resource *to = tw_record_of(joiner, host->whole);
    const tw_packed_resource *from = tw_record_of(joiner, guest->whole);
    const tw_packed_resource_traits *traits = tw_traits_of(joiner, host->whole);
    const bool lasts = to->role != TW_PACKED_ROLE_TEMPORARY, on_screen = host->used.follows_screen;
    if (!((on_screen ? guest->used.screen_kinds : guest->used.host_kinds) >> (traits->kind - 1) &
          1) ||
        (guest->used.shows_channels &&
         traits->format_channels > tw_traits_of(joiner, guest->whole)->format_channels))
        return false;
    if (lasts && ((guest->used.is_read && !(to->usage & VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT)) ||
                  (!on_screen && to->formats.count > 1 &&
                   (to->formats.first != from->formats.first || from->features & ~to->features))))
        return false;
    return !tw_is_cache(to) && to->role < TW_PACKED_ROLE_PREVIOUS && to->samples == from->samples &&
           to->layers == from->layers && tw_join_same_size(joiner, host->whole, guest->whole);
}

// Whether no frame's host, as used `after` the guest has begun, wants what it held before. A render
// pass resolves, and a result outlives the frame, whichever passes run.
static bool starts_afresh(const tw_joiner *joiner, const image *host, const life *after) {
    const bool lasts = tw_record_of(joiner, host->whole)->role != TW_PACKED_ROLE_TEMPORARY;
    if (!after->first)
        return !lasts;
    const bool always_wanted = lasts || after->first_resolve != TW_PACKED_NONE;
    return !after->outlasts_first &&
           !(always_wanted && joiner->passes.items[after->first_pass].gates.count) &&
           can_restart(joiner, after) &&
           (tw_use_has(after->first, TW_PACKED_REPLACES) || after->first == host->used.first);
}

static void move_in(const tw_joiner *joiner, const image *guest, const image *host) {
    const tw_packed_resource *from = tw_record_of(joiner, guest->whole);
    tw_packed_resource *to = tw_record_of(joiner, host->whole);
    const uint32_t own = tw_traits_of(joiner, guest->whole)->format_channels;
    const bool is_narrower = own < tw_traits_of(joiner, host->whole)->format_channels;
    // It may have been chosen for passes that this setting lacks.
    to->features |= from->features & ~(uint32_t)(VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT |
                                                 VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT);
    if (to->role == TW_PACKED_ROLE_TEMPORARY &&
        (to->formats.first != from->formats.first || from->formats.count == 1))
        to->formats.count = 1;
    for (uint32_t p = guest->used.first_pass; p <= guest->used.last_pass; p++) {
        TW_JOIN_EACH (tw_joined_use, use, joiner->passes.items[p].uses) {
            tw_packed_use *record = &use->record;
            if (record->part.resource != guest->whole.resource)
                continue;
            record->part.resource = host->whole.resource;
            if (!record->guest) {
                record->guest = use->source + 1;
                record->guest_format = TW_PACKED_AT(joiner->pack, formats, from->formats)->format;
                record->guest_channels = from->channels;
            }
            record->keeps_guest_format |=
                host->used.follows_screen ||
                record->guest_format != TW_PACKED_AT(joiner->pack, formats, to->formats)->format;
            if (!record->guest_channels && is_narrower)
                record->guest_channels = own;
        }
    }
}

// False, with nothing changed, if some frame could then draw another picture.
static bool share(tw_joiner *joiner, const image *guest, image *host) {
    if (tw_join_is_spent(joiner) || !suits_host(joiner, host, guest))
        return false;
    const life *stay = &guest->used, *all = &host->used;
    const life after = life_from(joiner, host->whole.resource, stay->first_pass);
    const bool comes_second = all->first != after.first;
    // Turnip sends a resolve in mid-pass through memory.
    if (all->is_resolved_to || all->first_resolve <= stay->last_pass ||
        (after.first && after.first_pass <= stay->last_pass) ||
        !starts_afresh(joiner, host, &after) || (comes_second && !can_restart(joiner, stay)))
        return false;
    if (comes_second)
        restart(joiner, stay);
    if (after.first)
        restart(joiner, &after);
    if (all->follows_screen)
        tw_join_count_on_screen(joiner, host->whole, stay->pinned);
    move_in(joiner, guest, host);
    host->used = life_from(joiner, host->whole.resource, 0);
    host->may_be_guest = false;
    return true;
}

// ---- Packing the images of some passes into few slots ----

typedef struct packing {
    const bool *is_within; // by pass
    bool on_screen;        // the screen must take a guest; else it takes none
} packing;

typedef TW_JOIN_LIST(image) images;

// The shaders of a pass that resolves on tile count on its images' own formats. A fix-up can't give
// an attachment its value in mid-pass, so a guest's passes need its first one.
static void add_image(tw_joiner *joiner, images *all, uint32_t resource, bool stays_within) {
    image made = {tw_join_whole(joiner, resource), life_from(joiner, resource, 0)};
    const tw_packed_resource *record = tw_record_of(joiner, made.whole);
    const life *used = &made.used;
    if (!tw_traits_of(joiner, made.whole)->kind || !record->formats.count ||
        record->type != TW_PACKED_IMAGE_2D || record->mips > 1 || record->least_mips ||
        !used->first || used->is_split || used->is_widened)
        return;
    made.may_be_guest = stays_within && record->role == TW_PACKED_ROLE_TEMPORARY &&
                        !record->like_screen && !used->leaves_tile && !used->outlasts_first &&
                        used->first_resolve == TW_PACKED_NONE && starts_by_drawing(used);
    *TW_JOIN_PUSH(joiner, all) = made;
}

// One that other passes use would leave the tile anyway.
static images list_images(tw_joiner *joiner, const bool *is_within) {
    bool *leaves = TW_JOIN_NEW(joiner, bool, joiner->resources.count);
    bool *is_listed = TW_JOIN_NEW(joiner, bool, joiner->resources.count);
    images all = {0};
    for (uint32_t p = 0; p < joiner->passes.count; p++)
        TW_JOIN_EACH (const tw_joined_use, use, joiner->passes.items[p].uses)
            leaves[use->record.part.resource] |= !is_within[p];
    for (uint32_t p = 0; p < joiner->passes.count; p++) {
        TW_JOIN_EACH (const tw_joined_use, use, joiner->passes.items[p].uses) {
            const uint32_t resource = use->record.part.resource;
            if (!is_within[p] || !tw_use_attaches(use) || use->record.guest || is_listed[resource])
                continue;
            is_listed[resource] = true;
            add_image(joiner, &all, resource, !leaves[resource]);
        }
    }
    return all;
}

// What can't move takes a slot in any case, and more channels serve more guests.
static uint32_t rank_as_host(const tw_joiner *joiner, const image *each) {
    return each->may_be_guest ? 5 - tw_traits_of(joiner, each->whole)->format_channels : 0;
}
#define RANKS 6

static bool pack_images(tw_joiner *joiner, void *context) {
    const packing *wanted = context;
    const images all = list_images(joiner, wanted->is_within);
    bool moved = false;
    for (uint32_t rank = 0; rank < RANKS; rank++) {
        TW_JOIN_EACH (image, host, all) {
            if (host->has_moved || rank_as_host(joiner, host) != rank ||
                (host->used.follows_screen && !wanted->on_screen))
                continue;
            TW_JOIN_EACH (image, guest, all) {
                tw_join_spend(joiner, 1);
                if (guest == host || !guest->may_be_guest || guest->has_moved ||
                    !share(joiner, guest, host))
                    continue;
                guest->has_moved = true;
                moved |= host->used.follows_screen == wanted->on_screen;
            }
        }
    }
    return moved;
}

// ---- Where room is short ----

static bool lacks_room(tw_joiner *joiner, const tw_joined_step *earlier,
                       const tw_joined_step *later) {
    tw_joined_step both = {TW_PACKED_NONE};
    TW_JOIN_EACH (const uint32_t, p, earlier->passes)
        *TW_JOIN_PUSH(joiner, &both.passes) = *p;
    TW_JOIN_EACH (const uint32_t, p, later->passes) {
        bool merges = true;
        TW_JOIN_EACH (const uint32_t, other, both.passes)
            merges &=
                tw_join_may_merge(joiner, &joiner->passes.items[*other], &joiner->passes.items[*p]);
        *TW_JOIN_PUSH(joiner, &both.passes) = *p;
        if (!merges || !tw_join_attach(joiner, &both))
            both.passes.count--;
        else if (!tw_join_fits_tile(joiner, &both))
            return true;
    }
    return false;
}

// The last step before this one that has its shape, if only a lack of room keeps them apart; or
// none.
static uint32_t find_neighbour(tw_joiner *joiner, uint32_t s) {
    const tw_joined_step *steps = joiner->steps.items;
    const tw_joined_pass *pass = tw_pass_in(joiner, &steps[s], 0);
    for (uint32_t before = s; pass->kind == TW_PACKED_STEP_RASTER && before--;) {
        const tw_joined_pass *other = tw_pass_in(joiner, &steps[before], 0);
        tw_join_spend(joiner, 1);
        if (other->kind == pass->kind && other->samples == pass->samples &&
            other->views == pass->views &&
            tw_join_same_size(joiner, other->uses.items->record.part,
                              pass->uses.items->record.part))
            return lacks_room(joiner, &steps[before], &steps[s]) ? before : TW_PACKED_NONE;
    }
    return TW_PACKED_NONE;
}

typedef TW_JOIN_LIST(packing) packings;
#define MOST_PACKINGS 64

// First each whole run of such steps, from the last on, and then each pair in the longer runs.
static packings list_packings(tw_joiner *joiner, bool on_screen) {
    const uint32_t count = joiner->steps.count;
    uint32_t *before = TW_JOIN_NEW(joiner, uint32_t, count);
    bool *goes_on = TW_JOIN_NEW(joiner, bool, count);
    for (uint32_t s = 0; s < count; s++) {
        before[s] = find_neighbour(joiner, s);
        if (before[s] != TW_PACKED_NONE)
            goes_on[before[s]] = true;
    }
    packings all = {0};
    for (int pairs = 0; pairs < 2; pairs++) {
        for (uint32_t last = count; last-- && all.count < MOST_PACKINGS;) {
            if (before[last] == TW_PACKED_NONE ||
                (pairs ? !goes_on[last] && before[before[last]] == TW_PACKED_NONE : goes_on[last]))
                continue;
            bool *is_within = TW_JOIN_NEW(joiner, bool, joiner->passes.count);
            for (uint32_t s = last, left = pairs ? 2 : count; s != TW_PACKED_NONE && left--;
                 s = before[s])
                TW_JOIN_EACH (const uint32_t, p, joiner->steps.items[s].passes)
                    is_within[*p] = true;
            *TW_JOIN_PUSH(joiner, &all) = (packing){is_within, on_screen};
        }
    }
    return all;
}

// A plan that has a guest in the screen counts on its format, so that comes last.
void tw_join_try_slots(tw_joiner *joiner) {
    const uint32_t trials = joiner->trials;
    for (uint32_t on_screen = 0; on_screen <= (joiner->granted & TW_PACKED_ON_SCREEN);
         on_screen++) {
        const packings all = list_packings(joiner, on_screen);
        joiner->trials = trials;
        TW_JOIN_EACH (packing, each, all)
            tw_join_try(joiner, pack_images, each);
    }
}
