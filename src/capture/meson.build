capture_lib = static_library('capture', 'checkpoint.c', 'chunk.c', 'history.c', 'link.c',
                             'player.c', 'reader.c', 'record.c', 'tape.c', 'wire.c',
                             'world.c', 'writer.c', 'written.c',
                             dependencies: [pvr_sim_dep, support_dep, zlib_dep, zstd_dep],
                             gnu_symbol_visibility: 'hidden')
capture_dep = declare_dependency(link_with: capture_lib, dependencies: [pvr_sim_dep, support_dep])
