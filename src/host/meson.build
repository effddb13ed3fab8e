host_sources = files('address_map.c', 'crash.c', 'debug_info.c', 'ending.c', 'feed.c', 'frame.c',
                     'host.c', 'idle.c', 'processor.c', 'recorder.c', 'report.c', 'settings.c',
                     'site.c', 'stream.c', 'sync.c', 'test.c',
                     'annotate.c', 'library_hooks.c', 'store_hooks.c')

host_deps = [capture_dep, check_dep, dw_dep, threads_dep, cc.find_library('rt', required: false)]
host_lib = static_library('host', host_sources,
                          dependencies: host_deps,
                          gnu_symbol_visibility: 'hidden')
host_dep = declare_dependency(link_with: host_lib, dependencies: host_deps)
