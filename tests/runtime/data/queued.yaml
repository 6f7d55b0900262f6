# An async pass that takes over one image, shares another, and leaves a third to the next frame.
tilewright: 1
resources:
  screen: {import: present}
  depth: {depth: 16, layers: 2}
  glow: {mips: 2, persistent: true}
passes:
  - {name: prepass, depth: depth.layer0}
  - {name: spread, kind: compute, queue: async, sample: [depth], storage_write: [glow.mip1]}
  - {name: show, sample: [depth.layer0], color: [screen]}
