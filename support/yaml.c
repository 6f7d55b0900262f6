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

#define TAG_HINT "in an expression, write 'not' for '!'"

// libyaml says what it expected. This guesses what the writer meant.
static const char *syntax_hint(const parser *p, const char *line) {
    const char *context = p->yaml.context;
    size_t length = strcspn(line, "\r\n");
    line = tw_copy(p->arena, line, length);
    if (context && strstr(context, "a tag"))
        return TAG_HINT;
    if (*line == '`')
        return "remove the Markdown fence";
    if (strstr(line, "${"))
        return "write $(name) for a parameter";
    if (strchr(line, '\\') && context && strstr(context, "quoted"))
        return "write '/' between folders";
    if (context && strstr(context, "flow"))
        return tw_format(p->arena, "check the brackets and commas from %zu:%zu on",
                         p->yaml.context_mark.line + 1, p->yaml.context_mark.column + 1);
    if (context && strstr(context, "parsing a block"))
        return tw_format(p->arena, "check the indentation of the block from line %zu on",
                         p->yaml.context_mark.line + 1);
    return context ? tw_format(p->arena, "%s from line %zu", context, p->yaml.context_mark.line + 1)
                   : NULL;
}

// After a colon, a no-break space looks right and makes YAML fail on a later line.
static bool report_no_break_space(const parser *p, tw_location fault) {
    const char *text = p->source->text, *colon = text ? strstr(text, ":\xC2\xA0") : NULL;
    tw_location at = colon ? offset_location(p, (size_t)(colon - text) + 1) : fault;
    if (!colon || at.line > fault.line ||
        memchr(tw_text_from_line(p->source, at.line), '#', at.column))
        return false;
    tw_report_hint(p->diagnostics, at, "type a plain space", TW_MESSAGE_YAML_SYNTAX,
                   "a no-break space follows this colon, as in text copied from a web page");
    return true;
}

static void report_syntax(const parser *p) {
    const char *problem = p->yaml.problem ? p->yaml.problem : "it cannot be read";
    tw_location at = mark_location(p, p->yaml.problem_mark);
    const char *line = tw_text_from_line(p->source, at.line);
    if (p->yaml.error == YAML_READER_ERROR)
        tw_report_hint(p->diagnostics, offset_location(p, p->yaml.problem_offset),
                       "save the file as UTF-8", TW_MESSAGE_YAML_ENCODING, problem);
    else if (memchr(line, '\t', strspn(line, " -\t")))
        tw_report_hint(p->diagnostics, at, "indent with spaces", TW_MESSAGE_YAML_TAB);
    else if (!report_no_break_space(p, at))
        tw_report_hint(p->diagnostics, at, syntax_hint(p, line), TW_MESSAGE_YAML_SYNTAX, problem);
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
    // `when: !ssao` would otherwise be no condition at all.
    const char *tag = (const char *)p->event.data.scalar.tag;
    if (tag && *tag == '!')
        tw_report_hint(p->diagnostics, node->at, TAG_HINT, TW_MESSAGE_YAML_TAG, tag);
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

// In braces, `size: 0,5` is two entries. They are joined again, so that whoever reads the value
// finds the same fault and not another.
static void rejoin_number(parser *p, tw_node_entry *entry, const tw_node *rest) {
    tw_node joined = *entry->value;
    joined.text = tw_format(p->arena, "%s,%s", joined.text, rest->text);
    joined.at.length += 1 + rest->at.length;
    entry->value = tw_copy(p->arena, &joined, sizeof joined);
    tw_report(p->diagnostics, joined.at, TW_MESSAGE_DECIMAL_COMMA);
}

static void add_written_entry(parser *p, tw_node *map, tw_names *keys, tw_node_entry entry) {
    const tw_node *key = entry.key;
    tw_node_entry *last = map->entries.count ? &map->entries.items[map->entries.count - 1] : NULL;
    uint32_t earlier = tw_names_find(keys, key->text);
    if (key->kind != TW_NODE_SCALAR)
        tw_report(p->diagnostics, key->at, TW_MESSAGE_YAML_SYNTAX, "a key must be plain text");
    else if (last && entry.value->kind == TW_NODE_NULL && tw_node_split_number(last->value, key))
        rejoin_number(p, last, key);
    else if (last && earlier != TW_NONE)
        tw_report(p->diagnostics, key->at, TW_MESSAGE_DUPLICATE_KEY, key->text,
                  map->entries.items[earlier].key->at.line);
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
    size_t length = p->event.type == YAML_SCALAR_EVENT ? p->event.data.scalar.length : 0;
    if (!within_limits(p, 1 + (uint32_t)(length / TW_BYTES_A_VALUE), depth))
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
