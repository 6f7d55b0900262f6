tilewright: 1

resources:
  screen: {import: present}
  glow: {format: R16G16B16A16_SFLOAT, size: 0.5}
  hdr: {format: R16G16B16A16_SFLOAT}
  depth: {format: D16_UNORM}

shaders:
  surface: {vertex: ../world.vert, fragment: scene.frag}

passes:
  - {name: scene, color: [hdr], depth: depth, shaders: [surface]}
  - {name: glow, sample: [{resource: hdr, binds: sceneColor}], color: [glow], fullscreen: glow.frag}
  - name: tonemap
    sample: [{resource: hdr, binds: sceneColor}, {resource: glow, binds: glowColor}]
    color: [screen]
    fullscreen: tonemap.frag
