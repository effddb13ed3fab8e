texel_sources = files('color.c', 'image.c', 'layout.c', 'level.c', 'twiddle.c')

texel_lib = static_library('texel', texel_sources,
                           include_directories: internal_include,
                           gnu_symbol_visibility: 'hidden')
texel_dep = declare_dependency(link_with: texel_lib, include_directories: internal_include)
