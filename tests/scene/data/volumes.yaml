tilewright: 1
options: {way: [only]}
resources:
  backbuffer: {import: present}
passes:
  - {name: show, color: [backbuffer], fullscreen: adjusted.frag}
