#include "variants/builder/parts.h"

#include "variants/spirv/assemble.h"

// Parts are held in memory up to this many words of SPIR-V, which take ten times their size there.
// Those that most variants share come first, and the rest are left to the cache.
#define MOST_HELD_WORDS (2u << 20)

typedef struct held_part {
    tw_lock lock;             // its maker's, until it is made
    const tw_code_part *part; // NULL if it failed
} held_part;

static tw_hash key_of(const tw_workers *workers, const tw_stage_input *input, const char *kind,
                      tw_hash text) {
    tw_hash key = workers->toolchain;
    const uint64_t fields[] = {text.low,        text.high,
                               input->stage,    input->needs_vulkan_1_2,
                               (uint64_t)*kind, (uint64_t)*input->front_end->name};
    tw_mix_bytes(&key, fields, sizeof fields);
    return key;
}

// Only the whole stage's compile can say where a warning is, so that is run for each new one.
static tw_words take_output(tw_workers *workers, tw_arena *arena, const tw_compilation *compilation,
                            tw_part_output output) {
    const tw_stage_input *input = compilation->input;
    bool is_new = false;
    tw_acquire(&workers->lock);
    TW_EACH (tw_hash, warning, output.warnings) {
        tw_mix_hash(warning, input->tree->exact);
        is_new |= tw_table_add(workers->context->arena, &workers->parts, *warning, workers);
    }
    tw_release(&workers->lock);
    if (!is_new || !output.words.count)
        return output.words;
    const tw_front_end_output whole = input->front_end->compile(arena, compilation, NULL);
    if (whole.words.count && whole.messages.log)
        input->front_end->report_warnings(workers->context->diagnostics, input, whole.messages.log);
    return output.words;
}

static bool is_checked(tw_workers *workers, tw_arena *arena, tw_hash key) {
    tw_acquire(&workers->lock);
    const bool known = tw_table_find(&workers->parts, key);
    tw_release(&workers->lock);
    if (known || !tw_cache_read(&workers->cache, arena, key, &(size_t){0}))
        return known;
    tw_acquire(&workers->lock);
    tw_table_add(workers->context->arena, &workers->parts, key, workers);
    tw_release(&workers->lock);
    return true;
}

static bool check_uncalled(tw_workers *workers, tw_arena *arena, const tw_compilation *compilation,
                           const tw_outline *outline) {
    const tw_stage_input *input = compilation->input;
    bool *wanted = TW_NEW(arena, bool, outline->uncalled.count), any = false;
    for (uint32_t i = 0; i < outline->uncalled.count; i++)
        any |= wanted[i] = !is_checked(
            workers, arena, key_of(workers, input, "uncalled", outline->uncalled.items[i]));
    const tw_part_compiler *compiler = input->front_end->in_parts;
    if (any && !take_output(workers, arena, compilation,
                            compiler->check_uncalled(arena, compilation, outline, wanted))
                    .count)
        return false;
    for (uint32_t i = 0; i < outline->uncalled.count; i++) {
        if (!wanted[i])
            continue;
        const tw_hash key = key_of(workers, input, "uncalled", outline->uncalled.items[i]);
        tw_cache_write(&workers->cache, key, "", 0);
        tw_acquire(&workers->lock);
        tw_table_add(workers->context->arena, &workers->parts, key, workers);
        tw_release(&workers->lock);
    }
    return true;
}

const tw_outline *tw_outline_stage(tw_workers *workers, tw_arena *arena,
                                   const tw_compilation *compilation) {
    // In other stages, glslang's code for one function depends on what the others use.
    bool in_parts = compilation->input->in_parts &&
                    tw_stages[compilation->input->stage].shader_bit & TW_BASIC_STAGES;
    TW_EACH (const tw_bake, bake, compilation->bakes)
        in_parts &= !bake->places;
    const tw_outline *outline =
        in_parts ? compilation->input->front_end->in_parts->outline(arena, compilation) : NULL;
    return outline && check_uncalled(workers, arena, compilation, outline) ? outline : NULL;
}

tw_hash tw_outline_key(const tw_outline *outline) {
    return tw_hash_bytes(outline->parts.items, outline->parts.count * sizeof(tw_hash));
}

// From the cache or the front end. `words` gets how large it is.
static const tw_code_part *make_part(tw_workers *workers, tw_arena *arena,
                                     const tw_compilation *compilation, const tw_outline *outline,
                                     uint32_t index, tw_hash key, uint32_t *size) {
    tw_arena scratch = {0};
    size_t bytes = 0;
    tw_words words = {tw_cache_read(&workers->cache, &scratch, key, &bytes),
                      (uint32_t)(bytes / sizeof(uint32_t))};
    if (!words.items) {
        const tw_part_compiler *compiler = compilation->input->front_end->in_parts;
        words = take_output(workers, &scratch, compilation,
                            compiler->compile(&scratch, compilation, outline, index));
        tw_cache_write(&workers->cache, key, words.count ? (const void *)words.items : "",
                       words.count * sizeof(uint32_t));
        tw_count_work(workers, &workers->statistics.parts);
    }
    words.items = tw_copy(arena, words.items, words.count * sizeof(uint32_t));
    tw_arena_free(&scratch);
    *size = words.count;
    return tw_read_code_part(arena, words);
}

// With `waits` false, gives false in place of waiting for another thread to make it.
static bool find_part(tw_workers *workers, tw_arena *arena, const tw_compilation *compilation,
                      const tw_outline *outline, uint32_t index, bool waits,
                      const tw_code_part **part) {
    const tw_hash key = key_of(workers, compilation->input, "part", outline->parts.items[index]);
    tw_acquire(&workers->lock);
    held_part *held = tw_table_find(&workers->parts, key), *made = NULL;
    if (!held && workers->held_words < MOST_HELD_WORDS) {
        made = TW_NEW(workers->context->arena, held_part, 1);
        made->lock = (tw_lock)TW_LOCK_INIT;
        (void)tw_try_acquire(&made->lock); // nobody else has it yet
        tw_table_add(workers->context->arena, &workers->parts, key, made);
    }
    tw_release(&workers->lock);
    if (held) {
        if (waits)
            tw_acquire(&held->lock);
        else if (!tw_try_acquire(&held->lock))
            return false;
        *part = held->part;
        tw_release(&held->lock);
        return true;
    }
    tw_arena own = {0};
    uint32_t size = 0;
    *part = make_part(workers, made ? &own : arena, compilation, outline, index, key, &size);
    if (!made)
        return true;
    made->part = *part;
    tw_release(&made->lock);
    tw_acquire(&workers->lock);
    workers->held_words += size;
    tw_arena_adopt(&workers->parts_arena, &own);
    tw_release(&workers->lock);
    return true;
}

tw_words tw_compile_in_parts(tw_workers *workers, tw_arena *arena,
                             const tw_compilation *compilation, const tw_outline *outline) {
    const uint32_t count = outline->parts.count;
    const tw_code_part **parts = TW_NEW(arena, const tw_code_part *, count);
    for (int waits = 0; waits < 2; waits++)
        for (uint32_t i = 0; i < count; i++)
            if (!parts[i] && find_part(workers, arena, compilation, outline, i, waits, &parts[i]) &&
                !parts[i])
                return (tw_words){0};
    return tw_assemble(arena, parts, count);
}
