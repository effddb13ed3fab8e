foreach name : ['handlers', 'threads']
  test(name, executable('test_' + name, 'test_' + name + '.c',
                        link_with: draw_lib,
                        dependencies: [kos_dep, harness_dep, threads_dep]),
       suite: 'kos')
endforeach

test('threaded_programs', executable('test_threaded_programs', 'test_programs.c',
                                     dependencies: harness_dep),
     depends: [pvrsim_exe, libpvrsim, libpvrsim_kos, libdctex],
     suite: 'kos',
     timeout: 120)
