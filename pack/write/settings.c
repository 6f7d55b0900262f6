#include "pack/write/settings.h"

#include "compiler/model/tile.h"
#include "compiler/pieces/pieces.h"
#include "graph/adreno.h"
#include "pack/write/values.h"

_Static_assert((int)TW_PURPOSES == TW_PACKED_PURPOSES &&
                   (int)TW_FOR_RESOLVES == TW_PACKED_FOR_RESOLVES &&
                   (int)TW_FOR_HISTORY == TW_PACKED_FOR_HISTORY &&
                   (int)TW_FOR_PREVIOUS == TW_PACKED_FOR_PREVIOUS &&
                   (int)TW_FOR_FALLBACK == TW_PACKED_FOR_FALLBACK &&
                   (int)TW_SCHEDULE_DECLARED == TW_PACKED_SCHEDULE_DECLARED &&
                   (int)TW_SCHEDULE_NAIVE == TW_PACKED_SCHEDULE_NAIVE,
               "");
_Static_assert(TW_MAX_PASSES_IN_PIECES <= TW_PACKED_MAX_JOINED_PASSES, "");

typedef struct packing {
    tw_tables *tables;
    const tw_diagrams *all;
    tw_packed_diagram *packed; // by branch; 0 until it is put
} packing;

// A number is one more than the index of a plan.
static tw_packed_diagram put_diagram(const packing *state, tw_diagram diagram) {
    const tw_branch *branch = tw_branch_of(state->all, diagram);
    if (!branch)
        return diagram - 1;
    tw_packed_diagram *known = &state->packed[diagram & ~TW_BRANCH];
    uint32_t count = state->all->value_counts[branch->variable];
    if (*known)
        return *known;
    for (uint32_t i = 0; i < count; i++)
        put_diagram(state, branch->outcomes[i]);
    tw_packed_branch record = {branch->variable,
                               tw_next_range(state->tables, TW_PACKED_OUTCOMES, count)};
    for (uint32_t i = 0; i < count; i++)
        tw_put(state->tables, TW_PACKED_OUTCOMES,
               &(tw_packed_outcome){put_diagram(state, branch->outcomes[i])});
    return *known = TW_PACKED_BRANCH | tw_put(state->tables, TW_PACKED_BRANCHES, &record);
}

static void put_options(tw_tables *tables, const tw_program *program) {
    const tw_description *description = program->description;
    tw_strings names = {0};
    TW_EACH (const tw_option, option, description->options) {
        tw_packed_name name = tw_put_name(tables, option->name);
        tw_packed_option record = {name.id, name.name, tw_put_values(tables, option->values, NULL)};
        tw_put(tables, TW_PACKED_OPTIONS, &record);
        *TW_PUSH(tables->arena, &names) = option->name;
    }
    tw_sort_by_id(tables, names);
    const tw_diagrams *all = description->diagrams;
    const packing state = {tables, all,
                           TW_NEW(tables->arena, tw_packed_diagram, all->branches.count)};
    TW_EACH (const tw_diagram, selector, program->selectors)
        tw_put(tables, TW_PACKED_SELECTORS, &(tw_packed_selector){put_diagram(&state, *selector)});
    TW_EACH (const tw_option_rule, rule, description->rules) {
        tw_packed_rule record = {tw_put_string(tables, rule->text)};
        record.holds = put_diagram(&state, rule->holds);
        tw_put(tables, TW_PACKED_RULES, &record);
    }
    tables->features |= TW_PACKED_SELECTED;
}

// The joiner only estimates bins, so it stays far below what the pipes can take.
static void put_joining(tw_tables *tables, const tw_program *program) {
    const tw_platform *platform = program->description->platform;
    tw_packed_joining record = {program->schedule, platform->merge_reads, platform->store_op_none,
                                platform->max_attachments, .rewrites = program->may_rewrite};
    for (uint32_t i = 0; i < TW_PACKED_SAMPLE_COUNTS; i++)
        record.tile_bits[i] = tw_tile_bit_limit(platform, 1u << i);
    const tw_gmem *gmem = &platform->gmem;
    if (gmem->bytes) {
        uint32_t reserved =
            gmem->reserved > gmem->reserved_to_resolve ? gmem->reserved : gmem->reserved_to_resolve;
        record.gmem_bytes = gmem->bytes > reserved ? gmem->bytes - reserved : 1;
        record.most_bins = gmem->pipes * TW_BINS_IN_PIPE / 3;
        record.bin_price = (uint32_t)platform->bin_price;
    }
    record.keeps_early_depth = platform->lrz;
    record.tracks_depth = tw_may_be_adreno(platform, true);
    tw_put(tables, TW_PACKED_JOINING, &record);
}

static void put_resource_traits(tw_tables *tables, const tw_plan *plan, const tw_piece *piece,
                                tw_strings names) {
    for (uint32_t i = 0; i < plan->resources.count; i++) {
        const tw_plan_resource *resource = &plan->resources.items[i];
        const tw_resource *declared = &plan->frame->resources.items[resource->declared];
        tw_packed_resource_traits record = {
            piece->choices ? TW_FOR_ITSELF : piece->purposes[i],
            {resource->extent[0], resource->extent[1], resource->extent[2]},
            piece->tile_bits,
            declared->has_fallback,
            tw_pack_value(resource->format, declared->fallback),
            tw_index_by_id(names, piece->version_name ? piece->version_name : resource->name),
            tw_index_by_id(names, piece->copy_name ? piece->copy_name : resource->name),
            piece->slot.kind,
            piece->slot.host_kinds,
            piece->slot.screen_kinds,
            resource->format ? resource->format->channels : 0,
            declared->need.pinned != 0,
            piece->slot.keeps_format,
            piece->slot.reordered};
        tw_put(tables, TW_PACKED_RESOURCE_TRAITS, &record);
    }
}

static uint32_t flags_of(const tw_piece_use *use) {
    const tw_access *access = use->access;
    const tw_use *declared = access->use.declared;
    const struct {
        bool holds;
        tw_packed_use_flag flag;
    } facts[] = {
        {access->reads, TW_PACKED_READS},
        {access->writes, TW_PACKED_WRITES},
        {access->replaces, TW_PACKED_REPLACES},
        {access->replaces_area, TW_PACKED_REPLACES_AREA},
        {access->restarts, TW_PACKED_RESTARTS},
        {declared->clear, TW_PACKED_LISTS_CLEAR},
        {declared->previous, TW_PACKED_OF_PREVIOUS},
        {use->of_resolved, TW_PACKED_OF_RESOLVED},
        {use->by_uv, TW_PACKED_BY_UV},
        {declared->by_address || declared->kind >= TW_USE_BUILD_FROM, TW_PACKED_BY_ADDRESS},
        {declared->has_traffic, TW_PACKED_HAS_TRAFFIC},
        {access->may_be_read, TW_PACKED_OWN_TEXEL},
        {use->hides_channels, TW_PACKED_HIDES_CHANNELS},
    };
    uint32_t flags = 0;
    for (size_t i = 0; i < TW_COUNT(facts); i++)
        flags |= facts[i].holds ? facts[i].flag : 0;
    return flags;
}

static void put_use_traits(tw_tables *tables, const tw_pass *pass, const tw_piece *piece,
                           tw_strings pass_names, tw_strings resource_names) {
    for (uint32_t i = 0; i < pass->uses.count; i++) {
        const tw_piece_use *use = &piece->uses[i];
        const tw_format_info *resolved = piece->widening ? piece->widening->formats[i] : NULL;
        tw_packed_use_traits record = {
            flags_of(use),
            {use->scope.stages, use->scope.access},
            use->usage,
            pass->uses.items[i].cleared_aspect,
            tw_wide(pass->uses.items[i].traffic),
            use->copy_name ? tw_index_by_id(pass_names, use->copy_name) : TW_PACKED_NONE,
            use->access->resolved_samples,
            resolved ? resolved->format : 0,
            use->samples_name ? tw_index_by_id(resource_names, use->samples_name) : 0};
        tw_put(tables, TW_PACKED_USE_TRAITS, &record);
        // A reader from before the feature would take those flags for damage.
        if (piece->widening || piece->fusion || use->access->use.kind != pass->uses.items[i].kind ||
            record.flags & (TW_PACKED_OWN_TEXEL | TW_PACKED_HIDES_CHANNELS))
            tables->features |= TW_PACKED_REWRITTEN;
    }
}

static void put_pass_traits(tw_tables *tables, const tw_pass *pass, const tw_piece *piece) {
    tw_put(tables, TW_PACKED_PASS_TRAITS,
           &(tw_packed_pass_traits){pass->keep, pass->never_merge || pass->leaves_gmem,
                                    piece->widening ? 1 : piece->choices - piece->choice,
                                    piece->widening ? 0 : piece->form->widenings.count});
}

static void put_member_traits(tw_tables *tables, const tw_fused_member *member) {
    const tw_form *form = member->form;
    tw_put(tables, TW_PACKED_PASS_TRAITS, &(tw_packed_pass_traits){.written = form->piece + 1});
    for (uint32_t i = 0; i < form->work->nodes.items[form->index].pass->uses.count; i++) {
        const tw_member_flow *flow = &member->uses[i];
        tw_packed_member_traits record = {
            flow->image,
            (flow->reads ? TW_PACKED_READS : 0) | (flow->writes ? TW_PACKED_WRITES : 0) |
                (flow->replaces ? TW_PACKED_REPLACES : 0) |
                (flow->restarts ? TW_PACKED_RESTARTS : 0),
            flow->like_screen, .has_contents = flow->has_contents, .lines_up = flow->lines_up};
        if (flow->reads)
            record.writer = flow->writer != TW_NONE ? flow->writer
                            : flow->is_fresh        ? TW_PACKED_FROM_NOTHING
                                                    : TW_PACKED_FROM_ELSEWHERE;
        tw_put(tables, TW_PACKED_MEMBER_TRAITS, &record);
    }
}

void tw_put_settings(tw_tables *tables, const tw_program *program, tw_strings pass_names,
                     tw_strings resource_names) {
    put_options(tables, program);
    if (!program->pieces)
        return;
    put_joining(tables, program);
    for (uint32_t i = 0; i < program->plan_count; i++) {
        const tw_plan *plan = &program->plans[i];
        const tw_piece *piece = &program->pieces[i];
        put_resource_traits(tables, plan, piece, resource_names);
        if (!plan->steps.count)
            continue;
        const tw_pass *pass = plan->steps.items->passes.items->declared;
        put_use_traits(tables, pass, piece, pass_names, resource_names);
        for (uint32_t m = 0; piece->fusion && m < piece->fusion->members.count; m++)
            put_member_traits(tables, &piece->fusion->members.items[m]);
        if (!piece->fusion)
            put_pass_traits(tables, pass, piece);
    }
}

void tw_list_joined_names(tw_arena *arena, const tw_program *program, tw_strings *passes,
                          tw_strings *resources) {
    for (uint32_t i = 0; program->pieces && i < program->plan_count; i++) {
        const tw_piece *piece = &program->pieces[i];
        if (piece->version_name) {
            *TW_PUSH(arena, resources) = piece->version_name;
            *TW_PUSH(arena, resources) = piece->copy_name;
        }
        TW_EACH (const tw_step, step, program->plans[i].steps) {
            for (uint32_t u = 0; u < step->passes.items->uses.count; u++) {
                if (piece->uses[u].copy_name)
                    *TW_PUSH(arena, passes) = piece->uses[u].copy_name;
                if (piece->uses[u].samples_name)
                    *TW_PUSH(arena, resources) = piece->uses[u].samples_name;
            }
        }
    }
}
