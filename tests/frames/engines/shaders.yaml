# Simple shaders for the engines' frames. What each writes depends on all that its pass lists.
tilewright: 1
shaders:
  surface: {vertex: surface.vert, fragment: mix.frag, defines: {CENTER: -0.2, DEPTH: 0.4}}
  near_surface: {vertex: surface.vert, fragment: mix.frag, defines: {CENTER: 0.3, DEPTH: 0.6}}
  filter: {fragment: mix.frag}
  reduce_depth: {fragment: mix.frag, defines: [WRITES_DEPTH]}
