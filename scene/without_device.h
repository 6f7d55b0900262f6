// For tools that only look at what a scene holds.
#ifndef TW_SCENE_WITHOUT_DEVICE_H
#define TW_SCENE_WITHOUT_DEVICE_H

#include <tilewright/scene.h>

// As tw_scene_create, but with no Vulkan. The scene takes any content, and must begin no frame.
tw_result tw_scene_create_without_device(const tw_scene_desc *desc, tw_scene **scene);

#endif
