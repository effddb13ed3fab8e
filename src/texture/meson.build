dctex_sources = files('bake.c', 'context.c', 'draw.c', 'error.c', 'file.c', 'format.c',
                      'host_store.c', 'image.c', 'listener.c', 'palette.c', 'readback.c',
                      'residency.c', 'scene.c', 'store.c', 'target.c', 'texture.c', 'ticket.c',
                      'upload.c')

# Its own copies of what it uses, so that the static library is complete.
dctex_lib = static_library('texture', dctex_sources, texel_sources, txfile_console_sources,
                           '../txfile/gzip.c', '../support/failure.c',
                           c_args: '-DDCTEX_HAVE_ZLIB',
                           include_directories: internal_include,
                           dependencies: [kos_dep, zlib_dep],
                           gnu_symbol_visibility: 'hidden')

libdctex = shared_library('dctex',
                          link_whole: dctex_lib,
                          dependencies: [kos_dep, zlib_dep],
                          version: meson.project_version(),
                          install: true)
dctex_dep = declare_dependency(link_with: libdctex, dependencies: kos_dep)

install_subdir('../../include/dctex', install_dir: get_option('includedir'))
