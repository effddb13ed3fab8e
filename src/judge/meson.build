judge_deps = [texel_dep, support_dep, math_dep]
judge_lib = static_library('judge',
                           'candidates.c', 'colors.c', 'compare.c', 'describe.c', 'format.c',
                           'judge.c', 'levels.c', 'order.c', 'pitch.c', 'reading.c', 'search.c',
                           'survey.c', 'suspects.c',
                           c_args: '-fno-math-errno',
                           dependencies: judge_deps,
                           gnu_symbol_visibility: 'hidden')
judge_dep = declare_dependency(link_with: judge_lib, dependencies: judge_deps)
