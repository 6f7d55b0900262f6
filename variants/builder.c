// The driver: each public call is a short list of steps.
#include "variants/builder.h"

#include "support/threads.h"
#include "variants/alternatives.h"
#include "variants/bake.h"
#include "variants/bindings.h"
#include "variants/budget.h"
#include "variants/checks.h"
#include "variants/facts.h"
#include "variants/front_end.h"
#include "variants/inputs.h"
#include "variants/link.h"
#include "variants/messages.h"
#include "variants/results.h"
#include "variants/select.h"
#include "variants/slots.h"
#include "variants/unroll/unroll.h"

#include "variants/spirv/tools.h"
#include <errno.h>
#include <glslang/build_info.h>
#include <shaderc/shaderc.h>
#include <stdlib.h>
#include <string.h>

// A digest of this folder's source and of the shader tools' libraries, made by the build.
extern const char tw_variants_digest[];

const char *tw_shader_tool_versions(tw_arena *arena) {
    unsigned major = 0, minor = 0, patch = 0;
    spvc_get_version(&major, &minor, &patch);
    return tw_format(arena, "glslang %d.%d.%d, SPIRV-Tools %s, SPIRV-Cross %u.%u.%u",
                     GLSLANG_VERSION_MAJOR, GLSLANG_VERSION_MINOR, GLSLANG_VERSION_PATCH,
                     spvSoftwareVersionString(), major, minor, patch);
}

static tw_hash toolchain_key(tw_builder *builder) {
    tw_hash key = tw_hash_string(tw_variants_digest);
    tw_mix_string(&key, tw_shader_tool_versions(&builder->arena));
    tw_mix_string(&key, spvSoftwareVersionDetailsString());
    tw_mix_number(&key, builder->options.platform->vulkan_version);
    tw_mix_number(&key, builder->options.debug);
    return key;
}

tw_builder *tw_builder_create(tw_diagnostics *diagnostics, const tw_build_options *options) {
    tw_arena arena = {0};
    tw_builder *builder = TW_NEW(&arena, tw_builder, 1);
    builder->arena = arena;
    builder->options = *options;
    builder->options.threads = options->threads ? options->threads : tw_core_count();
    builder->diagnostics = diagnostics;
    builder->sources = (tw_sources){&builder->arena, options->include_folders};
    builder->toolchain = toolchain_key(builder);
    builder->compiler = shaderc_compiler_initialize();
    pthread_mutex_init(&builder->lock, NULL);
    uint64_t limit = options->cache_bytes ? options->cache_bytes : TW_DEFAULT_CACHE_BYTES;
    if (options->cache_folder &&
        !tw_cache_open(&builder->cache, &builder->arena, options->cache_folder, limit))
        tw_report(diagnostics, (tw_location){0}, TW_MESSAGE_NO_CACHE, options->cache_folder,
                  strerror(errno));
    return builder;
}

void tw_builder_destroy(tw_builder *builder) {
    if (!builder)
        return;
    tw_cache_close(&builder->cache);
    shaderc_compiler_release(builder->compiler);
    pthread_mutex_destroy(&builder->lock);
    tw_arena arena = builder->arena; // the builder is in it
    tw_arena_free(&arena);
}

void tw_advance_progress(tw_builder *builder) {
    pthread_mutex_lock(&builder->lock);
    builder->done++;
    if (builder->options.progress)
        builder->options.progress(builder->options.progress_context, builder->done, builder->total);
    pthread_mutex_unlock(&builder->lock);
}

const tw_reflection *tw_instance_reflection(const tw_instance *instance, tw_stage stage) {
    return instance->units[stage] ? instance->units[stage]->parsed->reflection : NULL;
}

static void mix_interface(tw_hash *key, const tw_pass_interface *interface) {
    uint32_t numbers[] = {interface->set, interface->bindings.count, interface->outputs.count,
                          interface->samples, interface->views};
    tw_mix_bytes(key, numbers, sizeof numbers);
    for (uint32_t i = 0; i < interface->outputs.count; i++) {
        tw_mix_number(key, interface->outputs.items[i].format->format);
        tw_mix_number(key, interface->outputs.items[i].range);
    }
    for (uint32_t i = 0; i < interface->bindings.count; i++) {
        const tw_binding *binding = &interface->bindings.items[i];
        uint32_t fields[] = {binding->kind,
                             binding->readable,
                             binding->writable,
                             binding->format ? binding->format->format : 0,
                             binding->view_type,
                             binding->samples,
                             binding->sampler.compare,
                             binding->input_index};
        tw_mix_string(key, binding->identifier);
        tw_mix_bytes(key, fields, sizeof fields);
        tw_mix_bytes(key, &binding->constant, sizeof binding->constant);
        tw_mix_bytes(key, &binding->rules, sizeof binding->rules);
    }
}

tw_request *tw_find_request(tw_builder *builder, tw_hash key, const tw_selection *selection,
                            const tw_pass_interface *interface) {
    tw_request *request = tw_table_find(&builder->requests, key);
    if (!request) {
        request =
            tw_copy(&builder->arena, &(tw_request){selection, .set = TW_NONE}, sizeof *request);
        tw_table_add(&builder->arena, &builder->requests, key, request);
    }
    // The interface of an earlier scan may have changed since.
    if (request->set == TW_NONE)
        request->interface = interface;
    return request;
}

static tw_request *find_request(tw_builder *builder, const tw_selection *selection,
                                const tw_pass_interface *interface) {
    tw_hash key = selection->key;
    if (interface)
        mix_interface(&key, interface);
    return tw_find_request(builder, key, selection, interface);
}

// Groups the selections, unless one has failed or they are over a budget.
static bool count_variants(tw_builder *builder, tw_selections selections, tw_groups *groups) {
    for (uint32_t i = 0; i < selections.count; i++)
        if (selections.items[i]->failed)
            return false;
    *groups = tw_group_selections(&builder->arena, selections);
    return tw_check_counts(builder, *groups);
}

// A scan compiles, so the counts of all the frame's passes are checked before the first.
static bool count_frame(tw_builder *builder, const tw_frame *frame) {
    tw_hash key = tw_hash_bytes(&frame, sizeof frame);
    bool *within = tw_table_find(&builder->counted_frames, key);
    if (within)
        return *within;
    tw_selections selections = {0};
    for (const tw_pass *pass = frame->passes.items;
         pass < frame->passes.items + frame->passes.count; pass++)
        for (uint32_t i = 0; i < pass->shaders.count; i++)
            *TW_PUSH(&builder->arena, &selections) =
                tw_select(builder, frame, pass->shaders.items[i], pass);
    within = TW_NEW(&builder->arena, bool, 1);
    tw_table_add(&builder->arena, &builder->counted_frames, key, within);
    return *within = count_variants(builder, selections, &(tw_groups){0});
}

static bool compile_requests(tw_builder *builder, tw_requests requests) {
    tw_requests prepared = {0};
    for (uint32_t i = 0; i < requests.count; i++)
        if (!requests.items[i]->selection->failed && tw_prepare_request(builder, requests.items[i]))
            *TW_PUSH(&builder->arena, &prepared) = requests.items[i];
    tw_run_front_end(builder);
    if (!tw_check_requests(builder, prepared, tw_check_compiles))
        return false;
    for (uint32_t i = 0; i < prepared.count; i++)
        tw_queue_bakes(builder, prepared.items[i]);
    tw_run_front_end(builder);
    return tw_check_requests(builder, prepared, tw_check_compiles) &&
           prepared.count == requests.count;
}

bool tw_builder_scan(void *context, const tw_frame *frame, const tw_pass *pass,
                     const tw_pass_interface *interface, tw_pass_facts *facts) {
    tw_builder *builder = context;
    if (!count_frame(builder, frame) || !tw_check_indirect_size(builder, frame, pass))
        return false;
    tw_requests requests = {0};
    for (uint32_t i = 0; i < pass->shaders.count; i++)
        *TW_PUSH(&builder->arena, &requests) = find_request(
            builder, tw_select(builder, frame, pass->shaders.items[i], pass), interface);
    if (!compile_requests(builder, requests))
        return false;
    for (uint32_t i = 0; i < requests.count; i++)
        tw_assign_slots(&builder->arena, (tw_requests){&requests.items[i], 1});
    if (!tw_check_requests(builder, requests, tw_check_against_pass) ||
        !tw_check_requests(builder, requests, tw_check_buffer_sizes))
        return false;
    tw_families families = {0};
    for (uint32_t i = 0; i < requests.count; i++)
        *TW_PUSH(&builder->arena, &families) = (tw_family){requests.items[i], interface};
    tw_requests alternatives = tw_compile_alternatives(builder, families);
    for (uint32_t i = 0; i < alternatives.count; i++)
        *TW_PUSH(&builder->arena, &requests) = alternatives.items[i];
    tw_gather_facts(requests, interface, facts);
    return true;
}

static uint32_t add_set(tw_builder *builder, tw_request *request) {
    if (request->set == TW_NONE) {
        request->set = builder->sets.count;
        *TW_PUSH(&builder->arena, &builder->sets) = request;
    }
    return request->set;
}

uint32_t tw_builder_request(tw_builder *builder, const tw_frame *frame, uint32_t shader,
                            const tw_pass *pass, const tw_pass_interface *interface) {
    return add_set(builder,
                   find_request(builder, tw_select(builder, frame, shader, pass), interface));
}

uint32_t tw_builder_request_pass_program(tw_builder *builder, const tw_frame *frame,
                                         uint32_t shader, const tw_pass *pass,
                                         const tw_pass_interface *interface) {
    uint32_t set = tw_builder_request(builder, frame, shader, pass, interface);
    tw_hash key = tw_hash_bytes(&set, sizeof set);
    for (uint32_t i = 0; i < interface->outputs.count; i++) {
        const tw_possible_formats *possible = &interface->outputs.items[i].possible;
        tw_mix_number(&key, possible->any);
        tw_mix_bytes(&key, possible->bits, sizeof possible->bits);
    }
    for (uint32_t i = 0; i < interface->bindings.count; i++)
        tw_mix_number(&key, interface->bindings.items[i].bytes);
    const uint32_t *number = tw_table_find(&builder->family_numbers, key);
    if (!number) {
        number = tw_copy(&builder->arena, &builder->families.count, sizeof *number);
        tw_table_add(&builder->arena, &builder->family_numbers, key, number);
        *TW_PUSH(&builder->arena, &builder->families) =
            (tw_family){builder->sets.items[set], interface};
    }
    return *number;
}

static int compare_strings(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static tw_strings sorted(tw_strings strings) {
    if (strings.count)
        qsort(strings.items, strings.count, sizeof *strings.items, compare_strings);
    return strings;
}

const tw_build *tw_builder_build(tw_builder *builder) {
    tw_selections selections = {0};
    for (uint32_t i = 0; i < builder->sets.count; i++)
        *TW_PUSH(&builder->arena, &selections) = builder->sets.items[i]->selection;
    tw_check_used_shaders(builder);
    tw_groups groups = {0};
    if (!count_variants(builder, selections, &groups) || !compile_requests(builder, builder->sets))
        return NULL;
    tw_requests alternatives = tw_compile_alternatives(builder, builder->families);
    for (uint32_t i = 0; i < alternatives.count; i++)
        add_set(builder, alternatives.items[i]);
    for (uint32_t i = 0; i < groups.count; i++)
        if (!tw_check_unroll_names(builder, tw_requests_of(builder, &groups.items[i])))
            return NULL;
    for (uint32_t i = 0; i < groups.count; i++)
        tw_assign_slots(&builder->arena, tw_requests_of(builder, &groups.items[i]));
    tw_build *build = TW_NEW(&builder->arena, tw_build, 1);
    if (!tw_check_sets(builder, tw_check_against_pass) || !tw_link(builder) ||
        !tw_collect_results(builder, groups, build) || !tw_check_bytes(builder, groups, build))
        return NULL;
    tw_collect_alternatives(builder, build);
    build->files = sorted(builder->sources.paths);
    return build;
}
