check_test_deps = [kos_dep, store_hooks_dep, check_dep, harness_dep]

test('rules',
     executable('test_rules', 'test_rules.c', 'stage.c', 'mistakes_geometry.c', 'mistakes_memory.c',
                'mistakes_registers.c', 'mistakes_targets.c', 'mistakes_textures.c',
                'mistakes_timing.c', 'mistakes_uploads.c',
                dependencies: check_test_deps),
     suite: 'check', timeout: 300)

test('tricks',
     executable('test_tricks', 'test_tricks.c', 'stage.c', dependencies: check_test_deps),
     suite: 'check', timeout: 300)
