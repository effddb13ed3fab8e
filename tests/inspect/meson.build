probe_program = executable('probe', 'programs/probe.c', dependencies: kos_dep)
waste_program = executable('waste', 'programs/waste.c', dependencies: kos_dep)

foreach name : ['audit', 'owner', 'pool', 'query', 'run', 'samples', 'subject', 'summary', 'texture']
  test('inspect_' + name, executable('test_' + name, 'test_' + name + '.c',
                                     dependencies: [inspect_dep, harness_dep, jansson_dep]),
       depends: [pvrsim_exe, magick_module, probe_program, waste_program],
       suite: 'inspect',
       timeout: 120)
endforeach
