# Blurs `hdr`, in place, along the way that each point moved while the shutter was open:
#     - {use: <tw/motion_blur.yaml>, with: {motion: motion}}
# Without `motion` only the camera's movement blurs. With it, every pass that writes `depth` should
# write `motion` too. What has none stays sharp, but for the sky.
tilewright: 1

inputs: {hdr: hdr, depth: depth, motion: null}
parameters:
  shutter: 0.5  # the share of a frame for which it is open
  longest: 0.06 # streak, as a share of the picture's height
  taps: 16      # along a pixel's own streak, and as many along the longest one nearby

resources:
  motion_blocks: {channels: 2, encoding: float, size: hdr * 0.25}
  motion_tiles: {channels: 2, encoding: float, size: motion_blocks * 0.25}
  motion_reach: {channels: 2, encoding: float, size: motion_tiles}

passes:
  - name: motion_blocks
    sample:
      - {resource: depth, as: depth, sampler: {filter: nearest}}
      - {resource: motion, as: motion, sampler: {filter: nearest}}
    color: [motion_blocks]
    fullscreen: motion_blur_blocks.frag
    defines: {SHUTTER: $shutter, LONGEST: $longest}
  - name: motion_tiles
    sample: [{resource: motion_blocks, as: source}]
    color: [motion_tiles]
    fullscreen: blur_tiles.frag
  - name: motion_reach
    sample: [{resource: motion_tiles, as: source}]
    color: [motion_reach]
    fullscreen: blur_spread.frag
    defines: {PIXELS: 16, REACH: $(longest / 2), STREAKS: 1}
  - name: motion_blur
    sample:
      - {resource: hdr, as: source}
      - {resource: depth, as: depth, sampler: {filter: nearest}}
      - {resource: motion, as: motion, sampler: {filter: nearest}}
      - {resource: motion_reach, as: tiles}
    color: [hdr]
    fullscreen: motion_blur.frag
    defines: {SHUTTER: $shutter, LONGEST: $longest, TAPS: $taps}

overrides:
  # The tiles need no depth then, as the sky is in front of nothing.
  motion:
    passes:
      motion_blocks: {sample: [{resource: motion, as: motion, sampler: {filter: nearest}}]}
  mobile:
    parameters: {taps: 6}
