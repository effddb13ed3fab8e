test('machine', executable('test_machine', 'test_machine.c',
                           dependencies: [machine_dep, harness_dep, threads_dep]),
     suite: 'machine')
