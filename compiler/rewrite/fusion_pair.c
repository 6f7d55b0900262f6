#include "compiler/rewrite/fusion_pair.h"

#include "compiler/model/size.h"
#include "compiler/model/tile.h"
#include "support/text.h"

#include <string.h>

// Members run one after another, so their registers don't add up, but each colour takes four until
// its last reader. Mali has 64, the fewest, and needs some for addresses and for scheduling.
#define MOST_REGISTERS 40
#define MOST_MEMBERS 8
#define MOST_INSTRUCTIONS 2400

// What every device allows a stage. The rows take one uniform buffer.
#define MOST_SAMPLERS 16
#define MOST_UNIFORM_BUFFERS 11
#define MOST_STORAGE 4 // buffers, and images

static uint32_t index_of(tw_fusion_pair pair, const tw_pass_node *node) {
    return (uint32_t)(node - pair.work->nodes.items);
}

uint32_t tw_forwarded_color(tw_fusion_pair pair, const tw_access *access) {
    if (access->use.kind != TW_USE_READ)
        return TW_NONE;
    TW_EACH (const tw_access, color, pair.first->accesses)
        if (color->use.kind == TW_USE_COLOR && tw_same_part(color->use.part, access->use.part) &&
            !memcmp(color->left, access->seen, color->cells.count * sizeof *color->left))
            return tw_index_of(pair.first, color);
    return TW_NONE;
}

// A frame that leaves such a pass out keeps what it would have replaced.
static bool has_gated_writer_after(tw_fusion_pair pair, tw_part part) {
    const tw_pass_node *end = pair.work->nodes.items + pair.work->nodes.count;
    for (const tw_pass_node *node = pair.first + 1; node < end; node++)
        TW_EACH (const tw_access, access, node->accesses)
            if (node->pass->gates.count && access->writes &&
                tw_parts_overlap(access->use.part, part))
                return true;
    return false;
}

bool tw_vanishes(tw_fusion_pair pair, const tw_access *color) {
    const tw_work *work = pair.work;
    bool unseen = work->resources.items[color->use.part.resource].role == TW_ROLE_TEMPORARY;
    for (uint32_t i = 0; i < color->cells.count; i++)
        TW_EACH (const uint32_t, reader, work->versions.items[color->left[i]].readers)
            unseen &= *reader == index_of(pair, pair.second);
    return unseen && !has_gated_writer_after(pair, color->use.part);
}

// How it does, or NULL.
static const char *way_of_drawing_over(const tw_pass_node *node) {
    TW_EACH (const tw_access, access, node->accesses) {
        const uint32_t index = tw_index_of(node, access);
        if (!tw_is_attachment(access->use.kind))
            continue;
        if (access->use.kind != TW_USE_COLOR)
            return "has a depth attachment";
        if (!tw_color_replaces(node->pass->state.colors[index]))
            return "blends, or masks channels";
        if (!(node->facts->outputs >> index & 1))
            return "leaves channels unwritten";
        if (tw_needs_load(access))
            return "may leave pixels as an earlier pass drew them";
    }
    return node->facts->writes_depth ? "writes gl_FragDepth" : NULL;
}

bool tw_draws_over(const tw_pass_node *node) {
    return node->fusion ? node->fusion->recipe.draws_over : way_of_drawing_over(node) != NULL;
}

const bool *tw_find_followers(tw_arena *arena, tw_fusion_pair pair) {
    bool *follows = TW_NEW(arena, bool, pair.work->nodes.count);
    for (const tw_pass_node *node = pair.first; node < pair.second; node++)
        TW_EACH (const uint32_t, later, node->successors)
            follows[*later] |= node == pair.first || follows[index_of(pair, node)];
    return follows;
}

uint32_t tw_held_colors(tw_fusion_pair pair) {
    const uint32_t before = pair.first->fusion ? pair.first->fusion->held_colors : 0;
    const uint32_t after = tw_color_count(pair.first->pass) +
                           (pair.second->fusion ? pair.second->fusion->held_colors : 0);
    return before > after ? before : after;
}

// ---- Each by itself ----

static const char *obstacle_of_uses(const tw_pass_node *node) {
    TW_EACH (const tw_access, access, node->accesses) {
        if (tw_is_attachment(access->use.kind))
            continue;
        if (access->writes)
            return "writes to storage";
        if (access->use.binding == TW_NONE || access->use.kind == TW_USE_TRACE)
            return "lists a resource that is no plain image or buffer";
    }
    return NULL;
}

// What no rewrite has touched is a copy, byte for byte.
static bool is_as_written(const tw_work *work, const tw_pass_node *node) {
    const void *now = node->pass;
    TW_EACH (const tw_access, access, node->accesses)
        if (access->use.guest_format || access->use.guest_channels)
            return false;
    return !node->is_widened && node->index < work->written->passes.count &&
           !memcmp(now, (const void *)&work->written->passes.items[node->index],
                   sizeof *node->pass);
}

static const char *obstacle_of_pass(tw_arena *arena, const tw_work *work,
                                    const tw_pass_node *node) {
    const tw_pass *pass = node->pass;
    if (node->fusion)
        return NULL;
    if (pass->action != TW_ACTION_FULLSCREEN)
        return "is not a fullscreen pass";
    if (!is_as_written(work, node))
        return "is changed by another rewrite";
    if (pass->never_merge)
        return "has `merge: false`";
    if (pass->gates.count || pass->skippable)
        return "may be left out of a frame";
    if (tw_may_be_coarse(pass))
        return "has a rate map";
    if (node->shape.samples > 1)
        return "is multisampled";
    if (!node->facts || !node->facts->fusion.instructions)
        return "has no shader that was scanned";
    if (node->facts->fusion.obstacle)
        return tw_format(arena, "has a shader that %s", node->facts->fusion.obstacle);
    return obstacle_of_uses(node);
}

// It will discard outside its area, which the application may give it.
static const char *obstacle_to_discarding(const tw_pass_node *node) {
    TW_EACH (const tw_access, access, node->accesses) {
        if (access->replaces_area || (node->pass->has_area && access->use.declared->cleared_aspect))
            return "clears or covers an area of what an earlier pass drew";
        if (access->replaces && !access->restarts)
            return "overwrites an attachment, and also draws over one";
        if (access->use.kind == TW_USE_DEPTH && !node->facts->may_skip_pixels &&
            !node->facts->writes_depth)
            return "writes depth, and would lose its early test";
    }
    return NULL;
}

static const char *obstacle_of_either(tw_arena *arena, tw_fusion_pair pair) {
    const tw_pass_node *blamed = pair.first;
    const char *text = obstacle_of_pass(arena, pair.work, blamed);
    if (!text && tw_draws_over(blamed))
        text = way_of_drawing_over(blamed) ? way_of_drawing_over(blamed)
                                           : "draws over its attachments";
    if (!text)
        text = obstacle_of_pass(arena, pair.work, blamed = pair.second);
    if (!text && tw_draws_over(blamed))
        text = obstacle_to_discarding(blamed);
    return text ? tw_format(arena, "'%s' %s", blamed->pass->name, text) : NULL;
}

// ---- Together ----

static bool has_screens_format(const tw_plan_resource *image) {
    return image->like_screen || image->role == TW_ROLE_PRESENT;
}

static const char *obstacle_of_image(tw_fusion_pair pair, const tw_access *read) {
    const tw_plan_resource *image = &pair.work->resources.items[read->use.part.resource];
    const tw_use *declared = read->use.declared;
    if (has_screens_format(image))
        return "has the screen's format, which is known only at run time";
    if (image->format->format == VK_FORMAT_E5B9G9R9_UFLOAT_PACK32 ||
        (image->format->encoding == TW_UNORM && image->format->bits[0] < 8))
        return "has a coarse format, which drivers round in different ways";
    if (pair.second->facts->bindings[read->use.binding].own_stages && !declared->binds)
        return "may be in a descriptor set of the application's too";
    return NULL;
}

static bool stays(tw_fusion_pair pair, const tw_pass_node *node, const tw_access *access) {
    return node == pair.first ? access->use.kind != TW_USE_COLOR || !tw_vanishes(pair, access)
                              : tw_forwarded_color(pair, access) == TW_NONE;
}

// Whether the fused pass could not have this use beside that attachment.
static bool collides(tw_fusion_pair pair, const tw_pass_node *node, const tw_access *access,
                     const tw_pass_node *owner, const tw_access *attachment) {
    if (access == attachment || !tw_is_attachment(attachment->use.kind) ||
        !tw_parts_overlap(access->use.part, attachment->use.part) || !stays(pair, node, access))
        return false;
    return stays(pair, owner, attachment) || (node == pair.second && access->reads);
}

static const char *obstacle_of_access(tw_fusion_pair pair, const tw_pass_node *node,
                                      const tw_access *access) {
    const tw_pass_node *both[] = {pair.first, pair.second};
    for (size_t i = 0; i < TW_COUNT(both); i++)
        TW_EACH (const tw_access, attachment, both[i]->accesses)
            if (collides(pair, node, access, both[i], attachment))
                return "would be both attached and used in another way";
    if (node == pair.second)
        return stays(pair, node, access) ? NULL : obstacle_of_image(pair, access);
    if (access->use.kind != TW_USE_COLOR || !stays(pair, node, access))
        return NULL;
    if (tw_draws_over(pair.second))
        return "is needed later, and the reader does not simply replace its attachments";
    const tw_plan_resource *image = &pair.work->resources.items[access->use.part.resource];
    return node->facts->fusion.tells_formats &&
                   (image->other_formats.count || has_screens_format(image))
               ? "is drawn by code that depends on its format at run time"
               : NULL;
}

typedef struct tally {
    uint32_t members, colors, attached, bits;
    uint32_t samplers, uniform_buffers, storage_buffers, storage_images;
} tally;

static void count(tw_fusion_pair pair, const tw_pass_node *node, tally *sum) {
    sum->members += node->fusion ? node->fusion->recipe.members.count : 1;
    sum->colors += node->fusion ? 0 : tw_color_count(node->pass);
    for (uint32_t i = 0; node->fusion && i < node->fusion->recipe.members.count; i++)
        sum->colors += node->fusion->passes[i].interface.outputs.count;
    TW_EACH (const tw_access, access, node->accesses) {
        const tw_use_kind kind = access->use.kind;
        const bool is_buffer = pair.work->resources.items[access->use.part.resource].buffer_bytes;
        if (!stays(pair, node, access))
            continue;
        sum->attached += kind == TW_USE_COLOR;
        sum->bits += tw_tile_bits(pair.work, access);
        sum->samplers += kind == TW_USE_READ || kind == TW_USE_SAMPLE;
        sum->uniform_buffers += kind == TW_USE_UNIFORMS;
        *(is_buffer ? &sum->storage_buffers : &sum->storage_images) += kind == TW_USE_STORAGE_READ;
    }
}

// The application's descriptors may be of any kind.
static bool exceeds(uint32_t listed, uint32_t own, uint32_t most) {
    return listed && listed + own > most;
}

static const char *obstacle_of_size(tw_fusion_pair pair) {
    const tw_fusion_facts *a = &pair.first->facts->fusion, *b = &pair.second->facts->fusion;
    const tw_platform *platform = pair.work->platform;
    const uint32_t own = a->own_descriptors + b->own_descriptors,
                   bits = tw_tile_bit_limit(platform, 1);
    tally sum = {0};
    count(pair, pair.first, &sum);
    count(pair, pair.second, &sum);
    const uint32_t registers =
        (a->registers > b->registers ? a->registers : b->registers) + 4 * tw_held_colors(pair);
    if (sum.members > MOST_MEMBERS || registers > MOST_REGISTERS ||
        a->instructions + b->instructions > MOST_INSTRUCTIONS ||
        sum.members * TW_ROWS_BEFORE_CLEARS + sum.colors > TW_MOST_FUSION_ROWS)
        return "one shader might spill registers";
    if (sum.attached > platform->max_attachments || sum.attached > TW_MAX_COLOR_ATTACHMENTS ||
        (bits && sum.bits > bits))
        return "one pass would have too many attachments";
    if (exceeds(sum.samplers, own, MOST_SAMPLERS) ||
        sum.uniform_buffers + own > MOST_UNIFORM_BUFFERS ||
        exceeds(sum.storage_buffers, own, MOST_STORAGE) ||
        exceeds(sum.storage_images, own, MOST_STORAGE))
        return "one shader would have more descriptors than some devices allow";
    return NULL;
}

static const char *carrier_name(const tw_pass_node *node) {
    return node->fusion ? node->fusion->passes[node->fusion->recipe.carrier].declared->name
                        : node->pass->name;
}

static const char *obstacle_of_pipeline(tw_arena *arena, tw_fusion_pair pair) {
    const tw_pass_node *first = pair.first, *second = pair.second;
    const tw_state *a = &first->pass->state, *b = &second->pass->state;
    if (first->facts->fusion.claim && second->facts->fusion.claim)
        return tw_format(
            arena, "'%s' has %s and '%s' has %s, and a fused shader can have those of one pass",
            carrier_name(first), first->facts->fusion.claim, carrier_name(second),
            second->facts->fusion.claim);
    if (!tw_same_size(first->shape.size, second->shape.size) ||
        first->shape.layers != second->shape.layers)
        return "they differ in size or layers";
    if (tw_has_reversed_depth(a) != tw_has_reversed_depth(b) ||
        a->depth_bias_constant != b->depth_bias_constant)
        return "they are drawn at different depths";
    return obstacle_of_size(pair);
}

const char *tw_fusion_obstacle(tw_arena *arena, tw_fusion_pair pair) {
    const char *text = obstacle_of_either(arena, pair);
    if (text || (text = obstacle_of_pipeline(arena, pair)))
        return text;
    const tw_pass_node *both[] = {pair.second, pair.first};
    for (size_t i = 0; i < TW_COUNT(both); i++)
        TW_EACH (const tw_access, access, both[i]->accesses)
            if ((text = obstacle_of_access(pair, both[i], access)))
                return tw_format(arena, "'%s' %s", access->name, text);
    const bool *follows = tw_find_followers(arena, pair);
    TW_EACH (const uint32_t, earlier, pair.second->predecessors)
        if (follows[*earlier])
            return tw_format(arena, "'%s' must run between them",
                             pair.work->nodes.items[*earlier].pass->name);
    return NULL;
}
