# The same race as the sun goes down. The windows light up by themselves.
scene: 1
extends: scene.yaml

lighting:
  exposure: 1.3
  sun: {direction: [-0.465, 0.05, -1], color: [1, 0.4, 0.12], lux: 2.6, size: 1.4}
  sky: {zenith: [0.025, 0.065, 0.19], horizon: [0.46, 0.22, 0.15], ground: [0.02, 0.03, 0.04]}
  fog: {color: [0.4, 0.19, 0.13], density: 0.00025}
