// Reads the entries of `resources`, all but their sizes.
#include "graph/read/resource.h"

#include "graph/range.h"
#include "graph/read/dismiss.h"
#include "graph/read/keys.h"
#include "graph/read/messages.h"
#include "graph/read/rate_maps.h"
#include "graph/read/size_rule.h"
#include "graph/read/state.h"
#include "graph/read/structures.h"

#include <float.h>
#include <math.h>

#define MAX_LAYERS 2048
#define MAX_MIPS 17
#define DEFAULT_DEPTH_BITS 24

static tw_need pinned_need(const tw_format_info *format, tw_location at) {
    tw_need need = {.pinned = format->format,
                    .stated = true,
                    .channels = format->channels,
                    .bits = format->bits[0],
                    .alpha_bits = format->bits[3],
                    .encoding = format->encoding,
                    .depth_bits = format->depth_bits,
                    .stencil = format->stencil,
                    .at = at};
    for (uint32_t i = 1; i < format->channels && i < 3; i++)
        need.bits = format->bits[i] < need.bits ? format->bits[i] : need.bits;
    return need;
}

static tw_need read_need(const tw_reader *reader, const tw_declared_entry *entry) {
    const tw_node *node = entry->node, *pinned = tw_node_get(node, "format");
    const tw_format_info *format = tw_read_format(reader, pinned);
    const char *const *color_keys = TW_KEYS("channels", "encoding", "bits", "alpha_bits");
    if (format) {
        tw_forbid_keys(reader, node, color_keys, "'format'");
        tw_forbid_keys(reader, node, TW_KEYS("depth", "stencil"), "'format'");
        return pinned_need(format, pinned->at);
    }
    tw_need need = {.at = entry->at};
    need.depth_bits = tw_read_integer(reader, tw_node_get(node, "depth"), 1, 32, 0);
    need.stencil = tw_read_bool(reader, tw_node_get(node, "stencil"), false);
    if (need.depth_bits || need.stencil) {
        tw_forbid_keys(reader, node, color_keys, "'depth' or 'stencil'");
        need.stated = true;
        return need;
    }
    for (const char *const *key = color_keys; *key; key++)
        need.stated |= tw_node_get(node, *key) != NULL;
    need.encoding =
        tw_read_word(reader, tw_node_get(node, "encoding"), tw_encoding_words, TW_UNORM);
    bool is_float = need.encoding == TW_FLOAT || need.encoding == TW_UFLOAT;
    need.channels = tw_read_integer(reader, tw_node_get(node, "channels"), 1, 4, 4);
    need.bits = tw_read_integer(reader, tw_node_get(node, "bits"), 1, 64, is_float ? 10 : 8);
    need.alpha_bits = tw_read_integer(reader, tw_node_get(node, "alpha_bits"), 0, 64, need.bits);
    if (tw_node_get(node, "alpha_bits") && need.alpha_bits)
        need.channels = 4;
    return need;
}

static void read_shape(const tw_reader *reader, const tw_node *node, tw_resource *image) {
    const tw_node *samples = tw_node_get(node, "samples"), *mips = tw_node_get(node, "mips");
    const tw_node *layers = tw_node_get(node, "layers"), *size = tw_node_get(node, "size");
    image->type = tw_read_word(reader, tw_node_get(node, "type"), tw_type_words,
                               tw_node_count(size) == 3 ? TW_IMAGE_3D : TW_IMAGE_2D);
    image->samples = tw_read_integer(reader, samples, 1, 64, 1);
    if (image->samples & (image->samples - 1))
        tw_report_expected(reader, samples, "1, 2, 4, 8, 16, 32 or 64 samples");
    // A full chain is counted once the size is known.
    image->mips =
        tw_node_is_word(mips, "full") ? MAX_MIPS : tw_read_integer(reader, mips, 1, MAX_MIPS, 1);
    image->layers = tw_read_integer(reader, layers, 1, MAX_LAYERS, 1);
    if (image->type == TW_IMAGE_CUBE && image->layers == 1)
        image->layers = 6;
    if (image->type == TW_IMAGE_CUBE && image->layers % 6)
        tw_report_expected(reader, layers, "a multiple of 6, since a cube's layers are its faces");
}

static void read_lifetime(const tw_reader *reader, const tw_node *node, tw_resource *resource) {
    const tw_node *exported = tw_node_get(node, "export");
    bool on_device = false;
    resource->imported =
        tw_read_word(reader, tw_node_get(node, "import"), tw_import_words, TW_IMPORT_NONE);
    resource->persistent = tw_read_bool(reader, tw_node_get(node, "persistent"), false);
    if (tw_node_is_word(exported, "host"))
        resource->exported = TW_EXPORT_HOST;
    else if (exported && !tw_parse_bool(exported->text, &on_device))
        tw_report_expected(reader, exported, "true, false or host");
    else if (on_device)
        resource->exported = TW_EXPORT_DEVICE;
    if (resource->imported && resource->exported)
        tw_forbid_keys(reader, node, TW_KEYS("export"), "'import'");
    if (resource->imported && resource->persistent)
        tw_forbid_keys(reader, node, TW_KEYS("persistent"), "'import'");
}

// The keys that say when its size is known, and what goes with each.
static void read_sizing(const tw_reader *reader, const tw_node *node, tw_resource *resource) {
    const tw_node *resizable = tw_node_get(node, "resizable");
    resource->resizable = tw_read_bool(reader, resizable, false);
    if (resource->resizable)
        tw_forbid_keys(reader, node, TW_KEYS("round", "per"), "'resizable'");
    if (!resource->bytes)
        tw_forbid_keys(reader, node, TW_KEYS("per", "header_bytes", "traffic"),
                       "an image: only a resource with 'bytes' is a buffer");
    else if (!tw_node_get(node, "per"))
        tw_forbid_keys(reader, node, TW_KEYS("size", "round", "header_bytes"),
                       "'bytes', which makes a buffer, unless it has 'per'");
    if (resource->resizable && !resource->bytes && resource->imported != TW_IMPORT_KEEP)
        tw_report_hint(reader->diagnostics, resizable->at,
                       "give it 'import: keep', or the size of a scale or of a resizable import",
                       TW_MESSAGE_BAD_RESOURCE, resource->name,
                       "is 'resizable', so it must be a buffer or an import");
    if (tw_node_get(node, "traffic"))
        tw_read_amount(reader, tw_node_get(node, "traffic"));
}

static tw_resource read_resource(const tw_reader *reader, const tw_declared_entry *entry) {
    const tw_node *node = entry->node;
    tw_resource resource = {
        .name = entry->name,
        .at = entry->at,
        .samples = 1,
        .mips = 1,
        .layers = 1,
        .need.at = entry->at,
        .size = {.factor = {1, 1}, .scale = TW_NONE, .pixels[2] = 1, .at = entry->at},
        .text = tw_hash_tree(node),
        .use_text = tw_hash_tree(tw_node_get(node, "sampler"))};
    tw_mix_hash(&resource.use_text, tw_hash_tree(tw_node_get(node, "traffic")));
    tw_check_keys(reader, node, tw_resource_keys, "a resource");
    read_lifetime(reader, node, &resource);
    resource.dismissed = tw_read_dismissed(reader, node, true);
    const tw_format_info *of_map = tw_read_rate_map(reader, node, &resource);
    if (tw_node_get(node, "acceleration_structure")) {
        tw_read_structure(reader, node, &resource);
    } else if (tw_node_get(node, "bytes")) {
        resource.bytes = tw_read_bytes(reader, tw_node_get(node, "bytes"), 4);
        tw_forbid_keys(reader, node,
                       TW_KEYS("format", "channels", "encoding", "bits", "alpha_bits", "depth",
                               "stencil", "sampler", "type", "samples", "mips", "layers"),
                       "'bytes', which makes a buffer");
    } else {
        resource.need = of_map ? pinned_need(of_map, entry->at) : read_need(reader, entry);
        read_shape(reader, node, &resource);
        tw_read_sampler(reader, tw_node_get(node, "sampler"), (tw_sampler){0});
    }
    read_sizing(reader, node, &resource);
    return resource;
}

void tw_read_resources(tw_frame_builder *builder) {
    tw_declared_entries *table = &builder->tables[TW_RESOURCES];
    for (uint32_t i = 0; i < table->entries.count; i++) {
        tw_declared_entry *entry = &table->entries.items[i];
        if (entry->off)
            continue;
        entry->index = builder->frame->resources.count;
        *TW_PUSH(&builder->scratch, &builder->resource_entries) = entry;
        *TW_PUSH(builder->reader.arena, &builder->frame->resources) =
            read_resource(&builder->reader, entry);
    }
}

// An image with no stated need that is attached as depth is a depth image.
static void infer_depth(tw_frame *frame) {
    for (uint32_t i = 0; i < frame->passes.count; i++) {
        const tw_pass *pass = &frame->passes.items[i];
        for (uint32_t j = 0; j < pass->uses.count; j++) {
            const tw_use *use = &pass->uses.items[j];
            tw_resource *image = &frame->resources.items[use->resource];
            if ((use->kind == TW_USE_DEPTH || use->kind == TW_USE_DEPTH_TEST) && !image->bytes &&
                !image->need.stated && image->imported != TW_IMPORT_PRESENT)
                image->need = (tw_need){.depth_bits = DEFAULT_DEPTH_BITS,
                                        .at = image->need.at,
                                        .stencil = image->need.stencil || tw_tests_stencil(pass)};
        }
    }
    for (uint32_t i = 0; i < frame->resources.count; i++)
        frame->resources.items[i].need.stated |= frame->resources.items[i].need.depth_bits != 0;
}

static double read_channel(const tw_reader *reader, const tw_node *node,
                           const tw_resource *resource, uint32_t channel) {
    const tw_need *need = &resource->need;
    bool is_depth = need->depth_bits || need->stencil;
    if (is_depth && channel)
        return tw_read_integer(reader, node, 0, 255, 0);
    if (resource->bytes || (!is_depth && need->encoding == TW_UINT))
        return tw_read_integer(reader, node, 0, UINT32_MAX, 0);
    double value = tw_read_number(reader, node, 0);
    if (is_depth && (value < 0 || value > 1))
        tw_report_expected(reader, node, "a depth from 0 to 1");
    else if (need->encoding == TW_SINT &&
             (value != floor(value) || value < INT32_MIN || value > INT32_MAX))
        tw_report_expected(reader, node, "a whole number that fits 32 bits");
    else if (fabs(value) > FLT_MAX)
        tw_report_expected(reader, node, "a number that fits a 32-bit float");
    return value;
}

// One number fills every colour channel. Three leave alpha at 1.
static tw_value read_value(const tw_reader *reader, const tw_node *node,
                           const tw_resource *resource) {
    bool is_depth = resource->need.depth_bits || resource->need.stencil;
    tw_value value = {{is_depth}};
    if (!node && resource->rate_map == TW_DENSITY_MAP) // every pixel is shaded
        return (tw_value){{1, 1}};
    uint32_t count = tw_node_count(node), most = is_depth ? 2 : 4;
    if (node && (!count || count > 4)) {
        if (!tw_report_split_number(reader, node))
            tw_report_expected(reader, node, "a number, or a list of up to 4");
        return value;
    }
    bool fractions = !resource->bytes && resource->need.encoding < TW_UINT;
    if (fractions && !tw_check_commas(reader, node))
        return value;
    for (uint32_t i = 0; i < count && i < most; i++)
        value.channels[i] = read_channel(reader, tw_node_item(node, i), resource, i);
    for (uint32_t i = 1; i < 4 && !is_depth && tw_node_is(node, TW_NODE_SCALAR); i++)
        value.channels[i] = value.channels[0];
    if (count == 3 && !is_depth)
        value.channels[3] = 1;
    return value;
}

// What an image of this need holds once the value is written to it. A shader that gets the constant
// as a literal must see what one that samples it sees.
static tw_value limit_to_need(const tw_reader *reader, const tw_node *node, const tw_need *need,
                              tw_value value) {
    for (uint32_t i = 0; i < need->channels; i++) {
        tw_channel_range range = tw_range_of_channel(need, i);
        double *channel = &value.channels[i];
        if (need->encoding >= TW_UINT && (*channel < range.least || *channel > range.most)) {
            tw_report_hint(reader->diagnostics, node->at, "give the image more `bits`",
                           TW_MESSAGE_FALLBACK_RANGE, *channel,
                           i == 3 && need->alpha_bits ? need->alpha_bits : need->bits);
            break;
        }
        *channel = fmax(range.least, fmin(*channel, range.most));
    }
    return value;
}

void tw_finish_resources(tw_frame_builder *builder) {
    infer_depth(builder->frame);
    for (uint32_t i = 0; i < builder->frame->resources.count; i++) {
        tw_resource *resource = &builder->frame->resources.items[i];
        const tw_node *node = builder->resource_entries.items[i]->node;
        const tw_node *fallback = tw_node_get(node, "fallback");
        resource->clear = read_value(&builder->reader, tw_node_get(node, "clear"), resource);
        resource->clear_stated = tw_node_get(node, "clear");
        resource->clear.owner = resource->name;
        if (tw_clamps_its_clear(resource))
            resource->clear =
                limit_to_need(&builder->reader, node, &resource->need, resource->clear);
        resource->has_fallback = fallback;
        resource->fallback = read_value(&builder->reader, fallback, resource);
        if (fallback && !resource->bytes)
            resource->fallback =
                limit_to_need(&builder->reader, fallback, &resource->need, resource->fallback);
    }
}
