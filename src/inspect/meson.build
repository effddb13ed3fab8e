inspect_deps = [capture_dep, txfile_host_dep, math_dep]
inspect_lib = static_library('inspect',
                             'blame.c', 'catalog.c', 'describe.c', 'dump.c', 'file.c', 'frame.c',
                             'guess.c', 'ledger.c', 'map.c', 'plane.c', 'reading.c', 'run.c',
                             'study.c', 'subject.c', 'texture.c',
                             dependencies: inspect_deps,
                             gnu_symbol_visibility: 'hidden')
inspect_dep = declare_dependency(link_with: inspect_lib, dependencies: inspect_deps)
