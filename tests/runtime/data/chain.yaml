# A mip chain that follows the output, attached beside an image without mips.
tilewright: 1

resources:
  screen: {import: present, format: R8G8B8A8_UNORM}
  chain: {channels: 4, size: 0.5, mips: 5, clear: [0, 0, 1, 1]}
  depth: {depth: 16, size: 0.5}

passes:
  - {name: top, color: [chain.mip0], depth: depth}
  - {name: last, copy: {from: chain.mip0, to: chain.mip4}}
  - {name: show, copy: {from: chain.mip4, to: screen}}
