# A boat race. The world is drawn twice, once small and mirrored for the water to reflect.
tilewright: 1

options: {msaa: [1, 4]} # dear on a phone: the copy for refraction makes the samples leave the tile
scales: {mirror: [0.5, 0.35, 0.25]}

resources:
  backbuffer: {import: present}
  cascades: {depth: 16, size: [4096, 4096], sampler: {compare: less_or_equal}}

passes:
  - name: shadows
    depth: cascades
    shaders: [lit, foliage, cliff, livery, window]
    draw: {layers: [opaque], view: cascades}

  - use: world.yaml
    view: reflection
    size: mirror
    with: {cascades: null}
  - {use: world.yaml, with: {samples: $msaa}}

  - {use: <tw/wakes.yaml>}
  - {use: <tw/caustics.yaml>, with: {cascades: cascades}}
  - {use: <tw/water.yaml>, with: {reflection: reflection_hdr, wakes: wakes, cascades: cascades, lights: 0}}
  - {use: <tw/spray.yaml>, with: {cascades: cascades}}

  - {use: <tw/bloom.yaml>, when: not mobile}
  - use: <tw/tonemap.yaml>
    with: {bloom: bloom.mip0, contrast: 1.12, saturation: 1.05, vignette: 0.2}

  - {name: ui, color: [backbuffer]} # the game's own

overrides:
  mobile and msaa == 1:
    budget: {traffic: 176MiB} # with room for phones that have no 32-bit HDR format
  mobile:
    resources:
      cascades: {size: [2048, 2048]}
      bloom: {fallback: 0}
