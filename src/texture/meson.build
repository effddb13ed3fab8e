# From the bottom up: a file calls only those before it.
dctex_sources = files('error.c', 'shape.c', 'listener.c', 'readback.c', 'host_texels.c', 'fill.c',
                      'store.c', 'slice.c', 'facts.c', 'timeline.c', 'evict.c', 'residency.c',
                      'palette.c', 'bake.c', 'target.c', 'image.c', 'texture.c',
                      'ready_made.c', 'file.c', 'ticket.c', 'scene.c', 'context.c', 'material.c',
                      'quad.c')

# Its own copies of what it uses, so that the static library is complete.
dctex_lib = static_library('texture', dctex_sources, texel_sources, txfile_console_sources,
                           '../txfile/wrapper.c', '../txfile/gzip.c', '../support/failure.c',
                           c_args: '-DDCTEX_HAVE_ZLIB',
                           include_directories: internal_include,
                           dependencies: [kos_dep, zlib_dep, math_dep],
                           gnu_symbol_visibility: 'hidden')

libdctex = shared_library('dctex',
                          link_whole: dctex_lib,
                          dependencies: [kos_dep, zlib_dep, math_dep],
                          version: meson.project_version(),
                          install: true)
dctex_dep = declare_dependency(link_with: libdctex, dependencies: kos_dep)

install_subdir('../../include/dctex', install_dir: get_option('includedir'))

# What a console build needs, as `export` lays it out.
console_folder = get_option('datadir') / 'pvrsim' / 'dctex'
foreach path : run_command('export', '--list', check: true).stdout().split()
  install_data(meson.project_source_root() / path, install_dir: console_folder, rename: path)
endforeach
install_data('console.mk', install_dir: console_folder, rename: 'Makefile')
