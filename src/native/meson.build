native_sources = files('address_map.c', 'annotate.c', 'call.c', 'checks.c', 'crash.c',
                       'debug_info.c', 'debug_object.c', 'debug_type.c', 'debug_variables.c',
                       'ending.c', 'host_branch.c', 'host_layout.c', 'idle.c', 'library_hooks.c',
                       'load_watch.c', 'native.c',
                       'processor.c', 'queue_window.c', 'register_window.c', 'settings.c', 'site.c',
                       'spin.c', 'stack.c', 'store_hooks.c', 'stream.c', 'test.c', 'thread.c')

native_deps = [capture_dep, machine_dep, run_dep, dw_dep, threads_dep, cc.find_library('rt', required: false)]
native_lib = static_library('native', native_sources,
                            dependencies: native_deps,
                            gnu_symbol_visibility: 'hidden')
native_dep = declare_dependency(link_with: native_lib, dependencies: native_deps)
