capture_lib = static_library('capture', 'link.c', 'record.c', 'wire.c', 'world.c',
                             dependencies: [pvr_sim_dep, support_dep, zlib_dep, zstd_dep],
                             gnu_symbol_visibility: 'hidden')
capture_dep = declare_dependency(link_with: capture_lib, dependencies: [pvr_sim_dep, support_dep])
