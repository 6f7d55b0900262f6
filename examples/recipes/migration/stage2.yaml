tilewright: 1

resources:
  screen: {import: present}
  hdr: {import: keep, format: R16G16B16A16_SFLOAT}
  glow: {format: R16G16B16A16_SFLOAT, size: 0.5}

passes:
  - {name: glow, sample: [{resource: hdr, binds: sceneColor}], color: [glow], fullscreen: glow.frag}
  - name: tonemap
    sample: [{resource: hdr, binds: sceneColor}, {resource: glow, binds: glowColor}]
    color: [screen]
    fullscreen: tonemap.frag
