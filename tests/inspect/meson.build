probe_program = executable('probe', 'programs/probe.c', dependencies: kos_dep)

foreach name : ['ledger', 'run', 'samples', 'subject', 'texture']
  test('inspect_' + name, executable('test_' + name, 'test_' + name + '.c',
                                     dependencies: [inspect_dep, harness_dep]),
       depends: [pvrsim_exe, probe_program],
       suite: 'inspect',
       timeout: 120)
endforeach
