// Scales and sizes. A size that is left out stays for the compiler to inherit, unless it is in a
// view that has a size of its own.
#include "graph/read/size.h"

#include "graph/read/declarations.h"
#include "graph/read/limits.h"
#include "graph/read/messages.h"
#include "graph/read/parameters.h"
#include "graph/read/rate_maps.h"
#include "graph/read/size_rule.h"
#include "support/suggest.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#define MAX_FACTOR 16
#define MAX_DENOMINATOR 1000000
#define MAX_CHAIN 256 // of sizes that name one another

typedef enum progress { UNREAD, READING, READ } progress;

typedef struct sizer {
    tw_frame_builder *builder;
    progress *progress;
    uint32_t *group;  // union-find over images that are attached together
    uint32_t *leader; // for each group's root: the image that gives it its size, or TW_NONE
    bool *beside_mip; // for each group's root: it is attached beside a mip past the first
    uint32_t depth;
    tw_resource *reading; // whose size is being read
} sizer;

// The simplest fraction that is the number, by continued fractions: 0.1875 gives 3/16.
static tw_ratio to_ratio(double number) {
    double numerators[2] = {1, floor(number)}, denominators[2] = {0, 1};
    for (double rest = number; fabs(numerators[1] / denominators[1] - number) > 1e-14;) {
        rest = 1 / (rest - floor(rest));
        double numerator = floor(rest) * numerators[1] + numerators[0];
        double denominator = floor(rest) * denominators[1] + denominators[0];
        if (!(denominator <= MAX_DENOMINATOR))
            break;
        numerators[0] = numerators[1], numerators[1] = numerator;
        denominators[0] = denominators[1], denominators[1] = denominator;
    }
    return (tw_ratio){(uint32_t)numerators[1], (uint32_t)denominators[1]};
}

static double to_number(tw_ratio ratio) {
    return (double)ratio.numerator / ratio.denominator;
}

static bool is_factor(double number) {
    return number >= 1.0 / TW_MAX_IMAGE_SIZE && number <= MAX_FACTOR;
}

// Numbers and at most one name, joined by * and /.
static bool parse_product(tw_arena *arena, const char *text, double *factor, const char **name) {
    *factor = 1;
    *name = NULL;
    for (char sign = '*'; sign; sign = *text++) {
        text += strspn(text, " ");
        size_t length = strcspn(text, "*/ ");
        const char *term = tw_copy(arena, text, length);
        double number = 0;
        if (tw_parse_number(term, &number))
            *factor = sign == '*' ? *factor * number : *factor / number;
        else if (length && !*name && sign == '*' && !isdigit((unsigned char)*term))
            *name = term;
        else
            return false;
        text += length + strspn(text + length, " ");
        if (*text && !strchr("*/", *text))
            return false;
    }
    return true;
}

static void read_scale_values(const tw_reader *reader, const tw_node *list, tw_scale *scale) {
    if (!tw_check_commas(reader, list))
        return;
    if (!tw_node_count(list) || tw_node_count(list) > TW_MAX_VALUES)
        tw_report_expected(reader, list, "from 1 to 256 factors, best first");
    for (uint32_t i = 0; i < tw_node_count(list) && i < TW_MAX_VALUES; i++) {
        const tw_node *item = tw_node_item(list, i);
        const char *name = NULL;
        double factor = 0;
        if (parse_product(reader->arena, item->text, &factor, &name) && !name &&
            is_factor(factor)) {
            *TW_PUSH(reader->arena, &scale->values) = to_ratio(factor);
        } else {
            if (!tw_report_split_number(reader, list))
                tw_report_expected(reader, item, "a factor over 0 and up to 16");
            break;
        }
    }
}

void tw_read_scales(const tw_reader *reader, const tw_node *scales, tw_frame *frame) {
    for (uint32_t i = 0, count = tw_read_map(reader, scales); i < count; i++) {
        tw_node_entry entry = scales->entries.items[i];
        if (i == TW_MAX_SCALES) {
            tw_report(reader->diagnostics, entry.key->at, TW_MESSAGE_OVER_LIMIT, TW_MAX_SCALES,
                      "scales");
            break;
        }
        const tw_node *first = tw_node_find(scales, entry.key->text)->key;
        if (tw_check_name(reader, entry.key, "a scale") && first != entry.key)
            tw_report(reader->diagnostics, entry.key->at, TW_MESSAGE_CASE_CLASH, first->text,
                      entry.key->text);
        tw_scale scale = {entry.key->text, entry.key->at};
        read_scale_values(reader, entry.value, &scale);
        *TW_PUSH(reader->arena, &frame->scales) = scale;
    }
}

static tw_size output_size(tw_location at) {
    return (tw_size){TW_SIZE_RELATIVE, {1, 1}, TW_NONE, {0, 0, 1}, .at = at};
}

static tw_size multiply(sizer *s, tw_size size, double factor, const tw_node *node) {
    bool valid = is_factor(factor);
    size.at = node->at;
    if (valid && size.kind == TW_SIZE_PIXELS) {
        tw_ratio ratio = to_ratio(factor);
        for (uint32_t i = 0; i < 2; i++) {
            uint64_t pixels = ((uint64_t)size.pixels[i] * ratio.numerator + ratio.denominator - 1) /
                              ratio.denominator;
            valid &= pixels <= TW_MAX_IMAGE_SIZE;
            size.pixels[i] = valid ? (uint32_t)pixels : 1;
        }
    } else if (valid) {
        uint32_t roundings = tw_rounding_count(size.rule);
        tw_ratio *last =
            roundings
                ? &tw_edit_size_rule(s->builder->reader.arena, &size)->roundings[roundings - 1].then
                : &size.factor;
        valid = is_factor(factor * to_number(*last));
        *last = to_ratio(valid ? factor * to_number(*last) : 1);
    }
    if (!valid)
        tw_report_expected(&s->builder->reader, node,
                           "a factor over 0 and up to 16, or [width, height] in pixels");
    return size;
}

static tw_size read_size(sizer *s, const tw_node *node, const tw_name_scope *scope);
static tw_size settled_size(sizer *s, uint32_t resource, const tw_node *asker);

// The nearest enclosing use that has a `size`, or NULL.
static const tw_name_scope *sized_view(const tw_name_scope *scope) {
    while (scope && !tw_node_get(scope->inclusion, "size"))
        scope = scope->parent;
    return scope;
}

// What stands for the output extent in a scope.
static tw_size view_size(sizer *s, const tw_name_scope *scope, tw_location at) {
    scope = sized_view(scope);
    return scope ? read_size(s, tw_node_get(scope->inclusion, "size"), scope->parent)
                 : output_size(at);
}

static const tw_name_scope *sizing_scope(const tw_declared_entry *entry) {
    return entry->shared ? NULL : entry->scope;
}

static uint32_t find_group(sizer *s, uint32_t resource) {
    while (s->group[resource] != resource)
        resource = s->group[resource] = s->group[s->group[resource]];
    return resource;
}

static uint32_t find_scale(const sizer *s, const tw_node *node, const char *name) {
    const tw_frame *frame = s->builder->frame;
    const tw_parameter *input = tw_find_parameter(node->scope, name);
    for (uint32_t i = 0; i < frame->scales.count && !(input && input->binds_resource); i++)
        if (!strcmp(frame->scales.items[i].name, name))
            return i;
    return TW_NONE;
}

// A scale's name, or else an image's.
static tw_size named_size(sizer *s, const tw_node *node, const tw_name_scope *scope,
                          const char *name) {
    const tw_frame *frame = s->builder->frame;
    uint32_t scale = find_scale(s, node, name);
    if (scale != TW_NONE) {
        tw_size size = view_size(s, scope, node->at);
        if (size.kind == TW_SIZE_RELATIVE && size.scale == TW_NONE)
            size.scale = scale;
        return size;
    }
    const tw_parameter *input = tw_find_parameter(node->scope, name);
    tw_suggestion nearest = {name};
    for (uint32_t i = 0; i < frame->scales.count && !(input && input->binds_resource); i++)
        tw_suggest(&nearest, frame->scales.items[i].name);
    tw_resource_reference image = tw_find_resource(s->builder, node->scope, name);
    if (image.entry && !*image.parts && !frame->resources.items[image.entry->index].bytes) {
        // A factor rounds up and a mip rounds down, so no size here can stand for a mip's.
        uint32_t group = find_group(s, image.entry->index);
        if (s->leader[group] == TW_NONE && s->beside_mip[group])
            tw_report_hint(s->builder->reader.diagnostics, node->at, "write a factor instead",
                           TW_MESSAGE_BAD_SIZE, name, "comes from a mip, so it can't be named");
        s->reading->sized_by = image.entry->name;
        tw_size size = settled_size(s, image.entry->index, node);
        size.pixels[2] = 1;
        if (size.rule && size.rule->follows_depth)
            tw_edit_size_rule(s->builder->reader.arena, &size)->follows_depth = false;
        return size;
    }
    if (tw_strings_find(s->builder->reader.variables, name) != TW_NONE)
        nearest.best = tw_format(&s->builder->scratch, "$%s", name);
    if (!((const tw_name_scope *)node->scope)->off)
        tw_report_hint(s->builder->reader.diagnostics, node->at,
                       tw_suggestion_hint(&s->builder->scratch, &nearest), TW_MESSAGE_UNKNOWN_SCALE,
                       name);
    return output_size(node->at);
}

static tw_size read_size(sizer *s, const tw_node *node, const tw_name_scope *scope) {
    const tw_reader *reader = &s->builder->reader;
    tw_size size = output_size(node->at);
    uint32_t count = tw_node_count(node);
    const char *name = NULL;
    double factor = 1;
    if (count > 1 && tw_node_is_word(tw_node_item(node, 0), "0") &&
        tw_report_split_number(reader, node))
        return size;
    if (count == 2 || count == 3) {
        size.kind = TW_SIZE_PIXELS;
        for (uint32_t i = 0; i < count; i++)
            size.pixels[i] =
                tw_read_integer(reader, tw_node_item(node, i), 1, TW_MAX_IMAGE_SIZE, 1);
        return size;
    }
    if (!parse_product(&s->builder->scratch, node->text, &factor, &name)) {
        tw_report_expected(reader, node, "a factor, [width, height], a scale or 'scale * factor'");
        return size;
    }
    size = name ? named_size(s, node, scope, name) : view_size(s, scope, node->at);
    return multiply(s, size, factor, node);
}

static const tw_node *written_size(const sizer *s, uint32_t resource) {
    return tw_node_get(s->builder->resource_entries.items[resource]->node, "size");
}

static bool states_size(const sizer *s, uint32_t resource) {
    const tw_node *node = s->builder->resource_entries.items[resource]->node;
    return written_size(s, resource) || tw_node_get(node, "round") || tw_node_get(node, "per") ||
           tw_node_get(node, "rate_map") || s->builder->frame->resources.items[resource].resizable;
}

// An image's size, whether stated or inherited.
static tw_size settled_size(sizer *s, uint32_t resource, const tw_node *asker) {
    uint32_t leader = states_size(s, resource) ? resource : s->leader[find_group(s, resource)];
    if (leader == TW_NONE)
        return output_size(asker->at);
    const tw_declared_entry *entry = s->builder->resource_entries.items[leader];
    tw_resource *image = &s->builder->frame->resources.items[leader];
    if (s->progress[leader] == READING || s->depth == MAX_CHAIN) {
        tw_report(s->builder->reader.diagnostics, asker->at, TW_MESSAGE_BAD_SIZE, image->name,
                  s->depth == MAX_CHAIN ? "depends on too long a chain of others"
                                        : "depends on itself");
        return output_size(asker->at);
    }
    if (s->progress[leader] == UNREAD) {
        s->progress[leader] = READING;
        s->depth++;
        const tw_node *node = written_size(s, leader);
        tw_resource *outer = s->reading;
        s->reading = image;
        image->size_stated = states_size(s, leader);
        image->size = node ? read_size(s, node, sizing_scope(entry))
                           : view_size(s, sizing_scope(entry), entry->at);
        image->size = tw_read_size_rule(&s->builder->reader, entry->node, image, image->size);
        if (image->rate_map && !image->resizable)
            image->size =
                tw_size_of_rate_map(s->builder->reader.arena, image->rate_map, image->size);
        s->reading = outer;
        s->depth--;
        s->progress[leader] = READ;
    }
    return image->size;
}

static void group_attachments(sizer *s, const tw_pass *pass) {
    uint32_t first = TW_NONE;
    bool beside_mip = false;
    for (uint32_t i = 0; i < pass->uses.count && pass->uses.items[i].kind <= TW_USE_READ; i++) {
        const tw_use *use = &pass->uses.items[i];
        if (use->mip != TW_NONE && use->mip != 0) {
            beside_mip = true;
            continue;
        }
        uint32_t root = find_group(s, use->resource);
        first = first == TW_NONE ? root : first;
        beside_mip |= s->beside_mip[root];
        s->group[root] = first;
    }
    if (first != TW_NONE)
        s->beside_mip[first] = beside_mip;
}

// Whether an image takes its size from one of its own group that states none. It cannot lead then.
static bool follows_its_group(sizer *s, uint32_t resource) {
    const tw_node *node = written_size(s, resource);
    const char *name = NULL;
    if (!node || !parse_product(&s->builder->scratch, node->text, &(double){1}, &name) || !name ||
        find_scale(s, node, name) != TW_NONE)
        return false;
    tw_resource_reference image = tw_find_resource(s->builder, node->scope, name);
    return image.entry && !states_size(s, image.entry->index) &&
           find_group(s, image.entry->index) == find_group(s, resource);
}

// A stated size leads its group. Failing that, a view's does, unless the screen is in the group.
static void choose_leaders(sizer *s) {
    const tw_frame *frame = s->builder->frame;
    for (uint32_t i = 0; i < frame->resources.count; i++) {
        const tw_resource *image = &frame->resources.items[i];
        if (!image->bytes && (states_size(s, i) || image->imported == TW_IMPORT_PRESENT) &&
            !follows_its_group(s, i))
            s->leader[find_group(s, i)] = i;
    }
    for (uint32_t i = 0; i < frame->resources.count; i++)
        if (!frame->resources.items[i].bytes && s->leader[find_group(s, i)] == TW_NONE &&
            sized_view(sizing_scope(s->builder->resource_entries.items[i])) &&
            !follows_its_group(s, i))
            s->leader[find_group(s, i)] = i;
}

static void count_full_mips(tw_size size, tw_resource *image) {
    if (size.kind != TW_SIZE_PIXELS) {
        image->mips = TW_MOST_MIPS;
        image->least_mips = 1;
        return;
    }
    image->mips = 0;
    for (uint32_t bits = size.pixels[0] | size.pixels[1] | size.pixels[2]; bits; bits >>= 1)
        image->mips++;
}

void tw_read_sizes(tw_frame_builder *builder) {
    tw_frame *frame = builder->frame;
    uint32_t count = frame->resources.count;
    sizer s = {builder, TW_NEW(&builder->scratch, progress, count),
               TW_NEW(&builder->scratch, uint32_t, count),
               TW_NEW(&builder->scratch, uint32_t, count), TW_NEW(&builder->scratch, bool, count)};
    for (uint32_t i = 0; i < count; i++) {
        s.group[i] = i;
        s.leader[i] = TW_NONE;
    }
    for (uint32_t i = 0; i < frame->passes.count; i++)
        group_attachments(&s, &frame->passes.items[i]);
    choose_leaders(&s);
    for (uint32_t i = 0; i < count; i++) {
        const tw_node *node = builder->resource_entries.items[i]->node;
        if (frame->resources.items[i].bytes && !states_size(&s, i))
            continue;
        tw_resource *image = &frame->resources.items[i];
        tw_size size = settled_size(&s, i, node);
        if (image->type == TW_IMAGE_3D && size.pixels[2] == 1) { // its layers are its slices
            size.pixels[2] = image->size.pixels[2] = image->layers;
            image->layers = 1;
        }
        if (tw_node_is_word(tw_node_get(node, "mips"), "full"))
            count_full_mips(size, image);
    }
}
