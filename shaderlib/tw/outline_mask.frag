#version 450
// The silhouette that <tw/outline.yaml> surrounds.

layout(location = 0) out vec4 mask;

void main() {
    mask = vec4(1.0);
}
