# The same race as the sun goes down. The windows light up by themselves.
scene: 1
extends: scene.yaml

lighting:
  exposure: 1.5
  sun: {direction: [-0.465, 0.04, -1], color: [1, 0.36, 0.07], lux: 2.5, size: 1.4}
  sky: {zenith: [0.002, 0.06, 0.2], horizon: [0.37, 0.19, 0.125], ground: [0.02, 0.03, 0.04]}
  fog: {color: [0.36, 0.17, 0.11], density: 0.00025}
