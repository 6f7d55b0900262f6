// tilewright compile: a description to a pack, with its header and depfile.
#include "graph/read/read.h"
#include "pack/messages.h"
#include "support/files.h"
#include "support/journal.h"
#include "support/threads.h"
#include "tools/common/pack_file.h"
#include "tools/compile/depfile.h"
#include "tools/compile/driver.h"
#include "tools/compile/header.h"
#include "tools/compile/register_budget.h"
#include "tools/compile/usage.h"
#include "tools/compilers/compilers.h"
#include "tools/registers/target.h"

#include <stdlib.h>
#include <string.h>

#define PROGRESS_WIDTH 40
#define MAX_CACHE_MEBIBYTES (1u << 20)
#define MAX_SHARDS 65536
#define MAX_ATTEMPTS 20
#define POLL_MILLISECONDS 50

// One build. There is another whenever an input changes under it, or under --watch.
typedef struct compilation {
    const tw_invocation *call;
    tw_arena *arena;
    tw_diagnostics *diagnostics;
    tw_driver_options options;
    const char *changed;    // an input that changed during the build, or NULL
    uint32_t shown_percent; // TW_NONE until the progress bar is drawn
    int shown_width;
} compilation;

// A device or a pipe keeps its time.
static void set_pack_time(const compilation *run, bool is_now) {
    const char *path = tw_argument(run->call, "--output");
    if (!run->options.shaders.shard.count && tw_status_of(path).kind == TW_REGULAR_FILE)
        tw_set_file_time(path, is_now);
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

static const char *summarise(const compilation *run, const tw_compiled_pack *pack) {
    const tw_description *description = pack->program->description;
    const tw_build *build = pack->build;
    const tw_shard shard = run->options.shaders.shard;
    if (shard.count)
        return tw_format(run->arena, "shard %u of %u for %s: %u compiled, %u cached\n",
                         shard.number, shard.count, description->platform->name,
                         build->statistics.compiled, build->statistics.cached);
    tw_text text = {run->arena};
    tw_append(&text, "%s: %s for %s", tw_argument(run->call, "--output"),
              tw_format_bytes(run->arena, pack->size), description->platform->name);
    if (description->in_pieces)
        tw_append(&text, ", %u pieces of plans, %u settings proved, modelled traffic %s a frame",
                  pack->program->plan_count, pack->joined.proved_settings,
                  tw_format_bytes(run->arena, pack->joined.default_traffic));
    else if (pack->program->plans[0].steps.count)
        tw_append(&text, ", %u plan%s, modelled traffic %s a frame", description->frames.count,
                  plural(description->frames.count),
                  tw_format_bytes(run->arena, pack->program->plans[0].traffic_bytes));
    tw_append(&text, "\n");
    if (!build->shaders.count)
        return text.data;
    const tw_build_statistics *counts = &build->statistics;
    uint32_t variants = 0;
    for (uint32_t i = 0; i < build->shaders.count; i++)
        variants += (uint32_t)build->shaders.items[i].counts.variants;
    tw_append(&text,
              "%u shader%s, %u variant%s, %u module%s; of %u stage%s, %u compiled, %u cached, %u "
              "shared\n",
              build->shaders.count, plural(build->shaders.count), variants, plural(variants),
              build->modules.count, plural(build->modules.count), counts->stages,
              plural(counts->stages), counts->compiled, counts->cached, counts->shared);
    return text.data;
}

// The header's own name, up to its first dot, unless --prefix gives another.
static const char *header_prefix(const compilation *run, const char *header_path) {
    const char *given = tw_argument(run->call, "--prefix"), *slash = strrchr(header_path, '/');
    const char *name = slash ? slash + 1 : header_path;
    return given ? given : tw_copy(run->arena, name, strcspn(name, "."));
}

// Files that come out the same are left alone, so that a game that includes the header isn't
// compiled again. The pack's time is what tells a build tool that all is up to date.
static bool write_outputs(const compilation *run, const tw_compiled_pack *pack) {
    const char *path = tw_argument(run->call, "--output");
    const char *header = tw_argument(run->call, "--header"),
               *depfile = tw_argument(run->call, "--depfile");
    tw_output outputs[3];
    size_t count = 0;
    const tw_packed *opened =
        header ? tw_open_pack_bytes(run->arena, run->diagnostics, path, pack->bytes, pack->size)
               : NULL;
    if (opened) {
        tw_text text = tw_make_header(run->arena, run->diagnostics, header_prefix(run, header),
                                      opened, pack->build);
        outputs[count++] = (tw_output){header, text.data, text.size, true};
    }
    if (depfile) {
        tw_text text = tw_make_depfile(run->arena, run->diagnostics, path);
        outputs[count++] = (tw_output){depfile, text.data, text.size, true};
    }
    // Last, so that a build that is killed between two renames is not taken for finished.
    outputs[count++] = (tw_output){path, pack->bytes, pack->size, true};
    if (run->diagnostics->errors || !tw_write_files(run->diagnostics, outputs, count))
        return false;
    // It is then no older than its folder, which the depfile may list and the renames have changed.
    set_pack_time(run, true);
    return true;
}

// The depfile's rule is for the file that a build tool makes to mark the shard as done.
static bool write_shard_outputs(const compilation *run) {
    const char *depfile = tw_argument(run->call, "--depfile");
    if (!depfile)
        return true;
    tw_text text =
        tw_make_depfile(run->arena, run->diagnostics, tw_argument(run->call, "--output"));
    return !run->diagnostics->errors &&
           tw_write_file(run->diagnostics, depfile, text.data, text.size);
}

static const tw_description *read_inputs(compilation *run) {
    tw_strings usage_paths = tw_arguments(run->call, "--usage");
    const tw_platform *platform =
        tw_platform_load(run->arena, run->diagnostics, tw_argument(run->call, "--platform"));
    if (!platform)
        return NULL;
    const tw_description *description =
        tw_description_load(run->arena, run->diagnostics, run->call->operand, platform);
    const tw_usage *usage =
        usage_paths.count ? tw_usage_load(run->arena, run->diagnostics, usage_paths) : NULL;
    if (usage && description)
        run->options.shaders.usage =
            tw_match_usage(run->arena, run->diagnostics, description, usage);
    return run->diagnostics->errors ? NULL : description;
}

static bool check_registers(const compilation *run, const tw_compiled_pack *pack) {
    if (tw_argument(run->call, "--no-registers"))
        return true;
    const char *target = NULL;
    if (tw_argument(run->call, "--registers"))
        target = tw_register_target(run->arena, tw_choice_argument(run->call, "--registers"));
    return tw_check_register_budgets(run->arena, run->diagnostics, pack, target,
                                     &run->options.shaders);
}

// A file that is saved after the last look at the inputs must be newer than the pack.
static void confirm_written(compilation *run) {
    tw_sleep(TW_FILE_CLOCK_MILLISECONDS);
    run->changed = tw_journal_changed();
    // Should this process end before the next build, a build tool still sees a stale pack.
    if (run->changed)
        set_pack_time(run, false);
}

static bool compile(compilation *run) {
    tw_journal_start();
    const tw_description *description = read_inputs(run);
    if (!description)
        return false;
    bool quiet = tw_argument(run->call, "--quiet");
    run->shown_percent = TW_NONE;
    if (!quiet && tw_is_terminal(stderr)) {
        run->options.shaders.progress = show_progress;
        run->options.shaders.progress_context = run;
    }
    tw_compiled_pack pack;
    bool done = tw_compile_pack(run->arena, run->diagnostics, description, &run->options, &pack);
    if (run->shown_percent != TW_NONE)
        fprintf(stderr, "\r%*s\r", run->shown_width, "");
    const bool is_shard = run->options.shaders.shard.count;
    done = done && (is_shard || check_registers(run, &pack));
    run->changed = tw_journal_changed();
    done =
        done && !run->changed && (is_shard ? write_shard_outputs(run) : write_outputs(run, &pack));
    const char *summary = done ? summarise(run, &pack) : NULL;
    tw_compiled_pack_free(&pack);
    if (done)
        confirm_written(run);
    done &= !run->changed;
    if (done && !quiet)
        fputs(summary, stdout);
    return done;
}

// Builds until no input has changed meanwhile, and prints the messages of the last build.
static bool compile_latest(const tw_invocation *call, const tw_driver_options *options) {
    bool done = false, again = true;
    for (int attempt = 1; again; attempt++) {
        tw_arena arena = {0};
        tw_diagnostics diagnostics = TW_DIAGNOSTICS_INIT;
        compilation run = {call, &arena, &diagnostics, *options};
        done = compile(&run);
        again = run.changed && attempt < MAX_ATTEMPTS;
        if (run.changed && !again)
            tw_report_hint(&diagnostics, (tw_location){0},
                           "compile once whatever writes it is done", TW_MESSAGE_INPUT_CHANGING,
                           run.changed, MAX_ATTEMPTS);
        if (again)
            tw_sleep(POLL_MILLISECONDS);
        else
            tw_diagnostics_print(&diagnostics, stderr);
        tw_diagnostics_free(&diagnostics);
        tw_arena_free(&arena);
    }
    return done;
}

// It polls, which works on every file system, and with editors that save by renaming.
static _Noreturn void compile_forever(const tw_invocation *call, const tw_driver_options *options) {
    for (;;) {
        bool done = compile_latest(call, options);
        printf("%sWatching for changes; Ctrl-C stops.\n", done ? "" : "The pack is unchanged. ");
        fflush(stdout);
        do
            tw_sleep(POLL_MILLISECONDS);
        while (!tw_journal_changed());
    }
}

static bool choose_caches(tw_invocation *call, tw_build_options *options) {
    const tw_strings caches = tw_arguments(call, "--cache");
    if (caches.count && tw_argument(call, "--no-cache"))
        tw_usage_error(call, "--cache and --no-cache exclude each other");
    else if (!tw_argument(call, "--no-cache"))
        options->cache_folder =
            caches.count ? caches.items[0] : tw_default_cache_folder(call->arena);
    if (caches.count)
        options->read_only_caches = (tw_strings){caches.items + 1, caches.count - 1};
    return !call->diagnostics->errors;
}

static bool choose_shard(tw_invocation *call, tw_build_options *options) {
    const bool is_shard = tw_argument(call, "--shard");
    if (!tw_share_argument(call, "--shard", MAX_SHARDS, &options->shard.number,
                           &options->shard.count))
        return false;
    if (is_shard && !options->cache_folder)
        tw_usage_error(call, "--shard needs a cache to build into");
    else if (!tw_argument(call, "--output") && (!is_shard || tw_argument(call, "--depfile")))
        tw_usage_error(call, "-o PACK is missing");
    return !call->diagnostics->errors;
}

static tw_exit run_compile(tw_invocation *call) {
    tw_driver_options options = {.schedule = TW_CHOSEN(call, "--schedule", TW_SCHEDULE_CHOICES),
                                 .no_rewrites = tw_argument(call, "--no-rewrites") != NULL};
    uint32_t cache_mebibytes = 0;
    if (!tw_extent_argument(call, "--extent", options.extent) ||
        !tw_number_argument(call, "--jobs", 1, TW_MAX_THREADS, &options.shaders.threads) ||
        !tw_number_argument(call, "--cache-size", 1, MAX_CACHE_MEBIBYTES, &cache_mebibytes))
        return TW_EXIT_USAGE;
    if (!choose_caches(call, &options.shaders) || !choose_shard(call, &options.shaders) ||
        !tw_choose_compilers(call, &options.shaders))
        return TW_EXIT_USAGE;
    options.shaders.cache_bytes = (uint64_t)cache_mebibytes << 20;
    options.shaders.debug = tw_argument(call, "--debug");

    if (tw_argument(call, "--watch"))
        compile_forever(call, &options);
    return compile_latest(call, &options) ? TW_EXIT_OK : TW_EXIT_FAILED;
}

static const tw_flag flags[] = {
    TW_PLATFORM_FLAG,
    {"--output", "-o", "PACK", "the pack to write; only a shard needs none"},
    TW_INCLUDE_FLAG,
    TW_COMPILER_FLAG,
    {"--jobs", "-j", "N", "threads to use (default: one for each core)"},
    {"--depfile", NULL, "FILE", "also write the inputs as a rule for Make or Ninja"},
    {"--header", NULL, "FILE", "also write a C header of ids and uniform structs"},
    {"--prefix", NULL, "NAME", "what the header's names start with (default: its file name)"},
    {"--cache", NULL, "DIR", "the cache (default: " TW_USUAL_CACHE "); more are only read"},
    {"--cache-size", NULL, "MIB", "its limit, in MiB (default: 1024)"},
    {"--no-cache", NULL, NULL, "neither read nor write a cache"},
    {"--shard", NULL, "K/N", "build only share K of N into the cache, and write no pack"},
    {"--usage", NULL, "FILE", "keep only the variants that it lists; may be repeated"},
    {"--registers", NULL, TW_REGISTER_TARGETS,
     "the GPU for budgets that name none (default: the profile's)"},
    {"--no-registers", NULL, NULL, "leave budgets on GPUs unchecked, as where there is no driver"},
    TW_SCHEDULE_FLAG,
    TW_NO_REWRITES_FLAG,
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
