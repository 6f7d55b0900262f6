# Draws the layer `clouds` over `hdr`. Each object is a `card`, which is turned to face the eye and
# painted as a heap of cumulus, lit by the sun. Its `user.w` picks the shape.
#     - {use: <tw/cloud_cards.yaml>}
tilewright: 1

inputs: [hdr, depth]
parameters:
  compare: null # the depth test; left out, it suits the depth image

passes:
  - name: clouds
    color: [hdr]
    depth_test: depth
    blend: premultiplied
    state: {cull: none, depth_compare: $compare}
    draw: {layers: [clouds], shader: cloud_card, sort: back_to_front}

shaders:
  cloud_card: {vertex: cloud_card.vert, fragment: cloud_card.frag}
