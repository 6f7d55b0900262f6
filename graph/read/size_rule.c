// Rounded sizes, sizes that the application gives, and buffers that are sized by an extent. What
// can be worked out here, because it is in pixels, needs no rule.
#include "graph/read/size_rule.h"

#include "graph/read/messages.h"

#define MAX_UNIT_BYTES (1u << 24)

tw_size_rule *tw_edit_size_rule(tw_arena *arena, tw_size *size) {
    tw_size_rule *rule = TW_NEW(arena, tw_size_rule, 1);
    if (size->rule)
        *rule = *size->rule;
    size->rule = rule;
    return rule;
}

uint32_t tw_rounding_count(const tw_size_rule *rule) {
    uint32_t count = 0;
    while (rule && count < TW_MAX_ROUNDINGS && rule->roundings[count].kind)
        count++;
    return count;
}

static tw_rounding read_rounding(const tw_reader *reader, const tw_node *node) {
    double number = 0;
    if (tw_node_is_word(node, "pow2"))
        return (tw_rounding){TW_ROUND_POW2, 0, {1, 1}};
    if (tw_node_is_word(node, "pow2_down"))
        return (tw_rounding){TW_ROUND_POW2_DOWN, 0, {1, 1}};
    if (!tw_parse_number(node->text, &number)) {
        tw_report_expected(reader, node, "pow2, pow2_down or a multiple to round up to");
        return (tw_rounding){0};
    }
    uint32_t multiple = tw_read_integer(reader, node, 1, TW_MAX_IMAGE_SIZE, 1);
    return multiple > 1 ? (tw_rounding){TW_ROUND_MULTIPLE, multiple, {1, 1}} : (tw_rounding){0};
}

// Whether a size is sure to come out of a rounding unchanged.
static bool is_rounded(const tw_size *size, tw_rounding rounding) {
    uint32_t count = tw_rounding_count(size->rule);
    const tw_rounding *last = count ? &size->rule->roundings[count - 1] : NULL;
    if (!last || last->then.numerator != last->then.denominator)
        return false;
    if (last->kind == TW_ROUND_MULTIPLE && rounding.kind == TW_ROUND_MULTIPLE)
        return last->multiple % rounding.multiple == 0;
    return last->kind != TW_ROUND_MULTIPLE && rounding.kind != TW_ROUND_MULTIPLE;
}

static void round_size(const tw_reader *reader, const tw_node *node, const char *name,
                       tw_size *size) {
    tw_rounding rounding = read_rounding(reader, node);
    uint32_t count = tw_rounding_count(size->rule);
    if (!rounding.kind || is_rounded(size, rounding))
        return;
    if (size->kind == TW_SIZE_PIXELS) {
        uint64_t width = tw_round_length(size->pixels[0], rounding);
        uint64_t height = tw_round_length(size->pixels[1], rounding);
        if (width > TW_MAX_IMAGE_SIZE || height > TW_MAX_IMAGE_SIZE) {
            tw_report(reader->diagnostics, node->at, TW_MESSAGE_BAD_SIZE, name,
                      "is over 65536 pixels once it is rounded");
            return;
        }
        size->pixels[0] = (uint32_t)width;
        size->pixels[1] = (uint32_t)height;
    } else if (count == TW_MAX_ROUNDINGS) {
        tw_report_hint(reader->diagnostics, node->at, "name an image that is rounded less often",
                       TW_MESSAGE_BAD_SIZE, name, "is rounded more than three times");
    } else {
        tw_edit_size_rule(reader->arena, size)->roundings[count] = rounding;
    }
}

// A size that was written is only the model's.
static tw_size given_size(const tw_reader *reader, const tw_node *node, const tw_resource *resource,
                          tw_size planned) {
    tw_size size = {TW_SIZE_RELATIVE, {1, 1}, TW_NONE, {0, 0, planned.pixels[2]}, .at = planned.at};
    tw_size_rule *rule = tw_edit_size_rule(reader->arena, &size);
    rule->source = resource->name;
    if (resource->bytes) {
        if (resource->bytes % 4 || resource->bytes / 4 > UINT32_MAX)
            tw_report_expected(reader, tw_node_get(node, "bytes"),
                               "a multiple of 4 bytes below 16 GiB, since it is 'resizable'");
        *rule = (tw_size_rule){
            resource->name, {(uint32_t)(resource->bytes / 4), 1}, .tile = {1, 1}, .unit_bytes = 4};
    } else if (planned.kind == TW_SIZE_PIXELS) {
        rule->planned[0] = planned.pixels[0];
        rule->planned[1] = planned.pixels[1];
    } else if (tw_node_get(node, "size")) {
        tw_report_expected(reader, tw_node_get(node, "size"),
                           "the usual [width, height] in pixels, since it is 'resizable'");
    }
    rule->follows_depth = resource->type == TW_IMAGE_3D;
    return size;
}

static void read_tile(const tw_reader *reader, const tw_node *node, uint32_t tile[2]) {
    uint32_t count = tw_node_count(node);
    double number = 0;
    tile[0] = tile[1] = 1;
    if (tw_node_is_word(node, "pixel"))
        return;
    if (count < 1 || count > 2 || !tw_parse_number(tw_node_item(node, 0)->text, &number)) {
        tw_report_expected(reader, node, "pixel, or a tile's [width, height]");
        return;
    }
    tile[0] = tw_read_integer(reader, tw_node_item(node, 0), 1, TW_MAX_IMAGE_SIZE, 1);
    tile[1] = count == 1 ? tile[0]
                         : tw_read_integer(reader, tw_node_item(node, 1), 1, TW_MAX_IMAGE_SIZE, 1);
}

static uint32_t limit_unit(const tw_reader *reader, const tw_node *node, uint64_t bytes) {
    if (bytes <= MAX_UNIT_BYTES)
        return (uint32_t)bytes;
    tw_report_expected(reader, node, "at most 16 MiB, in a buffer that has 'per'");
    return 4;
}

static void divide_into_tiles(const tw_reader *reader, const tw_node *node, tw_resource *buffer,
                              tw_size *size) {
    const tw_node *header = tw_node_get(node, "header_bytes");
    uint32_t unit_bytes = limit_unit(reader, tw_node_get(node, "bytes"), buffer->bytes);
    uint32_t header_bytes = header ? limit_unit(reader, header, tw_read_amount(reader, header)) : 0;
    uint32_t tile[2];
    read_tile(reader, tw_node_get(node, "per"), tile);
    if (size->kind == TW_SIZE_PIXELS) {
        for (uint32_t axis = 0; axis < 2; axis++)
            size->pixels[axis] = (size->pixels[axis] + tile[axis] - 1) / tile[axis];
        uint64_t tiles = (uint64_t)size->pixels[0] * size->pixels[1] * size->pixels[2];
        if (tiles > UINT32_MAX)
            tw_report(reader->diagnostics, size->at, TW_MESSAGE_BAD_SIZE, buffer->name,
                      "has too many pixels or tiles");
        else
            buffer->bytes = header_bytes + unit_bytes * tiles;
        return;
    }
    tw_size_rule *rule = tw_edit_size_rule(reader->arena, size);
    rule->tile[0] = tile[0];
    rule->tile[1] = tile[1];
    rule->unit_bytes = unit_bytes;
    rule->header_bytes = header_bytes;
}

tw_size tw_read_size_rule(const tw_reader *reader, const tw_node *node, tw_resource *resource,
                          tw_size size) {
    if (resource->resizable)
        return given_size(reader, node, resource, size);
    if (size.rule && size.rule->rate_map &&
        (resource->bytes || resource->rate_map || tw_node_get(node, "round")))
        tw_report_hint(reader->diagnostics, size.at, "name the image that the map covers",
                       TW_MESSAGE_BAD_SIZE, resource->name,
                       "counts a rate map's tiles, so it can't be rounded or cut into tiles again");
    if (tw_node_get(node, "round"))
        round_size(reader, tw_node_get(node, "round"), resource->name, &size);
    if (resource->bytes && tw_node_get(node, "per"))
        divide_into_tiles(reader, node, resource, &size);
    return size;
}

uint64_t tw_read_amount(const tw_reader *reader, const tw_node *node) {
    return tw_node_is_word(node, "0") ? 0 : tw_read_bytes(reader, node, 4);
}
