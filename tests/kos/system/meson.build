foreach name : ['cc', 'clock', 'files', 'loaders', 'math', 'own_files', 'pad', 'processor',
                'programs', 'sound', 'text', 'vmu']
  test('system_' + name, executable('test_system_' + name, 'test_' + name + '.c',
                                    dependencies: [kos_dep, harness_dep, png_dep, jpeg_dep,
                                                   zlib_dep]),
       depends: [pvrsim_exe, libpvrsim, libdctex],
       timeout: 120,
       suite: 'kos')
endforeach
