// Reads the entries of `passes`.
#include "graph/read/pass.h"

#include "graph/read/action.h"
#include "graph/read/area.h"
#include "graph/read/clears.h"
#include "graph/read/color_state.h"
#include "graph/read/dismiss.h"
#include "graph/read/gates.h"
#include "graph/read/keys.h"
#include "graph/read/messages.h"
#include "graph/read/sources.h"
#include "graph/read/state.h"
#include "graph/read/uses.h"

static const char *const action_keys[] = {
    [TW_ACTION_CALLBACK] = "",       [TW_ACTION_FULLSCREEN] = "fullscreen",
    [TW_ACTION_COMPUTE] = "compute", [TW_ACTION_COPY] = "copy",
    [TW_ACTION_DRAW] = "draw",       NULL,
};

static const char *const transfer_keys[] = {"transfer_read", "transfer_write", NULL};
static const char *const build_keys[] = {"build", "build_from", "scratch", NULL};

static const tw_state default_state = {
    .depth_compare = VK_COMPARE_OP_LESS_OR_EQUAL,
    .cull = VK_CULL_MODE_NONE,
    .front_face = VK_FRONT_FACE_COUNTER_CLOCKWISE,
    .stencil = {.compareOp = VK_COMPARE_OP_ALWAYS, .compareMask = 0xFF, .writeMask = 0xFF},
};

static bool lists_any(const tw_node *node, const char *const *keys) {
    while (*keys && !tw_node_count(tw_node_get(node, *keys)))
        keys++;
    return *keys;
}

// Of a pass that the application records, and that states none.
static tw_pass_kind implied_kind(const tw_node *node) {
    if (lists_any(node, transfer_keys))
        return TW_PASS_TRANSFER;
    return lists_any(node, build_keys) ? TW_PASS_COMPUTE : TW_PASS_RASTER;
}

static void read_kind(tw_frame_builder *builder, const tw_node *node, tw_pass *pass) {
    static const tw_pass_kind kinds[] = {[TW_ACTION_COMPUTE] = TW_PASS_COMPUTE,
                                         [TW_ACTION_COPY] = TW_PASS_COPY,
                                         [TW_ACTION_DRAW] = TW_PASS_RASTER};
    const tw_reader *reader = &builder->reader;
    for (tw_action action = TW_ACTION_DRAW; action > TW_ACTION_CALLBACK; action--)
        if (tw_node_get(node, action_keys[action]))
            pass->action = action;
    pass->kind = tw_read_word(reader, tw_node_get(node, "kind"), tw_kind_words,
                              pass->action ? kinds[pass->action] : implied_kind(node));
    if (pass->action == TW_ACTION_CALLBACK)
        return;
    const char *action = tw_format(&builder->scratch, "'%s'", action_keys[pass->action]);
    tw_forbid_keys(reader, node, action_keys + pass->action + 1, action);
    if (pass->kind != kinds[pass->action])
        tw_forbid_keys(reader, node, TW_KEYS("kind"), action);
    if (pass->action != TW_ACTION_DRAW)
        tw_forbid_keys(reader, node, TW_KEYS("shaders"), action);
    pass->kind = kinds[pass->action];
}

static void check_keys_of_kind(const tw_reader *reader, const tw_node *node, const tw_pass *pass) {
    static const char *const kinds[] = {[TW_PASS_RASTER] = "a raster pass",
                                        [TW_PASS_COMPUTE] = "a compute pass",
                                        [TW_PASS_COPY] = "a copy",
                                        [TW_PASS_TRANSFER] = "a transfer pass"};
    const char *kind = kinds[pass->kind];
    if (pass->kind != TW_PASS_TRANSFER)
        tw_forbid_keys(reader, node, transfer_keys, kind);
    if (pass->kind != TW_PASS_COMPUTE || pass->action != TW_ACTION_CALLBACK)
        tw_forbid_keys(reader, node, build_keys,
                       pass->kind == TW_PASS_COMPUTE ? "'compute': the application records a build"
                                                     : kind);
    if (pass->kind != TW_PASS_RASTER)
        tw_forbid_keys(reader, node,
                       TW_KEYS("color", "depth", "depth_test", "read", "vertices", "indices",
                               "area", "blend", "write_mask", "state", "shading_rate",
                               "density_map", "secondary"),
                       kind);
    if (pass->action == TW_ACTION_FULLSCREEN)
        tw_forbid_keys(reader, node, TW_KEYS("secondary"), "'fullscreen', which the runtime draws");
    if (pass->action != TW_ACTION_COMPUTE)
        tw_forbid_keys(reader, node, TW_KEYS("dispatch"), "a pass that has no 'compute' shader");
    if (tw_node_get(node, "depth"))
        tw_forbid_keys(reader, node, TW_KEYS("depth_test"), "'depth', which also tests");
    if (pass->kind != TW_PASS_COPY && pass->kind != TW_PASS_TRANSFER)
        return;
    tw_forbid_keys(reader, node,
                   TW_KEYS("sample", "storage_read", "storage_write", "indirect", "uniforms",
                           "clear", "trace"),
                   kind);
    if (pass->kind == TW_PASS_TRANSFER) {
        tw_forbid_keys(reader, node, TW_KEYS("shaders"), kind);
        return;
    }
    const tw_node *copy = tw_node_get(node, "copy");
    if (tw_check_keys(reader, copy, tw_copy_keys, "'copy'"))
        for (const char *const *key = tw_copy_keys; *key; key++)
            if (!tw_node_get(copy, *key))
                tw_report(reader->diagnostics, copy->at, TW_MESSAGE_MISSING_KEY, "'copy'", *key);
}

static bool read_queue(const tw_reader *reader, const tw_node *queue, const tw_pass *pass) {
    const bool async = tw_read_word(reader, queue, tw_queue_words, 0);
    if (async && pass->kind != TW_PASS_COMPUTE)
        tw_report_hint(reader->diagnostics, queue->at,
                       "a compute pass has a `compute` shader, or `kind: compute`",
                       TW_MESSAGE_NOT_COMPUTE, pass->name);
    return async;
}

static void read_pass(tw_frame_builder *builder, const tw_declared_entry *entry) {
    const tw_reader *reader = &builder->reader;
    const tw_node *node = entry->node;
    uint32_t errors = reader->diagnostics->errors;
    tw_pass pass = {.name = entry->name,
                    .at = entry->at,
                    .state = default_state,
                    .place = entry->place,
                    .text = tw_hash_tree(node)};
    tw_check_keys(reader, node, tw_pass_keys, "a pass");
    if (!tw_read_gates(builder, entry, &pass))
        return;
    read_kind(builder, node, &pass);
    check_keys_of_kind(reader, node, &pass);
    pass.covers_stated = tw_node_get(node, "covers");
    pass.covers = tw_read_bool(reader, tw_node_get(node, "covers"), false);
    pass.keep = tw_read_bool(reader, tw_node_get(node, "keep"), false);
    pass.never_merge = !tw_read_bool(reader, tw_node_get(node, "merge"), true);
    pass.async = read_queue(reader, tw_node_get(node, "queue"), &pass);
    pass.secondary = tw_read_bool(reader, tw_node_get(node, "secondary"), false);
    pass.dismissed = tw_read_dismissed(reader, node, false);
    tw_read_area(reader, tw_node_get(node, "area"), &pass);
    if (pass.action == TW_ACTION_DRAW)
        pass.state.cull = VK_CULL_MODE_BACK_BIT;
    pass.state = tw_read_state(reader, tw_node_get(node, "state"), pass.state);
    tw_read_uses(builder, node, &pass);
    tw_read_clears(builder, tw_node_get(node, "clear"), &pass);
    tw_read_color_states(builder, &pass, node, &pass.state);
    tw_read_action(builder, entry, &pass);
    pass.leaves_gmem = builder->sources->description->platform->gmem.bytes &&
                       tw_stages_of_pass(builder->frame, &pass) & TW_TESSELLATION_STAGES;
    // Checking what is left of a faulty pass would only report the same fault in other words.
    if (reader->diagnostics->errors == errors)
        *TW_PUSH(reader->arena, &builder->frame->passes) = pass;
}

void tw_read_passes(tw_frame_builder *builder) {
    // Growing the list would leave its old copies in the arena, for every frame.
    builder->frame->passes.capacity = builder->pass_order.count;
    builder->frame->passes.items =
        TW_NEW(builder->reader.arena, tw_pass, builder->pass_order.count);
    for (uint32_t i = 0; i < builder->pass_order.count && !builder->stopped; i++) {
        tw_declared_entry *entry =
            &builder->tables[TW_PASSES].entries.items[builder->pass_order.items[i]];
        if (!entry->off) {
            builder->influence = entry->influence;
            read_pass(builder, entry);
            entry->influence = builder->influence;
            continue;
        }
        tw_note_disabled_uses(builder, entry);
        *TW_PUSH(builder->reader.arena, &builder->frame->disabled) =
            (tw_disabled_pass){entry->name, entry->off};
    }
}
