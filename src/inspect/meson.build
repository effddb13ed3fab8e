inspect_deps = [capture_dep, cost_dep, judge_dep, txfile_encode_dep, math_dep]
inspect_lib = static_library('inspect',
                             'advice.c', 'audit.c', 'blame.c', 'catalog.c', 'describe.c', 'dump.c',
                             'file.c', 'frame.c', 'map.c', 'owner.c', 'padding.c', 'plane.c',
                             'reading.c', 'run.c', 'spending.c', 'study.c', 'subject.c',
                             'summary.c', 'survey.c', 'texture.c', 'verdict.c',
                             dependencies: inspect_deps,
                             gnu_symbol_visibility: 'hidden')
inspect_dep = declare_dependency(link_with: inspect_lib, dependencies: inspect_deps)
