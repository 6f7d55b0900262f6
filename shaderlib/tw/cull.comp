#version 450
// Keeps the objects that the pyramid `hiz` doesn't hide: see <tw/cull.yaml>.

#include <tw/pass.glsl>

#include <tw/hiz.glsl>
#include <tw/scene_cull.glsl>

TW_BUFFER(visible) {
    uint visible_words[];
};

bool tw_cull_keeps(vec3 center, float radius) {
    mat4 drawn_with = bool(LAST_FRAME) ? tw_view.previous_view_projection : tw_view.view_projection;
    return !tw_hiz_hides(TW_TEXTURE(hiz), drawn_with, center, radius);
}

void tw_cull_store(uint word, uint value) {
    visible_words[word] = value;
}
