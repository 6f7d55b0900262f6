#include "variants/builder/alternatives.h"

#include "variants/builder/bakes.h"
#include "variants/builder/checks.h"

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

static cases find_cases(tw_arena *arena, const tw_program_request *program, uint32_t index) {
    const tw_color_output *output = &program->interface->outputs.items[index];
    cases all = {.has_rest = output->possible.any};
    add_case(arena, program->planned, index, output->format, &all);
    for (const tw_format_info *format = tw_formats; format < tw_formats + tw_format_count; format++)
        if (format != output->format && format->channels &&
            takes_same_type(format, output->format) && tw_has_format(&output->possible, format))
            add_case(arena, program->planned, index, format, &all);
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
static tw_alternative_request request_combination(tw_request_table *table,
                                                  const tw_program_request *program,
                                                  const cases *of_output, uint32_t number) {
    tw_arena *arena = table->context->arena;
    tw_alternative_request other = {0};
    tw_pass_interface *interface = tw_copy(arena, program->interface, sizeof *interface);
    tw_color_output *outputs = interface->outputs.items =
        tw_copy(arena, interface->outputs.items, interface->outputs.count * sizeof *outputs);
    tw_hash key = tw_hash_bytes(&program->planned, sizeof(tw_request *));
    for (uint32_t i = interface->outputs.count; i--;) {
        uint32_t count = count_cases(&of_output[i]), chosen = number % count;
        number /= count;
        outputs[i].format = chosen < of_output[i].named.count
                                ? of_output[i].named.items[chosen]
                                : without_macro(arena, outputs[i].format);
        other.formats[i] = count > 1 ? outputs[i].format->format : VK_FORMAT_UNDEFINED;
        tw_mix_number(&key, outputs[i].format->format);
    }
    other.request = tw_find_request(table, key, program->planned->selection, interface);
    other.request->is_alternative = true;
    return other;
}

static void list_alternatives(tw_request_table *table, tw_program_request *program) {
    tw_arena scratch = {0};
    cases of_output[TW_MAX_COLOR_ATTACHMENTS] = {0};
    for (uint32_t i = 0; i < program->interface->outputs.count; i++)
        of_output[i] = find_cases(&scratch, program, i);
    uint32_t count = limit_cases(program->interface, of_output);
    for (uint32_t number = 0; count > 1 && number < count; number++)
        *TW_PUSH(table->context->arena, &program->others) =
            request_combination(table, program, of_output, number);
    tw_arena_free(&scratch);
}

typedef struct compiler {
    tw_request_table *table;
    tw_checker *checker;
} compiler;

// The steps of compiling. Each gives false for a request that goes no further.
typedef bool step(const compiler *with, const tw_program_request *program, tw_request *request);

static bool queue_units(const compiler *with, const tw_program_request *program,
                        tw_request *request) {
    (void)program;
    return tw_prepare_request(with->table, request);
}

static bool queue_bakes(const compiler *with, const tw_program_request *program,
                        tw_request *request) {
    (void)program;
    if (!tw_request_passes(with->checker, request, tw_find_compile_error))
        return false;
    tw_queue_bakes(with->table->units, request);
    return true;
}

static bool fits_pass(const compiler *with, const tw_program_request *program,
                      tw_request *request) {
    if (!tw_request_passes(with->checker, request, tw_find_compile_error))
        return false;
    tw_assign_request_slots(with->table->context->arena, (tw_requests){&request, 1});
    tw_request sized = *request; // programs that share it may differ in their buffers' sizes
    sized.interface = program->interface;
    return tw_request_passes(with->checker, request, tw_find_pass_fault) &&
           tw_request_passes(with->checker, &sized, tw_find_small_buffer);
}

static void run_step(const compiler *with, tw_program_requests programs, step *run) {
    for (uint32_t p = 0; p < programs.count; p++)
        for (uint32_t i = 0; i < programs.items[p].others.count; i++) {
            tw_alternative_request *other = &programs.items[p].others.items[i];
            if (other->request && !run(with, &programs.items[p], other->request))
                other->request = NULL;
        }
    tw_compile_units(with->table->units);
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
static void share_requests(tw_arena *arena, tw_program_request *program, tw_requests *distinct) {
    tw_arena scratch = {0};
    tw_table by_code = {0};
    tw_table_add(&scratch, &by_code, hash_code(program->planned), program->planned);
    for (uint32_t i = 0; i < program->others.count; i++) {
        tw_request **request = &program->others.items[i].request;
        if (!*request)
            continue;
        tw_hash code = hash_code(*request);
        if (tw_table_add(&scratch, &by_code, code, *request))
            *TW_PUSH(arena, distinct) = *request;
        *request = tw_table_find(&by_code, code);
    }
    tw_arena_free(&scratch);
}

tw_requests tw_compile_alternatives(tw_request_table *table, tw_checker *checker,
                                    tw_program_requests programs) {
    const compiler with = {table, checker};
    for (uint32_t i = 0; i < programs.count; i++)
        list_alternatives(table, &programs.items[i]);
    run_step(&with, programs, queue_units);
    run_step(&with, programs, queue_bakes);
    run_step(&with, programs, fits_pass);
    tw_requests distinct = {0};
    for (uint32_t i = 0; i < programs.count; i++)
        if (programs.items[i].others.count)
            share_requests(table->context->arena, &programs.items[i], &distinct);
    return distinct;
}

void tw_collect_alternatives(tw_arena *arena, tw_program_requests programs, tw_build *build) {
    for (uint32_t p = 0; p < programs.count; p++) {
        const tw_program_request *program = &programs.items[p];
        tw_pass_program *built = TW_PUSH(arena, &build->pass_programs);
        *built = (tw_pass_program){program->planned->set};
        // Where nothing fits, the planned set runs, so the list need not end in it.
        uint32_t count = program->others.count;
        while (count && program->others.items[count - 1].request == program->planned)
            count--;
        for (const tw_alternative_request *other = program->others.items; count--; other++) {
            tw_alternative *added = TW_PUSH(arena, &built->alternatives);
            added->set = other->request ? other->request->set : TW_NONE;
            memcpy(added->formats, other->formats, sizeof added->formats);
        }
    }
}
