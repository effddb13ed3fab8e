command_sources += files('child.c', 'diff.c', 'interrupt.c', 'replay.c', 'review.c', 'run.c',
                         'supervise.c', 'test.c')
command_deps += [run_dep, inih_dep, inspector_dep, jansson_dep]
