# Blurs `hdr`, in place, as a thin lens does in front of its focus and behind it:
#     - {use: <tw/depth_of_field.yaml>, with: {focus: 4, f_number: 1.4}}
# The focal length follows from the view's field of view and `sensor`. An orthographic view has none.
tilewright: 1

inputs: [hdr, depth]
parameters:
  focus: 10     # the distance that is sharp, in metres along the view's axis
  f_number: 2.8 # the focal length over the aperture's diameter
  sensor: 0.024 # its height, in metres
  widest: 0.025 # diameter of a blurred point, as a share of the picture's height
  shrink: 2     # the blur is drawn this many times smaller: 1, 2, 3 or 4
  taps: 64      # at most, in each of two discs
  lens: {FOCUS: $focus, F_NUMBER: $f_number, SENSOR: $sensor, WIDEST: $widest, SHRINK: $shrink} # not for users to set

resources:
  lens_small: {encoding: float, size: hdr / $shrink}
  lens_tiles: {channels: 1, encoding: float, size: lens_small * 0.25}
  lens_reach: {channels: 1, encoding: float, size: lens_tiles}
  lens_blur: {encoding: float, size: lens_small}

passes:
  - name: lens_shrink
    sample: [{resource: hdr, as: source}, {resource: depth, as: depth, sampler: {filter: nearest}}]
    color: [lens_small]
    fullscreen: depth_of_field_shrink.frag
    defines: $lens
  - name: lens_tiles
    sample: [{resource: lens_small, as: source}]
    color: [lens_tiles]
    fullscreen: blur_tiles.frag
    defines: [NEAR_RADIUS]
  - name: lens_reach
    sample: [{resource: lens_tiles, as: source}]
    color: [lens_reach]
    fullscreen: blur_spread.frag
    defines: {PIXELS: $(4 * shrink), REACH: $(widest / 2)}
  - name: lens_blur
    sample: [{resource: lens_small, as: small}, {resource: lens_reach, as: tiles}]
    color: [lens_blur]
    fullscreen: depth_of_field_blur.frag
    defines: {SHRINK: $shrink, TAPS: $taps}
  - name: depth_of_field
    sample:
      - {resource: hdr, as: source}
      - {resource: depth, as: depth, sampler: {filter: nearest}}
      - {resource: lens_small, as: small}
      - {resource: lens_blur, as: blurred}
    color: [hdr]
    fullscreen: depth_of_field.frag
    defines: $lens

overrides:
  mobile:
    parameters: {shrink: 3, taps: 20}
