// Builds the tree from libyaml's events.
#include "support/yaml.h"

#include "support/messages.h"
#include "support/names.h"

#include <string.h>
#include <yaml.h>

typedef struct anchor {
    const tw_node *node;
    uint32_t nodes, height;
} anchor;

typedef struct parser {
    tw_arena *arena;
    tw_arena scratch;
    tw_diagnostics *diagnostics;
    const tw_source *source;
    yaml_parser_t yaml;
    yaml_event_t event;
    TW_LIST(anchor) anchors;
    tw_names anchor_names;
    uint32_t nodes;   // so far
    uint32_t deepest; // level reached within the node that is being read
} parser;

static tw_location mark_location(const parser *p, yaml_mark_t mark) {
    return (tw_location){p->source, (uint32_t)mark.line + 1, (uint32_t)mark.column + 1, 1};
}

static tw_location event_location(const parser *p) {
    tw_location at = mark_location(p, p->event.start_mark);
    if (p->event.end_mark.line == p->event.start_mark.line)
        at.length = (uint32_t)(p->event.end_mark.column - p->event.start_mark.column);
    return at;
}

// libyaml gives a fault in the encoding as a byte offset.
static tw_location offset_location(const parser *p, size_t offset) {
    tw_location at = {p->source, 1, 1, 1};
    for (size_t i = 0; p->source->text && i < offset && i < p->source->size; i++) {
        bool newline = p->source->text[i] == '\n';
        at.line += newline;
        at.column = newline ? 1 : at.column + ((p->source->text[i] & 0xC0) != 0x80);
    }
    return at;
}

static bool is_indented_with_tab(tw_location at) {
    const char *line = at.source->text;
    for (uint32_t number = 1; line && number < at.line; number++) {
        line = strchr(line, '\n');
        line = line ? line + 1 : NULL;
    }
    return line && line[strspn(line, " ")] == '\t';
}

static void report_syntax(const parser *p) {
    const char *problem = p->yaml.problem ? p->yaml.problem : "it cannot be read";
    tw_location at = mark_location(p, p->yaml.problem_mark);
    if (p->yaml.error == YAML_READER_ERROR) {
        tw_report_hint(p->diagnostics, offset_location(p, p->yaml.problem_offset),
                       "save the file as UTF-8", TW_MESSAGE_YAML_ENCODING, problem);
    } else if (is_indented_with_tab(at)) {
        tw_report_hint(p->diagnostics, at, "indent with spaces", TW_MESSAGE_YAML_TAB);
    } else {
        const char *hint = p->yaml.context
                               ? tw_format(p->arena, "%s from line %zu", p->yaml.context,
                                           p->yaml.context_mark.line + 1)
                               : NULL;
        tw_report_hint(p->diagnostics, at, hint, TW_MESSAGE_YAML_SYNTAX, problem);
    }
}

static bool next_event(parser *p) {
    yaml_event_delete(&p->event);
    if (yaml_parser_parse(&p->yaml, &p->event))
        return true;
    report_syntax(p);
    return false;
}

static bool within_limits(parser *p, uint32_t nodes, uint32_t depth) {
    p->nodes += nodes;
    p->deepest = depth > p->deepest ? depth : p->deepest;
    if (depth > TW_MAX_YAML_DEPTH)
        tw_report(p->diagnostics, event_location(p), TW_MESSAGE_YAML_TOO_DEEP, TW_MAX_YAML_DEPTH);
    else if (p->nodes > TW_MAX_YAML_NODES)
        tw_report(p->diagnostics, event_location(p), TW_MESSAGE_YAML_TOO_LARGE, TW_MAX_YAML_NODES);
    return depth <= TW_MAX_YAML_DEPTH && p->nodes <= TW_MAX_YAML_NODES;
}

static const tw_node *parse_node(parser *p, uint32_t depth);

static const tw_node *parse_alias(parser *p, uint32_t depth) {
    const char *name = (const char *)p->event.data.alias.anchor;
    uint32_t index = tw_names_find(&p->anchor_names, name);
    if (index == TW_NONE) {
        tw_report(p->diagnostics, event_location(p), TW_MESSAGE_YAML_UNKNOWN_ANCHOR, name);
        return NULL;
    }
    const anchor *found = &p->anchors.items[index];
    return within_limits(p, found->nodes, depth + found->height) ? found->node : NULL;
}

static bool parse_scalar(parser *p, tw_node *node) {
    const char *text = tw_copy(p->arena, p->event.data.scalar.value, p->event.data.scalar.length);
    if (strlen(text) != p->event.data.scalar.length) {
        tw_report(p->diagnostics, node->at, TW_MESSAGE_YAML_SYNTAX, "text holds a zero byte");
        return false;
    }
    bool plain = p->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    if (plain && (!*text || !strcmp(text, "~") || !strcmp(text, "null") || !strcmp(text, "Null") ||
                  !strcmp(text, "NULL")))
        return true;
    node->kind = TW_NODE_SCALAR;
    node->text = text;
    // The place is that of the text, so that a part of an expression can be pointed at.
    if (!plain && node->at.length > 2) {
        node->at.column++;
        node->at.length -= 2;
    }
    return true;
}

static bool parse_list(parser *p, tw_node *list, uint32_t depth) {
    list->kind = TW_NODE_LIST;
    while (next_event(p)) {
        if (p->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        const tw_node *item = parse_node(p, depth + 1);
        if (!item)
            return false;
        TW_PUSH(p->arena, &list->entries)->value = item;
    }
    return false;
}

static void add_entry(parser *p, tw_node *map, tw_names *keys, tw_node_entry entry) {
    tw_names_set(&p->scratch, keys, entry.key->text, map->entries.count);
    *TW_PUSH(p->arena, &map->entries) = entry;
}

static void add_written_entry(parser *p, tw_node *map, tw_names *keys, tw_node_entry entry) {
    const tw_node *key = entry.key;
    const tw_node *last =
        map->entries.count ? map->entries.items[map->entries.count - 1].value : key;
    uint32_t twin = tw_names_find(keys, key->text);
    if (key->kind != TW_NODE_SCALAR)
        tw_report(p->diagnostics, key->at, TW_MESSAGE_YAML_SYNTAX, "a key must be plain text");
    else if (entry.value->kind == TW_NODE_NULL && tw_node_split_number(last, key))
        tw_report(p->diagnostics, last->at, TW_MESSAGE_DECIMAL_COMMA,
                  tw_format(&p->scratch, "%s,%s", last->text, key->text));
    else if (twin != TW_NONE)
        tw_report(p->diagnostics, key->at, TW_MESSAGE_DUPLICATE_KEY, key->text,
                  map->entries.items[twin].key->at.line);
    else
        add_entry(p, map, keys, entry);
}

// The value of a `<<` key. The map's own keys win, and then the earlier of the merged maps.
static void add_merged_entries(parser *p, tw_node *map, tw_names *keys, const tw_node *sources) {
    for (uint32_t i = 0; i < tw_node_count(sources); i++) {
        const tw_node *source = tw_node_item(sources, i);
        if (source->kind != TW_NODE_MAP) {
            tw_report(p->diagnostics, source->at, TW_MESSAGE_YAML_SYNTAX, "'<<' merges only maps");
            continue;
        }
        for (uint32_t j = 0; j < source->entries.count; j++)
            if (tw_names_find(keys, source->entries.items[j].key->text) == TW_NONE)
                add_entry(p, map, keys, source->entries.items[j]);
    }
}

static bool parse_map(parser *p, tw_node *map, uint32_t depth) {
    map->kind = TW_NODE_MAP;
    tw_names keys = {0};
    TW_LIST(const tw_node *) merged = {0};
    while (next_event(p)) {
        if (p->event.type == YAML_MAPPING_END_EVENT) {
            for (uint32_t i = 0; i < merged.count; i++)
                add_merged_entries(p, map, &keys, merged.items[i]);
            return true;
        }
        const tw_node *key = parse_node(p, depth + 1);
        const tw_node *value = key && next_event(p) ? parse_node(p, depth + 1) : NULL;
        if (!value)
            return false;
        if (!strcmp(key->text, "<<"))
            *TW_PUSH(&p->scratch, &merged) = value;
        else
            add_written_entry(p, map, &keys, (tw_node_entry){key, value});
    }
    return false;
}

static const char *anchor_name(parser *p) {
    const yaml_event_t *event = &p->event;
    const yaml_char_t *name = event->type == YAML_SCALAR_EVENT ? event->data.scalar.anchor
                              : event->type == YAML_MAPPING_START_EVENT
                                  ? event->data.mapping_start.anchor
                                  : event->data.sequence_start.anchor;
    return name ? tw_format(&p->scratch, "%s", (const char *)name) : NULL;
}

// Reads the node that the current event starts. An anchor is known only once its node is whole, so
// no node holds itself.
static const tw_node *parse_node(parser *p, uint32_t depth) {
    if (p->event.type == YAML_ALIAS_EVENT)
        return parse_alias(p, depth);
    uint32_t nodes_before = p->nodes, deepest_before = p->deepest;
    p->deepest = 0;
    if (!within_limits(p, 1, depth))
        return NULL;
    const char *name = anchor_name(p);
    tw_node *node = TW_NEW(p->arena, tw_node, 1);
    *node = (tw_node){.at = event_location(p), .text = ""};
    bool parsed = p->event.type == YAML_SCALAR_EVENT          ? parse_scalar(p, node)
                  : p->event.type == YAML_MAPPING_START_EVENT ? parse_map(p, node, depth)
                                                              : parse_list(p, node, depth);
    if (name) {
        tw_names_set(&p->scratch, &p->anchor_names, name, p->anchors.count);
        *TW_PUSH(&p->scratch, &p->anchors) =
            (anchor){node, p->nodes - nodes_before, p->deepest - depth};
    }
    p->deepest = deepest_before > p->deepest ? deepest_before : p->deepest;
    return parsed ? node : NULL;
}

static const tw_node *parse_stream(parser *p) {
    if (!next_event(p))
        return NULL;
    if (p->event.data.stream_start.encoding != YAML_UTF8_ENCODING) // its lines can't be quoted
        p->source = tw_copy(p->arena, &(tw_source){p->source->path}, sizeof(tw_source));
    const tw_node *root =
        tw_copy(p->arena, &(tw_node){.at = {p->source, 1, 1, 1}, .text = ""}, sizeof(tw_node));
    while (next_event(p)) {
        if (p->event.type == YAML_STREAM_END_EVENT)
            return root;
        const tw_node *document = next_event(p) ? parse_node(p, 1) : NULL;
        if (!document || !next_event(p))
            return NULL;
        if (root->kind == TW_NODE_NULL) {
            root = document;
        } else if (document->kind != TW_NODE_NULL) {
            tw_report(p->diagnostics, document->at, TW_MESSAGE_YAML_SECOND_DOCUMENT);
            return NULL;
        }
    }
    return NULL;
}

const tw_node *tw_yaml_parse(tw_arena *arena, tw_diagnostics *diagnostics,
                             const tw_source *source) {
    parser p = {.arena = arena, .diagnostics = diagnostics, .source = source};
    yaml_parser_initialize(&p.yaml);
    yaml_parser_set_input_string(&p.yaml, (const unsigned char *)source->text, source->size);
    const tw_node *root = parse_stream(&p);
    yaml_event_delete(&p.event);
    yaml_parser_delete(&p.yaml);
    tw_arena_free(&p.scratch);
    return root;
}
