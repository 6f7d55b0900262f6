// A model's materials and textures.
#include "support/files.h"
#include "tools/scene_file/content.h"
#include "tools/scene_file/images.h"
#include "tools/scene_file/import.h"
#include "tools/scene_file/materials.h"
#include "tools/scene_file/messages.h"
#include "tools/scene_file/values.h"

#include <assimp/material.h>
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

// glTF names files by URI, as "old%20wood.png", and files from Windows have backslashes.
static const char *unescape(tw_arena *arena, const char *uri) {
    char *path = tw_format(arena, "%s", uri), *end = path;
    for (; *uri; uri++, end++) {
        *end = (char)(*uri == '\\' ? '/' : *uri);
        if (*uri == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2])) {
            *end = (char)strtoul((char[]){uri[1], uri[2], 0}, NULL, 16);
            uri += 2;
        }
    }
    *end = '\0';
    return path;
}

// assimp names an embedded texture by a star and its index.
static const char *decode_texture(tw_model_import *import, const char *name, tw_arena *scratch,
                                  tw_texture_desc *texture) {
    unsigned long index = name[0] == '*' ? strtoul(name + 1, NULL, 10) : ULONG_MAX;
    if (index < import->file->mNumTextures) {
        const struct aiTexture *embedded = import->file->mTextures[index];
        return tw_decode_image(scratch, embedded->pcData, embedded->mWidth, texture);
    }
    size_t size = 0;
    const void *bytes =
        tw_read_file(scratch, tw_path_beside(scratch, import->path, unescape(scratch, name)),
                     TW_MAX_IMAGE_BYTES, &size);
    return bytes ? tw_decode_image(scratch, bytes, size, texture) : strerror(errno);
}

static tw_texture_id load_texture(tw_model_import *import, const struct aiMaterial *material,
                                  enum aiTextureType type, bool data) {
    tw_scene_file *scene_file = import->scene_file;
    struct aiString name;
    if (aiGetMaterialTexture(material, type, 0, &name, NULL, NULL, NULL, NULL, NULL, NULL))
        return 0;
    const char *key = tw_format(&import->scratch, "%d%s", type, name.data);
    tw_texture_id id = tw_names_find(&import->textures, key);
    if (id != TW_NONE)
        return id;
    id = 0;
    tw_arena scratch = {0};
    tw_texture_desc texture = {.data = data};
    const char *cause = decode_texture(import, name.data, &scratch, &texture);
    // In glTF's metal and roughness texture, red means nothing; here it is occlusion.
    for (size_t i = 0;
         !cause && type == aiTextureType_METALNESS && i < (size_t)texture.width * texture.height;
         i++)
        ((uint8_t *)texture.pixels)[i * 4] = 255;
    if (cause)
        tw_report(scene_file->reader.diagnostics, scene_file->at, TW_MESSAGE_MODEL_TEXTURE,
                  name.data, cause);
    else
        id = tw_put_texture(scene_file, &texture);
    tw_arena_free(&scratch);
    tw_names_set(&import->scratch, &import->textures, key, id);
    return id;
}

tw_material_entry tw_import_material(tw_model_import *import, const struct aiMaterial *source) {
    struct aiColor4D color = {1, 1, 1, 1}, emission = {0};
    struct aiString alpha_mode = {0};
    int two_sided = 0;
    aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &color);
    aiGetMaterialColor(source, AI_MATKEY_COLOR_EMISSIVE, &emission);
    aiGetMaterialIntegerArray(source, AI_MATKEY_TWOSIDED, &two_sided, NULL);
    aiGetMaterialString(source, "$mat.gltf.alphaMode", 0, 0, &alpha_mode);
    tw_material_desc desc = {
        sizeof desc,
        .two_sided = two_sided,
        .base_color = {color.r, color.g, color.b, tw_never_zero(color.a)},
        .emission = {emission.r, emission.g, emission.b},
        .roughness = 0.7f,
        .color_texture = load_texture(import, source, aiTextureType_DIFFUSE, false),
        .emission_texture = load_texture(import, source, aiTextureType_EMISSIVE, false),
        .normal_texture = load_texture(import, source, aiTextureType_NORMALS, true),
        .surface_texture = load_texture(import, source, aiTextureType_METALNESS, true)};
    aiGetMaterialFloatArray(source, AI_MATKEY_METALLIC_FACTOR, &desc.metallic, NULL);
    aiGetMaterialFloatArray(source, AI_MATKEY_ROUGHNESS_FACTOR, &desc.roughness, NULL);
    if (strcmp(alpha_mode.data, "MASK") == 0)
        aiGetMaterialFloatArray(source, "$mat.gltf.alphaCutoff", 0, 0, &desc.alpha_cutoff, NULL);
    desc.keywords = tw_implied_keywords(&import->scratch, &desc);
    if (import->model.clip)
        desc.keywords = tw_format(&import->scratch, "%sSKINNED", desc.keywords);
    tw_material_entry material = {0, strcmp(alpha_mode.data, "BLEND") ? "opaque" : "transparent"};
    material.id = tw_put_material(import->scene_file, &desc);
    return material;
}
