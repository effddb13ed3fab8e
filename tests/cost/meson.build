test('cost', executable('test_cost', 'test_cost.c', '../pvr_sim/rig.c',
                        dependencies: [cost_dep, harness_dep]),
     suite: 'cost')
