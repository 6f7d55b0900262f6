#include "tools/scene_file/probes.h"

#include "scene/draw/descriptors.h"
#include "support/files.h"
#include "support/folders.h"
#include "support/messages.h"
#include "support/threads.h"
#include "tools/scene_file/geometry/transforms.h"
#include "tools/scene_file/messages.h"
#include "tools/scene_file/values.h"

#include <tilewright/probes.h>

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#define MAX_BRICKS 16384
#define MAX_BAKE_BYTES ((size_t)tw_brick_offset(MAX_BRICKS))

struct tw_probe_settings {
    tw_location at;
    const tw_node *file; // or NULL
    tw_bake_header header;
    tw_strings layers;
    float radius;
    tw_world *world; // gathered when first needed
    bool supplied;
};

// The probes are the centres of cells that fill the box.
static void read_grid(tw_scene_file *scene_file, const tw_node *node, tw_bake_header *header) {
    float least[3] = {0}, most[3] = {0};
    tw_get_point(scene_file, node, "from", least);
    tw_get_point(scene_file, node, "to", most);
    header->spacing = tw_get_positive(scene_file, node, "spacing", 2);
    bool sound = tw_node_get(node, "from") && tw_node_get(node, "to") && header->spacing >= 0.01f &&
                 header->spacing <= 1000;
    for (int axis = 0; axis < 3; axis++) {
        float cells = ceilf((most[axis] - least[axis]) / header->spacing - 1e-3f);
        header->counts[axis] = (uint32_t)tw_clamp(cells, 1, 4 * TW_BAKE_MAX_SIDE);
        header->origin[axis] = least[axis] + header->spacing / 2;
        sound &= most[axis] > least[axis];
    }
    tw_diagnostics *diagnostics = scene_file->reader.diagnostics;
    if (!sound)
        tw_report(diagnostics, node->at, TW_MESSAGE_SCENE_NEEDS, "`probes`",
                  "a corner `from`, a corner `to` that is greater on every axis, and a `spacing` "
                  "from 0.01 to 1000");
    else if (tw_brick_count(header) > MAX_BRICKS)
        tw_report_hint(diagnostics, node->at, "raise `spacing`, or shrink the box",
                       TW_MESSAGE_SCENE_TOO_LARGE, "a grid", MAX_BRICKS,
                       "bricks of 4 by 4 by 4 probes");
}

void tw_read_probes(tw_scene_file *scene_file, const tw_node *node) {
    static const char *const keys[] = {"from",   "to",     "spacing", "rays", "bounces",
                                       "layers", "radius", "file",    NULL};
    const tw_reader *reader = &scene_file->reader;
    if (!node || !tw_check_keys(reader, node, keys, "`probes`"))
        return;
    struct tw_probe_settings *probes = TW_NEW(&scene_file->arena, struct tw_probe_settings, 1);
    scene_file->probes = probes;
    probes->at = node->at;
    read_grid(scene_file, node, &probes->header);
    probes->header.rays = tw_read_integer(reader, tw_node_get(node, "rays"), 16, 1 << 16, 1024);
    probes->header.bounces = tw_read_integer(reader, tw_node_get(node, "bounces"), 0, 64, 8);
    probes->radius = tw_get_positive(scene_file, node, "radius", 0);
    probes->layers = tw_read_texts(reader, tw_node_get(node, "layers"));
    if (!probes->layers.count)
        *TW_PUSH(&scene_file->arena, &probes->layers) = "opaque";
    if (tw_read_text(reader, tw_node_get(node, "file"), NULL))
        probes->file = tw_node_get(node, "file");
}

// Finds what stands still, and from that the key.
static void gather(tw_scene_file *scene_file) {
    struct tw_probe_settings *probes = scene_file->probes;
    if (probes->world)
        return;
    tw_arena *arena = &scene_file->arena;
    tw_light_desc *lamps = TW_NEW(arena, tw_light_desc, scene_file->lights.count);
    tw_world_desc desc = {scene_file->scene, probes->layers, .lamps = lamps};
    TW_EACH (const tw_moving_object, object, scene_file->moving)
        *TW_PUSH(arena, &desc.moving) = object->id;
    TW_EACH (const tw_light_entry, light, scene_file->lights) {
        if (light->place.anchor != TW_NONE)
            continue;
        tw_light_desc *lamp = &lamps[desc.lamp_count++];
        *lamp = light->desc;
        tw_vec3_store(lamp->position, tw_vec3_at(light->place.matrix.columns[3]));
        tw_vec3_store(lamp->direction,
                      tw_transform_vector(&light->place.matrix, tw_vec3_at(lamp->direction), 0));
    }
    probes->world = tw_gather_world(arena, &desc);
    tw_seal_bake_header(&probes->header, probes->world);
}

tw_bake tw_bake_scene_file(tw_scene_file *scene_file, uint32_t threads, FILE *progress) {
    gather(scene_file);
    return tw_bake_probes(&scene_file->arena, scene_file->probes->world,
                          &scene_file->probes->header, threads, progress);
}

const char *tw_bake_path(tw_scene_file *scene_file, const char *chosen) {
    const struct tw_probe_settings *probes = scene_file->probes;
    if (probes && (chosen || probes->file))
        return chosen ? chosen : tw_read_relative_path(scene_file, probes->file);
    tw_report(scene_file->reader.diagnostics,
              probes ? probes->at : (tw_location){scene_file->source}, TW_MESSAGE_SCENE_NEEDS,
              "a bake", probes ? "a `file` under `probes`, or --output" : "a scene with `probes`");
    return NULL;
}

// What is wrong with any part of a file, or NULL. Gives its header.
static const char *find_damage(tw_arena *arena, tw_bake bake, tw_bake_header *header) {
    memcpy(header, bake.bytes, bake.size < sizeof *header ? bake.size : sizeof *header);
    const char *fault = tw_bake_header_fault(header, bake.size);
    for (uint64_t i = 0; !fault && i < tw_brick_count(header); i++) {
        const tw_bake_brick *brick = (const tw_bake_brick *)(bake.bytes + tw_brick_offset(i));
        if (brick->checksum != tw_brick_checksum(header, i, brick))
            fault = tw_format(arena, "is damaged in brick %" PRIu64, i);
    }
    return fault;
}

// No bytes after an error.
static tw_bake from_file(tw_scene_file *scene_file) {
    const struct tw_probe_settings *probes = scene_file->probes;
    tw_diagnostics *diagnostics = scene_file->reader.diagnostics;
    tw_location at = probes->file->at;
    const char *path = tw_read_relative_path(scene_file, probes->file);
    const char *hint =
        tw_format(&scene_file->arena, "run: tilewright bake %s", scene_file->source->path);
    tw_bake bake = {0};
    tw_bake_header header = {0};
    bake.bytes = tw_read_file(&scene_file->arena, path, MAX_BAKE_BYTES, &bake.size);
    const char *fault = bake.bytes ? find_damage(&scene_file->arena, bake, &header) : NULL;
    if (!bake.bytes)
        tw_report_hint(diagnostics, at, hint, TW_MESSAGE_CANNOT_READ, path, strerror(errno));
    else if (fault)
        tw_report_hint(diagnostics, at, hint, TW_MESSAGE_BAD_BAKE, path, fault);
    else if (header.key != probes->header.key)
        tw_report_hint(diagnostics, at, hint, TW_MESSAGE_STALE_BAKE, path);
    else
        return bake;
    return (tw_bake){0};
}

// The cache has one bake for each scene file. Whatever is wrong with it only costs a new bake.
static tw_bake from_cache(tw_scene_file *scene_file) {
    tw_arena *arena = &scene_file->arena;
    const char *folder = tw_default_cache_folder(arena), *path = NULL;
    tw_bake bake = {0};
    if (folder) {
        tw_hash name = tw_hash_string(tw_path_resolved(arena, scene_file->source->path));
        folder = tw_format(arena, "%s/probes", folder);
        path = tw_format(arena, "%s/%016" PRIx64 ".probes", folder, name.low);
        const tw_file_status status = tw_status_of(path);
        if (status.kind)
            bake.bytes = tw_read_raw(arena, path, &status, MAX_BAKE_BYTES, &bake.size);
    }
    tw_bake_header header = {0};
    if (bake.bytes && !find_damage(arena, bake, &header) &&
        header.checksum == scene_file->probes->header.checksum)
        return bake;
    bake = tw_bake_scene_file(scene_file, tw_core_count(), tw_is_terminal(stderr) ? stderr : NULL);
    tw_diagnostics unheard = TW_DIAGNOSTICS_INIT;
    if (folder && tw_make_folders(arena, folder))
        tw_write_file(&unheard, path, bake.bytes, bake.size);
    tw_diagnostics_free(&unheard);
    return bake;
}

static bool reads_probes(const tw_pack *pack) {
    for (uint32_t i = 0; i < tw_pack_count(pack, TW_ID_SHADER); i++)
        if (tw_scene_shader_uses(pack, tw_pack_id(pack, TW_ID_SHADER, i), TW_SCENE_PROBES))
            return true;
    return false;
}

bool tw_supply_probes(tw_scene_file *scene_file, const tw_pack *pack) {
    struct tw_probe_settings *probes = scene_file->probes;
    if (!probes || probes->supplied || !reads_probes(pack))
        return true;
    gather(scene_file);
    tw_bake bake = probes->file ? from_file(scene_file) : from_cache(scene_file);
    tw_probes_desc desc = {sizeof desc, bake.bytes, bake.size, .radius = probes->radius};
    scene_file->at = probes->at;
    probes->supplied = bake.bytes && tw_scene_set_probes(scene_file->scene, &desc) == TW_RESULT_OK;
    scene_file->at = (tw_location){scene_file->source};
    return probes->supplied;
}
