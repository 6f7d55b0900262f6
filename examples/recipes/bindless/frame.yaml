tilewright: 1

resources:
  screen: {import: present}
  mask: {channels: 1}

passes:
  - {name: spotlight, color: [mask], fullscreen: spotlight.frag}
  - {name: sprites, read: [mask], color: [screen], shaders: [sprite]}

shaders:
  sprite: {vertex: sprite.vert, fragment: sprite.frag}
