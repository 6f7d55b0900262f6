// A scene file's `probes`: their grid, and their bake.
#ifndef TW_TOOLS_SCENE_FILE_PROBES_H
#define TW_TOOLS_SCENE_FILE_PROBES_H

#include "support/yaml.h"
#include "tools/baker/baker.h"
#include "tools/scene_file/scene_file.h"

void tw_read_probes(tw_scene_file *scene_file, const tw_node *node);

// Where to write the bake: `chosen`, or without it the scene's own `file`. NULL after reporting
// that there is no such place, or nothing to bake.
const char *tw_bake_path(tw_scene_file *scene_file, const char *chosen);

// The scene must have `probes`. The bytes last as long as the scene file.
tw_bake tw_bake_scene_file(tw_scene_file *scene_file, uint32_t threads, FILE *progress);

// Gives the scene its probes, once a pack has a shader that reads them. False after an error.
bool tw_supply_probes(tw_scene_file *scene_file, const tw_pack *pack);

#endif
