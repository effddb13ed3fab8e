dctex_sources = files('bake.c', 'context.c', 'draw.c', 'error.c', 'file.c', 'format.c',
                      'host_store.c', 'image.c', 'listener.c', 'palette.c', 'readback.c',
                      'residency.c', 'scene.c', 'store.c', 'target.c', 'texture.c', 'ticket.c',
                      'upload.c')

# Its own copies of what it uses, so that the static library is complete.
dctex_all_sources = [dctex_sources, texel_sources, txfile_console_sources,
                     files('../txfile/gzip.c', '../support/failure.c')]
dctex_args = ['-DDCTEX_HAVE_ZLIB']

libdctex = both_libraries('dctex', dctex_all_sources,
                          c_args: dctex_args,
                          include_directories: internal_include,
                          dependencies: [kos_dep, zlib_dep],
                          gnu_symbol_visibility: 'hidden',
                          version: meson.project_version(),
                          install: true)
dctex_dep = declare_dependency(link_with: libdctex, dependencies: kos_dep)

install_subdir('../../include/dctex', install_dir: get_option('includedir'))
