# The programs that `pvrsim demo` runs. tools/pvrsim/demo/demo.c describes them.
demo_sources = {
  'showcase': files('showcase/art.c', 'showcase/font.c', 'showcase/main.c', 'showcase/world.c'),
  'palettes': files('palettes.c'),
  'video': files('video.c'),
  'readback': files('readback.cpp'),
  'mistakes': files('mistakes/mistakes.c'),
}

demos = []
foreach name, sources : demo_sources
  demos += executable(name, sources, dependencies: [dctex_dep, store_hooks_dep])
endforeach

# This one is a project with a Makefile of its own. It is compiled here only to be checked.
static_library('sprites', 'sprites/main.c', dependencies: dctex_dep)
static_library('symptoms', 'symptoms/symptoms.c', dependencies: kos_dep)
