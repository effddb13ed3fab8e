inspector_include = include_directories('..')

inspector_lib = static_library('inspector', 'absent.c',
                               include_directories: [internal_include, inspector_include])
inspector_dep = declare_dependency(link_with: inspector_lib,
                                   include_directories: inspector_include,
                                   dependencies: support_dep)
