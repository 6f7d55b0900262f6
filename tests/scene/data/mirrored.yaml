# Shows normals.
tilewright: 1
options: {way: [plain, other]}
resources:
  screen: {import: present, format: R8G8B8A8_UNORM}
passes:
  - {name: opaque, color: [screen], draw: {layers: [opaque], shader: surface}}
shaders:
  surface: {vertex: surface.vert, fragment: flat.frag}
