# An image with no alpha, whose format on android has one.
tilewright: 1
resources:
  screen: {import: present, format: R8G8B8A8_UNORM}
  image: {channels: 3, encoding: ufloat, bits: 5, clear: 0}
shaders:
  white: {vertex: white.vert, fragment: white.frag}
passes:
  - {name: blend, color: image, shaders: [white]}
  - {name: show, read: image, color: screen, fullscreen: opaque.frag}
