// A pass has the gates of all that encloses it. In a repeat over mips it also has one for each mip
// that it names. Any other pass that names a mip makes its image keep that mip in a tiny window.
#include "graph/read/gates.h"

#include "graph/read/declarations.h"
#include "graph/read/messages.h"
#include "graph/read/parameters.h"

#include <string.h>

static tw_gate new_skip_group(tw_frame_builder *builder, tw_hash key) {
    TW_PUSH(builder->reader.arena, &builder->frame->skip_groups)->key = key;
    return (tw_gate){TW_GATE_SKIP, builder->frame->skip_groups.count - 1};
}

static void name_skip_group(tw_frame_builder *builder, tw_gate gate, const char *name) {
    *TW_PUSH(builder->reader.arena, &builder->frame->skip_groups.items[gate.index].names) = name;
}

void tw_open_skip_group(tw_frame_builder *builder, tw_name_scope *scope, const tw_node *skippable,
                        const char *name) {
    if (!skippable || skippable->kind == TW_NODE_NULL ||
        !tw_read_bool(&builder->reader, skippable, false))
        return;
    tw_gate gate = new_skip_group(builder, scope->place->key);
    if (name)
        name_skip_group(builder, gate, tw_format(builder->reader.arena, "%s", name));
    tw_enclose_scope(builder, scope,
                     (tw_enclosure){.turn = TW_NONE, .has_gate = true, .gate = gate});
}

static bool add_mip_gate(tw_frame_builder *builder, const tw_enclosure *around, tw_pass *pass) {
    const tw_node *name = around->image;
    tw_resource_reference found = tw_find_resource(builder, name->scope, name->text);
    if (!found.entry && !found.absent)
        tw_report_hint(builder->reader.diagnostics, name->at,
                       tw_declaration_hint(builder, TW_RESOURCES, name),
                       TW_MESSAGE_UNKNOWN_RESOURCE, "'repeat' counts the mips of", name->text);
    if (!found.entry)
        return false;
    tw_heed(builder, found.entry->influence);
    const tw_resource *image = &builder->frame->resources.items[found.entry->index];
    if (*found.parts || image->bytes) {
        tw_report_expected(&builder->reader, name, "a whole image, whose mips to count");
        return false;
    }
    tw_gate gate = {TW_GATE_MIP, found.entry->index, (uint32_t)around->counter.value};
    tw_add_gate(builder->reader.arena, &pass->gates, gate);
    return gate.number < image->mips;
}

bool tw_read_gates(tw_frame_builder *builder, const tw_declared_entry *entry, tw_pass *pass) {
    tw_arena *arena = builder->reader.arena;
    if (tw_read_bool(&builder->reader, tw_node_get(entry->node, "skippable"), false))
        tw_add_gate(arena, &pass->gates, new_skip_group(builder, tw_hash_string(entry->name)));
    bool has_turn = false, has_named_turn = false;
    for (const tw_enclosure *around = entry->scope->enclosure; around; around = around->outer) {
        // Views have a shared pass in common, so leaving one of them out must not take it away.
        if (entry->shared && around->depth < entry->scope->depth)
            break;
        if (around->has_gate)
            tw_add_gate(arena, &pass->gates, around->gate);
        if (around->counter.name)
            *TW_PUSH(arena, &pass->counters) = around->counter;
        if (around->turn != TW_NONE && (!has_turn || (around->has_gate && !has_named_turn))) {
            pass->turn = around->turn;
            has_turn = true;
            has_named_turn = around->has_gate;
        }
        if (around->image && !add_mip_gate(builder, around, pass))
            return false;
    }
    const tw_node *turns = tw_node_get(entry->node, "turns");
    if (turns && !has_named_turn && entry->layers.count > 1)
        tw_report_hint(builder->reader.diagnostics, turns->at, TW_HINT_TURNS,
                       TW_MESSAGE_MISSING_KEY, "'turns'", "repeat");
    for (uint32_t i = 0; i < pass->gates.count && !pass->skippable; i++) {
        pass->skippable = pass->gates.items[i].kind == TW_GATE_SKIP;
        if (pass->skippable)
            name_skip_group(builder, pass->gates.items[i], pass->name);
    }
    return true;
}

static bool repeats_over_mips(const tw_pass *pass) {
    for (uint32_t i = 0; i < pass->gates.count; i++)
        if (pass->gates.items[i].kind == TW_GATE_MIP)
            return true;
    return false;
}

static bool can_run(const tw_frame *frame, const tw_pass *pass) {
    for (uint32_t i = 0; i < pass->gates.count; i++) {
        tw_gate gate = pass->gates.items[i];
        if (gate.kind == TW_GATE_MIP && gate.number >= frame->resources.items[gate.index].mips)
            return false;
    }
    return true;
}

static void follow_named_mips(tw_frame_builder *builder, tw_pass *pass) {
    bool is_gated = repeats_over_mips(pass);
    for (uint32_t i = 0; i < pass->uses.count; i++) {
        const tw_use *use = &pass->uses.items[i];
        tw_resource *image = &builder->frame->resources.items[use->resource];
        uint32_t mip = tw_first_mip(image, pass, use);
        if (use->mip == TW_NONE && !mip)
            continue;
        bool only_makes_mips = use->mip == TW_NONE && pass->uses.count == 2;
        if (mip >= image->mips)
            tw_report_hint(builder->reader.diagnostics, use->at,
                           is_gated ? "count 1..IMAGE.last_mip, and name the mips $i and $(i - 1)"
                                    : NULL,
                           TW_MESSAGE_BAD_PART, use->name, "it lies past the image's last mip");
        else if (image->least_mips && (is_gated || only_makes_mips))
            tw_add_gate(builder->reader.arena, &pass->gates,
                        (tw_gate){TW_GATE_MIP, use->resource, mip});
        else if (image->least_mips && image->least_mips <= mip)
            image->least_mips = mip + 1;
    }
}

static void drop_open_gates(tw_frame *frame, tw_pass *pass) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < pass->gates.count; i++) {
        tw_gate gate = pass->gates.items[i];
        if (gate.kind == TW_GATE_TURN && frame->repeats.items[gate.index].most_turns <= gate.number)
            frame->repeats.items[gate.index].most_turns = gate.number + 1;
        uint32_t least =
            gate.kind == TW_GATE_MIP ? frame->resources.items[gate.index].least_mips : 0;
        if (gate.kind != TW_GATE_MIP || (least && gate.number >= least))
            pass->gates.items[kept++] = gate;
    }
    pass->gates.count = kept;
}

// How the passes use one resource.
typedef struct users {
    const tw_pass *writer; // the first, if it is skippable
    const tw_use *written;
    bool always_written;
    const tw_pass *reader; // one that counts on it in every frame
    bool shared;           // by several passes
} users;

static users *find_users(tw_frame_builder *builder) {
    const tw_frame *frame = builder->frame;
    users *all = TW_NEW(&builder->scratch, users, frame->resources.count);
    for (uint32_t p = 0; p < frame->passes.count; p++) {
        const tw_pass *pass = &frame->passes.items[p];
        for (uint32_t i = 0; i < pass->uses.count; i++) {
            const tw_use *use = &pass->uses.items[i];
            users *of = &all[use->resource];
            of->shared |= of->writer && of->writer != pass;
            if (!tw_use_is_written(use->kind) && (!pass->skippable || use->previous))
                of->reader = of->reader ? of->reader : pass;
            else if (tw_use_is_written(use->kind) && !pass->skippable)
                of->always_written = true;
            else if (tw_use_is_written(use->kind) && !of->writer)
                *of = (users){pass, use, of->always_written, of->reader};
        }
    }
    return all;
}

// Whether the pass is skipped by itself, and all that it writes is lost with the frame.
static bool writes_in_vain(const tw_frame_builder *builder, const users *all, const tw_pass *pass) {
    const tw_frame *frame = builder->frame;
    tw_gate nearest = pass->gates.items[0];
    bool vain = !pass->keep && nearest.kind == TW_GATE_SKIP &&
                frame->skip_groups.items[nearest.index].names.count == 1;
    for (uint32_t i = 0; i < pass->uses.count; i++) {
        uint32_t index = pass->uses.items[i].resource;
        const tw_resource *resource = &frame->resources.items[index];
        if (tw_use_is_written(pass->uses.items[i].kind))
            vain &= !resource->persistent && !resource->imported && !resource->exported &&
                    !all[index].shared && !all[index].always_written && !all[index].reader &&
                    !builder->resource_entries.items[index]->used_when_off;
    }
    return vain;
}

// Skipping is mostly for caching, so this catches a cache that lacks `persistent`.
static void check_caches(tw_frame_builder *builder) {
    const tw_frame *frame = builder->frame;
    const users *all = find_users(builder);
    for (uint32_t i = 0; i < frame->resources.count; i++) {
        const tw_resource *resource = &frame->resources.items[i];
        const users *of = &all[i];
        if (!of->writer || of->always_written || resource->persistent || resource->has_fallback ||
            resource->imported == TW_IMPORT_KEEP)
            continue;
        const char *hint = NULL;
        if (resource->imported)
            hint = "draw to a persistent image and `copy` that to the screen";
        else if (of->reader || resource->exported)
            hint = tw_format(&builder->scratch,
                             "give it `persistent: true`, or a `fallback` for %s to get instead",
                             of->reader ? tw_format(&builder->scratch, "'%s'", of->reader->name)
                                        : "the application");
        else if (writes_in_vain(builder, all, of->writer))
            hint = "give it `persistent: true`, or a pass that uses it";
        if (hint)
            tw_report_hint(builder->reader.diagnostics, of->written->at, hint,
                           TW_MESSAGE_NOT_SKIPPABLE, of->writer->name, of->written->name);
    }
}

void tw_settle_gates(tw_frame_builder *builder) {
    tw_frame *frame = builder->frame;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < frame->passes.count; i++)
        if (can_run(frame, &frame->passes.items[i]))
            memmove(&frame->passes.items[kept++], &frame->passes.items[i], sizeof(tw_pass));
    frame->passes.count = kept;
    for (uint32_t i = 0; i < frame->passes.count; i++)
        follow_named_mips(builder, &frame->passes.items[i]);
    for (uint32_t i = 0; i < frame->passes.count; i++)
        drop_open_gates(frame, &frame->passes.items[i]);
    if (frame->skip_groups.count)
        check_caches(builder);
}
