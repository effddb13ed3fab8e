cost_deps = [pvr_sim_dep, support_dep, math_dep]
cost_lib = static_library('cost', 'cost.c', 'rate.c',
                          c_args: '-fno-math-errno',
                          dependencies: cost_deps,
                          gnu_symbol_visibility: 'hidden')
cost_dep = declare_dependency(link_with: cost_lib, dependencies: cost_deps)
