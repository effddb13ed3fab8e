# The static library, so that the rig can count dctex's allocations and make its calls fail.
rig_lib = static_library('rig', 'rig.c', 'image.c', dependencies: [kos_dep, harness_dep])
rig_dep = declare_dependency(link_with: [rig_lib, dctex_lib],
                             link_args: ['-Wl,--wrap=malloc,--wrap=calloc,--wrap=free',
                                         '-Wl,--wrap=pvr_wait_ready'],
                             dependencies: [kos_dep, harness_dep, zlib_dep])

foreach name : ['texture', 'draw', 'palette', 'residency', 'target', 'ticket', 'files',
                'failures', 'model', 'soak']
  test('dctex ' + name, executable('test_' + name, 'test_' + name + '.c',
                                   dependencies: [rig_dep, support_dep]),
       timeout: 300,
       suite: 'texture')
endforeach

test('dctex examples', executable('test_examples', 'test_examples.c',
                                  dependencies: [harness_dep, support_dep]),
     depends: [pvrsim_exe, libpvrsim, demos],
     timeout: 300,
     suite: 'texture')
