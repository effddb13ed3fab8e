foreach name : ['cc', 'clock', 'files', 'loaders', 'make', 'math', 'pad', 'text']
  test('system_' + name, executable('test_system_' + name, 'test_' + name + '.c',
                                    dependencies: [kos_dep, harness_dep, png_dep, stb_dep,
                                                   zlib_dep]),
       depends: [pvrsim_exe, libpvrsim, libdctex],
       timeout: 120,
       suite: 'kos')
endforeach
