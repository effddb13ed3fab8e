# The parser needs only libc and texel, so that it builds for a console too.
txfile_console_sources = files('chunks.c', 'foreign.c', 'homebrew.c', 'names.c', 'palette.c',
                               'pvrt.c', 'reader.c', 'shape.c', 'unpack.c')
txfile_lib = static_library('txfile', txfile_console_sources,
                            dependencies: texel_dep,
                            gnu_symbol_visibility: 'hidden')
txfile_dep = declare_dependency(link_with: txfile_lib, dependencies: texel_dep)

txfile_host_sources = files('bump.c', 'document.c', 'gzip.c', 'view.c', 'wrapper.c')
txfile_host_lib = static_library('txfile_host', txfile_host_sources,
                                 c_args: '-DDCTEX_HAVE_ZLIB',
                                 dependencies: [txfile_dep, support_dep, zlib_dep, math_dep],
                                 gnu_symbol_visibility: 'hidden')
txfile_host_dep = declare_dependency(link_with: txfile_host_lib,
                                     dependencies: [txfile_dep, support_dep])

txfile_encode_sources = files('encode/cluster.c', 'encode/codebook.c', 'encode/color.c',
                              'encode/encode.c', 'encode/filter.c', 'encode/palette.c',
                              'encode/plan.c', 'encode/points.c', 'encode/prepare.c',
                              'encode/quantize.c', 'encode/share.c', 'encode/split.c',
                              'encode/texels.c', 'encode/vq.c', 'encode/write.c')
txfile_encode_lib = static_library('txfile_encode', txfile_encode_sources,
                                   dependencies: [txfile_host_dep, math_dep],
                                   override_options: 'optimization=3',
                                   gnu_symbol_visibility: 'hidden')
txfile_encode_dep = declare_dependency(link_with: txfile_encode_lib,
                                       dependencies: [txfile_host_dep, math_dep])
