draw_lib = static_library('kos_draw', 'draw.c',
                          c_args: '-Wno-psabi', # a note on passing aligned structs to gcc 4.5
                          dependencies: [kos_dep, harness_dep])

foreach name : ['console', 'header', 'memory', 'registers', 'scenes', 'transfers', 'video']
  test(name, executable('test_' + name, 'test_' + name + '.c',
                        link_with: draw_lib,
                        dependencies: [kos_dep, harness_dep]),
       suite: 'kos')
endforeach

# Built here so that it is linted; the test builds it again as a user would.
executable('formats', 'formats.c', dependencies: kos_dep)
test('formats', executable('test_formats', 'test_formats.c',
                           dependencies: [support_dep, harness_dep]),
     depends: [pvrsim_exe, libpvrsim, libpvrsim_kos, libdctex],
     suite: 'kos',
     timeout: 120)
