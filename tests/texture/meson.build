# The static library, so that the rig can count dctex's allocations and make its calls fail.
rig_lib = static_library('rig', 'rig.c', 'image.c', dependencies: [kos_dep, harness_dep])
rig_dep = declare_dependency(link_with: [rig_lib, dctex_lib],
                             link_args: ['-Wl,--wrap=malloc,--wrap=calloc,--wrap=free',
                                         '-Wl,--wrap=pvr_wait_ready,--wrap=pvr_prim',
                                         '-Wl,--wrap=sq_wait'],
                             dependencies: [kos_dep, harness_dep, zlib_dep])

foreach name : ['texture', 'draw', 'palette', 'residency', 'target', 'ticket', 'files',
                'failures', 'mipmaps', 'model', 'soak']
  test('dctex ' + name, executable('test_' + name, 'test_' + name + '.c',
                                   dependencies: [rig_dep, support_dep]),
       timeout: 300,
       suite: 'texture')
endforeach

# These take the place of the library's own.
old_kos_sources = files('../../src/texture/scene.c', '../../src/texture/shape.c',
                        '../../src/texture/target.c')
test('dctex old KOS', executable('test_old_kos', 'test_old_kos.c', old_kos_sources,
                                 c_args: '-DDCTEX_SIZED_TARGETS=0',
                                 dependencies: rig_dep),
     suite: 'texture')

test('dctex layers', find_program('layers'),
     args: [meson.project_source_root() / 'src/texture/meson.build', dctex_lib.full_path() + '.p'],
     depends: dctex_lib,
     suite: 'texture')

test('dctex examples', executable('test_examples', 'test_examples.c',
                                  dependencies: [harness_dep, support_dep]),
     depends: [pvrsim_exe, libpvrsim, demos],
     timeout: 300,
     suite: 'texture')
