# The portrait's own pipeline: forward, multisampled and warmly graded, with no shadows or history.
tilewright: 1

inputs: [target]

resources:
  hdr: {channels: 3, encoding: ufloat, bits: 5, samples: 4, clear: [0.012, 0.03, 0.05]}
  depth: {depth: 16, samples: 4}

passes:
  - use: <tw/clusters.yaml>
  - name: forward
    storage_read: [clusters]
    color: [hdr]
    depth: depth
    draw: {layers: [opaque], shader: lit}
  - {use: <tw/tonemap.yaml>, with: {backbuffer: target, exposure: 0.3, temperature: 0.2, vignette: 0.6}}
