# The vertex stage reads `joints` through a descriptor of the application's own.
tilewright: 1

options: {placed: [0, 1]} # 1: the fragment stage reads it too, through the pass's set

resources:
  screen: {import: present, format: R8G8B8A8_UNORM}
  joints: {bytes: 64}

passes:
  - {name: animate, compute: animate.comp, dispatch: [1, 1, 1], storage_write: [joints], covers: true}
  - {name: scene, color: [screen], storage_read: [joints], shaders: [skin], defines: {PLACED: $placed}}

shaders:
  skin: {vertex: skin.vert, fragment: skin.frag}
