#include "variants/builder/workers.h"

#include "support/text.h"
#include "variants/builder/messages.h"
#include "variants/source/source.h"
#include "variants/spirv/module.h"
#include "variants/spirv/tools.h"
#include "variants/variants.h"

#include <errno.h>
#include <string.h>

// A digest of the source in variants/ and of the shader tools' libraries, made by the build.
extern const char tw_variants_digest[];

const char *tw_shader_tool_versions(tw_arena *arena) {
    unsigned major = 0, minor = 0, patch = 0;
    spvc_get_version(&major, &minor, &patch);
    return tw_format(arena, "%s, SPIRV-Tools %s, SPIRV-Cross %u.%u.%u",
                     tw_front_end_versions(arena), spvSoftwareVersionString(), major, minor, patch);
}

static tw_hash toolchain_key(const tw_build_context *context) {
    tw_hash key = tw_hash_string(tw_variants_digest);
    tw_mix_string(&key, tw_shader_tool_versions(context->arena));
    tw_mix_string(&key, spvSoftwareVersionDetailsString());
    tw_mix_number(&key, context->options->platform->vulkan_version);
    tw_mix_number(&key, context->options->debug);
    return key;
}

static void report_no_cache(const tw_build_context *context) {
    const char *folder = context->options->cache_folder;
    if (context->options->shard.count)
        tw_report(context->diagnostics, (tw_location){0}, TW_MESSAGE_SHARD_CACHE, folder,
                  strerror(errno));
    else
        tw_report(context->diagnostics, (tw_location){0}, TW_MESSAGE_NO_CACHE, folder,
                  strerror(errno));
}

void tw_open_workers(tw_workers *workers, const tw_build_context *context) {
    const tw_build_options *options = context->options;
    *workers = (tw_workers){context, .toolchain = toolchain_key(context)};
    workers->lock = (tw_lock)TW_LOCK_INIT;
    uint64_t limit = options->cache_bytes ? options->cache_bytes : TW_DEFAULT_CACHE_BYTES;
    if (options->cache_folder &&
        !tw_cache_open(&workers->cache, context->arena, options->cache_folder, limit))
        report_no_cache(context);
    for (uint32_t i = 0; i < options->read_only_caches.count; i++)
        if (!tw_cache_read_also(&workers->cache, context->arena,
                                options->read_only_caches.items[i]))
            tw_report(context->diagnostics, (tw_location){0}, TW_MESSAGE_UNREAD_CACHE,
                      options->read_only_caches.items[i], strerror(errno));
}

void tw_close_workers(tw_workers *workers) {
    tw_cache_close(&workers->cache);
    tw_close_spill(&workers->spill);
    tw_arena_free(&workers->parts_arena);
}

void tw_advance_progress(tw_workers *workers) {
    const tw_build_options *options = workers->context->options;
    tw_acquire(&workers->lock);
    workers->done++;
    if (options->progress)
        options->progress(options->progress_context, workers->done, workers->total);
    tw_release(&workers->lock);
}

void tw_count_work(tw_workers *workers, uint32_t *counter) {
    tw_acquire(&workers->lock);
    ++*counter;
    tw_release(&workers->lock);
}
