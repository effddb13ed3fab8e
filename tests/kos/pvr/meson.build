draw_lib = static_library('kos_draw', 'draw.c', dependencies: [kos_dep, harness_dep])

foreach name : ['header', 'memory', 'registers', 'scenes', 'transfers', 'video']
  test(name, executable('test_' + name, 'test_' + name + '.c',
                        link_with: draw_lib,
                        dependencies: [kos_dep, harness_dep]),
       suite: 'kos')
endforeach

# Built here so that it is linted; the test builds it again as a user would.
executable('formats', 'formats.c', dependencies: kos_dep)
test('formats', executable('test_formats', 'test_formats.c',
                           dependencies: [support_dep, harness_dep]),
     depends: [pvrsim_exe, libpvrsim_kos],
     suite: 'kos',
     timeout: 120)
