# Assigns the scene's lights to `clusters`. Lighting uses them in any pass that has
# `storage_read: [clusters]` and the same view.
#     - {use: <tw/clusters.yaml>}
tilewright: 1

resources:
  clusters: {bytes: 196608}

passes:
  - name: assign_lights
    storage_write: [{resource: clusters, as: clusters}]
    compute: clusters.comp
    dispatch: [4, 2, 24]
    covers: true
