#include "compiler/rewrite/fusion_obstacles.h"

#include "compiler/model/node.h"
#include "compiler/model/size.h"
#include "compiler/model/tile.h"
#include "support/text.h"

#include <string.h>

// Members run one after another, so their registers don't add up, but each colour takes four until
// its last reader. Mali has 64, the fewest, and needs some for addresses and for scheduling.
#define MOST_REGISTERS 40
#define MOST_INSTRUCTIONS 2400

// What every device allows a stage. The rows take one uniform buffer, and may take a storage
// buffer.
#define MOST_SAMPLERS 16
#define MOST_UNIFORM_BUFFERS 11
#define MOST_STORAGE 4 // buffers, and images

// ---- Each by itself ----

static bool is_flat(const tw_work *work, tw_part part) {
    const tw_plan_resource *image = &work->resources.items[part.resource];
    return !image->buffer_bytes && image->type != TW_IMAGE_3D && part.layer_count == 1;
}

static const tw_access *first_output(const tw_pass_node *node) {
    TW_EACH (const tw_access, access, node->accesses)
        if (access->writes)
            return access;
    return NULL;
}

static tw_shape shape_of(const tw_work *work, const tw_pass_node *node) {
    return node->pass->kind == TW_PASS_COMPUTE ? tw_shape_of(work, first_output(node)->use.part)
                                               : node->shape;
}

// Each invocation must stand for one texel of every image that the pass writes.
static const char *obstacle_of_dispatch(const tw_work *work, const tw_pass_node *node) {
    const tw_dispatch *dispatch = &node->pass->dispatch;
    if (!first_output(node) || tw_outputs_of(node) > MOST_STORAGE)
        return "writes no image, or too many";
    bool covers_alike = false;
    TW_EACH (const tw_access, access, node->accesses) {
        const tw_part part = access->use.part;
        const bool is_alike = is_flat(work, part) &&
                              tw_same_size(tw_shape_of(work, part).size, shape_of(work, node).size);
        if (access->writes && !is_alike)
            return "writes more than single layers of one size";
        if (access->writes && node->facts->bindings[access->use.binding].strays)
            return "uses other texels than its own of an image that it writes";
        covers_alike |= is_alike && !dispatch->indirect && part.mip == dispatch->mip &&
                        access->use.declared->resource == dispatch->resource;
    }
    return covers_alike ? NULL : "has a `dispatch` that does not cover what it writes";
}

// On the tile it starts from `clear`. Fetched from an image that nothing writes, it would not.
static bool feeds_back_a_fallback(const tw_work *work, const tw_pass_node *node,
                                  const tw_access *read) {
    const tw_plan_resource *image = &work->resources.items[read->use.part.resource];
    TW_EACH (const tw_access, other, node->accesses)
        if (read->use.kind == TW_USE_READ && other->writes &&
            tw_parts_overlap(other->use.part, read->use.part))
            return work->frame->resources.items[image->declared].has_fallback;
    return false;
}

static const char *obstacle_of_uses(const tw_work *work, const tw_pass_node *node) {
    const bool is_compute = node->pass->kind == TW_PASS_COMPUTE;
    TW_EACH (const tw_access, access, node->accesses) {
        if (tw_is_attachment(access->use.kind))
            continue;
        if (access->writes && !is_compute)
            return "writes to storage";
        if (feeds_back_a_fallback(work, node, access))
            return "reads its own attachment, which has a `fallback`";
        if (access->use.binding == TW_NONE || access->use.kind == TW_USE_TRACE)
            return "lists a resource that is no plain image or buffer";
    }
    return is_compute ? obstacle_of_dispatch(work, node) : NULL;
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
    if (pass->action != TW_ACTION_FULLSCREEN && pass->action != TW_ACTION_COMPUTE)
        return "is not a fullscreen or compute pass";
    if (!is_as_written(work, node))
        return "is changed by another rewrite";
    if (pass->never_merge)
        return "has `merge: false`";
    if (pass->gates.count || pass->skippable)
        return "may be left out of a frame";
    if (pass->async)
        return "has `queue: async`";
    if (tw_may_be_coarse(pass))
        return "has a rate map";
    if (node->shape.samples > 1)
        return "is multisampled";
    if (!node->facts || !node->facts->fusion.instructions)
        return "has no shader that was scanned";
    if (node->facts->fusion.obstacle)
        return tw_format(arena, "has a shader that %s", node->facts->fusion.obstacle);
    return obstacle_of_uses(work, node);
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
    if (!text)
        text = tw_way_of_drawing_over(pair, blamed);
    if (!text)
        text = obstacle_of_pass(arena, pair.work, blamed = pair.second);
    if (!text && tw_way_of_drawing_over(pair, blamed))
        text = obstacle_to_discarding(blamed);
    return text ? tw_format(arena, "'%s' %s", blamed->pass->name, text) : NULL;
}

// ---- Together ----

static const char *obstacle_of_image(tw_fusion_pair pair, const tw_access *read) {
    const tw_plan_resource *image = &pair.work->resources.items[read->use.part.resource];
    const tw_use *declared = read->use.declared;
    if (tw_format_obstacle(image))
        return tw_format_obstacle(image);
    if (pair.second->facts->bindings[read->use.binding].own_stages && !declared->binds)
        return "may be in a descriptor set of the application's too";
    return NULL;
}

// Whether the fused pass could not have this use beside that attachment.
static bool collides(tw_fusion_pair pair, const tw_pass_node *node, const tw_access *access,
                     const tw_pass_node *owner, const tw_access *attachment) {
    if (access == attachment || !tw_is_attachment(attachment->use.kind) ||
        !tw_parts_overlap(access->use.part, attachment->use.part) || !tw_stays(pair, node, access))
        return false;
    if (tw_stays(pair, owner, attachment))
        return true;
    return node == pair.second && access->reads &&
           (!tw_color_under(pair, access) || tw_way_of_drawing_over(pair, node));
}

// One of two uses of an image by compute passes writes it, so both must keep to their own texel.
static const char *obstacle_of_meeting(tw_fusion_pair pair, const tw_access *earlier,
                                       const tw_access *later) {
    const tw_binding_facts *a = &pair.first->facts->bindings[earlier->use.binding],
                           *b = &pair.second->facts->bindings[later->use.binding];
    if (a->strays || b->strays || !tw_same_part(earlier->use.part, later->use.part))
        return "is used at other texels than the invocation's own";
    if ((a->own_stages && !earlier->use.declared->binds) ||
        (b->own_stages && !later->use.declared->binds))
        return "may be in a descriptor set of the application's too";
    if (tw_forwarded_from(pair, later) != TW_NONE)
        return obstacle_of_image(pair, later);
    if (earlier->use.kind == TW_USE_SAMPLE || later->use.kind == TW_USE_SAMPLE)
        return "would be both sampled and stored to";
    const tw_pass_node *second = pair.second;
    TW_EACH (const tw_access, other, second->accesses)
        if (other->restarts && tw_same_part(other->use.part, later->use.part))
            return "is cleared between them";
    return NULL;
}

static const char *obstacle_of_storage(tw_fusion_pair pair, const tw_access *later) {
    const char *text = NULL;
    TW_EACH (const tw_access, earlier, pair.first->accesses)
        if (!text && (earlier->writes || later->writes) &&
            tw_parts_overlap(earlier->use.part, later->use.part))
            text = obstacle_of_meeting(pair, earlier, later);
    return text;
}

static const char *obstacle_of_access(tw_fusion_pair pair, const tw_pass_node *node,
                                      const tw_access *access) {
    if (node->pass->kind == TW_PASS_COMPUTE)
        return node == pair.second ? obstacle_of_storage(pair, access) : NULL;
    const tw_pass_node *both[] = {pair.first, pair.second};
    for (size_t i = 0; i < TW_COUNT(both); i++)
        TW_EACH (const tw_access, attachment, both[i]->accesses)
            if (collides(pair, node, access, both[i], attachment))
                return "would be both attached and used in another way";
    if (node == pair.second)
        return tw_stays(pair, node, access) ? NULL : obstacle_of_image(pair, access);
    if (access->use.kind != TW_USE_COLOR || !tw_stays(pair, node, access))
        return NULL;
    if (tw_way_of_drawing_over(pair, pair.second))
        return "is needed later, and the reader does not simply replace its attachments";
    const tw_plan_resource *image = &pair.work->resources.items[access->use.part.resource];
    return node->facts->fusion.tells_formats &&
                   (image->other_formats.count || tw_has_screens_format(image))
               ? "is drawn by code that depends on its format at run time"
               : NULL;
}

typedef struct tally {
    uint32_t members, colors, attached, bits;
    uint32_t samplers, uniform_buffers, storage_buffers, storage_images;
} tally;

static bool is_written(const tw_pass_node *node, const tw_access *access) {
    TW_EACH (const tw_access, other, node->accesses)
        if (other->writes && tw_same_part(other->use.part, access->use.part))
            return true;
    return false;
}

static void count(tw_fusion_pair pair, const tw_pass_node *node, tally *sum) {
    sum->members += node->fusion ? node->fusion->recipe.members.count : 1;
    sum->colors += node->fusion ? 0 : tw_outputs_of(node);
    for (uint32_t i = 0; node->fusion && i < node->fusion->recipe.members.count; i++)
        sum->colors += tw_output_count(&node->fusion->passes[i].interface);
    TW_EACH (const tw_access, access, node->accesses) {
        const tw_use_kind kind = access->use.kind;
        const bool is_buffer = pair.work->resources.items[access->use.part.resource].buffer_bytes;
        if (!tw_stays(pair, node, access))
            continue;
        sum->attached += kind == TW_USE_COLOR;
        sum->bits += tw_tile_bits(pair.work, access);
        sum->samplers += kind == TW_USE_READ || kind == TW_USE_SAMPLE;
        sum->uniform_buffers += kind == TW_USE_UNIFORMS;
        *(is_buffer ? &sum->storage_buffers : &sum->storage_images) +=
            kind == TW_USE_STORAGE_WRITE ||
            (kind == TW_USE_STORAGE_READ && !is_written(node, access));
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
    tally sum = {.storage_buffers = pair.first->pass->kind == TW_PASS_COMPUTE &&
                                    a->takes_constants && b->takes_constants};
    count(pair, pair.first, &sum);
    count(pair, pair.second, &sum);
    const uint32_t registers =
        (a->registers > b->registers ? a->registers : b->registers) + 4 * tw_held_colors(pair);
    if (sum.members > TW_MOST_MEMBERS || registers > MOST_REGISTERS ||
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
    if (tw_claim_of(pair, first) && tw_claim_of(pair, second))
        return tw_format(
            arena, "'%s' has %s and '%s' has %s, and a fused shader can have those of one pass",
            carrier_name(first), tw_claim_of(pair, first), carrier_name(second),
            tw_claim_of(pair, second));
    const tw_shape before = shape_of(pair.work, first), after = shape_of(pair.work, second);
    if (!tw_same_size(before.size, after.size) || before.layers != after.layers)
        return "they differ in size or layers";
    if (tw_has_reversed_depth(a) != tw_has_reversed_depth(b) ||
        a->depth_bias_constant != b->depth_bias_constant)
        return "they are drawn at different depths";
    return obstacle_of_size(pair);
}

const char *tw_fusion_obstacle(tw_arena *arena, tw_fusion_pair pair) {
    if (pair.first->pass->kind != pair.second->pass->kind)
        return "one is drawn and the other is dispatched";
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
