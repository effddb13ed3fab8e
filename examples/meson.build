# The programs that `pvrsim demo` runs. tools/pvrsim/demo/demo.c describes them.
demo_sources = {
  'showcase': files('showcase/art.c', 'showcase/font.c', 'showcase/main.c', 'showcase/world.c'),
  'palettes': files('palettes.c'),
  'video': files('video.c'),
  'readback': files('readback.cpp'),
  'mistakes': files('mistakes/mistakes.c'),
}

demo_folder = get_option('libexecdir') / 'pvrsim'
demo_to_libdir = run_command('realpath', '--canonicalize-missing', '--no-symlinks', '--relative-to',
                             get_option('prefix') / demo_folder,
                             get_option('prefix') / get_option('libdir'), check: true)

demos = []
foreach name, sources : demo_sources
  demos += executable(name, sources,
                      dependencies: [dctex_dep, store_hooks_dep],
                      install: true,
                      install_dir: demo_folder,
                      install_rpath: '$ORIGIN' / demo_to_libdir.stdout().strip())
endforeach
