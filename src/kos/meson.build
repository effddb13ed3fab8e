kos_include = include_directories('../../include/kos')
kos_dep = declare_dependency(include_directories: [internal_include, kos_include])
