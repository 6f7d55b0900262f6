#include "compiler/pieces/keys.h"

#include "compiler/model/texels.h"
#include "compiler/pieces/slot_traits.h"
#include "compiler/prepare/prepare.h"

#define MIX(key, ...) \
    tw_mix_bytes(key, (const uint64_t[]){__VA_ARGS__}, sizeof(const uint64_t[]){__VA_ARGS__})

tw_hash tw_size_key(tw_size size) {
    tw_hash key = {0};
    MIX(&key, size.kind, size.pixels[2]);
    if (size.kind == TW_SIZE_PIXELS)
        MIX(&key, size.pixels[0], size.pixels[1]);
    if (size.kind == TW_SIZE_RELATIVE)
        MIX(&key, size.factor.numerator, size.factor.denominator, size.scale, size.halvings);
    const tw_size_rule *rule = size.rule;
    if (!rule)
        return key;
    tw_mix_string(&key, rule->source);
    tw_mix_bytes(&key, rule->roundings, sizeof rule->roundings);
    MIX(&key, rule->planned[0], rule->planned[1], rule->follows_depth, rule->tile[0], rule->tile[1],
        rule->unit_bytes, rule->header_bytes, rule->rate_map);
    return key;
}

tw_hash tw_type_key(const tw_work *work, uint32_t resource, tw_use_kind kind) {
    const tw_resource *declared = &work->frame->resources.items[resource];
    const tw_plan_resource *image = &work->resources.items[resource];
    const tw_format_info *format = image->format;
    const tw_texel_rules *rules = &work->texel_rules[resource];
    tw_hash key = declared->use_text;
    MIX(&key, tw_declared_role(declared), image->buffer_bytes, image->level, image->type,
        image->samples, image->mips, image->least_mips, image->layers, declared->has_fallback,
        declared->resizable, declared->need.stencil, declared->need.depth_bits != 0, rules->written,
        rules->read, rules->channels);
    if (!format) {
        tw_mix_hash(&key, tw_size_key(image->size));
    } else if (kind == TW_USE_SAMPLE || kind == TW_USE_READ) {
        MIX(&key, format->encoding >= TW_UINT ? format->encoding : 0, format->depth_bits != 0,
            tw_counts_on_filter(work->platform, format), tw_channels_as_guest(work, resource));
    } else {
        MIX(&key, format->format, declared->clear.channels[0] == 0 && declared->need.depth_bits);
        TW_EACH (const VkFormat, other, image->other_formats)
            tw_mix_number(&key, *other);
    }
    return key;
}

tw_hash tw_resource_key(const tw_form *form) {
    const tw_resource *declared = &form->work->frame->resources.items[form->index];
    const tw_plan_resource *image = &form->work->resources.items[form->index];
    tw_hash key = tw_type_key(form->work, form->index, TW_USE_COLOR);
    tw_mix_string(&key, declared->name);
    tw_mix_hash(&key, declared->text);
    tw_mix_hash(&key, tw_size_key(image->size));
    MIX(&key, image->features, form->is_used, form->is_written, form->has_history,
        declared->persistent && !form->is_written && declared->disabled_writer);
    return key;
}

static void mix_gate(tw_hash *key, const tw_frame *frame, tw_gate gate) {
    MIX(key, gate.kind, gate.number);
    if (gate.kind == TW_GATE_SKIP)
        tw_mix_hash(key, frame->skip_groups.items[gate.index].key);
    else
        tw_mix_string(key, gate.kind == TW_GATE_TURN ? frame->repeats.items[gate.index].name
                                                     : frame->resources.items[gate.index].name);
}

tw_hash tw_pass_key(const tw_form *form) {
    const tw_work *work = form->work;
    const tw_pass_node *node = &work->nodes.items[form->index];
    const tw_pass *pass = node->pass;
    tw_hash key = tw_hash_pass(work->frame, pass);
    tw_mix_hash(&key, pass->place->key);
    tw_mix_hash(&key, tw_size_key(node->dispatch_size));
    MIX(&key, pass->turn, node->covers, pass->secondary);
    TW_EACH (const tw_counter, counter, pass->counters) {
        tw_mix_string(&key, counter->name);
        tw_mix_number(&key, (uint32_t)counter->value);
    }
    TW_EACH (const tw_gate, gate, pass->gates)
        mix_gate(&key, work->frame, *gate);
    TW_EACH (const tw_use, use, pass->uses) {
        tw_mix_string(&key, work->frame->resources.items[use->resource].name);
        tw_mix_string(&key, use->name);
        tw_mix_hash(&key, tw_type_key(work, use->resource, use->kind));
        MIX(&key, use->kind, node->accesses.items[use - pass->uses.items].use.kind, use->mip,
            use->layer, use->previous);
    }
    return key;
}
