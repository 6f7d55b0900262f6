# Compute callbacks that fill and copy their storage, as an upscaler's SDK does.
tilewright: 1
resources:
  screen: {import: present, format: R8G8B8A8_UNORM}
  filled: {bytes: 4}
  moved: {bytes: 4, export: true}
passes:
  - {name: fill, kind: compute, storage_write: filled, covers: true}
  - {name: move, kind: compute, storage_read: filled, storage_write: moved, covers: true}
  - {name: show, storage_read: moved, color: screen, fullscreen: moved.frag}
