machine_lib = static_library('machine', 'bus.c', 'clock.c', 'dma.c', 'machine.c', 'memory.c',
                             'queues.c', 'recorder.c', 'registers.c', 'screen.c',
                             dependencies: check_dep,
                             gnu_symbol_visibility: 'hidden')
machine_dep = declare_dependency(link_with: machine_lib, dependencies: check_dep)
