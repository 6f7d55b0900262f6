# shaderlib's normal-mapped material and its lighting, with the lights reached in several ways and
# under three amounts of shadow.
tilewright: 1

tags: [sun_only] # for GPUs whose drivers are slow to ask

resources:
  backbuffer: {import: present}
  shadow: &map {depth: 16, size: [2048, 2048], import: keep, sampler: {compare: less_or_equal}}
  cascades: *map
  shadow_atlas: *map

passes:
  - {use: <tw/clusters.yaml>}
  - {name: sun, sample: [shadow], color: [backbuffer], shaders: &by_draw [listed, staged, fixed4, fixed8, lanes, loop, unrolled]}
  - {name: sun_clustered, sample: [shadow], storage_read: [clusters], color: [backbuffer], shaders: &by_cluster [clustered, shared]}
  - {name: none, when: not sun_only, color: [backbuffer], shaders: *by_draw}
  - {name: none_clustered, when: not sun_only, storage_read: [clusters], color: [backbuffer], shaders: *by_cluster}
  - {name: all, when: not sun_only, sample: [cascades, shadow_atlas], color: [backbuffer], shaders: *by_draw}
  - {name: all_clustered, when: not sun_only, sample: [cascades, shadow_atlas], storage_read: [clusters], color: [backbuffer], shaders: *by_cluster}

shaders:
  listed: {vertex: <tw/lit.vert>, fragment: listed.frag, defines: {NORMAL_MAP: 1}}
  staged: {vertex: <tw/lit.vert>, fragment: staged.frag, defines: {NORMAL_MAP: 1}}
  fixed4: {vertex: <tw/lit.vert>, fragment: <tw/lit.frag>, defines: {NORMAL_MAP: 1, LIGHTS: 4}}
  fixed8: {vertex: <tw/lit.vert>, fragment: <tw/lit.frag>, defines: {NORMAL_MAP: 1, LIGHTS: 8}}
  clustered: {vertex: <tw/lit.vert>, fragment: <tw/lit.frag>, defines: {NORMAL_MAP: 1, TW_SHARED_CLUSTERS: 0}}
  shared: {vertex: <tw/lit.vert>, fragment: <tw/lit.frag>, defines: {NORMAL_MAP: 1, TW_SHARED_CLUSTERS: 1}}
  lanes: {vertex: <tw/lit.vert>, fragment: <tw/lit.frag>, defines: {NORMAL_MAP: 1, LIGHTS: 4, TW_LIGHT_LANES: 4}}
  loop: {vertex: <tw/lit.vert>, fragment: loop.frag, defines: {NORMAL_MAP: 1}}
  unrolled: {vertex: <tw/lit.vert>, fragment: loop.frag, defines: {NORMAL_MAP: 1}, unroll: [lights]}
