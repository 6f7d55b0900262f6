#include "variants/alternatives.h"

#include "variants/bake.h"
#include "variants/bindings.h"
#include "variants/checks.h"
#include "variants/front_end.h"
#include "variants/inputs.h"
#include "variants/slots.h"

#include <string.h>

// The formats that one output may have, as a shader sees them.
typedef struct cases {
    TW_LIST(const tw_format_info *) named; // the planned one first, if it is here
    bool has_rest;                         // some are not named
} cases;

static uint32_t count_cases(const cases *of) {
    return of->named.count + of->has_rest;
}

// Stricter than tw_input_mentions, for which a variable T in a file that pastes tokens could start
// any of these macros.
static bool names_macro(const tw_stage_input *input, const char *macro) {
    size_t length = strlen(macro);
    bool in_pieces = input->pastes || input->tree->irregular;
    for (size_t start = in_pieces ? strlen("TW_COLOR") : length; start <= length; start++) {
        tw_hash key = tw_hash_bytes(macro, start);
        if (tw_table_find(&input->tree->names, key) || tw_table_find(&input->names_in_macros, key))
            return true;
    }
    return false;
}

static void add_case(tw_arena *arena, const tw_request *request, uint32_t output,
                     const tw_format_info *format, cases *all) {
    const char *macro = tw_format(arena, "TW_COLOR%u_%s", output, format->name);
    bool is_named = false;
    for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++)
        is_named |= request->inputs[stage] && names_macro(request->inputs[stage], macro);
    if (is_named)
        *TW_PUSH(arena, &all->named) = format;
    all->has_rest |= !is_named;
}

static bool takes_same_type(const tw_format_info *a, const tw_format_info *b) {
    return (a->encoding == TW_UINT) == (b->encoding == TW_UINT) &&
           (a->encoding == TW_SINT) == (b->encoding == TW_SINT);
}

static cases find_cases(tw_arena *arena, const tw_family *family, uint32_t index) {
    const tw_color_output *output = &family->interface->outputs.items[index];
    cases all = {.has_rest = output->possible.any};
    add_case(arena, family->planned, index, output->format, &all);
    for (const tw_format_info *format = tw_formats; format < tw_formats + tw_format_count; format++)
        if (format != output->format && format->channels &&
            takes_same_type(format, output->format) && tw_has_format(&output->possible, format))
            add_case(arena, family->planned, index, format, &all);
    return all;
}

// Gives the number of combinations, after treating enough formats as unnamed: the screen's last.
static uint32_t limit_cases(const tw_pass_interface *interface, cases *of_output) {
    for (;;) {
        uint64_t product = 1;
        uint32_t longest = 0, most = 0;
        for (uint32_t i = 0; i < interface->outputs.count; i++) {
            uint32_t named = of_output[i].named.count;
            uint32_t weight = named < 2 ? 0 : interface->outputs.items[i].possible.any ? 1 : named;
            product *= count_cases(&of_output[i]);
            longest = weight > most ? i : longest;
            most = weight > most ? weight : most;
        }
        if (product <= TW_MAX_ALTERNATIVES)
            return (uint32_t)product;
        of_output[longest].named.count--;
        of_output[longest].has_rest = true;
    }
}

static const tw_format_info *without_macro(tw_arena *arena, const tw_format_info *planned) {
    tw_format_info *unnamed = tw_copy(arena, planned, sizeof *planned);
    unnamed->format = VK_FORMAT_UNDEFINED;
    return unnamed;
}

// Combinations are numbered so that each comes before any that has the rest in a name's place.
static tw_other_request request_combination(tw_builder *builder, const tw_family *family,
                                            const cases *of_output, uint32_t number) {
    tw_arena *arena = &builder->arena;
    tw_other_request other = {0};
    tw_pass_interface *interface = tw_copy(arena, family->interface, sizeof *interface);
    tw_color_output *outputs = interface->outputs.items =
        tw_copy(arena, interface->outputs.items, interface->outputs.count * sizeof *outputs);
    tw_hash key = tw_hash_bytes(&family->planned, sizeof(tw_request *));
    for (uint32_t i = interface->outputs.count; i--;) {
        uint32_t count = count_cases(&of_output[i]), chosen = number % count;
        number /= count;
        outputs[i].format = chosen < of_output[i].named.count
                                ? of_output[i].named.items[chosen]
                                : without_macro(arena, outputs[i].format);
        other.formats[i] = count > 1 ? outputs[i].format->format : VK_FORMAT_UNDEFINED;
        tw_mix_number(&key, outputs[i].format->format);
    }
    other.request = tw_find_request(builder, key, family->planned->selection, interface);
    other.request->is_alternative = true;
    return other;
}

static void list_alternatives(tw_builder *builder, tw_family *family) {
    tw_arena scratch = {0};
    cases of_output[TW_MAX_COLOR_ATTACHMENTS] = {0};
    for (uint32_t i = 0; i < family->interface->outputs.count; i++)
        of_output[i] = find_cases(&scratch, family, i);
    uint32_t count = limit_cases(family->interface, of_output);
    for (uint32_t number = 0; count > 1 && number < count; number++)
        *TW_PUSH(&builder->arena, &family->others) =
            request_combination(builder, family, of_output, number);
    tw_arena_free(&scratch);
}

static bool passes(tw_builder *builder, const tw_request *request, tw_variant_check *check) {
    for (uint32_t i = 0; i < request->selection->variants.count; i++)
        if (check(builder, request, &request->instances[i]))
            return false;
    return true;
}

// The steps of compiling. Each gives false for a request that goes no further.
typedef bool step(tw_builder *builder, const tw_family *family, tw_request *request);

static bool queue_units(tw_builder *builder, const tw_family *family, tw_request *request) {
    (void)family;
    return tw_prepare_request(builder, request);
}

static bool queue_bakes(tw_builder *builder, const tw_family *family, tw_request *request) {
    (void)family;
    if (!passes(builder, request, tw_check_compiles))
        return false;
    tw_queue_bakes(builder, request);
    return true;
}

static bool fits_pass(tw_builder *builder, const tw_family *family, tw_request *request) {
    if (!passes(builder, request, tw_check_compiles))
        return false;
    tw_assign_slots(&builder->arena, (tw_requests){&request, 1});
    tw_request sized = *request; // families that share it may differ in their buffers' sizes
    sized.interface = family->interface;
    return passes(builder, request, tw_check_against_pass) &&
           passes(builder, &sized, tw_check_buffer_sizes);
}

static void run_step(tw_builder *builder, tw_families families, step *run) {
    for (uint32_t f = 0; f < families.count; f++)
        for (uint32_t i = 0; i < families.items[f].others.count; i++) {
            tw_other_request *other = &families.items[f].others.items[i];
            if (other->request && !run(builder, &families.items[f], other->request))
                other->request = NULL;
        }
    tw_run_front_end(builder);
}

static tw_hash hash_code(const tw_request *request) {
    tw_hash key = {0};
    for (uint32_t i = 0; i < request->selection->variants.count; i++)
        for (tw_stage stage = 0; stage < TW_STAGE_COUNT; stage++) {
            const tw_unit *unit = request->instances[i].units[stage];
            tw_mix_hash(&key, unit ? unit->parsed->code : (tw_hash){0});
            tw_mix_hash(&key, unit ? unit->parsed->declared : (tw_hash){0});
        }
    return key;
}

// Formats that give the same code share the first request that has it.
static void share_requests(tw_builder *builder, tw_family *family, tw_requests *distinct) {
    tw_arena scratch = {0};
    tw_table by_code = {0};
    tw_table_add(&scratch, &by_code, hash_code(family->planned), family->planned);
    for (uint32_t i = 0; i < family->others.count; i++) {
        tw_request **request = &family->others.items[i].request;
        if (!*request)
            continue;
        tw_hash code = hash_code(*request);
        if (tw_table_add(&scratch, &by_code, code, *request))
            *TW_PUSH(&builder->arena, distinct) = *request;
        *request = tw_table_find(&by_code, code);
    }
    tw_arena_free(&scratch);
}

tw_requests tw_compile_alternatives(tw_builder *builder, tw_families families) {
    for (uint32_t i = 0; i < families.count; i++)
        list_alternatives(builder, &families.items[i]);
    run_step(builder, families, queue_units);
    run_step(builder, families, queue_bakes);
    run_step(builder, families, fits_pass);
    tw_requests distinct = {0};
    for (uint32_t i = 0; i < families.count; i++)
        if (families.items[i].others.count)
            share_requests(builder, &families.items[i], &distinct);
    return distinct;
}

// Alternatives come last, so no number that a caller holds changes.
bool tw_check_sets(tw_builder *builder, tw_variant_check *check) {
    tw_requests *sets = &builder->sets, required = {sets->items};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sets->count; i++) {
        tw_request *request = sets->items[i];
        required.count += !request->is_alternative;
        request->set = !request->is_alternative || passes(builder, request, check) ? kept : TW_NONE;
        if (request->set != TW_NONE)
            sets->items[kept++] = request;
    }
    sets->count = kept;
    return tw_check_requests(builder, required, check);
}

void tw_collect_alternatives(tw_builder *builder, tw_build *build) {
    for (uint32_t f = 0; f < builder->families.count; f++) {
        const tw_family *family = &builder->families.items[f];
        tw_pass_program *program = TW_PUSH(&builder->arena, &build->pass_programs);
        *program = (tw_pass_program){family->planned->set};
        // Where nothing fits, the planned set runs, so the list need not end in it.
        uint32_t count = family->others.count;
        while (count && family->others.items[count - 1].request == family->planned)
            count--;
        for (const tw_other_request *other = family->others.items; count--; other++) {
            tw_alternative *added = TW_PUSH(&builder->arena, &program->alternatives);
            added->set = other->request ? other->request->set : TW_NONE;
            memcpy(added->formats, other->formats, sizeof added->formats);
        }
    }
}
