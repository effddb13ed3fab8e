support_deps = [png_dep, jpeg_dep]
support_lib = static_library('support', 'compare.c', 'failure.c', 'file.c', 'number.c',
                             'option.c', 'phrase.c', 'picture.c', 'text.c',
                             include_directories: internal_include,
                             dependencies: support_deps,
                             gnu_symbol_visibility: 'hidden')
support_dep = declare_dependency(link_with: support_lib, include_directories: internal_include)
