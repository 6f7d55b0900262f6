# A small frame: a scene in high dynamic range, a tonemap, and a UI that the application draws.
#
#   tilewright compile frame.yaml -p mali-g76 -o frame.pack
#   tilewright run frame.pack -o frame.png
#   tilewright explain frame.yaml -p mali-g76
tilewright: 1

options:
  vignette: [true, false] # switched at run time

resources:
  backbuffer: {import: present}
  hdr: {channels: 3, encoding: ufloat, bits: 5} # a need: the compiler picks the format

passes:
  - {name: scene, color: [hdr], fullscreen: scene.frag}
  - {name: vignette, when: vignette, color: [hdr], blend: multiply, fullscreen: vignette.frag}
  - {name: tonemap, read: [hdr], color: [backbuffer], fullscreen: tonemap.frag}
  - {name: ui, color: [backbuffer]} # your callback records this one
