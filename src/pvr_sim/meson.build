pvr_sim_dep = declare_dependency(dependencies: texel_dep)
