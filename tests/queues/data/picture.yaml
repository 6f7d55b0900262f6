# Each pass changes the picture, and the glow builds up from frame to frame.
tilewright: 1
resources:
  screen: {import: present}
  base: {format: R8G8B8A8_UNORM}
  stripes: {format: R8G8B8A8_UNORM, size: 0.5}
  glow: {format: R8G8B8A8_UNORM}
passes:
  - {name: stripe, color: [stripes], fullscreen: stripe.frag}
  - {name: paint, color: [base], fullscreen: paint.frag}
  - {name: spread, queue: async, sample: [base, glow.previous], storage_write: [glow], compute: spread.comp, covers: true}
  - {name: mix, sample: [stripes, glow], color: [screen], fullscreen: mix.frag}
