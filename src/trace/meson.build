trace_deps = [pvr_sim_dep, support_dep]
trace_lib = static_library('trace', 'blocks.c', 'ranges.c', 'record.c', 'stores.c', 'world.c',
                           'written.c',
                           dependencies: trace_deps,
                           gnu_symbol_visibility: 'hidden')
trace_dep = declare_dependency(link_with: trace_lib, dependencies: trace_deps)
