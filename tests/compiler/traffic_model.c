#include "tests/compiler/traffic_model.h"

#include "tests/testing.h"

#include <string.h>

#define MAX_PASSES 16
#define MAX_USES 16
#define BARRED (UINT64_MAX / 4)
#define MAX_RESOURCES (4 * MAX_PASSES + 1)

// A resource has up to three bodies in memory.
enum { ITSELF, RESOLVED, PREVIOUS, BODY_KINDS };
#define MAX_BODIES (BODY_KINDS * MAX_RESOURCES)

// In a set of passes, the frame's end. As a writer, what was there when the frame began.
#define OUTSIDE MAX_PASSES

typedef struct model_use {
    tw_use_kind kind;
    uint32_t body;
    uint64_t bytes;
    bool writes;
    bool continues;  // it starts from the earlier contents
    uint32_t writer; // of those contents; TW_NONE if they are a clear
    bool replaces_area;
    uint32_t squares; // that its pass draws, of a grid of 4 by 4: a bit for each
} model_use;

typedef struct model_pass {
    model_use uses[MAX_USES];
    uint32_t use_count;
    uint32_t after; // the passes that must come first
} model_pass;

typedef struct model {
    const random_frame *frame;
    const tw_platform *platform;
    const uint32_t *extent;
    model_pass passes[MAX_PASSES];
    uint32_t last_writer[MAX_BODIES];
    uint32_t needed_by[MAX_PASSES + 1][MAX_BODIES]; // by writer: the passes that need its write
    uint32_t live;
    uint64_t least;
} model;

static uint32_t body_of(uint32_t resource, uint32_t kind) {
    return resource * BODY_KINDS + kind;
}

static const random_resource *resource_of(const model *of, uint32_t body) {
    return &of->frame->resources.items[body / BODY_KINDS];
}

static bool attaches(tw_use_kind kind) {
    return kind == TW_USE_COLOR || kind == TW_USE_DEPTH || kind == TW_USE_DEPTH_TEST;
}

static uint64_t bytes_of(const random_resource *resource, const uint32_t extent[2]) {
    uint64_t pixels[] = {[RANDOM_FULL] = (uint64_t)extent[0] * extent[1],
                         [RANDOM_HALF] = (uint64_t)extent[0] * extent[1] / 4,
                         [RANDOM_SQUARE] = RANDOM_SQUARE_SIDE * RANDOM_SQUARE_SIDE};
    return resource->format ? pixels[resource->size] * resource->bytes : resource->bytes;
}

#define ALL_SQUARES 0xFFFFu

static uint32_t squares_of(const random_pass *pass) {
    uint32_t squares = 0;
    for (uint32_t y = pass->area[1]; y < pass->area[1] + pass->area[3]; y++)
        squares |= ((1u << pass->area[2]) - 1) << (4 * y + pass->area[0]);
    return squares ? squares : ALL_SQUARES;
}

// With the squares that make them a rectangle.
static uint32_t filled_out(uint32_t squares) {
    uint32_t columns = (squares | squares >> 4 | squares >> 8 | squares >> 12) & 15, filled = 0;
    for (uint32_t i = 0; i < 16; i++) {
        uint32_t x = i % 4, y = i / 4;
        filled |= (uint32_t)(columns >> x && columns & ((2u << x) - 1) && squares >> 4 * y &&
                             squares & ((16u << 4 * y) - 1))
                  << i;
    }
    return filled;
}

static uint64_t share_of(uint64_t bytes, uint32_t squares) {
    return bytes * (uint64_t)__builtin_popcount(squares) / 16;
}

// Makes a pass resolve what it drew, if it doesn't yet.
static void add_resolve(model *of, uint32_t writer, uint32_t body, uint64_t bytes) {
    model_pass *pass = &of->passes[writer];
    for (uint32_t i = 0; i < pass->use_count; i++)
        if (pass->uses[i].body == body && pass->uses[i].kind == TW_USE_RESOLVE)
            return;
    pass->uses[pass->use_count++] = (model_use){TW_USE_RESOLVE, body, bytes, true, false, TW_NONE};
}

static model_use translate(model *of, const random_pass *pass, const random_use *use,
                           const uint32_t extent[2]) {
    const random_resource *resource = &of->frame->resources.items[use->resource];
    model_use found = {use->kind, body_of(use->resource, use->previous ? PREVIOUS : ITSELF),
                       bytes_of(resource, extent)};
    found.writes =
        use->kind == TW_USE_COLOR || use->kind == TW_USE_DEPTH || use->kind == TW_USE_STORAGE_WRITE;
    found.continues = !use->clear && !(found.writes && pass->covers && use->kind != TW_USE_DEPTH);
    found.replaces_area = pass->area[2] && !found.continues;
    found.continues |= found.replaces_area;
    found.squares = squares_of(pass);
    found.writer = of->last_writer[found.body];
    if (resource->samples > 1 && (use->kind == TW_USE_SAMPLE || pass->samples == 1))
        found.body = body_of(use->resource, RESOLVED);
    else
        found.bytes *= resource->samples;
    return found;
}

static void trace_writers(model *of, const uint32_t extent[2]) {
    for (uint32_t body = 0; body < of->frame->resources.count * BODY_KINDS; body++) {
        random_role role = resource_of(of, body)->role;
        bool kept = role == RANDOM_PERSISTENT || role == RANDOM_IMPORTED;
        of->last_writer[body] = kept || body % BODY_KINDS == PREVIOUS ? OUTSIDE : TW_NONE;
    }
    for (uint32_t p = 0; p < of->frame->passes.count; p++) {
        const random_pass *pass = &of->frame->passes.items[p];
        for (uint32_t u = 0; u < pass->uses.count; u++) {
            model_use use = translate(of, pass, &pass->uses.items[u], extent);
            of->passes[p].uses[of->passes[p].use_count++] = use;
            if (use.writes)
                of->last_writer[use.body] = p;
        }
    }
}

static void need(model *of, uint32_t writer, uint32_t body, uint32_t reader) {
    if (writer == TW_NONE)
        return;
    of->needed_by[writer][body] |= 1u << reader;
    if (writer != OUTSIDE)
        of->live |= 1u << writer;
}

static void find_needs(model *of, const bool *is_history) {
    of->live = 0;
    memset(of->needed_by, 0, sizeof of->needed_by);
    for (uint32_t r = 0; r < of->frame->resources.count; r++)
        if (is_history[r] || of->frame->resources.items[r].role != RANDOM_TEMPORARY)
            need(of, of->last_writer[body_of(r, ITSELF)], body_of(r, ITSELF), OUTSIDE);
    for (uint32_t p = of->frame->passes.count; p-- > 0;) {
        of->live |= (uint32_t)of->frame->passes.items[p].keep << p;
        const model_pass *pass = &of->passes[p];
        for (const model_use *use = pass->uses; use < pass->uses + pass->use_count; use++)
            if (of->live >> p & 1 && use->continues)
                need(of, use->writer, use->body, p);
    }
}

// History is a result until no live pass reads it. Each sweep may drop one more pass.
static void find_live_passes(model *of) {
    bool is_history[MAX_RESOURCES];
    memset(is_history, true, sizeof is_history);
    for (uint32_t sweep = 0; sweep <= of->frame->passes.count; sweep++) {
        find_needs(of, is_history);
        for (uint32_t r = 0; r < of->frame->resources.count; r++)
            is_history[r] = of->needed_by[OUTSIDE][body_of(r, PREVIOUS)];
    }
}

static void add_resolves(model *of) {
    for (uint32_t p = 0; p < of->frame->passes.count; p++) {
        const model_pass *pass = &of->passes[p];
        for (const model_use *use = pass->uses; use < pass->uses + pass->use_count; use++)
            if (of->live >> p & 1 && use->continues && use->body % BODY_KINDS == RESOLVED)
                add_resolve(of, use->writer, use->body, use->bytes);
    }
}

static bool conflict(const model_pass *a, const model_pass *b) {
    for (uint32_t i = 0; i < a->use_count; i++)
        for (uint32_t j = 0; j < b->use_count; j++)
            if (a->uses[i].body == b->uses[j].body && (a->uses[i].writes || b->uses[j].writes))
                return true;
    return false;
}

static void find_order(model *of) {
    for (uint32_t later = 0; later < of->frame->passes.count; later++)
        for (uint32_t earlier = 0; earlier < later; earlier++)
            if (of->live >> earlier & 1 && conflict(&of->passes[earlier], &of->passes[later]))
                of->passes[later].after |= 1u << earlier;
}

typedef struct step {
    uint32_t passes[MAX_PASSES];
    uint32_t count;
} step;

static bool attaches_body(const model_pass *pass, uint32_t body) {
    for (uint32_t i = 0; i < pass->use_count; i++)
        if (attaches(pass->uses[i].kind) && pass->uses[i].body == body)
            return true;
    return false;
}

// Whether `reader` uses something that `writer` writes or attaches, in a way that a tile can't
// serve.
static bool must_split(const model *of, const model_pass *reader, const model_pass *writer) {
    for (const model_use *use = reader->uses; use < reader->uses + reader->use_count; use++) {
        if (attaches(use->kind) || use->kind == TW_USE_RESOLVE ||
            (use->kind == TW_USE_READ && of->platform->merge_reads))
            continue;
        bool off_tile = use->kind != TW_USE_READ && !attaches_body(reader, use->body);
        for (uint32_t i = 0; i < writer->use_count; i++)
            if (writer->uses[i].body == use->body &&
                (writer->uses[i].writes || (off_tile && attaches(writer->uses[i].kind))))
                return true;
    }
    return false;
}

// Of the frames' formats, only R8_UNORM is narrower than Mali's slot.
static uint32_t bits_on_tile(const model *of, uint32_t body) {
    uint32_t bits = 8 * resource_of(of, body)->bytes;
    return bits == 8 && of->platform->tile_slot_bits ? of->platform->tile_slot_bits : bits;
}

static bool fits_on_tile(const model *of, const step *open) {
    bool seen[MAX_BODIES] = {0};
    uint32_t colors = 0, depths = 0, bits = 0;
    for (uint32_t p = 0; p < open->count; p++) {
        const model_pass *pass = &of->passes[open->passes[p]];
        for (const model_use *use = pass->uses; use < pass->uses + pass->use_count; use++) {
            if (!attaches(use->kind) || seen[use->body])
                continue;
            seen[use->body] = true;
            depths += use->kind != TW_USE_COLOR;
            colors += use->kind == TW_USE_COLOR;
            bits += use->kind == TW_USE_COLOR ? bits_on_tile(of, use->body) : 0;
        }
    }
    uint32_t tile_bytes =
        (bits + 63) / 64 * 8 * 256 * of->frame->passes.items[*open->passes].samples;
    return depths <= 1 &&
           (!of->platform->tile_buffer_bytes || tile_bytes <= of->platform->tile_buffer_bytes) &&
           colors <= of->platform->max_attachments &&
           (!of->platform->tile_bits || bits <= of->platform->tile_bits);
}

static bool replace_one_tile(const model *of, const model_pass *a, const model_pass *b) {
    for (const model_use *use = a->uses; use < a->uses + a->use_count; use++)
        for (const model_use *other = b->uses; other < b->uses + b->use_count; other++)
            if (use->body == other->body && use->replaces_area && other->replaces_area &&
                use->squares == other->squares &&
                resource_of(of, use->body)->role >= RANDOM_PERSISTENT)
                return true;
    return false;
}

// Whether the step's last pass may share a render pass with those before it.
static bool may_merge(const model *of, const step *open) {
    uint32_t last = open->passes[open->count - 1];
    for (uint32_t p = 0; p + 1 < open->count; p++) {
        uint32_t other = open->passes[p];
        const random_pass *a = &of->frame->passes.items[last], *b = &of->frame->passes.items[other];
        if (a->compute || b->compute || a->never_merge || b->never_merge || a->size != b->size ||
            a->samples != b->samples || must_split(of, &of->passes[last], &of->passes[other]) ||
            must_split(of, &of->passes[other], &of->passes[last]) ||
            replace_one_tile(of, &of->passes[last], &of->passes[other]))
            return false;
    }
    return fits_on_tile(of, open);
}

typedef struct attachment {
    const model_use *first; // its first use on the tile
    uint32_t writer;        // of what it holds at the end
    bool attached, written;
} attachment;

static bool is_loaded(const attachment *on_tile) {
    return on_tile->first->continues && on_tile->first->writer != TW_NONE;
}

// `done` includes the step's own passes.
static bool is_stored(const model *of, const attachment *on_tile, uint32_t done) {
    bool wanted =
        on_tile->writer != TW_NONE && of->needed_by[on_tile->writer][on_tile->first->body] & ~done;
    return wanted && (on_tile->written || !of->platform->store_op_none);
}

static uint64_t tile_traffic(const model *of, const attachment *tile, uint32_t squares,
                             uint32_t done) {
    const attachment *end = tile + (size_t)of->frame->resources.count * BODY_KINDS;
    for (const attachment *each = tile; each < end; each++)
        if (each->first && !is_loaded(each) && is_stored(of, each, done))
            squares = ALL_SQUARES;
    uint64_t traffic = 0;
    for (const attachment *each = tile; each < end; each++) {
        if (!each->first)
            continue;
        bool loads =
            is_loaded(each) && !(each->first->replaces_area && each->first->squares == squares);
        traffic += share_of(each->first->bytes, squares) * (loads + is_stored(of, each, done));
    }
    return traffic;
}

static uint64_t step_traffic(const model *of, const step *closed, uint32_t done) {
    attachment tile[MAX_BODIES] = {0};
    for (uint32_t p = 0; p < closed->count; p++) {
        const model_pass *pass = &of->passes[closed->passes[p]];
        for (const model_use *use = pass->uses; use < pass->uses + pass->use_count; use++)
            tile[use->body].attached |= attaches(use->kind);
    }
    uint64_t traffic = 0;
    uint32_t squares = 0;
    for (uint32_t p = 0; p < closed->count; p++) {
        const model_pass *pass = &of->passes[closed->passes[p]];
        for (const model_use *use = pass->uses; use < pass->uses + pass->use_count; use++) {
            attachment *on_tile = &tile[use->body];
            squares |= use->kind == TW_USE_RESOLVE ? ALL_SQUARES : use->squares;
            if (!on_tile->attached || use->kind == TW_USE_SAMPLE) {
                traffic +=
                    use->kind == TW_USE_READ ? share_of(use->bytes, use->squares) : use->bytes;
                continue;
            }
            if (!on_tile->first)
                *on_tile = (attachment){use, use->writer, true};
            if (use->writes)
                *on_tile = (attachment){on_tile->first, closed->passes[p], true, true};
        }
    }
    return traffic + tile_traffic(of, tile, filled_out(squares), done);
}

// The layout of bins is the compiler's own, which tests/tools/probe/bins_test.c holds to the
// driver.
static tw_bins bins_of(const model *of, const tw_gmem *gmem, const step *closed) {
    tw_gmem_image images[MAX_BODIES], *image_of[MAX_BODIES] = {0};
    const random_pass *first = &of->frame->passes.items[*closed->passes];
    tw_gmem_request request = {images, 0, first->samples, 1};
    for (int axis = 0; axis < 2; axis++)
        request.extent[axis] = first->size == RANDOM_SQUARE
                                   ? RANDOM_SQUARE_SIDE
                                   : of->extent[axis] >> (first->size == RANDOM_HALF);
    for (uint32_t p = 0; p < 2 * closed->count; p++) { // the first time round finds the images
        const model_pass *pass =
            &of->passes[closed->passes[p < closed->count ? p : p - closed->count]];
        for (const model_use *use = pass->uses; use < pass->uses + pass->use_count; use++) {
            tw_gmem_image **image = &image_of[use->body];
            if (attaches(use->kind) && !*image) {
                *image = &images[request.image_count++];
                **image =
                    (tw_gmem_image){tw_format_named(resource_of(of, use->body)->format), TW_NONE};
            }
            if (p >= closed->count && use->kind == TW_USE_RESOLVE)
                image_of[use->body - RESOLVED]->resolved = true;
            if (p >= closed->count && *image && use->kind != TW_USE_SAMPLE) {
                (*image)->first = (*image)->first < p ? (*image)->first : p;
                (*image)->last = p;
            }
        }
    }
    return tw_lay_out_bins(gmem, &request);
}

static bool has_on_tile(const model_pass *user, const model_pass *attacher) {
    for (const model_use *use = user->uses; use < user->uses + user->use_count; use++)
        if (use->kind != TW_USE_SAMPLE && attaches_body(attacher, use->body))
            return true;
    return false;
}

static bool is_tied_together(const model *of, const step *closed) {
    uint32_t reached = 1, count = closed->count;
    for (uint32_t i = 0; i < count * count * count; i++) {
        uint32_t from = i / count % count, to = i % count;
        const model_pass *a = &of->passes[closed->passes[from]],
                         *b = &of->passes[closed->passes[to]];
        if (reached >> from & 1 && !(reached >> to & 1) && (has_on_tile(a, b) || has_on_tile(b, a)))
            reached |= 1u << to;
    }
    return reached == (1u << count) - 1;
}

// BARRED for a render pass that may not be.
static uint64_t price_of_bins(const model *of, const step *closed) {
    if (closed->count < 2 || !of->platform->gmem.bytes)
        return 0;
    const tw_gmem *gmem = &of->platform->gmem;
    tw_gmem drawing_out = *gmem; // as it may be if every pass has an area
    drawing_out.reserved = gmem->reserved_to_resolve;
    for (uint32_t p = 0; p < closed->count; p++)
        if (!of->frame->passes.items[closed->passes[p]].area[2])
            drawing_out = *gmem;
    tw_bins bins = bins_of(of, gmem, closed);
    if (tw_tiling_of(gmem, bins) != TW_TILING_ON_TILE ||
        tw_tiling_of(gmem, bins_of(of, &drawing_out, closed)) != TW_TILING_ON_TILE ||
        !is_tied_together(of, closed))
        return BARRED;
    uint64_t added = 0;
    for (uint32_t p = 0; p < closed->count; p++) {
        uint64_t alone = tw_bin_count(bins_of(of, gmem, &(step){{closed->passes[p]}, 1}));
        added += tw_bin_count(bins) > alone ? tw_bin_count(bins) - alone : 0;
    }
    return added * of->platform->bin_price;
}

// Each pass that is ready may join the open step, or start the next.
static void search(model *of, const step *open, uint32_t done, uint64_t traffic) {
    if (traffic >= of->least || traffic >= BARRED)
        return;
    uint64_t closed = traffic + step_traffic(of, open, done) + price_of_bins(of, open);
    if (done == of->live && closed < of->least)
        of->least = closed;
    for (uint32_t p = 0; p < of->frame->passes.count; p++) {
        if (!((of->live & ~done) >> p & 1) || of->passes[p].after & ~done)
            continue;
        step joined = *open;
        joined.passes[joined.count++] = p;
        // Bins depend on the order within a render pass, which is always the order written.
        if (open->count && (!of->platform->gmem.bytes || p > open->passes[open->count - 1]) &&
            may_merge(of, &joined))
            search(of, &joined, done | 1u << p, traffic);
        search(of, &(step){{p}, 1}, done | 1u << p, closed);
    }
}

uint64_t least_cost(const random_frame *frame, const tw_platform *platform,
                    const uint32_t extent[2]) {
    assert_true(frame->passes.count <= MAX_PASSES && frame->resources.count <= MAX_RESOURCES);
    model of = {frame, platform, extent, .least = UINT64_MAX};
    trace_writers(&of, extent);
    find_live_passes(&of);
    add_resolves(&of);
    find_order(&of);
    search(&of, &(step){0}, 0, 0);
    return of.least;
}
