// Names are matched by their spelling alone. So an item may seem to need more than it does, which
// costs only time, and never less.
#include "variants/source/glsl/parts/items.h"

// One name of one item.
typedef struct tw_name_holder {
    uint32_t item;
    uint32_t earlier; // one more than the index of the holder before it with that name, or 0
} holder;

static void add_name(tw_source_items *items, const tw_lexeme *name) {
    const holder added = {items->list.count, tw_number_of_name(&items->names, name->hash)};
    *TW_PUSH(items->arena, &items->holders) = added;
    tw_set_number_of_name(items->arena, &items->names, name->hash, items->holders.count);
}

// False if it has no end, or a directive inside it.
static bool find_end(const tw_source_items *items, tw_source_item *item) {
    const tw_lexeme *all = items->lexemes.items;
    bool has_value = false;
    for (uint32_t i = item->first, depth = 0; i < items->lexemes.count; i++) {
        const tw_lexeme *at = &all[i];
        if (at->kind == TW_TOKEN_DIRECTIVE_START || (tw_closes(at) && !depth))
            return false;
        has_value |= !depth && at->symbol == '=';
        if (!depth && !has_value && !item->name && at->symbol == '(' && i > item->first + 1 &&
            all[i - 1].kind == TW_TOKEN_NAME && !tw_spells(&all[i - 1], "layout")) {
            item->kind = TW_ITEM_PROTOTYPE;
            item->name = i - 1;
        }
        if (!depth && at->symbol == '{' && item->name) {
            item->kind = TW_ITEM_FUNCTION;
            item->body = i;
        }
        depth += tw_opens(at) - tw_closes(at);
        if (depth || at->symbol != (item->body ? '}' : ';'))
            continue;
        item->end = i + 1;
        item->body = item->body ? item->body : item->end;
        return true;
    }
    return false;
}

// Qualifiers by themselves, and built-ins that are declared again.
static bool is_setting_name(const tw_lexeme *name) {
    return tw_spells(name, "in") || tw_spells(name, "out") || tw_spells(name, "uniform") ||
           tw_spells(name, "buffer") || tw_starts_with(name, "gl_");
}

static void add_declared_names(tw_source_items *items, tw_source_item *item) {
    const tw_lexeme *first = &items->lexemes.items[item->first],
                    *last = &items->lexemes.items[item->end - 1];
    // The members of a block without a name of its own are names too.
    bool shows_members = last > first && last[-1].symbol == '}' && !tw_spells(first, "struct");
    bool in_value = false, is_setting = tw_spells(first, "precision");
    uint32_t depth = 0, braces = 0;
    for (const tw_lexeme *at = first; at < last && !tw_spells(first, "precision"); at++) {
        in_value =
            !depth && (at->symbol == '=' || at->symbol == ',') ? at->symbol == '=' : in_value;
        if (at->kind == TW_TOKEN_NAME && !in_value &&
            (!depth || (shows_members && depth == 1 && braces)) && at[1].symbol &&
            strchr(";,[={", at[1].symbol)) {
            is_setting |= is_setting_name(at);
            if (!is_setting_name(at))
                add_name(items, at);
        }
        depth += tw_opens(at) - tw_closes(at);
        braces += (at->symbol == '{') - (at->symbol == '}');
    }
    item->kind = is_setting ? TW_ITEM_SETTING : TW_ITEM_DECLARATION;
}

static bool split(tw_source_items *items) {
    for (uint32_t next = 0; next < items->lexemes.count;) {
        tw_source_item item = {TW_ITEM_SETTING, next, next + 1, .body = next + 1};
        if (items->lexemes.items[next].kind != TW_TOKEN_DIRECTIVE_START) {
            item = (tw_source_item){TW_ITEM_DECLARATION, next};
            if (!find_end(items, &item))
                return false;
            if (item.name)
                add_name(items, &items->lexemes.items[item.name]);
            else
                add_declared_names(items, &item);
        }
        if (item.name && tw_spells(&items->lexemes.items[item.name], "main")) {
            if (items->main || item.kind != TW_ITEM_FUNCTION)
                return false;
            items->main = items->list.count;
        }
        *TW_PUSH(items->arena, &items->list) = item;
        next = item.end;
    }
    return items->main;
}

static void need(const tw_source_items *items, uint32_t other, tw_indices *needs) {
    if (items->needed_by[other] != items->lists)
        *TW_PUSH(items->arena, needs) = other;
    items->needed_by[other] = items->lists;
}

// A function that is defined later is needed only through its prototype.
static void need_holders(const tw_source_items *items, uint32_t index, uint32_t last, bool in_body,
                         tw_indices *needs) {
    const tw_source_item *list = items->list.items;
    const holder *holders = items->holders.items;
    bool has_prototype = false;
    for (uint32_t h = last; h; h = holders[h - 1].earlier) {
        const uint32_t other = holders[h - 1].item;
        if (other < index)
            need(items, other, needs);
        has_prototype |= other < index && list[other].kind == TW_ITEM_PROTOTYPE;
    }
    for (uint32_t h = last; h && has_prototype && in_body; h = holders[h - 1].earlier)
        if (list[holders[h - 1].item].kind == TW_ITEM_FUNCTION)
            need(items, holders[h - 1].item, needs);
}

tw_indices tw_start_needs(tw_source_items *items, const tw_source_item *function) {
    tw_indices needs = {0};
    items->needed_by[function - items->list.items] = ++items->lists;
    for (uint32_t i = 0; i < function->head_needs; i++)
        need(items, function->needs.items[i], &needs);
    return needs;
}

void tw_add_needs(tw_source_items *items, const tw_source_item *item, uint32_t first, uint32_t end,
                  tw_indices *needs) {
    const tw_lexeme *all = items->lexemes.items;
    for (const tw_lexeme *at = &all[first]; at < &all[end]; at++) {
        if (at->kind != TW_TOKEN_NAME || at[-1].symbol == '.')
            continue;
        const uint32_t last = tw_number_of_name(&items->names, at->hash);
        if (last)
            need_holders(items, (uint32_t)(item - items->list.items), last, first >= item->body,
                         needs);
    }
}

void tw_mix_needs(const tw_source_items *items, const tw_source_item *item, tw_indices needs,
                  tw_hash *key) {
    TW_EACH (const uint32_t, index, needs) {
        const tw_source_item *other = &items->list.items[*index];
        tw_mix_hash(key, (tw_hash){other->head_key.low + (other > item), other->head_key.high});
    }
}

// With the needs that it has so far.
static tw_hash key_of(const tw_source_items *items, const tw_source_item *item, uint32_t end) {
    tw_hash key =
        tw_hash_bytes(items->hashes + item->first, (end - item->first) * sizeof(uint64_t));
    tw_mix_needs(items, item, item->needs, &key);
    return key;
}

tw_hash tw_function_key(const tw_source_items *items, const tw_source_item *function) {
    return key_of(items, function, function->end);
}

bool tw_is_constant_name(const tw_source_items *items, const tw_lexeme *name) {
    const uint32_t last = tw_number_of_name(&items->names, name->hash);
    if (!last)
        return !tw_starts_with(name, "gl_") || tw_spells(name, "gl_WorkGroupSize");
    const tw_source_item *item = &items->list.items[items->holders.items[last - 1].item];
    const tw_lexeme *first = &items->lexemes.items[item->first];
    for (const tw_lexeme *at = first; !item->name && at < first + (item->end - item->first); at++)
        if (tw_spells(at, "const") || tw_spells(at, "struct"))
            return true;
    return false;
}

bool tw_find_items(tw_arena *arena, tw_lexemes lexemes, tw_source_items *items) {
    uint64_t *hashes = TW_NEW(arena, uint64_t, lexemes.count);
    *items = (tw_source_items){arena, lexemes, .hashes = hashes};
    const uint64_t precise = tw_make_lexeme(TW_TOKEN_NAME, "precise", strlen("precise")).hash;
    // `precise` spreads back from one function to another.
    for (uint32_t i = 0; i < lexemes.count; i++)
        if ((hashes[i] = lexemes.items[i].hash) == precise)
            return false;
    if (!split(items))
        return false;
    items->needed_by = TW_NEW(arena, uint32_t, items->list.count);
    for (uint32_t i = 0, setting = 0; i < items->list.count; i++) {
        tw_source_item *item = &items->list.items[i];
        item->needs = tw_start_needs(items, item);
        need(items, setting, &item->needs);
        tw_add_needs(items, item, item->first, item->body, &item->needs);
        item->head_needs = item->needs.count;
        item->head_key = key_of(items, item, item->body);
        tw_add_needs(items, item, item->body, item->end, &item->needs);
        setting = item->kind == TW_ITEM_SETTING ? i : setting;
    }
    return true;
}
