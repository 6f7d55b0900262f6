# Each way shows the depth of the opposite pixel.
tilewright: 1

options: {way: [apart, together, twice]}
x-tests: &tests {depth_test: depth, state: {depth_compare: not_equal}}

resources:
  screen: {import: present, format: R8G8B8A8_UNORM}
  depth: {depth: 16}
  seen: {}

passes:
  - {name: prepass, depth: depth, fullscreen: ramp.frag}

  - {name: look, when: way == apart, sample: [depth], color: [seen], fullscreen: mirror.frag}
  - {name: test, when: way == apart, <<: *tests, read: [seen], color: [screen], fullscreen: pass_on.frag}

  # A subpass without the depth follows.
  - {name: soft, when: way != apart, <<: *tests, sample: [depth], color: [seen], fullscreen: mirror.frag}
  - {name: show, when: way != apart, read: [seen], color: [screen], fullscreen: pass_on.frag}

  # The depth must have come through.
  - {name: again, when: way == twice, merge: false, <<: *tests, sample: [depth], color: [screen],
     fullscreen: mirror.frag}
