# shaderlib's normal-mapped material and its lighting, with the lights reached in several ways and
# under three amounts of shadow.
tilewright: 1

resources:
  backbuffer: {import: present}
  shadow: &map {depth: 16, size: [2048, 2048], import: keep, sampler: {compare: less_or_equal}}
  cascades: *map
  shadow_atlas: *map

passes:
  - {use: <tw/clusters.yaml>}
  - {name: none, color: [backbuffer], shaders: &by_draw [listed, fixed4, fixed8, lanes, loop, unrolled]}
  - {name: sun, sample: [shadow], color: [backbuffer], shaders: *by_draw}
  - {name: all, sample: [cascades, shadow_atlas], color: [backbuffer], shaders: *by_draw}
  - {name: none_clustered, storage_read: [clusters], color: [backbuffer], shaders: [clustered]}
  - {name: sun_clustered, sample: [shadow], storage_read: [clusters], color: [backbuffer], shaders: [clustered]}
  - {name: all_clustered, sample: [cascades, shadow_atlas], storage_read: [clusters], color: [backbuffer], shaders: [clustered]}

shaders:
  listed: {vertex: <tw/lit.vert>, fragment: listed.frag, defines: {NORMAL_MAP: 1}}
  fixed4: {vertex: <tw/lit.vert>, fragment: <tw/lit.frag>, defines: {NORMAL_MAP: 1, LIGHTS: 4}}
  fixed8: {vertex: <tw/lit.vert>, fragment: <tw/lit.frag>, defines: {NORMAL_MAP: 1, LIGHTS: 8}}
  clustered: {vertex: <tw/lit.vert>, fragment: <tw/lit.frag>, defines: {NORMAL_MAP: 1}}
  lanes: {vertex: <tw/lit.vert>, fragment: <tw/lit.frag>, defines: {NORMAL_MAP: 1, LIGHTS: 4, TW_LIGHT_LANES: 4}}
  loop: {vertex: <tw/lit.vert>, fragment: loop.frag, defines: {NORMAL_MAP: 1}}
  unrolled: {vertex: <tw/lit.vert>, fragment: loop.frag, defines: {NORMAL_MAP: 1}, unroll: [lights]}
