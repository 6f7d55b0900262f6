tilewright: 1
options:
  given: [false, true] # whether the application gives the maps
  shown: [false, true] # whether a pass lists a map that it samples too
resources:
  backbuffer: {import: present}
  rates: {rate_map: shading_rate}
  densities: {rate_map: density_map}
  given_rates: {rate_map: shading_rate, import: keep, resizable: true}
  given_densities: {rate_map: density_map, import: keep, resizable: true}
  shown_densities: {rate_map: density_map, import: keep, resizable: true}
passes:
  - {name: rate, kind: compute, storage_write: rates, covers: true}
  - {name: paint, color: densities}
  - {name: world, color: backbuffer, fullscreen: plain.frag, shading_rate: rates, density_map: densities}
  - {name: text, color: backbuffer, fullscreen: plain.frag, blend: add, density_map: densities}
  - {name: show, when: shown, color: backbuffer, sample: shown_densities, density_map: shown_densities}
overrides:
  given:
    passes:
      world: {shading_rate: given_rates, density_map: given_densities}
      text: {density_map: given_densities}
