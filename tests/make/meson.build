foreach name : ['lacks', 'make', 'ports', 'safety', 'staleness']
  test('make_' + name, executable('test_make_' + name, 'test_' + name + '.c',
                                  dependencies: harness_dep),
       depends: [pvrsim_exe, libpvrsim, libpvrsim_kos, libdctex],
       timeout: 240,
       suite: 'make')
endforeach
