capture_lib = static_library('capture', 'checkpoint.c', 'chunk.c', 'codec.c', 'frame_dump.c',
                             'frame_dump_records.c', 'history.c', 'link.c', 'player.c', 'reader.c',
                             'tape.c', 'wire.c', 'writer.c', 'writers.c',
                             dependencies: [trace_dep, zlib_dep, zstd_dep],
                             gnu_symbol_visibility: 'hidden')
capture_dep = declare_dependency(link_with: capture_lib, dependencies: [trace_dep])
