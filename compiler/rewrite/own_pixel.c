// Makes a `read` of a `sample` whose shaders take only the texel at their own pixel. The pass stays
// as written, and its access alone changes. A rewrite's subjects are uses of its one pass.
#include "compiler/model/edit.h"
#include "compiler/model/member_uses.h"
#include "compiler/model/node.h"
#include "compiler/model/size.h"
#include "compiler/rewrite/full_scale.h"
#include "compiler/rewrite/rewrite.h"
#include "support/text.h"

// The application could put the image into a descriptor of its own too, unless the use says which
// declaration is the image.
static bool shaders_allow(const tw_pass_node *node, const tw_access *access) {
    const tw_use *declared = access->use.declared;
    const tw_binding_facts *facts = &node->facts->bindings[access->use.binding];
    return tw_is_own_pixel(facts->pixel) && (declared->binds || !facts->own_stages) &&
           !(declared->stages & ~(VkShaderStageFlags)VK_SHADER_STAGE_FRAGMENT_BIT) &&
           !(facts->pixel.verdict == TW_PIXEL_BY_UV && node->pass->has_area);
}

// Each use keeps its binding, and two that differ in kind must not become one.
static bool stands_alone(const tw_pass_node *node, const tw_access *access, bool is_renamed) {
    TW_EACH (const tw_access, other, node->accesses)
        if (other != access && other->use.part.resource == access->use.part.resource &&
            (other->writes ? !is_renamed : !tw_is_attachment(other->use.kind)) &&
            tw_parts_overlap(other->use.part, access->use.part))
            return false;
    return true;
}

// Sizes apart. A coarse fragment samples between pixels, where it would read just one.
static bool is_own_texel(const tw_work *work, const tw_pass_node *node, const tw_access *access,
                         bool is_renamed) {
    if (access->use.kind != TW_USE_SAMPLE || node->pass->kind != TW_PASS_RASTER || !node->facts ||
        tw_may_be_coarse(node->pass))
        return false;
    const tw_part part = access->use.part;
    const tw_plan_resource *image = &work->resources.items[part.resource];
    const tw_shape shape = tw_shape_of(work, part);
    return image->role != TW_ROLE_CONSTANT && !access->use.declared->previous &&
           image->type != TW_IMAGE_3D && (image->type == TW_IMAGE_2D || part.layer_count == 1) &&
           part.mip_count == 1 && node->shape.samples == 1 && shape.layers == node->shape.layers &&
           !tw_access_sampler(work, access).reduction && stands_alone(node, access, is_renamed) &&
           shaders_allow(node, access);
}

static bool could_be_read(const tw_work *work, const tw_pass_node *node, const tw_access *access) {
    return is_own_texel(work, node, access, false) &&
           tw_same_size(tw_shape_of(work, access->use.part).size, node->shape.size);
}

// Where a scale is all that tells the image from the attachments, takes one side off it.
static bool line_up(tw_work *work, const tw_sizing *sizing, const tw_pass_node *node,
                    const tw_access *access) {
    if (!is_own_texel(work, node, access, false))
        return false;
    tw_size image = tw_shape_of(work, access->use.part).size, target = node->shape.size;
    const uint32_t scale = tw_scale_between(image, target);
    const tw_access *scaled = image.scale == TW_NONE ? node->accesses.items : access;
    image.scale = target.scale = TW_NONE;
    const bool *tied = tw_is_full_scale(sizing, scale) && tw_same_size(image, target)
                           ? tw_find_tied(work, scaled->use.part.resource)
                           : NULL;
    if (!tied)
        return false;
    tw_put_on_scale(work, tied, TW_NONE);
    tw_reshape_passes(work);
    work->full_scales |= 1U << scale;
    return true;
}

const tw_work *tw_line_up_at_full_scale(tw_arena *arena, const tw_work *prepared,
                                        const tw_sizing *sizing) {
    if (!prepared->frame->scales.count)
        return NULL;
    tw_work *work = tw_copy_work(arena, prepared);
    bool changed = false;
    TW_EACH (const tw_pass_node, node, work->nodes)
        TW_EACH (const tw_access, access, node->accesses)
            changed |= line_up(work, sizing, node, access);
    return changed ? work : NULL;
}

static tw_rewrites propose(tw_arena *arena, const tw_work *work) {
    tw_rewrites all = {0};
    TW_EACH (const tw_pass_node, node, work->nodes) {
        tw_rewrite rewrite = {TW_OWN_PIXEL};
        uint32_t inputs = 0;
        TW_EACH (const tw_access, access, node->accesses) {
            inputs += access->use.kind == TW_USE_READ && access->on_tile;
            if (inputs + rewrite.subjects.count < work->platform->max_input_attachments &&
                could_be_read(work, node, access))
                *TW_PUSH(arena, &rewrite.subjects) = tw_index_of(node, access);
        }
        if (!rewrite.subjects.count)
            continue;
        *TW_PUSH(arena, &rewrite.passes) = node->index;
        *TW_PUSH(arena, &all) = rewrite;
    }
    return all;
}

static bool apply(tw_work *work, const tw_rewrite *rewrite) {
    TW_EACH (tw_pass_node, node, work->nodes) {
        for (uint32_t i = 0; node->index == *rewrite->passes.items && i < rewrite->subjects.count;
             i++) {
            tw_access *access = &node->accesses.items[rewrite->subjects.items[i]];
            access->use.kind = TW_USE_READ;
            access->on_tile = true;
        }
    }
    return true;
}

// Whether the image is attached, or handed on within a fused shader.
static bool is_needed(const tw_plan *plan, uint32_t index, uint32_t use) {
    TW_EACH (const tw_step, step, plan->steps)
        TW_EACH (const tw_plan_pass, pass, step->passes)
            for (uint32_t m = 0; m < tw_members_of(pass).count; m++)
                if (tw_members_of(pass).items[m].index == index)
                    return pass->fusion ? tw_use_for_member(pass, m, use) == TW_NONE
                                        : pass->uses.items[use].attachment != TW_NONE;
    return true;
}

static uint32_t scale_of(const tw_plan *plan, const tw_use *use) {
    const tw_size *size = &plan->written->resources.items[use->resource].size;
    return size->kind == TW_SIZE_RELATIVE ? size->scale : TW_NONE;
}

// What the rewrite of a use counts on, or "".
static const char *condition(tw_arena *arena, const tw_plan *plan, const tw_pass *pass,
                             const tw_use *use) {
    const uint32_t image = scale_of(plan, use), target = scale_of(plan, pass->uses.items);
    const uint32_t scale = image == TW_NONE ? target : image;
    return image != target && scale < TW_MOST_FULL_SCALES && plan->full_scales >> scale & 1
               ? tw_format(arena, " while the scale '%s' is 1",
                           plan->written->scales.items[scale].name)
               : "";
}

static bool settle(tw_arena *arena, const tw_plan *plan, tw_rewrite *rewrite) {
    const tw_pass *written = &plan->written->passes.items[*rewrite->passes.items];
    tw_indices used = {0};
    tw_text names = {arena};
    const char *when = "";
    TW_EACH (const uint32_t, use, rewrite->subjects) {
        if (!is_needed(plan, *rewrite->passes.items, *use))
            continue;
        *TW_PUSH(arena, &used) = *use;
        when = *when ? when : condition(arena, plan, written, &written->uses.items[*use]);
        tw_append(&names, "%s'%s'", names.size ? ", " : "", written->uses.items[*use].name);
    }
    rewrite->subjects = used;
    rewrite->text =
        tw_format(arena, "'%s' samples %s only at its own pixel, so that is now a `read`%s",
                  written->name, tw_text_string(&names), when);
    return used.count != 0;
}

const tw_rewriter tw_own_pixel_rewriter = {"own-pixel", propose, apply, settle};

tw_hash tw_own_pixel_key(const tw_pass *pass, const tw_use *use) {
    tw_hash key = tw_hash_string(pass->name);
    tw_mix_string(&key, use->identifier);
    return key;
}

// The joiner gives a pass that replaces what it samples another image, after its piece is made.
static bool is_written_by(const tw_pass *pass, uint32_t resource) {
    TW_EACH (const tw_use, use, pass->uses)
        if (use->resource == resource && tw_use_is_written(use->kind))
            return true;
    return false;
}

// While its writers are skipped, it keeps its old size only if it is sampled. So a piece keeps the
// `sample`, and the joiner makes that a `read` where it stays on the tile.
static bool is_scaled_cache(const tw_work *work, uint32_t resource) {
    const tw_plan_resource *image = &work->resources.items[resource];
    return work->frame->resources.items[resource].persistent &&
           image->size.kind == TW_SIZE_RELATIVE && image->size.scale != TW_NONE;
}

tw_rewrites tw_propose_for_pieces(tw_arena *arena, const tw_work *work, const tw_table *allowed) {
    const tw_rewrites all = propose(arena, work);
    TW_EACH (tw_rewrite, rewrite, all) {
        const tw_pass *pass = &work->frame->passes.items[*rewrite->passes.items];
        const tw_indices proposed = rewrite->subjects;
        rewrite->subjects.count = 0;
        for (uint32_t i = 0; i < proposed.count; i++) {
            const tw_use *use = &pass->uses.items[proposed.items[i]];
            if ((!allowed || tw_table_find(allowed, tw_own_pixel_key(pass, use))) &&
                !is_written_by(pass, use->resource) && !is_scaled_cache(work, use->resource))
                rewrite->subjects.items[rewrite->subjects.count++] = proposed.items[i];
        }
    }
    return all;
}

void tw_mark_own_texels(tw_work *work) {
    TW_EACH (const tw_pass_node, node, work->nodes) {
        uint32_t inputs = 0;
        TW_EACH (const tw_access, access, node->accesses)
            inputs += access->use.kind == TW_USE_READ && access->on_tile;
        TW_EACH (tw_access, access, node->accesses) {
            if (inputs >= work->platform->max_input_attachments ||
                !is_own_texel(work, node, access, true))
                continue;
            tw_size size = tw_shape_of(work, access->use.part).size;
            size.scale = node->shape.size.scale;
            access->may_be_read = tw_same_size(size, node->shape.size);
            inputs += access->may_be_read;
        }
    }
}
