foreach name : ['options', 'scenarios', 'script', 'watch']
  test('run-' + name,
       executable('test_' + name, 'test_@0@.c'.format(name),
                  dependencies: [harness_dep, run_dep, inih_dep]),
       depends: [pvrsim_exe, libpvrsim_kos],
       suite: 'run')
endforeach
