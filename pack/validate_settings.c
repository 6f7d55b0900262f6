// The rules for what leads from a setting of the options to its plan.
#include "pack/validate.h"

static const char *check_numbered_settings(const tw_packed *pack) {
    uint64_t last = 0, count = 1;
    for (uint32_t i = 0; i < pack->options.count; i++) {
        const tw_packed_option *option = &pack->options.items[i];
        last += (uint64_t)(option->values.count - 1) * option->stride;
        count *= option->stride ? option->values.count : 1;
        TW_REQUIRE(last < pack->settings.count && count <= pack->settings.count,
                   "every setting has a plan");
    }
    TW_REQUIRE(!pack->selectors.count && !pack->branches.count && !pack->joining.count,
               "settings are numbered or selected, and not both");
    return NULL;
}

// Of a diagram that may use the first `branches`.
static bool is_diagram(const tw_packed *pack, tw_packed_diagram diagram, uint32_t branches) {
    return diagram == TW_PACKED_NONE ||
           (diagram & TW_PACKED_BRANCH ? (diagram & ~TW_PACKED_BRANCH) < branches
                                       : diagram < pack->plans.count);
}

static const char *check_diagrams(const tw_packed *pack) {
    for (uint32_t i = 0; i < pack->branches.count; i++) {
        const tw_packed_branch *branch = &pack->branches.items[i];
        TW_REQUIRE(branch->outcomes.count == pack->options.items[branch->option].values.count,
                   "a branch has an outcome for each value");
        for (uint32_t k = 0; k < branch->outcomes.count; k++)
            TW_REQUIRE(is_diagram(pack, TW_PACKED_AT(pack, outcomes, branch->outcomes)[k].next, i),
                       "a branch leads to a plan or to an earlier branch");
    }
    for (uint32_t i = 0; i < pack->selectors.count; i++)
        TW_REQUIRE(is_diagram(pack, pack->selectors.items[i].plan, pack->branches.count),
                   "a selector is a plan or a branch");
    for (uint32_t i = 0; i < pack->rules.count; i++)
        TW_REQUIRE(is_diagram(pack, pack->rules.items[i].holds, pack->branches.count),
                   "a rule is a plan or a branch");
    return NULL;
}

static bool is_pass_or_fusion(const tw_packed *pack, tw_packed_range passes) {
    bool holds = passes.count && passes.count <= TW_PACKED_MAX_CAPTURES;
    for (uint32_t i = 0; holds && i < passes.count; i++)
        holds =
            TW_PACKED_AT(pack, passes, passes)[i].fusion == (i + 1 < passes.count ? TW_PACKED_RIDER
                                                             : i ? TW_PACKED_CARRIER
                                                                 : TW_PACKED_ALONE);
    return holds;
}

static const char *check_pieces(const tw_packed *pack) {
    TW_REQUIRE(pack->resource_traits.count == pack->resources.count &&
                   pack->pass_traits.count == pack->passes.count &&
                   pack->use_traits.count == pack->uses.count &&
                   pack->member_traits.count == pack->member_uses.count,
               "each resource, pass and use of a piece has its traits");
    for (uint32_t i = 0; i < pack->plans.count; i++) {
        const tw_packed_plan *piece = &pack->plans.items[i];
        TW_REQUIRE(
            piece->steps.count
                ? piece->steps.count == 1 &&
                      is_pass_or_fusion(pack, TW_PACKED_AT(pack, steps, piece->steps)->passes)
                : piece->resources.count,
            "a piece is of one pass, one fusion or one resource");
    }
    return NULL;
}

const char *tw_packed_check_settings(const tw_packed *pack) {
    TW_REQUIRE(pack->joining.count ? pack->joining.count == 1 : pack->plans.count,
               "there is a plan");
    TW_CHECK(check_diagrams(pack));
    if (pack->settings.count)
        return check_numbered_settings(pack);
    if (pack->joining.count)
        return check_pieces(pack);
    TW_REQUIRE(pack->selectors.count == 1, "one selector gives the plan");
    return NULL;
}
