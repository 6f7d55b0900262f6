// tilewright bake: bakes the probes of a scene file.
#include "support/files.h"
#include "support/threads.h"
#include "tools/common/command.h"
#include "tools/scene_file/probes.h"

#include <inttypes.h>

static bool bake_scene(tw_invocation *call, tw_scene_file *scene_file, uint32_t threads) {
    const char *path = tw_bake_path(scene_file, tw_argument(call, "--output"));
    if (!path)
        return false;
    bool quiet = tw_argument(call, "--quiet");
    tw_bake bake = tw_bake_scene_file(scene_file, threads, quiet ? NULL : stderr);
    if (!tw_write_file(call->diagnostics, path, bake.bytes, bake.size))
        return false;
    if (!quiet)
        fprintf(stderr, "Wrote %s: %u probes, %u of them buried, %.1f MiB, key 0x%016" PRIx64 "\n",
                path, bake.probes, bake.buried, (double)bake.size / (1 << 20),
                ((const tw_bake_header *)bake.bytes)->key);
    return true;
}

static tw_exit bake(tw_invocation *call) {
    uint32_t threads = tw_core_count();
    if (!tw_number_argument(call, "--jobs", 1, TW_MAX_THREADS, &threads))
        return TW_EXIT_USAGE;
    tw_scene_file *scene_file = tw_scene_file_open(call->diagnostics, call->operand,
                                                   &(tw_scene_desc){sizeof(tw_scene_desc)});
    bool baked = scene_file && bake_scene(call, scene_file, threads);
    tw_scene_file_close(scene_file);
    return baked ? TW_EXIT_OK : TW_EXIT_FAILED;
}

const tw_subcommand tw_bake_subcommand = {
    "bake",
    "Bakes a scene file's light probes, for global illumination.",
    "SCENE",
    (const tw_flag[]){
        {"--output", "-o", "FILE", "where to write (default: the `file` of the scene's `probes`)"},
        {"--jobs", "-j", "N", "threads to use (default: one for each core)"},
        {"--quiet", "-q", NULL, "prints no progress and no summary"},
        {0}},
    "tilewright bake scene.yaml -o scene.probes\n",
    bake,
};
