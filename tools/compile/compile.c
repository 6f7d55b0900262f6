// tilewright compile: a description to a pack, with its header and depfile.
#include "pack/messages.h"
#include "pack/writer.h"
#include "support/files.h"
#include "support/threads.h"
#include "tools/command.h"
#include "tools/compile/outputs.h"
#include "tools/compile/watch.h"
#include "tools/pack_file.h"
#include "tools/registers/budget.h"
#include "tools/registers/target.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define PROGRESS_WIDTH 40
#define MAX_CACHE_MEBIBYTES (1u << 20)

// One build. With --watch there are many, each with its own memory and messages.
typedef struct compilation {
    const tw_invocation *call;
    tw_arena *arena;
    tw_diagnostics *diagnostics;
    tw_writer_options options;
    tw_strings inputs; // every file read so far, each once
    tw_names known_inputs;
    uint32_t shown_percent; // TW_NONE until the progress bar is drawn
    int shown_width;
} compilation;

static void add_input(compilation *run, const char *path) {
    if (tw_names_find(&run->known_inputs, path) != TW_NONE)
        return;
    path = tw_copy(run->arena, path, strlen(path));
    tw_names_set(run->arena, &run->known_inputs, path, 0);
    *TW_PUSH(run->arena, &run->inputs) = path;
}

static void add_inputs(compilation *run, tw_strings paths) {
    for (uint32_t i = 0; i < paths.count; i++)
        add_input(run, paths.items[i]);
}

static void show_progress(void *context, uint32_t done, uint32_t total) {
    compilation *run = context;
    uint32_t percent = total ? (uint32_t)((uint64_t)done * 100 / total) : 0;
    if (percent == run->shown_percent)
        return;
    run->shown_percent = percent;
    char bar[PROGRESS_WIDTH + 1] = {0};
    for (uint32_t i = 0; i < PROGRESS_WIDTH; i++)
        bar[i] = i * 100 < percent * PROGRESS_WIDTH ? '#' : '-';
    // The line never gets shorter, so it needs no escape codes.
    run->shown_width = fprintf(stderr, "\r[%s] %u of %u", bar, done, total) - 1;
}

static const char *plural(uint32_t count) {
    return count == 1 ? "" : "s";
}

static void print_summary(const compilation *run, const tw_written_pack *pack) {
    const tw_description *description = pack->program->description;
    const tw_build *build = pack->build;
    printf("%s: %s for %s", tw_argument(run->call, "--output"),
           tw_format_bytes(run->arena, pack->size), description->platform->name);
    if (pack->program->plans[0].steps.count)
        printf(", %u plan%s, modelled traffic %s a frame", description->frames.count,
               plural(description->frames.count),
               tw_format_bytes(run->arena, pack->program->plans[0].traffic_bytes));
    printf("\n");
    if (!build->shaders.count)
        return;
    const tw_build_statistics *counts = &build->statistics;
    uint32_t variants = 0;
    for (uint32_t i = 0; i < build->shaders.count; i++)
        variants += (uint32_t)build->shaders.items[i].funnel.variants;
    printf("%u shader%s, %u variant%s, %u module%s; of %u stage%s, %u compiled, %u cached, %u "
           "shared\n",
           build->shaders.count, plural(build->shaders.count), variants, plural(variants),
           build->modules.count, plural(build->modules.count), counts->stages,
           plural(counts->stages), counts->compiled, counts->cached, counts->shared);
}

static void refuse_clashes(const compilation *run, const tw_output *outputs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < i; k++)
            if (tw_is_same_file(outputs[i].path, outputs[k].path))
                tw_report(run->diagnostics, (tw_location){0}, TW_MESSAGE_OUTPUT_CLASH,
                          outputs[i].path, outputs[k].path, "writes");
        for (uint32_t k = 0; k < run->inputs.count; k++)
            if (tw_is_same_file(outputs[i].path, run->inputs.items[k]))
                tw_report(run->diagnostics, (tw_location){0}, TW_MESSAGE_OUTPUT_CLASH,
                          outputs[i].path, run->inputs.items[k], "reads");
    }
}

// The header's own name, up to its first dot, unless --prefix gives another.
static const char *header_prefix(const compilation *run, const char *header_path) {
    const char *given = tw_argument(run->call, "--prefix"), *slash = strrchr(header_path, '/');
    const char *name = slash ? slash + 1 : header_path;
    return given ? given : tw_copy(run->arena, name, strcspn(name, "."));
}

static bool write_outputs(const compilation *run, const tw_written_pack *pack) {
    const char *path = tw_argument(run->call, "--output");
    const char *header = tw_argument(run->call, "--header"),
               *depfile = tw_argument(run->call, "--depfile");
    tw_output outputs[3];
    size_t count = 0;
    const tw_packed *opened =
        header ? tw_open_pack_bytes(run->arena, run->diagnostics, path, pack->bytes, pack->size)
               : NULL;
    if (opened) {
        tw_text text = tw_make_header(run->arena, header_prefix(run, header), opened, pack->build);
        outputs[count++] = (tw_output){header, text.data, text.size};
    }
    if (depfile) {
        tw_text text = tw_make_depfile(run->arena, run->diagnostics, path, run->inputs);
        outputs[count++] = (tw_output){depfile, text.data, text.size};
    }
    // Last, so that a build that is killed between two renames is not taken for finished.
    outputs[count++] = (tw_output){path, pack->bytes, pack->size};
    refuse_clashes(run, outputs, count);
    return !run->diagnostics->errors && tw_write_files(run->diagnostics, outputs, count);
}

static const tw_description *read_inputs(compilation *run) {
    tw_strings usage_paths = tw_arguments(run->call, "--usage");
    add_input(run, run->call->operand);
    add_inputs(run, usage_paths);
    const tw_platform *platform =
        tw_platform_load(run->arena, run->diagnostics, tw_argument(run->call, "--platform"));
    if (!platform)
        return NULL;
    add_inputs(run, platform->files);
    const tw_description *description =
        tw_description_load(run->arena, run->diagnostics, run->call->operand, platform);
    if (description)
        add_inputs(run, description->files);
    if (usage_paths.count)
        run->options.shaders.usage = tw_usage_load(run->arena, run->diagnostics, usage_paths);
    return run->diagnostics->errors ? NULL : description;
}

static bool check_registers(const compilation *run, const tw_written_pack *pack) {
    if (tw_argument(run->call, "--no-registers"))
        return true;
    const char *target =
        tw_register_target(run->arena, tw_choice_argument(run->call, "--registers"));
    return tw_check_register_budgets(run->arena, run->diagnostics, pack, target,
                                     &run->options.shaders);
}

static bool compile(compilation *run) {
    const tw_description *description = read_inputs(run);
    if (!description)
        return false;
    bool quiet = tw_argument(run->call, "--quiet");
    run->shown_percent = TW_NONE;
    if (!quiet && isatty(STDERR_FILENO)) {
        run->options.shaders.progress = show_progress;
        run->options.shaders.progress_context = run;
    }
    tw_written_pack pack;
    bool done = tw_write_pack(run->arena, run->diagnostics, description, &run->options, &pack);
    if (run->shown_percent != TW_NONE)
        fprintf(stderr, "\r%*s\r", run->shown_width, "");
    add_inputs(run, tw_builder_files(pack.builder));
    done = done && check_registers(run, &pack) && write_outputs(run, &pack);
    if (done && !quiet)
        print_summary(run, &pack);
    tw_written_pack_free(&pack);
    return done;
}

// A build that fails may stop before it has read all its inputs, or want a file that isn't there
// yet.
static void add_suspects(compilation *run) {
    for (uint32_t i = 0; i < run->diagnostics->list.count; i++)
        if (run->diagnostics->list.items[i].path)
            add_input(run, run->diagnostics->list.items[i].path);
    for (uint32_t i = 0, files = run->inputs.count; i < files; i++)
        add_input(run, tw_path_beside(run->arena, run->inputs.items[i], "."));
    add_inputs(run, run->options.shaders.include_folders);
}

static _Noreturn void compile_forever(const tw_invocation *call, const tw_writer_options *options) {
    for (;;) {
        tw_arena arena = {0};
        tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
        compilation run = {call, &arena, &diagnostics, *options};
        struct timespec start = tw_watch_now();
        if (!compile(&run))
            add_suspects(&run);
        tw_diagnostics_print(&diagnostics, stderr);
        printf("%sWatching for changes; Ctrl-C stops.\n",
               diagnostics.errors ? "The pack is unchanged. " : "");
        fflush(stdout);
        tw_watch_wait(&arena, run.inputs, start);
        tw_diagnostics_free(&diagnostics);
        tw_arena_free(&arena);
    }
}

static tw_exit run_compile(tw_invocation *call) {
    tw_writer_options options = {.schedule = (tw_schedule)tw_choice_argument(call, "--schedule")};
    uint32_t cache_mebibytes = 0;
    if (!tw_extent_argument(call, "--extent", options.extent) ||
        !tw_number_argument(call, "--jobs", 1, TW_MAX_THREADS, &options.shaders.threads) ||
        !tw_number_argument(call, "--cache-size", 1, MAX_CACHE_MEBIBYTES, &cache_mebibytes))
        return TW_EXIT_USAGE;
    const char *cache = tw_argument(call, "--cache");
    if (cache && tw_argument(call, "--no-cache"))
        return tw_usage_error(call, "--cache and --no-cache exclude each other");
    if (!tw_argument(call, "--no-cache"))
        options.shaders.cache_folder = cache ? cache : tw_default_cache_folder(call->arena);
    options.shaders.cache_bytes = (uint64_t)cache_mebibytes << 20;
    options.shaders.include_folders = tw_arguments(call, "--include");
    options.shaders.debug = tw_argument(call, "--debug");

    if (tw_argument(call, "--watch"))
        compile_forever(call, &options);
    compilation run = {call, call->arena, call->diagnostics, options};
    return compile(&run) ? TW_EXIT_OK : TW_EXIT_FAILED;
}

static const tw_flag flags[] = {
    TW_PLATFORM_FLAG,
    {"--output", "-o", "PACK", "the pack to write", true},
    TW_INCLUDE_FLAG,
    {"--jobs", "-j", "N", "threads to use (default: one for each core)"},
    {"--depfile", NULL, "FILE", "also write the inputs as a rule for Make or Ninja"},
    {"--header", NULL, "FILE", "also write a C header of ids and uniform structs"},
    {"--prefix", NULL, "NAME", "what the header's names start with (default: its file name)"},
    {"--cache", NULL, "DIR", "the shader cache (default: $XDG_CACHE_HOME/tilewright)"},
    {"--cache-size", NULL, "MIB", "its limit, in MiB (default: 1024)"},
    {"--no-cache", NULL, NULL, "neither read nor write a cache"},
    {"--usage", NULL, "FILE", "keep only the variants that it lists; may be repeated"},
    {"--registers", NULL, TW_REGISTER_TARGETS, "where `vgprs` budgets hold (default: navi21)"},
    {"--no-registers", NULL, NULL, "leave `vgprs` budgets unchecked, as where there is no driver"},
    TW_SCHEDULE_FLAG,
    TW_EXTENT_FLAG,
    {"--debug", "-g", NULL, "keep names and lines in the shaders, for RenderDoc"},
    {"--watch", NULL, NULL, "compile again whenever an input changes"},
    {"--quiet", "-q", NULL, "print no progress and no summary"},
    {0},
};

const tw_subcommand tw_compile_subcommand = {
    .name = "compile",
    .summary = "Compiles a description and its shaders into a pack for one platform.",
    .operand = "FILE",
    .flags = flags,
    .examples =
        "tilewright compile frame.yaml -p mali-g76 -o frame.pack\n"
        "tilewright compile frame.yaml -p desktop -o frame.pack --header frame.h --depfile "
        "frame.d\n"
        "tilewright compile shaders.yaml -p android -o shaders.pack --usage playtest.usage\n",
    .run = run_compile,
};
