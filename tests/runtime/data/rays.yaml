tilewright: 1

shaders:
  rays: {compute: rays.comp}
